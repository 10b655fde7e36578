//! What each step of reading needs: the page, its words, the vocabulary and the shared grammars.

pub use super::{
    known::Known,
    limits::MOST_MARKED,
    page::{Block, BlockKind, HeadingLevel, LinkKind, Page, Span, is_capitals, notes::title_of_file},
    prose::{Determiner, Gap, Phrase, Word, figures, figures::DASHES, is_plural, phrases, words},
    vocabulary::{Label, Shape, Subject, VOCABULARY, WordList::*},
    vocabulary::{has_only_words_of, has_word_of, is_word_of, level_number, names_level, title_words},
    warning::{Cause, Warning},
};
pub use crate::{
    text::{self, CollectVec, Lexer, SharedSort, TokenKind},
    values::{
        bounded::{Amount, Bonus, Level},
        dice::Expr,
    },
};
