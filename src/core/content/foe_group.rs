//! Groups of foes that are not yet in a fight, as in "2d4 orcs". Encounters and places hold these, and
//! starting a fight rolls them into individuals.

use serde::{Deserialize, Serialize};

use super::{Monster, Title};
use crate::{
    adventure::PlaceName,
    text::{Named, keywords},
    values::{
        bounded::{Amount, Bounded, is_default},
        dice::Expr,
    },
};

/// Several foes of one kind. A group carries its own figures, so it outlives a change to the lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoeGroup {
    /// The group as the referee wrote it. This text is shown, and never read again.
    pub written: String,
    pub count: Expr,
    pub kind: FoeKind,
    /// Where the monster came from, if no figure was changed. The group then follows edits to that entry.
    #[serde(rename = "follows", default, skip_serializing_if = "is_default")]
    pub source: Option<FoeSource>,
    /// A fixed maximum HP for each foe, in place of rolling.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: Option<Bounded<1, 1_000_000_000>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether the party has had XP for making these foes flee.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_given_xp: bool,
    /// The first few foes, if they have their own names, HP or wounds.
    #[serde(default, skip_serializing_if = "is_default")]
    pub members: Vec<GroupMember>,
    /// The place that the group is being fetched from, which records the survivors when the fight ends.
    #[serde(skip)]
    pub from_place: Option<PlaceName>,
    /// A personal name, to be used in place of the name of the kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Whether starting a fight with the group adds its monster to the bestiary.
    #[serde(rename = "keep", default, skip_serializing_if = "is_default")]
    pub adds_to_bestiary: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FoeKind {
    Monster(Box<Monster>),
    /// A foe with a class and a level, which a title such as "swordsman" may stand for. They are rolled up as a character.
    Classed(Title),
}

/// One foe of a group, whose HP are already known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroupMember {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub hp: Bounded<1, 1_000_000_000>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wounds: Amount,
}

keywords! {
    /// Where a monster's figures are kept: in the lists, or in the campaign's own bestiary.
    FoeSource "source" { Lists = "lists", Bestiary = "bestiary" }
}

impl Named for FoeKind {
    fn name(&self) -> &str {
        match self {
            Self::Monster(monster) => &monster.name,
            Self::Classed(title) => &title.name,
        }
    }
}

impl FoeGroup {
    /// The maximum HP of each foe, if the group or its monster fixes them.
    pub fn fixed_hp(&self) -> Option<Bounded<1, 1_000_000_000>> {
        match &self.kind {
            FoeKind::Monster(monster) => self.hp.or(monster.hp),
            FoeKind::Classed(_) => self.hp,
        }
    }

    pub fn one(kind: FoeKind, source: Option<FoeSource>) -> Self {
        Self {
            written: kind.name().to_owned(),
            count: Expr::number(1),
            kind,
            source,
            hp: None,
            members: Vec::new(),
            from_place: None,
            hidden: false,
            has_given_xp: false,
            name: None,
            adds_to_bestiary: false,
        }
    }
}
