//! The world outside the machine: one trait, and the parts that any host can reuse.

pub(crate) mod chip;
pub(crate) mod controls;
mod frame;
pub(crate) mod joystick;
pub(crate) mod key;
pub(crate) mod matrix;
pub(crate) mod mixer;
#[cfg(any(feature = "native", feature = "web"))]
pub(crate) mod pacer;
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only `main` makes one"))]
pub(crate) mod recording;
#[cfg_attr(not(feature = "native"), allow(dead_code, reason = "only `main` makes one"))]
pub(crate) mod script;

use std::io;

pub use controls::Controls;
pub use frame::{Activity, Frame};
pub use key::Key;

/// Where a program is seen, heard and played.
///
/// Only [`frame`](Host::frame) is required.
pub trait Host {
    /// Called each time the machine has used up one television frame of its own time.
    ///
    /// The host shows the frame and tells `controls` what the player did. To play at the original
    /// pace, it returns once [`Frame::duration`] has passed. An error ends the run.
    ///
    /// However the run ends, its last screen comes in a frame with [`Activity::Ended`].
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()>;

    /// Whether to stay after a report, where the key R runs the program again and C continues
    /// after STOP or BREAK.
    fn stays_open(&self) -> bool {
        false
    }

    /// The same for a program that was interrupted, and has not come to an end of its own.
    #[doc(hidden)]
    fn stays_after_break(&self) -> bool {
        self.stays_open()
    }

    /// Takes one row from LPRINT, LLIST or COPY.
    fn print(&mut self, _row: &str) -> io::Result<()> {
        Ok(())
    }

    /// Told of each way in which the run may differ from the real machine's, when it first arises.
    fn warn(&mut self, _warning: &str) {}

    /// Told that a warning no longer holds. Says whether it has been taken out of sight.
    #[doc(hidden)]
    fn withdraw(&mut self, _warning: &str) -> bool {
        false
    }

    /// The names of the `.tap` and `.p` files that LOAD may search.
    fn tape_names(&mut self) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// Whether those files are all this program's own, and no other's lie among them.
    #[doc(hidden)]
    fn keeps_tapes_apart(&self) -> bool {
        false
    }

    /// The bytes of one of those files.
    fn read_tape(&mut self, _name: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }

    /// Stores a file made by SAVE. An error gives the program a report.
    fn write_tape(&mut self, _name: &str, _bytes: &[u8]) -> io::Result<()> {
        Err(io::Error::new(io::ErrorKind::Unsupported, "this host does not store tapes"))
    }
}

/// The host of a machine that has none: nobody will ever press a key.
pub(crate) struct Absent;

impl Host for Absent {
    fn frame(&mut self, _: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        controls.quit();
        Ok(())
    }
}
