//! Finds what a stretch of text refers to: other places, tables, headings and pictures.
//!
//! References are only needed for the text that is on the screen, so they are found when it is shown.

use super::{
    document::{Document, plain_id},
    outline::Certainty,
    page::Link,
    prelude::*,
};

/// Looking up a reference takes time in proportion to the file, so only this many are found in one text.
const MOST_REFERENCES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reference {
    /// A position in the same page.
    Position(usize),
    Table(usize),
    /// The name of a note or a heading that is not in this file, and may be in another.
    Name(String),
    /// The address of a page on the web.
    Address(String),
    /// The address of a picture, or its path from the folder of the original.
    Picture(String),
}

impl Document {
    /// The references in a span, in order. They may overlap marks, but not each other.
    pub fn references(&self, span: &Span) -> Vec<(Span, Reference)> {
        let links = self.page.links_in(span).iter().take(MOST_REFERENCES);
        let mut found =
            links.filter_map(|link| Some((link.span.clone(), self.link_target(link)?))).collect_vec();
        for (index, table) in
            self.tables.iter().enumerate().filter(|(_, table)| table.certainty == Certainty::Stated)
        {
            if span.start < table.span.start && table.span.end <= span.end {
                found.push((table.span.clone(), Reference::Table(index)));
            }
        }
        let words = words(&self.page, self.page.opening(span, MOST_MARKED));
        let in_words = (0..words.len()).filter_map(|index| {
            self.place_reference(&words, index).or_else(|| self.table_reference(&words, index))
        });
        found.extend(in_words.take(MOST_REFERENCES));
        found.shared_sort_by_key(|(span, _)| span.start);
        found.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
        found
    }

    fn table_named(&self, name: &str) -> Option<usize> {
        let name = text::fold(name);
        let name = name.strip_suffix("table").unwrap_or(&name);
        let is_called =
            |called: &String| text::fold(called).trim_end_matches("table") == name && !name.is_empty();
        self.tables.iter().position(|table| is_called(&table.name) || table.aliases.iter().any(is_called))
    }

    /// The start of the heading, or else the place, that has this title. Anchors are titles in lower case.
    pub fn position_of_title(&self, title: &str) -> Option<usize> {
        let title = Some(text::fold(title)).filter(|title| !title.is_empty())?;
        let mut headings = self.page.blocks.iter().filter(|block| block.is_heading());
        let heading = headings.find(|block| text::fold(self.page.text(&block.span)) == title);
        let place = || self.places.iter().find(|place| text::fold(&place.title) == title);
        heading.map(|block| block.span.start).or_else(|| Some(place()?.spans[0].start))
    }

    fn link_target(&self, link: &Link) -> Option<Reference> {
        let target = link.target.replace("%20", " ");
        let is_picture = link.kind == LinkKind::Picture;
        if target.starts_with("http://") || target.starts_with("https://") {
            return Some(if is_picture { Reference::Picture } else { Reference::Address }(
                link.target.clone(),
            ));
        } else if is_picture {
            let folder = self.page.note_at(link.span.start).and_then(|note| note.rsplit_once('/'));
            return Some(Reference::Picture(
                folder.map_or(target.clone(), |(folder, _)| format!("{folder}/{target}")),
            ));
        }
        let (file, anchor) = target.split_once('#').unwrap_or((&target, ""));
        let (file, shown) = (title_of_file(file), self.page.text(&link.span));
        let names = [anchor, &file, shown];
        let is_file = |path: &str| !file.is_empty() && text::fold(&title_of_file(path)) == text::fold(&file);
        let note = self.page.notes.iter().find(|(path, _)| is_file(path)).map(|(_, start)| *start);
        let number = shown.split([' ', ':']).find(|word| word.contains(|c: char| c.is_ascii_digit()));
        let titled = note.or_else(|| names.iter().find_map(|name| self.position_of_title(name)));
        let position = titled.or_else(|| self.place_numbered(number?, link.span.start, None));
        let table = names.iter().find_map(|name| self.table_named(name)).map(Reference::Table);
        table.or(position.map(Reference::Position)).or((!file.is_empty()).then_some(Reference::Name(file)))
    }

    /// The start of the place with an id: the one on the level that is named, or else the nearest to `from`.
    fn place_numbered(&self, id: &str, from: usize, level: Option<i64>) -> Option<usize> {
        let id = plain_id(id);
        let numbered = self.places.iter().filter(|place| !place.id.is_empty() && plain_id(&place.id) == id);
        let best = numbered.min_by_key(|place| {
            let section = &self.sections[place.section];
            let is_other_level = level.is_some() && level_number(&section.title) != level;
            (is_other_level, !section.span.contains(&from), place.spans[0].start.abs_diff(from))
        });
        best.filter(|place| !place.spans[0].contains(&from)).map(|place| place.spans[0].start)
    }

    /// Reads "area 3", "#3", "see 3" or the 4 of "rooms 3 and 4", with any level that is named beside it.
    fn place_reference(&self, words: &[Word], index: usize) -> Option<(Span, Reference)> {
        let word = words.get(index).filter(|word| word.has_digit)?;
        let previous = words.get(index.wrapping_sub(1));
        let label = previous.filter(|label| word.gap == Gap::Space && label.is(PlaceWords));
        let is_hashed = self.page.before(word.start).ends_with('#');
        let is_listed = |earlier: &&Word| earlier.has_digit || matches!(earlier.text, "and" | "or");
        let lead = words[index.saturating_sub(8)..index].iter().rfind(|earlier| !is_listed(earlier));
        let is_in_list =
            word.gap <= Gap::Comma && lead.is_some_and(|lead| lead.is(PlaceWords) && lead.is_plural);
        (label.is_some() || is_hashed || is_in_list || previous.is_some_and(|see| see.text == "see"))
            .then_some(())?;
        let near = &words[index.saturating_sub(3)..words.len().min(index + 4)];
        let level =
            near.windows(2).find(|pair| pair[0].text == "level").and_then(|pair| pair[1].text.parse().ok());
        let start = label.map_or(word.start - usize::from(is_hashed), |label| label.start);
        Some((start..word.end, Reference::Position(self.place_numbered(word.text, word.start, level)?)))
    }

    /// Reads "the rumours table", "roll on Rumours" or "[rumours]".
    fn table_reference(&self, words: &[Word], index: usize) -> Option<(Span, Reference)> {
        let named = |first: usize, last: usize| {
            let span = words.get(first)?.start..words.get(last)?.end;
            Some((span.clone(), Reference::Table(self.table_named(self.page.text(span))?)))
        };
        let first = match words[index].text {
            "table" => return (index.saturating_sub(4)..index).find_map(|first| named(first, index)),
            "roll" => (index + 1..words.len()).take(4).find(|next| !words[*next].is(SmallWords))?,
            _ => self.page.before(words[index].start).ends_with('[').then_some(index)?,
        };
        (first..first + 4).rev().find_map(|last| named(first, last))
    }
}
