//! The text with its typography and markup evened out, and ways to walk through it.

mod lines;
mod markup;
mod plain;
mod scan;
mod tokens;

pub use lines::{Kind, Line, lines};
pub use plain::{BOX, BULLET, Plain};
pub use scan::{Scan, is_letter, is_number_word, is_wordy};
pub use tokens::{Gap, SMALL_WORDS, Word, WordSet, is_plural, phrase, words};

/// Bytes of the evened text. `Plain::written` turns one into bytes of the referee's own.
pub type Span = std::ops::Range<usize>;
