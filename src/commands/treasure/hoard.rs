//! Rolling a hoard.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Chance, Coin, FindKind, Hoard, Item, Monster, Prize},
    engine::next_name,
    language::{prelude::*, reader},
    model::{Cache, Pack, Purse},
};

const GEM_VALUES: [i64; 6] = [10, 50, 100, 500, 1_000, 5_000];

const TROVE: Param<TypeOrLair> =
    Param::listed("trove", "Which treasure type, or whose lair?").labelled("TYPE|MONSTER");
const COUNT: Param<Bounded<1, 1_000>> = Param::field("count");

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trove {
    Type(String),
    Lair(Box<Monster>),
}

reader! {
    TypeOrLair => Trove,
    |reading| {
        let (typed, hoards) =
            (words::without(&reading.text, &["treasure", "type"]), &reading.campaign.library.hoards);
        match words::find_exact(typed, hoards) {
            Some(kind) => Ok(Trove::Type(kind.name.clone())),
            None if typed.chars().count() == 1 => {
                refuse!("The treasure types are {}.", listed(hoards.iter().map(|hoard| &hoard.name), "and"))
            }
            None => Ok(Trove::Lair(Box::new(
                words::find("treasure type or monster", typed, reading.campaign.monster_list())?.clone(),
            ))),
        }
    },
    |trove, _| match trove {
        Trove::Type(name) => name.clone(),
        Trove::Lair(monster) => monster.name.clone(),
    }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Treasure,
            "hoard",
            &[&TROVE, &COUNT],
            "Roll a treasure type, or a lair of count= monsters. Take it with split or move.",
            hoard,
        )
        .suggest(TROVE, |campaign, _| {
            let types =
                campaign.library.hoards.iter().map(|hoard| {
                    Choice::labelled(Trove::Type(hoard.name.clone()), &hoard.name, "treasure type")
                });
            let lairs = campaign
                .monster_list()
                .filter(|monster| !monster.treasure.is_empty() || monster.gold_each.is_some());
            types
                .chain(lairs.map(|monster| {
                    Choice::labelled(Trove::Lair(Box::new(monster.clone())), &monster.name, &monster.treasure)
                }))
                .collect()
        }),
    ]
}

/// How much of a full lair's treasure a smaller band has, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
struct Share {
    count: f64,
    average: f64,
}

impl Share {
    const WHOLE: Self = Self { count: 1.0, average: 1.0 };

    fn of_lair(monster: &Monster, count: Option<Bounded<1, 1_000>>) -> Result<Self, Refusal> {
        let (Some(count), Some(number)) = (count, &monster.number) else { return Ok(Self::WHOLE) };
        // The mean is worked out from chances, so rounding takes away their error.
        let average = (number.odds()?.mean() * 100.0).round() / 100.0;
        let count = count.get() as f64;
        Ok(if count < average { Self { count, average } } else { Self::WHOLE })
    }

    /// This share of an amount, rounded down.
    fn of(self, amount: i64) -> i64 {
        (amount as f64 * self.count / self.average) as i64
    }
}

fn hoard<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let library = play.library.clone();
    let (mut purse, mut items) = (Purse::default(), Vec::new());
    let (kind, share) = match args.get(TROVE)? {
        Trove::Type(_) if args.has(COUNT) => {
            refuse!("A treasure type has no count. Name the monster, as in: hoard orcs count=20")
        }
        Trove::Type(name) => (words::find_exact(&name, &library.hoards), Share::WHOLE),
        Trove::Lair(monster) => {
            let share = Share::of_lair(&monster, args.opt(COUNT)?)?;
            if let Some(each) = &monster.gold_each {
                let count = match (args.opt(COUNT)?, &monster.number) {
                    (Some(count), _) => count.get(),
                    (None, Some(number)) => {
                        play.roll(Hand::Referee, Why("count", "Number in the lair"), number)?.total.min(1_000)
                    }
                    (None, None) => 1,
                };
                for _ in 0..count {
                    purse.find(
                        play.roll(Hand::Program, Why("gold", "Gold"), each)?.total.max(0),
                        Coin::Gold,
                    )?;
                }
            }
            purse.find(share.of(monster.extra_gold.get()), Coin::Gold)?;
            (words::find_exact(&monster.treasure, &library.hoards), share)
        }
    };
    if let Some(kind) = kind {
        if share != Share::WHOLE {
            let Share { count, average } = share;
            tell!(play, "A lair averages {average}, so the hoard of {count} is smaller in proportion.")
                .secret();
        }
        fill(play, kind, share, &mut purse, &mut items)?;
    }
    let mut pack = Pack { purse, ..Pack::default() };
    items.into_iter().for_each(|item| pack.gear.push(item));
    if !lay_out(play, "Hoard", vec![pack])? {
        tell!(play, "The hoard comes up empty.").secret();
    }
    Ok(())
}

