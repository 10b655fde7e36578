//! What was understood of a file. Every range is in bytes of the text as written, and every index is into
//! one of the document's own lists.

use std::ops::Range;

use super::{stats::StatLine, warning::Warning};
use crate::values::{
    Pile,
    bounded::{Amount, Bonus},
    dice::Expr,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    pub title: String,
    /// The first is the whole file. The others are the levels and headings that hold places.
    pub sections: Vec<Section>,
    pub places: Vec<Place>,
    /// Every stat line, in order.
    pub creatures: Vec<StatLine>,
    pub tables: Vec<PrintedTable>,
    /// In the order of their lines.
    pub warnings: Vec<Warning>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// No other section has the same.
    pub title: String,
    pub parent: Option<usize>,
    pub line: usize,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// As printed, without a closing stop. No other place of its section has the same.
    pub id: String,
    /// Its first few words, if it has no title.
    pub title: String,
    /// Otherwise `title` is the start of a sentence, which may give a secret away.
    pub is_titled: bool,
    pub section: usize,
    pub line: usize,
    /// From the start of the line that numbers it.
    pub range: Range<usize>,
    /// In order, and none overlaps another.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub range: Range<usize>,
    pub what: Marked,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marked {
    Creatures(PrintedGroup),
    Find(PrintedFind),
    /// The table itself, or its name.
    Table(usize),
    Place(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedGroup {
    /// As it is written here.
    pub name: String,
    pub count: Option<Expr>,
    /// Those printed here, or else its stat line's.
    pub hp: Vec<Amount>,
    /// Its figures. A band has these, or a listed name, or both.
    pub stat_line: Option<usize>,
    pub listed: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PrintedFind {
    Money(Pile),
    Valuable {
        name: String,
        count: Expr,
        worth: Pile,
    },
    /// The name is without its plus. One that is not listed is magic.
    Item {
        name: String,
        listed: Option<String>,
        count: Expr,
        plus: Option<Bonus>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedTable {
    pub name: String,
    /// What else it is called: its header, heading or block id.
    pub aliases: Vec<String>,
    pub dice: Expr,
    /// Empty, unless there is a roll for each column.
    pub columns: Vec<String>,
    /// Never empty, and in the order of their numbers.
    pub rows: Vec<PrintedRow>,
    pub section: usize,
    pub wandering: bool,
    pub line: usize,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedRow {
    pub from: i64,
    pub to: i64,
    /// All of its columns, without markup.
    pub text: String,
    /// One, or one for each of the table's `columns`.
    pub entries: Vec<PrintedEntry>,
    pub range: Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PrintedEntry {
    pub pieces: Vec<Piece>,
    pub bands: Vec<PrintedGroup>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    /// If they count one of the entry's bands, the same roll serves the text and the fight.
    Dice {
        dice: Expr,
        band: Option<usize>,
    },
    /// It has no table if none in this file has the name.
    Link {
        name: String,
        table: Option<usize>,
    },
}

impl Place {
    pub fn bands(&self) -> impl Iterator<Item = &PrintedGroup> {
        self.marks.iter().filter_map(|mark| match &mark.what {
            Marked::Creatures(band) => Some(band),
            _ => None,
        })
    }

    pub fn finds(&self) -> impl Iterator<Item = &PrintedFind> {
        self.marks.iter().filter_map(|mark| match &mark.what {
            Marked::Find(find) => Some(find),
            _ => None,
        })
    }
}

impl PrintedTable {
    /// Whether its name says that it is for encounters on a journey.
    pub fn is_overland(&self) -> bool {
        const OUTDOORS: &[&str] =
            &["wilderness", "overland", "travel", "road", "outdoor", "outdoors", "wilds"];
        self.wandering
            && self.aliases.iter().chain([&self.name]).any(|name| crate::text::has_word(name, OUTDOORS))
    }

    /// The first, where two overlap. None in a gap.
    pub fn row(&self, roll: i64) -> Option<&PrintedRow> {
        self.rows.iter().find(|row| (row.from..=row.to).contains(&roll))
    }
}

impl Document {
    /// The wandering table of this section, or else of the nearest that holds it.
    pub fn wandering(&self, section: usize) -> Option<usize> {
        let mut outwards =
            std::iter::successors(Some(section), |&section| self.sections.get(section)?.parent);
        outwards.find_map(|section| {
            self.tables.iter().position(|table| table.wandering && table.section == section)
        })
    }
}

/// A place's number, for comparing: "01.02" is "1.2", and neither is "12".
pub fn plain_id(id: &str) -> String {
    let parts = id.trim_matches(['#', '.', ' ']).split('.').map(|part| part.trim_start_matches('0'));
    parts.collect::<Vec<_>>().join(".").to_lowercase()
}
