//! Whose stat line it is, and how many there are, from the words before it.

use super::blocks::Block;
use crate::{
    adventure::reader::{
        count,
        known::Known,
        scanning::{BULLET, Gap, Plain, SMALL_WORDS, Scan, Span, Word, is_letter, is_plural, words},
    },
    values::dice::Expr,
};

const NEAR: usize = 160;
const FAR: usize = 1200;

#[derive(Default)]
pub struct Name {
    pub text: String,
    pub count: Option<Expr>,
    /// Where the count is written.
    pub counted: Option<Span>,
    /// Where the count and name start, if they lead straight into the stat line.
    pub start: Option<usize>,
    pub is_guess: bool,
}

/// Nothing before `floor` belongs to this stat line.
pub fn name(plain: &Plain, block: &Block, floor: usize, known: &dyn Known) -> Name {
    let reader = NameFinder { plain, known, floor: floor.min(block.span.start) };
    if let Some(cell) = block.name.clone() {
        let own = NameFinder { floor: cell.start, ..reader }.beside(cell.end, false);
        return own.or_else(|| reader.title_above(cell.start)).unwrap_or_default();
    }
    // In "Bob (a dwarf, AC 4)" the name is outside, and in "(4 rats: AC 7)" inside.
    let start = block.span.start;
    let outside = block.bracket.filter(|&bracket| {
        let is_counted = count::before_name(&mut Scan::new(plain, bracket + 1..start)).is_some();
        !is_counted && b",;".contains(&plain.before(plain.back(start, b"")))
    });
    let start = outside.unwrap_or(start).max(reader.floor);
    let end = plain.back(start, b":([{-|,;=*~.>#\x02").max(reader.floor);
    let gap = plain.bytes(end..start);
    let is_apart =
        block.bracket.is_none() && (gap.contains(&b'.') || (gap.contains(&b'\n') && !gap.contains(&b':')));
    reader
        .beside(end, is_apart)
        .or_else(|| reader.title_above(start))
        .or_else(|| reader.mentioned(start))
        .unwrap_or_default()
}

#[derive(Clone, Copy)]
struct NameFinder<'a> {
    plain: &'a Plain<'a>,
    known: &'a dyn Known,
    floor: usize,
}

