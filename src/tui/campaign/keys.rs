//! Routes the campaign screen's input.
//!
//! An input goes to the first of these that takes it: the open overlay, the offer of a reroll, the players'
//! view, the open tab, and the few keys that act at once. Any other typing opens the line.

use crossterm::event::KeyCode;

use super::{CampaignScreen, Exit, Tab, digits::RecentDigits};
use crate::{
    core::{
        commands::{fight::order, general::undo},
        engine::{Action, Event},
        language::Group,
    },
    store::Durability,
    text::CollectVec,
    tui::{
        Input,
        overlays::{Response, marks::MarkList, pager::Pager},
        tabs::{adventure::AdventureResponse, roster::RosterList},
    },
};

impl CampaignScreen {
    /// Handles one input, and returns an `Exit` if the user quits or closes the campaign.
    pub fn handle(&mut self, input: &Input) -> Option<Exit> {
        let viewer = self.viewer();
        if let Some(response) = self.overlays.send(input, self.saved.game.as_ref(), viewer) {
            // A draft is parked at every step, so that a kill loses no rolls. Closing reports a failure.
            if let Some(draft) = self.overlays.open.as_ref().and_then(|overlay| overlay.draft()) {
                let _ = self.park(draft, Durability::Cached);
            }
            let leaving = self.act_on_response(response);
            self.back_up_unsaved_text();
            return leaving;
        }
        if self.handle_reroll(input) {
            return None;
        }
        if self.players_view.is_some() {
            self.handle_players_view(input);
            return None;
        }
        if input.is_ctrl('c') {
            let can_cancel =
                self.is_searching() || (self.tab == Tab::Adventure && self.adventure.is_picking_link);
            let escape = Input::Key(KeyCode::Esc.into());
            return if can_cancel { self.handle(&escape) } else { Some(Exit::Program) };
        }
        let digits = self.recent_digits.take();
        if self.handle_in_tab(input) {
            return None;
        }
        if let Some(action) = input.undo_or_redo() {
            self.run_action(action);
        }
        match (input, input.code()) {
            (Input::Click(position), _) => {
                let (_, tab) = self.tab_areas.iter().find(|(area, _)| area.contains(*position))?;
                self.switch_tab(*tab);
            }
            (Input::Paste(text), _) if self.open_chat(text) => {}
            // Any other paste opens the line, which then takes the pasted text.
            (Input::Paste(_), _) => {
                self.open_line("");
                return self.handle(input);
            }
            (_, Some(KeyCode::Enter)) => self.open_selected(),
            (_, Some(KeyCode::Esc)) if self.overlays.refusal.is_some() => {
                self.overlays.refusal = None;
                self.remedy = None;
            }
            (_, Some(KeyCode::Esc)) => {
                self.switch_tab(if self.overview.fight.is_some() { Tab::Fight } else { Tab::Party })
            }
            (_, Some(KeyCode::Char(letter))) => return self.type_on_empty_line(letter, digits),
            _ => {}
        }
        None
    }

    /// Handles a character while the line is empty. A few act at once, and the rest go to the line.
    fn type_on_empty_line(&mut self, letter: char, digits: Option<RecentDigits>) -> Option<Exit> {
        let numbered_tab =
            letter.to_digit(10).and_then(|digit| self.tabs().get((digit as usize).checked_sub(1)?).copied());
        let shows_fight = self.tab == Tab::Fight && self.overview.fight.is_some();
        if let Some(digits) = &digits {
            // A turn to the Fight tab and then Space is the usual way to move a fight on.
            let turned_to_fight = shows_fight && digits.tab_before != Tab::Fight;
            if (letter == ' ' && !turned_to_fight) || (letter.is_ascii_digit() && numbered_tab.is_none()) {
                self.switch_tab(digits.tab_before);
                self.open_line(&format!("{}{letter}", digits.text));
                return None;
            }
        }
        match (letter, numbered_tab) {
            (_, Some(tab)) => {
                self.recent_digits = Some(RecentDigits::with(digits, letter, self.tab));
                self.switch_tab(tab);
            }
            ('q' | '?', _) => return self.press(letter, None),
            ('/', _) => {
                self.switch_tab(Tab::Book);
                self.book.search.typing = true;
            }
            (' ', _) if shows_fight => self.run_action(Action::new(order::NEXT)),
            (' ', _) => {}
            (':', _) => self.open_line(""),
            _ => {
                self.recent_digits = digits;
                self.open_line(&letter.to_string());
            }
        }
        None
    }

