//! The agenda of commands, and the commands that start, halt and restart a run.

use std::collections::BTreeSet;

use gpss_bytecode::{Keyword, Program, Selector, Site, Verb};
use gpss_diagnostics::{Diagnostic, Severity};

use crate::fault::{Failure, FaultLabel, Outcome};
use crate::link::{Address, Card, Operand};
use crate::simulation::Simulation;
use crate::snapshot::Datum;
use crate::transaction::XactId;
use crate::value::{Value, whole};
use crate::watch::Breakpoint;
use crate::{Journal, Options, Status, Stop};

/// `run` returns at least this often, whatever its budget, since limits are checked in between.
const LARGEST_BUDGET: u64 = 1 << 20;

#[expect(clippy::large_enum_variant, reason = "nearly all tasks are the large kind")]
pub enum Task {
    Perform(Card),
    /// The immediate commands are done, and the queued ones come next.
    BeginQueue,
    MoveTransactions,
    Report,
    /// The experiment of the CONDUCT at this site goes on.
    Resume(Address, Site),
}

/// Why transactions have stopped moving.
#[derive(Clone, Copy)]
pub enum Ending {
    Counted,
    Halted,
    Paused,
    TimeUp,
}

#[derive(Default)]
pub struct Control {
    /// The next is last.
    pub agenda: Vec<Task>,
    /// Transactions are moving.
    pub is_running: bool,
    pub ending: Option<Ending>,
    /// The START in force, and whether it asks for a report.
    start_site: Site,
    wants_report: bool,
    pub has_commanded: bool,
    /// Labels in capitals, with the values that replace the model's.
    pub overrides: Vec<(String, f64)>,
}

impl Simulation {
    /// SHOW and CONDUCT act ahead of all other commands.
    pub(crate) fn plan(&mut self, mut commands: Vec<Card>, options: &Options) {
        let starts = |card: &Card| matches!(card.verb, Verb::Start | Verb::Conduct);
        if options.until.is_some() && !commands.iter().any(starts) {
            let mut endless = Card::new(Verb::Start, self.site(0));
            endless.operands[0] = Operand::Constant(Value::real(1e18));
            commands.push(endless);
        }
        let (immediate, queued): (Vec<_>, Vec<_>) =
            commands.into_iter().partition(|card| matches!(card.verb, Verb::Show | Verb::Conduct));
        let tasks = |cards: Vec<Card>| cards.into_iter().map(Task::Perform);
        self.control.agenda = tasks(immediate).chain([Task::BeginQueue]).chain(tasks(queued)).rev().collect();
        self.control.overrides =
            options.overrides.iter().map(|(name, value)| (name.to_uppercase(), *value)).collect();
    }

    pub(crate) fn will_define_storage(&self, label: Selector) -> bool {
        let defines = |task: &Task| matches!(task, Task::Perform(card) if card.verb == Verb::Storage && card.label == label);
        self.control.agenda.iter().any(defines)
    }

    /// Goes on for at most about `budget` moves of transactions.
    pub fn run(&mut self, budget: u64) -> Result<Status, Box<Stop>> {
        self.refuel(budget.min(LARGEST_BUDGET) as i64);
        self.work().map_err(|failure| {
            self.control.agenda.clear();
            self.stop(failure)
        })
    }

    /// The value of the operand of a program's first command, in the present state.
    pub fn evaluate(&mut self, expression: &Program) -> Result<Datum, Box<Stop>> {
        let known = self.names.iter().count();
        let linked = self.link(expression);
        self.names.disown_from(known);
        let value = self.value(linked.commands.first().map_or(Operand::Omitted, |card| card.operands[0]));
        value.map(|value| self.texts.datum(value)).map_err(|failure| self.stop(failure))
    }

    fn stop(&mut self, failure: Failure) -> Box<Stop> {
        let transaction = std::mem::take(&mut self.active).some().map(|xact| self.transactions[xact].number);
        Box::new(Stop { diagnostic: *failure.0, clock: self.clock.number, transaction })
    }

    fn work(&mut self) -> Outcome<Status> {
        while self.fuel > 0 {
            let Some(task) = self.control.agenda.pop() else { return Ok(Status::Finished) };
            let site = match &task {
                Task::Perform(card) => card.site,
                Task::Resume(_, site) => *site,
                _ => self.control.start_site,
            };
            let done = match task {
                Task::Report => return Ok(Status::Report),
                Task::Perform(card) => self.perform(card),
                Task::BeginQueue if self.control.has_commanded => self.prime(),
                Task::BeginQueue => Ok(()),
                Task::Resume(address, site) => self.resume_experiment(address, site),
                Task::MoveTransactions => self.go_on_running(),
            };
            done.and_then(|()| self.take_output(0)).map_err(|failure| failure.within(site))?;
            if self.control.ending.take().is_some() {
                return Ok(Status::Paused);
            }
        }
        Ok(Status::Running)
    }

    #[cold]
    pub(crate) fn end_run(&mut self, ending: Ending) {
        self.control.ending = Some(ending);
        self.interrupt();
    }

