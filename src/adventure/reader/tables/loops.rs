//! Finds the tables that can only roll on for ever.

use super::table::{Piece, PrintedTable};
use crate::text::CollectVec;

/// The indices of the tables with no row that ever ends, through themselves or each other. A table that only
/// may roll itself is not one. A link to no table of these counts as an end.
pub fn endless(tables: &[PrintedTable]) -> Vec<usize> {
    // Each entry waits for its links to be shown to end. A table ends once each of its columns has an entry that does.
    let mut waiting = Vec::new();
    let mut callers = vec![Vec::new(); tables.len()];
    let mut ended = Vec::new();
    let mut open_columns: Vec<_> =
        tables.iter().map(|table| vec![true; table.columns.len().max(1)]).collect_vec();
    for (index, table) in tables.iter().enumerate() {
        for (column, entry) in table.rows.iter().flat_map(|row| row.entries.iter().enumerate()) {
            let mut links = 0;
            for piece in &entry.pieces {
                if let Piece::Link { table: Some(target), .. } = piece
                    && let Some(callers) = callers.get_mut(*target)
                {
                    callers.push(waiting.len());
                    links += 1;
                }
            }
            if links == 0 {
                ended.push((index, column));
            }
            waiting.push((index, column, links));
        }
    }
    while let Some((table, column)) = ended.pop() {
        let was_open = open_columns[table].get_mut(column).is_some_and(std::mem::take);
        if was_open && !open_columns[table].contains(&true) {
            for &caller in &callers[table] {
                let (table, column, links) = &mut waiting[caller];
                *links -= 1;
                if *links == 0 {
                    ended.push((*table, *column));
                }
            }
        }
    }
    (0..tables.len()).filter(|&table| open_columns[table].contains(&true)).collect_vec()
}
