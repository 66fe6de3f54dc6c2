//! The language's words, taken from the tables in `gpss_bytecode`.

use gpss_bytecode::{Dialect, Entity, Keyword, Library, Role, Site, Slot, Sna, Statement, Verb};
use gpss_grammar::{Fields, Layout, SnaForm, Token, Vocabulary, plus_keyword};
use serde::Serialize;
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// A verb that leaves no statement in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum Directive {
    Include,
    Simulate,
    End,
    Halt,
    Plot,
    Window,
    Microwindow,
    /// Only in the classic dialect.
    Reallocate,
}

/// Why GPSS World does not take a word as a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reserved {
    Verb,
    Procedure,
    Sna,
    Keyword,
}

/// World's procedures that call code outside the model.
const EXTERNAL: [&str; 5] = ["Call", "Call_Integer", "Call_Real", "Call_String", "RSM_FitSurfaceToData"];

pub fn is_external(word: &str) -> bool {
    EXTERNAL.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// The verb and operator of a card deck's `LOGICS`, `LOGICR` or `LOGICI`.
pub fn joined_logic(word: &str) -> Option<Keyword> {
    let (verb, operator) = word.split_at_checked("LOGIC".len())?;
    let operator = operator.parse().ok().filter(|operator| Verb::Logic.operators().0.contains(operator));
    operator.filter(|_| verb.parse() == Ok(Verb::Logic))
}

pub fn verb_names() -> impl Iterator<Item = &'static str> {
    Verb::iter().map(<&str>::from).chain(Directive::iter().map(<&str>::from))
}

/// The slots of a card that has no operator and no operands yet.
pub fn plain_slots(verb: Verb) -> Vec<Slot> {
    Statement::new(verb, Vec::new(), Site::default()).slots()
}

pub fn is_sna(word: &str) -> bool {
    let class = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    word.parse::<Sna>().is_ok_and(|sna| sna.entity().is_none())
        || class.len() < word.len() && class.parse::<Sna>().is_ok()
}

pub fn reserved(word: &str) -> Option<Reserved> {
    let is_keyword = |keyword| !matches!(keyword, Keyword::C | Keyword::D);
    if word.parse::<Verb>().is_ok() || word.parse().is_ok_and(|verb: Directive| verb != Directive::Reallocate)
    {
        Some(Reserved::Verb)
    } else if Library::named(word).is_some() || is_external(word) {
        Some(Reserved::Procedure)
    } else if is_sna(word) || word.parse::<Sna>().is_ok() {
        Some(Reserved::Sna)
    } else {
        let is_operator = ["AND", "OR", "NOT"].iter().any(|operator| operator.eq_ignore_ascii_case(word));
        (is_operator || plus_keyword(word).is_some() || word.parse().is_ok_and(is_keyword))
            .then_some(Reserved::Keyword)
    }
}

pub struct Words(pub Dialect);

impl Vocabulary for Words {
    fn layout(&self, word: &str) -> Option<Layout> {
        let is_classic = self.0 == Dialect::Classic;
        let Ok(verb) = word.parse::<Verb>() else {
            let fields = match word.parse() {
                Ok(Directive::Include) => Fields::Operands,
                Ok(Directive::Reallocate) if !is_classic => return None,
                Ok(_) => Fields::Skipped,
                Err(_) => joined_logic(word).filter(|_| is_classic).map(|_| Fields::Operands)?,
            };
            return Some(Layout { needs_operator: false, fields });
        };
        let fields = match (verb, &plain_slots(verb)[..]) {
            (Verb::Function, _) => return Some(Layout { needs_operator: false, fields: Fields::Function }),
            (Verb::Storage | Verb::Initial, _) if is_classic => Fields::Lists,
            (Verb::Bvariable, _) if is_classic => Fields::Condition,
            (_, [Slot { role: Role::Formula, .. }]) => Fields::Formula,
            (Verb::Report, _) | (_, [] | [Slot { required: false, .. }]) => Fields::Optional,
            _ => Fields::Operands,
        };
        Some(Layout { needs_operator: verb.operators().1, fields })
    }

    /// Textbooks have labels such as `EXIT` and `LOOP`, names such as `TEST`, and comments that open
    /// with "leave".
    fn is_label_before(&self, first: &str, second: &str, next: Token) -> bool {
        use Verb::{Advance, Generate, Terminate, Transfer};
        let Ok(first) = first.parse() else { return first.parse() == Ok(Directive::End) };
        let Ok(second) = second.parse() else { return false };
        match (first, second, next) {
            (.., Token::Number(_) | Token::Sna(_)) => true,
            (Generate | Advance | Terminate, ..) => false,
            (_, Generate | Advance | Terminate | Transfer, _) => true,
            _ => !next.ends_card() && !may_end_in_a_name(first),
        }
    }

    fn takes_operator(&self, verb: &str, word: &str) -> bool {
        matches!((verb.parse::<Verb>(), word.parse()), (Ok(verb), Ok(word)) if verb != Verb::Function && verb.operators().0.contains(&word))
    }

    fn sna(&self, word: &str) -> Option<SnaForm> {
        Some(match word.parse::<Sna>().ok()? {
            Sna::MX => SnaForm::Matrix,
            sna if sna.entity().is_some() => SnaForm::Class,
            _ => SnaForm::Complete,
        })
    }

    fn is_library_procedure(&self, word: &str) -> bool {
        Library::named(word).is_some()
    }
}

/// Whether the verb and the name of an entity make a whole card.
fn may_end_in_a_name(verb: Verb) -> bool {
    plain_slots(verb).split_first().is_some_and(|(first, rest)| {
        matches!(first.role, Role::Id(entity) if entity != Entity::Parameter)
            && !verb.operators().1
            && rest.iter().all(|slot| !slot.required)
    })
}
