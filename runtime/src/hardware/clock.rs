//! Machine time. Running code only counts down; all else happens when the count runs out.
//!
//! A statement can afford one subtraction. So with 20,000 cycles left of a frame, `arm` sets the
//! countdown to 19,999, and each statement takes its price from it. The first poll that finds it
//! negative has `settle` add what was spent to the totals, shows the frame, and arms it again.

use crate::hardware::host::Activity;
use crate::spec::{Family, Job, Model, pace::Prices};
use std::ops::Range;

/// The countdown when nothing is due.
const LONGEST_COUNTDOWN: u64 = 1 << 60;
/// The frames that a host at full speed goes without between two that it is given.
const HURRIED_FRAMES: u64 = 255;
const FRAMES_A_FLASH: u64 = 16;

/// A copy of the model's prices, which is one load away and not three.
#[derive(Clone)]
struct PriceList(Prices);

impl Default for PriceList {
    fn default() -> PriceList {
        PriceList([0; _])
    }
}

/// All times are in processor cycles.
#[derive(Clone, Default)]
pub(crate) struct Clock {
    /// Cycles left until something is due.
    pub(crate) countdown: i64,
    model: Model,
    prices: PriceList,
    /// A ZX81 is in FAST. Settle before this or `is_masked` changes.
    pub(crate) is_fast: bool,
    /// What the countdown was when the totals below were last brought up to date.
    granted: i64,
    /// Machine time, which on a ZX81 is as if it were always FAST.
    work: u64,
    /// Machine time with SLOW's factor applied.
    played: u64,
    /// `played`, plus the waits for keys.
    wall: u64,
    /// The part of `wall` in which FRAMES was counting.
    counted: u64,
    frames_at_start: u32,
    pub(crate) frame_length: u64,
    /// How many times longer the ZX81 takes in SLOW.
    slow_factor: u64,
    pub(crate) frame_start: u64,
    pub(crate) is_hurried: bool,
    /// No interrupt reaches the processor, so FRAMES stands still.
    pub(crate) is_masked: bool,
    pub(crate) activity: Activity,
    /// The machine time at which the run ends.
    pub(crate) limit: u64,
    /// Whether the host is given frames. Without them the countdown hardly ever runs out.
    pub(crate) is_watched: bool,
}

impl Clock {
    pub(crate) fn new(model: Model, zx81_frame_rate: u8) -> Clock {
        let frame_length = match model.spec().frame_length {
            Some(length) => length,
            None => model.hertz() / if zx81_frame_rate == 60 { 60 } else { 50 },
        };
        let slow_factor = model.slow_factor(zx81_frame_rate);
        let prices = PriceList(model.spec().prices);
        Clock { model, prices, frame_length, slow_factor, limit: u64::MAX, ..Clock::default() }
    }

    /// To the nearest whole number.
    pub(crate) fn frame_rate(&self) -> u8 {
        ((self.model.hertz() + self.frame_length / 2) / self.frame_length) as u8
    }

    #[inline(always)]
    pub(crate) fn spend(&mut self, cycles: u32) {
        self.countdown -= i64::from(cycles);
    }

    #[inline(always)]
    pub(crate) fn refund(&mut self, cycles: u32) {
        self.countdown += i64::from(cycles);
    }

    #[inline]
    pub(crate) fn charge(&mut self, job: Job, times: u32) {
        self.countdown -= i64::from(self.prices.0[job as usize]) * i64::from(times);
    }

    /// Sets the countdown to run out at the machine time `due`, or sooner for a frame or the limit.
    pub(crate) fn arm(&mut self, due: u64) {
        self.settle();
        let mut left = due.min(self.limit).saturating_sub(self.work).min(LONGEST_COUNTDOWN);
        if self.is_watched {
            left =
                left.min(self.next_showing().saturating_sub(self.wall).div_ceil(self.slowness()));
        }
        self.countdown = left as i64 - 1;
        self.granted = self.countdown;
    }

