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

mod data;
mod hardware;
#[cfg(test)]
mod layer_tests;
mod machine;
mod platform;
pub mod port;
pub mod prelude;
mod rom;
#[cfg(feature = "sources")]
#[doc(hidden)]
pub mod sources;
mod spec;

pub use hardware::host::{Activity, Controls, Frame, Host, Key};
pub use hardware::screen::{Cell, Screen};
pub use machine::Program;
pub use machine::session::{Ending, run};
#[cfg(feature = "native")]
pub use platform::native::main;
pub use spec::names;

// For generated code and the compiler.
#[cfg(all(feature = "web", not(feature = "native")))]
#[doc(hidden)]
pub use platform::web::main;
#[cfg(feature = "files")]
#[doc(hidden)]
pub use platform::{files, flags, rom_files};
#[doc(hidden)]
pub use {
    bas2rs_macros::{ledger, weave},
    data::{number, tape, tune},
    hardware::host::{joystick::JoystickKeys, matrix::Matrix, recording::RecordedMachine},
    spec::model::{self, Family, Model},
    spec::{charset, keyword, notation, pace, report},
};
