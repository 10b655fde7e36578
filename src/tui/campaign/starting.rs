//! Begins a command from its key or from the menu, with the selected row filled in.
//!
//! A command's `Opens` says whether it opens a form, an editor, a wizard or the prompt, or simply runs. What
//! runs is always an `Action`. Text is made only for the prompt, where the referee goes on typing.

use super::{CampaignScreen, Tab};
use crate::{
    core::{
        commands::{adventure::places, fight::attack::ATTACK, general::undo},
        engine::{Action, Asking},
        game::{Editable, View},
        language::{Among, CommandInfo, Opens, Param, Request, Shape, When},
        model::{Id, RealDice, Status},
        report::overview::{RosterEntry, RosterGroup},
    },
    text::SharedSort,
    tui::overlays::{form::Form, menu::Menu, notes::NotesEditor, wizard::Wizard},
};

/// How a command was chosen. From the menu, it asks for what it lacks instead of opening the prompt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StartedBy {
    Key,
    Menu,
}

/// A command with the creatures that its key fills in.
struct Prefilled<'a> {
    verb: &'a CommandInfo,
    /// The creature that the command is done by, or done to if it names only one.
    subject: Option<Id>,
    target: Option<Id>,
}

impl Prefilled<'_> {
    fn action(&self) -> Action {
        let action = self.verb.action(self.subject);
        match self.target {
            Some(target) => action.naming(Param::TARGETS, target),
            None => action,
        }
    }

    /// The words that the prompt opens with. A command's usual subject, such as `party`, comes as a word.
    fn line(&self, view: &dyn View) -> String {
        let mut words = vec![self.verb.name.to_owned()];
        words.extend(self.verb.default_actor.map(str::to_owned));
        words.extend([self.subject, self.target].into_iter().flatten().map(|id| view.typed_name(id)));
        words.join(" ")
    }
}

/// Whom a command's parameter may name, if it is a required name with no leading word.
fn required_name(verb: &CommandInfo, position: usize) -> Option<Among> {
    let param = verb.params.get(position)?;
    match param.shape {
        Shape::Who { among, .. } if param.required && param.lead.is_none() => Some(among),
        _ => None,
    }
}

/// Whether a row may fill a parameter. Only a creature has vitals, and only a character has a title.
fn is_among(entry: &RosterEntry, among: Among) -> bool {
    match among {
        Among::Creatures | Among::Opponents | Among::Foes => entry.vitals.is_some(),
        Among::Bearers => entry.vitals.is_some() && entry.group != RosterGroup::Foes,
        Among::Holders => entry.group != RosterGroup::Foes || !entry.title.is_empty(),
        Among::Dead => entry.vitals.is_some_and(|vitals| vitals.status == Status::Dead),
        _ => !entry.title.is_empty(),
    }
}

impl CampaignScreen {
    pub(super) fn start_command(&mut self, verb: &CommandInfo, started_by: StartedBy) {
        let creature = self.selected().filter(|entry| entry.vitals.is_some()).cloned();
        let holder = self.selected().map(|entry| entry.id);
        match (verb.opens, creature, holder, self.overview.relighting.clone()) {
            (Opens::NewCharacter, ..) => {
                let mut parked = self.parked();
                if self.players_view.is_some() {
                    // The referee's paper sheets may hold secrets.
                    parked.retain(|draft| !draft.on_paper || draft.by_player);
                }
                let menu = Menu::new_character(&parked, self.seeds.seed());
                self.open_overlay(menu);
            }
            (Opens::Form, Some(entry), ..) => {
                let action = verb.action(Some(entry.id));
                let form =
                    Form::edit(self.view().as_ref(), action, Editable::Creature(entry.id), &entry.name);
                self.open_overlay(form);
            }
            (Opens::ItemForm, _, Some(holder), _) => {
                let menu = Menu::items(self.view().as_ref(), holder);
                self.open_overlay(menu);
            }
            (Opens::Light, .., Some(relight)) if started_by == StartedBy::Key => self.run_action(relight),
            (Opens::Notes, creature, ..) => self.edit_notes(verb, creature),
            (Opens::Levels, creature, ..) if self.is_level_waiting() => {
                self.open_level_wizard(verb, creature.map(|entry| entry.id));
            }
            (Opens::Journal, ..) if self.tab != Tab::Journal => self.switch_tab(Tab::Journal),
            // `amend` takes a new line besides the entry's number, and `retract` takes only the number.
            (Opens::Journal, ..) if verb.params.len() > 1 => self.open_selected(),
            (Opens::Journal, ..) => {
                if let Some(entry) = self.journal.selected() {
                    self.run_action(undo::retract_action(entry.number));
                }
            }
            (Opens::Run, ..) => self.run_action(verb.action(None)),
            (Opens::RunOnSelected, creature, ..) => {
                let character = creature.filter(|entry| !entry.title.is_empty());
                self.run_action(verb.action(character.map(|entry| entry.id)));
            }
            _ if started_by == StartedBy::Menu && verb.params.iter().any(|param| param.required) => {
                self.run_action(verb.action(None));
            }
            _ => self.prompt_or_run(verb),
        }
    }

