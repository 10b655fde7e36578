//! Fights, and preparing for them.

pub mod attack;
pub mod bestiary;
pub mod combatants;
pub mod conditions;
pub mod end;
pub mod forecast;
pub mod morale;
pub mod muster;
pub mod order;
