//! Tables with a line to each row, and those that run along a sentence.

use super::draft::{Draft, DraftRow};
use crate::{
    adventure::reader::{
        layout::{Intro, List, Page, Roll, TABLE_WORDS, Use, intro, name_in, stated_die},
        scanning::{Gap, Kind, Plain, Scan, Span, words},
    },
    values::dice::Expr,
};

/// Obsidian's `^name` under a table.
pub fn block_id(page: &Page, after: usize) -> Option<String> {
    let line = page.lines.iter().skip(after).take(2).find(|line| !line.is_empty())?;
    (page.plain.byte(line.body.start) == b'^' && line.body.len() < 80)
        .then(|| page.plain.shown(line.body.start + 1..line.body.end))
}

pub fn from_list(page: &Page, list: &List) -> Draft {
    let (mut rows, mut last) = (Vec::new(), 0);
    for (index, item) in list.items.iter().enumerate() {
        let next = list.items.get(index + 1).map(|next| next.line);
        let text = page.marker(item.line).map_or(0, |marker| marker.text);
        // Text from a PDF may have each number on a line of its own.
        let is_alone = text >= page.lines[item.line].body.end;
        let limit = next.unwrap_or(page.lines.len());
        last = match next {
            Some(next) if next - item.line < 12 => next - 1,
            _ => page.last_line((item.line + usize::from(is_alone)).min(limit - 1), limit),
        };
        rows.push(DraftRow::new(Some(item.roll), page.plain.trim(text..page.lines[last].end, b"")));
    }
    for _ in 0..8 {
        if unfold(page.plain, &mut rows, list.items.len()).is_none() {
            break;
        }
    }
    let span = page.lines[list.items[0].line].start..page.lines[last].end;
    Draft {
        rows,
        block_id: block_id(page, last + 1),
        is_key: list.serves == Use::Both,
        ..Draft::new(&list.intro, span)
    }
}

/// Finds the row that starts at `from` inside a span. Gives where the text before it ends.
fn row_within(plain: &Plain, span: Span, from: i64) -> Option<(usize, DraftRow)> {
    let near = span.start..span.end.min(span.start + 300);
    words(plain, near).iter().skip(1).find_map(|word| {
        let mut scan = Scan::new(plain, word.start..span.end);
        let roll = Roll::read(&mut scan)
            .filter(|roll| roll.from == from && b" \t\n(".contains(&plain.before(word.start)))?;
        let has_gap = !scan.take(|byte| b" \t\n.:)=-".contains(&byte)).is_empty();
        (has_gap && !scan.is_done()).then(|| (word.start, DraftRow::new(Some(roll), scan.at..span.end)))
    })
}

/// Splits a further column off the last `height` rows, as in "1 Ash  4 Elm".
fn unfold(plain: &Plain, rows: &mut Vec<DraftRow>, height: usize) -> Option<()> {
    let (first, mut next) = (rows.len().checked_sub(height)?, rows.last()?.roll?.to + 1);
    let split = |row: &DraftRow| {
        row_within(plain, row.cells[0].clone(), next)
            .inspect(|found| next = found.1.roll.map_or(0, |roll| roll.to + 1))
    };
    let found: Vec<_> = rows[first..].iter().map_while(split).collect();
    (found.len() > 1 && found.len() + 1 >= height && rows.len().is_multiple_of(height)).then_some(())?;
    for (index, (end, row)) in found.into_iter().enumerate() {
        let cell = &mut rows[first + index].cells[0];
        *cell = plain.trim(cell.start..end, b"");
        rows.push(row);
    }
    Some(())
}

