//! Turns the stat lines and finds that the adventure reader marks into the game's monsters and treasure.

use serde::{Deserialize, Serialize};

use super::{
    Affliction, FoeGroup, FoeKind, GroupMember, Item, Library, Monster, MonsterPower, WeaponGrade, bonus_in,
};
use crate::{
    adventure::reader::{PrintedFind, PrintedPower, StatLine, look_of_valuable, names_person, without_role},
    text::{self, CollectVec, Named, counted},
    values::{
        Damage, HitDice,
        bounded::{Amount, Bonus, Bounded, Score, Small},
        dice::Expr,
    },
};

pub use crate::values::Pile;

/// The singular name, in title case, of the kind that a stat line describes. "Beetles, fire" gives "Fire
/// Beetle".
fn kind_name(line: &StatLine) -> String {
    let name = line.name.split(',').rev().map(str::trim).collect_vec().join(" ");
    let name = if name.contains(char::is_lowercase) { name } else { name.to_lowercase() };
    // With no count, "Cyclops" and "Rhinoceros" are not plurals.
    let is_one =
        line.how_many().map_or(name.ends_with("ps") || name.ends_with("os"), |count| count == Expr::ONE);
    let name = if is_one { name } else { text::singular(&name) };
    let title_case = |(index, word)| {
        if index > 0 && text::has_word(word, &["of", "the"]) {
            word.to_owned()
        } else {
            text::capitalised(word)
        }
    };
    text::harmless(&name).split_whitespace().enumerate().map(title_case).collect_vec().join(" ")
}

/// Splits the personal name from the kind in "Grub the ogre" and "King Orm, wight", but not "Toad, giant".
fn name_and_kind(name: &str) -> Option<(&str, &str)> {
    let is_proper = |personal: &str| personal.split(' ').all(|word| word.starts_with(char::is_uppercase));
    let titled = name.split_once(", ").filter(|(personal, _)| personal.contains(' '));
    name.rsplit_once(" the ")
        .or(titled)
        .map(|(personal, kind)| {
            (personal.trim_end_matches(','), text::without_leading(kind, &["a", "an", "the"]))
        })
        .filter(|(personal, _)| is_proper(personal))
}

impl Monster {
    /// Makes a monster from a stat line, and says whether its kind is on the list. A listed kind brings its
    /// powers. A figure that is not printed is the list's, or else a normal man's.
    pub fn printed<'a>(line: &StatLine, list: impl Iterator<Item = &'a Self> + Clone) -> (Self, bool) {
        let mut name = kind_name(line);
        // The printed plural is tried too, since no rule gives the singular of every name.
        let mut listed =
            text::find_exact(&name, list.clone()).or_else(|| text::find_exact(&line.name, list.clone()));
        if let Some(listed) = listed {
            name.clone_from(&listed.name);
        } else if let Some((personal, kind)) = name_and_kind(&line.name)
            && let Some(kind) = text::find_exact(kind, list.clone())
        {
            name = text::harmless(personal);
            listed = Some(kind);
        } else {
            listed = without_role(&name).and_then(|kind| text::find_exact(kind, list));
        }
        let kind =
            if names_person(&name) { super::MonsterKind::Humanoid } else { super::MonsterKind::default() };
        let unlisted = || Self { kind, ac: Score::clamped(10), hd: HitDice::whole(1), ..Self::default() };
        let mut monster = listed.map_or_else(unlisted, Clone::clone).renamed(name);
        monster.ac = line.ac.map_or(monster.ac, |ac| Score::clamped(ac.get()));
        if let Some(hd) = line.hd {
            monster.hd = hd.least;
            monster.hp = None;
            // A classed monster's levels are among the printed dice.
            monster.levels = Score::default();
        }
        monster.printed_damage = Damage::routine(&line.damage).unwrap_or_default();
        if let Some(attacks) = line.attacks {
            monster.attacks = Bounded::clamped(attacks.get());
        } else if !line.damage.is_empty() {
            monster.attacks = Bounded::clamped(line.damage.len() as i64);
        }
        monster.morale = line.morale.or(monster.morale);
        monster.number = line.appearing.clone().or(monster.number);
        if let Some(movement) = &line.movement {
            monster.movement = text::harmless(movement);
        }
        monster.printed = text::harmless(&line.printed);
        for power in &line.powers {
            monster.add_printed_power(*power);
        }
        (monster, listed.is_some())
    }

    /// Makes a monster of a name that no list and no stat line has. It gets a normal man's figures.
    pub fn without_figures(name: &str, count: Option<Expr>) -> Self {
        let line = StatLine {
            name: name.to_owned(),
            count: count.map(|count| (count, 0..0)),
            ..StatLine::default()
        };
        Self::printed(&line, std::iter::empty()).0
    }

    fn add_printed_power(&mut self, power: PrintedPower) {
        use PrintedPower::*;
        // A listed monster's own touch, gaze or breath is taken to be the printed power, so none is added.
        let mut touch = |affliction| {
            if [&self.touch, &self.gaze, &self.breath_brings].iter().all(|power| power.is_none()) {
                self.touch = Some(MonsterPower::Affliction(affliction));
            }
        };
        match power {
            Paralysis => touch(Affliction::Paralysis),
            Poison => touch(Affliction::Poison),
            Petrification => touch(Affliction::Petrification),
            Drain => self.drain = self.drain.max(Score::clamped(1)),
            Regeneration => self.regenerates = self.regenerates.max(Small::clamped(1)),
            SilverToHit => self.hurt_by = Some(WeaponGrade::Silver),
            MagicToHit => self.hurt_by = Some(WeaponGrade::Magic),
        }
    }

    /// Tells the referee how a stat line was read, and which field to type to remove each power.
    pub fn reading_summary(&self) -> String {
        let mut parts = vec![format!("AC {} ascending, HD {}", self.ac, self.hd)];
        if let Some(morale) = self.morale {
            parts.push(format!("morale {morale}"));
        }
        if self.attacks.get() > 1 {
            parts.push(counted(self.attacks.get(), "attack"));
        }
        let mut add_power = |power: String, field: &str| parts.push(format!("{power} ({field} strikes it)"));
        match &self.touch {
            Some(MonsterPower::Affliction(affliction)) => add_power(affliction.to_string(), "touch=none"),
            Some(MonsterPower::Power(power)) => add_power(power.described(), "touch=none"),
            None => {}
        }
        if self.drain.get() > 0 {
            add_power(format!("drains {}", self.drain), "drain=0");
        }
        if self.regenerates.get() > 0 {
            add_power(format!("regains {} HP a round", self.regenerates), "regenerates=0");
        }
        if let Some(ward) = self.hurt_by {
            add_power(format!("needs {ward}"), "hurt-by=none");
        }
        format!("{}: {}", self.name, parts.join(", "))
    }
}