    /// Opens the notes of the selected place or creature, or else the campaign's.
    fn edit_notes(&mut self, verb: &CommandInfo, creature: Option<RosterEntry>) {
        if self.tab == Tab::Adventure
            && let Some(place) = self.adventure.selected_place()
        {
            let line = self.view().write(&places::set_notes_action(&place.name, &place.notes));
            // An open quote runs to the end of the line, so the referee can simply type on.
            return self.open_prompt(line.strip_suffix('"').unwrap_or(&line));
        }
        let creature = creature.filter(|entry| self.tab != Tab::Journal && entry.group != RosterGroup::Foes);
        let subject = creature.as_ref().map(|entry| (entry.id, entry.name.as_str()));
        let editor = NotesEditor::new(self.view().as_ref(), verb.action(subject.map(|(id, _)| id)), subject);
        self.open_overlay(editor);
    }

    /// Opens the wizard for everyone who has a level waiting, beginning with `first` if they have one.
    fn open_level_wizard(&mut self, verb: &CommandInfo, first: Option<Id>) {
        let waiting = self.overview.roster.iter().filter(|entry| entry.level_waiting);
        let mut waiting: Vec<_> = waiting.map(|entry| (entry.id, verb.action(Some(entry.id)))).collect();
        waiting.shared_sort_by_key(|(id, _)| Some(*id) != first);
        let wizard = Wizard::levels(self.view().as_ref(), &waiting, self.level_seed);
        self.overlays.open = wizard;
    }

    /// Opens the prompt on a command and its likely subjects, unless its own questions serve better.
    fn prompt_or_run(&mut self, verb: &CommandInfo) {
        let prefilled = self.prefill(verb);
        let line = prefilled.line(self.view().as_ref());
        if verb.name == ATTACK && prefilled.subject.is_some() && self.rolls_real_dice() {
            // The attack skips the prompt, but the up arrow should still recall it there.
            self.memory.add_to_history(&line);
            self.run_action(prefilled.action());
        } else if verb.when == When::InFight
            && verb.name != ATTACK
            && prefilled.target.is_some()
            && self.view().preview(&Request::of(prefilled.action(), Asking::Preview)).is_err()
        {
            // Whoever is up cannot do this, so the command asks who, starting on someone who can.
            self.run_action(verb.action(None));
        } else {
            self.open_prompt(&(line + " "));
        }
    }

    /// Whether whoever is up rolls real dice. An attack then needs no prompt, as its roll can be cancelled.
    fn rolls_real_dice(&self) -> bool {
        let Some(up) = self.up().filter(|up| up.can_act_now) else { return false };
        match self.overview.real_dice {
            RealDice::Off => false,
            RealDice::Players => up.group != RosterGroup::Foes,
            RealDice::All => true,
        }
    }

    fn prefill<'a>(&self, verb: &'a CommandInfo) -> Prefilled<'a> {
        let (subject, target) = if verb.default_actor.is_some() {
            (None, None)
        } else if let Some(Among::Opponents) = required_name(verb, 1)
            && let Some(up) = self.up().filter(|up| up.can_act_now)
        {
            // Whoever is up acts, against the selected row if that is on the other side.
            let is_opponent = |entry: &&RosterEntry| {
                (entry.group == RosterGroup::Foes) != (up.group == RosterGroup::Foes) && !entry.is_gone()
            };
            (Some(up), self.selected().filter(is_opponent))
        } else if verb.when == When::Caster {
            (self.caster(), None)
        } else {
            let fits =
                |entry: &&RosterEntry| required_name(verb, 0).is_some_and(|among| is_among(entry, among));
            (self.selected().filter(fits), None)
        };
        Prefilled { verb, subject: subject.map(|entry| entry.id), target: target.map(|entry| entry.id) }
    }

    /// The selected creature if it has spells, or else whoever is up if they have.
    pub(super) fn caster(&self) -> Option<&RosterEntry> {
        self.selected().into_iter().chain(self.up()).find(|entry| entry.has_spell_to_cast)
    }
}
