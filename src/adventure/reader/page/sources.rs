//! Chooses the front end for a file, and gives the notes of a folder their headings.

use super::{
    blocks::make_blocks,
    builder::{LineBreak, PageBuilder},
    csv, markdown,
    notes::{self, Note, title_of_file},
    plain_text,
    text::{BlockKind, HeadingLevel, Page},
};
use crate::{
    adventure::reader::{
        limits::Form,
        vocabulary::{WordList, has_word_of},
    },
    text::{self, CollectVec, Lexer, TokenKind},
};

/// Makes the page of a file, which may be the joined notes of a folder.
pub fn page_of(text: &str, file: &str, form: Form) -> Page {
    // Markdown takes a no-break space for a letter, so one after a `#` would hide the heading.
    let text = text::with_line_feeds(text.trim_start_matches('\u{feff}')).replace('\u{a0}', " ");
    let mut builder = PageBuilder::default();
    builder.source_line = 1;
    if let Some(notes) = notes::split(&text) {
        read_notes(&mut builder, &notes);
    } else {
        let (front_matter, body) = markdown::split_front_matter(&text);
        builder.page.stated_title = front_matter.lines().find_map(stated_title);
        builder.source_line += front_matter.matches('\n').count();
        read_body(&mut builder, body, file, form);
    }
    let (page, lines) = builder.finish();
    make_blocks(page, lines)
}

/// The title in a line of front matter.
fn stated_title(line: &str) -> Option<String> {
    let title = line.strip_prefix("title")?.trim_start().strip_prefix([':', '='])?;
    Some(text::harmless(title.trim().trim_matches(['"', '\'']))).filter(|title| !title.is_empty())
}

/// People write Markdown in `.txt` files too, and standard input has no name.
fn is_markdown(text: &str, file: &str) -> bool {
    let has_markup = |line: &str| {
        let is_heading = line.starts_with('#') && line.trim_start_matches('#').starts_with(' ');
        (is_heading && line.contains(char::is_alphanumeric))
            || line.starts_with("> ")
            || line.starts_with("```")
            || ["](", "[[", "</", "|-"].iter().any(|markup| line.contains(markup))
            || line.match_indices('*').any(|(at, _)| line[at + 1..].starts_with(char::is_alphabetic))
    };
    let file = file.to_lowercase();
    // A form feed is a page break, so the text was pasted from a PDF.
    let is_named_so = (file.ends_with(".md") || file.ends_with(".markdown")) && !text.contains('\x0c');
    is_named_so || text.lines().any(has_markup)
}

fn read_body(builder: &mut PageBuilder, text: &str, file: &str, form: Form) {
    match form {
        Form::Csv => csv::read(builder, text),
        Form::Prose if is_markdown(text, file) => markdown::read(builder, text),
        Form::Prose => plain_text::read(builder, text),
    }
}

/// Splits a title such as "Room 01" or "4a Crypt", from a file's name, into its number and the rest. A date
/// is no number. Leading zeros are only there to sort the files, except in the four digits of a hex.
fn split_number(title: &str) -> Option<(&str, &str)> {
    let mut lexer = Lexer::new(title);
    lexer.attempt(|lexer| has_word_of(lexer.take(TokenKind::Word)?, WordList::PlaceWords).then_some(()));
    let start = lexer.skip(" ").position();
    let digits = lexer.take(TokenKind::Digits)?;
    lexer.attempt(|lexer| lexer.take(TokenKind::Word).filter(|letter| letter.len() == 1));
    let number = lexer.since(start);
    let is_padded = digits.len() != 4 && digits.contains(|digit| digit != '0');
    let number = if is_padded { number.trim_start_matches('0') } else { number };
    (!lexer.skip(" .").next_is_digit()).then_some((number, lexer.rest()))
}

/// The heading of a note: its own first heading or else its file's name, with any number in that name.
fn note_heading(path: &str, own_heading: Option<&str>) -> String {
    let name = title_of_file(path);
    let folders = path.rsplit_once('/').map_or("", |(folders, _)| folders);
    // The files of a bestiary may be numbered too.
    let number = split_number(&name).filter(|_| !has_word_of(folders, WordList::ReferenceHeadings));
    match (own_heading, number) {
        (Some(own), _) if own.contains(|c: char| c.is_ascii_digit()) => own.to_owned(),
        (own, Some((number, rest))) => format!("{number}. {}", own.unwrap_or(&text::capitalised(rest))),
        (own, None) => own.unwrap_or(&name).to_owned(),
    }
}

fn push_heading(builder: &mut PageBuilder, level: HeadingLevel, title: &str) {
    builder.start_line(BlockKind::Heading(level), 0, LineBreak::Blank);
    builder.push(&title.replace(['*', '[', ']'], ""));
    builder.start_line(BlockKind::Paragraph, 0, LineBreak::Hard);
}

fn read_notes(builder: &mut PageBuilder, notes: &[Note]) {
    let mut open_folders: Vec<&str> = Vec::new();
    for note in notes {
        let next_note_line = builder.source_line + note.text.matches('\n').count() + 2;
        let (_, body) = markdown::split_front_matter(note.text);
        let form = Form::of(note.path).unwrap_or(Form::Prose);
        let (first_line, rest) = body.trim_start().split_once('\n').unwrap_or((body.trim_start(), ""));
        let own_heading = first_line.strip_prefix("# ").filter(|_| form == Form::Prose);
        let body = if own_heading.is_some() { rest } else { body };

        let mut folders = note.path.split('/').collect_vec();
        folders.pop();
        let shared = folders.iter().zip(&open_folders).take_while(|(new, open)| new == open).count();
        let is_index = notes::is_index(note.path);
        for (index, folder) in folders.iter().enumerate().skip(shared) {
            let is_indexed = is_index && index + 1 == folders.len();
            let title =
                own_heading.filter(|_| is_indexed).map_or_else(|| title_of_file(folder), str::to_owned);
            push_heading(builder, HeadingLevel::Folder(index + 1), &title);
        }
        match own_heading {
            Some(title) if is_index && folders.is_empty() => {
                push_heading(builder, HeadingLevel::Folder(0), title)
            }
            _ if is_index => {}
            _ => push_heading(builder, HeadingLevel::Note, &note_heading(note.path, own_heading)),
        }
        builder.page.notes.push((note.path.to_owned(), builder.start_of_last_line()));
        builder.page.note_lines.push(builder.source_line);
        builder.source_line += 1 + note.text[..note.text.len() - body.len()].matches('\n').count();
        read_body(builder, body, note.path, form);
        builder.source_line = next_note_line;
        open_folders = folders;
    }
}
