//! Gear, against the price list or a pack.

use serde::{Deserialize, Serialize};

use super::label::{Label, Price};
use crate::{
    content::{Coin, Coins, Item, ItemKind, Library, Meaning, bonus_in, leading_count, measure, tidy_name},
    engine::prelude::*,
    language::{Among, Param, Reading, quote, quote_list, reader, split_list},
    model::{Gear, ItemId},
    words::Miss,
};

/// So many of one item. It carries the item, with that count, because the stack that it names may
/// have gone when an action is played again, and because the referee may grant one that is lacking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    /// Nothing, if the name fits no stack or several.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stack: Option<ItemId>,
    pub item: Item,
    /// How many, if that is still to be rolled.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<Expr>,
    /// The referee's own price for all of them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub price: Option<Money>,
}

impl From<Item> for Lot {
    fn from(item: Item) -> Self {
        Self { stack: None, item, dice: None, price: None }
    }
}

impl Lot {
    pub fn of(stack: ItemId, item: &Item, count: i64) -> Self {
        Self { stack: Some(stack), ..item.clone().times(count).into() }
    }

    /// As it would be typed.
    pub fn written(&self) -> String {
        let Item { name, count, .. } = &self.item;
        let is_plain =
            Label::read(name, &|_| false).is_ok_and(|label| label.name == *name) && !name.contains(" and ");
        let name = if is_plain { quote_list(name) } else { quote(name) };
        let count = self.dice.as_ref().map(Expr::to_string).or((count.get() != 1).then(|| count.to_string()));
        let new = || self.stack.is_none().then_some(&self.item);
        let details = [
            new().and_then(|item| item.charges).map(|charges| format!("({charges} charges)")),
            self.price
                .map(|price| format!("for {price}"))
                .or(new().and_then(|item| item.value).map(|value| format!("({value} each)"))),
        ];
        count.into_iter().chain([name]).chain(details.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }

    fn priced(self, price: Option<Price>) -> Self {
        let all = |Price { sum, each }| {
            if each { Money::cp(sum.copper().saturating_mul(self.item.count.get())) } else { sum }
        };
        Self { price: price.map(all), ..self }
    }
}

/// One entry of a list that may hold coins too.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goods {
    Money(Coins),
    Lot(Box<Lot>),
}

impl From<Lot> for Goods {
    fn from(lot: Lot) -> Self {
        Self::Lot(Box::new(lot))
    }
}

pub fn write_goods(goods: &[Goods]) -> String {
    let written = goods.iter().map(|entry| match entry {
        Goods::Money(coins) => coins.to_string(),
        Goods::Lot(lot) => lot.written(),
    });
    written.collect::<Vec<_>>().join(", ")
}

pub fn write_lots(lots: &[Lot]) -> String {
    lots.iter().map(Lot::written).collect::<Vec<_>>().join(", ")
}

reader! {
    /// Things in the actor's pack.
    Carried => Vec<Lot>,
    |reading| reading.entries().iter().map(|entry| reading.carried(entry, false)).collect(),
    |lots, _| write_lots(lots)
}

reader! {
    /// A whole pack, as a sheet lists it. An entry is the actor's own if the whole name matches.
    OnSheet runs on => Vec<Goods>,
    |reading| {
        let entries = reading.entries().into_iter().filter(|entry| !words::has_word(entry, &["none", "nothing"]) || entry.contains(' '));
        let read = |entry: String| {
            let label = reading.label(&entry)?;
            match words::find_exact(&label.name, stacks(reading.gear())).filter(|_| label.price.is_none() && label.charges.is_none()) {
                Some((item, stack)) if label.count.as_ref().is_none_or(Expr::is_number) => Ok(Lot::of(stack, item, label.count_of(item)?).into()),
                _ => reading.goods(&entry),
            }
        };
        entries.collect::<Vec<_>>().into_iter().map(read).collect()
    },
    |goods, _| write_goods(goods)
}

reader! {
    /// The proper name of an item on the price list.
    WareName => String,
    |reading| {
        let library = &reading.campaign.library;
        Ok(library.listed(&reading.text).and_then(Meaning::ware).map_or_else(|| words::find(LISTED, &reading.text, &library.wares), Ok)?.name.clone())
    },
    |name, _| name.clone()
}

const LISTED: &str = "item on the price list";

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

/// A name without its bonus.
fn stem(name: &str) -> &str {
    bonus_in(name).map_or(name, |(before, _, after)| if before.is_empty() { after.trim() } else { before })
}

