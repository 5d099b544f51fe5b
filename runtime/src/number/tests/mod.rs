//! The model against the ROMs' own answers, and the quick paths against the model.

mod quick_paths;
mod recorded;
mod samples;
