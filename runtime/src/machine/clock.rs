//! Machine time. Running code only counts down; all else happens when the count runs out.

use std::time::Duration;

use super::Machine;
use super::outside::Devices;
use crate::host::{Activity, Frame};
use crate::model::Model;
use crate::program::Program;
use crate::report::Result;

/// The countdown when nothing is due.
const LONGEST_COUNTDOWN: u64 = 1 << 60;
/// The frames that a host at full speed goes without between two that it is given.
const HURRIED_FRAMES: u64 = 255;
const FRAMES_A_FLASH: u64 = 16;

/// All times are in processor cycles.
pub(crate) struct Clock {
    /// What the countdown was when the totals below were last brought up to date.
    granted: i64,
    /// Machine time, which on a ZX81 is as if it were always FAST.
    work: u64,
    /// The same as a player would have lived through it.
    played: u64,
    /// That and the waits for keys.
    wall: u64,
    /// The part of `wall` in which FRAMES was counting.
    counted: u64,
    frames_at_start: u32,
    frame_length: u64,
    /// How many times longer the ZX81 takes in SLOW.
    slow_factor: u64,
    frame_start: u64,
    is_hurried: bool,
    /// No interrupt reaches the processor, so FRAMES stands still.
    pub(super) is_masked: bool,
    pub(crate) activity: Activity,
    /// The machine time at which the run ends.
    pub(crate) limit: u64,
    /// Whether the host is given frames. Without them the countdown hardly ever runs out.
    pub(crate) is_watched: bool,
}

impl Clock {
    pub(super) fn new(program: &Program) -> Clock {
        let (frame_length, slow_factor) = match program.model {
            Model::Ts2068 => (58_688, 1),
            Model::Spectrum => (69_888, 1),
            Model::Zx81 if program.zx81_frame_rate == 60 => (Model::Zx81.hertz() / 60, 6),
            Model::Zx81 => (Model::Zx81.hertz() / 50, 4),
        };
        Clock {
            granted: 0,
            work: 0,
            played: 0,
            wall: 0,
            counted: 0,
            frames_at_start: 0,
            frame_length,
            slow_factor,
            frame_start: 0,
            is_hurried: false,
            is_masked: false,
            activity: Activity::Running,
            limit: u64::MAX,
            is_watched: false,
        }
    }

    fn frame_end(&self) -> u64 {
        self.frame_start + self.frame_length
    }

    /// When the host next wants a frame of a running program.
    fn next_showing(&self) -> u64 {
        self.frame_end() + if self.is_hurried { HURRIED_FRAMES * self.frame_length } else { 0 }
    }

    /// Drops all but the last of the frames that are due.
    fn skip_frames(&mut self) {
        let overdue = self.wall.saturating_sub(self.frame_end());
        self.frame_start += overdue - overdue % self.frame_length;
    }
}

impl Machine {
    /// Charges time without looking at the deadline.
    #[inline(always)]
    pub fn spend(&mut self, cycles: u32) -> &mut Machine {
        self.countdown -= i64::from(cycles);
        self
    }

    /// Charges time, and lets the host catch up if it is due.
    #[inline(always)]
    pub fn tick(&mut self, cycles: u32) -> Result<()> {
        self.spend(cycles).poll()
    }

    /// Lets the host catch up if it is due. BREAK and the end of the run arrive here.
    #[inline(always)]
    pub fn poll(&mut self) -> Result<()> {
        if self.countdown < 0 {
            self.countdown = self.catch_up()?;
        }
        Ok(())
    }

    /// Gives back the new countdown, so that a loop can keep it in a register.
    #[cold]
    #[inline(never)]
    fn catch_up(&mut self) -> Result<i64> {
        self.show_due_frames();
        let interruption = self.take_interruption();
        self.rearm();
        interruption.and_then(|()| self.take_own_interrupts()).map(|()| self.countdown)
    }

    pub(super) fn show_due_frames(&mut self) {
        self.settle();
        if self.clock.is_hurried {
            self.clock.skip_frames();
        }
        while self.clock.is_watched && self.clock.frame_end() <= self.clock.wall {
            if self.is_quitting() {
                return;
            }
            self.show_frame(self.clock.frame_end());
        }
    }

