//! Tables from a grid: one list, one folded, several side by side, or ranges across the top.

use super::{
    draft::{Draft, DraftRow},
    listed::block_id,
};
use crate::{
    adventure::reader::{
        layout::{
            Grid, Intro, Page, Roll, TABLE_WORDS, intro, is_generic, level_number, name_in, stated_die,
        },
        scanning::{Plain, Scan, Span, is_wordy},
    },
    text::{fold, is_plural_of},
    values::dice::Expr,
};

/// A grid with its header told from its body.
struct Sheet<'a> {
    plain: &'a Plain<'a>,
    header: &'a [Span],
    body: &'a [Vec<Span>],
    width: usize,
    blank: Draft,
}

/// `csv` is the name of the file, if the grid is all of one.
pub fn from_grid(page: &Page, grid: &Grid, csv: Option<&str>) -> Vec<Draft> {
    let plain = page.plain;
    let Some(first) = grid.rows.first() else { return Vec::new() };
    let intro = if csv.is_some() { Intro::default() } else { intro(page, grid.lines.start) };
    let mut blank = Draft {
        block_id: block_id(page, grid.lines.end),
        rolls_each: intro.says_each,
        ..Draft::new(&intro, grid.span.clone())
    };
    let is_roll = |cell: &Span| Roll::alone(plain, cell).is_some();
    // A title may have a row of its own, above the header.
    let is_titled = grid.rows.len() > 3
        && first.iter().filter(|cell| !cell.is_empty()).count() == 1
        && grid.rows[1].len() > 1
        && !grid.rows[1].iter().any(is_roll)
        && grid.rows[2].iter().any(is_roll);
    if let Some(title) = first.iter().find(|cell| is_titled && !cell.is_empty()) {
        (blank.caption, blank.die) =
            (name_in(plain, title.clone()), stated_die(plain, title.clone()).or(blank.die));
    }
    let rows = &grid.rows[usize::from(is_titled)..];
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let sheet = |skip: usize| Sheet {
        plain,
        header: if skip > 0 { &rows[0] } else { &[] },
        body: &rows[skip..],
        width,
        blank: blank.clone(),
    };
    if let Some(drafts) = sheet(1).across() {
        return drafts;
    }
    let drafts = sheet(1).paired().unwrap_or_else(|| sheet(usize::from(!rows[0].iter().any(is_roll))).down());
    if !drafts.is_empty() {
        return drafts;
    }
    let die = rows[0].iter().find_map(|cell| die_in(plain, cell));
    let is_called = intro.die.is_some()
        || intro.names_table()
        || intro.says_roll
        || intro.says_each
        || blank.block_id.is_some();
    let has_header = match csv {
        Some(file) if width == 1 => {
            let name = plain.shown(rows[0][0].clone());
            let is_die = |rows: usize| matches!(rows, 4 | 6 | 8 | 10 | 12 | 20 | 30 | 36 | 50 | 100);
            let is_title = is_generic(&name) || is_plural_of(&fold(file), &name) || fold(file) == fold(&name);
            die.is_some()
                || is_title
                || (!name.contains(' ') && (TABLE_WORDS.is_in(&name) || is_die(rows.len() - 1)))
        }
        Some(_) => true,
        None if is_called || die.is_some() || width == 1 => grid.is_ruled || die.is_some(),
        None => return Vec::new(),
    };
    let sheet = sheet(usize::from(has_header));
    let columns: Vec<_> = (0..width).collect();
    let rows =
        sheet.body.iter().map(|row| DraftRow { roll: None, cells: sheet.cells(row, &columns) }).collect();
    let draft = sheet.draft(&columns, rows);
    vec![Draft { die: die.or(draft.die), ..draft }]
}

/// A die that heads a column, and not one that a row rolls.
fn die_in(plain: &Plain, cell: &Span) -> Option<Expr> {
    let mut scan = Scan::new(plain, cell.clone());
    let is_count =
        scan.dice().is_some() && scan.next_mark().is_ascii_lowercase() && scan.next_word() != "roll";
    stated_die(plain, cell.clone()).filter(|_| !is_count && cell.len() < 60)
}

