//! What a host is handed for each television frame.

use std::ops::Range;
use std::time::Duration;

use super::chip::SAMPLE_RATE;
use super::mixer::Mixer;
use crate::hardware::screen::Screen;

/// What the machine was doing during a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// Running the program.
    #[default]
    Running,
    /// In a PAUSE that will end by itself.
    Paused,
    /// In INPUT, `scroll?` or a PAUSE with no end.
    WaitingForKey,
    /// Showing a report from which it can continue: that of BREAK, or of a STOP with more to run.
    Stopped,
    /// Showing any other report, or at the end of the run.
    Ended,
    /// Paused at the prompt of a `--debug` build, which only `main` has.
    #[doc(hidden)]
    Inspected,
}

#[cfg(any(feature = "native", feature = "web"))]
impl Activity {
    pub(crate) fn shows_report(self) -> bool {
        matches!(self, Activity::Stopped | Activity::Ended)
    }
}

/// One frame of picture and sound.
pub struct Frame<'a> {
    pub(crate) screen: Screen<'a>,
    pub(crate) activity: Activity,
    pub(crate) duration: Duration,
    pub(crate) mixer: &'a mut Mixer,
    pub(crate) cycles: Range<u64>,
    /// Set by a host at full speed, which can do without most frames of a running program.
    pub(crate) is_hurried: bool,
}

impl<'a> Frame<'a> {
    /// Samples in a second of [`sound`](Frame::sound).
    pub const SAMPLE_RATE: u32 = SAMPLE_RATE;

    /// The display.
    pub fn screen(&self) -> Screen<'a> {
        self.screen
    }

    /// What the machine was doing.
    pub fn activity(&self) -> Activity {
        self.activity
    }

    /// How long the frame took on the real machine.
    pub fn duration(&self) -> Duration {
        self.duration
    }

    /// Whether [`sound`](Frame::sound) would give only zeros.
    pub fn is_silent(&self) -> bool {
        self.mixer.is_silent()
    }

    /// Fills `samples` with the frame's sound, in mono. Call it at most once.
    ///
    /// A slice shorter or longer than the frame changes the tempo and keeps the pitch of notes.
    pub fn sound(&mut self, samples: &mut [i16]) {
        self.mixer.render(self.cycles.clone(), samples);
    }
}
