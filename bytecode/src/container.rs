//! The `.gbc` file, as `docs/gbc.md` describes it.

use bincode::config::{self, Config};
use gpss_diagnostics::Diagnostic;
use serde::Serialize;
use strum::VariantNames;

use crate::{Flaw, Program};

/// The first byte is not ASCII, so no model's text starts this way.
const MAGIC: &[u8] = b"\x89GBC";
const VERSION: u16 = 1;
/// The most memory that the lengths in a file can make the decoder ask for.
const DECODING_LIMIT: usize = 512 << 20;

/// Why a compiled file is not loaded.
#[derive(Debug, Serialize, VariantNames)]
#[serde(tag = "key", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Refusal {
    DamagedProgram,
    NewerProgram { version: u16, supported: u16 },
    InvalidProgram { flaw: Flaw },
}

/// Whether these bytes are meant as a compiled file, be it whole or not.
pub fn is_gbc(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

fn encoding() -> impl Config {
    config::standard().with_limit::<DECODING_LIMIT>()
}

impl Program {
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = bincode::encode_to_vec(self, encoding()).expect("every stored type can be encoded");
        [MAGIC, &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Loads a compiled file and verifies it.
    ///
    /// # Errors
    /// The file is damaged, comes from a newer release, or holds what no compiler writes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Diagnostic> {
        load(bytes).map_err(Diagnostic::error)
    }
}

fn load(bytes: &[u8]) -> Result<Program, Refusal> {
    let (version, checksum, body) = split(bytes).ok_or(Refusal::DamagedProgram)?;
    if version > VERSION {
        return Err(Refusal::NewerProgram { version, supported: VERSION });
    }
    if version == 0 || checksum != crc32fast::hash(body) {
        return Err(Refusal::DamagedProgram);
    }
    let checked = match bincode::decode_from_slice::<Program, _>(body, encoding()) {
        Ok((program, used)) if used == body.len() => program.verify().map(|()| program),
        _ => Err(Flaw::Encoding),
    };
    checked.map_err(|flaw| Refusal::InvalidProgram { flaw })
}

fn split(bytes: &[u8]) -> Option<(u16, u32, &[u8])> {
    let (version, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (checksum, body) = rest.split_first_chunk()?;
    Some((u16::from_le_bytes(*version), u32::from_le_bytes(*checksum), body))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Instr, Operand, Site, SourceFile, Statement, Verb};

    fn program() -> Program {
        let block = |verb, value| {
            Statement::new(verb, vec![Operand::Code(vec![Instr::Integer(value)])], Site::default())
        };
        Program {
            files: vec![SourceFile::default()],
            blocks: vec![block(Verb::Generate, 11), block(Verb::Terminate, 1)],
            ..Program::default()
        }
    }

    fn sealed(body: &[u8]) -> Vec<u8> {
        [MAGIC, &[1, 0], &crc32fast::hash(body).to_le_bytes(), body].concat()
    }

    #[test]
    fn a_program_comes_back_as_it_was() {
        assert_eq!(Program::from_bytes(&program().to_bytes()), Ok(program()));
    }

    #[test]
    fn every_cut_and_every_flipped_bit_is_refused() {
        let bytes = program().to_bytes();
        for length in 0..bytes.len() {
            assert!(matches!(load(&bytes[..length]), Err(Refusal::DamagedProgram)), "cut to {length}");
        }
        for bit in 0..bytes.len() * 8 {
            let mut changed = bytes.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            assert!(load(&changed).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn a_newer_file_is_told_from_a_damaged_one() {
        let mut bytes = program().to_bytes();
        bytes[MAGIC.len()] = 2;
        assert!(matches!(load(&bytes), Err(Refusal::NewerProgram { version: 2, supported: 1 })));
    }

    #[test]
    fn a_good_checksum_excuses_nothing() {
        let flaw = |bytes: &[u8]| match load(bytes) {
            Err(Refusal::InvalidProgram { flaw }) => Some(flaw),
            _ => None,
        };
        let body = bincode::encode_to_vec(program(), encoding()).unwrap();
        assert_eq!(flaw(&sealed(&[&body[..], &[0]].concat())), Some(Flaw::Encoding));

        let start = (program().dialect, program().settings, u64::MAX / 64);
        let countless_files = bincode::encode_to_vec(start, encoding()).unwrap();
        assert_eq!(flaw(&sealed(&countless_files)), Some(Flaw::Encoding));

        assert_eq!(flaw(&Program { files: vec![], ..program() }.to_bytes()), Some(Flaw::Index));
    }
}
