//! Lists that lead somewhere: the ways to make a character, and the rules' offers.

use crossterm::event::KeyCode;
use ratatui::{Frame, layout::Rect};

use super::{
    Hints, Overlay, Reply, Room, Sharing,
    draft::Draft,
    filing::{PathBox, Writer},
};
use crate::{
    commands::party::creation,
    commands::table::dice,
    content::{Binder, Item},
    dice::Stream,
    engine::{Action, Asking, Choice, Given, Offer},
    game::{Editable, View},
    language::Request,
    model::Id,
    store::{Filing, TYPED},
    tui::widgets::picker::Shelving,
    tui::{Input, widgets::picker::Picker},
};

pub(super) type Lead = Box<dyn Fn(&dyn View) -> Reply>;

pub struct Menu {
    title: String,
    /// The seed of the draft that each row resumes, if it does.
    drafts: Vec<Option<u64>>,
    picker: Picker<usize>,
    leads: Vec<Lead>,
    /// Whether it hides the tabs, which may show what a player should not see.
    whole: bool,
    is_shelved: bool,
    /// Whether a file can be named here, in place of a choice.
    takes_path: bool,
}

impl Menu {
    pub(super) fn new(
        title: &str,
        whole: bool,
        items: impl IntoIterator<Item = (String, String, Lead)>,
    ) -> Self {
        let numbered = items
            .into_iter()
            .zip(0..)
            .map(|((label, note, lead), index)| (Choice::labelled(index, label, note), lead));
        let (choices, leads) = numbered.unzip();
        Self {
            title: title.to_owned(),
            drafts: Vec::new(),
            is_shelved: false,
            takes_path: false,
            picker: Picker::new(choices, false),
            leads,
            whole,
        }
    }

    #[must_use]
    pub(super) fn shelved(self, shelving: Vec<Shelving>) -> Self {
        Self { picker: self.picker.shelved(shelving), is_shelved: true, ..self }
    }

    fn draft_at_hand(&self) -> Option<u64> {
        let Some(Given::Picked(Some(index))) = self.picker.value() else { return None };
        *self.drafts.get(index)?
    }

    /// The name of a file that is in use also matches "Put away", so its full stop decides.
    fn is_path_typed(&self) -> bool {
        self.picker.value().is_none() || self.picker.typing().contains(['.', '/', '\\', '~'])
    }

