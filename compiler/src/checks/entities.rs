//! Entities that are never defined, never changed, or made by a slip of the pen.

use std::collections::{BTreeMap, HashMap, HashSet};

use gpss_bytecode::{Entity, Instr, NameId, Role, Sna, Statement, Unary, Verb};
use gpss_diagnostics::{Diagnostic, Span};

use super::finding::{Finding, Remark};
use super::mentions::{Effect, Key, Mention};
use super::model::Model;

/// Names with no value of their own are numbered from here.
const FIRST_SYSTEM_NUMBER: u32 = 10_000;
/// Kinds with more entities than this are not searched for twins: a program wrote their names.
const MOST_TWINS: usize = 500;

/// The entities that some card has a certain effect on.
struct Known<'a> {
    first: HashMap<(Entity, Option<Key>), &'a Mention<'a>>,
    names: BTreeMap<Entity, Vec<NameId>>,
}

impl<'a> Known<'a> {
    fn new(model: &'a Model, effect: Effect) -> Self {
        let mut known = Self { first: HashMap::new(), names: BTreeMap::new() };
        for mention in model.mentions.entities.iter().filter(|mention| mention.effect == effect) {
            known.first.entry((mention.entity, mention.key)).or_insert_with(|| {
                known.names.entry(mention.entity).or_default().extend(mention.name());
                mention
            });
        }
        known
    }

    /// Whether the mentioned entity is, or for all we can tell may be, among them.
    fn may_have(&self, mention: &Mention) -> bool {
        matches!(mention.key, None | Some(Key::Number(FIRST_SYSTEM_NUMBER..)))
            || [mention.key, None].iter().any(|&key| self.first.contains_key(&(mention.entity, key)))
    }

    /// The name probably meant: a similar one, or for a number the only one of its kind.
    fn meant(&self, model: &Model, mention: &Mention) -> Option<String> {
        let names = self.names.get(&mention.entity)?;
        let name = match (mention.name(), &names[..]) {
            (Some(name), _) => model.nearest(model.program.name(name), names)?,
            (None, &[only]) => model.program.name(only),
            (None, _) => return None,
        };
        Some(mention.sna.map_or_else(|| name.into(), |sna| format!("{sna}${name}")))
    }
}

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let (defined, changed) = (Known::new(model, Effect::Defines), Known::new(model, Effect::Changes));
    let mut found = Vec::new();
    let mut told = HashSet::new();
    for mention in model.mentions.entities.iter().filter(|mention| !model.is_idle(mention.origin)) {
        let Some(spelling) = mention.spelling else { continue };
        if told.contains(&(mention.entity, spelling))
            || mention.name().is_some_and(|name| model.labelled(name).is_some())
        {
            continue;
        }
        let finding = match (mention.entity.needs_definition(), mention.effect) {
            (true, Effect::Defines) => never_tabulated(model, mention, &changed),
            (true, _) => match defined.first.get(&(mention.entity, mention.key)) {
                Some(definition) => wrong_kind(model, mention, definition),
                None => undefined(model, mention, &defined),
            },
            (false, Effect::Reads) => never_changed(model, mention, &changed),
            (false, _) => None,
        };
        told.extend(finding.is_some().then_some((mention.entity, spelling)));
        found.extend(finding);
    }
    found.extend(too_late(model, &defined));
    found.extend(seized_storages(model, &defined, &changed));
    found.extend(twins(model, &changed));
    found.extend(sna_as_name(model, &changed));
    found
}

fn spelt(model: &Model, mention: &Mention) -> String {
    mention.spelling.map(|key| model.spell(key)).unwrap_or_default()
}

fn place(model: &Model, mention: &Mention) -> Span {
    let class = mention.sna.filter(|_| mention.name().is_none()).map(|sna| sna.to_string());
    model.places.word(mention.origin.site, &(class.unwrap_or_default() + &spelt(model, mention)))
}

