//! Fights, and preparing for them.

pub mod attack;
pub mod bestiary;
pub mod combatants;
pub mod conditions;
pub mod foes;
pub mod forecast;
pub mod order;
