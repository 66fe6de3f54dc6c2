//! Expressions to stack code. Both are in postfix order, so each term gives an instruction.

use gpss_bytecode::{Binary, Entity, Instr, Library, MatrixRef, Role, Selector, Sna, TextId, Unary};
use gpss_diagnostics::Diagnostic;
use gpss_grammar::{self as tree, Expr, Kind, Piece, Term};

use super::Lowering;
use super::procedure::Local;
use crate::message::Mistake;
use crate::vocabulary::is_external;

/// The most digits that GPSS World reads in a number.
const WORLD_DIGITS: usize = 16;

/// Which values the classic dialect cuts to whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cuts {
    Nothing,
    AllButFunctions,
    Snas,
    /// The results of arithmetic too.
    Everything,
}

impl Cuts {
    fn apply_to(self, instr: Instr) -> bool {
        use Binary::{Add, Divide, Multiply, Power, Subtract};
        match instr {
            Instr::Sna(Sna::FN, _) | Instr::UnitExponential(_) => {
                matches!(self, Self::Snas | Self::Everything)
            }
            Instr::Sna(sna, _) => self != Self::Nothing && sna.can_be_fractional(),
            Instr::Binary(Add | Subtract | Multiply | Divide | Power) => self == Self::Everything,
            _ => false,
        }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn expression(&mut self, expr: &Expr<'a>, cuts: Cuts, code: &mut Vec<Instr>) {
        // Where the code of each value on the stack starts.
        let mut starts: Vec<usize> = Vec::new();
        for (index, term) in expr.terms.iter().enumerate() {
            let Some(instr) = self.term(term, &expr.terms[..index]) else { continue };
            let first = starts.len().saturating_sub(instr.stack_effect().0 as usize);
            if let Instr::Library(library, _) = instr {
                number_names(library, &starts[first..], code);
            }
            starts.push(code.len());
            starts.truncate(first + 1);
            code.push(instr);
            if self.rules.is_classic() && cuts.apply_to(instr) {
                code.push(Instr::Unary(Unary::Cut));
            }
        }
        let inner = expr.terms.iter().rfind(|term| term.kind != Kind::Parentheses);
        let is_computed =
            inner.is_some_and(|term| matches!(term.kind, Kind::Unary(_) | Kind::Binary(_) | Kind::Call(_)));
        if expr.root().kind == Kind::Parentheses && !is_computed {
            code.push(Instr::Unary(Unary::Parentheses));
        }
    }

    /// The number that a card deck writes as `K5`, unless the model uses that as a name.
    pub(super) fn constant(&self, term: &Term<'a>) -> Option<Term<'a>> {
        let digits = term
            .piece
            .text
            .strip_prefix(['K', 'k'])
            .filter(|_| term.kind == Kind::Name && self.rules.is_classic())?;
        let number: u32 = digits.parse().ok().filter(|_| !self.names.is_known(term.piece.text))?;
        Some(Term { kind: Kind::Number(number.into()), ..*term })
    }

    fn term(&mut self, term: &Term<'a>, before: &[Term]) -> Option<Instr> {
        let piece = term.piece;
        Some(match self.constant(term).unwrap_or(*term).kind {
            Kind::Parentheses => return None,
            Kind::Number(value) => {
                let mantissa = piece.text.bytes().take_while(|byte| !byte.eq_ignore_ascii_case(&b'e'));
                if mantissa.filter(u8::is_ascii_digit).count() > WORLD_DIGITS {
                    self.not_in_world("digits", piece, Some(format!("{value:.14e}")));
                }
                Instr::Real(value)
            }
            Kind::Text => Instr::Text(self.text(term.unquoted())),
            Kind::Name => {
                let name = self.name(piece);
                match self.scope.get(&name) {
                    Some(&Local::Variable(local)) => Instr::Local(local),
                    _ => Instr::Name(name),
                }
            }
            Kind::Sna(selector) => self.sna(term, selector, before),
            Kind::Unary(operator) => Instr::Unary(unary(operator)),
            Kind::Binary(operator) => {
                if operator == tree::Binary::Multiply && piece.text.starts_with(self.rules.indirection) {
                    self.not_in_world(if piece.is("*") { "star" } else { "hash" }, piece, None);
                }
                Instr::Binary(binary(operator, self.rules.is_classic()))
            }
            Kind::Call(count) => self.call(piece, count),
            Kind::Element(count) => Instr::Element(self.matrix(piece), count),
        })
    }

    fn text(&mut self, text: String) -> TextId {
        *self.texts.entry(text).or_insert_with_key(|text| {
            self.program.texts.push(text.clone());
            TextId(self.program.texts.len() as u32 - 1)
        })
    }

    pub(super) fn matrix(&mut self, name: Piece<'a>) -> MatrixRef {
        let name = self.name(name);
        match self.scope.get(&name) {
            Some(&Local::Matrix(index)) => MatrixRef::Local(index),
            _ => MatrixRef::Global(name),
        }
    }

    fn sna(&mut self, term: &Term<'a>, selector: tree::Selector, before: &[Term]) -> Instr {
        let sna = class(term);
        let is_expon = || term.name().is("EXPON") && !self.names.defines("EXPON", Role::Id(Entity::Function));
        if sna == Sna::FN && selector == tree::Selector::Name && self.rules.is_classic() && is_expon() {
            if !std::mem::replace(&mut self.uses_built_in_expon, true) {
                self.remark(Diagnostic::note(Mistake::BuiltInExpon).at(term.piece.span));
            }
            return Instr::UnitExponential(self.streams.key());
        }
        let is_index = |index: &Term| match index.kind {
            Kind::Sna(_) => class(index) == Sna::P,
            kind => matches!(kind, Kind::Number(_) | Kind::Name),
        };
        if sna == Sna::MX && !before.iter().rev().take(2).all(is_index) {
            self.not_in_world("index", term.piece, None);
        }
        let selector = match selector {
            tree::Selector::None => Selector::None,
            tree::Selector::Number(number) => Selector::Number(number),
            tree::Selector::Name => Selector::Name(self.name(term.name())),
            tree::Selector::Parameter(number) => Selector::Parameter(number),
            tree::Selector::NamedParameter => Selector::NamedParameter(self.name(term.name())),
        };
        Instr::Sna(sna, selector)
    }

    fn call(&mut self, name: Piece<'a>, count: u32) -> Instr {
        if let Some(library) = Library::named(name.text) {
            let arity = library.arity();
            if !arity.contains(&count) {
                self.error(
                    Mistake::ArgumentCount {
                        name: library.to_string(),
                        wanted: *arity.start(),
                        found: count,
                    },
                    name,
                );
            }
            Instr::Library(library, count)
        } else if is_external(name.text) {
            self.remark(Diagnostic::warning(Mistake::ExternalCall { name: name.text }).at(name.span));
            Instr::Library(Library::External, count)
        } else {
            Instr::Call(self.name(name), count)
        }
    }
}

pub fn class(term: &Term) -> Sna {
    term.class().parse().expect("the vocabulary takes its SNAs from this enum")
}

/// Makes a bare name stand for its number, in the arguments that take one. `starts` are those of the arguments.
fn number_names(library: Library, starts: &[usize], code: &mut [Instr]) {
    for (argument, &start) in starts.iter().enumerate().filter(|&(argument, _)| library.takes_name(argument))
    {
        let end = starts.get(argument + 1).copied().unwrap_or(code.len());
        if let [Instr::Name(name)] = code[start..end] {
            code[start] = Instr::NameNumber(name);
        }
    }
}

fn unary(operator: tree::Unary) -> Unary {
    match operator {
        tree::Unary::Plus => Unary::Plus,
        tree::Unary::Negate => Unary::Negate,
        tree::Unary::Not => Unary::Not,
    }
}

fn binary(operator: tree::Binary, is_classic: bool) -> Binary {
    match operator {
        tree::Binary::Add => Binary::Add,
        tree::Binary::Subtract => Binary::Subtract,
        tree::Binary::Multiply => Binary::Multiply,
        tree::Binary::Divide => Binary::Divide,
        tree::Binary::WholeDivide => Binary::WholeDivide,
        tree::Binary::Remainder if is_classic => Binary::Remainder,
        tree::Binary::Remainder => Binary::RoughRemainder,
        tree::Binary::Power => Binary::Power,
        tree::Binary::Less => Binary::Less,
        tree::Binary::LessOrEqual => Binary::LessOrEqual,
        tree::Binary::Greater => Binary::Greater,
        tree::Binary::GreaterOrEqual => Binary::GreaterOrEqual,
        tree::Binary::Equal => Binary::Equal,
        tree::Binary::NotEqual => Binary::NotEqual,
        tree::Binary::And => Binary::And,
        tree::Binary::Or => Binary::Or,
    }
}
