//! The commands that prepare, start, run and end a fight.

pub mod attack;
pub mod bestiary;
pub mod combatants;
pub mod conditions;
pub mod end;
pub mod forecast;
pub mod morale;
mod occupants;
pub mod order;
pub mod start;
