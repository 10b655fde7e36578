//! Rolls on the random tables in the referee's own files, whose rows may hold dice, foes and links.

use super::prelude::*;
use crate::{
    adventure::{
        AdventureFiles, TableName, TableRef,
        reader::{self, Piece, PrintedEntry},
    },
    core::content::FoeGroup,
};

/// The longest chain of tables that one result may lead through.
const MOST_TABLES: usize = 10;
/// The most rolls that one result may take.
const MOST_ROLLS: usize = 200;

/// The result of a roll on a table, with its dice rolled and its links followed.
#[derive(Default)]
pub struct TableResult {
    pub text: String,
    pub named_foes: Vec<FoeGroup>,
    /// Each roll, as "Rumours 3".
    pub rolls: Vec<String>,
}

impl Play {
    pub fn roll_on_table(&mut self, name: &TableName) -> Played<TableResult> {
        self.roll_on_table_with(name, None)
    }

    /// Rolls on a table, with `dice` in place of its own if they are given. A total of those dice that
    /// falls beyond the table counts as its first or last row.
    pub fn roll_on_table_with(&mut self, name: &TableName, dice: Option<&Expr>) -> Played<TableResult> {
        let files = self.adventures.clone();
        let Some(table) = files.table(name) else { refuse!("No table is called {} now.", name.table) };
        if reader::endless(&table.adventure.document().tables).contains(&table.index) {
            refuse!(
                "{} would roll for ever: each of its rows leads on to a table that never ends.",
                name.table
            );
        }
        let mut result = TableResult::default();
        self.roll_columns(&files, table, dice, 1, &mut result)?;
        result.text = text::harmless(result.text.trim());
        Ok(result)
    }

    /// Rolls once for each column of a table, and appends what comes up to `result`.
    fn roll_columns(
        &mut self,
        files: &AdventureFiles,
        source: TableRef,
        other_dice: Option<&Expr>,
        depth: usize,
        result: &mut TableResult,
    ) -> Played {
        let table = source.table();
        for column in 0..table.columns.len().max(1) {
            if depth > MOST_TABLES || result.rolls.len() >= MOST_ROLLS {
                refuse!(
                    "{} leads on for more than {MOST_TABLES} tables or {MOST_ROLLS} rolls. Roll again, or mend its links.",
                    table.name
                );
            }
            let heading = table.columns.get(column);
            let label = heading.unwrap_or(&table.name);
            let roll = self
                .roll(RolledBy::Referee, RollPurpose("own-table", label), other_dice.unwrap_or(&table.dice))?
                .total;
            result.rolls.push(format!("{label} {roll}"));
            if let Some(heading) = heading {
                let separator = if column > 0 { "; " } else { "" };
                result.text += &format!("{separator}{heading}: ");
            }
            let number = match (other_dice, table.rows.first(), table.rows.last()) {
                (Some(_), Some(first), Some(last)) => roll.max(first.from).min(last.to),
                _ => roll,
            };
            match table.row(number).and_then(|row| row.entries.get(column)) {
                Some(entry) => self.expand_entry(files, source, entry, depth, result)?,
                None => result.text += &format!("(no row for {roll})"),
            }
        }
        Ok(())
    }

    /// Appends one cell of a table to `result`, rolling its dice and following its links.
    fn expand_entry(
        &mut self,
        files: &AdventureFiles,
        source: TableRef,
        entry: &PrintedEntry,
        depth: usize,
        result: &mut TableResult,
    ) -> Played {
        let mut groups = entry.groups.iter().map(|group| self.printed_foe_group(group)).collect_vec();
        for piece in &entry.pieces {
            match piece {
                Piece::Text(text) => result.text += text,
                Piece::Dice { dice, group } => {
                    let total =
                        self.roll(RolledBy::Referee, RollPurpose("in-row", &dice.to_string()), dice)?.total;
                    result.text += &total.to_string();
                    result.rolls.push(format!("{dice} = {total}"));
                    if let Some(group) = group.and_then(|index| groups.get_mut(index)) {
                        *group = group.clone().numbering(Expr::number(total.max(1)));
                    }
                }
                Piece::Link { name, table } => {
                    let in_any_file = || {
                        let named = files.tables().map(|other| (&other.table().name, other));
                        text::find_exact(name, named).map(|(_, other)| other)
                    };
                    match table.map(|index| TableRef { index, ..source }).or_else(in_any_file) {
                        Some(next) => self.roll_columns(files, next, None, depth + 1, result)?,
                        None => result.text += &format!("[{name}]"),
                    }
                }
            }
        }
        result.named_foes.extend(groups);
        Ok(())
    }
}
