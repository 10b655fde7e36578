//! Declares `hoard`, which rolls a treasure type or a monster's lair into a hidden cache.

use serde::{Deserialize, Serialize};

use crate::{
    core::{
        content::{Chance, FindKind, Hoard, Item, Monster, Prize},
        engine::next_name,
        language::{ArgInput, prelude::*, reader},
        model::{Cache, Gear, Pack, Purse},
    },
    values::Coin,
};

/// The values of gems in gold pieces, from the lowest step to the highest.
const GEM_VALUES: [i64; 6] = [10, 50, 100, 500, 1_000, 5_000];
/// The most gems, and the most jewels, in one hoard.
const MOST_PIECES: i64 = 1_000;

const SOURCE: Param<HoardSourceArg> =
    Param::listed("trove", "Which treasure type, or whose lair?").labelled("TYPE|MONSTER");
const COUNT: Param<Bounded<1, 1_000>> = Param::field("count");

/// What a hoard is rolled from: a treasure type by its letter, or the lair of a monster.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HoardSource {
    Type(String),
    Lair(Box<Monster>),
}

reader! {
    HoardSourceArg => HoardSource,
    read_source,
    |source, _| match source {
        HoardSource::Type(name) => name.clone(),
        HoardSource::Lair(monster) => monster.name.clone(),
    }
}

fn read_source(input: &mut ArgInput) -> Result<HoardSource, Refusal> {
    let typed = text::without_leading(&input.text, &["treasure", "type"]);
    let hoards = &input.campaign.library.hoards;
    if let Some(treasure_type) = text::find_exact(typed, hoards) {
        return Ok(HoardSource::Type(treasure_type.name.clone()));
    }
    if typed.chars().count() == 1 {
        refuse!("The treasure types are {}.", listed(hoards.iter().map(|hoard| &hoard.name), "and"));
    }
    let monster = text::find("treasure type or monster", typed, input.campaign.monster_list())?;
    Ok(HoardSource::Lair(Box::new(monster.clone())))
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::Treasure,
            "hoard",
            &[&SOURCE, &COUNT],
            "Roll a treasure type, or a lair of count= monsters. Take it with split or move.",
            hoard,
        )
        .suggest(SOURCE, source_choices),
    ]
}

fn source_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<HoardSource>> {
    let mut choices = Vec::new();
    for hoard in &campaign.library.hoards {
        choices.push(Choice::labelled(HoardSource::Type(hoard.name.clone()), &hoard.name, "treasure type"));
    }
    for monster in campaign.monster_list() {
        if !monster.treasure.is_empty() || monster.gold_each.is_some() {
            let lair = HoardSource::Lair(Box::new(monster.clone()));
            choices.push(Choice::labelled(lair, &monster.name, &monster.treasure));
        }
    }
    choices
}

/// The part of a full lair's treasure that `count` monsters have, where a lair holds `average` of them.
#[derive(Clone, Copy, PartialEq)]
struct LairShare {
    count: f64,
    average: f64,
}

impl LairShare {
    const WHOLE: Self = Self { count: 1.0, average: 1.0 };

    fn of_lair(monster: &Monster, count: Option<Bounded<1, 1_000>>) -> Result<Self, Refusal> {
        let (Some(count), Some(number)) = (count, &monster.number) else { return Ok(Self::WHOLE) };
        // The mean is a sum of floating-point chances, so it is rounded to take away their error.
        let average = (number.odds()?.mean() * 100.0).round() / 100.0;
        let count = count.get() as f64;
        Ok(if count < average { Self { count, average } } else { Self::WHOLE })
    }

    /// This share of an amount, rounded down.
    fn of(self, amount: i64) -> i64 {
        (amount as f64 * self.count / self.average) as i64
    }
}

fn hoard(play: &mut Play, args: &Args) -> Played {
    let library = play.library.clone();
    let mut pack = Pack::default();
    let (treasure_type, share) = match args.get(SOURCE)? {
        HoardSource::Type(_) if args.has(COUNT) => {
            refuse!("A treasure type has no count. Name the monster, as in: hoard orcs count=20")
        }
        HoardSource::Type(name) => (text::find_exact(&name, &library.hoards), LairShare::WHOLE),
        HoardSource::Lair(monster) => {
            let share = LairShare::of_lair(&monster, args.opt(COUNT)?)?;
            roll_gold_per_monster(play, &monster, args.opt(COUNT)?, &mut pack.purse)?;
            pack.purse.add_found(share.of(monster.extra_gold.get()), Coin::Gold)?;
            (text::find_exact(&monster.treasure, &library.hoards), share)
        }
    };
    if let Some(treasure_type) = treasure_type {
        if share != LairShare::WHOLE {
            let LairShare { count, average } = share;
            tell!(play, "A lair averages {average}, so the hoard of {count} is smaller in proportion.")
                .secret();
        }
        roll_coins(play, treasure_type, share, &mut pack.purse)?;
        roll_valuables(play, treasure_type, share, &mut pack.gear)?;
        roll_magic(play, treasure_type, share, &mut pack.gear)?;
    }
    if !create_unclaimed_cache(play, "Hoard", vec![pack])? {
        tell!(play, "The hoard comes up empty.").secret();
    }
    Ok(())
}

/// Gathers goods into a new hidden cache for the party to take. With no goods, it only returns false.
pub fn create_unclaimed_cache(play: &mut Play, name: &str, packs: Vec<Pack>) -> Played<bool> {
    if packs.iter().all(|pack| *pack == Pack::default()) {
        return Ok(false);
    }
    let first_has_no_number = true;
    let name = next_name(name, first_has_no_number, &mut Amount::default(), &play.taken_names())?;
    let id = play.new_id("hoard")?;
    play.caches.insert(id, Cache { name, unclaimed: true, hidden: true, ..Cache::default() });
    for pack in packs {
        play.add_pack(id, pack)?;
    }
    let Pack { purse, gear } = play.pack(id)?;
    let contents = listed(purse.piles().chain(gear.items().map(Item::label)), "and");
    tell!(play, "{}: {contents}.", id);
    Ok(true)
}