impl Label {
    fn is_plural_of(&self, name: &str) -> bool {
        let noun = |text: &str| {
            words::fold(
                stem(text).split(" of ").next().and_then(|head| head.rsplit(' ').next()).unwrap_or_default(),
            )
        };
        let last = words::fold(self.name.rsplit(' ').next().unwrap_or_default());
        [noun(&self.name), last].iter().any(|typed| {
            *typed != noun(name) && words::is_plural_of(typed, &noun(name)) && typed.ends_with('s')
        })
    }

    /// How many of a stack are meant: one, or all if it is named in the plural.
    fn count_of(&self, stack: &Item) -> Result<i64, Refusal> {
        match self.count.as_ref().map(Expr::constant) {
            Some(Some(count)) => Ok(count),
            Some(None) => refuse!("Roll for how many first, and then give the number."),
            None => Ok(if self.all || self.is_plural_of(&stack.name) { stack.count.get() } else { 1 }),
        }
    }

    /// The listed item, or one that works like it, or else a new one. `bundled` takes one to mean a bundle.
    fn lot<C>(&self, library: &Library<C>, bundled: bool) -> Result<Lot, Refusal> {
        let (name, meaning) = (tidy_name(&self.name)?, library.meaning(&self.name));
        let (ware, count) = (meaning.ware(), self.count.as_ref().map(Expr::constant));
        let plural = ware.is_some_and(|ware| {
            [&ware.name].into_iter().chain(words::Named::aliases(ware)).any(|own| self.is_plural_of(own))
        });
        let several = count.map_or(plural, |count| count != Some(1)) && (!self.quoted || ware.is_some());
        let one = if several && !matches!(meaning, Meaning::Listed(..)) {
            name.replacen(stem(&name), &words::singular(stem(&name)), 1)
        } else {
            name
        };
        let item = Item { charges: self.charges, ..library.item_called(&one) };
        // `50 rope` is one rope of 50 feet.
        let length = measure(item.base())
            .filter(|(_, unit, _)| *unit == "feet" && !plural && measure(&self.name).is_none());
        let count = match (count, length) {
            (Some(Some(count)), Some((feet @ 1.., ..))) if count % feet == 0 => count / feet,
            (Some(count), _) => count.unwrap_or(1),
            (None, _) => ware.filter(|_| plural || bundled).map_or(1, |ware| ware.bundle.get()),
        };
        let count = Amount::try_from(count.saturating_mul(item.count.get()))?;
        Ok(Lot {
            dice: self.count.clone().filter(|count| count.constant().is_none()),
            ..Item { count, ..item }.into()
        })
    }
}

/// How an item was understood, unless that is plain from its name.
pub fn understood<C>(library: &Library<C>, typed: &str, item: &Item) -> Option<String> {
    let is_plain = words::fold(stem(typed)).contains(&words::fold(stem(item.base())))
        && stem(typed).len() <= item.base().len() + 2;
    let is_listed = library.wares.iter().any(|ware| ware.name == item.base());
    let what = match (&item.kind, item.value) {
        _ if is_listed && is_plain => return None,
        _ if item.base.is_some() => format!("works as {}", item.base()),
        _ if is_listed => {
            return Some(format!("{typed} is {}", item.name))
                .filter(|_| !words::is_plural_of(&words::fold(typed), &item.name));
        }
        (ItemKind::Other, Some(value)) => format!("is treasure worth {value}"),
        (ItemKind::Other, None) => "is a new item, which has no effect in play".into(),
        _ => return None,
    };
    Some(format!("{} {what}", item.name))
}

