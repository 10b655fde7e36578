//! The prose of one place or one cell, as words and phrases, and the doubts that the words near a mark cast.

use std::ops::RangeInclusive;

use super::{creature_names::FileNames, evidence::Evidence};
use crate::adventure::reader::prelude::*;

/// A cue that reaches this far also counts in the heading or the introduction above a mark.
const WHOLE_SENTENCE: usize = 20;
const LONGEST_QUOTATION: usize = 300;

pub struct Passage<'a> {
    pub page: &'a Page,
    pub names: &'a FileNames<'a>,
    pub words: Vec<Word<'a>>,
    pub phrases: Vec<Phrase>,
    /// For each word, the cues in the subheading above it, or in the line that introduces its list.
    cues_above: Vec<u32>,
}

/// Those of some cues that are about `subject` and reach `distance` words. `side` is 0 for before, and 1 for after.
fn reaching(cues: u32, subject: Subject, side: usize, distance: usize) -> u32 {
    let all = VOCABULARY.cues.iter().zip(0..).take_while(|(_, index)| cues >> index != 0);
    let fitting = all.filter(|(cue, _)| cue.of == subject && cue.reach[side] >= distance);
    cues & fitting.fold(0, |bits, (_, index)| bits | 1 << index)
}

impl<'a> Passage<'a> {
    /// Reads the words of `spans`, less those in `left_out`. Both are in order.
    pub fn new(page: &'a Page, names: &'a FileNames<'a>, spans: &[Span], left_out: &[Span]) -> Self {
        let mut words = spans.iter().flat_map(|span| words(page, span.clone())).collect_vec();
        let mut left_out = left_out.iter().peekable();
        let mut least_gap = Gap::Space;
        words.retain_mut(|word| {
            while left_out.next_if(|span| span.end <= word.start).is_some() {}
            let is_kept = left_out.peek().is_none_or(|span| word.start < span.start);
            word.gap = word.gap.max(least_gap);
            least_gap = if is_kept { Gap::Space } else { Gap::Bracket };
            is_kept
        });
        Self { page, names, phrases: phrases(page, &words), cues_above: cues_above(page, &words), words }
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.words.get(index).map_or("", |word| word.text)
    }

    /// The words of a phrase after its determiner.
    pub fn name_words(&self, phrase: &Phrase) -> &[Word<'a>] {
        &self.words[phrase.words.clone()]
    }

