//! Where an array keeps its elements: in a vector, or in place if every DIM gives it the same size.

pub trait Storage<T>: 'static {
    /// Empty where they are not known until DIM runs.
    const BOUNDS: &'static [usize];

    fn filled_with(value: T, length: usize) -> Self;
    fn elements(&self) -> &[T];
    fn elements_mut(&mut self) -> &mut [T];
}

impl<T: Copy + 'static> Storage<T> for Vec<T> {
    const BOUNDS: &'static [usize] = &[];

    fn filled_with(value: T, length: usize) -> Self {
        vec![value; length]
    }

    #[inline]
    fn elements(&self) -> &[T] {
        self
    }

    #[inline]
    fn elements_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Copy + 'static, const LENGTH: usize> Storage<T> for [T; LENGTH] {
    const BOUNDS: &'static [usize] = &[LENGTH];

    fn filled_with(value: T, _: usize) -> Self {
        [value; LENGTH]
    }

    #[inline]
    fn elements(&self) -> &[T] {
        self
    }

    #[inline]
    fn elements_mut(&mut self) -> &mut [T] {
        self
    }
}

impl<T: Copy + 'static, const ROWS: usize, const COLUMNS: usize> Storage<T>
    for [[T; COLUMNS]; ROWS]
{
    const BOUNDS: &'static [usize] = &[ROWS, COLUMNS];

    fn filled_with(value: T, _: usize) -> Self {
        // Given sight of the row, the optimiser writes out a store for each element of the grid,
        // and then takes minutes over them.
        [std::hint::black_box([value; COLUMNS]); ROWS]
    }

    #[inline]
    fn elements(&self) -> &[T] {
        self.as_flattened()
    }

    #[inline]
    fn elements_mut(&mut self) -> &mut [T] {
        self.as_flattened_mut()
    }
}