    /// Gives an input to the open tab, and says whether the tab used it.
    fn handle_in_tab(&mut self, input: &Input) -> bool {
        match self.tab {
            Tab::Fight if self.overview.fight.is_some() => {
                self.fight.handle(input, &RosterList::fight(&self.overview, self.shows_fallen))
            }
            Tab::Party | Tab::Fight => {
                self.party.handle(input, &RosterList::party(&self.overview, self.shows_fallen))
            }
            Tab::Downtime => self.downtime.handle(input, &self.overview),
            Tab::Book => self.book.handle(input),
            Tab::Journal => self.journal.handle(input, &self.store, &self.saved),
            Tab::Adventure => {
                let viewer = self.viewer();
                let response = self.adventure.handle(input, self.saved.game.view(viewer).as_ref());
                match response {
                    AdventureResponse::Ignored => return false,
                    AdventureResponse::Handled => {}
                    AdventureResponse::Run(action) => self.run_action(*action),
                    AdventureResponse::Propose(action) => self.propose(&action),
                    AdventureResponse::ListMarks(selected) => {
                        let place = self.adventure.selected_place();
                        if let Some(list) = place
                            .map(|place| MarkList::new(self.view().as_ref(), &place.name, None, selected))
                        {
                            self.open_overlay(list);
                        }
                    }
                    AdventureResponse::OpenOutside(link) => self.open_outside(*link),
                }
                true
            }
        }
    }

    /// Only Ctrl-R leaves the players' view. Text, a paste, Enter and Esc cannot produce that chord, and
    /// neither Windows nor VS Code keeps it for itself.
    fn handle_players_view(&mut self, input: &Input) {
        // The view is taken out so that it can borrow this screen. Not putting it back closes it.
        let Some(mut players) = self.players_view.take() else { return };
        if input.is_ctrl('r') && !players.has_overlay() {
            return self.refresh();
        }
        let was_used = players.handle(input, self);
        self.players_view = Some(players);
        self.refresh();
        self.back_up_unsaved_text();
        if !was_used && let Some(letter) = input.letter().filter(|letter| letter.is_alphabetic()) {
            self.open_line(&letter.to_string());
        }
    }

    /// Whether keys are going to the search box of the open tab.
    pub(super) fn is_searching(&self) -> bool {
        match self.tab {
            Tab::Adventure => self.adventure.search.typing,
            Tab::Book => self.book.search.typing,
            Tab::Journal => self.journal.search.typing,
            Tab::Party | Tab::Fight | Tab::Downtime => false,
        }
    }

    fn act_on_response(&mut self, response: Response) -> Option<Exit> {
        match response {
            Response::Stay => {}
            Response::Close => self.close_overlay(),
            Response::Run(request) => self.run(request),
            Response::RunAndNext(request) => self.run_and_next(request),
            Response::Retype(line) => self.open_line(&line),
            Response::Open(overlay) => self.overlays.open = Some(overlay),
            Response::Press(key, named) => {
                self.overlays.open = None;
                return self.press(key, named);
            }
            Response::Pass(input) => {
                self.overlays.open = None;
                return self.handle(&input);
            }
            Response::File(change) => self.change_adventure_files(&change),
            Response::PlayOrders(chat, choices) => self.play_orders(&chat, &choices),
            Response::Share(transfer) => self.transfer_file(transfer),
            Response::Discard(seed) => {
                self.overlays.open = None;
                let was_finished = false;
                self.unpark(seed, was_finished);
                self.log_result(vec![Event::new("The draft is discarded.".into())]);
                self.open_line("n");
            }
        }
        None
    }

    pub(super) fn switch_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.refresh();
    }

    /// The tabs in order. Downtime needs a rule set that has commands for it, and Adventure needs an adventure.
    pub(super) fn tabs(&self) -> Vec<Tab> {
        let is_shown = |tab: &Tab| match tab {
            Tab::Downtime => self.verbs.iter().any(|verb| verb.group == Group::Downtime),
            Tab::Adventure => self.overview.has_adventure || self.tab == Tab::Adventure,
            _ => true,
        };
        Tab::ALL.iter().copied().filter(is_shown).collect_vec()
    }

    /// Handles Enter on the selected row: proposes a page's action or an amendment, or shows a sheet.
    fn open_selected(&mut self) {
        match self.tab {
            Tab::Book => {
                if let Some(action) = self.book.page().and_then(|page| page.action.clone()) {
                    self.propose(&action);
                }
            }
            Tab::Journal => {
                if let Some(entry) = self.journal.selected() {
                    // The line has no space after it, so that Backspace takes off its last figure.
                    let amendment = undo::amend_action(entry.number, &entry.record.command);
                    let line = self.view().line_for(&amendment);
                    self.open_line(&line);
                }
            }
            _ => {
                if let Some(sheet) = self.selected_sheet() {
                    self.open_overlay(Pager::sheet(sheet));
                }
            }
        }
    }
}
