//! What each block does, a file for each family.
//!
//! A block's general form evaluates its operands, decides whether to admit the transaction, counts
//! it in with `enter`, and then acts. `quick` calls the same actions with operands that it has kept.

mod assembly;
mod data;
mod delay;
pub mod facility;
mod group;
mod preemption;
pub mod queue;
mod routing;
pub mod storage;
mod stream;
pub mod time;
mod user_chain;

use gpss_bytecode::{Entity, Verb};

pub use assembly::Assembly;
pub use delay::Delay;
pub use routing::Branch;
pub use time::Arrivals;

use crate::fault::Outcome;
use crate::link::Card;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Flag};

impl Simulation {
    #[inline(never)]
    pub(crate) fn attempt_generally(&mut self, at: At) -> Outcome<Flow> {
        let card = self.cards[at.block as usize].clone();
        self.perform_block(at, &card)
    }

    #[inline(always)]
    fn perform_block(&mut self, at: At, card: &Card) -> Outcome<Flow> {
        let a = card.operands[0];
        match card.verb {
            Verb::Generate => self.generate_block(at, card),
            Verb::Advance => self.advance_block(at, card),
            Verb::Terminate => {
                self.count_or(a, 0.0).and_then(|count| time::terminate(self, at, count as i64))
            }
            Verb::Priority => self.priority(at, card),
            Verb::Buffer => Ok(self.buffer(at)),
            Verb::Mark => self.mark(at, a),
            Verb::Trace | Verb::Untrace => {
                self.watch();
                self.transactions[at.xact].set(Flag::Traced, card.verb == Verb::Trace);
                self.enter(at);
                Ok(Flow::Next)
            }

            Verb::Assign => self.assign(at, card),
            Verb::Index => self.index(at, card),
            Verb::Plus => self.plus(at, card),
            Verb::Savevalue => self.savevalue(at, card),
            Verb::Msavevalue => self.msavevalue(at, card),
            Verb::Logic => self.logic(at, card),
            Verb::Tabulate => self.tabulate(at, card),
            Verb::Integration => self.switch_integration(at, card),

            Verb::Gate => self.gate(at, card),
            Verb::Test => self.test(at, card),
            Verb::Loop => self.repeat(at, card),
            Verb::Transfer => self.transfer(at, card),
            Verb::Execute => self.execute_block(at, a),
            Verb::Displace => self.displace_block(at, card),
            Verb::Count | Verb::Select => self.survey(at, card),

            Verb::Seize => {
                self.entity(a, Entity::Facility).and_then(|facility| facility::seize(self, at, facility))
            }
            Verb::Release | Verb::Return => {
                self.entity(a, Entity::Facility).and_then(|facility| facility::release(self, at, facility))
            }
            Verb::Preempt => self.preempt(at, card),
            Verb::Funavail => self.funavail(at, card),
            Verb::Favail => self.favail(at, a),

            Verb::Enter => self.with_units(at, card, Entity::Storage, storage::enter),
            Verb::Leave => self.with_units(at, card, Entity::Storage, storage::leave),
            Verb::Sunavail | Verb::Savail => self.set_storage_availability(at, a, card.verb == Verb::Savail),
            Verb::Queue => self.with_units(at, card, Entity::Queue, queue::join),
            Verb::Depart => self.with_units(at, card, Entity::Queue, queue::depart),
            Verb::Link => self.link_block(at, card),
            Verb::Unlink => self.unlink(at, card),

            Verb::Split => self.split(at, card),
            Verb::Adopt => self.adopt(at, a),
            Verb::Assemble | Verb::Gather => self.assemble(at, card),
            Verb::Match => self.match_block(at, a),

            Verb::Join => self.join(at, card),
            Verb::Examine => self.examine(at, card),
            Verb::Remove => self.remove(at, card),
            Verb::Alter => self.alter(at, card),
            Verb::Scan => self.scan(at, card),

            Verb::Open | Verb::Read | Verb::Write | Verb::Seek | Verb::Close => self.stream_block(at, card),
            command => unreachable!("the verifier keeps {command} out of the blocks"),
        }
    }

    #[inline(always)]
    fn with_units(
        &mut self,
        at: At,
        card: &Card,
        entity: Entity,
        action: impl FnOnce(&mut Self, At, u32, f64) -> Outcome<Flow>,
    ) -> Outcome<Flow> {
        // World evaluates a storage's units first, and a queue's last.
        let early = (entity == Entity::Storage).then(|| self.units(card)).transpose()?;
        let handle = self.entity(card.operands[0], entity)?;
        let units = early.map_or_else(|| self.units(card), Ok)?;
        action(self, at, handle, units)
    }
}
