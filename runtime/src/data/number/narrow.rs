//! Integer arithmetic for a quick pass: the ROM's result as an `i32`, or else it gives up.
//!
//! An `i32` has no form, so these are for variables whose form was proved not to matter.

use super::Operand;
use super::bits::rarely;
use crate::spec::{Halt, Result};

/// The small form of this number is one that the colour ROMs misread.
const SLIP: i32 = -65536;

/// Leaves the pass to the loop itself. Any `Halt` would do.
#[inline(always)]
pub fn give_up<T>() -> Result<T> {
    rarely();
    Err(Halt::Jump)
}

#[inline(always)]
fn or_give_up(result: Option<i32>) -> Result<i32> {
    result.map_or_else(give_up, Ok)
}

/// Two small integers make the slip only if both pull downward, which a constant often rules out.
#[inline(always)]
fn unless_slip(result: i32, both_pull_down: bool) -> Result<i32> {
    if result == SLIP {
        rarely();
        if both_pull_down {
            return give_up();
        }
    }
    Ok(result)
}

#[inline(always)]
pub fn integer(number: impl Operand) -> Result<i32> {
    or_give_up(number.exact_integer())
}

#[inline(always)]
pub fn byte(number: impl Operand) -> Result<i32> {
    or_give_up(number.exact_integer().filter(|value| (0..256).contains(value)))
}

#[inline(always)]
pub fn sum(a: i32, b: i32) -> Result<i32> {
    unless_slip(or_give_up(a.checked_add(b))?, a < 0 && b < 0)
}

#[inline(always)]
pub fn difference(a: i32, b: i32) -> Result<i32> {
    unless_slip(or_give_up(a.checked_sub(b))?, a < 0 && b > 0)
}

#[inline(always)]
pub fn product(a: i32, b: i32) -> Result<i32> {
    or_give_up(a.checked_mul(b))
}

/// `INT (a/b)`
#[inline(always)]
pub fn quotient(a: i32, b: i32) -> Result<i32> {
    if a >= 0 && b > 0 { Ok((a as u32 / b as u32) as i32) } else { give_up() }
}

/// `a-INT (a/b)*b`
#[inline(always)]
pub fn remainder(a: i32, b: i32) -> Result<i32> {
    if a >= 0 && b > 0 { Ok((a as u32 % b as u32) as i32) } else { give_up() }
}

/// `a/b`
#[inline(always)]
pub fn even_quotient(a: i32, b: i32) -> Result<i32> {
    if remainder(a, b)? == 0 { quotient(a, b) } else { give_up() }
}