impl FoeGroup {
    /// Gives the group its printed hit points: one figure for each member, or one figure for them all.
    #[must_use]
    pub fn with_hp(self, hp: &[Amount]) -> Self {
        let hp = hp.iter().map(|hp| Bounded::clamped(hp.get())).collect_vec();
        match hp[..] {
            [] => self,
            [all] => Self { hp: Some(all), members: Vec::new(), ..self },
            _ => {
                let member = |hp| GroupMember { name: None, hp, wounds: Amount::default() };
                Self { hp: None, members: hp.into_iter().map(member).collect_vec(), ..self }
            }
        }
    }

    /// Whether the group's kind is one that `Monster::without_figures` made, whatever hit dice it was then given.
    pub fn has_no_figures(&self) -> bool {
        let FoeKind::Monster(monster) = &self.kind else { return false };
        **monster
            == Monster { name: monster.name.clone(), hd: monster.hd, ..Monster::without_figures("", None) }
    }

    pub fn of(count: Expr, monster: Monster) -> Self {
        Self::one(FoeKind::Monster(Box::new(monster)), None).numbering(count)
    }

    /// Sets the count, and rewrites an unnamed group as "3 Orcs" or "2d4 Orcs", however it was typed.
    #[must_use]
    pub fn numbering(self, count: Expr) -> Self {
        let kind = self.kind.name();
        let several =
            count.constant().map_or(format!("{count} {}", text::plural(kind)), |count| counted(count, kind));
        Self { written: self.name.clone().unwrap_or(several), count, ..self }
    }
}

/// A find in a place, ready to be taken. Its dice have not been rolled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Treasure {
    Coins(Pile),
    Goods { item: Box<Item>, count: Expr, worth: Option<Pile> },
}

/// A valuable that a file describes. The players see only what it looks like, and the rest is a secret.
fn valuable(description: String) -> Item {
    let look = look_of_valuable(&description);
    if look == description.to_lowercase() {
        return Item::named(description);
    }
    Item { secret: description.clone(), seems: Some(Box::new(Item::named(look))), ..Item::named(description) }
}

fn name_of_one(name: &str, count: &Expr) -> String {
    text::harmless(&if *count == Expr::ONE { name.to_owned() } else { text::singular(name) })
}

impl Library {
    /// The treasure that the party gets by taking a printed find.
    pub fn treasure(&self, find: &PrintedFind) -> Treasure {
        let (item, count, worth) = match find {
            PrintedFind::Money { pile, .. } => return Treasure::Coins(pile.clone()),
            PrintedFind::Valuable { name, count, worth } => {
                (valuable(name_of_one(name, count)), count, Some(worth.clone()))
            }
            PrintedFind::Item { name, listed, count, plus } => {
                (self.printed_item(&name_of_one(name, count), listed.as_deref(), *plus), count, None)
            }
        };
        Treasure::Goods { item: Box::new(item.with_count(1)), count: count.clone(), worth }
    }

    /// Makes an item from its printed name and plus. `listed` is the name that the reader matched it to.
    fn printed_item(&self, printed: &str, listed: Option<&str>, plus: Option<Bonus>) -> Item {
        // A listed name that has a plus of its own cannot take the printed one too.
        let name = listed.filter(|listed| plus.is_none() || bonus_in(listed).is_none()).unwrap_or(printed);
        let with_plus = |name: &str| plus.map_or(name.to_owned(), |plus| format!("{name} {:+}", plus.get()));
        let mut item = self.item_from_name(&with_plus(name));
        // "Golem plate +2" is plate, and keeps its name.
        if plus.is_some() && !item.is_unidentified() && printed.to_lowercase().ends_with(&format!(" {name}"))
        {
            item = Item { name: with_plus(printed), base: Some(item.base().to_owned()), ..item };
        }
        // Printed words that the item's name has lost are kept as a note for the referee.
        if text::fold(printed).len() > text::fold(&item.name).len() {
            item.secret = printed.to_owned();
        }
        if item.is_treasure() || listed.is_none() {
            item = self.disguise_as_plain(item, None);
        }
        item
    }
}
