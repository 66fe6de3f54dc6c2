//! What the page asks for on its own thread: wording, colouring, and the text in a file.

use gpss_compiler::Options;
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::glossary::Word;
use crate::received;
use crate::speaker::Speaker;

#[wasm_bindgen]
pub struct Words(Speaker);

#[wasm_bindgen]
impl Words {
    #[wasm_bindgen(constructor)]
    pub fn new(locale: &str) -> Self {
        Self(Speaker::new(locale))
    }

    pub fn language(&self) -> String {
        self.0.catalogue.language().code().into()
    }

    pub fn say(&self, key: &str, values: &str) -> String {
        self.0.say(key, received(values))
    }

    pub fn vocabulary(&self) -> String {
        json!(Word::all(&self.0)).to_string()
    }

    pub fn about(&self, token: &str, class: &str) -> Option<String> {
        Word::in_token(&self.0, token, class).map(|word| json!(word).to_string())
    }

    /// A saved model as plain text, or nothing if it is compiled.
    #[wasm_bindgen(js_name = textOf)]
    pub fn text_of(&self, bytes: &[u8]) -> Result<Option<String>, String> {
        let text =
            (!gpss_bytecode::is_gbc(bytes)).then(|| gpss_compiler::plain_text(bytes, &Options::default()));
        text.transpose().map_err(|error| self.0.refusal(error))
    }

    /// The source to save: it says which dialect it is in, where the user chose one.
    #[wasm_bindgen(js_name = plainText)]
    pub fn plain_text(&self, text: &str, dialect: &str) -> Result<String, String> {
        let options = Options { dialect: dialect.parse().ok(), ..Options::default() };
        gpss_compiler::plain_text(text.as_bytes(), &options).map_err(|error| self.0.refusal(error))
    }
}

/// The start, end and class of each token. Places count UTF-16 units, as JavaScript does.
#[wasm_bindgen]
pub fn colour(text: &str) -> String {
    let (mut byte, mut unit) = (0, 0);
    let mut place = |next: usize| {
        unit += text[byte..next].encode_utf16().count();
        byte = next;
        unit
    };
    let tokens = gpss_compiler::colour(text).into_iter().filter(|(range, _)| !range.is_empty());
    let tokens: Vec<_> = tokens.map(|(range, class)| (place(range.start), place(range.end), class)).collect();
    serde_json::to_string(&tokens).unwrap_or_default()
}
