//! Has Cargo and rustc turn generated Rust into a binary or WebAssembly. It knows nothing of BASIC.
//!
//! Cargo compiles the runtime once, into the cache. Each game is then one call of rustc against
//! those libraries, and is cached as well.

mod cache;
mod exported;
mod format;
mod game;
mod project;
pub mod rom;
mod runtime;
mod target;
mod toolchain;
mod workbench;

pub use cache::{Cache, Shelf};
pub use exported::web_module_of_crate;
pub use format::formatted;
pub use game::{Binary, compile, compile_quickly, is_game, web_module};
pub use project::Project;
pub use target::Target;
pub use toolchain::has_rust;
pub use workbench::Workbench;
