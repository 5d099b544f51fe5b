//! Copying and comparing, without a library call for the short strings that BASIC mostly has.

use std::cmp::Ordering;

/// The most that is copied without a call.
const SHORT: usize = 16;

/// `copy_from_slice`, for slices of one length.
#[inline]
pub(crate) fn copy(target: &mut [u8], source: &[u8]) {
    let target = &mut target[..source.len()];
    if source.len() > SHORT {
        return target.copy_from_slice(source);
    }
    // SAFETY: the target has the room.
    unsafe { copy_short(target.as_mut_ptr(), source) }
}

/// `clone_into`, for a vector that mostly has the room.
#[inline]
pub(crate) fn replace(target: &mut Vec<u8>, source: &[u8]) {
    if source.len() > SHORT || source.len() > target.capacity() {
        return replace_long(target, source);
    }
    // SAFETY: the vector has the room, and its new length is written.
    unsafe {
        copy_short(target.as_mut_ptr(), source);
        target.set_len(source.len());
    }
}

#[inline(never)]
fn replace_long(target: &mut Vec<u8>, source: &[u8]) {
    source.clone_into(target);
}

/// Copies the two ends, which overlap or meet.
///
/// # Safety
/// `source` has at most `SHORT` bytes, and `target` has room for them elsewhere.
#[inline(always)]
unsafe fn copy_short(target: *mut u8, source: &[u8]) {
    let length = source.len();
    let copy = |at: usize, count: usize| unsafe {
        target.add(at).copy_from_nonoverlapping(source.as_ptr().add(at), count)
    };
    if length >= 8 {
        copy(0, 8);
        copy(length - 8, 8);
    } else if length >= 4 {
        copy(0, 4);
        copy(length - 4, 4);
    } else if length > 0 {
        copy(0, 1);
        copy(length / 2, 1);
        copy(length - 1, 1);
    }
}

#[inline]
pub(crate) fn equal(left: &[u8], right: &[u8]) -> bool {
    let length = left.len();
    if length != right.len() {
        false
    } else if length > 8 {
        left == right
    } else if length >= 4 {
        (left.first_chunk::<4>() == right.first_chunk())
            & (left.last_chunk::<4>() == right.last_chunk())
    } else {
        let is_same = |at: usize| left[at] == right[at];
        length == 0 || is_same(0) & is_same(length / 2) & is_same(length - 1)
    }
}

#[inline]
pub(crate) fn order(left: &[u8], right: &[u8]) -> Ordering {
    let start = |bytes: &[u8]| bytes.first_chunk().copied().map(u64::from_be_bytes);
    match (start(left), start(right)) {
        (Some(a), Some(b)) if a != b => a.cmp(&b),
        _ => match (left.first(), right.first()) {
            (Some(a), Some(b)) if a != b => a.cmp(b),
            _ => left.cmp(right),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_length_is_copied_whole() {
        for length in 0..40 {
            let source: Vec<u8> = (1..=length).collect();
            let mut target = vec![0; source.len()];
            copy(&mut target, &source);
            assert_eq!(target, source);
            for mut target in (0..40).map(|length| vec![0; length]) {
                replace(&mut target, &source);
                assert_eq!(target, source);
            }
        }
    }

    #[test]
    fn a_difference_is_found_anywhere() {
        for length in 0..20 {
            let same = vec![0; length];
            assert!(equal(&same, &same) && !equal(&same, &vec![0; length + 1]));
            for at in 0..length {
                let mut other = same.clone();
                other[at] = 1;
                assert!(!equal(&same, &other));
            }
        }
    }

    #[test]
    fn the_order_is_that_of_slices() {
        let words = ["", "a", "b", "ab", "abcdefgh", "abcdefgi", "abcdefghi", "bbcdefga", "é"];
        for left in words {
            for right in words {
                assert_eq!(order(left.as_bytes(), right.as_bytes()), left.cmp(right));
            }
        }
    }
}