    /// Gives the host the frames that it has not had, down to the last part of one.
    pub(super) fn show_last_frame(&mut self) {
        self.show_due_frames();
        self.clock.activity = Activity::Ended;
        if self.clock.is_watched {
            self.show_frame(self.clock.wall.min(self.clock.frame_end()));
        }
    }

    fn show_frame(&mut self, end: u64) {
        let cycles = self.clock.frame_start..end;
        let nanoseconds = (end - cycles.start) * 1_000_000_000 / self.model.hertz();
        let (shown, is_hurried) = {
            let Devices { host, controls, mixer } = &mut *self.devices.borrow_mut();
            let (activity, duration) = (self.clock.activity, Duration::from_nanos(nanoseconds));
            let mut frame =
                Frame { screen: self.view(), activity, duration, mixer, cycles, is_hurried: false };
            let shown = host.frame(&mut frame, controls);
            let is_hurried = frame.is_hurried && controls.is_at_rest();
            mixer.skip_to(end);
            controls.end_frame();
            (shown, is_hurried)
        };
        self.clock.is_hurried = is_hurried;
        self.clock.frame_start = end;
        self.notice_new_key();
        if let Err(error) = shown {
            self.fail(error.to_string());
        }
    }

    /// Adds what has been spent to the totals.
    pub(super) fn settle(&mut self) {
        let spent = self.unsettled();
        let lived = spent * self.slowness();
        self.clock.counted = self.counted();
        self.clock.granted = self.countdown;
        self.clock.work += spent;
        self.clock.played += lived;
        self.clock.wall += lived;
    }

    /// Sets the countdown to run out when the next thing is due.
    pub(crate) fn rearm(&mut self) {
        self.settle();
        let due = self.clock.limit.min(self.next_interruption()).min(self.next_own_interrupt());
        let mut left = due.saturating_sub(self.clock.work).min(LONGEST_COUNTDOWN);
        if self.clock.is_watched {
            let in_frame = self.clock.next_showing().saturating_sub(self.clock.wall);
            left = left.min(in_frame.div_ceil(self.slowness()));
        }
        self.countdown = left as i64 - 1;
        self.clock.granted = self.countdown;
    }

    fn unsettled(&self) -> u64 {
        (self.clock.granted - self.countdown) as u64
    }

    pub(super) fn slowness(&self) -> u64 {
        if self.fast_mode { 1 } else { self.clock.slow_factor }
    }

    /// FAST and SLOW.
    pub(crate) fn set_fast_mode(&mut self, fast: bool) {
        self.settle();
        self.fast_mode = fast;
        self.rearm();
    }

    /// A ZX81 in FAST makes no picture while it computes.
    pub(super) fn display_is_blank(&self) -> bool {
        self.fast_mode && self.clock.activity == Activity::Running
    }

    pub(super) fn flash_is_inverted(&self) -> bool {
        self.clock.frame_start / self.clock.frame_length / FRAMES_A_FLASH % 2 == 1
    }

    /// Lets time pass with interrupts off, as BEEP does, so that FRAMES stands still.
    pub(super) fn spend_uninterrupted(&mut self, cycles: u64) {
        self.settle();
        self.clock.work += cycles;
        self.clock.played += cycles;
        self.clock.wall += cycles;
        self.miss_own_interrupts(cycles);
    }

    /// Lets whole frames of a PAUSE pass.
    pub(super) fn spend_frames(&mut self, frames: u64) {
        self.settle();
        let lived = frames * self.clock.frame_length;
        self.clock.work +=
            if self.model == Model::Zx81 { frames * (self.model.hertz() / 60) } else { lived };
        self.clock.played += lived;
        self.idle(lived, Activity::Paused);
    }

    /// Lets a frame pass that is no part of machine time.
    pub(super) fn wait_a_frame(&mut self, activity: Activity) {
        self.idle(self.clock.frame_length, activity);
    }

