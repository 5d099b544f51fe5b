//! Keeps machine time in step with real time. It reads no clock, so any host can use it.

use std::time::Duration;

use super::{Activity, Frame};

/// A host that falls further behind than this, as after a suspend, does not rush to catch up.
const LONGEST_LAG: Duration = Duration::from_millis(250);

pub(crate) struct Pacer {
    /// A multiple of the original pace; infinity is full speed.
    speed: f64,
    /// The speed that the toggle switches to.
    other_speed: f64,
    due: Duration,
    /// The part of a sample that earlier frames left over.
    spare_samples: f64,
}

impl Pacer {
    /// `usual` is the game's own speed, to which the toggle goes from full speed.
    pub(crate) fn new(speed: f64, usual: f64) -> Pacer {
        let other_speed = match (speed.is_finite(), usual.is_finite()) {
            (true, _) => f64::INFINITY,
            (false, true) => usual,
            (false, false) => 1.0,
        };
        Pacer { speed, other_speed, due: Duration::ZERO, spare_samples: 0.0 }
    }

    /// Switches to full speed, or back.
    pub(crate) fn toggle(&mut self) {
        std::mem::swap(&mut self.speed, &mut self.other_speed);
    }

    #[cfg(all(feature = "web", not(feature = "native")))]
    pub(crate) fn speed(&self) -> f64 {
        self.speed
    }

    pub(crate) fn is_at_full_speed(&self) -> bool {
        self.speed.is_infinite()
    }

    /// How long a frame should last. Waiting for the player is never sped up.
    /// At full speed it also asks the machine for fewer frames.
    pub(crate) fn length(&self, frame: &mut Frame) -> Duration {
        frame.is_hurried = self.is_at_full_speed();
        match frame.activity() {
            Activity::Running | Activity::Paused if self.is_at_full_speed() => Duration::ZERO,
            Activity::Running | Activity::Paused => frame.duration().div_f64(self.speed),
            _ => frame.duration(),
        }
    }

    /// How long to wait at time `now` for a frame of this length to be over.
    pub(crate) fn wait(&mut self, length: Duration, now: Duration) -> Duration {
        let lag = if self.is_at_full_speed() { length } else { LONGEST_LAG };
        self.due = self.due.max(now.saturating_sub(lag)) + length;
        self.due.saturating_sub(now)
    }

    /// The number of samples that fill a frame of this length.
    pub(crate) fn samples(&mut self, length: Duration) -> usize {
        let samples = self.spare_samples + length.as_secs_f64() * f64::from(Frame::SAMPLE_RATE);
        self.spare_samples = samples.fract();
        samples as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(20);

    #[test]
    fn late_wakings_do_not_add_up() {
        let (mut pacer, mut now) = (Pacer::new(1.0, 1.0), Duration::ZERO);
        for _ in 0..1000 {
            now += pacer.wait(FRAME, now) + Duration::from_millis(3);
        }
        assert_eq!(now, Duration::from_millis(20_003));
    }

    #[test]
    fn a_long_stall_is_forgiven() {
        let (mut pacer, now) = (Pacer::new(1.0, 1.0), Duration::from_secs(60));
        let rushed =
            std::iter::repeat_with(|| pacer.wait(FRAME, now)).take_while(Duration::is_zero);
        assert_eq!(rushed.count(), 12);
    }

    #[test]
    fn parts_of_samples_are_carried_over() {
        let mut pacer = Pacer::new(1.0, 1.0);
        let samples: usize = (0..1001).map(|_| pacer.samples(Duration::from_millis(1))).sum();
        assert_eq!(samples, 44_144);
    }
}