    /// The next frame that the host has not had, if it is whole.
    pub(crate) fn due_frame(&mut self) -> Option<Range<u64>> {
        self.settle();
        if self.is_hurried {
            // Drops all but the last of the frames that are due.
            let overdue = self.wall.saturating_sub(self.frame_end());
            self.frame_start += overdue - overdue % self.frame_length;
        }
        (self.is_watched && self.frame_end() <= self.wall).then(|| self.last_frame())
    }

    /// As much of that frame as there is.
    pub(crate) fn last_frame(&self) -> Range<u64> {
        self.frame_start..self.wall.min(self.frame_end())
    }

    /// Lets time pass with interrupts off, as BEEP does, so that FRAMES stands still.
    pub(crate) fn spend_uninterrupted(&mut self, cycles: u64) {
        self.settle();
        self.work += cycles;
        self.played += cycles;
        self.wall += cycles;
    }

    /// Lets whole frames pass. Those of a PAUSE are machine time, and those of a wait for a key are not.
    pub(crate) fn idle(&mut self, frames: u64, activity: Activity) {
        let lived = frames * self.frame_length;
        if activity == Activity::Paused {
            self.played += lived;
            self.work += match self.model.family() {
                Family::Colour => lived,
                Family::Zx81 => frames * (self.model.hertz() / 60),
            };
        }
        self.wall += lived;
        self.counted += lived;
        self.activity = activity;
    }

    fn frame_end(&self) -> u64 {
        self.frame_start + self.frame_length
    }

    /// When the host next wants a frame of a running program.
    fn next_showing(&self) -> u64 {
        self.frame_end() + if self.is_hurried { HURRIED_FRAMES * self.frame_length } else { 0 }
    }

    /// Adds what has been spent to the totals.
    pub(crate) fn settle(&mut self) {
        let spent = self.unsettled();
        let lived = spent * self.slowness();
        self.counted = self.counted();
        self.granted = self.countdown;
        self.work += spent;
        self.played += lived;
        self.wall += lived;
    }

    fn unsettled(&self) -> u64 {
        (self.granted - self.countdown) as u64
    }

    pub(crate) fn slowness(&self) -> u64 {
        if self.is_fast { 1 } else { self.slow_factor }
    }

    pub(crate) fn flash_is_inverted(&self) -> bool {
        self.frame_start / self.frame_length / FRAMES_A_FLASH % 2 == 1
    }

    /// Machine time, in cycles.
    pub(crate) fn cycles(&self) -> u64 {
        self.work + self.unsettled()
    }

    /// The time that sounds are stamped with.
    pub(crate) fn wall_cycles(&self) -> u64 {
        self.wall + self.unsettled() * self.slowness()
    }

    fn counted(&self) -> u64 {
        let is_counting = !self.is_fast && !self.is_masked;
        self.counted + if is_counting { self.unsettled() * self.slowness() } else { 0 }
    }

    fn frames_counted(&self) -> u32 {
        let frames = (self.counted() / self.frame_length) as u32;
        match self.model.family() {
            Family::Colour => frames,
            Family::Zx81 => frames.wrapping_neg(),
        }
    }

    #[cfg(any(test, feature = "native"))]
    pub(crate) fn seconds(&self) -> f64 {
        self.cycles() as f64 / self.model.hertz() as f64
    }

    /// `None` for a machine that has no SLOW.
    #[cfg(any(test, feature = "native"))]
    pub(crate) fn seconds_as_played(&self) -> Option<f64> {
        let played = self.played + self.unsettled() * self.slowness();
        (self.slow_factor > 1).then(|| played as f64 / self.model.hertz() as f64)
    }

    /// FRAMES. It counts up in 24 bits, or on a ZX81 down in 15 bits with the top bit set.
    pub(crate) fn frames(&self) -> u32 {
        let frames = self.frames_at_start.wrapping_add(self.frames_counted());
        match self.model.family() {
            Family::Colour => frames & 0xff_ffff,
            Family::Zx81 => frames & 0x7fff | 0x8000,
        }
    }

    pub(crate) fn set_frames(&mut self, frames: u32) {
        self.frames_at_start = frames.wrapping_sub(self.frames_counted());
    }
}
