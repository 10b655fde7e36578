//! Stable sorting that is compiled once.
//!
//! The standard library compiles its sort anew for every element type and comparison, at about 8 KB each. The
//! methods here share one copy, which sorts indices through a dynamic comparison. A loop that must be fast, such
//! as the forecast's, should use the standard sort.

use std::cmp::Ordering;

pub trait SharedSort<T> {
    /// Sorts by a key, which is worked out once for each element.
    fn shared_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);
    fn shared_sort(&mut self)
    where
        T: Ord,
    {
        self.shared_sort_by(T::cmp);
    }
}

impl<T> SharedSort<T> for [T] {
    fn shared_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let swaps = sorting_swaps(self.len(), &|a, b| keys[a].cmp(&keys[b]));
        for (place, source) in swaps.into_iter().enumerate() {
            self.swap(place, source);
        }
    }

    fn shared_sort_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = sorting_swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (place, source) in swaps.into_iter().enumerate() {
            self.swap(place, source);
        }
    }
}

/// Sorts the items and drops repeats.
pub fn sorted_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.shared_sort();
    items.dedup();
    items
}

/// For each place in turn, the index to swap into it so that the slice ends up sorted.
fn sorting_swaps(length: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sorted: Vec<usize> = (0..length).collect();
    sorted.sort_by(|a, b| compare(*a, *b));
    // Each swap moves an element, so this follows where every original element now is.
    let mut place_of: Vec<usize> = (0..length).collect();
    let mut element_at = place_of.clone();
    let mut swaps = Vec::with_capacity(length);
    for (place, element) in sorted.into_iter().enumerate() {
        let source = place_of[element];
        place_of[element_at[place]] = source;
        element_at.swap(place, source);
        swaps.push(source);
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_stable_sort() {
        for length in 0..40 {
            let mut ours: Vec<(u32, u32)> =
                (0..length).map(|index| ((index * 7 + length) % 5, index)).collect();
            let mut standard = ours.clone();
            ours.shared_sort_by_key(|(key, _)| *key);
            standard.sort_by_key(|(key, _)| *key);
            assert_eq!(ours, standard);
        }
    }
}
