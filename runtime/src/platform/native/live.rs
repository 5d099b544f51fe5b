//! What the terminal and the window share: the pace, the sound and the system's signals.

use std::io;
use std::time::{Duration, Instant};

use super::signal::Signal;
use super::speaker::Speaker;
use crate::hardware::host::pacer::Pacer;
use crate::hardware::host::{Activity, Controls, Frame, Host};

/// A fast game is drawn no more often than this.
const REDRAW_INTERVAL: Duration = Duration::from_millis(12);
/// Shorter waits are saved up.
const SHORTEST_SLEEP: Duration = Duration::from_millis(4);
/// A slow game still listens to the player this often.
const LONGEST_SLEEP: Duration = Duration::from_millis(50);

pub(super) trait Display {
    /// Whether the last screen would be lost if the game ended at its report.
    fn stays_open(&self) -> bool;

    fn draw(&mut self, frame: &Frame, pacer: &Pacer) -> io::Result<()>;

    fn listen(&mut self, controls: &mut Controls, pacer: &mut Pacer) -> io::Result<()>;
}

pub(super) struct Live<D> {
    display: D,
    pacer: Pacer,
    speaker: Option<Speaker>,
    signal: Signal,
    started: Instant,
    next_redraw: Duration,
}

impl<D: Display> Live<D> {
    pub(super) fn new(
        display: D,
        pacer: Pacer,
        mute: bool,
        signal: &Signal,
    ) -> io::Result<Live<D>> {
        signal.catch()?;
        Ok(Live {
            display,
            pacer,
            speaker: (!mute).then(Speaker::default),
            signal: signal.clone(),
            started: Instant::now(),
            next_redraw: Duration::ZERO,
        })
    }

    fn listen(&mut self, activity: Activity, controls: &mut Controls) -> io::Result<()> {
        if self.signal.caught().is_some() {
            controls.quit();
            return Ok(());
        }
        self.display.listen(controls, &mut self.pacer)?;
        controls.ignore_haste(activity, self.started.elapsed());
        Ok(())
    }
}

impl<D: Display> Host for Live<D> {
    fn frame(&mut self, frame: &mut Frame<'_>, controls: &mut Controls) -> io::Result<()> {
        let (length, now) = (self.pacer.length(frame), self.started.elapsed());
        if let Some(speaker) = &mut self.speaker
            && !length.is_zero()
        {
            speaker.play(frame, self.pacer.samples(length));
        }
        let redraws = now >= self.next_redraw
            || matches!(frame.activity(), Activity::Ended | Activity::Inspected);
        if redraws {
            self.next_redraw = now + REDRAW_INTERVAL;
            self.display.draw(frame, &self.pacer)?;
        }
        let mut wait = self.pacer.wait(length, if redraws { self.started.elapsed() } else { now });
        while wait > LONGEST_SLEEP && !controls.quitting {
            std::thread::sleep(LONGEST_SLEEP);
            self.listen(frame.activity(), controls)?;
            wait -= LONGEST_SLEEP;
        }
        if wait >= SHORTEST_SLEEP && !controls.quitting {
            std::thread::sleep(wait);
        }
        if redraws { self.listen(frame.activity(), controls) } else { Ok(()) }
    }

    fn stays_open(&self) -> bool {
        self.display.stays_open()
    }

    fn stays_after_break(&self) -> bool {
        true
    }
}
