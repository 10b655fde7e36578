//! Rolling a hoard.

use crate::{
    commands::gear::items,
    content::{Chance, Coin, FindKind, Hoard, Item, Prize},
    language::{prelude::*, split_words},
    model::{Cache, Pack},
};

const TYPE: Param = Param::listed("TYPE|MONSTER", "Which treasure type, or whose lair?");
const GEM_VALUES: [i64; 6] = [10, 50, 100, 500, 1_000, 5_000];

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Treasure,
            "hoard",
            &[TYPE],
            "Roll a treasure type, or a lair of count= monsters. Take it with split or move.",
            hoard,
        )
        .fields(["count"])
        .suggest(|campaign, _| {
            let types = campaign.library.hoards.iter().map(|hoard| Choice::new(&hoard.name, "treasure type"));
            let lairs = campaign
                .monsters()
                .filter(|monster| !monster.treasure.is_empty() || monster.gold_each.is_some());
            types.chain(lairs.map(|monster| Choice::new(&monster.name, &monster.treasure))).collect()
        }),
    ]
}

fn hoard<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let library = play.library.clone();
    let mut pack = Pack::default();
    let kind = match words::find_exact(args.text(TYPE), &library.hoards) {
        Some(kind) => Some(kind),
        None if args.text(TYPE).chars().count() == 1 => {
            refuse!(
                "The treasure types are {}.",
                listed(library.hoards.iter().map(|hoard| &hoard.name), "and")
            )
        }
        None => {
            let monster = words::find("treasure type or monster", args.text(TYPE), play.monsters())?.clone();
            if let Some(each) = &monster.gold_each {
                let count = match (args.field::<Bounded<1, 1_000>>("count")?, &monster.number) {
                    (Some(count), _) => count.get(),
                    (None, Some(number)) => {
                        play.roll(Hand::Referee, "Number in the lair", number)?.total.min(1_000)
                    }
                    (None, None) => 1,
                };
                for _ in 0..count {
                    pack.purse.find(play.roll(Hand::Program, "Gold", each)?.total.max(0), Coin::Gold)?;
                }
            }
            pack.purse.find(monster.extra_gold.get(), Coin::Gold)?;
            words::find_exact(&monster.treasure, &library.hoards)
        }
    };
    if let Some(kind) = kind {
        fill(play, kind, &mut pack)?;
    }
    if pack == Pack::default() {
        tell!(play, "The hoard comes up empty.").secret();
        return Ok(());
    }
    let taken = play.taken_names();
    let mut names = ["Hoard".to_owned()].into_iter().chain((2..).map(|number| format!("Hoard {number}")));
    let name = names.find(|name| !taken.contains(&words::fold(name))).unwrap_or_default();
    let coins = Coin::ALL
        .iter()
        .filter(|coin| pack.purse.found(**coin) > 0)
        .map(|coin| format!("{} {coin}", pack.purse.found(*coin)));
    let contents = listed(coins.chain(pack.gear.0.iter().map(Item::label)), "and");
    let id = play.new_id()?;
    play.caches.insert(id, Cache { name, unclaimed: true, hidden: true, pack });
    tell!(play, "{}: {contents}.", id);
    Ok(())
}

fn how_many<R: Rules>(play: &mut Play<R>, what: &str, chance: Option<&Chance>) -> Played<i64> {
    match chance {
        Some(chance)
            if play.throw(Hand::Referee, &format!("Chance of {what}"), Pool::D100)?.total
                <= chance.chance.get() =>
        {
            Ok(play.roll(Hand::Referee, &format!("How many {what}"), &chance.dice)?.total.max(0))
        }
        _ => Ok(0),
    }
}

fn fill<R: Rules>(play: &mut Play<R>, kind: &Hoard, pack: &mut Pack) -> Played {
    const MOST_PIECES: i64 = 1_000;
    for (coin, chance) in [(Coin::Copper, &kind.cp), (Coin::Silver, &kind.sp), (Coin::Gold, &kind.gp)] {
        pack.purse.find(how_many(play, coin.word(), chance.as_ref())?, coin)?;
    }
    let mut valuables = Vec::new();
    for _ in 0..how_many(play, "gems", kind.gems.as_ref())?.min(MOST_PIECES) {
        let percent = roll(play, Pool::D100)?;
        let step = [10, 25, 75, 90].into_iter().filter(|top| percent > *top).count();
        valuables.push(("gem", GEM_VALUES[step + usize::from(roll(play, Pool::D6)? == 1)]));
    }
    for _ in 0..how_many(play, "jewels", kind.jewellery.as_ref())?.min(MOST_PIECES) {
        let (pool, times) = match roll(play, Pool::D100)? {
            ..=20 => (Pool::d6(3), 100),
            21..=80 => (Pool::D6, 1_000),
            81.. => (Pool::new(1, 10), 1_000),
        };
        valuables.push(("jewel", roll(play, pool)? * times));
    }
    valuables.sort_unstable();
    for (what, gold) in valuables {
        pack.gear
            .add(Item { value: Some(Money::gp(gold)), ..Item::named(format!("{what} worth {gold} gp")) })?;
    }
    if !kind.magic.is_empty()
        && play.throw(Hand::Referee, "Chance of magic", Pool::D100)?.total <= kind.magic_chance.get()
    {
        let library = play.library.clone();
        for prize in &kind.magic {
            let kind = find_kind(play, *prize)?;
            let finds: Vec<_> = library.finds.iter().filter(|find| find.kind == kind).collect();
            if let Some(find) = play.roll_on(Hand::Program, "Item", &finds)? {
                pack.gear.add(Item {
                    note: find.note.clone(),
                    ..items::on_paper(play, &split_words(&find.name))?
                })?;
            }
        }
    }
    Ok(())
}

fn roll<R: Rules>(play: &mut Play<R>, pool: Pool) -> Played<i64> {
    Ok(play.throw(Hand::Program, "Treasure", pool)?.total)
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