    pub fn noun(&self, phrase: &Phrase) -> &Word<'a> {
        &self.words[phrase.last()]
    }

    /// The phrases that start before the word at `index`, in order.
    pub fn phrases_up_to(&self, index: usize) -> &[Phrase] {
        &self.phrases[..self.phrases.partition_point(|phrase| phrase.words.start < index)]
    }

    /// The word straight before a phrase, with no punctuation between, or else an empty text.
    pub fn word_before(&self, phrase: &Phrase) -> &'a str {
        self.before(phrase.first, Gap::Space).next().map_or("", |index| self.text(index))
    }

    /// The word at `index`, if only a space parts it from the one before.
    pub fn joined_word(&self, index: usize) -> Option<&Word<'a>> {
        self.words.get(index).filter(|word| word.gap == Gap::Space)
    }

    pub fn joined_text(&self, index: usize) -> &'a str {
        self.joined_word(index).map_or("", |word| word.text)
    }

    /// Whether the word at `index` is the first inside a round bracket.
    pub fn opens_bracket(&self, index: usize) -> bool {
        self.words.get(index).is_some_and(|word| self.page.before(word.start).ends_with('('))
    }

    /// The index of the first word that starts at or after a position.
    pub fn index_at(&self, position: usize) -> usize {
        self.words.partition_point(|word| word.start < position)
    }

    pub fn span(&self, words: RangeInclusive<usize>) -> Span {
        self.words[*words.start()].start..self.words[*words.end()].end
    }

    /// The indices of the words before one, nearest first, back to a gap that is stronger than `widest`.
    pub fn before(&self, index: usize, widest: Gap) -> impl Iterator<Item = usize> {
        let earlier = (index.saturating_sub(2 * WHOLE_SENTENCE)..index).rev();
        earlier.take_while(move |earlier| self.words[earlier + 1].gap <= widest)
    }

    /// The indices of the words after one, up to a gap that is stronger than `widest`.
    pub fn after(&self, index: usize, widest: Gap) -> impl Iterator<Item = usize> {
        (index + 1..self.words.len())
            .take(WHOLE_SENTENCE)
            .take_while(move |later| self.words[*later].gap <= widest)
    }

    /// The evidence for a mark of this shape on these words, with any doubts from what stands round them.
    pub fn evidence(&self, shape: Shape, subject: Subject, words: RangeInclusive<usize>) -> Evidence {
        let (first, last) = words.into_inner();
        let mut evidence = Evidence::of(shape);
        evidence.cues = reaching(self.cues_above[first], subject, 0, WHOLE_SENTENCE);
        // A cue among the mark's own words counts as straight before it, as in "three dead goblins".
        let own = (first..last).map(|index| (1, index));
        for (distance, index) in own.chain((1..).zip(self.before(first, Gap::Clause))) {
            evidence.cues |= reaching(self.words[index].facts.cues_before, subject, 0, distance);
        }
        evidence.add_if(self.is_quoted(self.words[first].start), Shape::Quoted);
        self.add_doubts_after(&mut evidence, subject, last);
        evidence
    }

    /// Adds to some evidence the doubts from the words that follow the one at `last`.
    pub fn add_doubts_after(&self, evidence: &mut Evidence, subject: Subject, last: usize) {
        for (distance, index) in (1..).zip(self.after(last, Gap::Bracket)) {
            evidence.cues |= reaching(self.words[index].facts.cues_after, subject, 1, distance);
        }
        let is_elsewhere = self.after(last, Gap::Bracket).take(4).any(|index| self.refers_to_place(index));
        evidence.add_if(is_elsewhere, Shape::Elsewhere);
    }

    /// Whether the words from `index` on are like "from room 2", "in #9" or "from the Well Room".
    pub fn refers_to_place(&self, index: usize) -> bool {
        let [joint, next, rest @ ..] = &self.words[index..] else { return false };
        let is_linked =
            self.page.before(next.start).ends_with('#') || self.page.link_at(next.start).is_some();
        let is_numbered = (next.has_digit && is_linked)
            || (next.is(PlaceWords) && rest.first().is_some_and(|id| id.has_digit));
        let is_named = next.text == "the" && rest.first().is_some_and(|word| word.is_capital);
        (matches!(joint.text, "in" | "from" | "at" | "of") && is_numbered)
            || (joint.text == "from" && is_named)
    }

    /// Whether the last quotation mark before a position, in its block, opens a quotation.
    fn is_quoted(&self, position: usize) -> bool {
        let lead = self.page.text(self.page.ending(0..position, LONGEST_QUOTATION));
        let line = lead.rsplit('\n').next().unwrap_or(lead);
        line.rfind(['"', '“', '”']).is_some_and(|mark| mark == 0 || line[..mark].ends_with([' ', '(', ':']))
    }
}

fn cues_above(page: &Page, words: &[Word]) -> Vec<u32> {
    let mut cues = Vec::with_capacity(words.len());
    let (mut in_heading, mut in_introduction) = (0, 0);
    for line in words.chunk_by(|_, next| next.gap < Gap::Block) {
        let block = &page.blocks[page.block_at(line[0].start)];
        let own = line.iter().fold(0, |bits, word| bits | word.facts.cues_before);
        let is_item = block.kind == BlockKind::Bullet || line[0].has_digit;
        if block.is_heading() && !cues.is_empty() {
            in_heading = own;
        }
        cues.resize(cues.len() + line.len(), in_heading | if is_item { in_introduction } else { 0 });
        if !is_item {
            in_introduction = if page.text(&block.span).ends_with(':') { own } else { 0 };
        }
    }
    cues
}
