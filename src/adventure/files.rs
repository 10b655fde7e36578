//! The referee's own files, and the names by which a save refers to what is in them.
//!
//! A file may be edited between sessions, so a save holds a `PlaceName` or a `TableName` and never an index.
//! `AdventureFiles` looks a name up in today's text, and gives a `PlaceRef` or a `TableRef`.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use crate::adventure::reader::{self, Document, Form, Known, Place, PrintedTable};

/// All the adventure files of a campaign. A clone shares them, and what has been read of them.
#[derive(Clone, Default)]
pub struct AdventureFiles(Arc<[Adventure]>);

/// One adventure file. It is parsed when it is first asked about, so that most actions never wait for it.
pub struct Adventure {
    pub file: String,
    pub text: Arc<str>,
    /// The names of monsters and items that the reader looks for.
    lists: Arc<dyn Known + Send + Sync>,
    contents: OnceLock<Contents>,
}

/// A parsed file, with the indices of its places by their ids and by their titles.
struct Contents {
    document: Document,
    by_id: BTreeMap<String, Vec<usize>>,
    by_title: BTreeMap<String, Vec<usize>>,
}

/// Enough to know a place again after its number, its title or its heading has been edited.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PlaceName {
    pub file: String,
    pub section: String,
    pub id: String,
    pub title: String,
}

/// Enough to know a table again, even after it has moved to another section.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TableName {
    pub file: String,
    pub section: String,
    pub table: String,
}

/// A place, by its index among the places of its file.
#[derive(Clone, Copy)]
pub struct PlaceRef<'a> {
    pub adventure: &'a Adventure,
    pub index: usize,
}

/// A random table, by its index among the tables of its file.
#[derive(Clone, Copy)]
pub struct TableRef<'a> {
    pub adventure: &'a Adventure,
    pub index: usize,
}

impl fmt::Debug for AdventureFiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|adventure| &adventure.file)).finish()
    }
}

impl fmt::Display for PlaceName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{}. {}", self.id, self.title).trim_end_matches(['.', ' ']))
    }
}

fn sole_index(mut found: impl Iterator<Item = usize>) -> Option<usize> {
    found.next().filter(|_| found.next().is_none())
}

impl AdventureFiles {
    /// Takes the name and the text of each file.
    pub fn new(files: &[(String, Arc<str>)], lists: &Arc<dyn Known + Send + Sync>) -> Self {
        let adventure = |(file, text): &(String, Arc<str>)| Adventure {
            file: file.clone(),
            text: text.clone(),
            lists: lists.clone(),
            contents: OnceLock::new(),
        };
        Self(files.iter().map(adventure).collect())
    }

    pub fn adventures(&self) -> &[Adventure] {
        &self.0
    }

    pub fn places(&self) -> impl Iterator<Item = PlaceRef<'_>> {
        self.0.iter().flat_map(|adventure| {
            (0..adventure.document().places.len()).map(move |index| PlaceRef { adventure, index })
        })
    }

    pub fn tables(&self) -> impl Iterator<Item = TableRef<'_>> {
        self.0.iter().flat_map(|adventure| {
            (0..adventure.document().tables.len()).map(move |index| TableRef { adventure, index })
        })
    }

    /// Finds a place again. Any two of its id, its title and its section are enough.
    pub fn place(&self, name: &PlaceName) -> Option<PlaceRef<'_>> {
        let adventure = self.0.iter().find(|adventure| adventure.file == name.file)?;
        let Contents { document, by_id, by_title } = adventure.contents();
        let same_id = by_id.get(&name.id).into_iter().flatten().copied();
        let same_title = by_title.get(&name.title).into_iter().flatten().copied();
        let has_title = |index: &usize| document.places[*index].title == name.title;
        let is_in_section =
            |index: &usize| document.sections[document.places[*index].section].title == name.section;
        let found = (same_id.clone().filter(has_title).find(is_in_section))
            .or_else(|| sole_index(same_title.filter(is_in_section)))
            .or_else(|| same_id.clone().find(is_in_section))
            .or_else(|| sole_index(same_id.filter(has_title)))?;
        Some(PlaceRef { adventure, index: found })
    }

    /// Finds a table again by its file and name, preferring one in the same section.
    pub fn table(&self, name: &TableName) -> Option<TableRef<'_>> {
        let in_file = self.tables().filter(|table| table.adventure.file == name.file);
        let namesakes = in_file.filter(|table| table.table().name == name.table);
        // `false` sorts first, so a table whose whole name matches wins.
        namesakes.min_by_key(|table| table.name() != *name)
    }
}

impl Adventure {
    fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| {
            // The store imports only files that can be read, so a failure needs no report here.
            let read = Form::of(&self.file)
                .and_then(|form| reader::read(&self.text, &self.file, form, &*self.lists));
            let mut contents = Contents {
                document: read.unwrap_or_default(),
                by_id: BTreeMap::new(),
                by_title: BTreeMap::new(),
            };
            for (index, place) in contents.document.places.iter().enumerate() {
                contents.by_id.entry(place.id.clone()).or_default().push(index);
                contents.by_title.entry(place.title.clone()).or_default().push(index);
            }
            contents
        })
    }

    pub fn document(&self) -> &Document {
        &self.contents().document
    }

    /// The text of a range, as the referee wrote it.
    pub fn written(&self, range: std::ops::Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }
}

impl<'a> PlaceRef<'a> {
    pub fn place(self) -> &'a Place {
        &self.adventure.document().places[self.index]
    }

    pub fn section(self) -> &'a str {
        &self.adventure.document().sections[self.place().section].title
    }

    pub fn name(self) -> PlaceName {
        let Place { id, title, .. } = self.place();
        PlaceName {
            file: self.adventure.file.clone(),
            section: self.section().to_owned(),
            id: id.clone(),
            title: title.clone(),
        }
    }

    pub fn text(self) -> &'a str {
        self.adventure.written(self.place().range.clone()).trim()
    }

    /// The wandering table of the place's section, or else of the nearest section that holds it.
    pub fn wandering(self) -> Option<TableRef<'a>> {
        Some(TableRef {
            adventure: self.adventure,
            index: self.adventure.document().wandering(self.place().section)?,
        })
    }
}

impl<'a> TableRef<'a> {
    pub fn table(self) -> &'a PrintedTable {
        &self.adventure.document().tables[self.index]
    }

    pub fn name(self) -> TableName {
        let section = self.adventure.document().sections[self.table().section].title.clone();
        TableName { file: self.adventure.file.clone(), section, table: self.table().name.clone() }
    }
}