    fn idle(&mut self, cycles: u64, activity: Activity) {
        self.show_due_frames();
        self.clock.wall += cycles;
        self.clock.counted += cycles;
        self.clock.activity = activity;
        self.show_due_frames();
        self.clock.activity = Activity::Running;
        self.rearm();
    }

    pub(crate) fn frame_length(&self) -> u64 {
        self.clock.frame_length
    }

    /// Machine time, in cycles.
    pub(crate) fn cycles(&self) -> u64 {
        self.clock.work + self.unsettled()
    }

    /// The time that sounds are stamped with.
    pub(super) fn wall_cycles(&self) -> u64 {
        self.clock.wall + self.unsettled() * self.slowness()
    }

    #[cfg(any(test, feature = "native"))]
    pub(crate) fn seconds(&self) -> f64 {
        self.cycles() as f64 / self.model.hertz() as f64
    }

    #[cfg(any(test, feature = "native"))]
    pub(crate) fn seconds_as_played(&self) -> f64 {
        (self.clock.played + self.unsettled() * self.slowness()) as f64 / self.model.hertz() as f64
    }

    fn counted(&self) -> u64 {
        self.clock.counted
            + if self.fast_mode || self.clock.is_masked {
                0
            } else {
                self.unsettled() * self.slowness()
            }
    }

    fn frames_counted(&self) -> u32 {
        (self.counted() / self.clock.frame_length) as u32
    }

    /// FRAMES. It counts up in 24 bits, or on a ZX81 down in 15 bits with the top bit set.
    pub(crate) fn frames(&self) -> u32 {
        let start = self.clock.frames_at_start;
        match self.model {
            Model::Zx81 => start.wrapping_sub(self.frames_counted()) & 0x7fff | 0x8000,
            _ => start.wrapping_add(self.frames_counted()) & 0xff_ffff,
        }
    }

    pub(crate) fn set_frames(&mut self, frames: u32) {
        self.clock.frames_at_start = match self.model {
            Model::Zx81 => frames.wrapping_add(self.frames_counted()),
            _ => frames.wrapping_sub(self.frames_counted()),
        };
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;
    use crate::host::{Controls, Host, Key};
    use crate::report::Halt;

    #[test]
    fn frames_counts_on_from_a_poke_and_stands_still_in_a_beep() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        zx.spend(69_888 * 3).set_frames(1000);
        zx.spend(69_888 * 2).spend_uninterrupted(3_500_000);
        assert_eq!(zx.frames(), 1002);
        assert_eq!(zx.cycles(), 69_888 * 5 + 3_500_000);
    }

    #[test]
    fn a_zx81_is_slow_until_told_otherwise() {
        let mut zx = Machine::for_tests(Model::Zx81);
        zx.set_frames(0xffff);
        zx.spend(3_250_000).set_fast_mode(true);
        zx.spend(3_250_000);
        assert_eq!((zx.seconds(), zx.seconds_as_played()), (2.0, 5.0));
        assert_eq!(zx.frames(), 0xffff - 200);
    }

    #[test]
    fn a_host_at_full_speed_gets_few_frames_until_a_key_is_struck() {
        struct Hurried(Rc<Cell<u32>>);
        impl Host for Hurried {
            fn frame(&mut self, frame: &mut Frame<'_>, _: &mut Controls) -> std::io::Result<()> {
                frame.is_hurried = true;
                self.0.update(|frames| frames + 1);
                Ok(())
            }
        }
        let (mut zx, shown) = (Machine::for_tests(Model::Spectrum), Rc::new(Cell::new(0)));
        zx.attach(Box::new(Hurried(Rc::clone(&shown))));
        let run = |zx: &mut Machine, frames| (0..frames).for_each(|_| zx.tick(69_888).unwrap());
        run(&mut zx, 513);
        assert_eq!((shown.take(), zx.frames()), (3, 513));
        zx.controls().tap(Key::Enter);
        run(&mut zx, 256 + 100);
        assert_eq!(shown.take(), 101);
    }

    #[test]
    fn the_run_ends_at_the_limit() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        zx.clock.limit = 1000;
        zx.rearm();
        assert_eq!(zx.tick(999), Ok(()));
        assert_eq!(zx.tick(1), Err(Halt::Quit));
    }
}