/// Rolls the gold that each monster of a lair carries. With no `count`, it rolls their number too.
fn roll_gold_per_monster(
    play: &mut Play,
    monster: &Monster,
    count: Option<Bounded<1, 1_000>>,
    purse: &mut Purse,
) -> Played {
    let Some(gold_each) = &monster.gold_each else { return Ok(()) };
    let count = match (count, &monster.number) {
        (Some(count), _) => count.get(),
        (None, Some(number)) => {
            play.roll(RolledBy::Referee, RollPurpose("count", "Number in the lair"), number)?.total.min(1_000)
        }
        (None, None) => 1,
    };
    for _ in 0..count {
        let gold = play.roll(RolledBy::Program, RollPurpose("gold", "Gold"), gold_each)?.total.max(0);
        purse.add_found(gold, Coin::Gold)?;
    }
    Ok(())
}

/// Rolls whether one part of a treasure type is present, and if so how much. Returns 0 if it is absent.
fn roll_amount(play: &mut Play, what: &str, chance: Option<&Chance>) -> Played<i64> {
    let Some(chance) = chance else { return Ok(0) };
    let percent =
        play.throw(RolledBy::Referee, RollPurpose("chance", &format!("Chance of {what}")), Pool::D100)?.total;
    if percent > chance.chance.get() {
        return Ok(0);
    }
    let label = format!("How many {what}");
    Ok(play.roll(RolledBy::Referee, RollPurpose("how-many", &label), &chance.dice)?.total.max(0))
}

fn roll_coins(play: &mut Play, hoard: &Hoard, share: LairShare, purse: &mut Purse) -> Played {
    for (coin, chance) in [(Coin::Copper, &hoard.cp), (Coin::Silver, &hoard.sp), (Coin::Gold, &hoard.gp)] {
        purse.add_found(share.of(roll_amount(play, coin.word(), chance.as_ref())?), coin)?;
    }
    Ok(())
}

/// Rolls gems and jewellery. One gem in six is worth a step more than its percentile roll gives.
fn roll_valuables(play: &mut Play, hoard: &Hoard, share: LairShare, gear: &mut Gear) -> Played {
    let mut valuables = Vec::new();
    for _ in 0..share.of(roll_amount(play, "gems", hoard.gems.as_ref())?).min(MOST_PIECES) {
        let percent = roll_treasure_die(play, Pool::D100)?;
        let step = [10, 25, 75, 90].into_iter().filter(|top| percent > *top).count();
        let is_finer = roll_treasure_die(play, Pool::D6)? == 1;
        valuables.push(("gem", GEM_VALUES[step + usize::from(is_finer)]));
    }
    for _ in 0..share.of(roll_amount(play, "jewels", hoard.jewellery.as_ref())?).min(MOST_PIECES) {
        let (pool, multiplier) = match roll_treasure_die(play, Pool::D100)? {
            ..=20 => (Pool::d6(3), 100),
            21..=80 => (Pool::D6, 1_000),
            81.. => (Pool::new(1, 10), 1_000),
        };
        valuables.push(("jewel", roll_treasure_die(play, pool)? * multiplier));
    }
    valuables.shared_sort();
    for (what, gold) in valuables {
        gear.push(Item { value: Some(Money::gp(gold)), ..Item::named(format!("{what} worth {gold} gp")) });
    }
    Ok(())
}

/// Rolls whether the hoard has its magic items and maps, and which they are. They start unidentified.
fn roll_magic(play: &mut Play, hoard: &Hoard, share: LairShare, gear: &mut Gear) -> Played {
    if hoard.magic.is_empty() {
        return Ok(());
    }
    let percent = play.throw(RolledBy::Referee, RollPurpose("magic", "Chance of magic"), Pool::D100)?.total;
    if percent > share.of(hoard.magic_chance.get()) {
        return Ok(());
    }
    let library = play.library.clone();
    for prize in &hoard.magic {
        let kind = roll_find_kind(play, *prize)?;
        let finds = library.finds.iter().filter(|find| find.kind == Some(kind)).collect_vec();
        if let Some(find) = play.roll_on(RolledBy::Program, RollPurpose("item", "Item"), &finds)? {
            gear.push(library.unidentified(find));
        }
    }
    Ok(())
}

fn roll_treasure_die(play: &mut Play, pool: Pool) -> Played<i64> {
    Ok(play.throw(RolledBy::Program, RollPurpose("treasure", "Treasure"), pool)?.total)
}

/// Rolls which kind of magic item a prize is, and rolls again until the kind is one that the prize allows.
fn roll_find_kind(play: &mut Play, prize: Prize) -> Played<FindKind> {
    use FindKind::*;
    let allowed: &[FindKind] = match prize {
        // One prize in four that may be anything is a map, and the rest are magic items.
        Prize::Any if roll_treasure_die(play, Pool::D100)? > 75 => return Ok(Map),
        Prize::Map => return Ok(Map),
        Prize::Potion => return Ok(Potion),
        Prize::Scroll => return Ok(Scroll),
        Prize::Any | Prize::Magic => FindKind::ALL,
        Prize::WeaponOrArmour => &[Sword, Armour, Weapon],
        Prize::NonWeapon => &[Armour, Potion, Scroll, Ring, Wand, Miscellaneous],
    };
    loop {
        let kind = match roll_treasure_die(play, Pool::D100)? {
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
