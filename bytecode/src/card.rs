//! Statements turned back into GPSS text, for a compiled model that has no source.

use std::fmt;

use crate::{
    Binary, Dialect, Instr, Keyword, MatrixRef, Operand, Program, Role, Selector, Sna, Statement, Unary, Verb,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    pub label: String,
    /// With its operator, as in `TEST L`.
    pub verb: String,
    /// With their commas. Those of a FUNCTION leave out its points.
    pub operands: String,
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { label, verb, operands } = self;
        out.write_str(format!("{label:<9} {verb:<10} {operands}").trim_end())
    }
}

/// How tightly a term or a prefix operator binds, on the scale of [`Program::symbol`].
const TERM: u8 = 9;
const PREFIX: u8 = 7;

/// What is still to be written of an expression.
enum Piece {
    Text(String),
    /// The subexpression that ends at this instruction, in parentheses if it binds less tightly than this.
    Node(usize, u8),
}

impl Program {
    pub fn card(&self, statement: &Statement) -> Card {
        let mut verb = statement.verb.to_string();
        let slots = statement.slots();
        let mut operands: Vec<String> = (statement.operands.iter().zip(&slots))
            .map(|(operand, slot)| match operand.code() {
                // A block tells 1.0 from 1: as a chance, one is certainty and the other a thousandth.
                [Instr::Real(number)] if statement.verb.is_block() => format!("{number:?}"),
                _ => self.operand_text(operand, slot.role),
            })
            .collect();
        match (statement.verb, statement.operator, operands.as_mut_slice()) {
            (Verb::Function, Some(kind), [argument, points @ ..]) => {
                operands = vec![argument.clone(), format!("{kind}{}", points.len() / 2)];
            }
            (Verb::Initial, _, [class, entity, row, column, value @ ..]) => {
                let sign = if entity.starts_with(char::is_numeric) { "" } else { "$" };
                let target = match (class.as_str(), row.is_empty()) {
                    ("MX", true) => entity.clone(),
                    (_, true) => format!("{class}{sign}{entity}"),
                    (_, false) => format!("{class}{sign}{entity}({row},{column})"),
                };
                operands = vec![target, value.concat()];
            }
            (_, Some(suffix @ (Keyword::Add | Keyword::Subtract)), [first, ..]) => {
                first.push_str(suffix.into())
            }
            (_, Some(operator), _) => verb = format!("{verb} {operator}"),
            _ => {}
        }
        let label = self.selector_text(statement.label).trim_start_matches('$').to_owned();
        Card { label, verb, operands: operands.join(",").trim_end_matches(',').to_owned() }
    }

    /// The operand as a modeller would write it in a slot with this role.
    pub fn operand_text(&self, operand: &Operand, role: Role) -> String {
        match operand {
            Operand::Omitted => String::new(),
            Operand::Keyword(keyword) => keyword.to_string(),
            Operand::Class(sna) => sna.to_string(),
            Operand::Code(code) => {
                // The classic dialect's cuts were never written.
                let code: Vec<_> =
                    code.iter().copied().filter(|&at| at != Instr::Unary(Unary::Cut)).collect();
                let text = self.infix(&code);
                let bare = code.len() <= 1
                    || matches!(code.last(), Some(Instr::Sna(..) | Instr::Unary(Unary::Parentheses)));
                if bare || role == Role::Formula { text } else { format!("({text})") }
            }
        }
    }

    /// What follows an SNA's class.
    pub(crate) fn selector_text(&self, selector: Selector) -> String {
        let indirect = if self.settings.star_multiplies { '#' } else { '*' };
        match selector {
            Selector::None => String::new(),
            Selector::Number(number) => number.to_string(),
            Selector::Name(name) => format!("${}", self.name(name)),
            Selector::Parameter(number) => format!("{indirect}{number}"),
            Selector::NamedParameter(name) => format!("{indirect}{}", self.name(name)),
        }
    }