impl<'a, R: Rules> Reading<'a, R> {
    /// The actor's, if there is one.
    fn gear(&self) -> &'a Gear {
        static NONE: Gear = Gear(std::collections::BTreeMap::new());
        self.args.actor().and_then(|id| self.campaign.pack(id).ok()).map_or(&NONE, |pack| &pack.gear)
    }

    fn is_known(&self, name: &str) -> bool {
        self.campaign.library.listed(name).is_some() || words::find_exact(name, self.gear().items()).is_some()
    }

    fn label(&self, entry: &str) -> Result<Label, Refusal> {
        Label::read(entry, &|name| self.is_known(name))
    }

    /// Parted by commas, and by "and" beside anything that it knows.
    pub fn entries(&self) -> Vec<String> {
        let is_solid = |text: &str| {
            let is_gear = |label: Label| {
                self.is_known(&label.name) || self.campaign.library.meaning(&label.name).ware().is_some()
            };
            Coins::with_unit(text).is_some() || self.label(text).is_ok_and(is_gear)
        };
        let is_whole = |text: &str| {
            Coins::with_unit(text).is_some()
                || self.label(text).is_ok_and(|label| self.is_known(&label.name) || label.quoted)
        };
        let mut entries = Vec::<String>::new();
        for mut entry in split_list(&self.raw).into_iter().map(|entry| words::without(entry, &["and", "&"])) {
            // The books write "Sword, long" and "sword +1, +3 vs trolls".
            let goes_on = entry.starts_with('+')
                && words::has_word(entry, &["vs", "vs.", "versus", "against"])
                || entry.ends_with("charges")
                    && leading_count(entry).is_some_and(|(_, rest)| rest == "charges");
            match entries.last_mut() {
                Some(last) if goes_on => *last = format!("{last}, {entry}"),
                Some(last)
                    if !is_solid(entry)
                        && self.campaign.library.listed(&format!("{entry} {last}")).is_some() =>
                {
                    *last = format!("{entry} {last}")
                }
                _ => {
                    let at = entries.len();
                    while let Some((first, second)) = ["and", "&", "with", "plus"]
                        .into_iter()
                        .filter(|_| entries.len() < at + 20 && !is_whole(entry))
                        .find_map(|joint| {
                            let parts = |(first, second): &(&str, &str)| {
                                is_solid(second)
                                    || (joint == "and"
                                        && (is_solid(first) || leading_count(second).is_some()))
                            };
                            words::split_at_word(entry, joint).filter(parts)
                        })
                    {
                        entries.insert(at, second.to_owned());
                        entry = first;
                    }
                    entries.insert(at, entry.to_owned());
                }
            }
        }
        entries
    }

    /// Coins, or any item. Only a whole name finds a listed one: a bell is not belladonna.
    pub fn goods(&mut self, entry: &str) -> Result<Goods, Refusal> {
        self.remark_on_ranges(entry.split(' ').next().unwrap_or(entry));
        if let Some(coins) = Coins::with_unit(entry) {
            return Ok(Goods::Money(coins));
        }
        let label = self.label(entry)?;
        let mut lot = self.new_lot(&label, false)?;
        match label.price {
            Some(Price { each: false, .. }) if lot.item.count.get() > 1 || lot.dice.is_some() => {
                let to =
                    entry.strip_suffix(')').map_or(format!("{entry} each"), |open| format!("{open} each)"));
                return Err(Refusal::Reword {
                    reason: format!("Is the value in '{entry}' for each one?"),
                    from: entry.into(),
                    to,
                });
            }
            price => lot.item.value = price.map(|price| price.sum),
        }
        let dressed = ["as", "value"].iter().any(|key| self.args.thing(key).is_some());
        self.args
            .remarks
            .extend(understood(&self.campaign.library, &label.name, &lot.item).filter(|_| !dressed));
        Ok(lot.into())
    }

    fn new_lot(&mut self, label: &Label, bundled: bool) -> Result<Lot, Refusal> {
        let (name, library) = (&label.name, &self.campaign.library);
        if !label.quoted && !self.is_known(name) {
            let first = name.split(' ').next().unwrap_or(name);
            let rest = name[first.len()..].trim();
            let names_holder = |text: &str| self.campaign.holder_names().contains(&words::fold(text));
            if let Some((first, second)) = library.run_together(name) {
                let reason = format!("'{name}' reads as two items.");
                return Err(Refusal::Reword { reason, from: name.clone(), to: format!("{first}, {second}") });
            }
            if (Coin::named(first).is_some() || Coin::is_foreign(first))
                && (rest.is_empty() || words::has_word(rest, &["pieces", "coins", "each"]))
            {
                refuse!("'{name}' is not a sum of money. Try 12 gp 5 sp. The only coins are gp, sp and cp.");
            }
            let giver = words::split_at_word(name, "from").filter(|(_, giver)| names_holder(giver));
            let misdirected = words::split_at_word(name, "to").filter(|(item, _)| self.is_known(item));
            misdirected.map(|(_, receiver)| self.campaign.who(receiver, Among::Holders)).transpose()?;
            if !name.contains(char::is_alphabetic)
                || giver.is_some()
                || (names_holder(first) && !rest.is_empty())
            {
                refuse!("'{name}' does not read as an item. If it is one, put it in double quotes.");
            }
        }
        self.args.is_new |= library.listed(name).is_none();
        label.lot(library, bundled)
    }

    /// Something to buy. The start of a listed name will do, unless the line gives a price of its own.
    pub fn purchase(&mut self, entry: &str, is_priced: bool) -> Result<Lot, Refusal> {
        let (mut label, library) = (self.label(entry)?, &self.campaign.library);
        if matches!(library.meaning(&label.name), Meaning::New)
            && !label.quoted
            && label.price.is_none()
            && !is_priced
        {
            match words::find(LISTED, &label.name, &library.wares) {
                Ok(ware) => label.name.clone_from(&ware.name),
                Err(miss @ Miss::Unknown { .. }) if miss.slip().is_none() => {}
                Err(miss) => return Err(miss.into()),
            }
        }
        let lot = self.new_lot(&label, true)?;
        if lot.dice.is_some() {
            refuse!("Roll for how many first, and then give the number.");
        }
        self.args.remarks.extend(
            understood(library, &label.name, &lot.item)
                .filter(|_| lot.item.base.is_some() || self.args.is_new),
        );
        Ok(lot.priced(label.price))
    }

    /// Something in the actor's pack.
    pub fn carried(&mut self, entry: &str, takes_price: bool) -> Result<Lot, Refusal> {
        self.args.actor().ok_or(Refusal::Lacks("who"))?;
        let (label, gear) = (self.label(entry)?, self.gear());
        if label.charges.is_some()
            || (label.price.is_some() && !takes_price)
            || Coins::with_unit(entry).is_some()
            || (Coin::named(&label.name).is_some() && !self.is_known(&label.name))
        {
            refuse!(
                "'{}' is more than an item and a count. For money, use pay, or move with a sum.",
                words::excerpt(entry)
            );
        }
        let Some(first) = self.find_own(&label.name)? else {
            self.args.is_new = true;
            return Ok(label.lot(&self.campaign.library, false)?.priced(label.price));
        };
        let (namesakes, count) = (gear.namesakes(&first.name), |stack| label.count_of(stack));
        let which = self.args.opt(Param::WHICH)?.map(|which| which.get() as usize - 1);
        let lot = match (&namesakes[..], which.map(|which| namesakes.get(which))) {
            (&[(item, stack)], None) | (_, Some(Some(&(item, stack)))) => Lot::of(stack, item, count(item)?),
            ([_], Some(None)) => refuse!("There is only one kind of {} there. Leave out which=.", first.name),
            _ => first.clone().times(count(first)?).into(),
        };
        let weeks = if let Some(Meaning::Listed(_, count)) = self.campaign.library.listed(&label.name) {
            count
        } else {
            1
        };
        let count = if weeks > 1 && label.count.is_none() { weeks } else { lot.item.count.get() };
        Ok(Lot { item: lot.item.times(count), ..lot }.priced(label.price))
    }

    /// By its whole name, then without its bonus, then by what it is a kind of, and then by any part.
    fn find_own(&self, typed: &str) -> Result<Option<&'a Item>, Refusal> {
        let (gear, library) = (self.gear(), &self.campaign.library);
        let (called, listed) = (library.item_called(typed), library.listed(typed).and_then(Meaning::ware));
        let tests: [&dyn Fn(&Item) -> bool; 6] = [
            &|item| words::fold(&item.name) == words::fold(typed),
            &|item| words::find_exact(typed, [item]).is_some() || item.name == called.name,
            &|item| words::find_exact(typed, [stem(&item.name)]).is_some(),
            &|item| listed.is_some_and(|ware| ware.name == item.base()) && called.base.is_none(),
            &|item| words::find("item", typed, [item]).is_ok(),
            &|item| {
                called.base.is_some()
                    && (item.base(), item.bonus, item.material)
                        == (called.base(), called.bonus, called.material)
                    && (listed.is_some() || called.bonus.get() != 0)
            },
        ];
        for test in tests {
            let found: Vec<_> = gear.items().filter(|item| test(item)).collect();
            match &words::distinct(found.iter().map(|item| item.name.clone()).collect())[..] {
                [] => {}
                [_] => return Ok(Some(found[0])),
                names => {
                    return Err(Miss::Ambiguous {
                        typed: words::excerpt(typed),
                        candidates: names.iter().take(8).cloned().collect(),
                    }
                    .into());
                }
            }
        }
        match words::find("item in that pack", typed, gear.items()) {
            Err(miss) if miss.slip().is_some() && listed.is_none() => Err(miss.into()),
            _ => Ok(None),
        }
    }
}
