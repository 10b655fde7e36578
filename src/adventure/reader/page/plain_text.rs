//! The front end for plain text, which includes the text of a PDF. It finds bullets and underlined headings,
//! mends hyphenated words, and leaves out page numbers and running heads.

use std::collections::HashMap;

use super::{
    builder::{LineBreak, PageBuilder},
    text::{BlockKind, HeadingLevel},
};
use crate::text::CollectVec;

const BULLETS: &str = "•◦▪■●‣▶►▸·\u{f0b7}";
const FORM_FEED: char = '\x0c';
const LONGEST_HEADING: usize = 70;

fn number_alone(line: &str) -> Option<i32> {
    line.trim().parse::<u16>().ok().map(i32::from)
}

/// Whether the line at `index` is a page's number. `lines` has no blank ones. A number alone may also start
/// a row of a table, so it must be beside a form feed, or else interrupt a sentence and be out of sequence.
fn is_page_number(lines: &[&str], index: usize) -> bool {
    let line = lines[index].trim();
    let dashed = line.strip_prefix("- ").and_then(|line| line.strip_suffix(" -"));
    let labelled = line.strip_prefix("Page ").and_then(|rest| rest.split(" of ").next());
    if dashed.or(labelled).and_then(number_alone).is_some() {
        return true;
    }
    let Some(page) = number_alone(line) else { return false };
    let near = |reach: usize| &lines[index.saturating_sub(reach)..lines.len().min(index + reach + 1)];
    let is_in_sequence =
        near(8).iter().filter_map(|line| number_alone(line)).any(|other| (other - page).abs() == 1);
    let above = index.checked_sub(1).map_or("", |above| lines[above].trim());
    let interrupts = above.len() > 25 && !above.ends_with(['.', ':']) && index + 1 < lines.len();
    near(1).iter().any(|line| line.contains(FORM_FEED)) || (interrupts && !is_in_sequence && page > 1)
}

/// Finds which lines are page numbers, or running heads: short lines that recur at the edges of pages.
fn page_furniture(all_lines: &[&str]) -> Vec<bool> {
    let written = || {
        all_lines.iter().enumerate().filter(|(_, line)| line.contains(FORM_FEED) || !line.trim().is_empty())
    };
    let lines = written().map(|(_, line)| *line).collect_vec();
    let is_number = (0..lines.len()).map(|index| is_page_number(&lines, index)).collect_vec();
    let head_at = |index: usize| {
        let mut beside = index.saturating_sub(1)..lines.len().min(index + 2);
        let is_at_edge = beside.any(|other| is_number[other] || lines[other].contains(FORM_FEED));
        let head = lines[index].trim().trim_matches(|c: char| c.is_ascii_digit() || c == ' ');
        (is_at_edge && head.len() < LONGEST_HEADING && !head.is_empty() && !head.contains(['.', ':']))
            .then_some(head)
    };
    let mut times = HashMap::<&str, usize>::new();
    for head in (0..lines.len()).filter_map(head_at) {
        *times.entry(head).or_default() += 1;
    }
    let mut is_furniture = vec![false; all_lines.len()];
    for (index, (position, line)) in written().enumerate() {
        let recurs = head_at(index).is_some_and(|head| times[head] > 1);
        is_furniture[position] = is_number[index] || recurs || line.trim().is_empty();
    }
    is_furniture
}

/// The level of the heading that a line of `===` or `---` makes of the line above it.
fn underline_level(title: &str, below: &str) -> Option<usize> {
    let below = below.trim();
    let level = ['=', '-'].iter().position(|mark| below.len() > 2 && below.chars().all(|c| c == *mark))?;
    let is_title = title.len() < LONGEST_HEADING && !title.ends_with('.') && !title.contains(['|', '\t']);
    (is_title && !title.contains("  ")).then_some(level + 1)
}

fn without_bullet(line: &str) -> Option<&str> {
    let dashed = line.strip_prefix(['-', '*', '+']).filter(|rest| rest.starts_with([' ', '\t']));
    dashed.or_else(|| line.strip_prefix(|c| BULLETS.contains(c)))
}

/// The line without its last hyphen, if that only breaks a word which `next` finishes.
fn without_hyphen<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    let is_lower = |letter: char| letter.is_ascii_lowercase();
    let start = line.strip_suffix(['-', '‐', '\u{ad}'])?;
    (start.ends_with(is_lower) && next.starts_with(is_lower)).then_some(start)
}

/// Reads `text`, which starts on the builder's `source_line`.
pub fn read(builder: &mut PageBuilder, text: &str) {
    let first_line = builder.source_line;
    let lines = text.lines().collect_vec();
    let is_furniture = page_furniture(&lines);
    let mut follows = LineBreak::Blank;
    // Blank lines around a page break say nothing, since a sentence may run on over them.
    let mut is_page_break = false;
    let mut is_word_broken = false;
    for (index, indented) in lines.iter().enumerate() {
        let line = indented.trim();
        if is_furniture[index] || line.is_empty() {
            is_page_break |= is_furniture[index];
            follows = if is_page_break { LineBreak::Soft } else { LineBreak::Blank };
            continue;
        }
        let below = lines.get(index + 1).copied().unwrap_or_default();
        let bulleted = without_bullet(line);
        builder.source_line = first_line + index;
        if let Some(level) = underline_level(line, below).filter(|_| follows == LineBreak::Blank) {
            builder.start_line(BlockKind::Heading(HeadingLevel::Marked(level)), 0, LineBreak::Blank);
        } else if bulleted.is_some() {
            let depth = (indented.len() - indented.trim_start().len()) / 2;
            builder.start_line(BlockKind::Bullet, depth, follows.max(LineBreak::Hard));
        } else if !is_word_broken {
            builder.start_line(BlockKind::Paragraph, 0, follows);
        }
        let line = bulleted.unwrap_or(line);
        let unbroken = without_hyphen(line, below);
        builder.push(unbroken.unwrap_or(line));
        is_word_broken = unbroken.is_some();
        is_page_break = false;
        follows = LineBreak::Soft;
    }
}
