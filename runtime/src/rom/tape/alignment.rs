//! Which statement of an edited program each of the earlier version's has become.

use super::statement::Statement;
use std::collections::BTreeMap;

/// For each old statement the index of the new one, or `None` if it has gone.
pub(super) fn align(old: &[Statement], new: &[Statement]) -> Vec<Option<usize>> {
    let [old_gists, new_gists] =
        [old, new].map(|row| row.iter().map(Statement::gist).collect::<Vec<_>>());
    let mut pairs = best_in_order(old.len(), new.len(), |one, other| {
        let has_stayed = u16::from(old[one].place.line == new[other].place.line);
        if old_gists[one] == new_gists[other] {
            4 + has_stayed
        } else if old[one].keyword == new[other].keyword {
            1 + has_stayed
        } else {
            0
        }
    });
    // A statement that has no twin is known wherever it has been moved to.
    let unique_now = unique(&new_gists);
    for (gist, one) in unique(&old_gists) {
        if let Some(&other) = unique_now.get(&gist) {
            pairs[one] = Some(other);
        }
    }
    pairs
}

/// The index of each value that occurs once.
fn unique(values: &[u32]) -> BTreeMap<u32, usize> {
    let mut indices = BTreeMap::new();
    for (index, &value) in values.iter().enumerate() {
        indices.entry(value).and_modify(|only| *only = None).or_insert(Some(index));
    }
    indices.into_iter().filter_map(|(value, only)| Some((value, only?))).collect()
}

/// The longest common subsequence of two rows, where each pair counts for its `weight`.
fn best_in_order(
    old_count: usize,
    new_count: usize,
    weight: impl Fn(usize, usize) -> u16,
) -> Vec<Option<usize>> {
    // The best total for what follows each pair of positions.
    let mut best = vec![vec![0u16; new_count + 1]; old_count + 1];
    for one in (0..old_count).rev() {
        for other in (0..new_count).rev() {
            let paired = best[one + 1][other + 1].saturating_add(weight(one, other));
            best[one][other] = paired.max(best[one + 1][other]).max(best[one][other + 1]);
        }
    }
    let mut pairs = vec![None; old_count];
    let (mut one, mut other) = (0, 0);
    while one < old_count && other < new_count {
        let weight = weight(one, other);
        if weight > 0 && best[one][other] == best[one + 1][other + 1].saturating_add(weight) {
            pairs[one] = Some(other);
            (one, other) = (one + 1, other + 1);
        } else if best[one][other] == best[one + 1][other] {
            one += 1;
        } else {
            other += 1;
        }
    }
    pairs
}
