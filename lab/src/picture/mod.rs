//! Pictures of a model and its results, as SVG.
//!
//! Colours are plain attributes, so that a picture survives being pasted into a document. Each part
//! also has a class, by which a page can restyle it.

mod album;
mod axis;
mod chart;
mod diagram;
mod timeline;

pub use album::{Album, Pictures};
pub use chart::curves;
pub use diagram::{PAGE_COLUMNS, columns_in, diagram};

use serde::Serialize;

/// A picture and the name of what it shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Figure {
    pub name: String,
    pub svg: String,
}

/// At most `most` characters of a model's text, without the control characters that XML forbids.
fn clip(text: &str, most: usize) -> String {
    let fits = text.chars().nth(most).is_none();
    let printable = |c: char| if c.is_control() || c >= '\u{fffe}' { char::REPLACEMENT_CHARACTER } else { c };
    let kept = text.chars().take(if fits { most } else { most - 1 }).map(printable);
    kept.chain((!fits).then_some('…')).collect()
}
