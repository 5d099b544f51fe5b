//! What happens when the countdown runs out: frames for the host, BREAK, and interrupts.

use super::Board;
use crate::hardware::host::{Activity, Frame};
use crate::spec::Result;
use std::ops::Range;
use std::time::Duration;

impl Board {
    /// Lets the host catch up if it is due. BREAK and the end of the run arrive here.
    #[inline(always)]
    pub(crate) fn poll(&mut self) -> Result<()> {
        if self.clock.countdown < 0 {
            self.clock.countdown = self.catch_up()?;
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
        interruption.and_then(|()| self.take_own_interrupts()).map(|()| self.clock.countdown)
    }

    /// Sets the countdown to run out when the next thing is due.
    pub(crate) fn rearm(&mut self) {
        self.clock.arm(self.session.next_interruption().min(self.next_own_interrupt()));
    }

    pub(crate) fn show_due_frames(&mut self) {
        while let Some(frame) = self.clock.due_frame()
            && !self.is_quitting()
        {
            self.show_frame(frame);
        }
    }

    /// Gives the host the frames that it has not had, down to the last part of one.
    pub(crate) fn show_last_frame(&mut self) {
        self.show_due_frames();
        self.clock.activity = Activity::Ended;
        if self.clock.is_watched {
            self.show_frame(self.clock.last_frame());
        }
    }

    /// Keeps the host going at the prompt, where no machine time passes.
    #[cfg(feature = "native")]
    pub(crate) fn show_at_prompt(&mut self) {
        self.clock.activity = Activity::Inspected;
        self.show_frame(self.clock.frame_start..self.clock.frame_start);
        self.clock.activity = Activity::Running;
        self.session.controls.interrupted = false;
    }

    fn show_frame(&mut self, cycles: Range<u64>) {
        let Board { model, memory, clock, ports, session, .. } = self;
        let (screen, activity, end) = (ports.screen(memory, clock), clock.activity, cycles.end);
        let duration = Duration::from_nanos((end - cycles.start) * 1_000_000_000 / model.hertz());
        let mixer = &mut session.mixer;
        let mut frame = Frame { screen, activity, duration, mixer, cycles, is_hurried: false };
        let shown = session.host.frame(&mut frame, &mut session.controls);
        clock.is_hurried = frame.is_hurried && session.controls.is_at_rest();
        clock.frame_start = end;
        session.mixer.skip_to(end);
        session.controls.end_frame();
        self.notice_new_key();
        if let Err(error) = shown {
            self.fail(error.to_string());
        }
    }

    /// Lets whole frames pass while the program waits.
    pub(crate) fn idle(&mut self, frames: u64, activity: Activity) {
        self.show_due_frames();
        self.clock.idle(frames, activity);
        self.show_due_frames();
        self.clock.activity = Activity::Running;
        self.rearm();
    }

    /// FAST and SLOW.
    pub(crate) fn set_fast_mode(&mut self, fast: bool) {
        self.clock.settle();
        self.clock.is_fast = fast;
        self.rearm();
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::rc::Rc;

    use super::*;
    use crate::hardware::host::{Controls, Host, Key};
    use crate::machine::Machine;
    use crate::spec::model::Model;
    use crate::spec::report::Halt;

    #[test]
    fn frames_counts_on_from_a_poke_and_stands_still_in_a_beep() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        zx.spend(69_888 * 3).board.clock.set_frames(1000);
        zx.spend(69_888 * 2).board.clock.spend_uninterrupted(3_500_000);
        assert_eq!(zx.board.clock.frames(), 1002);
        assert_eq!(zx.board.clock.cycles(), 69_888 * 5 + 3_500_000);
    }

    #[test]
    fn a_zx81_is_slow_until_told_otherwise() {
        let mut zx = Machine::for_tests(Model::Zx81);
        zx.board.clock.set_frames(0xffff);
        zx.spend(3_250_000).board.set_fast_mode(true);
        zx.spend(3_250_000);
        assert_eq!(
            (zx.board.clock.seconds(), zx.board.clock.seconds_as_played()),
            (2.0, Some(5.0))
        );
        assert_eq!(zx.board.clock.frames(), 0xffff - 200);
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
        zx.board.attach(Box::new(Hurried(Rc::clone(&shown))));
        let run = |zx: &mut Machine, frames| (0..frames).for_each(|_| zx.tick(69_888).unwrap());
        run(&mut zx, 513);
        assert_eq!((shown.take(), zx.board.clock.frames()), (3, 513));
        zx.board.session.controls.tap(Key::Enter);
        run(&mut zx, 256 + 100);
        assert_eq!(shown.take(), 101);
    }

    #[test]
    fn the_run_ends_at_the_limit() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        zx.board.clock.limit = 1000;
        zx.board.rearm();
        assert_eq!(zx.tick(999), Ok(()));
        assert_eq!(zx.tick(1), Err(Halt::Quit));
    }
}
