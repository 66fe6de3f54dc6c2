//! Operands whose values cannot be what was meant.

use gpss_bytecode::{Binary, Distribution, Instr, Library, Operand, Role, Sna, Statement, Unary, Verb};
use gpss_diagnostics::Diagnostic;

use super::finding::Finding;
use super::model::Model;

const HIGHEST_PRIORITY: f64 = 127.0;

pub fn check(model: &Model) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for block in &model.program.blocks {
        let findings = match block.verb {
            Verb::Generate => [spread(model, block), priority(model, block), poisson(block)],
            Verb::Advance => [spread(model, block), None, None],
            Verb::Test => [test_of_fraction(model, block), None, None],
            _ => continue,
        };
        found.extend(findings.into_iter().flatten().map(|finding| finding.at(block.site.into())));
    }
    for (code, origin) in &model.mentions.code {
        let comparisons = code.windows(3).filter(|window| is_order(window[2]));
        let mut findings = comparisons.filter_map(|window| fraction(model, &window[..1], &window[1..2]));
        found.extend(findings.next().map(|finding| finding.at(origin.site.into())));
    }
    found
}

/// An error in `classic` if these operands are literals. `--set` could still mend the others.
fn error_if_literal(model: &Model, block: &Statement, operands: &[usize], finding: Finding) -> Diagnostic {
    if operands.iter().all(|&at| block.operand(at).literal().is_some()) {
        model.classic_error(finding)
    } else {
        Diagnostic::warning(finding)
    }
}

fn spread(model: &Model, block: &Statement) -> Option<Diagnostic> {
    let mean = if block.operand(0).is_given() { model.constant(block, 0)? } else { 0.0 };
    let spread = model.constant(block, 1).filter(|&spread| spread > 0.0)?;
    // A limit of one, with a first arrival given, never draws a gap.
    if block.verb == Verb::Generate
        && block.operand(2).is_given()
        && model.constant(block, 3) == Some(1.0)
        && !model.is_classic()
    {
        None
    } else if spread > mean {
        Some(error_if_literal(model, block, &[0, 1], Finding::SpreadAboveMean { mean, spread }))
    } else {
        (spread == mean && model.is_classic())
            .then(|| Diagnostic::warning(Finding::SpreadEqualsMean { mean }))
    }
}

fn priority(model: &Model, generate: &Statement) -> Option<Diagnostic> {
    let priority =
        model.constant(generate, 4).filter(|priority| !(0.0..=HIGHEST_PRIORITY).contains(priority))?;
    model
        .is_classic()
        .then(|| error_if_literal(model, generate, &[4], Finding::PriorityOutOfRange { priority }))
}

fn poisson(generate: &Statement) -> Option<Diagnostic> {
    let last = generate.operand(0).code().iter().rfind(|instr| !matches!(instr, Instr::Unary(_)))?;
    matches!(last, Instr::Library(Library::Draw(Distribution::Poisson), _))
        .then(|| Diagnostic::warning(Finding::PoissonAsGap))
}

fn is_order(instr: Instr) -> bool {
    use Binary::{Greater, GreaterOrEqual, Less, LessOrEqual};
    matches!(instr, Instr::Binary(Less | LessOrEqual | Greater | GreaterOrEqual))
}

fn test_of_fraction(model: &Model, test: &Statement) -> Option<Diagnostic> {
    fraction(model, test.operand(0).code(), test.operand(1).code())
}

/// A comparison, in either order, of an SNA that counts in thousandths with a number between 0 and 1.
fn fraction(model: &Model, left: &[Instr], right: &[Instr]) -> Option<Diagnostic> {
    [(left, right), (right, left)].into_iter().find_map(|(code, other)| {
        let ([Instr::Sna(sna @ (Sna::RN | Sna::FR | Sna::SR), _)]
        | [
            Instr::Sna(sna @ (Sna::RN | Sna::FR | Sna::SR), _),
            Instr::Unary(Unary::Parentheses | Unary::Cut),
        ]) = *code
        else {
            return None;
        };
        let fraction = model.mentions.constants.value(other).filter(|&value| 0.0 < value && value < 1.0)?;
        let name = model.program.operand_text(&Operand::Code(code[..1].into()), Role::Formula);
        let thousandths = (1000.0 * fraction).round();
        Some(Diagnostic::warning(match sna {
            Sna::RN => Finding::RandomAsFraction { name, fraction, thousandths },
            _ => Finding::UtilisationAsFraction { name, fraction, thousandths },
        }))
    })
}
