//! Seeded faces that are the same in every version, so a saved position means one thing for ever.

use std::convert::Infallible;

use rand::{Rng as _, SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use super::{Dice, DiceError, Expr, Pool, Rolled};
use crate::values::bounded::Amount;

/// A seed, and how many numbers have been drawn from it. This is what is saved of an `Rng`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stream {
    /// The seed is saved as text, because other programs round a JSON number above 2^53.
    #[serde(with = "as_text")]
    seed: u64,
    position: u64,
}

/// Saves a `u64` as text, for `#[serde(with = "as_text")]`.
pub mod as_text {
    pub use crate::text::from_text_or_number as deserialize;

    pub fn serialize<S: serde::Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(number)
    }
}

impl Stream {
    /// A number that follows from this point of the stream, and gives away neither its seed nor its faces.
    pub fn fingerprint(self) -> u64 {
        // `Rng::new` pads its key with zeros, so this key is never that of a stream of faces.
        let mut key = [u8::MAX; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        key[8..16].copy_from_slice(&self.position.to_le_bytes());
        Rng { stream: self, source: ChaCha8Rng::from_seed(key) }.seed()
    }

    pub const fn new(seed: u64) -> Self {
        Self { seed, position: 0 }
    }

    pub const fn position(self) -> u64 {
        self.position
    }
}

/// A generator that knows its place in its `Stream`, so that it can be saved and resumed.
pub struct Rng {
    stream: Stream,
    source: ChaCha8Rng,
}

impl Rng {
    pub fn new(stream: Stream) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&stream.seed.to_le_bytes());
        let mut source = ChaCha8Rng::from_seed(key);
        source.set_word_pos(stream.position.into());
        Self { stream, source }
    }

    pub fn stream(&self) -> Stream {
        self.stream
    }

    /// Rolls from 1 to `sides` without bias, by Lemire's method. It is written out here because rand's may
    /// change.
    #[inline]
    pub fn face(&mut self, sides: u32) -> u32 {
        let sides = sides.max(1);
        loop {
            self.stream.position = self.stream.position.wrapping_add(1);
            let product = u64::from(self.source.next_u32()) * u64::from(sides);
            let low = product as u32;
            if low >= sides || low >= sides.wrapping_neg() % sides {
                return (product >> 32) as u32 + 1;
            }
        }
    }

    /// Draws a seed for another stream.
    pub fn seed(&mut self) -> u64 {
        u64::from(self.face(u32::MAX)) << 32 | u64::from(self.face(u32::MAX))
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.face(u32::try_from(items.len()).ok()?) as usize - 1)
    }
}

impl Dice for &mut Rng {
    type Stop = Infallible;

    #[inline]
    fn roll(&mut self, pool: Pool, _why: &'static str) -> Result<i64, Infallible> {
        Ok(pool.total(self))
    }

    /// Dice that cannot be worked out, such as a division by zero in a homebrew list, come to nothing.
    fn amount(&mut self, dice: &Expr, _why: &'static str) -> Result<Rolled, Infallible> {
        let total = dice.total(|pool| Ok::<_, DiceError>(pool.total(self)));
        Ok(Rolled { total: Amount::clamped(total.unwrap_or(0)).get(), arithmetic: String::new() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn faces_follow_the_published_chacha8_key_stream() {
        // The all-zero key gives the bytes 3e00ef2f 895f40d6 7f5bb8e8 1f09a5a1.
        let words = [0x2fef_003e_u64, 0xd640_5f89, 0xe8b8_5b7f, 0xa1a5_091f];
        let mut rng = Rng::new(Stream::new(0));
        for word in words {
            assert_eq!(u64::from(rng.face(1000)), ((word * 1000) >> 32) + 1);
        }
    }

    #[test]
    fn a_saved_stream_carries_on() {
        let mut rng = Rng::new(Stream::new(7));
        for _ in 0..100 {
            let mut resumed = Rng::new(rng.stream());
            assert_eq!(resumed.face(20), rng.face(20));
        }
    }
}
