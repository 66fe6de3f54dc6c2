//! A compiled model.

use bincode::{Decode, Encode};
use gpss_diagnostics::Span;
use serde::Serialize;
use strum::{Display, EnumString, VariantNames};

use crate::{Instr, Operand, Settings, Statement, Verb};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode, Display, EnumString, VariantNames, Serialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Classic,
    World,
}

/// An index into [`Program::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Encode, Decode)]
pub struct NameId(pub u32);

/// An index into [`Program::texts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Encode, Decode)]
pub struct TextId(pub u32);

/// Where a statement's verb stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct Site {
    /// An index into [`Program::files`].
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

impl From<Site> for Span {
    fn from(Site { file, line, column }: Site) -> Self {
        Self { file, line, column, width: 0 }
    }
}

impl From<Span> for Site {
    fn from(Span { file, line, column, .. }: Span) -> Self {
        Self { file, line, column }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
pub struct SourceFile {
    /// The model's file name, or an included file's path below the model's folder.
    pub name: String,
    pub text: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Program {
    pub dialect: Dialect,
    pub settings: Settings,
    /// The model, then the files that it includes.
    pub files: Vec<SourceFile>,
    /// Every name in the model, as first spelt. No two are alike in capitals.
    pub names: Vec<String>,
    /// String constants.
    pub texts: Vec<String>,
    /// Block number 1 comes first.
    pub blocks: Vec<Statement>,
    /// In source order.
    pub commands: Vec<Statement>,
    /// In order of first definition, each with its last body.
    pub procedures: Vec<Procedure>,
}

/// A PLUS procedure or experiment.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Procedure {
    pub name: NameId,
    pub is_experiment: bool,
    /// How many of `locals`, from the first, are formal arguments.
    pub arguments: u32,
    pub locals: Vec<NameId>,
    pub matrices: Vec<LocalMatrix>,
    /// Ends in [`Instr::Return`].
    pub code: Vec<Instr>,
    /// For each statement, in rising order: the index of its first instruction, and where it stands.
    pub sites: Vec<(u32, Site)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
pub struct LocalMatrix {
    pub name: NameId,
    pub shape: Vec<u32>,
}

impl Program {
    pub fn name(&self, name: NameId) -> &str {
        &self.names[name.0 as usize]
    }

    pub fn text(&self, text: TextId) -> &str {
        &self.texts[text.0 as usize]
    }

    /// The name spelt thus, in either letter case.
    pub fn find_name(&self, spelling: &str) -> Option<NameId> {
        let capitals = spelling.to_uppercase();
        (0..).zip(&self.names).find(|(_, name)| name.to_uppercase() == capitals).map(|(id, _)| NameId(id))
    }

    pub fn commands_with(&self, verb: Verb) -> impl Iterator<Item = &Statement> {
        self.commands.iter().filter(move |command| command.verb == verb)
    }

    /// Gives the model's one START this count, or supplies a START where it has none.
    ///
    /// # Errors
    /// Where the model has several, returns their sites and changes nothing.
    pub fn set_start(&mut self, count: f64) -> Result<(), Vec<Site>> {
        let sites: Vec<Site> = self.commands_with(Verb::Start).map(|start| start.site).collect();
        if sites.len() > 1 {
            return Err(sites);
        }
        let count = Operand::Code(vec![Instr::Real(count)]);
        match self.commands.iter_mut().find(|command| command.verb == Verb::Start) {
            Some(start) => start.operands[0] = count,
            None => {
                let site = self.blocks.last().map_or_else(Site::default, |block| block.site);
                self.commands.push(Statement::new(Verb::Start, vec![count], site));
            }
        }
        Ok(())
    }
}
