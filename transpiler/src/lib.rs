//! Compiles Sinclair BASIC (TS2068, ZX Spectrum, ZX81) to Rust.
//!
//! [`translate`], [`check`] and [`list`] take a program in any form that the `bas2rs` command
//! takes. None of them opens a file, reads a clock or prints.
//!
//! ```
//! use bas2rs::{Input, Options};
//!
//! let listing = Input::new("hello.bas", b"10 PRINT \"HELLO\"");
//! let translation = bas2rs::translate(&[listing], &Options::default())?;
//! assert!(translation.rust.contains("// 10 PRINT \"HELLO\""));
//! # Ok::<(), bas2rs::Error>(())
//! ```
//!
//! The Rust needs the crate `bas2rs-runtime`, in exactly this crate's version.

#![warn(missing_docs)]
#![cfg_attr(test, allow(clippy::disallowed_macros, clippy::disallowed_methods))]
#![cfg_attr(test, allow(clippy::disallowed_types))]
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports, reason = "for the command"))]

mod analyse;
mod ast;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod build;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
pub mod cli;
mod cost;
mod detokenise;
mod diagnostic;
mod digraph;
#[cfg(feature = "cli")]
mod editor;
mod emit;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod export;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod files;
mod fractions;
mod guess;
mod image;
mod ir;
mod liberty;
mod lint;
mod list;
mod lower;
#[cfg(feature = "cli")]
mod lsp;
mod options;
mod outline;
mod parse;
mod passes;
mod pipeline;
mod plan;
mod read;
mod renumber;
#[cfg(feature = "cli")]
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod site;
mod spelling;
#[cfg(test)]
mod testing;
#[cfg(feature = "cli")]
mod web;
mod zx81_state;

pub use diagnostic::{Diagnostic, Edit, Severity};
pub use liberty::Liberty;
pub use options::{Input, Machine, Options, Syntax};
pub use pipeline::{Error, Translation, check, list, translate};
