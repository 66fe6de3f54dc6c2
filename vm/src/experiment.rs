//! Experiments, which give commands through DoCommand.

use std::rc::Rc;

use gpss_bytecode::{Dialect, Site, Verb};
use gpss_diagnostics::Diagnostic;

use crate::blocks::action_of;
use crate::control::Task;
use crate::evaluate::Exit;
use crate::fault::{Failure, Fault, Outcome, fail};
use crate::link::{Address, Card};
use crate::quick::Block;
use crate::scheduler::Flow;
use crate::simulation::Simulation;
use crate::transaction::{At, Place, XactId};
use crate::value::Value;

/// What compiling a DoCommand costs, in steps.
const TRANSLATION_STEPS: u64 = 500;

impl Simulation {
    pub(crate) fn resume_experiment(&mut self, address: Address, conduct: Site) -> Outcome {
        let Exit::Commanded(text, address) = self.conduct(address)? else { return Ok(()) };
        let site = self.statement_site(address - 1).unwrap_or(conduct);
        self.control.agenda.push(Task::Resume(address, conduct));
        self.do_command(text, site).map_err(|failure| failure.within(site))
    }

    fn do_command(&mut self, text: Value, site: Site) -> Outcome {
        let text = self.texts.spell(text)?;
        self.spend(TRANSLATION_STEPS + text.len() as u64)?;
        self.refuel(self.fuel);
        self.check_progress()?;
        let refusal = || Diagnostic::error(Fault::BadCommandString { text: text.to_string() });
        let dialect = if self.classic { Dialect::Classic } else { Dialect::World };
        let program = self.host.translate(&text, dialect, &self.settings).map_err(|cause| {
            Failure(Box::new(Diagnostic {
                notes: vec![cause.message],
                suggestion: cause.suggestion,
                ..refusal()
            }))
        })?;
        // World does this before every DoCommand but the first.
        if std::mem::replace(&mut self.control.has_commanded, true) {
            self.prime()?;
        }
        let size = |this: &Self| this.code.instructions.len() + 4 * this.names.iter().len();
        let size_before = size(self);
        let linked = self.link_at(&program, Some(site));
        self.take_cells(size(self) - size_before)?;
        for card in linked.blocks.into_iter().chain(linked.commands).rev() {
            match card.verb {
                Verb::Conduct => fail!(Fault::ExperimentMisused { name: text.to_string() }),
                Verb::Generate => fail!(Fault::EnteredGenerate),
                _ => self.control.agenda.push(Task::Perform(card)),
            }
        }
        Ok(())
    }

    /// The transaction that is next to move tries a block that is not part of the model.
    pub(crate) fn simulate_manually(&mut self, card: Card) -> Outcome {
        let Some(xact) = self.current_events.pop(&mut self.transactions) else {
            fail!(Fault::NoActiveTransaction)
        };
        let before = self.transactions[xact];
        self.transactions[xact].place = Place::Loose;
        let card = Rc::new(card);
        (self.cards[0], self.blocks[0], self.active) = (card.clone(), Block::default(), xact);
        self.transactions.ties_mut(xact).detour = Some((0, before.next));
        self.watch();
        self.is_probing = true;
        let flow = action_of(card.verb)(self, At { xact, block: 0 }, &card);
        self.is_probing = false;
        match flow? {
            Flow::Jump(destination) if destination != 0 => self.transactions[xact].next = destination,
            Flow::Off => {}
            _ => self.transactions[xact].next = before.next,
        }
        if self.transactions[xact].place == Place::Loose {
            self.stop_retrying(xact);
            self.suspend(xact);
        }
        (self.active, self.control.ending) = (XactId::NONE, None);
        Ok(())
    }
}