fn undefined(model: &Model, mention: &Mention, defined: &Known) -> Option<Diagnostic> {
    let (verb, operands) = match (mention.entity, mention.sna) {
        (Entity::Storage, _) => (Verb::Storage, "2"),
        (Entity::Table, _) => (Verb::Table, "M1,10,10,20"),
        (Entity::Matrix, _) => (Verb::Matrix, ",3,3"),
        (Entity::Function, _) => (Verb::Function, "RN1,D3"),
        (_, Some(Sna::BV)) => (Verb::Bvariable, "(X1>0)"),
        _ => (Verb::Variable, "X1+1"),
    };
    let (entity, name) = (mention.entity, spelt(model, mention));
    if defined.may_have(mention)
        || [verb.into(), name.as_str(), "INCLUDE"].iter().any(|word| model.is_scripted(word))
    {
        return None;
    }
    let label = if mention.name().is_some() || model.is_classic() { name.clone() } else { "Name".into() };
    let finding = Finding::UndefinedEntity { entity, name, card: format!("{label} {verb} {operands}") };
    let finding = match entity {
        Entity::Storage | Entity::Function => model.classic_error(finding),
        _ => Diagnostic::warning(finding),
    };
    let meant = defined.meant(model, mention).or_else(|| initial_of_savevalue(model, mention));
    Some(finding.at(place(model, mention)).suggest(meant))
}

/// `INITIAL Sum,5` fills a whole matrix, but more often the `X$` of a savevalue was forgotten.
fn initial_of_savevalue(model: &Model, mention: &Mention) -> Option<String> {
    let initial =
        mention.origin.statement.filter(|card| card.verb == Verb::Initial && !card.operand(2).is_given())?;
    mention.name().map(|_| format!("INITIAL X${}", model.program.card(initial).operands))
}

/// `V` of a BVARIABLE, or `BV` of another.
fn wrong_kind(model: &Model, mention: &Mention, definition: &Mention) -> Option<Diagnostic> {
    let verb = definition.origin.verb()?;
    let right = if verb == Verb::Bvariable { Sna::BV } else { Sna::V };
    let may_be_redefined = model.has_script() || model.has_several_runs;
    if mention.entity != Entity::Variable
        || mention.key.is_none()
        || mention.sna? == right
        || may_be_redefined
    {
        return None;
    }
    let name = spelt(model, mention);
    let meant = format!("{right}{}{name}", if mention.name().is_some() { "$" } else { "" });
    Some(
        Diagnostic::warning(Finding::MisreadVariable { name, verb })
            .at(place(model, mention))
            .suggest(Some(meant)),
    )
}

fn never_changed(model: &Model, mention: &Mention, changed: &Known) -> Option<Diagnostic> {
    let (entity, name) = (mention.entity, spelt(model, mention));
    let is_scripted = model.is_scripted(&name) || (model.has_script() && mention.name().is_none());
    if matches!(entity, Entity::Block | Entity::RandomStream) || changed.may_have(mention) || is_scripted {
        return None;
    }
    let finding = Diagnostic::warning(Finding::NeverChanged { entity, name, dialect: model.program.dialect });
    Some(finding.at(place(model, mention)).suggest(changed.meant(model, mention)))
}

fn never_tabulated(model: &Model, mention: &Mention, changed: &Known) -> Option<Diagnostic> {
    // ANOVA fills a table that has no argument.
    let table =
        mention.origin.statement.filter(|card| card.verb == Verb::Table && card.operand(0).is_given())?;
    never_changed(model, mention, changed)
        .map(|finding| finding.at(table.site.into()).suggest(None::<String>))
}

/// `QUEUE Q1` or `SAVEVALUE X$Sum+,1`: an SNA of the very kind of entity that should be named.
fn sna_as_name(model: &Model, changed: &Known) -> Vec<Diagnostic> {
    let mut told = HashSet::new();
    let found = model.live_blocks().filter_map(|(_, block)| {
        let ([Instr::Sna(sna, selector)] | [Instr::Sna(sna, selector), Instr::Unary(Unary::Cut)]) =
            *block.operand(0).code()
        else {
            return None;
        };
        let entity = sna
            .entity()
            .filter(|&entity| entity != Entity::Block && block.slots()[0].role == Role::Id(entity))?;
        let spelling = Key::of_selector(selector)?;
        // One savevalue or parameter may well hold the number of another.
        let may_point = matches!(entity, Entity::Savevalue | Entity::Parameter)
            && (model.has_script()
                || changed.first.contains_key(&(entity, model.mentions.resolve(Some(spelling)))));
        let (name, written) =
            (model.spell(spelling), model.program.operand_text(block.operand(0), Role::Value));
        let finding = Diagnostic::warning(Finding::SnaAsName { entity, written, name }).at(block.site.into());
        (!may_point && told.insert((entity, spelling))).then_some(finding)
    });
    found.collect()
}

