//! One entry of a list of gear, taken apart: `3 gems (50 gp each)`, `Torches (6)`, `wand, 7 charges`.

use crate::{
    content::{Coins, HOLDERS, how_many, leading_count, measure, trailing_count},
    engine::prelude::*,
    language::{Word, joined, split_words},
};

#[derive(Clone, Copy, Debug)]
pub struct Price {
    pub sum: Money,
    /// Whether it says that this is for each one.
    pub each: bool,
    /// Whether it says that this is for them all.
    pub total: bool,
}

#[derive(Debug, Default)]
pub(super) struct Label {
    pub name: String,
    pub count: Option<Expr>,
    pub all: bool,
    pub price: Option<Price>,
    pub charges: Option<Small>,
    pub quoted: bool,
    /// A sum that followed the name with nothing to say that it is a price.
    pub loose_sum: Option<String>,
}

/// A number before one of these describes the item, as in "2 man tent".
const DESCRIBING: &[&str] = &[
    "handed", "headed", "sided", "legged", "year", "man", "person", "leaf", "inch", "yard", "gallon", "lb",
    "pound", "oz", "carat",
];
const ARTICLES: &[&str] = &[
    "the",
    "his",
    "her",
    "their",
    "its",
    "my",
    "some",
    "of",
    "and",
    "another",
    "more",
    "extra",
    "additional",
];

impl Label {
    /// Takes parts off either end, until what is left is a `known` name or has no more to give.
    pub fn read(entry: &str, known: &dyn Fn(&str) -> bool) -> Result<Self, Refusal> {
        const MOST_PARTS: usize = 10;
        let words = split_words(entry);
        if let Some(key) = words.iter().find_map(|word| word.key.as_ref()) {
            refuse!("An item in a list takes no {key}=. Use give for that one.");
        }
        let (quoted, sealed) = (Word::any_quoted(&words), words.first().is_some_and(|word| word.quoted));
        let name = joined(&words);
        let mut label = Self {
            name: if quoted {
                name
            } else {
                name.trim_end_matches('.')
                    .replace("+ ", "+")
                    .replace('[', "(")
                    .replace(']', ")")
                    .replace(".)", ")")
            },
            quoted,
            ..Self::default()
        };
        for _ in 0..MOST_PARTS {
            let name = label.name.clone();
            let rest = if known(&name) { None } else { label.peel_back(&name, known)? };
            match rest
                .map(Ok)
                .or_else(|| (!known(&name)).then(|| label.peel_front(&name, known, sealed).transpose())?)
            {
                Some(rest) => label.name = rest?.trim_matches([' ', ',']).to_owned(),
                None => break,
            }
        }
        if label.count.as_ref().and_then(Expr::constant) == Some(0) {
            refuse!("A count is at least 1.");
        }
        Ok(label)
    }

    /// For where dice will not do.
    pub fn fixed_count(&self) -> Result<Option<i64>, Refusal> {
        match self.count.as_ref().map(Expr::constant) {
            Some(None) => refuse!("Roll for how many first, and then give the number."),
            count => Ok(count.flatten()),
        }
    }