    /// Only a pause is left in `ending`.
    fn go_on_running(&mut self) -> Outcome {
        self.control.is_running = true;
        self.move_transactions()?;
        self.refuel(0);
        match self.control.ending.take_if(|ending| !matches!(ending, Ending::Paused)) {
            None => {
                self.control.agenda.push(Task::MoveTransactions);
                return self.check_progress().map_err(|failure| self.show_loop(*failure.0));
            }
            Some(Ending::Counted) if self.control.wants_report => self.control.agenda.push(Task::Report),
            Some(Ending::TimeUp) => self.control.agenda = vec![Task::Report],
            Some(_) => {}
        }
        (self.control.is_running, self.watch.steps_left) = (false, None);
        Ok(())
    }

    /// Goes on a little longer, to see which blocks are being entered.
    fn show_loop(&mut self, diagnostic: Diagnostic) -> Failure {
        const MOST_SHOWN: usize = 12;
        self.observe(true);
        self.take_moves();
        self.refuel(10_000);
        if let Err(other) = self.move_transactions() {
            return other;
        }
        let moves = self.take_moves();
        self.active =
            moves.last().and_then(|last| self.find_transaction(last.transaction as f64)).unwrap_or_default();
        let blocks: BTreeSet<_> = moves.iter().map(|each| each.to).collect();
        let spans = blocks.into_iter().take(MOST_SHOWN).map(|block| self.site(block).into());
        Failure(Box::new(spans.fold(diagnostic, |shown, span| match shown.span {
            None => shown.at(span),
            Some(_) => shown.also(span, FaultLabel::PartOfLoop),
        })))
    }

    fn perform(&mut self, card: Card) -> Outcome {
        self.fuel -= 1;
        let [a, b, c, ..] = card.operands;
        match card.verb {
            Verb::Start => {
                self.termination_count = self.count_or(a, 1.0)?.max(1.0) as i64;
                (self.control.start_site, self.control.wants_report) = (card.site, !b.is(Keyword::NP));
                if self.clock.number == 0.0 {
                    self.reset_statistics();
                }
                self.prime()?;
                self.control.agenda.push(Task::MoveTransactions);
            }
            Verb::Continue if self.termination_count > 0 => self.proceed(None),
            Verb::Step => {
                self.control.start_site = card.site;
                let steps = self.count_or(a, 1.0)? as u64;
                self.proceed(Some(steps));
            }
            Verb::Stop => {
                let transaction =
                    a.is_given().then(|| self.count_or(a, 0.0)).transpose()?.map(|number| number as u64);
                let breakpoint = Breakpoint { transaction, block: self.optional_destination(b)? };
                self.watch();
                self.watch.breakpoints.retain(|&other| !breakpoint.covers(other));
                self.watch.breakpoints.extend((!c.is(Keyword::Off)).then_some(breakpoint));
            }
            Verb::Reset => self.reset_statistics(),
            Verb::Clear => self.clear(!a.is(Keyword::Off)),
            Verb::Rmult => {
                for (stream, seed) in (1..=7).zip(card.operands) {
                    let seed = if seed.is_given() {
                        seed_of(self.number(seed)?)
                    } else {
                        self.names.next_system_number()
                    };
                    self.streams.reseed(stream, seed);
                }
                self.forget_quick_forms();
            }
            Verb::Report => self.control.agenda.push(Task::Report),
            Verb::Show => self.show(a, card.site),
            Verb::Conduct => {
                if let Operand::Code(call) = a {
                    self.resume_experiment(call, card.site)?;
                }
            }
            Verb::Exit => self.control.agenda.clear(),
            Verb::Continue => {}
            _ if card.verb.is_block() => self.simulate_manually(card)?,
            _ => self.define(&card).map_err(|failure| failure.during(card.site))?,
        }
        Ok(())
    }

    fn proceed(&mut self, steps: Option<u64>) {
        self.watch();
        (self.watch.passes_once, self.watch.steps_left) = (true, steps);
        self.control.agenda.push(Task::MoveTransactions);
    }

    /// A SHOW that fails costs World's user no run, so here it is only a warning.
    fn show(&mut self, operand: Operand, site: Site) {
        let depth = self.stack.len();
        self.active = self.current_events.first().unwrap_or_default();
        let entry = match self.value(operand) {
            Ok(value) => Journal::Shown(self.texts.datum(value)),
            Err(failure) => {
                Journal::Warning(Diagnostic { severity: Severity::Warning, ..*failure.during(site).0 })
            }
        };
        self.active = XactId::NONE;
        self.stack.truncate(depth);
        let lines = if let Journal::Shown(Datum::Text(text)) = &entry { 1 + text.len() / 80 } else { 1 };
        self.log(entry, lines);
    }

    /// Schedules the first arrival of each GENERATE that has had none.
    pub(crate) fn prime(&mut self) -> Outcome {
        self.spend(self.cards.len() as u64 / 4)?;
        for block in 1..self.cards.len() as u32 {
            if self.cards[block as usize].verb == Verb::Generate
                && !std::mem::replace(&mut self.block_records[block].state.is_primed, true)
            {
                let card = self.cards[block as usize].clone();
                self.schedule_arrival(block, &card).map_err(|failure| failure.during(card.site))?;
            }
        }
        Ok(())
    }
}

/// World reads a seed of ten digits or more as a real.
fn seed_of(number: f64) -> u32 {
    (if number < 1e9 { number } else { whole(number) }) as u64 as u32
}
