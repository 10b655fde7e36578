//! Marks sums of money, as coins or as the worth of the thing that they stand beside.

use super::{
    mark::{Mark, Marked, PrintedFind},
    passage::Passage,
    unknown_names::is_description,
};
use crate::{
    adventure::reader::prelude::*,
    values::{CoinName, Money, Pile},
};

const WORTH: &[&str] = &["worth", "valued", "value", "valuing"];
/// How many phrases back the thing that a worth belongs to may stand.
const MOST_PHRASES_BACK: usize = 6;

/// A sum as it is written.
struct Sum {
    pile: Pile,
    /// The indices of its first word and its last.
    first: usize,
    last: usize,
    end: usize,
    /// The index of the first word that no earlier sum has taken.
    free: usize,
}

fn is_material(word: &str) -> bool {
    is_word_of(word, Valuables) && !is_plural(word)
}

fn coin(lexer: &mut Lexer) -> Option<CoinName> {
    let start = lexer.skip(" }").position();
    let coin = CoinName::read(lexer)?;
    let is_coin = match lexer.since(start) {
        "g" | "s" | "c" | "e" | "p" | "silvers" => false,
        short if short.len() <= 3 => true,
        _ if lexer.eat_word(&["pieces", "piece", "coins", "coin", "pcs", "crowns", "pennies"]) => true,
        // "3 silver cups" and "7 gold-plated spears" are not coins.
        // Nor are "2 silver and ivory armlets".
        _ if lexer.look_ahead(|after| after.eat_word(&["and"]) && is_material(after.next_word())) => false,
        _ => {
            !lexer.next_is_any("-")
                && (matches!(lexer.next_word(), "" | "apiece") || is_word_of(lexer.next_word(), SmallWords))
        }
    };
    is_coin.then_some(coin)
}

/// Reads a sum such as `2d6 × 100 cp` or `12.5 gp`. A part of a coin makes the whole sum one of copper.
fn pile(lexer: &mut Lexer) -> Option<Pile> {
    let start = lexer.position();
    let amount = figures::amount(lexer)?;
    let has_part = lexer.attempt(|lexer| lexer.eat(".").then(|| text::digits(lexer))?).is_some();
    let pile = Pile::new(amount, coin(lexer)?, false);
    if !has_part {
        return Some(pile);
    }
    let copper = lexer.since(start).parse::<Money>().ok()?.copper();
    Some(Pile::new(Expr::number(copper), CoinName::read(&mut Lexer::new("cp"))?, false))
}

/// Reads a typed text that is nothing but a sum.
pub fn typed_sum(text: &str) -> Option<Pile> {
    Lexer::read_all(&text.to_lowercase(), pile)
}

