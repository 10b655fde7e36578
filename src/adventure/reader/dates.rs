//! Finds ranges that a spreadsheet has turned into dates, such as `1-2` saved as `02-Jan`.
//!
//! The range cannot be recovered, because the same date is `1-2` in one country and `2-1` in another.

use crate::text::{CollectVec, has_word};

/// Returns the line's number and the cell, for the first such date in a CSV file. A column whose header
/// speaks of dates may hold them.
pub fn first_mangled_range(csv: &str) -> Option<(usize, &str)> {
    let mut date_columns = std::collections::HashSet::new();
    for (index, line) in csv.lines().enumerate() {
        for (column, cell) in line.split([',', ';', '\t']).enumerate() {
            let cell = cell.trim().trim_matches('"');
            // A title may stand above the header.
            if index < 3 && has_word(cell, &["date", "day", "when"]) {
                date_columns.insert(column);
            }
            let is_date = is_day_and_month(cell) || (column == 0 && is_whole_date(cell));
            if is_date && !date_columns.contains(&column) {
                return Some((index + 1, cell));
            }
        }
    }
    None
}

fn is_number(text: &str, most_digits: usize) -> bool {
    (1..=most_digits).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `02-Jan`, `Jan-20`, `02. Jan` or `2-Jan-25`.
fn is_day_and_month(cell: &str) -> bool {
    const MONTHS: [&str; 13] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec"];
    let is_month = |text: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(text.trim()));
    let mut parts = cell.split(['-', '.', '/']);
    let (Some(first), Some(second)) = (parts.next(), parts.next()) else { return false };
    ((is_number(first, 2) && is_month(second)) || (is_month(first) && is_number(second, 2)))
        && parts.all(|year| is_number(year, 4))
}

/// `1/2/2025`, `01.02.2025` or `2025-01-02`, with or without a time.
fn is_whole_date(cell: &str) -> bool {
    let date = cell.split(' ').next().unwrap_or_default();
    let parts = date.splitn(4, ['-', '.', '/']).collect_vec();
    parts.len() == 3
        && parts.iter().all(|part| is_number(part, 4))
        && (date.contains('/') || parts.iter().any(|part| part.len() == 4))
}
