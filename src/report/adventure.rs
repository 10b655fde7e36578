//! The referee's own files as a list of contents, and one part as written, with what is marked in it.

use std::ops::Range;

use crate::{
    commands::{
        adventure::{finds, places},
        fight::muster,
        table::dice,
    },
    content::{Adventure, Keyed, PlaceName, Tabled},
    engine::{Action, Rules},
    model::{Campaign, PlaceState},
    reader::{self, Marked},
    words::{self, counted},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The start of a file, which also says what was not understood in it.
    File,
    /// Text that is in no place or table.
    Passage,
    Place(usize),
    Table(usize),
}

/// One row of the contents.
#[derive(Clone, Debug)]
pub struct Heading {
    pub file: usize,
    pub subject: Subject,
    pub range: Range<usize>,
    pub label: String,
    pub place: Option<Situation>,
}

#[derive(Clone, Debug)]
pub struct Situation {
    pub name: PlaceName,
    pub state: PlaceState,
    pub is_here: bool,
    pub has_foes: bool,
    pub notes: String,
}

#[derive(Clone, Debug, Default)]
pub struct Leaf {
    /// What has happened there, or what was not understood.
    pub facts: Vec<String>,
    /// All of its text, in order.
    pub pieces: Vec<(String, Option<Mark>)>,
    /// Entering the place, or rolling the table.
    pub action: Option<Action>,
}

#[derive(Clone, Debug)]
pub enum Mark {
    Foes(Action),
    Find(Action),
    Table(Action),
    /// Another place of the same file.
    Place(usize),
    /// Foes that are dead, or a find that is taken.
    Gone,
}

fn first_line(text: &str) -> String {
    let line = text.lines().find(|line| line.contains(char::is_alphanumeric)).unwrap_or_default();
    let line = line.trim_matches(['#', '*', '_', ' ', '=', '>']);
    let caption = line.strip_prefix("![").and_then(|picture| picture.split(']').next());
    caption
        .map_or(line, |caption| if caption.is_empty() { "A picture" } else { caption })
        .chars()
        .take(80)
        .collect()
}

/// Lines that were broken only to fit a page run on again. It keeps its length, so that marks stay in place.
fn unwrapped(text: &str) -> String {
    const FULL_LINE: usize = 60;
    let is_row = |line: &str| {
        let after_number = line.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        line.trim().is_empty()
            || after_number.starts_with(['#', '|', '>', '-', '–', '.', ')', '•'])
            || after_number.starts_with("* ")
    };
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let joined = lines.iter().zip(lines.iter().skip(1).chain([&""])).map(|(line, next)| {
        let is_full = line.len() >= FULL_LINE && !line.trim_start().starts_with(['#', '|']);
        if is_full && !is_row(next) { line.replace(['\r', '\n'], " ") } else { (*line).to_owned() }
    });
    joined.collect()
}

/// Everything in every file, in the order that it is written.
pub fn contents<R: Rules>(campaign: &Campaign<R>) -> Vec<Heading> {
    let (visits, here, mut all) = (campaign.visits(), campaign.here().map(Keyed::name), Vec::new());
    for (file, adventure) in campaign.binder.adventures().iter().enumerate() {
        let document = adventure.document();
        let heading = |subject, range, label| Heading { file, subject, range, label, place: None };
        let places = document.places.iter().enumerate().map(|(at, place)| {
            let name = Keyed { adventure, at }.name();
            let visit = visits.get(&name);
            let situation = Situation {
                state: visit.map_or(PlaceState::Unseen, |visit| visit.state()),
                is_here: here.as_ref() == Some(&name),
                has_foes: visit
                    .and_then(|visit| visit.left.as_ref())
                    .map_or(place.bands().next().is_some(), |left| !left.is_empty()),
                notes: visit.map(|visit| visit.notes.clone()).unwrap_or_default(),
                name: name.clone(),
            };
            Heading {
                place: Some(situation),
                ..heading(Subject::Place(at), place.range.clone(), name.to_string())
            }
        });
        let tables = document.tables.iter().enumerate().map(|(at, table)| {
            heading(
                Subject::Table(at),
                table.range.clone(),
                format!("{} ({})", table.name, reader::die_name(&table.dice)),
            )
        });
        let mut parts: Vec<_> = tables.chain(places).collect();
        parts.sort_by_key(|part| part.range.start);
        let mut covered = parts.first().map_or(adventure.text.len(), |first| first.range.start);
        all.push(heading(Subject::File, 0..covered, document.title.clone()));
        for part in parts.into_iter().map(Some).chain([None]) {
            let gap =
                covered..part.as_ref().map_or(adventure.text.len(), |part| part.range.start).max(covered);
            let text = adventure.written(gap.clone()).trim();
            // A lone line before a table is only its name.
            let is_caption = !text.contains('\n') && part.as_ref().is_some_and(|part| part.place.is_none());
            if text.contains(char::is_alphanumeric) && !is_caption {
                all.push(heading(Subject::Passage, gap, first_line(text)));
            }
            covered = part.as_ref().map_or(covered, |part| part.range.end.max(covered));
            all.extend(part);
        }
    }
    all
}

