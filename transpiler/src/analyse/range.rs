//! What is known of a number: its bounds, whether it is an integer, and which form the ROM holds it in.

use bas2rs_runtime::Model;
use bas2rs_runtime::prelude::Number;

/// Every number is smaller than 2^127.
pub const HUGE: f64 = (1u128 << 127) as f64;
const SMALL: f64 = 65535.0;
const SLIP: f64 = -65536.0;
/// The ROM adds and multiplies integers exactly up to here, and so does `i32`.
const EXACT: f64 = i32::MAX as f64;
/// More than the relative error of one operation.
const ROUNDING: f64 = 1.0 / (1u64 << 29) as f64;
/// Adding a number this many times smaller changes nothing, so every sum stops growing.
const ABSORBS: f64 = (1u64 << 36) as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
    pub integer: bool,
    /// Integers are `low` plus a multiple of this. It is 0 for a constant.
    pub stride: u32,
    /// An integer that is held in the small form exactly when it fits that form.
    pub canonical: bool,
    /// It may be the malformed -65536, which acts as anything from -65536 to 0.
    pub slip: bool,
}

/// The result of an operation, and whether the operation may raise a report in its place.
#[derive(Clone, Copy)]
pub struct Outcome {
    pub range: Range,
    pub faults: bool,
}

