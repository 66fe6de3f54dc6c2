//! The whole state of one simulation. The other modules each add the methods of one subject.

use std::collections::BTreeMap;
use std::rc::Rc;

use gpss_bytecode::{Dialect, Program, Settings};
use rustc_hash::FxHashMap;

use crate::blocks::Assembly;
use crate::chain::Chain;
use crate::clock::{Appointments, TiedEvents};
use crate::control::Control;
use crate::entities::{
    BlockRecord, Facility, Function, Matrix, NumericGroup, Queue, Storage, Table, TransactionGroup,
    UserChain, Variable,
};
use crate::evaluate::{DataStreams, Frame};
use crate::future::FutureEvents;
use crate::integrate::Integration;
use crate::link::{Card, Code};
use crate::meter::Meter;
use crate::names::Names;
use crate::quick::Block;
use crate::random::Streams;
use crate::registry::{Handle, Registry};
use crate::retry::{RetryChain, Source};
use crate::slab::Transactions;
use crate::text::Texts;
use crate::transaction::{BlockId, XactId};
use crate::value::Value;
use crate::watch::Watch;
use crate::{Generator, Host, Journal, Options};

pub struct Simulation {
    // The program. A block's number is its index; 0 serves a block that DoCommand brings.
    pub(crate) blocks: Vec<Block>,
    pub(crate) cards: Vec<Rc<Card>>,
    pub(crate) code: Code,
    pub(crate) names: Names,
    pub(crate) settings: Settings,
    /// The clock is whole, and blocks do what World's manual says where World does not.
    pub(crate) classic: bool,
    pub(crate) host: Box<dyn Host>,
    pub(crate) control: Control,

    // The scheduler.
    pub(crate) clock: Value,
    /// No time so far has been a real.
    pub(crate) has_whole_times: bool,
    /// When the measurement period began.
    pub(crate) period_start: Value,
    /// Up to here the clock advances with nothing to do on the way.
    pub(crate) horizon: f64,
    pub(crate) appointments: Appointments,
    pub(crate) termination_count: i64,
    pub(crate) transactions: Transactions,
    /// The transaction that SNAs refer to. While it moves it is on no chain.
    pub(crate) active: XactId,
    /// Something has happened that may end the active transaction's turn.
    pub(crate) attention: bool,
    pub(crate) current_events: Chain,
    pub(crate) future_events: FutureEvents,
    pub(crate) clock_retry: RetryChain,
    pub(crate) assemblies: FxHashMap<(BlockId, u64), Assembly>,
    /// The block being tried is a candidate of TRANSFER BOTH or ALL.
    pub(crate) is_probing: bool,
    /// Rising stamps, for whatever must remember an order.
    pub(crate) tickets: u64,
    pub(crate) streams: Streams,
    /// The key of the block whose time is being evaluated, or 0.
    pub(crate) drawing_block: u32,
    pub(crate) tie_stream: Option<Handle>,
    // Room to work in when events tie.
    pub(crate) tied: TiedEvents,
    pub(crate) due_together: Vec<XactId>,
    pub(crate) integration: Integration,
    pub(crate) watch: Watch,
    /// What is left of the budget.
    pub(crate) fuel: i64,
    pub(crate) meter: Meter,

    // The entities.
    pub(crate) block_records: Registry<BlockRecord>,
    pub(crate) facilities: Registry<Facility>,
    pub(crate) storages: Registry<Storage>,
    pub(crate) queues: Registry<Queue>,
    pub(crate) tables: Registry<Table>,
    pub(crate) user_chains: Registry<UserChain>,
    pub(crate) transaction_groups: Registry<TransactionGroup>,
    pub(crate) numeric_groups: Registry<NumericGroup>,
    pub(crate) logic_switches: Registry<Value>,
    pub(crate) savevalues: Registry<Value>,
    pub(crate) matrices: Registry<Matrix>,
    pub(crate) functions: Registry<Rc<Function>>,
    pub(crate) variables: Registry<Variable>,

    // Evaluation.
    pub(crate) stack: Vec<Value>,
    pub(crate) frames: Vec<Frame>,
    /// How many variables and functions are being evaluated, one within another.
    pub(crate) nesting: u32,
    /// A TEST that may refuse is being evaluated, and `dependencies` collects what it reads.
    pub(crate) is_testing: bool,
    pub(crate) dependencies: Vec<Source>,
    pub(crate) texts: Texts,
    pub(crate) data_streams: DataStreams,
    pub(crate) journal: Vec<Journal>,
}

impl Simulation {
    /// `program` must come from the compiler or have passed the verifier.
    pub fn new(program: &Program, options: &Options, host: Box<dyn Host>) -> Self {
        let mut streams = Streams::new(options.generator);
        let draws_ties = options.generator == Generator::World && program.settings.tie_stream != 0;
        let mut simulation = Self {
            blocks: Vec::new(),
            cards: Vec::new(),
            code: Code::default(),
            names: Names::default(),
            settings: program.settings.clone(),
            classic: program.dialect == Dialect::Classic,
            host,
            control: Control::default(),

            clock: Value::ZERO,
            has_whole_times: program.dialect == Dialect::Classic,
            period_start: Value::ZERO,
            horizon: f64::NEG_INFINITY,
            appointments: Appointments { pause: None, warmup: options.warmup, until: options.until },
            termination_count: 0,
            transactions: Transactions::default(),
            active: XactId::NONE,
            attention: false,
            current_events: Chain::default(),
            future_events: FutureEvents::default(),
            clock_retry: RetryChain::default(),
            assemblies: FxHashMap::default(),
            is_probing: false,
            tickets: 0,
            drawing_block: 0,
            tie_stream: draws_ties.then(|| streams.obtain(0, program.settings.tie_stream)),
            streams,
            tied: TiedEvents::default(),
            due_together: Vec::new(),
            integration: Integration::default(),
            watch: Watch::default(),
            fuel: 0,
            meter: Meter::new(options.limits.clone()),

            block_records: Registry::default(),
            facilities: Registry::default(),
            storages: Registry::default(),
            queues: Registry::default(),
            tables: Registry::default(),
            user_chains: Registry::default(),
            transaction_groups: Registry::default(),
            numeric_groups: Registry::default(),
            logic_switches: Registry::default(),
            savevalues: Registry::default(),
            matrices: Registry::default(),
            functions: Registry::default(),
            variables: Registry::default(),

            stack: Vec::new(),
            frames: Vec::new(),
            nesting: 0,
            is_testing: false,
            dependencies: Vec::new(),
            texts: Texts::default(),
            data_streams: DataStreams::default(),
            journal: Vec::new(),
        };
        let linked = simulation.link(program);
        simulation.install_blocks(linked.blocks);
        simulation.plan(linked.commands, options);
        simulation
    }

    pub fn clock(&self) -> f64 {
        self.clock.number
    }

    pub fn termination_count(&self) -> i64 {
        self.termination_count
    }

    /// The highest transaction number given out since the last CLEAR.
    pub fn transactions_created(&self) -> u64 {
        self.transactions.created()
    }

    /// The journal's entries since this was last called.
    pub fn take_journal(&mut self) -> Vec<Journal> {
        std::mem::take(&mut self.journal)
    }

    /// What the model's data streams have saved, by relative path.
    pub fn files(&self) -> &BTreeMap<String, String> {
        &self.data_streams.saved
    }
}
