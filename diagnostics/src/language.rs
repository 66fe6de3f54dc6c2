//! The languages that messages come in.

use strum::{EnumString, IntoStaticStr, VariantArray, VariantNames};

/// Parsed from, and turned into, its two-letter code.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray, VariantNames,
)]
#[strum(ascii_case_insensitive)]
pub enum Language {
    #[default]
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "uk")]
    Ukrainian,
    #[strum(serialize = "ru")]
    Russian,
}

impl Language {
    /// The language of a locale such as `uk_UA.UTF-8` or `ru-RU`, or English if we lack it.
    pub fn from_locale(locale: &str) -> Self {
        let code = locale.split(|c: char| !c.is_ascii_alphabetic()).next();
        code.and_then(|code| code.parse().ok()).unwrap_or_default()
    }

    pub fn code(self) -> &'static str {
        self.into()
    }
}
