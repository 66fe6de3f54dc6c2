//! What a transaction takes and must give back: facilities, units of storages, places in queues.
//!
//! Models often branch on a parameter, take one facility or another, merge, and branch the same way
//! again to release it. So a walk goes no further than a decision that both holders and others reach.

use std::collections::{BTreeMap, HashSet};

use gpss_bytecode::{EdgeKind, Entity, Keyword, Operand, Role, Statement, Target, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::{Finding, Remark};
use super::mentions::Key;
use super::model::Model;
use super::paths::is_own;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Act {
    Takes,
    Gives,
}

fn act(block: &Statement) -> Option<(Entity, Act)> {
    Some(match block.verb {
        Verb::Seize | Verb::Preempt => (Entity::Facility, Act::Takes),
        Verb::Release | Verb::Return => (Entity::Facility, Act::Gives),
        Verb::Enter => (Entity::Storage, Act::Takes),
        Verb::Leave => (Entity::Storage, Act::Gives),
        Verb::Queue => (Entity::Queue, Act::Takes),
        Verb::Depart => (Entity::Queue, Act::Gives),
        _ => return None,
    })
}

/// The blocks that take and give back one entity.
#[derive(Default)]
struct Cards {
    takes: Vec<usize>,
    gives: Vec<usize>,
}

/// Blocks, each with the block where a transaction that gets there took the entity.
type Region = BTreeMap<usize, usize>;

/// A transaction that took the entity at `take` still has it at `end`: a TERMINATE, or a second take.
/// With no end, nothing at all gives the entity back.
struct Leak {
    take: usize,
    end: Option<usize>,
    /// What it passes on the way.
    path: Region,
}

struct Resource<'a, 'p> {
    model: &'a Model<'p>,
    entity: Entity,
    key: Key,
    cards: Cards,
    /// What some block does to an entity of its kind that is computed.
    computed: &'a HashSet<(Entity, Act)>,
    /// Some block sends other transactions, with what they hold, elsewhere.
    has_displacement: bool,
}

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut all: BTreeMap<(Entity, Key), Cards> = BTreeMap::new();
    let mut computed = HashSet::new();
    for (index, block) in model.program.blocks.iter().enumerate() {
        let Some((entity, act)) = act(block) else { continue };
        match (model.subject(block), act) {
            (Some(key), Act::Takes) => all.entry((entity, key)).or_default().takes.push(index),
            (Some(key), Act::Gives) => all.entry((entity, key)).or_default().gives.push(index),
            (None, _) => _ = computed.insert((entity, act)),
        }
    }
    let has_displacement = model.live_blocks().any(|(index, block)| {
        block.verb != Verb::Unlink
            && model.paths.flow.edges(index).iter().any(|edge| edge.kind == EdgeKind::Other)
    });

    let (mut found, mut leaks, mut strays) = (Vec::new(), Vec::new(), BTreeMap::new());
    for ((entity, key), cards) in all {
        let resource = Resource { model, entity, key, cards, computed: &computed, has_displacement };
        let Some(held) = resource.held() else { break };
        strays.extend(resource.strays(&held).into_iter().map(|give| (give, None)));
        leaks.extend(resource.leak(&held));
        found.extend(resource.units_differ(&held));
    }
    // A wrong name, or RELEASE for LEAVE, is one mistake and not two.
    for leak in leaks {
        let is_mixed_up = |give, take| {
            let (give, take) = (model.block(give), model.block(take));
            act(give).zip(act(take)).is_some_and(|((one, _), (other, _))| {
                one == other || (give.operand(0) == take.operand(0) && ![one, other].contains(&Entity::Queue))
            })
        };
        match leak
            .path
            .iter()
            .find(|&(&block, &take)| strays.contains_key(&block) && is_mixed_up(block, take))
        {
            Some((&give, &take)) => _ = strays.insert(give, Some(take)),
            None => found.extend(leaked(model, &leak)),
        }
    }
    found.extend(computed_leaks(model, has_displacement).filter_map(|leak| leaked(model, &leak)));
    found.extend(strays.into_iter().filter_map(|(give, meant)| not_held(model, give, meant)));
    found
}

/// Whichever entity a block computes, it is not given back if no block gives back any of its kind.
fn computed_leaks(model: &Model, has_displacement: bool) -> impl Iterator<Item = Leak> {
    let acts: HashSet<_> = model.program.blocks.iter().filter_map(act).collect();
    model.live_blocks().filter_map(move |(take, block)| {
        let (entity, _) = act(block).filter(|_| model.subject(block).is_none())?;
        let may_be_lost = entity == Entity::Facility && has_displacement;
        let is_kept = !may_be_lost && !acts.contains(&(entity, Act::Gives));
        is_kept.then(|| Leak { take, end: None, path: Region::new() })
    })
}