impl Passage<'_> {
    /// The sums of the passage, in order. `creatures` is the size of the place's only sure group, if it has one.
    pub fn sums(&self, creatures: Option<i64>) -> Vec<Mark> {
        let (mut marks, mut free) = (Vec::new(), 0);
        let mut like_prices = Vec::new();
        for index in 0..self.words.len() {
            if index >= free
                && let Some(sum) = self.sum_at(index, free)
            {
                let mark = self.worth_mark(&sum).unwrap_or_else(|| self.coins_mark(&sum, creatures));
                free = self.index_at(mark.span.end).max(sum.last + 1);
                if self.is_like_price(&sum) {
                    like_prices.push(marks.len());
                }
                marks.push(mark);
            }
        }
        for &index in &like_prices {
            marks[index].evidence.add_if(like_prices.len() > 1, Shape::PriceList);
        }
        marks
    }

    /// Whether a sum opens its line and a name follows it, as in "5 gp, short bow" and not in "50 gp in a sack".
    fn is_like_price(&self, sum: &Sum) -> bool {
        let opens_line = sum.first == 0 || self.words[sum.first].gap == Gap::Block;
        let Some(next) = self.after(sum.last, Gap::Clause).next() else { return false };
        // A word before a preposition says where the coins are, as in "50 gp loose on the floor".
        let word = &self.words[next];
        let tells_where = word.text.ends_with("ed") || is_word_of(self.joined_text(next + 1), Prepositions);
        opens_line
            && word.is_plain()
            && !word.is(Verbs)
            && (!tells_where || self.joined_text(next + 1) == "of")
    }

    fn sum_at(&self, first: usize, free: usize) -> Option<Sum> {
        let word = self.words.get(first).filter(|word| word.may_start_number())?;
        let mut lexer = self.page.lexer_from(word.start);
        let mut pile = pile(&mut lexer).filter(|_| !self.page.before(word.start).ends_with(['+', '#']))?;
        // "5 gp each night" is no share.
        let each = lexer.attempt(|lexer| {
            let is_each = lexer.skip(". /").eat_word(&["each", "apiece", "ea"]);
            (is_each && (lexer.next_word().is_empty() || is_word_of(lexer.next_word(), SmallWords)))
                .then_some(())
        });
        let is_each =
            |earlier: usize| self.text(earlier) == "each" && self.joined_word(earlier + 1).is_some();
        pile.each = each.is_some()
            || self.follows_at_sign(first)
            || self.before(first, Gap::Bracket).take(12).any(is_each);
        let end = lexer.position();
        Some(Sum { pile, first, last: self.index_at(end).max(first + 1) - 1, end, free })
    }

    /// Whether the word at `index` is a price for each, as in "4 gems @ 50 gp".
    fn follows_at_sign(&self, index: usize) -> bool {
        self.page.before(self.words[index].start).trim_end().ends_with('@')
    }

    /// The phrases before a word in its sentence, nearest first, as far back as the last sum.
    fn phrases_before(&self, index: usize, sum: &Sum) -> impl Iterator<Item = &Phrase> {
        let earliest = self.before(index, Gap::Clause).last().unwrap_or(index).max(sum.free);
        let near =
            self.phrases_up_to(index).iter().rev().take_while(move |phrase| phrase.words.start >= earliest);
        // The "apparent" of "apparent value" is no thing.
        near.filter(|phrase| !self.noun(phrase).is(Units) && !self.name_words(phrase)[0].is(Hedges))
            .take(MOST_PHRASES_BACK)
    }

    fn is_precious(&self, phrase: &Phrase) -> bool {
        self.name_words(phrase).iter().any(|word| word.is(Valuables))
    }

    /// The thing that a worth at `index` most likely belongs to. In "6 jade cups, chipped with age (10 gp
    /// each)" the nearest phrase is "age", but a preposition governs that.
    fn thing_before(&self, index: usize, sum: &Sum) -> Option<&Phrase> {
        let is_total = |next: usize| matches!(self.text(next), "total" | "altogether" | "together" | "all");
        let is_of_several = sum.pile.each || self.after(sum.last, Gap::Space).take(2).any(is_total);
        let rank = |&(distance, phrase): &(usize, &Phrase)| {
            let is_free = !is_word_of(self.word_before(phrase), Prepositions);
            let is_precious = self.is_precious(phrase);
            let is_introduced =
                phrase.determiner != Determiner::Nothing || self.words[phrase.first].gap >= Gap::Clause;
            let is_subject = is_free && (is_introduced || is_precious);
            // In "the gleam of a mirror" the thing comes last, and in "a string of pearls" first.
            let is_after_of = self.word_before(phrase) == "of" && phrase.determiner == Determiner::Article;
            let signs = [
                is_of_several && phrase.is_several(),
                distance == 0 && (is_subject || is_after_of),
                is_precious && is_free,
            ];
            (signs, [is_subject && distance < 3, is_precious, is_free], usize::MAX - distance)
        };
        // In "a bandit sleeps beside a ruby worth 50 gp", the worth is not the bandit's.
        let is_thing = |phrase: &Phrase| {
            let noun = self.noun(&self.without_verb(phrase));
            self.is_precious(phrase)
                || !(self.names.is_creature(noun) || is_description(noun) || noun.is_possessive())
        };
        let things = self.phrases_before(index, sum).enumerate().filter(|(_, phrase)| is_thing(phrase));
        things.max_by_key(rank).map(|(_, phrase)| phrase)
    }

    /// The thing that follows its worth, as in "a 500 gp ruby" and "200 gp worth of furs".
    fn thing_after(&self, sum: &Sum) -> Option<Phrase> {
        let mut later = self.after(sum.last, Gap::Space);
        let start = later.find(|index| !matches!(self.text(*index), "worth" | "of" | "in"))?;
        let is_name =
            |index: &usize| self.joined_word(*index).is_some_and(|word| word.is_plain() && !word.is(Verbs));
        let words = start..(start..start + 3).take_while(is_name).last()? + 1;
        let thing = Phrase { first: start, determiner: Determiner::Nothing, words, plus: None, level: None };
        (self.text(sum.last + 1) == "worth" || self.is_precious(&thing)).then_some(thing)
    }

    /// Makes the mark of a thing and its worth, whichever comes first. A name may be two phrases, as
    /// "string of pearls" and "silver and ivory armlets" are.
    fn valuable(&self, thing: &Phrase, sum: &Sum, shape: Shape) -> Mark {
        let next = self.phrases.get(self.phrases.partition_point(|phrase| phrase.first <= thing.first));
        let is_only_material = matches!(self.name_words(thing), [only] if is_material(only.text));
        let goes_on = |next: &&Phrase| {
            let joint = self.word_before(next);
            next.determiner == Determiner::Nothing && (joint == "of" || (joint == "and" && is_only_material))
        };
        let name = thing.words.start..next.filter(goes_on).unwrap_or(thing).words.end;
        let last =
            name.take_while(|index| !WORTH.contains(&self.text(*index))).last().unwrap_or(thing.words.start);
        let words = thing.first.min(sum.first)..=last.max(sum.last);
        let mut span = self.span(words.clone());
        let is_bracket_open =
            self.page.text(&span).contains('(') && self.page.lexer_from(span.end).next_is_any(")");
        span.end = span.end.max(sum.end) + usize::from(is_bracket_open);
        let mut evidence = self.evidence(shape, Subject::Finds, words);
        evidence.add_if(sum.pile.each && thing.count().is_none(), Shape::EachOfUnknown);
        let (name, count) =
            (self.page.quote(self.span(thing.words.start..=last)), thing.count().unwrap_or(Expr::ONE));
        Mark {
            span,
            what: Marked::Find(PrintedFind::Valuable { name, count, worth: sum.pile.clone() }),
            evidence,
        }
    }

    fn plain_mark(&self, sum: &Sum, find: PrintedFind, shape: Shape) -> Mark {
        let evidence = self.evidence(shape, Subject::Finds, sum.first..=sum.last);
        Mark { span: self.words[sum.first].start..sum.end, what: Marked::Find(find), evidence }
    }

    /// The phrase that ends just before a sum, unless it is a container, which holds coins and has no worth.
    fn thing_beside(&self, sum: &Sum) -> Option<&Phrase> {
        let nearest =
            self.phrases_before(sum.first, sum).next().filter(|phrase| phrase.words.end == sum.first)?;
        (!self.noun(nearest).is(Containers) || (self.opens_bracket(sum.first) && self.is_precious(nearest)))
            .then_some(nearest)
    }

    /// Whether a sum follows a thing with nothing between, as in "a gold cup, 50 gp". In a list of sums each is coins.
    fn may_be_worth(&self, sum: &Sum) -> bool {
        self.thing_beside(sum).is_some_and(|thing| match self.words[sum.first].gap {
            Gap::Comma => self.sum_at(sum.last + 1, 0).or_else(|| self.sum_at(sum.last + 2, 0)).is_none(),
            Gap::Space => self.is_precious(thing) || self.noun(thing).is(Things),
            Gap::Clause => self.is_precious(thing),
            _ => true,
        })
    }

    /// The mark of a sum that is the worth of a thing, if it is one.
    fn worth_mark(&self, sum: &Sum) -> Option<Mark> {
        let lead = self.before(sum.first, Gap::Clause).find(|earlier| !self.words[*earlier].is(Hedges));
        let worth = lead.filter(|lead| WORTH.contains(&self.text(*lead)));
        let is_bracketed =
            self.opens_bracket(sum.first) && self.page.lexer_from(sum.end).skip(". ").next_is_any(")");
        let is_unit_price = self.follows_at_sign(sum.first)
            || (sum.pile.each && self.text(sum.first.wrapping_sub(1)) == "at");
        if worth.is_some()
            || is_unit_price
            || self.text(sum.last + 1) == "value"
            || (is_bracketed && self.thing_beside(sum).is_some())
        {
            let nameless =
                PrintedFind::Valuable { name: "valuable".into(), count: Expr::ONE, worth: sum.pile.clone() };
            return Some(match self.thing_before(worth.unwrap_or(sum.first), sum) {
                Some(thing) => self.valuable(thing, sum, Shape::StatedWorth),
                None => self.plain_mark(sum, nameless, Shape::SumBesideThing),
            });
        }
        if let Some(thing) = self.thing_after(sum) {
            return Some(self.valuable(&thing, sum, Shape::StatedWorth));
        }
        let thing =
            self.thing_before(sum.first, sum).filter(|thing| self.is_precious(thing) || sum.pile.each)?;
        self.may_be_worth(sum).then(|| self.valuable(thing, sum, Shape::SumBesideThing))
    }

    /// Whether goods follow a sum as what it is made up of, as in "50 gp in odd items", "50 gp (inlays)" and
    /// "1 gp poker chips", but not in "50 gp in a sack".
    fn is_in_kind(&self, sum: &Sum) -> bool {
        let next = sum.last + 1;
        let goods_start = if self.joined_text(next) == "in" { next + 1 } else { next };
        let is_attached =
            self.joined_word(next).is_some_and(|word| !word.is(Verbs)) || self.opens_bracket(next);
        let goods = self.phrases.get(self.phrases_up_to(goods_start).len()).filter(|_| is_attached);
        goods.is_some_and(|goods| {
            let noun = self.noun(goods);
            goods.first == goods_start
                && goods.determiner == Determiner::Nothing
                && noun.is_plural
                && !noun.is(Containers)
        })
    }

    /// Whether a sum is its sentence's only one, and ends it after a comma, as in "A bell hangs outside, 10 gp."
    fn trails_description(&self, sum: &Sum) -> bool {
        let start = self.before(sum.first, Gap::Clause).last().unwrap_or(sum.first);
        let ends_sentence = self.after(sum.last, Gap::Clause).next().is_none();
        self.words[sum.first].gap == Gap::Comma && sum.free <= start && ends_sentence
    }

    fn coins_mark(&self, sum: &Sum, creatures: Option<i64>) -> Mark {
        let counted = self.phrases_before(sum.first, sum).find(|phrase| phrase.is_several());
        let owners =
            counted.and_then(|phrase| phrase.count()?.constant()).or(creatures).filter(|_| sum.pile.each);
        let mut mark =
            self.plain_mark(sum, PrintedFind::Money { pile: sum.pile.clone(), owners }, Shape::Coins);
        // A sum may be a worth in a bracket after anything but a container, and in a cell of a grid.
        let opening = self.before(sum.first, Gap::Comma).last().unwrap_or(sum.first);
        let follows_semicolon = self.page.before(self.words[sum.first].start).ends_with("; ");
        let ends_remark = follows_semicolon && self.page.lexer_from(sum.end).skip(". ").next_is_any(")");
        let is_bracketed = self.opens_bracket(opening)
            && opening >= sum.free
            && !is_word_of(self.text(opening.wrapping_sub(1)), Containers);
        let is_cell =
            self.page.before(mark.span.start).ends_with("| ") && self.joined_word(sum.last + 1).is_none();
        let is_detail = is_bracketed
            && if opening < sum.first {
                !sum.pile.each
            } else {
                self.page.lexer_from(sum.end).next_is_any(") ")
            };
        mark.evidence.add_if(
            self.may_be_worth(sum)
                || is_detail
                || ends_remark
                || is_cell
                || self.is_in_kind(sum)
                || self.trails_description(sum),
            Shape::SumBesideThing,
        );
        // In "3d20 gp and 4d8 sp each", the last word may be about both sums.
        let may_share_each =
            !sum.pile.each && self.sum_at(sum.last + 2, 0).is_some_and(|later| later.pile.each);
        mark.evidence.add_if((sum.pile.each && owners.is_none()) || may_share_each, Shape::EachOfUnknown);
        mark
    }
}
