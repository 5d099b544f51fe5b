//! When two builds are the same program. LOAD, the folder's record of savers and the page's storage
//! all go by this one rule: the later still has half of the earlier one's statements.

use super::statement::{Statement, statements_of};
use crate::spec::Model;

/// The checksums of a program's statements, in rising order and without repeats.
pub(crate) struct Signature(Vec<u32>);

impl Signature {
    pub(crate) fn new(checksums: impl IntoIterator<Item = u32>) -> Signature {
        let mut checksums: Vec<u32> = checksums.into_iter().collect();
        checksums.sort_unstable();
        checksums.dedup();
        Signature(checksums)
    }

    /// Of programs that were compiled together.
    pub(crate) fn of<'a>(model: Model, texts: impl IntoIterator<Item = &'a [u8]>) -> Signature {
        let statements: Vec<_> =
            texts.into_iter().flat_map(|text| statements_of(model, text)).collect();
        Signature::new(statements.iter().map(Statement::gist))
    }

    pub(super) fn checksums(&self) -> &[u32] {
        &self.0
    }

    /// What is stored with a save. The least checksums are a fair sample of them all.
    #[cfg(any(feature = "native", feature = "web"))]
    pub(crate) fn sample(&self) -> &[u32] {
        const SAMPLE_SIZE: usize = 32;
        &self.0[..self.0.len().min(SAMPLE_SIZE)]
    }

    /// How many in a thousand of an earlier build's statements are still here, or `None` if that
    /// was another program.
    pub(crate) fn likeness(&self, earlier: &[u32]) -> Option<usize> {
        let kept = earlier.iter().filter(|sum| self.0.binary_search(sum).is_ok()).count();
        let share = (1000 * kept).checked_div(earlier.len())?;
        if share >= 500 { Some(share) } else { None }
    }
}
