//! Reads and writes the user's files and folders, for the command, sites and exports.

mod destination;
mod input;
pub mod names;
pub mod neighbours;
pub mod own_folder;
pub mod receipt;
pub mod recording;
pub mod search;

pub use destination::Destination;
pub use input::{Inputs, input_name, is_standard_stream, read, shown};
