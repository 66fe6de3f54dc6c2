//! A program, with what every check needs to know about it.

use std::cell::Cell;
use std::collections::HashSet;

use gpss_bytecode::{Dialect, Entity, Instr, Library, NameId, Program, Statement, Verb};
use gpss_diagnostics::{Diagnostic, Severity, nearest};

use super::Finding;
use super::mentions::{Effect, Key, Mentions, Origin};
use super::paths::Paths;
use super::place::Places;

/// How many names may be compared, in all, in search of suggestions.
const COMPARISONS: usize = 300_000;

pub struct Model<'a> {
    pub program: &'a Program,
    pub mentions: Mentions<'a>,
    pub paths: Paths,
    pub places: Places<'a>,
    pub has_several_runs: bool,
    /// For each name, the block that it labels.
    labels: Vec<Option<&'a Statement>>,
    /// The words of the model's strings, in capitals, if it has a `DoCommand` to give them to.
    script: Option<HashSet<String>>,
    /// Each entity that is read or changed. `None` stands for those that are computed.
    used: HashSet<(Entity, Option<Key>)>,
    verbs: HashSet<Verb>,
    comparisons: Cell<usize>,
}

impl<'a> Model<'a> {
    pub fn new(program: &'a Program) -> Self {
        let mentions = Mentions::new(program);
        let mut labels = vec![None; program.names.len()];
        for block in &program.blocks {
            if let Some(name) = block.label_name() {
                labels[name.0 as usize] = Some(block);
            }
        }
        let mut code = mentions.code.iter().flat_map(|(code, _)| *code);
        let script = code.any(|instr| matches!(instr, Instr::Library(Library::DoCommand, _))).then(|| {
            let words =
                program.texts.iter().flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '_'));
            words.map(str::to_uppercase).collect()
        });
        let uses = mentions.entities.iter().filter(|mention| mention.effect != Effect::Defines);
        Self {
            program,
            used: uses.map(|mention| (mention.entity, mention.key)).collect(),
            mentions,
            paths: Paths::new(program),
            places: Places::new(program),
            has_several_runs: program.commands_with(Verb::Start).count() > 1,
            labels,
            script,
            verbs: program.blocks.iter().chain(&program.commands).map(|statement| statement.verb).collect(),
            comparisons: Cell::new(COMPARISONS),
        }
    }

    pub fn is_classic(&self) -> bool {
        self.program.dialect == Dialect::Classic
    }

    /// An error in `classic`. World runs such a model until a transaction gets there.
    pub fn classic_error(&self, finding: Finding) -> Diagnostic {
        Diagnostic::new(if self.is_classic() { Severity::Error } else { Severity::Warning }, finding)
    }

    pub fn has(&self, verb: Verb) -> bool {
        self.verbs.contains(&verb)
    }

    pub fn block(&self, index: usize) -> &'a Statement {
        &self.program.blocks[index]
    }

    /// The blocks that a transaction may get to, with their indices.
    pub fn live_blocks(&self) -> impl Iterator<Item = (usize, &'a Statement)> {
        self.program.blocks.iter().enumerate().filter(|&(index, _)| self.paths.may_be_reached(index))
    }

    pub fn labelled(&self, name: NameId) -> Option<&'a Statement> {
        self.labels[name.0 as usize]
    }

    /// The operand's value as the model is written. `--set` can change it unless it is a literal.
    pub fn constant(&self, statement: &Statement, operand: usize) -> Option<f64> {
        self.mentions.constants.value(statement.operand(operand).code())
    }

    /// The entity that operand A names.
    pub fn subject(&self, statement: &Statement) -> Option<Key> {
        self.mentions.resolve(Key::of_code(statement.operand(0).code()))
    }

    pub fn is_used(&self, entity: Entity, key: Option<Key>) -> bool {
        self.used.contains(&(entity, key))
    }

    /// Whether the code belongs to a function or a variable that nothing uses.
    pub fn is_idle(&self, origin: Origin) -> bool {
        origin.statement.is_some_and(|statement| match statement.verb.defines() {
            Some(entity @ (Entity::Function | Entity::Variable)) => {
                let key = self.mentions.resolve(Key::of_selector(statement.label));
                key.is_some() && !self.is_used(entity, key) && !self.is_used(entity, None)
            }
            _ => false,
        })
    }

    pub fn has_script(&self) -> bool {
        self.script.is_some()
    }

    /// Whether `DoCommand` may be given this name or verb.
    pub fn is_scripted(&self, word: &str) -> bool {
        self.script.as_ref().is_some_and(|words| words.contains(&word.to_uppercase()))
    }

    pub fn spell(&self, key: Key) -> String {
        match key {
            Key::Number(number) => number.to_string(),
            Key::Name(name) => self.program.name(name).into(),
        }
    }

    /// The candidate that `word` may be a misspelling of.
    pub fn nearest(&self, word: &str, candidates: &[NameId]) -> Option<&'a str> {
        self.comparisons.set(self.comparisons.get().checked_sub(candidates.len())?);
        nearest(word, candidates.iter().map(|&name| self.program.name(name)))
    }
}