    /// Works from a list, since a loaded file may nest deeper than the call stack could.
    fn infix(&self, code: &[Instr]) -> String {
        let mut roots = Vec::new();
        let mut children = Vec::with_capacity(code.len());
        for (at, instr) in code.iter().enumerate() {
            children.push(roots.split_off(roots.len().saturating_sub(instr.stack_effect().0 as usize)));
            roots.push(at);
        }
        let mut text = String::new();
        let mut pending: Vec<_> = roots.into_iter().map(|root| Piece::Node(root, 0)).collect();
        while let Some(piece) = pending.pop() {
            match piece {
                Piece::Text(part) => text.push_str(&part),
                Piece::Node(at, needed) => {
                    let (binding, pieces) = self.pieces(code, at, &children[at]);
                    if binding < needed {
                        text.push('(');
                        pending.push(Piece::Text(")".into()));
                    }
                    pending.extend(pieces.into_iter().rev());
                }
            }
        }
        text
    }

    /// How tightly the instruction binds, and its text around its operands.
    fn pieces(&self, code: &[Instr], at: usize, children: &[usize]) -> (u8, Vec<Piece>) {
        let term =
            |text: String| (if text.starts_with('-') { PREFIX } else { TERM }, vec![Piece::Text(text)]);
        let list = |open: String, close: &str| {
            let items = children.iter().flat_map(|&child| [Piece::Text(",".into()), Piece::Node(child, 0)]);
            let ends = [open, close.into()].map(Piece::Text);
            let mut pieces = Vec::from(ends);
            pieces.splice(1..1, items.skip(1));
            (TERM, pieces)
        };
        let prefix = |sign: &str, child| (PREFIX, vec![Piece::Text(sign.into()), Piece::Node(child, TERM)]);
        match (code[at], children) {
            (Instr::Integer(number), _) => term(number.to_string()),
            (Instr::Real(number), _) => term(format!("{number:?}").trim_end_matches(".0").into()),
            (Instr::Text(text), _) => term(format!("\"{}\"", self.text(text).replace('"', "\"\""))),
            (Instr::Name(name) | Instr::NameNumber(name), _) => term(self.name(name).into()),
            (Instr::Sna(Sna::MX, selector), _) => list(format!("MX{}(", self.selector_text(selector)), ")"),
            (Instr::Sna(sna, selector), _) => term(format!("{sna}{}", self.selector_text(selector))),
            (Instr::UnitExponential(_), _) => term("FN$EXPON".into()),
            (Instr::Library(procedure, _), _) => list(format!("{procedure}("), ")"),
            (Instr::Call(name, _), _) => list(format!("{}(", self.name(name)), ")"),
            (Instr::Element(MatrixRef::Global(name), _), _) => list(format!("{}[", self.name(name)), "]"),
            (Instr::Unary(Unary::Plus), &[child]) => prefix("+", child),
            // A sign that touched the number would be part of it.
            (Instr::Unary(Unary::Negate), &[child]) if matches!(code[child], Instr::Real(_)) => {
                prefix("- ", child)
            }
            (Instr::Unary(Unary::Negate), &[child]) => prefix("-", child),
            (Instr::Unary(Unary::Not), &[child]) => prefix("~", child),
            (Instr::Binary(operator), &[left, right]) => {
                let (symbol, binding) = self.symbol(operator);
                let (before, after) = if operator == Binary::Power { (1, 0) } else { (0, 1) };
                let (left, right) =
                    (Piece::Node(left, binding + before), Piece::Node(right, binding + after));
                (binding, vec![left, Piece::Text(symbol.into()), right])
            }
            // Written parentheses. What remains can stand only in a procedure.
            _ => list("(".into(), ")"),
        }
    }

    /// The operator's spelling, and how tightly it binds.
    fn symbol(&self, operator: Binary) -> (&'static str, u8) {
        let star = self.dialect == Dialect::Classic || self.settings.star_multiplies;
        match operator {
            Binary::Power => ("^", 8),
            Binary::Multiply => (if star { "*" } else { "#" }, 6),
            Binary::Divide => ("/", 6),
            Binary::WholeDivide => ("\\", 6),
            Binary::Remainder | Binary::RoughRemainder => ("@", 6),
            Binary::Add => ("+", 5),
            Binary::Subtract => ("-", 5),
            Binary::Less => ("<", 4),
            Binary::LessOrEqual => ("<=", 4),
            Binary::Greater => (">", 4),
            Binary::GreaterOrEqual => (">=", 4),
            Binary::Equal => ("=", 3),
            Binary::NotEqual => ("'NE'", 3),
            Binary::And => ("&", 2),
            Binary::Or => ("|", 1),
        }
    }
}
