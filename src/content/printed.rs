//! From what a module prints to the things of the game: monsters, and treasure.

use serde::{Deserialize, Serialize};

use super::{
    Band, Coin, Damage, FoeKind, HitDice, Item, Library, Member, Menace, Monster, Peril, Ward, bonus_in,
};
use crate::{
    bounded::{Amount, Bounded, Score, Small},
    dice::Expr,
    reader::{self, Count, StatLine},
    words::{self, Named, counted},
};

/// "Beetles, fire" is a Fire Beetle.
fn kind_name(line: &StatLine) -> String {
    let name = line.name.split(',').rev().map(str::trim).collect::<Vec<_>>().join(" ");
    let name = if name.contains(char::is_lowercase) { name } else { name.to_lowercase() };
    let is_one =
        line.how_many().map_or(name.ends_with("ps") || name.ends_with("os"), |count| count == Count::ONE);
    let name = if is_one { name } else { words::singular(&name) };
    let word = |(at, word)| {
        if at > 0 && words::has_word(word, &["of", "the"]) {
            word.to_owned()
        } else {
            words::capitalised(word)
        }
    };
    words::harmless(&name).split_whitespace().enumerate().map(word).collect::<Vec<_>>().join(" ")
}

/// The name and the kind in "Grub the ogre" and "King Orm, wight". "Toad, giant" has neither.
fn personal(name: &str) -> Option<(&str, &str)> {
    let is_proper = |own: &str| own.split(' ').all(|word| word.starts_with(char::is_uppercase));
    let titled = name.split_once(", ").filter(|(own, _)| own.contains(' '));
    name.rsplit_once(" the ")
        .or(titled)
        .map(|(own, kind)| (own.trim_end_matches(','), words::without(kind, &["a", "an", "the"])))
        .filter(|(own, _)| is_proper(own))
}

impl Monster {
    /// A name that is on the list brings its kind and its powers. A figure that is not printed is the
    /// list's, or else a man's.
    pub fn printed<'a>(line: &StatLine, list: impl Iterator<Item = &'a Self> + Clone) -> (Self, bool) {
        let name = kind_name(line);
        let (listed, name) = match (words::find_exact(&name, list.clone()), personal(&line.name)) {
            (Some(listed), _) => (Some(listed), listed.name.clone()),
            (None, Some((own, kind))) => words::find_exact(kind, list)
                .map_or((None, name), |listed| (Some(listed), words::harmless(own))),
            (None, None) => (None, name),
        };
        let unlisted = || Self { ac: Score::clamped(10), hd: HitDice::whole(1), ..Self::default() };
        let mut monster = Self { name, ..listed.cloned().unwrap_or_else(unlisted) };
        monster.ac = line.ac.map_or(monster.ac, |ac| Score::clamped(ac.get()));
        if let Some(hd) = line.hd {
            let least =
                if let reader::HitDice::Choice { low, .. } = hd { low.to_string() } else { hd.to_string() };
            (monster.hd, monster.hp) = (least.parse().unwrap_or(monster.hd), None);
            // A classed monster's levels are among the printed dice.
            monster.levels = Score::default();
        }
        monster.printed_damage = Damage::routine(&line.damage).unwrap_or_default();
        let attacks =
            line.attacks.map(Bounded::get).or((!line.damage.is_empty()).then_some(line.damage.len() as i64));
        monster.attacks = attacks.map_or(monster.attacks, Bounded::clamped);
        monster.morale = line.morale.or(monster.morale);
        monster.number = line.appearing.as_ref().map(Count::dice).or(monster.number);
        if let Some(movement) = &line.movement {
            monster.movement = words::harmless(movement);
        }
        monster.printed = words::harmless(&line.printed);
        line.powers.iter().for_each(|power| monster.take_on(*power));
        (monster, listed.is_some())
    }

    fn take_on(&mut self, power: reader::Power) {
        use reader::Power::*;
        let mut touch = |peril| {
            if [&self.touch, &self.gaze, &self.breath_brings].iter().all(|menace| menace.is_none()) {
                self.touch = Some(Menace::Peril(peril));
            }
        };
        match power {
            Paralysis => touch(Peril::Paralysis),
            Poison => touch(Peril::Poison),
            Petrification => touch(Peril::Petrification),
            Drain => self.drain = self.drain.max(Score::clamped(1)),
            Regeneration => self.regenerates = self.regenerates.max(Small::clamped(1)),
            SilverToHit => self.hurt_by = Some(Ward::Silver),
            MagicToHit => self.hurt_by = Some(Ward::Magic),
        }
    }

    /// What was made of a stat line, with each power as the field that would strike it.
    pub fn as_read(&self) -> String {
        let figures = [
            Some(format!("AC {} ascending, HD {}", self.ac, self.hd)),
            self.morale.map(|morale| format!("morale {morale}")),
            (self.attacks.get() > 1).then(|| counted(self.attacks.get(), "attack")),
        ];
        let powers = [
            self.touch.as_ref().map(|menace| match menace {
                Menace::Peril(peril) => (peril.to_string(), "touch=none"),
                Menace::Power(power) => (power.described(), "touch=none"),
            }),
            (self.drain.get() > 0).then(|| (format!("drains {}", self.drain), "drain=0")),
            (self.regenerates.get() > 0)
                .then(|| (format!("regains {} HP a round", self.regenerates), "regenerates=0")),
            self.hurt_by.map(|ward| (format!("needs {ward}"), "hurt-by=none")),
        ];
        let powers =
            powers.into_iter().flatten().map(|(power, field)| format!("{power} ({field} strikes it)"));
        format!(
            "{}: {}",
            self.name,
            figures.into_iter().flatten().chain(powers).collect::<Vec<_>>().join(", ")
        )
    }
}