    /// For "2 quivers of 20 arrows".
    fn multiply<'a>(&mut self, by: i64, rest: &'a str) -> Result<&'a str, Refusal> {
        let count = self.fixed_count()?.unwrap_or(1);
        self.count = Some(Expr::number(count.saturating_mul(by)));
        Ok(rest)
    }

    /// "A" and "one" give way to a real count.
    fn count(&mut self, count: Expr) -> Result<(), Refusal> {
        match &self.count {
            Some(_) if count.constant() == Some(1) => {}
            Some(old) if old.constant() != Some(1) => {
                refuse!("That gives two counts, {old} and {count}. Give one.")
            }
            _ => self.count = Some(count),
        }
        Ok(())
    }

    fn peel_front(
        &mut self,
        name: &str,
        known: &dyn Fn(&str) -> bool,
        sealed: bool,
    ) -> Result<Option<String>, Refusal> {
        let Some((first, rest)) = name.split_once(' ') else { return Ok(None) };
        let is = |words: &[&str]| !sealed && words::has_word(first, words);
        let inside = words::without(rest, &["of", "with"]);
        // "500 gp ruby" has a value, and "5 gold rings" a count.
        let mut splits = name.match_indices(' ').take(2).map(|(at, _)| name.split_at(at));
        let valued = splits.find_map(|(sum, rest)| {
            Some((Money::try_from(Coins::with_unit(sum).filter(|_| sum.ends_with(['p', 'P']))?).ok()?, rest))
        });
        let counted = leading_count(name).filter(|(_, rest)| {
            measure(name).is_none()
                && !rest.split_once([' ', '-']).is_some_and(|(unit, _)| words::has_word(unit, DESCRIBING))
                && (!sealed || known(rest))
        });
        let rest = match (valued.filter(|_| !sealed && self.price.is_none()), counted) {
            (Some((sum, rest)), _) => {
                self.price = Some(Price { sum, each: true, total: false });
                words::without(rest, &["worth", "of"])
            }
            (_, Some((count, rest))) => self.count(count).map(|()| rest)?,
            _ if is(ARTICLES) => rest,
            _ if is(&["all", "both"]) => {
                self.all = true;
                rest
            }
            _ if is(&["pair", "pairs", "brace"]) && known(inside) => self.multiply(2, inside)?,
            // "Quivers of 20 arrows".
            _ if !sealed && words::find_exact(first, HOLDERS).is_some() => {
                let Some((count, rest)) = leading_count(inside).filter(|(_, rest)| known(rest)) else {
                    return Ok(None);
                };
                let Some(count) = count.constant() else { return Ok(None) };
                self.multiply(count, rest)?
            }
            _ => return Ok(None),
        };
        Ok(Some(rest.to_owned()))
    }

    fn peel_back(&mut self, name: &str, known: &dyn Fn(&str) -> bool) -> Result<Option<String>, Refusal> {
        if let Some((rest, count)) = trailing_count(name) {
            return self.count(count).map(|()| Some(rest.to_owned()));
        }
        let bracketed = name.strip_suffix(')').and_then(|open| open.rsplit_once('('));
        let mut ends: Vec<_> =
            name.rmatch_indices(' ').take(7).map(|(at, _)| (&name[..at], &name[at + 1..])).collect();
        ends.reverse();
        for (rest, end) in bracketed.map_or(ends, |bracketed| vec![bracketed]) {
            let rest = rest.trim_end_matches([' ', ',', '-', ':']);
            if rest.is_empty() {
                continue;
            }
            if let Some((more, last)) = end.rsplit_once(", ").filter(|_| bracketed.is_some()) {
                return Ok(self.is_detail(last).then(|| format!("{rest} ({more})")));
            }
            if self.is_detail(end) {
                self.loose_sum =
                    Coins::with_unit(end).filter(|_| bracketed.is_none()).map(|_| end.to_owned());
                if words::has_word(rest.rsplit(' ').next().unwrap_or(rest), &["of", "containing", "holding"])
                {
                    refuse!("'{name}' holds coins. List them on their own, as in: sack, {end}");
                }
                return Ok(Some(rest.to_owned()));
            }
            // "rope (50 ft)" is 50 ft of rope, and "sword (+1)" a sword +1.
            let turned = format!("{end} {rest}");
            let is_adjective = bracketed.is_some() && end.starts_with(char::is_alphabetic) && known(&turned);
            if is_adjective
                || (measure(end).is_some_and(|(.., of)| of.is_empty()) && (known(&turned) || known(rest)))
            {
                return Ok(Some(turned));
            }
            if let Some((count, holder)) = leading_count(end).filter(|_| bracketed.is_some())
                && words::find_exact(holder, HOLDERS).is_some()
            {
                return self.count(count).map(|()| Some(format!("{holder} of {rest}")));
            }
            if bracketed.is_some() && end.starts_with(['+', '-']) {
                return Ok(Some(format!("{rest} {end}")));
            }
            if end.starts_with(|c: char| c.is_ascii_digit())
                && known(rest)
                && let Ok(count) = how_many(end)
                && count.is_number()
            {
                return self.count(count).map(|()| Some(rest.to_owned()));
            }
        }
        Ok(None)
    }

    /// Takes "7 charges" or "worth 50 gp each".
    fn is_detail(&mut self, text: &str) -> bool {
        let text = text.to_lowercase();
        let charges = words::without(&text, &["with"]).trim_end_matches(" left").trim_end_matches('s');
        let charges = ["charge", "dose", "use"].iter().find_map(|unit| charges.strip_suffix(unit));
        if let Some(charges) = charges.and_then(|count| count.parse().ok()).filter(|_| self.charges.is_none())
        {
            self.charges = Some(charges);
            return true;
        }
        let one = [" each", " ea", " apiece"].iter().find_map(|each| text.strip_suffix(each));
        let all = [" total", " in total", " in all", " altogether"]
            .iter()
            .rev()
            .find_map(|total| text.strip_suffix(total));
        let priced = one.or(all).unwrap_or(&text);
        let sum = words::without(priced, &["worth", "for", "at", "@", "valued", "value", "costing"]);
        let coins = if sum.len() < priced.len() { sum.parse().ok() } else { Coins::with_unit(sum) };
        let sum = coins.and_then(|coins| Money::try_from(coins).ok()).filter(|_| self.price.is_none());
        let each = one.is_some() || priced.starts_with("at ") || priced.starts_with('@');
        sum.map(|sum| self.price = Some(Price { sum, each, total: all.is_some() })).is_some()
    }
}
