//! Finds the title of a place that starts with a paragraph, and the title of a whole file.

use super::markers::{Blocks, run_in_title};
use crate::adventure::reader::prelude::*;

pub const LONGEST_TITLE: usize = 200;

fn is_title_case(words: &[Word]) -> bool {
    words.iter().all(|word| word.is_capital || word.is(SmallWords))
}

/// The title that a paragraph with no number opens with, as in "ENTRANCE: Four orcs" or "The Eel: a low inn".
pub fn unnumbered_title<'a>(blocks: &Blocks<'a>, index: usize) -> Option<&'a str> {
    let (page, block) = (blocks.page, &blocks.all[index]);
    let before_colon = || {
        let title =
            block.span.start..block.span.start + page.text(page.opening(&block.span, 48)).find(": ")?;
        Some(title)
            .filter(|title| is_title_case(&words(page, title.clone())) && block.span.len() > title.len() + 20)
    };
    let is_paragraph = matches!(block.kind, BlockKind::Paragraph | BlockKind::Bullet) && block.depth == 0;
    let span = run_in_title(page, &block.span).or_else(before_colon).filter(|_| is_paragraph)?;
    let title = page.text(&span);
    let is_closed = page.lexer(span.end..block.span.end).skip(" ").next_is_any(":.-–—");
    let labels = [PartHeadings, AboutHeadings, ReferenceHeadings, CreatureLabels, KeyHeadings, TableNames];
    let names_stat_line =
        blocks.stat_lines_in(index).first().is_some_and(|run| run.span.start < span.end + 12);
    let is_name = title.len() > 3 && title.split(' ').count() <= 6 && page.is_capital_at(span.start);
    (is_closed && is_name && !has_only_words_of(title, &labels) && !names_stat_line).then_some(title)
}

/// The emphasised name that a paragraph's first sentence is about, as in "**Duskby** lies in a valley".
pub fn subject_title<'a>(blocks: &Blocks<'a>, index: usize) -> Option<&'a str> {
    let (page, block) = (blocks.page, &blocks.all[index]);
    let name = page.emphasis_at(block.span.start).filter(|_| block.kind == BlockKind::Paragraph)?;
    let runs_on =
        page.text(name.end..block.span.end.max(name.end)).trim_start().starts_with(char::is_lowercase);
    (runs_on && is_title_case(&words(page, name.clone())) && !blocks.has_figures(index))
        .then(|| page.text(name))
}

/// The title that a text opens with, and `true`; or else its first few words, and `false`.
pub fn opening_title(page: &Page, text: Span) -> (String, bool) {
    if let Some(title) = run_in_title(page, &text).filter(|title| !title.is_empty()) {
        return (page.quote(title), true);
    }
    let words = words(page, page.opening(text, 120));
    let clause = words.chunk_by(|_, next| next.gap == Gap::Space).next().unwrap_or_default();
    let last_kept = || clause[..5].iter().rposition(|word| !word.is(SmallWords)).unwrap_or(0);
    let title = if clause.len() <= 7 { clause } else { &clause[..=last_kept()] };
    let quoted = title.last().map(|last| page.quote(title[0].start..last.end)).unwrap_or_default();
    (quoted, clause.len() <= 2 || (clause.len() <= 7 && is_title_case(clause)))
}

/// The heading that a file opens with, unless that is only the first of its kind. Otherwise the title is the
/// one in the front matter, or the name of the file.
pub fn file_title(blocks: &Blocks, file: &str) -> String {
    let is_outermost = |level| {
        level == HeadingLevel::Guessed
            || blocks.all[1..].iter().filter_map(Block::level).all(|other| other > level)
    };
    let is_numbered =
        blocks.marker(0).is_some_and(|marker| marker.closer.is_some() || marker.roll().is_none());
    let is_title = blocks.all.first().and_then(Block::level).is_some_and(is_outermost) && !is_numbered;
    let heading = is_title.then(|| blocks.text(0).trim_matches(['#', ' ', ':']).to_owned());
    let title = heading.or_else(|| blocks.page.stated_title.clone()).unwrap_or_else(|| title_of_file(file));
    if title.is_empty() { "Untitled".into() } else { title.chars().take(LONGEST_TITLE).collect() }
}
