//! The commands that every rule set has, in a folder for each group of the manual. Each file
//! declares its commands beside their handlers.

pub mod adventure;
pub mod fight;
pub mod gear;
pub mod hazards;
pub mod magic;
pub mod party;
pub mod roster;
pub mod table;
pub mod time;
pub mod treasure;

use crate::language::prelude::*;

/// Declares the commands of one file.
pub type Declaration<R> = fn() -> Vec<Command<R>>;

/// The shared commands and a rule set's own, by group.
pub fn table_with<R: Vocabulary>(own: &[Declaration<R>]) -> Vec<Command<R>> {
    let shared: &[Declaration<R>] = &[
        party::creation::commands,
        party::health::commands,
        party::experience::commands,
        party::editing::commands,
        gear::shopping::commands,
        gear::items::commands,
        gear::using::commands,
        gear::enchanting::commands,
        gear::equipment::commands,
        magic::casting::commands,
        fight::muster::commands,
        fight::end::commands,
        fight::combatants::commands,
        fight::attack::commands,
        fight::order::commands,
        fight::conditions::commands,
        fight::morale::commands,
        fight::bestiary::commands,
        fight::forecast::commands,
        hazards::drain::commands,
        hazards::misfortune::commands,
        adventure::places::commands,
        adventure::finds::commands,
        time::clock::commands,
        time::reminders::commands,
        time::travel::commands,
        time::light::commands,
        time::session::commands,
        time::wandering::commands,
        treasure::money::commands,
        treasure::caches::commands,
        treasure::hoard::commands,
        roster::standing::commands,
        roster::henchmen::commands,
        roster::allies::commands,
        table::notes::commands,
        table::dice::commands,
        table::settings::commands,
        table::journal::commands,
        table::help::commands,
        table::campaign::commands,
        table::homecoming::commands,
    ];
    let mut table: Vec<_> = shared.iter().chain(own).flat_map(|declare| declare()).collect();
    table.sort_by_key(|command| command.verb.group);
    table
}
