//! `[N] ITEM`, against the price list or a pack.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Item, Ware, tidy_name},
    engine::prelude::*,
    language::{Param, Reading, Word, joined, quote_list, reader},
    model::{Gear, ItemId},
    words::{Miss, Named},
};

/// So many of one stack in a pack. It carries the item, with that count, because the stack may have
/// gone when an action is played again, and because the referee may grant an item that is lacking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    /// Nothing, if the name fits no stack or several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: Option<ItemId>,
    pub item: Item,
}

impl Lot {
    pub fn of(stack: ItemId, item: &Item, count: i64) -> Self {
        Self { stack: Some(stack), item: item.clone().times(count) }
    }
}

pub fn write_item(item: &Item) -> String {
    match item.count.get() {
        1 if !item.name.starts_with(|c: char| c.is_ascii_digit()) || item.name.contains(" ft ") => {
            quote_list(&item.name)
        }
        count => format!("{count} {}", quote_list(&item.name)),
    }
}

reader! {
    /// Any item, listed or not.
    AnyItem => Item, |reading| any(reading.campaign, &reading.words), |item, _| write_item(item)
}

reader! {
    /// The name of an item on the price list, and how many.
    Purchase => (String, Amount),
    |reading| {
        let wares = &reading.campaign.library.wares;
        let wanted = Wanted::read(&reading.words, wares)?;
        let ware = words::find("item on the price list", &wanted.name, wares)?;
        Ok((ware.name.clone(), Amount::clamped(wanted.count.unwrap_or(ware.bundle.get()))))
    },
    |(name, count), _| write_item(&Item::named(name).times(count.get()))
}

reader! {
    /// Something in the actor's pack.
    Carried => Lot, |reading| carried(reading), |lot, _| write_item(&lot.item)
}

reader! {
    /// An entry of a whole pack, as a sheet lists it. It is the actor's own if the whole name matches.
    OnSheet => Lot,
    |reading| {
        let none = Gear::default();
        let gear = reading.args.actor().and_then(|id| reading.campaign.pack(id).ok()).map_or(&none, |pack| &pack.gear);
        let wanted = Wanted::read(&reading.words, gear.items())?;
        Ok(match words::find_exact(&wanted.name, stacks(gear)) {
            Some((item, stack)) => Lot::of(stack, item, wanted.count_of(item)),
            None => Lot { stack: None, item: on_paper(reading.campaign, &reading.words)? },
        })
    },
    |lot, _| write_item(&lot.item)
}

impl Param<Bounded<1, 1_000>> {
    /// Tells apart the stacks that share a name.
    pub const WHICH: Self = Self::field("which");
}

fn stacks(gear: &Gear) -> impl Iterator<Item = (&Item, ItemId)> {
    gear.0.iter().map(|(id, item)| (item, *id))
}

impl Gear {
    pub fn namesakes<'a>(&'a self, name: &str) -> Vec<(&'a Item, ItemId)> {
        let name = words::fold(name);
        stacks(self).filter(|(item, _)| words::fold(&item.name) == name).collect()
    }
}

fn carried<R: Rules>(reading: &Reading<R>) -> Result<Lot, Refusal> {
    let campaign = reading.campaign;
    let gear = &campaign.pack(reading.args.actor().ok_or(Refusal::Lacks("who"))?)?.gear;
    let wanted = Wanted::read(&reading.words, gear.items())?;
    let by_alias = || {
        let listed = words::find_exact(&wanted.name, &campaign.library.wares)?;
        stacks(gear).find(|(item, _)| item.base() == listed.name)
    };
    let exact = words::find_exact(&wanted.name, stacks(gear)).or_else(by_alias);
    let first = match exact.map_or_else(|| words::find("item", &wanted.name, stacks(gear)), Ok) {
        Ok((first, _)) => first,
        Err(Miss::Unknown { .. }) => {
            return Ok(Lot {
                stack: None,
                item: any(campaign, &reading.words).or_else(|_| on_paper(campaign, &reading.words))?,
            });
        }
        Err(ambiguous) => return Err(ambiguous.into()),
    };
    let namesakes = gear.namesakes(&first.name);
    let which = reading.args.opt(Param::WHICH)?.map(|which| which.get() as usize - 1);
    Ok(match (namesakes.len(), which.and_then(|which| namesakes.get(which))) {
        (1, _) => Lot::of(namesakes[0].1, first, wanted.count_of(first)),
        (_, Some((item, stack))) => Lot::of(*stack, item, wanted.count_of(item)),
        (_, None) => Lot { stack: None, item: first.clone().times(wanted.count_of(first)) },
    })
}