/// A name that is given a capacity, and then used only as a facility.
fn seized_storages(model: &Model, defined: &Known, changed: &Known) -> Vec<Diagnostic> {
    let storages = defined.names.get(&Entity::Storage).into_iter().flatten();
    let found = storages.filter_map(|&name| {
        let key = Some(Key::Name(name));
        let storage =
            defined.first.get(&(Entity::Storage, key)).filter(|storage| !changed.may_have(storage))?;
        let facility = changed.first.get(&(Entity::Facility, key))?;
        let finding = Diagnostic::warning(Finding::StorageSeized { name: spelt(model, facility) });
        Some(finding.at(facility.origin.site.into()).also(storage.origin.site.into(), Remark::Storage))
    });
    found.collect()
}

/// Definitions after the model's last START, which no run can see.
fn too_late(model: &Model, defined: &Known) -> Vec<Diagnostic> {
    let commands = &model.program.commands;
    let runs = |command: &Statement| matches!(command.verb, Verb::Start | Verb::Continue | Verb::Step);
    let Some(last) = commands.iter().rposition(runs).filter(|_| !model.has_script()) else {
        return Vec::new();
    };
    let set_early: HashSet<_> = commands[..last].iter().filter_map(Statement::label_name).collect();
    let values: HashSet<_> = model.mentions.values.iter().map(|value| value.name).collect();
    let found = commands[last..].iter().filter_map(|command| {
        let spelling = Key::of_selector(command.label)?;
        let is_missed = match command.verb.defines() {
            Some(entity) => {
                let key = model.mentions.resolve(Some(spelling));
                let is_first = defined.first.get(&(entity, key))?.origin.site == command.site;
                is_first && (model.is_used(entity, key) || command.verb == Verb::Qtable)
            }
            None => {
                command.label_name().is_some_and(|name| values.contains(&name) && !set_early.contains(&name))
            }
        };
        let finding = Finding::DefinedTooLate { name: model.spell(spelling), verb: command.verb };
        let start = commands[last].site.into();
        is_missed.then(|| Diagnostic::warning(finding).at(command.site.into()).also(start, Remark::RunStarts))
    });
    found.collect()
}

/// Two facilities, queues or user chains whose names differ as a typing slip does.
fn twins(model: &Model, changed: &Known) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for entity in [Entity::Facility, Entity::Queue, Entity::UserChain] {
        let names = changed.names.get(&entity).filter(|names| names.len() <= MOST_TWINS);
        let first = |&name| changed.first.get(&(entity, Some(Key::Name(name)))).copied();
        let takes = |mention: &&Mention| {
            !matches!(mention.origin.verb(), Some(Verb::Release | Verb::Return | Verb::Depart))
        };
        let mentions = names.into_iter().flatten().filter_map(first).filter(takes);
        let spelt: Vec<(_, Vec<char>)> =
            mentions.map(|mention| (mention, spelt(model, mention).chars().collect())).collect();
        for (at, (mention, letters)) in spelt.iter().enumerate() {
            let Some((twin, other)) = spelt[..at].iter().find(|(_, other)| is_slip(letters, other)) else {
                continue;
            };
            let (name, other) = (String::from_iter(letters), String::from_iter(other));
            let finding = Diagnostic::warning(Finding::SimilarNames { entity, name, other });
            found.push(finding.at(place(model, mention)).also(place(model, twin), Remark::OtherSpelling));
        }
    }
    found
}

/// A letter dropped or doubled, two swapped or a vowel mistaken, inside a word. Names that differ on
/// purpose do so in a digit, or at either end of a word.
fn is_slip(one: &[char], other: &[char]) -> bool {
    let (short, long) = if one.len() <= other.len() { (one, other) } else { (other, one) };
    if long.len() < 5 || long.len() - short.len() > 1 {
        return false;
    }
    let same = |(a, b): &(&char, &char)| a.to_lowercase().eq(b.to_lowercase());
    let start = short.iter().zip(long).take_while(same).count();
    let end = short[start..].iter().rev().zip(long.iter().rev()).take_while(same).count();
    let Some(around) = start.checked_sub(2).and_then(|from| long.get(from..=long.len() - end)) else {
        return false;
    };
    let inside = &around[1..];
    let is_vowel = |letter: &char| "aeiouyаеиіоуэюяє".contains(*letter);
    (inside.iter().all(|c| c.is_lowercase()) || around.iter().all(|c| c.is_uppercase()))
        && match (&short[start..short.len() - end], &long[start..long.len() - end]) {
            ([], [_]) => true,
            ([a], [b]) => is_vowel(a) && is_vowel(b),
            ([a, b], [c, d]) => same(&(a, d)) && same(&(b, c)),
            _ => false,
        }
}
