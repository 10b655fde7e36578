//! The commands that every rule set has, in a folder for each group of the manual. Each file
//! declares its commands beside their handlers.

pub mod fight;
pub mod gear;
pub mod magic;
pub mod party;
pub mod roster;
pub mod table;
pub mod time;
pub mod treasure;

pub use party::editing::{fields, monster_fields};
pub use table::settings::settings;

use crate::language::prelude::*;

/// Declares the commands of one file.
pub type Declaration<R> = fn() -> Vec<Command<R>>;

/// The shared commands and a rule set's own, by group.
pub fn table_with<R: Vocabulary>(own: &[Declaration<R>]) -> Vec<Command<R>> {
    let shared: &[Declaration<R>] = &[
        party::creation::commands,
        party::health::commands,
        party::editing::commands,
        gear::goods::commands,
        gear::equipment::commands,
        magic::casting::commands,
        fight::combatants::commands,
        fight::attack::commands,
        fight::order::commands,
        fight::conditions::commands,
        fight::bestiary::commands,
        time::clock::commands,
        time::wandering::commands,
        treasure::money::commands,
        treasure::hoard::commands,
        roster::standing::commands,
        roster::henchmen::commands,
        table::settings::commands,
        fight::forecast::commands,
    ];
    let mut table: Vec<_> = shared.iter().chain(own).flat_map(|declare| declare()).collect();
    table.sort_by_key(|command| command.verb.group);
    table
}