struct Wanted {
    count: Option<i64>,
    name: String,
    quoted: bool,
}

impl Wanted {
    /// A leading number is a count, unless it begins a known name, as in "10 ft pole".
    fn read<T: Named>(words: &[Word], known: impl IntoIterator<Item = T>) -> Result<Self, Refusal> {
        let whole = joined(words);
        let numeric = |word: &Word| {
            !word.quoted && word.text.trim_start_matches('-').chars().all(|c| c.is_ascii_digit() || c == ',')
        };
        let measured = words.get(1).is_some_and(|word| word.is("ft") || word.is("foot"));
        let (count, name) = match words {
            [first, name @ ..]
                if numeric(first)
                    && !name.is_empty()
                    && !measured
                    && words::find_exact(&whole, known).is_none() =>
            {
                (Some(first.text.parse::<Bounded<1, 1_000_000_000>>()?.get()), name)
            }
            _ => (None, words),
        };
        Ok(Self { count, name: joined(name), quoted: name.iter().any(|word| word.quoted) })
    }

    /// How many of a stack are meant: one, or all if it is named in the plural.
    fn count_of(&self, stack: &Item) -> i64 {
        self.count.unwrap_or(if self.is_plural_of(&stack.name) { stack.count.get() } else { 1 })
    }

    fn is_plural_of(&self, name: &str) -> bool {
        let last = |text: &str| text.rsplit(' ').next().unwrap_or_default().to_owned();
        let typed = words::fold(&self.name);
        typed != words::fold(name)
            && (words::is_plural_of(&typed, name)
                || words::is_plural_of(&words::fold(&last(&self.name)), &last(name)))
    }

    /// "sword +1" and "+1 sword" are a sword with a bonus.
    fn base_and_bonus(&self) -> (&str, Bonus) {
        let signed =
            |word: &str| word.starts_with(['+', '-', '−']).then(|| word.parse::<Bonus>().ok()).flatten();
        let trailing = self.name.rsplit_once(' ').and_then(|(base, word)| Some((base, signed(word)?)));
        let leading = self.name.split_once(' ').and_then(|(word, base)| Some((base, signed(word)?)));
        trailing.or(leading).unwrap_or((&self.name, Bonus::default()))
    }

    /// The listed item, or else a new one of that name.
    fn item(&self, ware: Option<&Ware>) -> Result<Item, Refusal> {
        let (base, bonus) = self.base_and_bonus();
        let plain = match ware {
            Some(ware) => {
                let bundle = Self { name: base.to_owned(), ..*self }.is_plural_of(&ware.name);
                ware.item().times(self.count.unwrap_or(if bundle { ware.bundle.get() } else { 1 }))
            }
            None => {
                let name = if self.count.is_some_and(|count| count > 1) && !self.quoted {
                    words::singular(base)
                } else {
                    base.into()
                };
                Item::named(tidy_name(&name)?).times(self.count.unwrap_or(1))
            }
        };
        Ok(match bonus.get() {
            0 => plain,
            plus => Item {
                name: format!("{} {plus:+}", plain.name),
                base: Some(plain.name.clone()),
                bonus,
                ..plain
            },
        })
    }
}

/// Any item. A prefix finds a listed one, unless it is quoted.
fn any<R: Rules>(campaign: &Campaign<R>, words: &[Word]) -> Result<Item, Refusal> {
    let wares = &campaign.library.wares;
    let wanted = Wanted::read(words, wares)?;
    let base = wanted.base_and_bonus().0;
    let ware = match words::find("item", base, wares) {
        _ if wanted.quoted => words::find_exact(base, wares),
        Ok(ware) => Some(ware),
        Err(Miss::Unknown { .. }) => None,
        Err(ambiguous) => refuse!("{ambiguous} For something else of that name, put it in double quotes."),
    };
    Ok(campaign.library.recognise(wanted.item(ware)?))
}

/// An item as a sheet or a table lists it: listed only if the whole name matches.
pub fn on_paper<R: Rules>(campaign: &Campaign<R>, words: &[Word]) -> Result<Item, Refusal> {
    let wanted = Wanted::read(words, &campaign.library.wares)?;
    Ok(campaign
        .library
        .recognise(wanted.item(words::find_exact(wanted.base_and_bonus().0, &campaign.library.wares))?))
}
