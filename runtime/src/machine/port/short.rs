//! A string of a few characters, which is made, copied and compared in registers.

use std::cmp::Ordering;

const ROOM: usize = 16;

/// The codes past its length are 0.
#[derive(Clone, Copy, Eq)]
pub struct Short {
    codes: [u8; ROOM],
    length: usize,
}

impl PartialEq for Short {
    #[inline(always)]
    fn eq(&self, other: &Short) -> bool {
        self.length == other.length && self.packed() == other.packed()
    }
}

impl Short {
    pub(super) const EMPTY: Short = Short { codes: [0; ROOM], length: 0 };

    /// `None` if there are too many.
    #[inline(always)]
    pub(super) fn new(codes: &[u8]) -> Option<Short> {
        let packed = match codes.len() {
            1 => codes[0].into(),
            0 => 0,
            2..4 => by_ends::<2>(codes).into(),
            4..8 => by_ends::<4>(codes).into(),
            8 => word::<8>(codes).into(),
            9..=ROOM => {
                let last = word::<8>(&codes[codes.len() - 8..]) >> (8 * (ROOM - codes.len()));
                u128::from(word::<8>(codes)) | u128::from(last) << 64
            }
            _ => return None,
        };
        Some(Short { codes: u128::to_le_bytes(packed), length: codes.len() })
    }

    #[inline(always)]
    pub(super) fn codes(&self) -> &[u8] {
        &self.codes[..self.len().min(ROOM)]
    }

    #[inline(always)]
    pub(super) fn len(self) -> usize {
        self.length
    }

    #[inline(always)]
    pub(super) fn first(self) -> u8 {
        self.codes[0]
    }

    #[inline(always)]
    fn packed(self) -> u128 {
        u128::from_le_bytes(self.codes)
    }

    #[inline(always)]
    pub(super) fn has_room_for(self, tail: Short) -> bool {
        self.length < ROOM && self.length + tail.length <= ROOM
    }

    #[inline(always)]
    pub(super) fn append(&mut self, tail: Short) {
        self.codes = (self.packed() | tail.packed() << (8 * (self.length % ROOM))).to_le_bytes();
        self.length += tail.length;
    }

    #[inline(always)]
    pub(super) fn order(self, other: Short) -> Ordering {
        let key = |short: Short| (u128::from_be_bytes(short.codes), short.length);
        key(self).cmp(&key(other))
    }
}

#[inline(always)]
fn word<const BYTES: usize>(codes: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes[..BYTES].copy_from_slice(&codes[..BYTES]);
    u64::from_le_bytes(bytes)
}

/// The two ends overlap, or meet.
#[inline(always)]
fn by_ends<const END: usize>(codes: &[u8]) -> u64 {
    let last = codes.len() - END;
    word::<END>(codes) | word::<END>(&codes[last..]) << (8 * last)
}

#[test]
fn it_holds_joins_and_orders_as_a_slice_does() {
    let texts: Vec<Vec<u8>> =
        (0..=17).flat_map(|n| [(1..=n).collect(), vec![0; n.into()]]).collect();
    for a in &texts {
        assert_eq!(
            Short::new(a).map(|short| short.codes().to_vec()),
            (a.len() <= ROOM).then(|| a.clone())
        );
        for b in &texts {
            let Some((left, right)) = Short::new(a).zip(Short::new(b)) else { continue };
            assert_eq!(left.order(right), a.cmp(b));
            if left.has_room_for(right) {
                let mut both = left;
                both.append(right);
                assert_eq!(both.codes(), [&a[..], b].concat());
            }
        }
    }
}
