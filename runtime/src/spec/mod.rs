//! The description of each machine, and the tables that the compiler shares. Nothing here runs.

pub mod charset;
pub mod keyword;
pub mod model;
pub mod notation;
pub mod pace;
pub mod place;
pub mod ram;
pub mod report;
