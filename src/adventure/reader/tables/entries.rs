//! A row's text as pieces to print, dice to roll and tables to roll on.

use crate::adventure::reader::{
    count,
    document::{Piece, PrintedEntry},
    limits::MOST_MARKED,
    marks::{Bestiary, Link, TableNames, links},
    scanning::{Plain, Scan, Span, WordSet, words},
    stats::Stats,
};

/// Stands between the columns of a row.
pub const BETWEEN: &str = " | ";

/// Dice after these are rolled some other time, if at all.
static DEFERRED: WordSet = WordSet::new("on in roll rolling");

pub struct Context<'a> {
    pub plain: &'a Plain<'a>,
    pub stats: &'a Stats,
    pub bestiary: &'a Bestiary<'a>,
    pub names: &'a TableNames,
}

impl Context<'_> {
    /// `count` is the cell that says how many, if a column does.
    pub fn entry(&self, cells: &[Span], count: Option<&Span>, section: usize) -> PrintedEntry {
        let mut bands: Vec<_> = cells
            .iter()
            .enumerate()
            .flat_map(|(index, cell)| {
                self.bestiary.in_row(self.plain.opening(cell.clone(), MOST_MARKED), index < 2)
            })
            .collect();
        if let (Some(cell), Some(first)) =
            (count, bands.first_mut().filter(|first| first.band.count.is_none()))
        {
            let mut scan = Scan::new(self.plain, cell.clone());
            first.band.count = count::figure(&mut scan);
            first.counted = Some(cell.start..scan.at);
        }
        let mut counts: Vec<_> = bands
            .iter()
            .enumerate()
            .filter_map(|(index, band)| Some((band.counted.as_ref()?.start, index)))
            .collect();
        counts.sort_unstable();
        let mut entry = PrintedEntry {
            pieces: Vec::with_capacity(1),
            bands: bands.into_iter().map(|found| found.band).collect(),
        };
        for cell in cells.iter().filter(|cell| !cell.is_empty()) {
            if !entry.pieces.is_empty() {
                push_text(&mut entry.pieces, BETWEEN);
            }
            let mut at = cell.start;
            for (span, piece) in self.pieces(self.plain.opening(cell.clone(), MOST_MARKED), &counts, section)
            {
                if span.start >= at {
                    push_text(&mut entry.pieces, &self.plain.spaced(at..span.start));
                    entry.pieces.push(piece);
                    at = span.end;
                }
            }
            push_text(&mut entry.pieces, &self.plain.spaced(at..cell.end));
        }
        entry.pieces.shrink_to_fit();
        entry.bands.shrink_to_fit();
        entry
    }

    /// `counts` are where each band's count starts.
    fn pieces(&self, cell: Span, counts: &[(usize, usize)], section: usize) -> Vec<(Span, Piece)> {
        let plain = self.plain;
        let in_figures = |at: usize| {
            let next = self.stats.extents.partition_point(|extent| extent.figures.end <= at);
            self.stats.extents.get(next).is_some_and(|extent| extent.figures.start <= at + 1)
        };
        let link =
            |Link { span, name, .. }| (span, Piece::Link { table: self.names.find(&name, section), name });
        let is_meant = |link: &Link| {
            !in_figures(link.span.start) && (link.is_sure || link.name.contains(char::is_alphabetic))
        };
        let mut pieces: Vec<_> = links(plain, cell.clone()).into_iter().filter(is_meant).map(link).collect();
        let words = words(plain, cell.clone());
        for (index, word) in
            words.iter().enumerate().filter(|(_, word)| word.is_numeric() && !in_figures(word.start))
        {
            let mut scan = Scan::new(plain, word.start..cell.end);
            let band = counts.binary_search_by_key(&word.start, |count| count.0).ok().map(|at| counts[at].1);
            let is_rolled = { scan }.pool().is_some();
            let Some(dice) = count::figure(&mut scan).filter(|dice| !dice.is_number()) else { continue };
            // A range is dice before "rats" or "gp", but not in "surprised on 1-3".
            let noun = scan.next_word();
            let is_amount =
                noun.ends_with('s') || matches!(noun, "gp" | "sp" | "cp" | "ep" | "pp" | "damage" | "men");
            let is_deferred = index > 0 && DEFERRED.has(words[index - 1].text) && !is_amount;
            if band.is_some() || (!is_deferred && (is_rolled || is_amount)) {
                pieces.push((self.with_brackets(word.start..scan.at, &cell), Piece::Dice { dice, band }));
            }
        }
        pieces.sort_by_key(|piece| piece.0.start);
        pieces
    }

    /// Generators write dice as `{1d6}`, `[[1d6]]` or `` `dice: 1d6` ``.
    fn with_brackets(&self, dice: Span, cell: &Span) -> Span {
        let (before, after) = (
            |length| self.plain.lower(dice.start.saturating_sub(length).max(cell.start)..dice.start),
            |length| self.plain.lower(dice.end..cell.end.min(dice.end + length)),
        );
        let pairs = [("{{", "}}"), ("{", "}"), ("[[", "]]"), ("[", "]"), ("`dice: ", "`"), ("`", "`")];
        let pair =
            pairs.iter().find(|(open, close)| before(open.len()) == *open && after(close.len()) == *close);
        pair.map_or(dice.clone(), |(open, close)| dice.start - open.len()..dice.end + close.len())
    }
}

fn push_text(pieces: &mut Vec<Piece>, text: &str) {
    match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some(Piece::Text(last)) => last.push_str(text),
        _ => pieces.push(Piece::Text(text.into())),
    }
}
