//! The things of the game: spells, monsters, items and tables. The built-in lists and a table's
//! homebrew share one format.

mod amount;
mod band;
mod check;
mod condition;
mod item;
mod library;
mod modifiers;
mod money;
mod monster;
mod name;
mod naming;
mod power;
mod spell;
mod tables;
mod template;
mod time;

pub use amount::{fraction, how_many, leading_count, quantity, trailing_count};
pub use band::{Band, FoeKind, Source};
pub use condition::Condition;
pub use item::{Item, ItemKind, Material, Ware, Weapon, Weight};
pub use library::{Library, ListError};
pub use modifiers::{Modifiers, Pace};
pub use money::{Coin, Coins, Money};
pub use monster::{Breath, Damage, HitDice, Monster, MonsterKind, Ward, armour_class};
pub use name::tidy_name;
pub use naming::{HOLDERS, Meaning, bonus_in, measure, stem};
pub use power::{Element, Misfortune, Peril};
pub use spell::{
    Aim, Counts, Deed, Duration, Limit, Quota, SaveResult, Spell, SpellList, SpellName, SpellSave, Version,
    WorkedSpell, Working,
};
pub use tables::{
    Article, Chance, Depth, Find, FindKind, Hoard, KitSlot, Names, Prize, Title, WanderingTable,
};
pub use template::Template;
pub use time::{DAY, HOUR, MINUTE, Span, TURN, Unit, WEEK, duration};