pub fn of_place<R: Rules>(campaign: &Campaign<R>, place: Keyed) -> Leaf {
    let (adventure, range) = (place.adventure, &place.place().range);
    let (foes, mut found) = (campaign.foes_in(place), campaign.finds_in(place).into_iter());
    let (mut pieces, mut from) = (Vec::new(), range.start);
    let text = unwrapped(adventure.written(range.clone()));
    let written = |part: Range<usize>| {
        text.get(part.start.saturating_sub(range.start)..part.end.saturating_sub(range.start))
            .unwrap_or_default()
    };
    for mark in &place.place().marks {
        let what = match mark.what {
            Marked::Creatures(_) => {
                foes.as_ref().map(|(_, foes)| Mark::Foes(muster::action(vec![foes.clone()])))
            }
            Marked::Find(_) => {
                found.next().filter(|(_, taken)| !taken).map(|(find, _)| Mark::Find(finds::taking(find)))
            }
            Marked::Table(at) => Some(Mark::Table(dice::rolling(Tabled { adventure, at }.name()))),
            Marked::Place(at) => Some(Mark::Place(at)),
        };
        pieces.push((written(from..mark.range.start).to_owned(), None));
        pieces.push((written(mark.range.clone()).to_owned(), Some(what.unwrap_or(Mark::Gone))));
        from = mark.range.end;
    }
    pieces.push((written(from..range.end).trim_end().to_owned(), None));
    Leaf {
        facts: places::facts(campaign, &place.name()),
        pieces,
        action: Some(places::entering(&place.name())),
    }
}

/// "12 places, 5 stat lines and 2 tables".
pub fn summary(adventure: &Adventure) -> String {
    let document = adventure.document();
    let totals = [
        (document.places.len(), "place"),
        (document.creatures.len(), "stat line"),
        (document.tables.len(), "table"),
    ];
    words::listed(totals.map(|(count, noun)| counted(count as i64, noun)), "and")
}

pub fn leaf<R: Rules>(campaign: &Campaign<R>, heading: &Heading) -> Leaf {
    let Some(adventure) = campaign.binder.adventures().get(heading.file) else { return Leaf::default() };
    let plain = Leaf {
        pieces: vec![(unwrapped(adventure.written(heading.range.clone()).trim()), None)],
        ..Leaf::default()
    };
    let document = adventure.document();
    match heading.subject {
        Subject::Place(at) if at < document.places.len() => of_place(campaign, Keyed { adventure, at }),
        Subject::Table(at) if at < document.tables.len() => {
            Leaf { action: Some(dice::rolling(Tabled { adventure, at }.name())), ..plain }
        }
        Subject::File => {
            let warnings = document.warnings.iter().map(ToString::to_string);
            Leaf {
                facts: [format!("{}: {}.", adventure.file, summary(adventure))]
                    .into_iter()
                    .chain(warnings)
                    .collect(),
                ..plain
            }
        }
        _ => plain,
    }
}