/// A column for each level of the dungeon is a table for each.
fn by_level(draft: Draft) -> Vec<Draft> {
    if draft.headers.len() < 2 || !draft.headers.iter().all(|header| level_number(header).is_some()) {
        return vec![draft];
    }
    let blank = Draft { rows: Vec::new(), headers: Vec::new(), left_out: Vec::new(), ..draft.clone() };
    let table = |(column, header): (usize, &String)| {
        let rows = draft.rows.iter().map(|row| DraftRow::new(row.roll, row.cells[column].clone())).collect();
        Draft { variant: Some(header.clone()), rows, ..blank.clone() }
    };
    draft.headers.iter().enumerate().map(table).collect()
}

/// Whether they rise from about 1, with few slips.
fn is_sequence(rolls: &[Roll]) -> bool {
    let steps = rolls.windows(2).map(|pair| pair[1].from - pair[0].to);
    let rises = rolls.windows(2).filter(|pair| pair[1].from > pair[0].from).count();
    !rolls.is_empty()
        && 2 * steps.filter(|step| *step == 1).count() + 1 >= rolls.len()
        && rises + 1 + rolls.len() / 5 >= rolls.len()
}

impl Sheet<'_> {
    fn is_blank(&self, cell: &Span) -> bool {
        !self.plain.bytes(cell.clone()).iter().copied().any(is_wordy)
    }

    fn cells(&self, row: &[Span], columns: &[usize]) -> Vec<Span> {
        let end = row.last().map_or(0, |cell| cell.end);
        columns.iter().map(|&column| row.get(column).cloned().unwrap_or(end..end)).collect()
    }

    fn title(&self, column: usize) -> String {
        self.header.get(column).and_then(|cell| name_in(self.plain, cell.clone())).unwrap_or_default()
    }

    fn label(&self, column: usize) -> &str {
        self.header.get(column).map_or("", |cell| self.plain.lower(cell.clone()))
    }

    fn draft(&self, columns: &[usize], rows: Vec<DraftRow>) -> Draft {
        let headers: Vec<_> = columns
            .iter()
            .map(|&column| if self.label(column) == "#" { "No.".into() } else { self.title(column) })
            .collect();
        let has_dice = columns
            .iter()
            .all(|&column| self.header.get(column).and_then(|cell| die_in(self.plain, cell)).is_some());
        let repeats = headers.windows(2).any(|pair| pair[0] == pair[1] && !pair[0].is_empty());
        let rolls_each = columns.len() > 1 && (self.blank.rolls_each || has_dice || repeats);
        Draft { headers, rows, rolls_each, ..self.blank.clone() }
    }

    /// The rolls of a column, if that is what it holds.
    fn rolls(&self, column: usize) -> Option<Vec<Option<Roll>>> {
        let cells = || self.body.iter().map(|row| row.get(column).filter(|cell| !self.is_blank(cell)));
        let mut rolls: Vec<_> = cells().map(|cell| Roll::alone(self.plain, cell?)).collect();
        if let [.., Some(Roll { to: 9, .. }), Some(last @ Roll { to: 0, .. })] = &mut rolls[..] {
            *last = Roll::of(10, 10);
        }
        let read: Vec<_> = rolls.iter().flatten().copied().collect();
        let has_die = self.header.get(column).and_then(|cell| die_in(self.plain, cell)).is_some();
        let is_measure = ["level", "lvl", "hd", "ac", "score", "xp", "cost", "page", "year", "hp"]
            .contains(&self.label(column));
        let is_orderly = is_sequence(&read)
            || (column == 0
                && (has_die
                    || read.len() > 1 && read.is_sorted_by_key(|roll| roll.from) && read[0].from <= 2));
        (is_orderly && !is_measure && !read.is_empty() && 3 * read.len() >= 2 * cells().flatten().count())
            .then_some(rolls)
    }

    fn down(&self) -> Vec<Draft> {
        let mut keys = Vec::<(usize, Vec<Option<Roll>>)>::new();
        let bounds = |rolls: &[Option<Roll>]| {
            rolls
                .iter()
                .flatten()
                .fold((i64::MAX, 0), |(low, high), roll| (low.min(roll.from), high.max(roll.to)))
        };
        for column in 0..self.width {
            let Some(rolls) = self.rolls(column) else { continue };
            // A later column of numbers may only be prices or counts.
            let belongs = keys.last().is_none_or(|(last, above)| {
                let goes_on = (1..=5).contains(&(bounds(&rolls).0 - bounds(above).1))
                    || bounds(&rolls).0 - bounds(above).1 == 45;
                let has_die = self.header.get(column).and_then(|cell| die_in(self.plain, cell)).is_some();
                let is_twin = (last + 1 == column || has_die)
                    && bounds(&rolls).0 <= 2
                    && (has_die || bounds(&rolls).1 == bounds(above).1);
                is_twin || (goes_on && column + 1 < self.width && last + 1 < column)
            });
            keys.extend(belongs.then_some((column, rolls)));
        }
        let is_key = |column: &usize| keys.iter().any(|key| key.0 == *column);
        let is_used = |column: &usize| {
            self.body.iter().any(|row| row.get(*column).is_some_and(|cell| !cell.is_empty()))
        };
        let used: Vec<_> = (0..self.width).filter(is_used).collect();
        let (mut drafts, mut reached) = (Vec::<Draft>::new(), i64::MAX);
        for (key, rolls) in &keys {
            let after = used
                .iter()
                .copied()
                .filter(|column| column > key)
                .skip_while(is_key)
                .take_while(|column| !is_key(column));
            let mut columns: Vec<_> = after.collect();
            if columns.is_empty() || (keys.len() == 1 && *key > 0) {
                columns = used.iter().copied().filter(|column| !is_key(column)).collect();
            }
            let (low, high) = bounds(rolls);
            if columns.is_empty()
                || (low > 20 && low != 111 && drafts.is_empty())
                || (*key > 0 && rolls.len() < 2)
            {
                continue;
            }
            let rows = self.body.iter().zip(rolls).filter(|(_, roll)| roll.is_some());
            let rows =
                rows.map(|(row, roll)| DraftRow { roll: *roll, cells: self.cells(row, &columns) }).collect();
            let mut draft = self.draft(&columns, rows);
            let is_left_out = |(row, roll): &(&Vec<Span>, &Option<Roll>)| {
                roll.is_none() && row.get(*key).is_some_and(|cell| !self.is_blank(cell) && cell.len() < 12)
            };
            draft.left_out =
                self.body.iter().zip(rolls).filter(is_left_out).map(|(row, _)| row[*key].start).collect();
            draft.die = self.header.get(*key).and_then(|cell| die_in(self.plain, cell)).or(draft.die);
            let own = Some(self.title(*key)).filter(|title| !is_generic(title));
            let is_shared = is_key(&(key + 1)) || (*key > 0 && is_key(&(key - 1)));
            (draft.variant, draft.caption) = if is_shared {
                (own, draft.caption)
            } else {
                (None, draft.caption.or(own.filter(|_| draft.die.is_some())))
            };
            match drafts.last_mut() {
                Some(folded) if low > reached && folded.headers.len() == columns.len() => {
                    folded.rows.append(&mut draft.rows)
                }
                _ => drafts.push(draft),
            }
            reached = high;
        }
        if drafts.len() > 1 {
            for draft in drafts.iter_mut().filter(|draft| draft.variant.is_none()) {
                draft.name = draft.headers.first().filter(|header| !is_generic(header)).cloned();
            }
        }
        drafts.into_iter().flat_map(by_level).collect()
    }

    /// Columns of "from" and "to", or one of weights.
    fn paired(&self) -> Option<Vec<Draft>> {
        let find = |labels: &[&str]| (0..self.width).find(|&column| labels.contains(&self.label(column)));
        let ends = find(&["from", "min", "low"]).zip(find(&["to", "max", "high"]));
        let (low, high) = ends.or_else(|| {
            find(&["weight", "odds"]).filter(|_| self.width == 2).map(|column| (column, column))
        })?;
        let columns: Vec<_> = (0..self.width).filter(|&column| column != low && column != high).collect();
        let mut reached = 0;
        let row = |row: &Vec<Span>| {
            let number = |column: usize| Some(Roll::alone(self.plain, row.get(column)?)?.from);
            let roll = if low == high {
                Roll::of(reached + 1, reached + number(low)?)
            } else {
                Roll::of(number(low)?, number(high)?)
            };
            reached = roll.to;
            (roll.from <= roll.to && roll.to <= 100_000)
                .then(|| DraftRow { roll: Some(roll), cells: self.cells(row, &columns) })
        };
        let rows = self.body.iter().map(row).collect::<Option<_>>()?;
        (!columns.is_empty()).then(|| vec![self.draft(&columns, rows)])
    }

    /// Ranges across the top. With rolls down the side as well, it is read as d66 or as a table for each row.
    fn across(&self) -> Option<Vec<Draft>> {
        let corner = self.header.first()?;
        let skip = usize::from(Roll::alone(self.plain, corner).is_none());
        let rolls = self.header[skip..]
            .iter()
            .map(|cell| Roll::alone(self.plain, cell))
            .collect::<Option<Vec<_>>>()?;
        (rolls.len() > 1 && rolls[0].from <= 3 && is_sequence(&rolls)).then_some(())?;
        let is_worded = |row: &&Vec<Span>| {
            row.iter()
                .skip(skip)
                .any(|cell| self.plain.bytes(cell.clone()).iter().any(u8::is_ascii_alphabetic))
        };
        let draft = |row: &Vec<Span>| {
            // Between spaces, the corner may be empty and so not be there.
            let skip = skip.max(usize::from(row.len() > rolls.len()));
            let rows = rolls
                .iter()
                .zip(row.iter().skip(skip))
                .map(|(roll, cell)| DraftRow::new(Some(*roll), cell.clone()))
                .collect();
            let title = row
                .first()
                .filter(|_| skip > 0)
                .map(|cell| self.plain.shown(cell.clone()))
                .filter(|title| !title.is_empty());
            let is_name = title.as_ref().is_some_and(|title| title.contains(char::is_alphabetic));
            let (name, variant) = if is_name && self.body.len() > 1 {
                (title, None)
            } else {
                (None, title.filter(|_| !is_name))
            };
            let headers = row
                .first()
                .filter(|_| is_name)
                .map(|cell| self.plain.shown(cell.clone()))
                .into_iter()
                .collect();
            Draft {
                name,
                variant,
                headers,
                rows,
                die: die_in(self.plain, corner).or(self.blank.die.clone()),
                rolls_each: false,
                ..self.blank.clone()
            }
        };
        let mut drafts: Vec<_> = self.body.iter().filter(is_worded).map(draft).collect();
        let is_six = |rolls: &mut dyn Iterator<Item = Option<Roll>>| {
            rolls.eq((1..=6).map(|face| Some(Roll::of(face, face))))
        };
        let mut side = self.body.iter().map(|row| Roll::alone(self.plain, row.first()?));
        if drafts.len() == 6 && is_six(&mut rolls.iter().copied().map(Some)) && is_six(&mut side) {
            let digits = |(tens, draft): (i64, Draft)| {
                (1..).zip(draft.rows).map(move |(units, row)| DraftRow {
                    roll: Some(Roll::of(10 * tens + units, 10 * tens + units)),
                    ..row
                })
            };
            drafts = vec![Draft {
                rows: (1..).zip(drafts).flat_map(digits).collect(),
                die: None,
                ..self.blank.clone()
            }];
        }
        Some(drafts)
    }
}
