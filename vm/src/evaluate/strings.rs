//! The string procedures. Positions count characters, from 1.

use gpss_bytecode::Library;

use crate::Limit;
use crate::fault::Outcome;
use crate::simulation::Simulation;
use crate::value::{Value, whole};

const BLANKS: [char; 2] = [' ', '\t'];

impl Simulation {
    /// The arguments are on the stack from `first` on.
    pub(crate) fn call_string(&mut self, procedure: Library, first: usize) -> Outcome<Value> {
        let bytes =
            self.stack[first..].iter().filter_map(|&value| self.texts.get(value)).map(|text| text.len());
        self.spend(bytes.sum::<usize>() as u64 / 16)?;
        let arguments = &self.stack[first..];
        let text = |index: usize| self.texts.spell(arguments[index]);
        let signed = |index: usize| arguments[index].to_number().map(|number| whole(number) as i32);
        let count = |index: usize| signed(index).map(|number| number.max(0) as usize);
        let number = |number: usize| Ok(Value::real(number as f64));
        let fits = |length: usize| self.check_limit(Limit::StringLength, length);

        let s = text(0)?;
        let result = match procedure {
            Library::Length => return number(s.chars().count()),
            Library::Find => {
                let within = text(1)?;
                return number(within.find(&*s).map_or(0, |byte| within[..byte].chars().count() + 1));
            }
            Library::StringCompare => return Ok(Value::real((s.cmp(&text(1)?) as i8).into())),
            Library::Catenate | Library::PolyCatenate => {
                let mut joined = String::new();
                for index in 0..arguments.len() {
                    joined += &text(index)?;
                    fits(joined.len())?;
                }
                joined
            }
            Library::Copies => {
                fits(s.len().saturating_mul(count(1)?))?;
                s.repeat(count(1)?)
            }
            Library::Left => s.chars().take(count(1)?).collect(),
            Library::Right => s.chars().skip(s.chars().count().saturating_sub(count(1)?)).collect(),
            Library::Substring => s.chars().skip(count(1)?.saturating_sub(1)).take(count(2)?).collect(),
            Library::Word => {
                let mut words = s.split(BLANKS).filter(|word| !word.is_empty());
                count(1)?.checked_sub(1).and_then(|index| words.nth(index)).unwrap_or_default().to_owned()
            }
            Library::Trim => s.trim_matches(BLANKS).to_owned(),
            Library::Uppercase => s.to_uppercase(),
            Library::Lowercase => s.to_lowercase(),
            Library::Place | Library::Align => {
                fits(count(2)?)?;
                let shift = if procedure == Library::Align { s.chars().count() as i64 } else { 1 };
                overwrite(&text(1)?, &s, i64::from(signed(2)?) - shift)
            }
            _ => s.to_string(),
        };
        self.new_text(&result)
    }
}

/// `text` with `patch` written over it from this offset, and blanks to fill any gap.
fn overwrite(text: &str, patch: &str, offset: i64) -> String {
    let mut characters: Vec<char> = text.chars().collect();
    for (place, character) in (offset..).zip(patch.chars()) {
        if let Ok(place) = usize::try_from(place) {
            characters.resize(characters.len().max(place + 1), ' ');
            characters[place] = character;
        }
    }
    characters.into_iter().collect()
}
