//! One program of a file, before a machine is chosen.

use super::text::Listing;
use crate::image::Image;
use crate::{Diagnostic, Machine};

pub struct FoundProgram {
    pub name: String,
    pub content: Content,
    /// The machines that the file is labelled with, each with the reason to give for it.
    pub labels: Vec<(Machine, &'static str)>,
    /// Most of the programs in its file are a TS2068's.
    pub is_among_ts2068s: bool,
    pub warnings: Vec<Diagnostic>,
    /// As in a `Reading`.
    pub damage: Option<Diagnostic>,
    pub needs_start: Option<Diagnostic>,
    pub member: Option<String>,
}

pub enum Content {
    /// Its model says only which family saved it.
    Saved(Image),
    Text(Listing),
    Damaged(Diagnostic),
}

impl FoundProgram {
    pub fn new(name: &str, content: Content) -> FoundProgram {
        FoundProgram {
            name: name.into(),
            content,
            labels: Vec::new(),
            is_among_ts2068s: false,
            warnings: Vec::new(),
            damage: None,
            needs_start: None,
            member: None,
        }
    }
}
