//! What each of the four races gives a 1974 character. Level caps are data, in each class's `races`.

use super::Race;
use crate::core::model::Alignment;

impl Race {
    /// The levels that the race adds when a saving throw is looked up.
    pub fn save_levels(self) -> i64 {
        if matches!(self, Self::Dwarf | Self::Halfling) { 4 } else { 0 }
    }

    pub fn languages(self) -> &'static [&'static str] {
        match self {
            Self::Dwarf => &["Dwarvish", "Gnome", "Kobold", "Goblin"],
            Self::Elf => &["Elvish", "Orc", "Hobgoblin", "Gnoll"],
            Self::Human | Self::Halfling => &[],
        }
    }

    pub fn alignments(self) -> &'static [Alignment] {
        match self {
            Self::Human => &Alignment::ALL,
            Self::Elf | Self::Dwarf => &[Alignment::Law, Alignment::Neutrality],
            Self::Halfling => &[Alignment::Law],
        }
    }

    pub fn hears_in_6(self) -> i64 {
        if self == Self::Human { 1 } else { 2 }
    }

    pub fn finds_doors_in_6(self) -> i64 {
        if self == Self::Elf { 4 } else { 2 }
    }

    pub fn described(self) -> &'static str {
        match self {
            Self::Human => "any class, with no level cap",
            Self::Elf => {
                "both Fighting-Man (to level 4) and Magic-User (to 8), one at a time; finds secret doors"
            }
            Self::Dwarf => "Fighting-Man to level 6; saves as four levels higher",
            Self::Halfling => "Fighting-Man to level 4; saves as four levels higher; +1 with missiles",
        }
    }

    /// The id of the second class that this race gets along with `class`. Only elves get one.
    pub fn second_class(self, class: &str) -> Option<&'static str> {
        match (self, class) {
            (Self::Elf, "fighter") => Some("magic-user"),
            (Self::Elf, "magic-user") => Some("fighter"),
            _ => None,
        }
    }
}
