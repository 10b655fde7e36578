//! Listed items and magic ones.

use super::phrases::TreasureFinder;
use crate::{
    adventure::reader::{
        count,
        document::PrintedFind,
        scanning::{Gap, Scan, Span, Word, WordSet, phrase},
    },
    text::singular,
    values::bounded::Bonus,
};

/// With "of", these are magic whether or not they are listed.
static MAGIC: WordSet = WordSet::new(
    "potion scroll wand ring staff rod amulet cloak boot helm gauntlet girdle bracer elixir philter",
);
static MUNDANE: WordSet = WordSet::new(
    "gold silver iron brass copper bronze wood oak stone bone key mushroom fire water light parchment paper wool fur leather",
);
static SPOILT: WordSet =
    WordSet::new("scratched painted carved chalk chalked drawn engraved broken ruined useless worthless");
static ARMS: WordSet = WordSet::new(
    "sword longsword shortsword axe mace hammer dagger spear bow arrow bolt mail plate armor armour shield blade glaive",
);

fn says_magic(word: &str) -> bool {
    matches!(word, "magic" | "magical" | "enchanted" | "cursed")
}

impl TreasureFinder<'_> {
    pub fn may_be_item(&self, at: usize) -> bool {
        let word = &self.words[at];
        word.may_count()
            || word.is_stressed
            || word.text == "an"
            || says_magic(word.text)
            || self.text(at + 1) == "of"
    }

    pub fn item(&mut self, at: usize) -> Option<usize> {
        let word = self.words[at];
        let (words, plus, listed) = if let Some(plus) = self.plus(at) {
            self.with_plus(at, plus)?
        } else if self.text(at + 1) == "of" && (MAGIC.has_noun(word.text) || ARMS.has_noun(word.text)) {
            self.with_of(at)?
        } else {
            self.ordinary(at)?
        };
        let plus_at = Some(words.end)
            .filter(|&after| self.plus(after).is_some() && self.words[after].gap <= Gap::Bracket);
        let plus = plus.or(plus_at.and_then(|at| self.plus(at)));
        let name = self.plain.shown(self.words[words.start].start..self.words[words.end - 1].end);
        let with_plus = plus.and_then(|plus| {
            self.known.item(&format!(
                "{} {:+}",
                listed.clone().unwrap_or_else(|| singular(&name.to_lowercase())),
                plus.get()
            ))
        });
        let opening = if at < words.start && self.plus(at).is_some() { at } else { words.start };
        let (count, first) = self.count_before(opening);
        let (count, first) = if first == opening && at < opening && self.is_count(at) {
            self.count_before(self.word_after(at, word.end))
        } else {
            (count, first)
        };
        let start = self.words[first].start - usize::from(first == at && self.plus(at).is_some());
        let last = plus_at.unwrap_or(words.end - 1);
        self.push(
            start..self.words[last].end,
            PrintedFind::Item { name, listed: with_plus.or(listed), count, plus },
            last,
        )
    }

    /// The `+1` that is this word.
    fn plus(&self, at: usize) -> Option<Bonus> {
        let word = self.words.get(at).filter(|word| matches!(word.text, "1" | "2" | "3" | "4" | "5"))?;
        let sign = b"-+".iter().position(|&sign| sign == self.plain.before(word.start))?;
        let is_other = self.words.get(at + 1).is_some_and(|next| next.gap == Gap::Space)
            && matches!(
                self.text(at + 1),
                "to" | "to-hit" | "bonus" | "penalty" | "on" | "damage" | "ac" | "hp" | "morale"
            );
        let is_signed = b" (\n,".contains(&self.plain.before(word.start - 1)) || sign == 1;
        word.text
            .parse()
            .ok()
            .filter(|_| is_signed && !is_other)
            .map(|size: i64| Bonus::clamped(if sign == 0 { -size } else { size }))
    }

    fn listed(&self, words: Span) -> Option<String> {
        self.known.item(&phrase(self.plain, &self.words[words]))
    }

    /// "Sword +1" or "+1 sword", where `at` is the plus.
    fn with_plus(&self, at: usize, plus: Bonus) -> Option<(Span, Option<Bonus>, Option<String>)> {
        let named = |words: Span| {
            let listed = self.listed(words.clone());
            (listed.is_some() || ARMS.has_noun(self.text(words.end - 1))).then_some((
                words,
                Some(plus),
                listed,
            ))
        };
        let is_before = |before: &usize| {
            self.words[*before].is_plain() && (*before + 1 == at || self.words[before + 1].gap == Gap::Space)
        };
        let lead: Vec<_> = self.lead(at, Gap::Bracket).take(2).take_while(is_before).collect();
        let stressed = self.plain.stress(self.words[at].start).and_then(|stress| {
            let first = self
                .lead(at, Gap::Sentence)
                .take_while(|&before| self.words[before].start >= stress.start)
                .last()?;
            // In "mask vs. fire", the last word is not the noun.
            let is_noun = |start: &usize| {
                !(first..*start).any(|before| matches!(self.text(before), "vs" | "against" | "of"))
            };
            Some((
                first..at,
                Some(plus),
                (first..at).take_while(is_noun).find_map(|start| self.listed(start..at)),
            ))
        });
        let longest = lead
            .iter()
            .rev()
            .find_map(|&first| named(first..at).filter(|found| found.2.is_some() || first + 1 == at));
        let ahead = || (1..=self.run(at + 1, 3)).rev().find_map(|length| named(at + 1..at + 1 + length));
        stressed.or(longest).or_else(ahead)
    }

    /// "Potion of healing".
    fn with_of(&self, at: usize) -> Option<(Span, Option<Bonus>, Option<String>)> {
        let most = self.run(at, 6);
        let reach = if self.text(at + most) == "from" { most + 1 + self.run(at + most + 1, 1) } else { most };
        if let Some((length, listed)) =
            (3..=reach).rev().find_map(|length| Some((length, self.listed(at..at + length)?)))
        {
            return Some((at..at + length, None, Some(listed)));
        }
        let first = self.words.get(at + 2).filter(|word| most > 2 && !MUNDANE.has_noun(word.text))?;
        let is_capital = |word: &Word| self.plain.byte(word.start).is_ascii_uppercase();
        let stress = self.plain.stress(first.start);
        // A ring of standing stones is not worn.
        let is_sure = matches!(self.text(at).trim_end_matches('s'), "potion" | "scroll" | "wand" | "elixir")
            || (is_capital(first)
                && (MAGIC.has_noun(self.text(at))
                    || at > 0 && matches!(self.text(at - 1), "a" | "an" | "the")))
            || stress.is_some()
            || first.text.ends_with("ing") && most == 3;
        let goes_on = |word: &&Word| match &stress {
            Some(stress) => word.start < stress.end,
            None if is_capital(first) => is_capital(word),
            None => {
                !word.text.ends_with('s')
                    && !word.text.ends_with("ed")
                    && !first.text.ends_with("ing")
                    && word.text != "of"
            }
        };
        is_sure.then(|| {
            (at..at + 3 + self.words[at + 3..at + most].iter().take_while(goes_on).count(), None, None)
        })
    }

    /// A listed item that is counted or emphasised, or anything called magic.
    fn ordinary(&self, at: usize) -> Option<(Span, Option<Bonus>, Option<String>)> {
        let word = self.words[at];
        let is_stressed = self.plain.stress(word.start).is_some_and(|stress| stress.start == word.start);
        let mut scan = Scan::new(self.plain, word.start..self.end);
        let first = match word.text {
            _ if word.may_count() && count::before_name(&mut scan).is_some() => self.word_after(at, scan.at),
            "a" | "an" => at + 1,
            _ if is_stressed || says_magic(word.text) => at,
            _ => return None,
        };
        let run = self
            .words
            .iter()
            .skip(first)
            .take(self.run(first, 4))
            .take_while(|word| word.text != "of")
            .count();
        let is_idle = self
            .lead(at, Gap::Space)
            .take(2)
            .any(|before| matches!(self.text(before), "like" | "as" | "of" | "without" | "no" | "if"));
        let is_spoilt = (first..first + run).any(|at| SPOILT.has(self.text(at)));
        if is_idle || is_spoilt || (first > at && self.words.get(first)?.gap != Gap::Space) {
            return None;
        }
        // The item is the noun of its phrase: "a leather pouch" is not armour.
        let ends_phrase = |end: &usize| {
            *end == first + run
                || self.text(*end).ends_with("ed")
                || self.text(*end).ends_with("ing")
                || (self.text(*end).ends_with('s') && word.text.starts_with('a'))
                || self.text(end - 1).ends_with('s')
        };
        for end in (first + 1..=first + run).rev().filter(ends_phrase) {
            if self.text(end) == "of"
                && self.with_of(end - 1).is_some()
                && (MAGIC.has_noun(self.text(end - 1)) || ARMS.has_noun(self.text(end - 1)))
            {
                return None;
            }
            let listed = (first.max(end.saturating_sub(3))..end).find_map(|start| self.listed(start..end));
            let listed = listed.filter(|_| {
                !matches!(
                    self.text(end - 1).trim_end_matches('s'),
                    "chain" | "plate" | "leather" | "blade" | "scale" | "bolt"
                ) || self.text(end.saturating_sub(2)) == "crossbow"
            });
            let is_magic = (first..end - 1).any(|at| says_magic(self.text(at)));
            if listed.is_some()
                || (is_magic && (MAGIC.has_noun(self.text(end - 1)) || ARMS.has_noun(self.text(end - 1))))
            {
                return Some((first..end, None, listed));
            }
        }
        None
    }
}