/// "Roll 1d6: 1-3 nothing, 4-5 rats, 6 a ghoul." The rows must cover the die, or it is only prose.
pub fn in_sentences(page: &Page, is_free: impl Fn(usize) -> bool) -> Vec<Draft> {
    let (plain, mut drafts, mut resume) = (page.plain, Vec::new(), 0);
    for (index, line) in page.lines.iter().enumerate().filter(|(index, _)| is_free(*index)) {
        let colons = line.body.clone().filter(|&at| plain.byte(at) == b':');
        for colon in colons {
            let end = plain.back(colon, b")");
            let start = (end.saturating_sub(6)..end)
                .rfind(|&at| b" (\n".contains(&plain.before(at)) || at == 0)
                .unwrap_or(end);
            let Some((count, sides)) = Scan::new(plain, start..end).pool().filter(|_| colon >= resume) else {
                continue;
            };
            let last = page.last_line(index, page.lines.len().min(index + 30));
            let mut scan = Scan::new(plain, colon + 1..page.lines[last].end.min(colon + 3000));
            let Some(roll) = Roll::read(scan.spaces()).filter(|roll| roll.from == count) else { continue };
            let mut rows = vec![DraftRow::new(Some(roll), scan.skip(b".:)=-").at..scan.end)];
            let mut reached = roll.to;
            while let Some(above) = rows.last_mut().filter(|_| reached < count * sides) {
                let Some((end, row)) = row_within(plain, above.cells[0].clone(), reached + 1) else { break };
                above.cells[0] = plain.trim(above.cells[0].start..end, b",;(");
                reached = row.roll.map_or(reached, |roll| roll.to);
                rows.push(row);
            }
            resume = rows.last().map_or(colon, |row| row.cells[0].start);
            let Some(closing) =
                rows.last_mut().filter(|_| reached == count * sides).map(|row| &mut row.cells[0])
            else {
                continue;
            };
            let near = words(plain, closing.start..closing.end.min(closing.start + 300));
            let sentence = near
                .iter()
                .skip(1)
                .position(|word| word.gap == Gap::Sentence)
                .map_or(near.len(), |at| at + 1);
            closing.end = near[..sentence]
                .last()
                .map_or(closing.start, |word| word.end + usize::from(plain.byte(word.end) == b')'));
            let span = start..closing.end;
            let lead = words(plain, line.body.start.max(start.saturating_sub(60))..start);
            let clause =
                lead.iter().rposition(|word| word.gap >= Gap::Clause).filter(|at| lead.len() - at < 6);
            let caption = clause.and_then(|at| name_in(plain, lead[at].start..start));
            let die = Scan::new(plain, start..end).dice();
            drafts.extend((rows.len() > 1).then(|| Draft { rows, die, caption, span, ..Draft::default() }));
        }
    }
    drafts
}

/// Where a line stands, which says how readily a list there is taken for a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    InPlace,
    Apart,
    /// The file has no key and no stat lines, so tables are all that it can be for.
    Bare,
}

/// Bullets and plain lines.
pub fn unnumbered(
    page: &Page,
    is_free: impl Fn(usize) -> bool,
    setting: impl Fn(usize) -> Setting,
    file: &str,
) -> Vec<Draft> {
    let (mut drafts, mut line) = (Vec::new(), 0);
    while line < page.lines.len() {
        let own = &page.lines[line];
        if !is_free(line)
            || own.is_empty()
            || page.depth(line).is_some()
            || page.is_wrapped(line)
            || page.plain.byte(own.body.start) == b'^'
        {
            line += 1;
            continue;
        }
        let (mut rows, end) = if own.kind == Kind::Bullet {
            bullets(page, line, &is_free)
        } else {
            plain_lines(page, line, &is_free)
        };
        let mut first = line;
        line = end;
        let is_caption = |row: &Span| {
            let text = page.plain.lower(row.clone());
            let has_die = stated_die(page.plain, row.clone()).is_some();
            text.ends_with(':')
                || (TABLE_WORDS.is_in(text) && text.split(' ').count() < 5)
                || (has_die && (text.ends_with(')') || text.starts_with('d')))
        };
        if own.kind == Kind::Text
            && rows.len() > 2
            && (rows[0].len() < 80 || page.plain.before(rows[0].end) == b':')
            && is_caption(&rows[0])
        {
            rows.remove(0);
            first += 1;
        }
        let is_prose = own.kind == Kind::Text && is_prose(page.plain, &rows);
        if rows.len() < 2 || is_prose {
            continue;
        }
        let intro = intro(page, first);
        if is_table(page, &intro, first, &rows, setting(first), file) {
            let span = page.lines[first].start..page.lines[end - 1].end;
            let rows = rows.into_iter().map(|text| DraftRow::new(None, text)).collect();
            drafts.push(Draft { rows, block_id: block_id(page, end), ..Draft::new(&intro, span) });
        }
    }
    drafts
}

