//! Sums of money, and the valuables that they are the worth of.

use super::phrases::TreasureFinder;
use crate::{
    adventure::reader::{
        count,
        document::PrintedFind,
        scanning::{Gap, Scan, Span, WordSet, is_plural, is_wordy},
    },
    values::{CoinName, Pile, dice::Expr},
};

static PRICES: WordSet = WordSet::new("for cost pay charge demand ask fee toll price fine bribe owe bet per");
static WORTH: WordSet = WordSet::new("worth valued value");
static CONTAINERS: WordSet = WordSet::new(
    "chest box coffer sack bag pouch purse pot jar urn strongbox coin pile hoard treasure total home",
);
static PRECIOUS: WordSet = WordSet::new(
    "gem gemstone jewel jewelry jewellery pearl ruby rubies emerald sapphire diamond opal garnet topaz amethyst \
     agate jade amber onyx coral necklace bracelet ring brooch crown circlet tiara goblet chalice cup statuette \
     idol figurine tapestry silver gold golden ivory platinum silk fur",
);

fn coin(scan: &mut Scan) -> Option<CoinName> {
    let start = scan.skip(b"}").at;
    let coin = scan.read(CoinName::read)?;
    match scan.plain.lower(start..scan.at) {
        "g" | "s" | "c" | "e" | "p" | "silvers" => None,
        dotted if dotted.contains('.') => Some(coin),
        short if short.len() <= 3 => Some(coin).inspect(|_| _ = scan.eat("'s")),
        // "3 silver cups" are not coins.
        _ if scan.eat_word(&["pieces", "piece", "coins", "coin", "pcs", "crowns", "pennies"]) => Some(coin),
        _ => Some(coin).filter(|_| {
            matches!({ *scan }.spaces().word(), "" | "and" | "each" | "in" | "apiece" | "or" | "on")
        }),
    }
}

