//! FOR with a counter that is proved to stay within `i32`.

use super::Number;

/// Beyond any proved counter, with room for one more step.
const FAR: f64 = i32::MAX as f64 - 1.0;

/// The values of a counter, for any step. Afterwards `value()` is the first one beyond the limit.
#[doc(alias("FOR", "STEP"))]
#[inline]
pub fn counting(from: i32, to: i32, step: i32) -> Counting {
    Counting { next: from, to, step }
}

pub struct Counting {
    next: i32,
    to: i32,
    step: i32,
}

impl Counting {
    #[inline]
    pub fn value(&self) -> i32 {
        self.next
    }
}

impl Iterator for Counting {
    type Item = i32;

    #[inline]
    fn next(&mut self) -> Option<i32> {
        let value = self.next;
        if if self.step < 0 { value < self.to } else { value > self.to } {
            return None;
        }
        self.next = value.wrapping_add(self.step);
        Some(value)
    }
}

/// The greatest integer that a rising counter may take. The ROM's comparison can miss the limit's last bit.
#[inline]
pub fn up_to(limit: impl Into<Number>) -> i32 {
    let limit = limit.into();
    let above = limit.to_f64().clamp(-FAR, FAR).ceil() as i32;
    above - i32::from(Number::from(above) > limit)
}

/// The least integer that a falling counter may take.
#[inline]
pub fn down_to(limit: impl Into<Number>) -> i32 {
    let limit = limit.into();
    let below = limit.to_f64().clamp(-FAR, FAR).floor() as i32;
    below + i32::from(limit > Number::from(below))
}
