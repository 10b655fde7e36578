//! The things of the game: spells, monsters, items and tables. The built-in lists and a table's
//! homebrew share one format.

mod amount;
mod band;
mod binder;
mod check;
mod condition;
mod element;
mod enchantment;
mod finds;
mod hit_dice;
mod item;
mod known;
mod library;
mod modifiers;
mod money;
mod monster;
mod name;
mod naming;
mod people;
mod power;
mod printed;
mod spell;
mod tables;
mod template;
mod time;
mod ware;
mod working;

pub use amount::{fraction, how_many, leading_count, quantity, trailing_count};
pub use band::{Band, FoeKind, Member, Source};
pub use binder::{Adventure, Binder, Keyed, PlaceName, TableName, Tabled};
pub use condition::Condition;
pub use element::{Element, Elements};
pub use enchantment::{Bane, Enchantment, Find, FindKind, Wielders};
pub use hit_dice::{Damage, HitDice};
pub use item::{Item, ItemKind, Material, Weapon, Weight};
pub use library::{Library, ListError};
pub use modifiers::{Ailment, Modifiers, Pace};
pub use money::{Coin, Coins, Money};
pub use monster::{Breath, Monster, MonsterKind, Ward, armour_class};
pub use name::{tidy_line, tidy_name};
pub use naming::{HOLDERS, Meaning, bonus_in, measure, stem};
pub use people::{BackgroundTable, Facet, KitSlot, Names};
pub use power::{Means, Menace, Power};
pub use printed::{Pile, Treasure};
pub use spell::{Limit, Spell, SpellList, SpellName, Version};
pub use tables::{Article, Chance, Depth, Hoard, Prize, Title, WanderingTable};
pub use template::Template;
pub use time::{DAY, HOUR, MINUTE, Span, TURN, Unit, WEEK, duration};
pub use ware::{ListPrice, Ware};
pub use working::{
    Aim, Brings, Counts, Deed, Duration, Peril, Quota, SaveResult, SpellSave, WorkedSpell, Working,
};
