//! The quick form of a TEST or GATE that chooses a way by how full a queue, storage or facility is.

use gpss_bytecode::{Keyword, NameId, Sna, Verb};

use crate::blocks::state_test;
use crate::fault::Outcome;
use crate::link::{Card, Operand};
use crate::machine::{Machine, simulation};
use crate::registry::Handle;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, BlockId};
use crate::value::relates;

#[derive(Clone, Copy)]
pub struct Check {
    gauge: Gauge,
    handle: Handle,
    relation: Option<Keyword>,
    reference: Reference,
    exit: BlockId,
}

#[derive(Clone, Copy)]
enum Gauge {
    Queued,
    Used,
    Free,
    Owned,
}

#[derive(Clone, Copy)]
enum Reference {
    Whole(i32),
    Name(NameId),
}

impl Check {
    #[inline(always)]
    pub fn attempt(self, machine: &mut impl Machine, at: At) -> Outcome<Flow> {
        let core = machine.core();
        let reading = match self.gauge {
            Gauge::Queued => core.queues[self.handle].state.level.content as f64,
            Gauge::Used => core.storages[self.handle].state.used,
            Gauge::Free => core.storages[self.handle].state.free(),
            Gauge::Owned => core.facilities[self.handle].state.is_owned().into(),
        };
        let reference = match self.reference {
            Reference::Whole(number) => number.into(),
            Reference::Name(name) if core.names[name].value.is_specified() => core.names[name].value.number,
            Reference::Name(name) => simulation!(machine).names.value(name)?.number,
        };
        machine.enter(at);
        Ok(if relates(reading, self.relation, reference) { Flow::Next } else { Flow::Jump(self.exit) })
    }
}

impl Simulation {
    /// There is none for a block that can refuse.
    pub(crate) fn steady_check(&mut self, card: &Card) -> Option<Check> {
        let [a, b, c, ..] = card.operands;
        let (sna, handle, relation, reference, exit) = match (card.verb, a) {
            (Verb::Test, Operand::Sna(sna @ (Sna::Q | Sna::S | Sna::R | Sna::F), selector))
                if c.is_given() =>
            {
                (sna, self.steady_entity(selector, sna.entity()?)?, card.operator, b, c)
            }
            (Verb::Gate, _) if b.is_given() => {
                let (sna, is_zero) = match state_test(card.operator?)? {
                    (Sna::F, wanted) => (Sna::F, !wanted),
                    (Sna::SE, wanted) => (Sna::S, wanted),
                    (Sna::SF, wanted) => (Sna::R, wanted),
                    _ => return None,
                };
                let entity = sna.entity()?;
                let handle = self.if_steady([a], |this| this.entity(a, entity))?;
                let relation = if is_zero { Keyword::E } else { Keyword::NE };
                (sna, handle, Some(relation), Operand::Constant(Default::default()), b)
            }
            _ => return None,
        };
        let gauge = match sna {
            Sna::Q => Gauge::Queued,
            Sna::S => Gauge::Used,
            Sna::R => Gauge::Free,
            _ => Gauge::Owned,
        };
        let reference = match reference {
            Operand::Name(name) => Reference::Name(name),
            Operand::Constant(value) if f64::from(value.number as i32) == value.number => {
                Reference::Whole(value.number as i32)
            }
            _ => return None,
        };
        let exit = self.if_steady([exit], |this| this.destination(exit))?;
        Some(Check { gauge, handle, relation, reference, exit })
    }
}
