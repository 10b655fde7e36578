//! Lines in the journal, and standing notes.

use std::{convert::Infallible, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    commands::party::fields::{self, SECRET},
    language::prelude::*,
};

const NOTE: Param<Note> = Param::new("text", Shape::Prose, "What should the journal say?");
pub const PUBLIC: Param<String> = Param::field("public");

#[derive(Serialize, Deserialize)]
pub struct Note {
    text: String,
    secret: bool,
}

impl FromStr for Note {
    type Err = Infallible;

    /// "Secret: the duke did it" is marked as one. "Secret door found" only begins with the word.
    fn from_str(text: &str) -> Result<Self, Infallible> {
        let lower = text.to_lowercase();
        let sentence = |rest: &str| {
            ["the ", "a ", "an ", "he ", "she ", "it ", "they "].iter().any(|word| rest.starts_with(word))
        };
        let leads = ["secret", "private", "hidden", "gm", "dm", "referee"]
            .iter()
            .filter_map(|word| lower.strip_prefix(word))
            .any(|rest| {
                rest.trim_start().starts_with([':', '=', ',', '–', '—'])
                    || rest.starts_with(" - ")
                    || rest.strip_prefix(' ').is_some_and(sentence)
            });
        let secret = leads || ["(secret)", "[secret]"].iter().any(|mark| lower.contains(mark));
        Ok(Self { text: text.to_owned(), secret })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Table,
            "notes",
            &[&Param::BEARER.optional(), &PUBLIC, &SECRET],
            "Rewrite the standing notes on a character, an NPC or the campaign.",
            notes,
        )
        .key('N', &[(Spot::Journal, 4), (Spot::Own, 5)])
        .users(Users::Owner)
        .opens(Opens::Notes),
        Command::new(
            Group::Table,
            "note",
            &[&NOTE],
            "Write a line in the journal and the recap. One that begins 'secret:' is yours alone.",
            |play, args| note(play, args, false),
        )
        .users(Users::Owner),
        Command::new(
            Group::Table,
            "secret-note",
            &[&NOTE],
            "Write a line that only the referee sees.",
            |play, args| note(play, args, true),
        ),
    ]
}

fn note<R: Rules>(play: &mut Play<R>, args: &Args, secret: bool) -> Played {
    let note = args.get(NOTE)?;
    tell!(play, "{note}").topic(Topic::Note).secret_if(secret || note.secret);
    if play.by_player && note.secret {
        tell!(play, "A note is passed to the referee.");
    }
    Ok(())
}

fn notes<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    if !args.has(PUBLIC) && !args.has(SECRET) {
        refuse!(
            "Give the new text, as in: notes public=\"The key is in the well\". For a line in the journal, use note."
        );
    }
    if play.by_player {
        return own_notes(play, args);
    }
    let notes = match args.actor() {
        Some(id) => play.notes_mut(id)?,
        None => &mut play.notes,
    };
    for (param, page) in [(PUBLIC, &mut notes.public), (SECRET, &mut notes.secret)] {
        args.opt(param)?.map_or(Ok(()), |text| fields::rewrite(page, &text))?;
    }
    match args.actor() {
        Some(id) => tell!(play, "The notes on {} are rewritten.", id),
        None => tell!(play, "The notes on the campaign are rewritten."),
    }
    .secret();
    Ok(())
}

/// A player's may be played again after the referee has written there too, whose new lines then stay.
fn own_notes<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (Some(id), false) = (args.actor(), args.has(SECRET)) else {
        refuse!("A player writes only the public notes on their own character.")
    };
    let (now, mut text) = (play.notes_mut(id)?.public.clone(), args.get(PUBLIC)?);
    let replaced = play.keep_choice("replaced-notes", now.clone(), |_| true);
    let known: std::collections::BTreeSet<_> = replaced.lines().chain(text.lines()).collect();
    let added: String =
        now.lines().filter(|line| !known.contains(line)).map(|line| format!("\n{line}")).collect();
    text += &added;
    fields::rewrite(&mut play.notes_mut(id)?.public, &text)?;
    tell!(play, "The notes on {} are rewritten.", id);
    Ok(())
}
