//! The model against the ROMs' own answers, and the quick paths against the model.

mod functions;
mod quick_paths;
mod recorded;
pub mod samples;
