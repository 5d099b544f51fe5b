//! The description of each machine, and the tables that the compiler shares. Nothing here runs.

pub mod charset;
pub mod codes;
pub mod keyword;
pub mod model;
pub mod names;
pub mod notation;
pub mod pace;
pub mod place;
pub mod report;

// What the layers above use most.
pub(crate) use keyword::{Keyword, number_mark};
pub(crate) use model::{Channels, Family, Model, RAM_START, Rom, Stack, Syntax, sysvars};
pub(crate) use pace::Job;
pub(crate) use place::{JUNK, Place, line, statement};
pub(crate) use report::{Halt, REPORTS, Report, Result};
