//! What can open over the tabs. Each one gathers input, and replies with what the table should do.

pub mod commands;
pub mod dialog;
pub mod draft;
pub mod filing;
pub mod form;
pub mod help;
mod lookahead;
pub mod menu;
pub mod notes;
pub mod pager;
pub mod prompt;
pub mod unsent;
pub mod wizard;
pub mod working;

use crate::store::Filing;
use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect};

use self::unsent::{Unsent, UnsentInput};
use super::Input;
use crate::{game::View, language::Request, model::Id};

pub type Hints = Vec<(&'static str, &'static str)>;

pub enum Reply {
    Stay,
    Close,
    Run(Request),
    /// The same, and if that finishes an attack, move on to whoever is next.
    RunAndNext(Request),
    /// Open the prompt on this line.
    Retype(String),
    Open(Box<dyn Overlay>),
    /// Do what this key does on the tabs.
    Press(char),
    /// Start this table command as its key would.
    Start(&'static str),
    /// Forget the draft that has this seed.
    Discard(u64),
    Share(Sharing),
    File(Filing),
}

/// A file to write for others, or one of theirs to take in.
#[derive(Clone)]
pub enum Sharing {
    /// This sheet, or else the whole party's.
    Print(Option<Id>),
    /// The players' page, up to this session.
    Page(i64),
    Characters(Vec<Id>),
    Campaign,
    Import(std::path::PathBuf, Option<crate::commands::table::homecoming::Decision>),
}

/// The room that an overlay needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Room {
    /// So many rows at the bottom, in place of the results.
    Bottom(u16),
    /// Everything under the header.
    Body,
}

/// Gives an input to an open overlay. Ctrl-C cancels any overlay, and what a closing one holds is kept.
pub fn send(overlay: &mut dyn Overlay, input: &Input, view: &dyn View, kept: &mut UnsentInput) -> Reply {
    let reply = if !input.is_ctrl('c') {
        overlay.handle(input, view)
    } else if overlay.typed().is_some() {
        // An editor closes as it does on Esc, by saving its text.
        overlay.handle(&Input::Key(KeyCode::Esc.into()), view)
    } else {
        Reply::Close
    };
    if !matches!(reply, Reply::Stay)
        && let Some(unsent) = overlay.unsent()
    {
        kept.keep(unsent, matches!(reply, Reply::Close));
    }
    reply
}

pub trait Overlay {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply;
    fn draw(&mut self, frame: &mut Frame, area: Rect);
    fn hints(&self) -> Hints;

    fn room(&self, _width: u16) -> Room {
        Room::Body
    }

    /// Its request was refused. It stays open, with what was typed, unless it returns false.
    fn refused(&mut self, _reason: &str) -> bool {
        false
    }

    /// Its request went through, and this opens next.
    fn next(&mut self, _view: &dyn View) -> Option<Box<dyn Overlay>> {
        None
    }

    /// Whether it changes without input, and so wants `animate` called often.
    fn is_lively(&self) -> bool {
        false
    }

    fn animate(&mut self) {}

    /// Typed text to save if the program is closed over it.
    fn unsaved(&mut self, _view: &dyn View) -> Option<Request> {
        None
    }

    /// The same, where it is for the referee's own files.
    fn filing(&self) -> Option<Filing> {
        None
    }

    /// The same as plain text, for where it cannot be saved.
    fn typed(&self) -> Option<String> {
        None
    }

    /// What has been entered and would be lost if the overlay closed now.
    fn unsent(&self) -> Option<Unsent> {
        None
    }

    /// An unfinished character, to keep when it closes.
    fn draft(&self) -> Option<draft::Draft> {
        None
    }
}
