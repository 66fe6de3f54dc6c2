//! What the lab has to say. `lab.ftl` words it.

use serde::Serialize;

#[derive(Serialize)]
#[serde(tag = "key", rename_all = "kebab-case")]
pub(crate) enum Trouble<'a> {
    SeveralStarts { flag: &'a str },
}

/// Labels and further lines, which are not codes.
#[derive(Serialize)]
#[serde(tag = "key", rename_all = "kebab-case")]
pub(crate) enum Remark {
    LabAnotherStart,
}