/// The kind and the name of what the block takes or gives.
fn subject(model: &Model, block: &Statement) -> Option<(Entity, String)> {
    Some((act(block)?.0, model.program.operand_text(block.operand(0), Role::Value)))
}

fn undoing(take: &Statement) -> Verb {
    match take.verb {
        Verb::Seize => Verb::Release,
        Verb::Preempt => Verb::Return,
        Verb::Enter => Verb::Leave,
        _ => Verb::Depart,
    }
}

fn leaked(model: &Model, leak: &Leak) -> Option<Diagnostic> {
    let take = model.block(leak.take);
    let (entity, name) = subject(model, take)?;
    let verb = undoing(take);
    let never = |name, why| {
        Diagnostic::warning(Finding::NeverReleased { entity, name, verb, why }).at(take.site.into())
    };
    Some(match leak.end.map(|end| model.block(end)) {
        None => never(name, "never"),
        Some(end) if end.verb == Verb::Terminate => {
            never(name, "path").also(end.site.into(), Remark::LeavesModel)
        }
        Some(again) => {
            let finding = Diagnostic::warning(Finding::TakenTwice { entity, name: name.clone(), verb });
            let finding = finding.at(again.site.into());
            if again.site == take.site {
                finding
            } else {
                finding.also(take.site.into(), Remark::TakenHere { entity, name })
            }
        }
    })
}

fn not_held(model: &Model, give: usize, meant: Option<usize>) -> Option<Diagnostic> {
    let give = model.block(give);
    let (entity, name) = subject(model, give)?;
    let span = model.places.word(give.site, &name);
    let finding = Diagnostic::warning(Finding::NotHeld { entity, name, verb: give.verb }).at(span);
    let Some(take) = meant.map(|take| model.block(take)) else { return Some(finding) };
    let (entity, name) = subject(model, take)?;
    let meant =
        if give.operand(0) == take.operand(0) { format!("{} {name}", undoing(take)) } else { name.clone() };
    Some(finding.suggest(Some(meant)).also(take.site.into(), Remark::TakenHere { entity, name }))
}

impl Resource<'_, '_> {
    /// Whether the block does this to the entity, or may.
    fn may(&self, wanted: Act, block: usize) -> bool {
        let block = self.model.block(block);
        act(block) == Some((self.entity, wanted))
            && self.model.subject(block).is_none_or(|key| key == self.key)
    }

    fn is_computed(&self, act: Act) -> bool {
        self.computed.contains(&(self.entity, act))
    }

    /// Whether the way out of the block depends on something other than chance.
    fn decides(&self, index: usize) -> bool {
        let block = self.model.block(index);
        let by_chance = matches!(block.operand(0), Operand::Code(_) | Operand::Keyword(Keyword::Pick));
        self.model.paths.after(index).nth(1).is_some() && !(block.verb == Verb::Transfer && by_chance)
    }

    /// The blocks that follow a take, as far as those that give the entity back or `stop`.
    fn following(&self, stop: impl Fn(usize) -> bool) -> Option<Region> {
        let paths = &self.model.paths;
        let takes = self.cards.takes.iter().filter(|&&take| paths.may_be_reached(take));
        let starts = takes.flat_map(|&take| paths.after(take).map(move |next| (next, take)));
        let ends = |block| self.may(Act::Gives, block) || self.model.block(block).verb == Verb::Generate;
        paths.walk(starts, |block| (!ends(block) && !stop(block)).then(|| paths.after(block)))
    }

    /// Every block that a holder may enter.
    fn held(&self) -> Option<Region> {
        self.following(|_| false)
    }

    /// The part of `held` that other transactions enter too.
    fn mixed(&self, held: &Region) -> Option<Region> {
        let paths = &self.model.paths;
        let passes_holders = |block| {
            self.may(Act::Takes, block) || (held.contains_key(&block) && !self.may(Act::Gives, block))
        };
        let is_joined = |block| {
            paths.has_unknown_jump
                || paths.sources(block).any(|(source, kind)| !is_own(kind) || !passes_holders(source))
        };
        let starts = held.keys().filter(|&&block| is_joined(block)).map(|&block| (block, block));
        let ends = |block| self.may(Act::Takes, block) || self.may(Act::Gives, block);
        paths.walk(starts, |block| (!ends(block)).then(|| paths.after(block)))
    }