impl NameFinder<'_> {
    /// The name that ends here. One that stands apart from its stat line has to look like a title.
    fn beside(&self, end: usize, is_apart: bool) -> Option<Name> {
        let (end, after) = self.count_after(end);
        let words = words(self.plain, self.clause_start(end)..end);
        let mut name = self.title(&words, if is_apart { 5 } else { 8 });
        if !is_apart {
            let stressed = self.stressed(&words);
            let reaches = stressed.as_ref().is_some_and(|(_, last)| *last >= end);
            name = if reaches || name.is_none() { stressed.map(|found| found.0) } else { name };
            name = name.or_else(|| self.counted(&words)).or_else(|| self.last_words(&words));
        }
        let mut name = name?;
        if let Some((count, span)) = after.filter(|_| name.count.is_none()) {
            (name.count, name.counted) = (Some(count), Some(span));
        }
        Some(name)
    }

    /// Takes `(4)`, `x4`, `2d6` and remarks in brackets off the end of a name.
    fn count_after(&self, mut end: usize) -> (usize, Option<(Expr, Span)>) {
        let (plain, mut found) = (self.plain, None);
        for _ in 0..3 {
            let near = self.floor.max(end.saturating_sub(60))..end;
            let is_aside = b")]".contains(&plain.before(end));
            let opens = |at: &usize| {
                if is_aside { b"([".contains(&plain.byte(*at)) } else { plain.byte(*at) == b' ' }
            };
            let Some(start) = near.rev().find(opens) else { break };
            let inside = start + 1..end - usize::from(is_aside);
            let count = count::alone(Scan::new(plain, inside.clone()));
            let before = plain.back(start, b",:-|").max(self.floor);
            let is_times = plain.lower(before.saturating_sub(2)..before) == " x";
            // The 2 of "Orc 2" is its name.
            let is_marked =
                is_times || plain.byte(inside.start) == b'x' || plain.bytes(before..start).contains(&b'|');
            if !is_aside && count.as_ref().is_none_or(|count| count.constant().is_some() && !is_marked) {
                break;
            }
            found = found.or(count.map(|count| (count, inside)));
            end = if is_times { plain.back(before - 1, b"").max(self.floor) } else { before };
        }
        (end, found)
    }

    fn clause_start(&self, end: usize) -> usize {
        let plain = self.plain;
        let floor = self.floor.max(end.saturating_sub(NEAR));
        let breaks = |&at: &usize| match plain.byte(at) {
            b'.' | b'!' | b'?' => plain.byte(at + 1).is_ascii_whitespace() && !self.is_honorific(at),
            b'-' => plain.before(at) == b'-' || (plain.before(at) == b' ' && plain.byte(at + 1) == b' '),
            b'\n' => !self.wraps(at),
            byte => b":;|([\t".contains(&byte) || byte == BULLET,
        };
        (floor..end).rev().find(breaks).map_or(floor, |at| at + 1)
    }

    fn is_honorific(&self, stop: usize) -> bool {
        let before = self.plain.lower(stop.saturating_sub(4)..stop);
        ["st", "mr", "dr", "mrs", "sgt", "lt"]
            .contains(&before.rsplit([' ', '\n']).next().unwrap_or_default())
    }

    /// Whether a sentence runs on over this line break.
    fn wraps(&self, at: usize) -> bool {
        let plain = self.plain;
        let first = Scan::new(plain, at + 1..plain.end()).spaces().peek();
        let above = words(plain, self.floor.max(at.saturating_sub(24)).min(at)..at);
        above.last().filter(|last| plain.bytes(last.end..at).trim_ascii().is_empty()).is_some_and(|last| {
            let is_count = above.len() > 1
                && !last.is_plain()
                && count::before_name(&mut Scan::new(plain, last.start..at)).is_some();
            first.is_ascii_lowercase()
                || (is_letter(first) && is_count)
                || (first > b'/' && SMALL_WORDS.has(last.text))
        })
    }

    /// The count that starts at this word, and the word after it.
    fn count_at(&self, words: &[Word], index: usize) -> Option<(Expr, Span, usize)> {
        let start = words[index].start;
        let mut scan = Scan::new(self.plain, start..words.last()?.end);
        let count = count::before_name(&mut scan)?;
        let next = words.iter().position(|word| word.start >= scan.at)?;
        Some((count, start..scan.at, next))
    }

    fn named(&self, words: &[Word], count: Option<(Expr, Span)>, leads: bool) -> Option<Name> {
        let opening = words.first()?.start;
        // A template's `{@mood}` is no part of the name.
        let is_idle = |word: &&Word| {
            matches!(word.text, "a" | "an" | "the") || b"@$".contains(&self.plain.before(word.start))
        };
        let words = &words[words.iter().take_while(is_idle).count()..];
        let span = words.first()?.start..words.last()?.end;
        self.plain.bytes(span.clone()).iter().copied().any(is_letter).then_some(())?;
        let (count, counted) = count.unzip();
        let start = leads.then(|| counted.as_ref().map_or(opening, |span| span.start));
        Some(Name { text: self.plain.shown(span), count, counted, start, is_guess: false })
    }

    /// A clause that is nothing but a count and a name.
    fn title(&self, words: &[Word], most: usize) -> Option<Name> {
        let words = &words[usize::from(matches!(words.first()?.text, "and" | "with" | "plus" | "or"))..];
        let count = words.first().and_then(|_| self.count_at(words, 0));
        let rest = &words[count.as_ref().map_or(0, |count| count.2)..];
        let fits = |(index, word): (usize, &Word)| match word.text {
            "the" | "of" => true,
            "a" | "an" => index == 0,
            _ if word.is_numeric() => index > 0 && self.count_at(rest, index).is_none(),
            _ => word.is_plain() && (index == 0 || self.count_at(rest, index).is_none()),
        };
        let is_sentence = rest.len() > 4
            && !rest.iter().skip(1).any(|word| self.plain.byte(word.start).is_ascii_uppercase());
        let is_label = matches!(rest, [word] if matches!(word.text, "stats" | "statistics" | "monster" | "monsters" | "each"));
        (rest.len() <= most && !is_sentence && !is_label && rest.iter().enumerate().all(fits))
            .then_some(())?;
        self.named(rest, count.map(|count| (count.0, count.1)), true)
    }

    /// The last emphasised words, and where they end.
    fn stressed(&self, words: &[Word]) -> Option<(Name, usize)> {
        let stress = words.iter().rev().take(8).find_map(|word| self.plain.stress(word.start))?;
        let first = words.iter().position(|word| word.start >= stress.start)?;
        let last = words.iter().rposition(|word| word.start < stress.end)?;
        let after = &words[last + 1..];
        // "**Bob** and two dogs" has moved on to the dogs, and "**3** orcs" has not named them yet.
        if after.first().is_some_and(|word| word.is_plain() && word.gap == Gap::Space)
            || self.counted(after).is_some()
        {
            return None;
        }
        let mut name = self.title(&words[first..=last], 8)?;
        let counts = |index: usize| {
            let (count, span, next) = self.count_at(words, index)?;
            let between = words.get(next..first)?;
            between.iter().all(Word::is_plain).then_some((count, span, next))
        };
        if let Some((count, span, _)) =
            (first.saturating_sub(4)..first).find_map(counts).filter(|_| name.count.is_none())
        {
            (name.start, name.count, name.counted) = (Some(span.start), Some(count), Some(span));
        }
        Some((name, stress.end))
    }

    /// In "3 orcs armed with 2 spears" it is the orcs.
    fn counted(&self, words: &[Word]) -> Option<Name> {
        let mut best = None;
        let mut index = 0;
        while index < words.len() {
            let article = matches!(words[index].text, "a" | "an").then_some(index + 1);
            let count = self.count_at(words, index);
            let is_gear = index > 0
                && matches!(
                    words[index - 1].text,
                    "with" | "wielding" | "carrying" | "wearing" | "in" | "on" | "at" | "around"
                );
            let Some(next) = count.as_ref().map(|count| count.2).or(article) else {
                index += 1;
                continue;
            };
            let is_part =
                |(at, word): &(usize, &Word)| word.is_plain() && (*at == 0 || word.gap == Gap::Space);
            let run =
                &words[next..next + words[next..].iter().enumerate().take(4).take_while(is_part).count()];
            // What follows a plural is what they are doing.
            let plural = run.iter().position(|word| is_plural(word.text));
            let listed = (0..run.len()).rev().find(|&at| self.known.monster(run[at].text).is_some());
            let run = &run[..plural.filter(|_| count.is_some()).map_or(run.len(), |at| at + 1)];
            let reaches = next + run.len() == words.len();
            let rank = (reaches && !is_gear, listed.is_some(), !is_gear, count.is_some());
            let name = self.named(run, count.map(|count| (count.0, count.1)), true);
            if name.is_some() && best.as_ref().is_none_or(|(best, _)| rank > *best) {
                best = Some((rank, name));
            }
            index = next;
        }
        let (rank, name) = best?;
        // "a room where Grub sleeps" names nobody.
        name.filter(|_| rank.0 || rank.1 || (rank.2 && rank.3))
    }

    fn last_words(&self, words: &[Word]) -> Option<Name> {
        let mut start = words.len();
        while start > 0 && words.len() - start < 3 && words[start - 1].is_plain() {
            start -= 1;
            if words[start].gap != Gap::Space {
                break;
            }
        }
        self.named(&words[start..], None, true).filter(|name| !name.text.to_lowercase().starts_with("stat"))
    }

    /// A bestiary puts a description between the name and the figures.
    fn title_above(&self, start: usize) -> Option<Name> {
        let plain = self.plain;
        let floor = self.floor.max(start.saturating_sub(FAR));
        let mut end = (floor..start).rev().find(|&at| plain.byte(at) == b'\n')?;
        loop {
            let start = (floor..end).rev().find(|&at| plain.byte(at) == b'\n').map_or(floor, |at| at + 1);
            let is_whole = start == 0 || plain.before(start) == b'\n';
            let line = plain.trim(start..end, b"#>*:");
            let is_heading = plain.byte(start) == b'#';
            let is_title = plain.byte(line.start).is_ascii_uppercase()
                && line.len() < 40
                && !b".,".contains(&plain.before(line.end))
                && !plain.bytes(line.clone()).contains(&b':');
            if is_whole && (is_heading || is_title) {
                let name = Self { floor: line.start, ..*self }.beside(line.end, true);
                if name.is_some() || is_heading {
                    return name.map(|name| Name { start: None, ..name });
                }
            }
            end = start.checked_sub(1).filter(|end| *end > floor)?;
        }
    }

    /// The last creature that the prose above spoke of.
    fn mentioned(&self, start: usize) -> Option<Name> {
        let words = words(self.plain, self.floor.max(start.saturating_sub(FAR / 2))..start);
        let is_listed = |word: &Word| word.is_plain() && self.known.monster(word.text).is_some();
        let is_stressed = |word: &Word| word.is_plain() && self.plain.stress(word.start).is_some();
        let is_repeated = |word: &Word| {
            is_stressed(word) && words.iter().any(|later| later.start > word.start && later.text == word.text)
        };
        let last = words
            .iter()
            .rposition(is_listed)
            .or_else(|| words.iter().rposition(is_repeated))
            .or_else(|| words.iter().rposition(is_stressed))?;
        let near = &words[last.saturating_sub(4)..=last];
        let name = self
            .stressed(near)
            .map(|found| found.0)
            .or_else(|| self.counted(near))
            .or_else(|| self.named(&words[last..=last], None, false))?;
        Some(Name { start: None, is_guess: true, ..name })
    }
}
