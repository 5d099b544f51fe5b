//! The dimensions of an array of numbers or of characters.

/// The longest tuple of subscripts.
const QUICK_RANK: usize = 6;

/// The dimensions of an array.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    bounds: Vec<u16>,
    /// A copy that is not behind a pointer, so that a loop can keep it in registers.
    quick: [u16; QUICK_RANK],
}

impl Shape {
    pub(crate) fn new(bounds: &[u16]) -> Shape {
        let quick = std::array::from_fn(|index| bounds.get(index).copied().unwrap_or(0));
        Shape { bounds: bounds.to_vec(), quick }
    }

    #[inline]
    pub(crate) fn rank(&self) -> usize {
        self.bounds.len()
    }

    #[inline]
    pub(crate) fn bounds(&self) -> &[u16] {
        &self.bounds
    }

    pub(crate) fn elements(&self) -> usize {
        self.bounds.iter().fold(1, |product, &bound| product.saturating_mul(bound.into()))
    }

    /// The letter, the length, the number of dimensions and each bound.
    pub(crate) fn header_bytes(&self) -> usize {
        4 + 2 * self.rank()
    }
}

/// Whatever knows the size of each dimension.
pub trait Extent {
    fn bound(&self, dimension: usize) -> usize;
}

impl Extent for Shape {
    #[inline]
    fn bound(&self, dimension: usize) -> usize {
        usize::from(*self.quick.get(dimension).unwrap_or_else(|| &self.bounds[dimension]))
    }
}
