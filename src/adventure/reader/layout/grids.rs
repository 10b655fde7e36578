//! Text in rows and columns: between pipes, tabs or runs of spaces, or as CSV.

use super::markers::Roll;
use crate::adventure::reader::scanning::{Kind, Line, Plain, Span};

const MOST_COLUMNS: usize = 100;

pub struct Grid {
    /// The header, if there is one, is the first.
    pub rows: Vec<Vec<Span>>,
    /// Whether a line under the first row shows it to be a header.
    pub is_ruled: bool,
    pub lines: Span,
    pub span: Span,
}

pub fn grids(plain: &Plain, lines: &[Line]) -> Vec<Grid> {
    let (mut grids, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        let has_pipe = |line: &&Line| !line.is_heading() && plain.bytes(line.body.clone()).contains(&b'|');
        let count = lines[at..].iter().take_while(has_pipe).count();
        let (count, rows) = if count > 0 {
            (count, piped(plain, &lines[at..at + count]))
        } else {
            aligned(plain, &lines[at..])
        };
        if let Some(rows) = rows {
            let is_ruled = lines[at].kind != Kind::Rule && lines[at + 1].kind == Kind::Rule;
            grids.push(Grid {
                rows,
                is_ruled,
                lines: at..at + count,
                span: lines[at].start..lines[at + count - 1].end,
            });
        }
        at += count.max(1);
    }
    grids
}

fn piped(plain: &Plain, lines: &[Line]) -> Option<Vec<Vec<Span>>> {
    let is_rule = |line: &Line| line.kind == Kind::Rule && plain.bytes(line.body.clone()).contains(&b'-');
    let rows: Vec<_> =
        lines.iter().filter(|line| !line.is_empty()).map(|line| between_pipes(plain, line)).collect();
    let is_fenced = lines.iter().all(|line| plain.byte(line.body.start) == b'|');
    let is_numbered =
        || rows.iter().skip(1).all(|row| row.first().is_some_and(|cell| Roll::alone(plain, cell).is_some()));
    (rows.len() > 1 && (is_fenced || lines.iter().any(is_rule) || is_numbered())).then_some(rows)
}

fn between_pipes(plain: &Plain, line: &Line) -> Vec<Span> {
    let first = line.body.start + usize::from(plain.byte(line.body.start) == b'|');
    let (mut cells, mut start, mut in_link) = (Vec::new(), first, false);
    for at in first..line.body.end {
        match plain.byte(at) {
            b'[' if plain.before(at) == b'[' => in_link = true,
            b']' => in_link = false,
            b'|' if !in_link && !plain.is_escaped(at, '\\') && cells.len() < MOST_COLUMNS => {
                cells.push(plain.trim(start..at, b""));
                start = at + 1;
            }
            _ => {}
        }
    }
    cells.extend((start < line.body.end).then(|| plain.trim(start..line.body.end, b"")));
    cells
}

fn between_gaps(plain: &Plain, line: &Line) -> Vec<Span> {
    let (mut cells, mut start) = (Vec::new(), line.body.start);
    for (at, pair) in (line.body.start..).zip(plain.bytes(line.body.clone()).windows(2)) {
        // Typists put two spaces after a stop, and `×` is evened with a space on each side.
        let is_wide =
            || !b".,;: x".contains(&plain.before(at)) && plain.is_typed(at) && plain.is_typed(at + 1);
        if (pair[0] == b'\t' || (pair == b"  " && is_wide())) && cells.len() < MOST_COLUMNS {
            cells.extend(Some(plain.trim(start..at, b"")).filter(|cell| !cell.is_empty()));
            start = at;
        }
    }
    if !cells.is_empty() {
        cells.push(plain.trim(start..line.body.end, b""));
    }
    cells
}

/// Two columns are left to be read as a list, whose rows may wrap.
fn aligned(plain: &Plain, lines: &[Line]) -> (usize, Option<Vec<Vec<Span>>>) {
    let cells = |line: &Line| {
        Some(between_gaps(plain, line)).filter(|cells| line.kind == Kind::Text && cells.len() > 1)
    };
    let Some(first) = cells(&lines[0]).filter(|cells| cells.len() > 2) else { return (0, None) };
    let is_underlined = lines.get(1).is_some_and(|line| line.kind == Kind::Rule);
    let rest = lines.iter().skip(1 + usize::from(is_underlined)).map_while(cells);
    let rows: Vec<_> = [first].into_iter().chain(rest).collect();
    let is_roll = |cell: &&Span| Roll::alone(plain, cell).is_some();
    let is_even = rows.len() > 1 && rows[1].len().abs_diff(rows[0].len()) <= 1 && rows[1].len() > 2;
    let has_figures = rows[0].iter().any(|cell| plain.lower(cell.clone()) == "ac");
    let is_across = rows[0][1..].iter().all(|cell| is_roll(&cell));
    let is_down = rows.len() > 2 && rows[1..].iter().all(|row| is_roll(&&row[0]));
    (
        rows.len() + usize::from(is_underlined),
        (is_even && (has_figures || is_across || is_down)).then_some(rows),
    )
}

pub fn csv(plain: &Plain, lines: usize) -> Grid {
    // An export may open with comments on where it came from.
    let comments = plain
        .bytes(0..plain.end())
        .split_inclusive(|&byte| byte == b'\n')
        .take_while(|line| line.starts_with(b"# "));
    let from: usize = comments.map(<[u8]>::len).sum();
    let opening = plain
        .bytes(from..plain.end().min(from + 4096))
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let unquoted = || opening.split(|&byte| byte == b'"').step_by(2).flatten();
    let times = |mark: &u8| unquoted().filter(|&byte| byte == mark).count();
    let separator =
        [b';', b'\t'].into_iter().find(|mark| times(mark) > 0 && times(mark) >= times(&b',')).unwrap_or(b',');
    let (mut rows, mut cells, mut start, mut quoted) = (Vec::new(), Vec::<Span>::new(), from, None);
    let is_quote = |at: usize| plain.byte(at) == b'"' && plain.is_typed(at) && !plain.is_escaped(at, '"');
    let mut at = from;
    while at <= plain.end() {
        let byte = plain.byte(at);
        if at - start < 3 && is_quote(at) && plain.trim(start..at, b"").is_empty() {
            let open = at + 1;
            at = open;
            while at < plain.end() && !is_quote(at) {
                at += 1;
            }
            quoted = Some(open..at);
            at = at.min(plain.end() - 1);
        } else if byte == b'\n' || at == plain.end() || (byte == separator && cells.len() < MOST_COLUMNS) {
            let cell = quoted.take().filter(|inside| plain.trim(inside.end + 1..at, b"").is_empty());
            cells.push(plain.trim(cell.unwrap_or(start..at), b""));
            start = at + 1;
            if byte != separator {
                rows.extend(
                    Some(std::mem::take(&mut cells))
                        .filter(|cells| cells.iter().any(|cell| !cell.is_empty())),
                );
            }
        }
        at += 1;
    }
    Grid { rows, is_ruled: false, lines: 0..lines, span: plain.trim(0..plain.end(), b"") }
}
