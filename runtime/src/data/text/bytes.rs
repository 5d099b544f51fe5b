//! Copying and ordering, without a library call for the short strings that BASIC mostly has.

use std::cmp::Ordering;

/// `copy_from_slice`, for slices of one length.
#[inline]
pub(crate) fn copy(target: &mut [u8], source: &[u8]) {
    match source.len() {
        8..=16 => copy_ends::<8>(target, source),
        4..8 => copy_ends::<4>(target, source),
        2..4 => copy_ends::<2>(target, source),
        1 => target[0] = source[0],
        _ => target.copy_from_slice(source),
    }
}

/// `clone_into`, for a vector that mostly has the room.
#[inline]
pub(crate) fn replace(target: &mut Vec<u8>, source: &[u8]) {
    if target.len() < source.len() {
        target.extend_from_slice(&[0; 16]);
    }
    if target.len() < source.len() {
        return source.clone_into(target);
    }
    target.truncate(source.len());
    copy(target, source);
}

/// The two ends overlap, or meet.
#[inline]
fn copy_ends<const END: usize>(target: &mut [u8], source: &[u8]) {
    let (last, length) = (source.len() - END, source.len());
    target[..END].copy_from_slice(&source[..END]);
    target[last..length].copy_from_slice(&source[last..]);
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
    fn the_order_is_that_of_slices() {
        let words = ["", "a", "b", "ab", "abcdefgh", "abcdefgi", "abcdefghi", "bbcdefga", "é"];
        for left in words {
            for right in words {
                assert_eq!(order(left.as_bytes(), right.as_bytes()), left.cmp(right));
            }
        }
    }
}
