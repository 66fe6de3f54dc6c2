//! The message files, built into the program.

use crate::Language;

/// What one part of the toolchain has to say.
pub struct Area {
    /// Fluent sources, in the order of [`Language`].
    messages: [&'static str; 3],
}

impl Area {
    pub fn messages(&self, language: Language) -> &'static str {
        self.messages[language as usize]
    }
}

macro_rules! areas {
    ($($name:literal),*) => {
        &[$(Area {
            messages: [
                include_str!(concat!("../messages/en/", $name, ".ftl")),
                include_str!(concat!("../messages/uk/", $name, ".ftl")),
                include_str!(concat!("../messages/ru/", $name, ".ftl")),
            ],
        }),*]
    };
}

pub static AREAS: &[Area] =
    areas!["frame", "compile", "checks", "diagnosis", "run", "syntax", "read", "file", "lab", "cli", "page"];
