//! Stat lines as the rows of a table whose header holds the labels.

use super::{
    blocks::{Block, Labelled},
    labels::{Label, spelling},
};
use crate::adventure::reader::scanning::{Plain, Scan, Span, is_letter};

fn label(plain: &Plain, cell: &Span) -> Option<Label> {
    let mut scan = Scan::new(plain, cell.clone());
    match plain.lower(cell.clone()) {
        "d" => Some(Label::Damage),
        "no" | "no." | "number" => Some(Label::Appearing),
        _ => spelling(&mut scan).filter(|_| scan.skip(b".:").is_done()).map(|found| found.0),
    }
}

/// Nothing, unless the header has both AC and hit dice or points.
pub fn in_columns(plain: &Plain, header: &[Span], rows: &[Vec<Span>]) -> Vec<Block> {
    let labels: Vec<_> = header.iter().map(|cell| label(plain, cell)).collect();
    let has = |wanted: fn(Label) -> bool| labels.iter().flatten().copied().any(wanted);
    if !has(Label::is_armour) || !has(Label::is_health) {
        return Vec::new();
    }
    let block = |row: &Vec<Span>| {
        let cells = || row.iter().zip(&labels).filter(|(cell, _)| !cell.is_empty());
        let is_name = |cell: &Span| {
            plain.bytes(cell.clone()).windows(2).any(|pair| pair.iter().copied().all(is_letter))
        };
        let name =
            cells().find(|(cell, label)| label.is_none() && is_name(cell)).map(|(cell, _)| cell.clone());
        let field = |(cell, label): (&Span, &Option<Label>)| {
            Some(Labelled { label: (*label)?, start: cell.start, value: cell.clone() })
        };
        let fields: Vec<_> = cells().filter_map(field).collect();
        let start = fields.first()?.start.min(name.as_ref().map_or(usize::MAX, |name| name.start));
        let end = fields.last()?.value.end.max(name.as_ref().map_or(0, |name| name.end));
        Some(Block { span: start..end, fields, bracket: None, name: name.or(Some(start..start)) })
    };
    rows.iter().filter_map(block).collect()
}
