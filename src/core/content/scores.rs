//! Ability scores. Each rule set uses some of the seven.

use serde::{Deserialize, Serialize};

use crate::{
    text::{CollectVec, keywords},
    values::bounded::Score,
};

keywords! {
    #[derive(Default)]
    Ability "ability" { #[default] Str = "str", Int = "int", Wis = "wis", Con = "con", Dex = "dex", Cha = "cha", Mind = "mind" }
}

impl Ability {
    pub fn label(self) -> String {
        self.word().to_uppercase()
    }
}

/// A character's scores, with their race's bonus in them, and before any damage or spell lowers them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scores {
    #[serde(skip_serializing_if = "Option::is_none")]
    str: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    int: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wis: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    con: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dex: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cha: Option<Score>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mind: Option<Score>,
}

impl Scores {
    fn slot(&mut self, ability: Ability) -> &mut Option<Score> {
        match ability {
            Ability::Str => &mut self.str,
            Ability::Int => &mut self.int,
            Ability::Wis => &mut self.wis,
            Ability::Con => &mut self.con,
            Ability::Dex => &mut self.dex,
            Ability::Cha => &mut self.cha,
            Ability::Mind => &mut self.mind,
        }
    }

    /// The abilities that the character has a score in, in the order that they are rolled.
    pub fn abilities(mut self) -> Vec<Ability> {
        Ability::ALL.iter().copied().filter(|ability| self.slot(*ability).is_some()).collect_vec()
    }

    pub fn get_mut(&mut self, ability: impl Into<Ability>) -> &mut Score {
        self.slot(ability.into()).get_or_insert_default()
    }

    pub fn get(mut self, ability: impl Into<Ability>) -> i64 {
        self.get_mut(ability).get()
    }

    pub fn swap(&mut self, first: Ability, second: Ability) {
        let held = *self.slot(first);
        *self.slot(first) = std::mem::replace(self.slot(second), held);
    }

    /// The ability with the highest score. The earliest wins a tie.
    pub fn best(self) -> Ability {
        self.abilities().into_iter().rev().max_by_key(|ability| self.get(*ability)).unwrap_or_default()
    }
}
