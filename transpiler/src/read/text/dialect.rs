//! All that is settled about a listing before its lines are read.

use super::names::Names;
use crate::Syntax;
use bas2rs_runtime::Model;
use std::collections::HashMap;

pub struct Dialect<'a> {
    pub model: Model,
    pub syntax: Syntax,
    pub is_mirrored: bool,
    /// Its commands have no space after them, so its other keywords will have none.
    pub is_crunched: bool,
    pub names: &'a Names,
    pub labels: &'a HashMap<String, u32>,
}
