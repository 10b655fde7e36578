//! The words around a find.

use crate::{
    adventure::reader::{
        count,
        document::PrintedFind,
        known::Known,
        scanning::{Gap, Plain, Scan, Span, Word},
    },
    values::dice::Expr,
};

pub struct TreasureFinder<'a> {
    pub plain: &'a Plain<'a>,
    pub words: &'a [Word<'a>],
    pub end: usize,
    pub known: &'a dyn Known,
    /// The first word that no find has taken.
    pub free: usize,
    pub found: Vec<(Span, PrintedFind)>,
}

impl TreasureFinder<'_> {
    pub fn text(&self, at: usize) -> &str {
        self.words.get(at).map_or("", |word| word.text)
    }

    pub fn word_after(&self, from: usize, end: usize) -> usize {
        from + self.words[from..].iter().take_while(|word| word.start < end).count()
    }

    /// The words before this one, nearest first, back to a gap stronger than `most` or to another find.
    pub fn lead(&self, at: usize, most: Gap) -> impl Iterator<Item = usize> {
        (self.free.max(at.saturating_sub(16))..at)
            .rev()
            .take_while(move |&before| self.words[before + 1].gap <= most)
    }

    pub fn push(&mut self, span: Span, find: PrintedFind, from: usize) -> Option<usize> {
        self.free = self.word_after(from, span.end).max(from + 1);
        self.found.push((span, find));
        Some(self.free)
    }

    pub fn is_count(&self, at: usize) -> bool {
        count::before_name(&mut Scan::new(self.plain, self.words[at].start..self.end)).is_some()
    }

    /// The count that ends just before this word, and the word where it starts.
    pub fn count_before(&self, at: usize) -> (Expr, usize) {
        let counted = |first: usize| {
            let mut scan = Scan::new(self.plain, self.words[first].start..self.words[at].start);
            let count = count::before_name(&mut scan)?;
            scan.skip(b"}").is_done().then_some((count, first))
        };
        (self.free.max(at.saturating_sub(3))..at).find_map(counted).unwrap_or((Expr::ONE, at))
    }

    /// How many words from here could be one name.
    pub fn run(&self, first: usize, most: usize) -> usize {
        let is_part = |(index, word): &(usize, &Word)| {
            // Elsewhere these are verbs.
            let is_spell =
                *index > 0 && self.text(first + index - 1) == "of" && matches!(word.text, "sleep" | "hold");
            (*index == 0 || word.gap == Gap::Space)
                && (word.is_plain() || is_spell || (*index > 0 && word.text == "of"))
        };
        self.words.iter().skip(first).take(most).enumerate().take_while(is_part).count()
    }
}