    fn leak(&self, held: &Region) -> Option<Leak> {
        let model = self.model;
        let first = *self.cards.takes.iter().find(|&&take| model.paths.may_be_reached(take))?;
        let mixed = self.mixed(held)?;
        let path = self.following(|block| mixed.contains_key(&block) && self.decides(block))?;
        let is_facility = self.entity == Entity::Facility;
        // Only its owner can release a facility, but anyone can leave a storage or a queue.
        let is_given_by_others = self.cards.gives.iter().any(|give| !held.contains_key(give))
            || (self.is_computed(Act::Gives) && self.cards.gives.is_empty())
            || (!self.cards.gives.is_empty()
                && held.keys().any(|&block| model.block(block).verb == Verb::Split));
        let is_end = |index| {
            let block = model.block(index);
            let takes_again = self.may(Act::Takes, index) && model.subject(block).is_some();
            block.verb == Verb::Terminate || (takes_again && is_facility)
        };
        let end = path.iter().find(|&(&block, _)| is_end(block)).map(|(&end, &take)| (take, end));
        let is_kept = self.cards.gives.is_empty() && !self.is_computed(Act::Gives);
        let (take, end) = match end {
            _ if model.has(Verb::Execute) => return None,
            Some((take, end)) if model.block(end).verb != Verb::Terminate => (take, Some(end)),
            _ if is_kept && !(is_facility && self.has_displacement) => (first, None),
            Some((take, end)) if is_facility || !is_given_by_others => (take, Some(end)),
            _ => return None,
        };
        Some(Leak { take, end, path })
    }

    /// The blocks that give the entity back, where a transaction can arrive without it.
    fn strays(&self, held: &Region) -> Vec<usize> {
        let (model, paths) = (self.model, &self.model.paths);
        if self.is_computed(Act::Takes) || model.has(Verb::Execute) {
            return Vec::new();
        }
        let leaves_sight = |block| {
            model.block(block).verb == Verb::Link
                || paths.flow.edges(block).iter().any(|edge| edge.target == Target::Unknown)
        };
        let may_be_anywhere = self.has_displacement || held.keys().any(|&block| leaves_sight(block));
        let is_facility = self.entity == Entity::Facility;
        let comes_without = |give| {
            let stops = |block| {
                self.may(Act::Takes, block)
                    || (self.decides(block) && (may_be_anywhere || held.contains_key(&block)))
            };
            let starts = paths.before(give).map(|block| (block, give));
            let before = paths.walk(starts, |block| (!stops(block)).then(|| paths.before(block)));
            before.is_some_and(|before| {
                let has_given = |block| is_facility && self.cards.gives.binary_search(&block).is_ok();
                before.keys().any(|&block| model.block(block).verb == Verb::Generate || has_given(block))
            })
        };
        let gives = self.cards.gives.iter().copied().filter(|&give| paths.may_be_reached(give));
        let is_personal = |give| is_facility || held.contains_key(&give);
        gives
            .filter(|&give| self.cards.takes.is_empty() || (is_personal(give) && comes_without(give)))
            .collect()
    }

    /// One ENTER and one LEAVE on a straight path, with different amounts.
    fn units_differ(&self, held: &Region) -> Option<Diagnostic> {
        let (&[take], &[give]) = (&self.cards.takes[..], &self.cards.gives[..]) else { return None };
        let model = self.model;
        let is_plain = |&block: &usize| {
            model.paths.sources(block).count() == 1
                && !matches!(model.block(block).verb, Verb::Split | Verb::Assemble)
        };
        if self.entity == Entity::Facility || !held.contains_key(&give) || !held.keys().all(is_plain) {
            return None;
        }
        let units = |block: &Statement| {
            if block.operand(1).is_given() { model.constant(block, 1) } else { Some(1.0) }
        };
        let (take, give) = (model.block(take), model.block(give));
        let (taken, given) = (units(take)?, units(give)?);
        let is_whole = held.keys().all(|&block| model.block(block).verb != Verb::Terminate);
        let finding = Finding::UnitsDiffer { name: subject(model, take)?.1, taken, given };
        (taken != given && is_whole && !self.is_computed(Act::Takes) && !self.is_computed(Act::Gives)).then(
            || Diagnostic::warning(finding).at(take.site.into()).also(give.site.into(), Remark::GivenHere),
        )
    }
}
