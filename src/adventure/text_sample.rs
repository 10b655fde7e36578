//! A few bytes that stand for a place's text, by which the place is known again after it is renumbered.
//!
//! The sample is a MinHash of the text's pairs of words. Two texts have about the same share of their bytes in
//! common as they have of their pairs. Samples are saved, so the way that they are made must never change.

use std::hash::Hasher;

use serde::{Deserialize, Serialize};

use crate::text::CollectVec;

const LENGTH: usize = 16;
/// Only the opening of a long text is sampled.
const MOST_WORDS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct TextSample([u8; LENGTH]);

impl TextSample {
    /// Returns `None` for a text of fewer than two words.
    pub fn of(text: &str) -> Option<Self> {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let words = words.take(MOST_WORDS).collect_vec();
        let mut least = [u64::MAX; LENGTH];
        for pair in words.windows(2) {
            let mut hasher = fnv::FnvHasher::default();
            for word in pair {
                hasher.write(word.as_bytes());
                hasher.write_u8(b' ');
            }
            // Each step of this generator gives the pair another hash.
            let mut hash = hasher.finish();
            for least in &mut least {
                hash = (hash ^ (hash >> 31)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                *least = hash.min(*least);
            }
        }
        (words.len() > 1).then(|| Self(least.map(|hash| hash.to_le_bytes()[2])))
    }

    /// About how much two texts have in common, in percent.
    pub fn likeness(self, other: Self) -> usize {
        100 * self.0.iter().zip(other.0).filter(|(mine, theirs)| *mine == theirs).count() / LENGTH
    }
}

impl From<TextSample> for String {
    fn from(sample: TextSample) -> Self {
        format!("{:032x}", u128::from_be_bytes(sample.0))
    }
}

impl TryFrom<String> for TextSample {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Ok(Self(u128::from_str_radix(&text, 16)?.to_be_bytes()))
    }
}