impl From<Range> for Outcome {
    fn from(range: Range) -> Outcome {
        Outcome { range, faults: false }
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn is_exact(value: f64) -> bool {
    value.fract() == 0.0 && value.abs() <= EXACT
}

impl Range {
    pub fn anything() -> Range {
        Range { slip: true, ..Range::real(-HUGE, HUGE) }
    }

    pub fn real(low: f64, high: f64) -> Range {
        Range { low, high, integer: false, stride: 1, canonical: false, slip: false }
    }

    pub fn integers(low: f64, high: f64) -> Range {
        Range { integer: true, canonical: true, ..Range::real(low, high) }.normal()
    }

    pub fn truth() -> Range {
        Range::integers(0.0, 1.0)
    }

    pub fn zero() -> Range {
        Range::integers(0.0, 0.0)
    }

    pub fn of(number: Number) -> Range {
        let value = number.to_f64();
        if number.ok().is_err() || number.is_minus_65536_slip() {
            return Range::anything();
        }
        let integer = value.fract() == 0.0;
        let canonical = integer && (number.is_small() || value.abs() > SMALL);
        Range { integer, canonical, ..Range::real(value, value) }.normal()
    }

    fn normal(mut self) -> Range {
        if self.slip {
            (self.low, self.high) = (self.low.min(SLIP), self.high.max(0.0));
        }
        (self.low, self.high) = (self.low.clamp(-HUGE, HUGE), self.high.clamp(-HUGE, HUGE));
        if self.integer {
            (self.low, self.high) = (self.low.ceil(), self.high.floor());
        }
        if self.low == self.high {
            self.stride = 0;
        } else if !self.integer
            || self.slip
            || self.stride == 0
            || self.low.abs() > EXACT
            || self.high > EXACT
        {
            self.stride = 1;
        } else {
            self.high -= (self.high - self.low).rem_euclid(f64::from(self.stride));
        }
        self.canonical &= self.integer;
        self
    }

    /// The same values in a machine's arithmetic. One with no small form has none of its troubles.
    pub fn on(self, model: Model) -> Range {
        if model.spec().arithmetic.has_small_integers {
            self
        } else {
            Range { slip: false, canonical: self.integer, ..self }
        }
    }

    /// The same values, known to be in their natural form or not.
    pub fn in_form(self, canonical: bool) -> Range {
        Range { canonical, ..self }.normal()
    }

    /// Numbers of the same sort between other bounds.
    pub fn stretched(self, low: f64, high: f64) -> Range {
        Range { low, high: high.max(low), ..self }.normal()
    }

    /// What IF makes of it, where that is sure.
    pub fn truth_value(self) -> Option<bool> {
        if self.contains(0.0) { (self.low == self.high).then_some(false) } else { Some(true) }
    }

    pub fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }

    pub fn contains(self, value: f64) -> bool {
        self.low <= value && value <= self.high
    }

    /// Whether `i32` holds every value, leaving the form aside.
    pub fn fits_i32(self) -> bool {
        self.integer && !self.slip && self.magnitude() <= EXACT
    }

    pub fn is_within(self, low: f64, high: f64) -> bool {
        low <= self.low && self.high <= high
    }

    pub fn constant_i32(self) -> Option<i32> {
        (self.low == self.high && self.fits_i32()).then_some(self.low as i32)
    }

    /// Its one value. Small or floating form does not matter, except for -65536.
    pub fn constant(self) -> Option<Number> {
        let integer = self.constant_i32().map(Number::from);
        (self.low == self.high).then(|| integer.unwrap_or_else(|| Number::from(self.low)))
    }

    /// Every value, where there are at most `most`.
    pub fn values(self, most: usize) -> Option<impl Iterator<Item = f64>> {
        let stride = f64::from(self.stride.max(1));
        let count = (self.high - self.low) / stride + 1.0;
        (self.fits_i32() && count <= most as f64)
            .then(|| (0..count as u32).map(move |n| self.low + f64::from(n) * stride))
    }

    pub fn join(self, other: Range) -> Range {
        let apart = (self.low - other.low).abs();
        Range {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            integer: self.integer && other.integer,
            stride: if apart <= EXACT {
                gcd(gcd(self.stride, other.stride), apart as u32)
            } else {
                1
            },
            canonical: self.canonical && other.canonical,
            slip: self.slip || other.slip,
        }
        .normal()
    }

    /// Moves each bound that grew from `old` out to a landmark, so that loops settle in a few passes.
    pub fn widened_from(mut self, old: Range, landmarks: &[f64]) -> Range {
        const POWERS: [i32; 13] = [0, 1, 4, 8, 12, 15, 16, 20, 25, 30, 40, 62, 100];
        let fixed =
            POWERS.iter().map(|&power| 2f64.powi(power) - 1.0).flat_map(|mark| [mark, -mark]);
        let marks = fixed.chain(landmarks.iter().copied());
        if self.high > old.high {
            let high = marks.clone().filter(|&mark| mark >= self.high).fold(HUGE, f64::min);
            self.high = high;
        }
        if self.low < old.low {
            let low = marks.filter(|&mark| mark <= self.low).fold(-HUGE, f64::max);
            let stride = f64::from(self.stride.max(1));
            let keeps_stride = self.integer && low.abs() <= EXACT;
            self.low = if keeps_stride {
                self.low - ((self.low - low) / stride).floor() * stride
            } else {
                low
            };
        }
        self.normal()
    }

    /// The part from `low` to `high`, if there is any.
    pub fn between(self, low: f64, high: f64) -> Option<Range> {
        if self.slip && low <= 0.0 {
            return Some(self);
        }
        let mut part =
            Range { low: self.low.max(low), high: self.high.min(high), slip: false, ..self };
        if self.integer && self.stride > 1 {
            let stride = f64::from(self.stride);
            part.low = self.low + ((part.low - self.low) / stride).ceil() * stride;
        }
        let is_empty =
            if self.integer { part.low.ceil() > part.high.floor() } else { part.low > part.high };
        (!is_empty).then(|| part.normal())
    }

    /// The bounds, loosened by what a comparison with this number may round away.
    pub fn blurred(self) -> (f64, f64) {
        (self.low - self.low.abs() * ROUNDING, self.high + self.high.abs() * ROUNDING)
    }

    pub fn negate(self) -> Range {
        Range { low: -self.high, high: -self.low, ..self }.normal()
    }

    pub fn abs(self) -> Range {
        let low = if self.contains(0.0) { 0.0 } else { self.low.abs().min(self.high.abs()) };
        Range { low, high: self.magnitude(), stride: 1, slip: false, ..self }.normal()
    }

    pub fn floor(self) -> Range {
        let slip = self.slip || self.low < -SMALL && self.high > SLIP - 1.0;
        // The test for a fraction subtracts, and so may miss the last bit of a negative number.
        let high = if self.integer || self.high >= 0.0 { self.high } else { self.blurred().1 };
        let stride = if self.integer { self.stride } else { 1 };
        Range {
            low: self.low.floor(),
            high: high.floor(),
            integer: true,
            stride,
            canonical: true,
            slip,
        }
        .normal()
    }

    fn may_be_small(self) -> bool {
        self.low <= SMALL && self.high >= -SMALL
    }

    pub fn plus(self, other: Range) -> Outcome {
        let edge = |a: f64, b: f64, outward: f64| {
            let absorbed = |big: f64, by: Range| big * outward >= by.magnitude() * ABSORBS;
            if absorbed(a, other) {
                a
            } else if absorbed(b, self) {
                b
            } else if is_exact(a) && is_exact(b) && is_exact(a + b) {
                a + b
            } else {
                a + b + outward * a.abs().max(b.abs()) * ROUNDING
            }
        };
        let (low, high) = (edge(self.low, other.low, -1.0), edge(self.high, other.high, 1.0));
        let never_cancels =
            self.low >= 0.0 && other.low >= 0.0 || self.high <= 0.0 && other.high <= 0.0;
        let both_small = self.magnitude().max(other.magnitude()) <= SMALL;
        let both_negative =
            self.low < 0.0 && other.low < 0.0 && self.may_be_small() && other.may_be_small();
        let range = Range {
            low,
            high,
            integer: self.integer && other.integer,
            stride: gcd(self.stride, other.stride),
            canonical: self.canonical && other.canonical && (never_cancels || both_small),
            slip: self.slip || other.slip || both_negative && low <= SLIP && SLIP <= high,
        };
        Outcome { range: range.normal(), faults: range.magnitude() > HUGE }
    }

    pub fn minus(self, other: Range) -> Outcome {
        self.plus(Range { slip: false, ..other }.negate())
    }

    /// The hull of `operation` over the four corners.
    fn corners(self, other: Range, operation: fn(f64, f64) -> f64) -> Range {
        let (mut low, mut high) = (f64::INFINITY, f64::NEG_INFINITY);
        for (a, b) in [
            (self.low, other.low),
            (self.low, other.high),
            (self.high, other.low),
            (self.high, other.high),
        ] {
            let value = operation(a, b);
            let error = if is_exact(a) && is_exact(b) && is_exact(value) {
                0.0
            } else {
                value.abs() * ROUNDING
            };
            (low, high) = (low.min(value - error), high.max(value + error));
        }
        // Near the bottom of the scale a result may become zero, or stick at 2^-128.
        let least = 4.0 / HUGE;
        let outward = |bound: f64, side: f64| match bound.abs() < least && bound != 0.0 {
            true if bound * side > 0.0 => least * side,
            true => 0.0,
            false => bound,
        };
        Range::real(outward(low, -1.0), outward(high, 1.0))
    }

    pub fn times(self, other: Range) -> Outcome {
        let hull = self.corners(other, |a, b| a * b);
        let scaled =
            |range: Range, by: Range| range.stride.checked_mul(by.constant_i32()?.unsigned_abs());
        let range = Range {
            integer: self.integer && other.integer,
            stride: scaled(self, other).or(scaled(other, self)).unwrap_or(1),
            canonical: self.canonical && other.canonical,
            ..hull
        };
        // A factor of at most 1 cannot overflow, though the rounding allowance would say so.
        let faults = hull.magnitude() > HUGE && self.magnitude().min(other.magnitude()) > 1.0;
        Outcome { range: range.normal(), faults }
    }

    pub fn over(self, other: Range) -> Outcome {
        if !other.contains(0.0) {
            let hull = self.corners(other, |a, b| a / b);
            return Outcome {
                range: hull.normal(),
                faults: hull.magnitude() > HUGE && other.abs().low < 1.0,
            };
        }
        let most =
            if other.integer { self.blurred().0.abs().max(self.blurred().1.abs()) } else { HUGE };
        let least = if self.low >= 0.0 && other.low >= 0.0 { 0.0 } else { -most };
        Outcome { range: Range::real(least, most).normal(), faults: true }
    }

    /// Whether the subtraction that compares the two may overflow.
    pub fn comparison_faults(self, other: Range) -> bool {
        self.minus(other).faults
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn span(low: i32, high: i32) -> Range {
        Range::integers(low.into(), high.into())
    }

    #[test]
    fn a_product_keeps_its_stride() {
        let lines = span(1, 4).times(span(100, 100)).range.plus(span(50, 50)).range;
        assert_eq!(lines.values(10).unwrap().collect::<Vec<_>>(), [150.0, 250.0, 350.0, 450.0]);
    }

    #[test]
    fn a_sum_that_may_reach_minus_65536_is_no_native_integer() {
        assert!(span(-65534, 0).minus(span(1, 1)).range.fits_i32());
        assert!(!span(-65535, 0).minus(span(1, 1)).range.fits_i32());
    }

    #[test]
    fn a_large_number_less_another_may_be_in_floating_form() {
        assert!(!span(70000, 70010).minus(span(70000, 70000)).range.canonical);
        assert!(span(0, 70000).plus(span(1, 1)).range.canonical);
    }

    #[test]
    fn counting_never_overflows() {
        assert!(!Range::anything().plus(span(1, 1)).faults);
        assert!(Range::anything().plus(Range::anything()).faults);
    }
}
