//! In a classic BVARIABLE, `*` is "and" and `+` is "or". This finds one that was meant as arithmetic.

use gpss_bytecode::Sna;
use gpss_grammar::{Binary, Expr, Kind, Piece, Term, Unary};

use super::expression::class;

/// What a part of the condition gives.
#[derive(Clone, Copy)]
enum Sort<'a> {
    /// 0 or 1, for all that can be told.
    Truth,
    Quantity,
    /// The result of this `*` or `+`.
    Joined(Piece<'a>),
}

fn leaf(term: &Term) -> Sort<'static> {
    use Sna::{BV, F, FI, FV, LS, MB, P, SE, SF, SV, X};
    match term.kind {
        Kind::Number(_) => Sort::Quantity,
        Kind::Sna(_) if !matches!(class(term), F | FV | FI | SE | SF | SV | LS | MB | BV | P | X) => {
            Sort::Quantity
        }
        _ => Sort::Truth,
    }
}

/// The first `*` or `+` that joins quantities, or whose result is compared or computed with.
pub fn arithmetic_sign<'a>(condition: &Expr<'a>) -> Option<Piece<'a>> {
    let mut stack = Vec::new();
    for term in &condition.terms {
        let operands = stack.split_off(stack.len() - term.operands());
        let sort = match term.kind {
            Kind::Parentheses => operands[0],
            Kind::Binary(Binary::And | Binary::Or) if matches!(term.piece.text, "*" | "+") => {
                if operands.iter().any(|sort| matches!(sort, Sort::Quantity)) {
                    return Some(term.piece);
                }
                Sort::Joined(term.piece)
            }
            Kind::Binary(Binary::And | Binary::Or) | Kind::Unary(Unary::Not) => Sort::Truth,
            _ => {
                if let Some(&Sort::Joined(sign)) =
                    operands.iter().find(|sort| matches!(sort, Sort::Joined(_)))
                {
                    return Some(sign);
                }
                leaf(term)
            }
        };
        stack.push(sort);
    }
    None
}