    pub fn sharing(
        title: &str,
        whole: bool,
        ways: impl IntoIterator<Item = (String, &'static str, Sharing)>,
    ) -> Self {
        let item = |(label, note, sharing): (String, &str, Sharing)| {
            (label, note.to_owned(), Box::new(move |_: &dyn View| Reply::Share(sharing.clone())) as Lead)
        };
        Self::new(title, whole, ways.into_iter().map(item))
    }

    pub fn new_character(parked: &[Draft], seed: u64) -> Self {
        let open =
            |draft: Draft| Box::new(move |view: &dyn View| Reply::Open(draft.clone().open(view))) as Lead;
        let fresh = |on_paper| open(Draft::blank(seed, on_paper));
        // An undo puts the campaign's dice back, so they would roll a turned-down character again.
        let dice = Some(Stream::new(seed));
        let finished = Request { dice, ..Request::of(creation::finished(None), Asking::Never) };
        let ways = [
            (
                "Roll a finished character",
                "ready to play, with a kit and a name",
                Box::new(move |_: &dyn View| Reply::Run(finished.clone())) as Lead,
            ),
            ("Roll step by step", "watch the dice land or use your own, and choose", fresh(false)),
            ("Type in a paper sheet", "a veteran, with level, XP, wounds and gear", fresh(true)),
        ];
        let resumed =
            parked.iter().rev().map(|draft| ("Resume".to_owned(), draft.about.clone(), open(draft.clone())));
        let drafts = [None; 3].into_iter().chain(parked.iter().rev().map(|draft| Some(draft.seed))).collect();
        Self {
            drafts,
            ..Self::new(
                "A new character",
                true,
                ways.into_iter().map(|(label, note, lead)| (label.into(), note.into(), lead)).chain(resumed),
            )
        }
    }

    pub fn items(view: &dyn View, holder: Id) -> Self {
        let item = |(subject, item, action): (Editable, Item, Action)| {
            let label =
                if subject == Editable::NewItem(holder) { "A new item".to_owned() } else { item.label() };
            let name =
                if subject == Editable::NewItem(holder) { label.to_lowercase() } else { label.clone() };
            let lead = move |view: &dyn View| {
                Reply::Open(Box::new(super::form::Form::edit(view, action.clone(), subject, &name)))
            };
            (label, item.described().join("; "), Box::new(lead) as Lead)
        };
        Self::new("Make or correct which item?", false, view.items(holder).into_iter().map(item))
    }

    pub fn chances() -> Self {
        let item = |in_6| {
            let action = dice::secret_chance(in_6)?;
            Some((
                format!("{in_6} in 6"),
                String::new(),
                Box::new(move |_: &dyn View| Reply::Run(Request::of(action.clone(), Asking::AsNeeded)))
                    as Lead,
            ))
        };
        Self::new("Roll in secret", false, (1..=5).filter_map(item))
    }

    pub fn filing(binder: &Binder) -> Self {
        let write = |advice, text: String, is_whole| {
            Box::new(move |_: &dyn View| Reply::Open(Box::new(Writer::new(advice, text.clone(), is_whole))))
                as Lead
        };
        let highest = binder.places().filter_map(|place| place.place().id.parse::<u32>().ok()).max();
        let place = format!("### {}. ", u64::from(highest.unwrap_or(0)) + 1);
        let mut ways = vec![
            (
                "Import a file",
                "Markdown, text or CSV, as it is",
                Box::new(|_: &dyn View| Reply::Open(Box::<PathBox>::default())) as Lead,
            ),
            (
                "Add a place",
                "type or paste it",
                write(
                    "Type its title, and its text on the lines below. Or paste places as they are.",
                    place,
                    false,
                ),
            ),
            (
                "Add a table",
                "type or paste it",
                write(
                    "Type its name, and a row on each line below, as in: 1-3 2d4 rats",
                    "## ".into(),
                    false,
                ),
            ),
        ];
        let typed = binder.adventures().iter().find(|one| one.file == TYPED);
        ways.extend(typed.map(|typed| {
            (
                "Edit what you have typed",
                "",
                write("The places and tables that were added here.", typed.text.to_string(), true),
            )
        }));
        let files = binder.adventures().iter().map(|one| {
            let filing = Filing::PutAway(one.file.clone());
            (
                format!("Put away {}", one.file),
                String::new(),
                Box::new(move |_: &dyn View| Reply::File(filing.clone())) as Lead,
            )
        });
        let ways = ways.into_iter().map(|(label, note, lead)| (label.into(), note.into(), lead));
        Self { takes_path: true, ..Self::new("Your own material", false, ways.chain(files)) }
    }

    pub fn offers(view: &dyn View, offers: Vec<Offer>) -> Self {
        let item = |Offer { text, action }| {
            (
                text,
                view.write(&action),
                Box::new(move |_: &dyn View| Reply::Run(Request::of(action.clone(), Asking::AsNeeded)))
                    as Lead,
            )
        };
        Self::new("Which offer?", false, offers.into_iter().map(item))
    }
}

impl Overlay for Menu {
    fn handle(&mut self, input: &Input, view: &dyn View) -> Reply {
        if input.code() == Some(KeyCode::Esc) {
            return Reply::Close;
        }
        if let Some(seed) =
            self.draft_at_hand().filter(|_| input.code() == Some(KeyCode::Delete) || input.is_ctrl('q'))
        {
            return Reply::Discard(seed);
        }
        match self.picker.handle(input) {
            Some(Given::Picked(Some(index))) => self.leads[index](view),
            _ if self.takes_path && self.is_path_typed() => {
                Reply::Open(Box::new(PathBox::holding(self.picker.typing())))
            }
            _ => Reply::Stay,
        }
    }

    fn room(&self, width: u16) -> Room {
        if self.whole { Room::Body } else { Room::Bottom(self.picker.height(width)) }
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect) {
        self.picker.draw(frame, area, &self.title);
    }

    fn hints(&self) -> Hints {
        [
            Some(("↑↓", "move")),
            self.draft_at_hand().map(|_| ("Del", "discard")),
            self.is_shelved.then_some(("Tab", "next group")),
            Some(("Enter", "choose")),
            Some(("Esc", "back")),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}
