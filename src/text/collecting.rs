//! Collecting into a `Vec` with little code.
//!
//! For each chain of iterators, `collect` compiles about fifteen functions that size the `Vec` and reuse memory.
//! The program has hundreds of chains, nearly all over a few items, so they use the plain loop here. A loop that
//! must be fast, such as the forecast's, should use `collect`.

pub trait CollectVec: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            items.push(item);
        }
        items
    }
}

impl<I: Iterator> CollectVec for I {}