impl TreasureFinder<'_> {
    pub fn sum(&mut self, at: usize) -> Option<usize> {
        let (plain, word) = (self.plain, self.words[at]);
        let mut scan = Scan::new(plain, word.start..self.end);
        let amount = count::figure(&mut scan).filter(|amount| amount.constant() != Some(0))?;
        let coin = coin(&mut scan).filter(|_| !b"+#/".contains(&plain.before(word.start)))?;
        let end = scan.at;
        scan.eat(".");
        let says_value = scan.eat_word(&["value"]);
        let says_each = scan.eat_word(&["each", "apiece", "ea"]) && !is_wordy({ scan }.spaces().peek());
        let sentence = || {
            (at.saturating_sub(12)..at).rev().take_while(|&before| self.words[before + 1].gap < Gap::Sentence)
        };
        let each = says_each
            || sentence().any(|before| {
                self.text(before) == "each"
                    && self.text(before + 1) != "and"
                    && self.words[before + 1].gap == Gap::Space
            });
        let money = Pile::new(amount, coin, each);
        let stated = self.lead(at, Gap::Clause).take(4).find(|&before| WORTH.has(self.text(before)));
        let is_bracketed =
            plain.before(word.start) == b'(' && (says_value || says_each || scan.next_mark() == b')');
        let is_tagged = word.gap == Gap::Comma && (says_each || plain.byte(end) == b'.');
        let thing = match stated {
            Some(worth) => self
                .thing(worth, true)
                .filter(|thing| !self.is_setting(thing))
                .or_else(|| self.precious(worth))
                .or_else(|| self.thing(worth, true)),
            None if is_bracketed => {
                self.thing(at, false).filter(|thing| !CONTAINERS.has_noun(self.text(thing.end - 1)))
            }
            None if is_tagged => self.tagged(at),
            // "A 500 gp ruby".
            None => return self.priced(at, end, money),
        };
        match thing {
            Some(thing) => {
                let (count, first) = self.count_before(thing.start);
                let name = plain.shown(self.words[thing.start].start..self.words[thing.end - 1].end);
                self.push(
                    self.words[first].start..end,
                    PrintedFind::Valuable { name, count, worth: money },
                    at,
                )
            }
            None if stated.is_some() => self.push(
                word.start..end,
                PrintedFind::Valuable { name: "valuable".into(), count: Expr::ONE, worth: money },
                at,
            ),
            None => self.push(word.start..end, PrintedFind::Money(money), at),
        }
    }

    /// A sum with no thing before it, which may be a price, or be followed by the thing that it values.
    fn priced(&mut self, at: usize, end: usize, money: Pile) -> Option<usize> {
        let next = self.word_after(at, end);
        if self.lead(at, Gap::Space).take(2).any(|before| PRICES.has_noun(self.text(before)))
            || self.text(next) == "per"
        {
            return Some(next);
        }
        let says_worth = self.text(next) == "worth" && self.text(next + 1) == "of";
        let first = next + 2 * usize::from(says_worth);
        let run = self
            .words
            .iter()
            .skip(first)
            .take(3)
            .take_while(|word| word.is_plain() && word.gap == Gap::Space);
        let last = run.enumerate().filter(|(_, word)| says_worth || PRECIOUS.has_noun(word.text)).last();
        let Some((_, last)) = last else {
            return self.push(self.words[at].start..end, PrintedFind::Money(money), at);
        };
        let (count, start) = self.count_before(at);
        let name = self.plain.shown(self.words[first].start..last.end);
        let worth = Pile { each: count != Expr::ONE, ..money };
        self.push(self.words[start].start..last.end, PrintedFind::Valuable { name, count, worth }, at)
    }

    /// The words that name what a worth at `at` belongs to.
    fn thing(&self, at: usize, is_stated: bool) -> Option<Span> {
        let is_link = |at: &usize| {
            matches!(
                self.text(*at),
                "is" | "are"
                    | "each"
                    | "which"
                    | "that"
                    | "be"
                    | "would"
                    | "might"
                    | "and"
                    | "a"
                    | "total"
                    | "with"
                    | "all"
                    | "it"
                    | "they"
            )
        };
        let last = self
            .lead(at, Gap::Clause)
            .find(|at| !is_stated || !is_link(at))
            .filter(|&last| self.words[last].is_plain())?;
        let start_of = |last: usize| {
            self.lead(last, Gap::Space)
                .take(3)
                .take_while(|&at| self.words[at].is_plain() && !self.is_count(at))
                .last()
                .unwrap_or(last)
        };
        let mut start = start_of(last);
        // "The vase is finely made and worth" is about the vase.
        if start >= self.free + 2 && matches!(self.text(start - 1), "is" | "are") && is_stated {
            return self.thing(start - 1, false);
        }
        // "A necklace of pearls", and "a cup set with garnets".
        if start >= self.free + 2
            && matches!(self.text(start - 1), "of" | "with")
            && self.words[start].gap == Gap::Space
        {
            let head = start - 2;
            let is_holder = self.text(start - 1) == "with" && CONTAINERS.has_noun(self.text(head));
            if self.words[head].is_plain()
                && !is_holder
                && !matches!(self.text(head), "pair" | "filled" | "full")
            {
                start = start_of(head);
            }
        }
        Some(start..last + 1)
    }

    /// The "teeth" of "six pearls for teeth".
    fn is_setting(&self, thing: &Span) -> bool {
        let mut lead = self
            .lead(thing.start, Gap::Space)
            .map(|at| self.text(at))
            .skip_while(|word| matches!(*word, "a" | "the" | "its"));
        lead.next().is_some_and(|word| matches!(word, "for" | "on" | "in" | "as" | "from" | "around"))
    }

    /// The nearest precious thing in the sentence.
    fn precious(&self, at: usize) -> Option<Span> {
        let word = self.lead(at, Gap::Bracket).find(|&at| PRECIOUS.has_noun(self.text(at)))?;
        let noun = usize::from(
            self.run(word, 2) == 2
                && self.text(word + 1) != "of"
                && !is_plural(self.text(word))
                && word + 1 < at,
        );
        self.thing(word + noun + 1, false)
    }

    /// "A walnut **cradle**, finely carved, 80 gp."
    fn tagged(&self, at: usize) -> Option<Span> {
        let is_named = |at: &usize| {
            self.plain.stress(self.words[*at].start).is_some() || PRECIOUS.has_noun(self.text(*at))
        };
        let is_listed = self.lead(at, Gap::Comma).any(|at| {
            CONTAINERS.has_noun(self.text(at)) || matches!(self.text(at), "contains" | "holds" | "has")
        });
        self.thing(self.lead(at, Gap::Comma).find(is_named).filter(|_| !is_listed)? + 1, false)
    }
}
