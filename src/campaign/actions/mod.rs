//! The commands that every rule set has. Each file declares its commands beside their handlers.

mod bestiary;
mod clock;
pub mod conditions;
pub mod creation;
mod editing;
mod equipment;
pub mod fight;
pub mod foes;
mod foresight;
mod gear;
pub mod health;
mod henchmen;
mod hoard;
mod items;
pub mod magic;
mod roster;
mod spellwork;
mod table;
mod treasure;
mod turns;
mod wandering;
pub mod weapons;

pub use editing::{fields, monster_fields};
pub use table::settings;

use super::{Rules, language::Command};

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let lists = [
        creation::commands,
        health::commands,
        editing::commands,
        gear::commands,
        equipment::commands,
        magic::commands,
        fight::commands,
        weapons::commands,
        turns::commands,
        conditions::commands,
        bestiary::commands,
        clock::commands,
        wandering::commands,
        treasure::commands,
        hoard::commands,
        roster::commands,
        henchmen::commands,
        table::commands,
        foresight::commands,
    ];
    lists.into_iter().flat_map(|list: fn() -> Vec<Command<R>>| list()).collect()
}
