//! Spells out a command that was begun with its key, as `d5` stands for `damage Brom 5`.
//!
//! A key supposes the names that the screen makes plain: the selected row, and whoever is up. A name that is typed
//! after the key takes the place of a supposed one.

use super::{
    Among, CommandInfo, Shape, When,
    perform::{Request, perform, read_request},
    split_words,
};
use crate::core::{
    engine::{Asked, Asking, prelude::*},
    model::{RealDice, Viewer},
};

/// Whom a command's parameter may name, if it is a required name with no leading word.
fn required_name(verb: &CommandInfo, position: usize) -> Option<Among> {
    let param = verb.params.get(position)?;
    match param.shape {
        Shape::Who { among, .. } if param.required && param.lead.is_none() => Some(among),
        _ => None,
    }
}

/// What is on the screen when a key is typed.
pub struct KeyContext<'a> {
    pub campaign: &'a Campaign,
    pub viewer: Viewer,
    pub selected: Option<Id>,
}

impl KeyContext<'_> {
    /// Whoever is up, if they can act.
    fn up(&self) -> Option<Id> {
        self.campaign.fight.as_ref()?.up.filter(|id| self.campaign.can_act(*id))
    }

    fn is_among(&self, id: Id, among: Among) -> bool {
        let campaign = self.campaign;
        let (is_character, is_creature) =
            (campaign.characters.contains_key(&id), campaign.creature(id).is_ok());
        let is_foe = campaign.on_side(Side::Foes).contains(&id);
        match among {
            Among::Creatures | Among::Opponents | Among::Foes => is_creature,
            Among::Bearers => is_creature && !is_foe,
            Among::Holders => is_character || !is_foe,
            Among::Dead => is_character && campaign.status(id) == Status::Dead,
            Among::Characters | Among::Away | Among::Anything => is_character,
        }
    }

    /// The creature that the command is done by, or done to if it names only one, and then its target.
    fn supposed(&self, verb: &CommandInfo) -> (Option<Id>, Option<Id>) {
        let campaign = self.campaign;
        if let (Some(Among::Opponents), Some(up)) = (required_name(verb, 1), self.up()) {
            let is_opponent =
                |id: &Id| campaign.side(*id) != campaign.side(up) && campaign.opponents(up).contains(id);
            (Some(up), self.selected.filter(is_opponent))
        } else if verb.when == When::Caster {
            let mut at_hand = self.selected.into_iter().chain(self.up()).chain(campaign.party());
            let is_only_caster = |id: &Id| {
                campaign.party().iter().all(|other| other == id || !campaign.has_spell_to_cast(*other))
            };
            let is_at_hand = |id: &Id| [self.selected, self.up()].contains(&Some(*id)) || is_only_caster(id);
            (at_hand.find(|id| campaign.has_spell_to_cast(*id) && is_at_hand(id)), None)
        } else {
            (
                self.selected
                    .filter(|id| required_name(verb, 0).is_some_and(|among| self.is_among(*id, among))),
                None,
            )
        }
    }

    /// Whether a line is a whole command in which no word is taken for something new.
    fn is_whole_and_known(&self, line: &str) -> bool {
        let request = Request { viewer: self.viewer, ..Request::new(line, Asking::Preview) };
        let Ok(call) = read_request(self.campaign, &request) else { return false };
        let verb = &call.command.verb;
        !call.args.has_new_name
            && verb.params.iter().all(|param| !param.required || call.args.raw_value(param.key).is_some())
    }

    /// Whether a line is refused in a way that the referee cannot overrule, or has nothing to choose from.
    fn leads_nowhere(&self, line: &str) -> bool {
        let request = Request { viewer: self.viewer, ..Request::new(line, Asking::Preview) };
        let played = read_request(self.campaign, &request)
            .and_then(|call| perform(self.campaign.clone(), &request, call));
        match played.map(|(_, outcome)| outcome.question.map(|question| question.asked)) {
            Ok(Some(Asked::Choice { choices, free: false })) => choices.is_empty(),
            Ok(_) | Err(Refusal::Overrulable(_)) => false,
            Err(_) => true,
        }
    }

    /// Whether a command leads nowhere with the selected target. With no target selected, it is tried on each of the
    /// subject's opponents, and must lead nowhere with all of them.
    fn has_no_target(
        &self,
        subject: Option<Id>,
        target: Option<Id>,
        line: impl Fn(Option<Id>) -> String,
    ) -> bool {
        const MOST_TRIED: usize = 12;
        let opponents =
            subject.filter(|_| target.is_none()).map(|id| self.campaign.opponents(id)).unwrap_or_default();
        if opponents.is_empty() || opponents.len() > MOST_TRIED {
            return self.leads_nowhere(&line(target));
        }
        opponents.into_iter().all(|opponent| self.leads_nowhere(&line(Some(opponent))))
    }

    fn rolls_real_dice(&self, id: Id) -> bool {
        match self.campaign.settings.real_dice {
            RealDice::Off => false,
            RealDice::Players => self.campaign.side(id) == Side::Party,
            RealDice::All => true,
        }
    }

    /// Those whom `rest` begins by naming, in up to four words. The list is empty if the name fits several.
    fn named_first(&self, rest: &str) -> Option<Vec<Id>> {
        let words = split_words(rest);
        let first = words.first().filter(|word| word.quoted || word.text.starts_with(char::is_alphabetic))?;
        let texts = words
            .iter()
            .take(4)
            .take_while(|word| word.key.is_none())
            .map(|word| word.text.as_str())
            .collect_vec();
        let find = |length: usize| self.campaign.who(&texts[..length].join(" "), Among::Anything);
        let longest = (1..=texts.len()).rev().find_map(|length| find(length).ok());
        // A few letters that fit several names are more likely the start of a spell or an item.
        let is_ambiguous = || {
            !texts.is_empty()
                && (first.text.len() > 3 || texts.len() > 1)
                && matches!(
                    find(1),
                    Err(Refusal::Name(text::LookupError::Ambiguous { .. }) | Refusal::Rule(_))
                )
        };
        longest.or_else(|| is_ambiguous().then(Vec::new))
    }

    /// The line that a command's key and the `rest` after it stand for. It ends with `rest`, or with a space.
    pub fn spell_out(&self, verb: &CommandInfo, rest: &str) -> String {
        let campaign = self.campaign;
        let line = |names: &[Option<Id>], rest: &str| {
            let names: String = names.iter().flatten().map(|id| campaign.typed_name(*id) + " ").collect();
            format!("{} {names}{rest}", verb.name)
        };
        let named = self.named_first(rest);
        let (subject, target) = self.supposed(verb);
        let is_attack = required_name(verb, 1) == Some(Among::Opponents);
        match (verb.default_actor, named) {
            (Some(group), None) => format!("{} {group} {rest}", verb.name),
            (Some(_), Some(_)) => line(&[], rest),
            (None, Some(named)) => {
                let (as_typed, with_subject) = (line(&[], rest), line(&[subject], rest));
                // One name after an attack's key is the target only if it is on the other side.
                let is_on_subjects_side =
                    |id: &Id| subject.is_some_and(|subject| campaign.side(subject) == campaign.side(*id));
                let is_attacker = is_attack && named.iter().any(is_on_subjects_side);
                let follows_subject = !is_attacker
                    && !self.is_whole_and_known(&as_typed)
                    && (is_attack || self.is_whole_and_known(&with_subject));
                if follows_subject { with_subject } else { as_typed }
            }
            (None, None) if is_attack => {
                let is_dice = rest.starts_with(|c: char| c.is_ascii_digit());
                let whole = line(&[subject, target], rest);
                if is_dice && subject.is_some_and(|id| self.rolls_real_dice(id)) {
                    line(&[subject, target], &format!("rolled {rest}"))
                } else if rest.is_empty()
                    && self.has_no_target(subject, target, |target| line(&[subject, target], ""))
                {
                    // Whoever is up cannot do this, so the command will ask who does.
                    line(&[], "")
                } else if rest.starts_with(char::is_alphabetic) && !self.is_whole_and_known(&whole) {
                    // In `a trap goes off`, the words must not pass for the reason of an attack.
                    line(&[subject], rest)
                } else {
                    whole
                }
            }
            (None, None) => line(&[subject], rest),
        }
    }
}
