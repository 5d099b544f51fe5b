//! The Sinclair machines that programs compiled by bas2rs run on.
//!
//! `bas2rs emit` turns a BASIC program into Rust that defines a [`Program`]. That Rust needs this
//! crate in exactly the version of the `bas2rs` that wrote it. Its `main` plays the program in a
//! terminal, in a window or headless, and needs the default feature `native`.
//!
//! To play it anywhere else, implement [`Host`] and call [`run`]:
//!
//! ```
//! # mod game { pub static PROGRAM: bas2rs_runtime::Program = bas2rs_runtime::Program::EMPTY; }
//! use bas2rs_runtime::{Activity, Controls, Ending, Frame, Host, Key};
//!
//! /// Answers every question with ENTER, and prints the last screen.
//! struct Impatient;
//!
//! impl Host for Impatient {
//!     fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> std::io::Result<()> {
//!         match frame.activity() {
//!             Activity::WaitingForKey => controls.tap(Key::Enter),
//!             Activity::Ended => println!("{}", frame.screen().text()),
//!             _ => {}
//!         }
//!         Ok(())
//!     }
//! }
//!
//! let ending = bas2rs_runtime::run(&game::PROGRAM, Impatient)?;
//! assert!(matches!(ending, Ending::Report { code: '0', .. }));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The [`prelude`] has what a game's own Rust calls, by BASIC keyword. Any release may change that,
//! and whatever this documentation leaves out.

mod array;
mod board;
#[doc(hidden)]
pub mod charset;
mod clock;
mod deck;
mod display;
mod evaluate;
mod expression;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
mod host;
#[doc(hidden)]
pub mod keyword;
mod loops;
#[doc(hidden)]
pub mod machine;
mod memory;
#[doc(hidden)]
pub mod model;
#[cfg(feature = "native")]
mod native;
#[doc(hidden)]
pub mod notation;
#[doc(hidden)]
pub mod number;
#[doc(hidden)]
pub mod pace;
mod place;
pub mod prelude;
#[doc(hidden)]
pub mod report;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod rom_files;
mod screen;
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources;
mod store;
#[doc(hidden)]
pub mod tape;
mod text;
mod value;
mod variables;
#[cfg(all(feature = "web", not(feature = "native")))]
mod web;
mod z80;

#[doc(hidden)]
pub use bas2rs_macros::{ledger, weave};
#[doc(hidden)]
pub use host::joystick::JoystickKeys;
#[doc(hidden)]
pub use host::recording::RecordedMachine;
pub use host::{Activity, Controls, Frame, Host, Key};
pub use machine::Program;
pub use machine::session::{Ending, run};
#[doc(hidden)]
pub use model::{Family, Model};
#[cfg(feature = "native")]
pub use native::main;
pub use screen::{Cell, Screen};
#[cfg(all(feature = "web", not(feature = "native")))]
#[doc(hidden)]
pub use web::main;
