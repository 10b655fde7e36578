//! Marks listed items and magic ones.

use std::ops::Range;

use super::{
    mark::{Mark, Marked, PrintedFind},
    passage::Passage,
};
use crate::adventure::reader::{prelude::*, prose::plus_at};

/// These are listed as armour or weapons, but alone in prose they are more often something else.
const AMBIGUOUS: &[&str] = &["chain", "plate", "leather", "blade", "scale", "bolt", "stone", "staff"];
const ALWAYS_MAGIC: &[&str] = &["potion", "scroll", "wand", "elixir"];
const LONGEST_NAME: usize = 7;

/// An item in the text: the indices of the words of its name, and the list's name for it.
struct FoundItem {
    words: Range<usize>,
    listed: Option<String>,
}

impl Passage<'_> {
    pub fn item(&self, phrase: &Phrase) -> Option<Mark> {
        let plus_after =
            |end: usize| plus_at(self.page, &self.words, end).filter(|_| self.words[end].gap <= Gap::Clause);
        let has_plus = phrase.plus.or(plus_after(phrase.words.end)).is_some();
        let item = self.item_with_of(phrase).or_else(|| self.plain_item(phrase, has_plus));
        let FoundItem { words, listed } = item.or_else(|| self.emphasised_with_plus(phrase))?;
        let plus = phrase.plus.or(plus_after(words.end));
        let last = words.end - usize::from(plus_after(words.end).is_none());
        let name = self.page.quote(self.span(words.start..=words.end - 1));
        let singular = text::singular(&listed.as_ref().unwrap_or(&name).to_lowercase());
        let listed =
            plus.and_then(|plus| self.names.known.item(&format!("{singular} {:+}", plus.get()))).or(listed);
        let mut span = self.span(phrase.first..=last);
        span.start -= usize::from(self.page.before(span.start).ends_with('+'));
        let is_one_pair = text::is_worn_in_pairs(&name)
            && phrase.count() == Some(Expr::number(2))
            && self.page.lower(&span).contains("pair of");
        let count = phrase.count().filter(|_| !is_one_pair).unwrap_or(Expr::ONE);
        let item = PrintedFind::Item { name, listed, count, plus };
        let mut evidence = self.evidence(Shape::Item, Subject::Finds, phrase.first..=last);
        // In "the guard in #12 with a spear", the item is in that other place.
        let mut just_before = self.before(phrase.first, Gap::Space).take(3);
        evidence.add_if(just_before.any(|index| self.refers_to_place(index)), Shape::Elsewhere);
        Some(Mark { span, what: Marked::Find(item), evidence })
    }

    /// Reads any name in emphasis that ends in a plus, such as "war mask vs. fire +2".
    fn emphasised_with_plus(&self, phrase: &Phrase) -> Option<FoundItem> {
        let emphasis = self.page.emphasis_at(self.noun(phrase).start)?;
        let words = phrase.words.start..self.index_at(emphasis.end) - 1;
        let is_whole = emphasis.start >= self.words[phrase.first].start;
        let has_noun = self.words.get(words.clone())?.iter().any(|word| word.is_any(&[MagicItems, Arms]));
        plus_at(self.page, &self.words, words.end).filter(|_| is_whole && has_noun)?;
        Some(FoundItem { words, listed: None })
    }

    fn listed_item(&self, words: Range<usize>) -> Option<FoundItem> {
        let listed = self.names.known.item(self.page.lower(self.span(words.start..=words.end - 1)))?;
        Some(FoundItem { words, listed: Some(listed) })
    }

    /// Reads a name such as "potion of healing". One that is not listed must look magic, since a ring of
    /// standing stones is not.
    fn item_with_of(&self, phrase: &Phrase) -> Option<FoundItem> {
        let noun = phrase.last();
        (self.words[noun].is_any(&[MagicItems, Arms]) && self.joined_text(noun + 1) == "of").then_some(())?;
        let furthest = self.after(noun, Gap::Space).take(LONGEST_NAME).last()? + 1;
        if let Some(listed) = (noun + 3..=furthest).rev().find_map(|end| self.listed_item(noun..end)) {
            return Some(listed);
        }
        let start = noun + 2 + usize::from(self.text(noun + 2) == "the");
        let first = self.joined_word(start).filter(|word| word.is_plain() && !word.is(Valuables))?;
        let highlight = self.page.highlight_at(first.start);
        let goes_on = |word: &&Word| match &highlight {
            _ if !word.is_plain() => false,
            Some(highlight) => word.start < highlight.end,
            None if first.is_capital => word.is_capital,
            None => !word.text.ends_with('s') && !word.text.ends_with("ed") && !first.text.ends_with("ing"),
        };
        let end = start + 1 + self.words.get(start + 1..furthest)?.iter().take_while(goes_on).count();
        let is_magic = ALWAYS_MAGIC.contains(&self.text(noun).trim_end_matches('s'));
        (is_magic || first.is_capital || highlight.is_some())
            .then_some(FoundItem { words: noun..end, listed: None })
    }

    /// Reads a listed item that is counted or emphasised, or any arms or armour that have a plus or are
    /// called magic. The item must be the noun of its phrase: "a leather pouch" is not armour.
    fn plain_item(&self, phrase: &Phrase, has_plus: bool) -> Option<FoundItem> {
        let phrase = &self.without_verb(phrase);
        let (words, noun) = (phrase.words.clone(), self.noun(phrase));
        let says_magic = |word: &Word| matches!(word.text, "magic" | "magical" | "enchanted" | "cursed");
        let is_magic = has_plus || self.name_words(phrase).iter().any(says_magic);
        // "**Mirrors**: they do it no harm" is the label of a remark, and no find.
        let is_label = noun.is_plural && self.page.lexer_from(noun.end).next_is_any(":");
        let is_highlighted =
            || !is_label && self.page.highlight_at(noun.start).is_some_and(|span| span.len() < 40);
        let is_one_dose = self.word_before(phrase) == "of"
            && matches!(self.text(phrase.first.wrapping_sub(2)), "vial" | "flask");
        if !is_magic && phrase.count().is_none() && !is_highlighted() && !is_one_dose {
            return None;
        }
        let is_holder = noun.is(Containers) || self.joined_text(words.end) == "of";
        let is_ambiguous = AMBIGUOUS.contains(&noun.text.trim_end_matches('s'));
        let item = words.clone().rev().take(3).rev().find_map(|first| self.listed_item(first..words.end));
        let item = item.filter(|item| is_magic || !(is_holder || (is_ambiguous && item.words.len() == 1)));
        let is_named_with_plus = phrase.plus.is_some() && noun.is_capital && noun.text.len() > 3;
        let is_magic_kind = is_named_with_plus || (is_magic && noun.is_any(&[MagicItems, Arms]));
        (item.is_some() || is_magic_kind)
            .then(|| FoundItem { words, listed: item.and_then(|item| item.listed) })
    }
}
