//! CIRCLE and arcs, which the ROMs draw as chains of chords.
//!
//! Every operation here is the one that the ROM's calculator does, in the same order: a last bit
//! decides which way a half rounds, and so which pixel is lit.

use super::Console;
use crate::data::{Number, num};
use crate::spec::sysvars::COORDS;
use crate::spec::{Job, Result};

const MOST_CHORDS: u8 = 252;
const HALF: Number = num(0.5);

#[derive(Clone, Copy)]
struct Point {
    x: Number,
    y: Number,
}

/// An angle, shared equally among some chords.
struct Chords {
    count: u8,
    angle: Number,
    sine: Number,
    cosine: Number,
    half_angle_sine: Number,
}

impl Chords {
    /// CD-PRMS1: enough chords, in fours, for a curve of about this size.
    fn new(whole_angle: Number, size: Number) -> Result<Chords> {
        let wanted = (whole_angle / (num(2.0) / size.sqr())).abs().ok()?;
        let count = wanted.to_byte().ok().and_then(|count| (count & !3).checked_add(4));
        let count = count.unwrap_or(MOST_CHORDS);
        let angle = whole_angle / i32::from(count);
        let half_angle_sine = (angle * HALF).sin().ok()?;
        let square = half_angle_sine * half_angle_sine;
        let cosine = -(square + square - 1);
        Ok(Chords { count, angle, sine: angle.sin(), cosine, half_angle_sine })
    }

    fn turn(&self, Point { x, y }: Point) -> Point {
        Point { x: x * self.cosine - y * self.sine, y: x * self.sine + y * self.cosine }
    }
}

/// The ROM tests an exponent here, and does not subtract.
fn is_under(number: Number, power_of_two: f64) -> Result<bool> {
    Ok(number.ok()?.to_f64().abs() < power_of_two)
}

impl Console<'_> {
    pub(crate) fn circle(&mut self, x: Number, y: Number, radius: Number) -> Result<()> {
        self.with_pen(|console| {
            console.circle_about(Point { x: x.ok()?, y: y.ok()? }, radius.ok()?)
        })
    }

    pub(crate) fn draw_arc(&mut self, x: Number, y: Number, angle: Number) -> Result<()> {
        self.with_pen(|console| console.arc_by(Point { x: x.ok()?, y: y.ok()? }, angle.ok()?))
    }

    fn circle_about(&mut self, centre: Point, radius: Number) -> Result<()> {
        let radius = radius.abs();
        if is_under(radius, 1.0)? {
            return self.plot_at(centre.x, centre.y);
        }
        self.charge(Job::Curve);
        let chords = Chords::new(Number::PI * 2, radius)?;
        let half_chord = radius * chords.half_angle_sine;
        if is_under(half_chord, 0.5)? {
            return self.plot_at(centre.x, centre.y);
        }
        let start = Point { y: (centre.y - half_chord).ok()?, x: (centre.x + radius).ok()? };
        self.board.memory.write(COORDS, &[start.x.to_byte()?, start.y.to_byte()?]);
        self.draw_chords(&chords, start, Point { x: 0.into(), y: half_chord * 2 }, start)
    }

    fn arc_by(&mut self, Point { x, y }: Point, angle: Number) -> Result<()> {
        self.charge(Job::ArcTest);
        let sine = (angle * HALF).sin().ok()?;
        if sine.to_f64() == 0.0 {
            return self.draw_line(x, y);
        }
        let size = ((x.abs() + y.abs()) / sine).abs();
        if is_under(size, 1.0)? {
            return self.draw_line(x, y);
        }
        self.charge(Job::Curve).charge(Job::ArcStart);
        let chords = Chords::new(angle, size)?;
        let scale = chords.half_angle_sine / sine;
        let (across, up) = (x * scale, y * scale);
        let tilt = (angle - chords.angle) * HALF;
        let (sine, cosine) = (tilt.sin(), tilt.cos());
        let first = Point { x: up * sine + cosine * across, y: up * cosine - across * sine };
        if is_under(first.y.abs() + first.x.abs(), 1.0)? {
            return self.draw_line(x, y);
        }
        let start = self.last_point();
        self.draw_chords(&chords, start, first, Point { x: x + start.x, y: y + start.y })
    }

    /// DRW-STEPS: the exact path is kept apart from the pixels, so roundings do not add up.
    fn draw_chords(
        &mut self,
        chords: &Chords,
        start: Point,
        first: Point,
        end: Point,
    ) -> Result<()> {
        let (mut exact, mut chord) = (start, first);
        for _ in 1..chords.count {
            exact = Point { x: exact.x + chord.x, y: exact.y + chord.y };
            self.draw_chord_to(exact)?;
            chord = chords.turn(chord);
        }
        self.draw_chord_to(end)
    }

    fn draw_chord_to(&mut self, to: Point) -> Result<()> {
        self.charge(Job::Chord).board.show_due_frames();
        let from = self.last_point();
        self.draw_line(to.x - from.x, to.y - from.y)
    }

    fn last_point(&self) -> Point {
        let coordinate = |address| Number::integer(self.board.memory[address].into());
        Point { x: coordinate(COORDS), y: coordinate(COORDS + 1) }
    }
}