impl Band {
    /// One figure for hit points serves them all.
    #[must_use]
    pub fn with_hp(self, hp: &[Amount]) -> Self {
        let hp: Vec<_> = hp.iter().map(|hp| Bounded::clamped(hp.get())).collect();
        match hp[..] {
            [] => self,
            [all] => Self { hp: Some(all), members: Vec::new(), ..self },
            _ => Self {
                hp: None,
                members: hp
                    .into_iter()
                    .map(|hp| Member { name: None, hp, wounds: Amount::default() })
                    .collect(),
                ..self
            },
        }
    }

    pub fn of(count: Expr, monster: Monster) -> Self {
        Self::one(FoeKind::Monster(Box::new(monster)), None).numbering(count)
    }

    /// Written as "3 Orcs" or "2d4 Orcs", however it was typed.
    #[must_use]
    pub fn numbering(self, count: Expr) -> Self {
        let kind = self.kind.name();
        let several =
            count.constant().map_or(format!("{count} {}", words::plural(kind)), |count| counted(count, kind));
        Self { written: self.name.clone().unwrap_or(several), count, ..self }
    }
}

/// Printed money, in the game's three coins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pile {
    pub count: Expr,
    pub coin: Coin,
    /// So many of `coin` for each that is printed.
    pub rate: Small,
    pub each: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Treasure {
    Coins(Pile),
    Goods { item: Box<Item>, count: Expr, worth: Option<Pile> },
}

impl From<&reader::Money> for Pile {
    fn from(money: &reader::Money) -> Self {
        let (coin, rate) = match money.coin {
            reader::Coin::Platinum => (Coin::Gold, 5),
            reader::Coin::Gold => (Coin::Gold, 1),
            reader::Coin::Electrum => (Coin::Silver, 5),
            reader::Coin::Silver => (Coin::Silver, 1),
            reader::Coin::Copper => (Coin::Copper, 1),
        };
        Self { count: money.amount.dice(), coin, rate: Small::clamped(rate), each: money.each }
    }
}

/// A valuable that a file describes. The players see only its noun, and the rest is a secret.
fn valuable(description: String) -> Item {
    let noun = words::head_noun(&description).to_lowercase();
    if noun == description.to_lowercase() {
        return Item::named(description);
    }
    Item { secret: description.clone(), seems: Some(Box::new(Item::named(noun))), ..Item::named(description) }
}

impl<Class> Library<Class> {
    pub fn treasure(&self, find: &reader::Find) -> Treasure {
        let one = |name: &str, count: &Count| {
            words::harmless(&if *count == Count::ONE { name.to_owned() } else { words::singular(name) })
        };
        let (item, count, worth) = match find {
            reader::Find::Money(money) => return Treasure::Coins(money.into()),
            reader::Find::Valuable { name, count, worth } => {
                (valuable(one(name, count)), count, Some(worth.into()))
            }
            reader::Find::Item { name, listed, count, plus } => {
                // The list's name may have a plus of its own.
                let own = one(name, count);
                let name = listed
                    .as_ref()
                    .filter(|listed| plus.is_none() || bonus_in(listed).is_none())
                    .unwrap_or(&own);
                let with_plus =
                    |name: &str| plus.map_or(name.to_owned(), |plus| format!("{name} {:+}", plus.get()));
                let mut item = self.item_called(&with_plus(name));
                // "Golem plate +2" is plate, and keeps its name.
                if plus.is_some() && item.seems.is_none() && own.to_lowercase().ends_with(&format!(" {name}"))
                {
                    item = Item { name: with_plus(&own), base: Some(item.base().to_owned()), ..item };
                }
                if words::fold(&own).len() > words::fold(&item.name).len() {
                    item.secret.clone_from(&own);
                }
                if item.is_treasure() || listed.is_none() {
                    item = self.veiled(item, None);
                }
                (item, count, None)
            }
        };
        Treasure::Goods { item: Box::new(item.times(1)), count: count.dice(), worth }
    }
}
