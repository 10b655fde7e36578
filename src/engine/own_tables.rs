//! Rolling on the referee's own tables.

use super::prelude::*;
use crate::{
    content::{Band, Binder, TableName, Tabled},
    dice::Expr,
    reader::{self, Entry, Piece},
    words,
};

/// How far one table may lead to another, and how many rolls one result may take.
const DEEPEST: usize = 10;
const MOST_ROLLS: usize = 200;

#[derive(Default)]
pub struct Drawn {
    pub text: String,
    pub bands: Vec<Band>,
    /// Each roll, as "Rumours 3".
    pub rolls: Vec<String>,
}

impl<R: Rules> Play<R> {
    pub fn draw_from(&mut self, name: &TableName) -> Played<Drawn> {
        self.draw_with(name, None)
    }

    /// Rolls on a table, with `dice` in place of its own if they are given. A total of those dice that
    /// falls beyond the table counts as its first or last row.
    pub fn draw_with(&mut self, name: &TableName, dice: Option<&Expr>) -> Played<Drawn> {
        let binder = self.binder.clone();
        let Some(table) = binder.table(name) else { refuse!("No table is called {} now.", name.table) };
        if reader::endless(&table.adventure.document().tables).contains(&table.at) {
            refuse!(
                "{} would roll for ever: each of its rows leads on to a table that never ends.",
                name.table
            );
        }
        let mut drawn = Drawn::default();
        self.draw(&binder, table, dice, 1, &mut drawn)?;
        drawn.text = words::harmless(drawn.text.trim());
        Ok(drawn)
    }

    fn draw(
        &mut self,
        binder: &Binder,
        from: Tabled,
        other_dice: Option<&Expr>,
        depth: usize,
        drawn: &mut Drawn,
    ) -> Played {
        let table = from.table();
        for column in 0..table.columns.len().max(1) {
            if depth > DEEPEST || drawn.rolls.len() >= MOST_ROLLS {
                refuse!(
                    "{} leads on for more than {DEEPEST} tables or {MOST_ROLLS} rolls. Roll again, or mend its links.",
                    table.name
                );
            }
            let heading = table.columns.get(column);
            let roll = self
                .roll(
                    Hand::Referee,
                    Why("own-table", heading.unwrap_or(&table.name)),
                    other_dice.unwrap_or(&table.dice),
                )?
                .total;
            drawn.rolls.push(format!("{} {roll}", heading.unwrap_or(&table.name)));
            drawn
                .text
                .extend(heading.map(|heading| format!("{}{heading}: ", if column > 0 { "; " } else { "" })));
            let number = match (other_dice, table.rows.first(), table.rows.last()) {
                (Some(_), Some(first), Some(last)) => roll.max(first.from).min(last.to),
                _ => roll,
            };
            match table.row(number).and_then(|row| row.entries.get(column)) {
                Some(entry) => self.draw_entry(binder, from, entry, depth, drawn)?,
                None => drawn.text += &format!("(no row for {roll})"),
            }
        }
        Ok(())
    }

    fn draw_entry(
        &mut self,
        binder: &Binder,
        from: Tabled,
        entry: &Entry,
        depth: usize,
        drawn: &mut Drawn,
    ) -> Played {
        let mut bands: Vec<_> = entry.bands.iter().map(|band| self.band_in(from.adventure, band)).collect();
        for piece in &entry.pieces {
            match piece {
                Piece::Text(text) => drawn.text += text,
                Piece::Dice { dice, band } => {
                    let total = self.roll(Hand::Referee, Why("in-row", &dice.to_string()), dice)?.total;
                    drawn.text += &total.to_string();
                    drawn.rolls.push(format!("{dice} = {total}"));
                    if let Some(Some(band)) = band.and_then(|at| bands.get_mut(at)) {
                        *band = band.clone().numbering(Expr::number(total.max(1)));
                    }
                }
                Piece::Link { name, table } => {
                    let elsewhere = || {
                        words::find_exact(name, binder.tables().map(|one| (&one.table().name, one)))
                            .map(|(_, one)| one)
                    };
                    match table.map(|at| Tabled { at, ..from }).or_else(elsewhere) {
                        Some(next) => self.draw(binder, next, None, depth + 1, drawn)?,
                        None => drawn.text += &format!("[{name}]"),
                    }
                }
            }
        }
        drawn.bands.extend(bands.into_iter().flatten());
        Ok(())
    }
}
