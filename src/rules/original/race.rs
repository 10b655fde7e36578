//! The four races. Their level caps are with the classes.

use crate::{model::Alignment, words::keywords};

keywords! {
    Race "race" { Human = "human", Elf = "elf", Dwarf = "dwarf", Halfling = "halfling" }
}

impl Race {
    /// Levels added for saving throws.
    pub fn hardiness(self) -> i64 {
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

    /// The second class that comes with a first.
    pub fn pairs_with(self, class: &str) -> Option<&'static str> {
        match (self, class) {
            (Self::Elf, "fighter") => Some("magic-user"),
            (Self::Elf, "magic-user") => Some("fighter"),
            _ => None,
        }
    }
}
