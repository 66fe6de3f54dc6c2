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

use gpss_bytecode::Verb;

pub use assembly::Assembly;
pub use delay::{Delay, LARGEST_EXPONENTIAL, modified};
pub use routing::{Branch, state_test};
pub use time::Arrivals;

use crate::fault::Outcome;
use crate::link::Card;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::At;

/// The general form of a block.
pub type Action = fn(&mut Simulation, At, &Card) -> Outcome<Flow>;

pub fn action_of(verb: Verb) -> Action {
    match verb {
        Verb::Generate => Simulation::generate_block,
        Verb::Advance => Simulation::advance_block,
        Verb::Terminate => Simulation::terminate_block,
        Verb::Priority => Simulation::priority,
        Verb::Buffer => |this, at, _| Ok(this.buffer(at)),
        Verb::Mark => Simulation::mark,
        Verb::Trace | Verb::Untrace => Simulation::trace,

        Verb::Assign => Simulation::assign,
        Verb::Index => Simulation::index,
        Verb::Plus => Simulation::plus,
        Verb::Savevalue => Simulation::savevalue,
        Verb::Msavevalue => Simulation::msavevalue,
        Verb::Logic => Simulation::logic,
        Verb::Tabulate => Simulation::tabulate,
        Verb::Integration => Simulation::switch_integration,

        Verb::Gate => Simulation::gate,
        Verb::Test => Simulation::test,
        Verb::Loop => Simulation::repeat,
        Verb::Transfer => Simulation::transfer,
        Verb::Execute => Simulation::execute_block,
        Verb::Displace => Simulation::displace_block,
        Verb::Count | Verb::Select => Simulation::survey,

        Verb::Seize | Verb::Release | Verb::Return => Simulation::facility_block,
        Verb::Preempt => Simulation::preempt,
        Verb::Funavail => Simulation::funavail,
        Verb::Favail => Simulation::favail,

        Verb::Enter | Verb::Leave => Simulation::storage_block,
        Verb::Sunavail | Verb::Savail => Simulation::set_storage_availability,
        Verb::Queue | Verb::Depart => Simulation::queue_block,
        Verb::Link => Simulation::link_block,
        Verb::Unlink => Simulation::unlink,

        Verb::Split => Simulation::split,
        Verb::Adopt => Simulation::adopt,
        Verb::Assemble | Verb::Gather => Simulation::assemble,
        Verb::Match => Simulation::match_block,

        Verb::Join => Simulation::join,
        Verb::Examine => Simulation::examine,
        Verb::Remove => Simulation::remove,
        Verb::Alter => Simulation::alter,
        Verb::Scan => Simulation::scan,

        Verb::Open | Verb::Read | Verb::Write | Verb::Seek | Verb::Close => Simulation::stream_block,
        command => unreachable!("the verifier keeps {command} out of the blocks"),
    }
}