fn is_table(page: &Page, intro: &Intro, first: usize, rows: &[Span], setting: Setting, file: &str) -> bool {
    let is_terse = rows.iter().all(|row| row.len() < 40 && !b".:,".contains(&page.plain.before(row.end)));
    let rows = rows.len();
    let faces =
        |die: &Expr| die.as_pool_and_bonus().map(|(pool, _)| (pool.count * (pool.sides - 1) + 1) as usize);
    let fits = intro.mentioned_die.as_ref().and_then(faces) == Some(rows);
    let is_bulleted = page.lines[first].kind == Kind::Bullet;
    let above = page.lines[..first].iter().rev().take(3).find(|line| !line.is_empty());
    let is_led = above.is_none_or(|line| line.is_heading()) || intro.caption.is_some();
    let is_named = intro.names_table() || (above.is_none() && TABLE_WORDS.is_in(file));
    let is_stated = (intro.die.is_some() && (is_bulleted || is_led))
        || (fits && is_bulleted)
        || block_id(page, first + rows).is_some();
    let is_likely = match setting {
        Setting::InPlace => is_named && is_bulleted && intro.names_chance(),
        Setting::Apart => {
            ((is_named || (is_terse && intro.heading.is_some())) && is_led)
                || (is_bulleted && (is_named || is_led))
        }
        Setting::Bare => is_led || (is_bulleted && (is_named || intro.heading.is_some())),
    };
    !intro.names_contents() && (is_stated || (rows > 2 && is_likely))
}

/// The text of each item, and the line after the last.
fn bullets(page: &Page, first: usize, is_free: impl Fn(usize) -> bool) -> (Vec<Span>, usize) {
    let (mut rows, mut line, mut end) = (Vec::new(), first, first + 1);
    let is_item =
        |line: usize| page.lines.get(line).is_some_and(|own| own.kind == Kind::Bullet && is_free(line));
    while is_item(line) {
        end = page.last_line(line, page.lines.len()) + 1;
        let is_further = |line: &usize| {
            page.lines.get(*line).is_some_and(|own| {
                !own.is_empty() && own.indent > page.lines[first].indent + 1 && is_free(*line)
            })
        };
        let past_blank =
            |end: usize| end + usize::from(page.lines.get(end).is_some_and(|line| line.kind == Kind::Blank));
        while is_further(&past_blank(end)) {
            end = past_blank(end) + 1;
        }
        rows.push(page.lines[line].body.start..page.lines[end - 1].end);
        line = past_blank(end);
    }
    (rows, end)
}

fn plain_lines(page: &Page, first: usize, is_free: impl Fn(usize) -> bool) -> (Vec<Span>, usize) {
    let is_row = |&line: &usize| {
        let own = &page.lines[line];
        own.kind == Kind::Text
            && is_free(line)
            && page.depth(line).is_none()
            && page.plain.byte(own.body.start) != b'^'
    };
    let end = first + (first..page.lines.len()).take_while(is_row).count().max(1);
    let is_block = (first..end).any(|line| page.is_wrapped(line));
    (page.lines[first..end].iter().filter(|_| !is_block).map(|line| line.body.clone()).collect(), end)
}

/// Wrapped sentences start their lines in either case, and run on from one to the next.
fn is_prose(plain: &Plain, rows: &[Span]) -> bool {
    let is_lower = |row: &Span| plain.byte(row.start).is_ascii_lowercase();
    let takes_many_words = |pair: &&[Span]| {
        pair[0].len() > 30 && is_lower(&pair[1]) && !b".!?".contains(&plain.before(pair[0].end))
    };
    let ends_sentence = rows.last().is_some_and(|row| b".!?:".contains(&plain.before(row.end)));
    let is_mixed = rows.first().is_some_and(|row| !is_lower(row));
    let unfinished =
        rows.iter().filter(|row| row.len() > 35 && !b".!?\")".contains(&plain.before(row.end))).count();
    ((is_mixed || ends_sentence) && 4 * rows.windows(2).filter(takes_many_words).count() >= rows.len())
        || (ends_sentence && 2 * unfinished >= rows.len())
}
