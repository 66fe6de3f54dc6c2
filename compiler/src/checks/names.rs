//! Labels, user variables and procedures that are missing, and names taken for what they are not.

use std::collections::{HashMap, HashSet};

use gpss_bytecode::{Entity, Keyword, Library, NameId, Role, Statement, Verb};
use gpss_diagnostics::{Diagnostic, nearest};

use super::finding::{Finding, Remark};
use super::mentions::{Effect, Value};
use super::model::Model;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    [undefined_labels, labels_as_entities, values, procedures]
        .into_iter()
        .flat_map(|check| check(model))
        .collect()
}

fn is_assigned(model: &Model, name: NameId) -> bool {
    model.mentions.constants.is_defined(name) || model.is_scripted(model.program.name(name))
}

fn undefined_labels(model: &Model) -> Vec<Diagnostic> {
    let labels: Vec<_> = model.program.blocks.iter().filter_map(Statement::label_name).collect();
    let mentions = model.mentions.entities.iter().filter(|mention| mention.entity == Entity::Block);
    let found = mentions.filter_map(|mention| {
        let name = model.program.name(mention.name().filter(|&name| !is_assigned(model, name))?);
        let finding = model.classic_error(Finding::UndefinedLabel { name: name.into() });
        Some(finding.at(model.places.word(mention.origin.site, name)).suggest(model.nearest(name, &labels)))
    });
    found.collect()
}

fn labels_as_entities(model: &Model) -> Vec<Diagnostic> {
    let mut told = HashSet::new();
    let mentions = model.mentions.entities.iter().filter(|mention| mention.entity != Entity::Block);
    let found = mentions.filter_map(|mention| {
        let block = model.labelled(mention.name()?).filter(|_| told.insert(mention.name()))?;
        let (name, site) = (model.program.name(mention.name()?), mention.origin.site);
        let finding = Diagnostic::warning(Finding::LabelAsEntity { name: name.into() });
        let finding = finding.at(model.places.word(site, name));
        Some(if block.site == site { finding } else { finding.also(block.site.into(), Remark::LabelledHere) })
    });
    found.collect()
}

/// Names whose value is taken though nothing gives them one.
fn values(model: &Model) -> Vec<Diagnostic> {
    let mut kinds: HashMap<NameId, Vec<Entity>> = HashMap::new();
    for mention in &model.mentions.entities {
        let Some(kinds) = mention.name().map(|name| kinds.entry(name).or_default()) else { continue };
        if !kinds.contains(&mention.entity) {
            kinds.insert(if mention.effect == Effect::Defines { 0 } else { kinds.len() }, mention.entity);
        }
    }
    let numbered: HashSet<_> = model.mentions.numbered.iter().collect();
    let all = (0..).map(NameId).take(model.program.names.len());
    let assigned: Vec<_> = all.filter(|&name| model.mentions.constants.is_defined(name)).collect();

    let mut told = HashSet::new();
    let unassigned = model.mentions.values.iter().filter(|value| !is_assigned(model, value.name));
    let found = unassigned.filter(|value| !model.is_idle(value.origin)).filter_map(|value| {
        let name = model.program.name(value.name);
        let finding = match kinds.get(&value.name) {
            Some(kinds) => entity_as_value(model, value, kinds)?,
            None if numbered.contains(&value.name) || !told.insert(value.name) => return None,
            None => Diagnostic::warning(Finding::UndefinedName { name: name.into() })
                .suggest(model.nearest(name, &assigned)),
        };
        Some(finding.at(model.places.word(value.origin.site, name)))
    });
    found.collect()
}

/// A bare name gives its entity's number, which is of use only for picking the entity later.
fn entity_as_value(model: &Model, value: &Value, kinds: &[Entity]) -> Option<Diagnostic> {
    let entity = kinds[0];
    let class = match entity {
        Entity::Variable => "V",
        Entity::Function => "FN",
        Entity::Savevalue => "X",
        Entity::Parameter => "P",
        Entity::Queue => "Q",
        Entity::Storage => "S",
        Entity::UserChain => "CH",
        _ => return None,
    };
    // A model may mark a transaction with the name of a place, and compare that later.
    let compares = value.origin.statement.is_none_or(|card| match card.verb {
        Verb::Test => matches!(card.operator, Some(Keyword::E | Keyword::NE)),
        verb => matches!(verb, Verb::Assign | Verb::Savevalue | Verb::Msavevalue | Verb::Bvariable),
    });
    let may_be_a_tag = compares && matches!(entity, Entity::Queue | Entity::Storage | Entity::UserChain);
    let may_pick = kinds.iter().any(|&kind| model.is_used(kind, None)) || value.role == Role::Constant;
    if value.role != Role::Time && (may_pick || may_be_a_tag) {
        return None;
    }
    let name = model.program.name(value.name);
    let finding = Diagnostic::warning(Finding::NameAsValue { entity, name: name.into() });
    Some(finding.suggest(Some(format!("{class}${name}"))))
}

fn procedures(model: &Model) -> Vec<Diagnostic> {
    let defined: Vec<_> = model.program.procedures.iter().map(|procedure| procedure.name).collect();
    let library: Vec<_> = Library::all().map(|procedure| procedure.to_string()).collect();
    let mut known: HashSet<_> = defined.iter().copied().collect();
    let calls =
        model.mentions.calls.iter().filter(|(name, origin)| !model.is_idle(*origin) && known.insert(*name));
    let found = calls.filter_map(|&(name, origin)| {
        let name = Some(model.program.name(name)).filter(|name| !model.is_scripted(name))?;
        let meant = model.nearest(name, &defined);
        let meant = meant.or_else(|| nearest(name, library.iter().map(String::as_str)));
        let finding = Diagnostic::warning(Finding::UndefinedProcedure { name: name.into() });
        Some(finding.at(model.places.word(origin.site, name)).suggest(meant))
    });
    found.collect()
}
