//! Keys for the random streams of blocks. A key depends on what a card says and not on where it stands.

use std::collections::{HashMap, HashSet};

use gpss_bytecode::Verb;
use gpss_grammar::Card;

#[derive(Default)]
pub struct Streams {
    /// The hash of the card being lowered.
    card: u32,
    /// How many keys each hash has given.
    given: HashMap<u32, u32>,
    taken: HashSet<u32>,
}

/// FNV-1a. Results depend on it, so it must never change.
fn hash(seed: u32, bytes: impl IntoIterator<Item = u8>) -> u32 {
    bytes.into_iter().fold(seed, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

impl Streams {
    /// Letter case, blanks and the label do not count.
    pub fn enter(&mut self, verb: Verb, card: &Card) {
        let operands =
            card.operands.iter().map(|operand| operand.value.as_ref().map_or("", |expr| expr.piece.text));
        let fields = [verb.into()].into_iter().chain(operands);
        let bytes =
            fields.flat_map(|field| field.bytes().chain([b','])).filter(|byte| !byte.is_ascii_whitespace());
        self.card = hash(0x811c_9dc5, bytes.map(|byte| byte.to_ascii_uppercase()));
    }

    /// A new key for the card. It is never 0.
    pub fn key(&mut self) -> u32 {
        let ordinal = self.given.entry(self.card).or_default();
        loop {
            *ordinal += 1;
            let key = hash(self.card, ordinal.to_le_bytes());
            if key != 0 && self.taken.insert(key) {
                return key;
            }
        }
    }
}
