//! Lists of gear, and items that are not yet in a pack.

use super::label::{Label, Price};
use crate::{
    content::{Bane, Coin, Coins, Item, ItemKind, Library, Meaning, leading_count, measure, stem, tidy_name},
    engine::prelude::*,
    language::{Among, Goods, Lot, Reading, Shape, reader, split_list},
    model::Gear,
    words::Miss,
};

reader! {
    /// The proper name of an item on the price list.
    WareName => String,
    |reading| {
        let library = &reading.campaign.library;
        Ok(library
            .listed(&reading.text)
            .and_then(Meaning::ware)
            .map_or_else(|| words::find(LISTED, &reading.text, &library.wares), Ok)?
            .name
            .clone())
    },
    |name, _| name.clone()
}

const LISTED: &str = "item on the price list";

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
    pub(super) fn count_of(&self, stack: &Item) -> Result<i64, Refusal> {
        match self.fixed_count()? {
            Some(count) => Ok(count),
            None => Ok(if self.all || self.is_plural_of(&stack.name) { stack.count.get() } else { 1 }),
        }
    }

    /// Whether it counts food that comes by the week without naming a unit of time, and so means days.
    pub(super) fn counts_days_of(&self, food: &Item) -> bool {
        let has_time = |name: &str| measure(name).is_some_and(|(_, unit, _)| unit == "days");
        self.count.is_some() && food.days.get() > 1 && has_time(food.base()) && !has_time(&self.name)
    }

    /// The listed item, or one that works like it, or else a new one. `bundled` takes one to mean a bundle.
    pub(super) fn lot<C>(&self, library: &Library<C>, bundled: bool) -> Result<Lot, Refusal> {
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
        let item = library.item_called(&one);
        let item = Item { charges: self.charges.or(item.charges), ..item };
        // `50 rope` is one rope of 50 feet.
        let length = measure(item.base())
            .filter(|(_, unit, _)| *unit == "feet" && !plural && measure(&self.name).is_none());
        let count = match (count, length) {
            (Some(Some(count)), Some((feet @ 1.., ..))) if count % feet == 0 => count / feet,
            (Some(count), _) => count.unwrap_or(1),
            (None, _) => ware
                .filter(|_| (plural || bundled) && item.count.get() == 1)
                .map_or(1, |ware| ware.bundle.get()),
        };
        let count = Amount::try_from(count.saturating_mul(item.count.get()))?;
        Ok(Lot {
            in_days: self.counts_days_of(&item),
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
    let does = item.described().join("; ");
    let what = match (&item.kind, item.value) {
        _ if item.seems.is_some() => format!("seems to the players to be {}", item.guise().name),
        _ if library.find_called(&item.name).is_some() => return None,
        (ItemKind::Potion | ItemKind::Wand, _) if item.magic.powers.is_empty() => {
            "is a new item, which has no effect in play until it has does= or casts=".into()
        }
        (kind, _) if *kind != ItemKind::Potion && item.charges.is_none() && !item.magic.powers.is_empty() => {
            format!("does this: {does}; with no limit until it has charges=")
        }
        _ if !does.is_empty() && ((!is_listed && item.base.is_none()) || !item.magic.banes.is_empty()) => {
            format!("does this: {does}")
        }
        (ItemKind::Other, None) if item.days.get() > 0 => {
            return None;
        }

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
    pub(super) fn gear(&self) -> &'a Gear {
        static NONE: Gear = Gear(std::collections::BTreeMap::new());
        self.args.actor().and_then(|id| self.campaign.pack(id).ok()).map_or(&NONE, |pack| &pack.gear)
    }

    pub(super) fn is_known(&self, name: &str) -> bool {
        let forms = |item: &Item| [words::fold(&item.name), words::fold(&words::plural(&item.name))];
        self.campaign.library.listed(name).is_some()
            || self.campaign.library.find_called(name).is_some()
            || self
                .own_names
                .get_or_init(|| self.gear().items().flat_map(forms).collect())
                .contains(&words::fold(name))
    }

    pub(super) fn label(&self, entry: &str) -> Result<Label, Refusal> {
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
        let spells = |text: &str| self.campaign.library.spells_in(text).is_some();
        let is_scroll = |text: &str| {
            let text = text.to_lowercase();
            ["scroll of ", "scroll:"]
                .iter()
                .any(|start| text.split_once(start).is_some_and(|(_, written)| spells(written)))
        };
        let is_whole = |text: &str| {
            Coins::with_unit(text).is_some()
                || is_scroll(text)
                || self.label(text).is_ok_and(|label| self.is_known(&label.name) || label.quoted)
        };
        let mut entries = Vec::<String>::new();
        let text = self.raw.replace(" w/ ", " with ").replace(" w/", " with ");
        for mut entry in split_list(&text).into_iter().map(|entry| words::without(entry, &["and", "&"])) {
            // The books write "Sword, long" and "sword +1, +3 vs trolls".
            let is_bane = entry.starts_with('+') && words::has_word(entry, words::VERSUS);
            let is_detail = Coins::with_unit(entry).is_none()
                && self
                    .label(&format!("thing ({entry})"))
                    .is_ok_and(|label| label.name.ends_with("thing") && !label.quoted);
            let is_weight = leading_count(entry).is_some_and(|(_, unit)| {
                !unit.contains(' ') && words::has_word(unit, &["lb", "lbs", "pounds", "oz", "cn"])
            });
            // "scroll of sleep, light and fire ball".
            let is_more_of_scroll = |last: &str| !is_solid(entry) && spells(entry) && is_scroll(last);
            // "flail +1, +2 vs orcs, goblins and ogres".
            let is_more_of_bane = |last: &str| {
                let library = &self.campaign.library;
                !is_solid(entry)
                    && entry.split(" and ").all(|kind| library.kind_called(kind).is_some())
                    && !library.banes_in(last).is_empty()
            };
            let is_state = is_weight
                || !entry.contains(' ')
                    && words::has_word(
                        entry,
                        &["empty", "full", "small", "large", "worn", "lit", "broken", "spare", "cursed"],
                    );
            let (adjective, details) = entry.split_at(entry.find(' ').unwrap_or(entry.len()));
            match entries.last_mut() {
                Some(last) if is_bane || is_more_of_scroll(last) || is_more_of_bane(last) => {
                    *last = format!("{last}, {entry}")
                }
                Some(last) if is_detail || (is_state && !self.is_known(&format!("{entry} {last}"))) => {
                    *last = format!("{last} ({entry})")
                }
                Some(last)
                    if !is_solid(entry)
                        && self.campaign.library.listed(&format!("{adjective} {last}")).is_some() =>
                {
                    *last = format!("{adjective} {last}{details}")
                }
                _ => {
                    let at = entries.len();
                    while let Some((first, second)) = ["and", "&", "with", "plus", "containing", "holding"]
                        .into_iter()
                        .filter(|_| entries.len() < at + 20 && !is_whole(entry))
                        .find_map(|joint| {
                            let parts = |(first, second): &(&str, &str)| {
                                // "2 potions of healing and flying" may be one of each.
                                let runs_on = leading_count(first).is_some_and(|(_, name)| {
                                    self.campaign.library.find_called(name).is_some()
                                });
                                is_solid(second)
                                    || (joint == "and"
                                        && ((is_solid(first) && !runs_on) || leading_count(second).is_some()))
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
        if let Some(sum) = &label.loose_sum {
            refuse!(
                "In '{entry}', is {sum} its value or coins? For a value, write ({sum}). For coins, write only the sum, and to hand them over, use pay."
            );
        }
        let mut lot = self.new_lot(&label, false)?;
        match label.price {
            Some(Price { sum, total: true, .. })
                if lot.dice.is_none() && sum.copper() % lot.item.count.get() == 0 =>
            {
                lot.item.value = Some(Money::cp(sum.copper() / lot.item.count.get()));
            }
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
        self.remark_on_banes(&lot.item.magic.banes);
        let dressed =
            self.args.keys().any(|key| !["who", "note", "secret", "charges", "bonus"].contains(&key))
                && self.spec.shape != Shape::Field;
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
            let owner = first
                .strip_suffix("'s")
                .or(first.strip_suffix("’s"))
                .and_then(|owner| self.campaign.who(owner, Among::Holders).ok());
            let is_owned = owner.into_iter().flatten().any(|id| {
                self.campaign.pack(id).is_ok_and(|pack| words::find("", rest, pack.gear.items()).is_ok())
            });
            if giver.is_some() || is_owned {
                refuse!(
                    "To hand over what someone has, write: give GIVER ITEM to RECEIVER. For a new item, put it in double quotes."
                );
            }
            let is_several = label.count.as_ref().is_some_and(|count| count.constant() != Some(1))
                && words::has_word(name, &["and", "or"]);
            let is_fragment = words::has_word(
                first,
                &["no", "not", "to", "from", "for", "each", "worth", "with", "in", "on", "at", "or"],
            ) || Coins::is_in(name);
            if !name.contains(char::is_alphabetic)
                || is_several
                || is_fragment
                || (names_holder(first) && !rest.is_empty())
            {
                refuse!("'{name}' does not read as an item. If it is one, put it in double quotes.");
            }
        }
        self.args.is_new |= library.listed(name).is_none();
        label.lot(library, bundled)
    }

    pub fn remark_on_banes(&mut self, banes: &[Bane]) {
        let Campaign { library, bestiary, .. } = self.campaign;
        let unknown = banes.iter().filter(|bane| {
            library.kind_called(&bane.against).is_none() && !bestiary.contains_key(&bane.against)
        });
        self.args
            .remarks
            .extend(unknown.map(|bane| format!("no list has a monster or a kind called {}", bane.against)));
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
        label.fixed_count()?;
        self.args.remarks.extend(
            understood(library, &label.name, &lot.item)
                .filter(|_| lot.item.base.is_some() || self.args.is_new),
        );
        Ok(lot.priced(label.price))
    }
}