/// Heaps goods up for the party to take, and says whether there were any.
pub fn lay_out<R: Rules>(play: &mut Play<R>, name: &str, packs: Vec<Pack>) -> Played<bool> {
    if packs.iter().all(|pack| *pack == Pack::default()) {
        return Ok(false);
    }
    let name = next_name(name, true, &mut Amount::default(), &play.taken_names())?;
    let id = play.new_id("hoard")?;
    play.caches.insert(id, Cache { name, unclaimed: true, hidden: true, ..Cache::default() });
    packs.into_iter().try_for_each(|pack| play.take_in(id, pack))?;
    let Pack { purse, gear } = play.pack(id)?;
    let contents = listed(purse.piles().chain(gear.items().map(Item::label)), "and");
    tell!(play, "{}: {contents}.", id);
    Ok(true)
}

fn how_many<R: Rules>(play: &mut Play<R>, what: &str, chance: Option<&Chance>) -> Played<i64> {
    match chance {
        Some(chance)
            if play.throw(Hand::Referee, Why("chance", &format!("Chance of {what}")), Pool::D100)?.total
                <= chance.chance.get() =>
        {
            Ok(play
                .roll(Hand::Referee, Why("how-many", &format!("How many {what}")), &chance.dice)?
                .total
                .max(0))
        }
        _ => Ok(0),
    }
}

fn fill<R: Rules>(
    play: &mut Play<R>,
    kind: &Hoard,
    share: Share,
    purse: &mut Purse,
    items: &mut Vec<Item>,
) -> Played {
    const MOST_PIECES: i64 = 1_000;
    for (coin, chance) in [(Coin::Copper, &kind.cp), (Coin::Silver, &kind.sp), (Coin::Gold, &kind.gp)] {
        purse.find(share.of(how_many(play, coin.word(), chance.as_ref())?), coin)?;
    }
    let mut valuables = Vec::new();
    for _ in 0..share.of(how_many(play, "gems", kind.gems.as_ref())?).min(MOST_PIECES) {
        let percent = roll(play, Pool::D100)?;
        let step = [10, 25, 75, 90].into_iter().filter(|top| percent > *top).count();
        valuables.push(("gem", GEM_VALUES[step + usize::from(roll(play, Pool::D6)? == 1)]));
    }
    for _ in 0..share.of(how_many(play, "jewels", kind.jewellery.as_ref())?).min(MOST_PIECES) {
        let (pool, times) = match roll(play, Pool::D100)? {
            ..=20 => (Pool::d6(3), 100),
            21..=80 => (Pool::D6, 1_000),
            81.. => (Pool::new(1, 10), 1_000),
        };
        valuables.push(("jewel", roll(play, pool)? * times));
    }
    valuables.sort_unstable();
    for (what, gold) in valuables {
        items.push(Item { value: Some(Money::gp(gold)), ..Item::named(format!("{what} worth {gold} gp")) });
    }
    if !kind.magic.is_empty()
        && play.throw(Hand::Referee, Why("magic", "Chance of magic"), Pool::D100)?.total
            <= share.of(kind.magic_chance.get())
    {
        let library = play.library.clone();
        for prize in &kind.magic {
            let kind = find_kind(play, *prize)?;
            let finds: Vec<_> = library.finds.iter().filter(|find| find.kind == Some(kind)).collect();
            if let Some(find) = play.roll_on(Hand::Program, Why("item", "Item"), &finds)? {
                items.push(library.unidentified(find));
            }
        }
    }
    Ok(())
}

fn roll<R: Rules>(play: &mut Play<R>, pool: Pool) -> Played<i64> {
    Ok(play.throw(Hand::Program, Why("treasure", "Treasure"), pool)?.total)
}

fn find_kind<R: Rules>(play: &mut Play<R>, prize: Prize) -> Played<FindKind> {
    use FindKind::*;
    let allowed: &[FindKind] = match prize {
        Prize::Any if roll(play, Pool::D100)? > 75 => return Ok(Map),
        Prize::Map => return Ok(Map),
        Prize::Potion => return Ok(Potion),
        Prize::Scroll => return Ok(Scroll),
        Prize::Any | Prize::Magic => FindKind::ALL,
        Prize::WeaponOrArmour => &[Sword, Armour, Weapon],
        Prize::NonWeapon => &[Armour, Potion, Scroll, Ring, Wand, Miscellaneous],
    };
    loop {
        let kind = match roll(play, Pool::D100)? {
            ..=20 => Sword,
            21..=35 => Armour,
            36..=40 => Weapon,
            41..=65 => Potion,
            66..=85 => Scroll,
            86..=90 => Ring,
            91..=95 => Wand,
            96.. => Miscellaneous,
        };
        if allowed.contains(&kind) {
            return Ok(kind);
        }
    }
}
