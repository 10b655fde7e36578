//! The rules for a blow, a breath, healing and a spell. Each is written once, over the `Arena` trait, so that
//! real play and the forecast cannot disagree.

mod arena;
mod attack;
mod blow;
mod monster_power;
mod spell;

pub use arena::{
    Arena, Casting, CombatStep, Danger, Origin, RollSubject, Strike, Threat, Traits, Wound, WoundCause,
};
pub use attack::{Attack, AttackTerms, Swing};
pub use blow::{Barrier, Blow, barrier, blow, breathe_on, heal};
pub use monster_power::is_spared;
pub use monster_power::{apply_monster_power, wound_unless_immune};
pub use spell::weakest_first;
