//! The passes that only a port has.

pub mod exits;
pub mod idioms;
pub mod ladders;
pub mod lints;
pub mod loop_values;
pub mod polls;
pub mod ranges;
pub mod remarks;
pub mod split;
pub mod states;
pub mod waits;
