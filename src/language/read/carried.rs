//! Things in the actor's pack.

use crate::{
    content::{Coin, Coins, Item, ItemKind, Meaning, Ward, stem},
    engine::prelude::*,
    language::{Goods, Lot, Param, Reading, reader, write_goods, write_lots},
    model::{Gear, ItemId},
    words::Miss,
};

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
        let entries = reading
            .entries()
            .into_iter()
            .filter(|entry| !words::has_word(entry, &["none", "nothing"]) || entry.contains(' '));
        let read = |entry: String| {
            let label = reading.label(&entry)?;
            match words::find_exact(&label.name, stacks(reading.gear()))
                .filter(|_| label.price.is_none() && label.charges.is_none())
            {
                Some((item, stack)) if label.count.as_ref().is_none_or(Expr::is_number) => {
                    Ok(Lot::of(stack, item, label.count_of(item)?).into())
                }
                _ => reading.goods(&entry),
            }
        };
        entries.collect::<Vec<_>>().into_iter().map(read).collect()
    },
    |goods, _| write_goods(goods)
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

impl<'a, R: Rules> Reading<'a, R> {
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
        Ok(Lot { in_days: label.counts_days_of(first), item: lot.item.times(count), ..lot }
            .priced(label.price))
    }

    /// By its whole name, then without its bonus, then by what it is a kind of, then by any part, and
    /// then by what it seems. Last come "magic sword" for any that is, and a scroll by one of its spells.
    fn find_own(&self, typed: &str) -> Result<Option<&'a Item>, Refusal> {
        let (gear, library) = (self.gear(), &self.campaign.library);
        let (called, listed) = (library.item_called(typed), library.listed(typed).and_then(Meaning::ware));
        let tests: [&dyn Fn(&Item) -> bool; 10] = [
            &|item| words::fold(&item.name) == words::fold(typed),
            &|item| words::find_exact(typed, [item]).is_some() || item.name == called.name,
            &|item| words::find_exact(typed, [stem(&item.name)]).is_some(),
            &|item| listed.is_some_and(|ware| ware.name == item.base()) && called.base.is_none(),
            &|item| words::find("item", typed, [item]).is_ok(),
            &|item| words::find_exact(typed, [item.guise()]).is_some(),
            &|item| words::find("item", typed, [item.guise()]).is_ok(),
            &|item| {
                called.base.is_some()
                    && (item.base(), item.bonus, item.material)
                        == (called.base(), called.bonus, called.material)
                    && (listed.is_some() || called.bonus.get() != 0)
            },
            &|item| {
                called.magic.magical
                    && Ward::of(item) == Some(Ward::Magic)
                    && (item.base() == called.base()
                        || matches!(&called.kind, ItemKind::Ammunition(shot) if item.is_ammunition(shot)))
            },
            &|item| matches!((&called.kind, &item.kind), (ItemKind::Scroll(wanted), ItemKind::Scroll(own)) if wanted.len() == 1 && own.contains(&wanted[0])),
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
