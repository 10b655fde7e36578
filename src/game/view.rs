//! A campaign as one viewer may know it.

use std::borrow::Cow;

use serde_json::Value;

use crate::{
    commands::{
        gear::{enchanting, shopping},
        party::{editing, fields},
    },
    content::Item,
    engine::{Guidance, Page, Sheet},
    language::{self, Completion, Outcome, Request, Verb, command_of, prelude::*, read_foes},
    model::{ItemId, Notes, Opposition, Viewer},
    report::adventure::{Heading, Leaf},
    report::{self, book::Chapter, overview::Overview},
};

pub trait View {
    /// How far a request would get, and how things would then look. Nothing is kept.
    fn preview(&self, request: &Request) -> Result<(Box<dyn View>, Outcome), Refusal>;
    fn verbs(&self) -> Vec<Verb>;
    /// The line that would be typed for an action.
    fn write(&self, action: &Action) -> String;
    fn typed_name(&self, id: Id) -> String;
    fn foes(&self, typed: &str) -> Result<Vec<Opposition>, Refusal>;
    /// The stacks that `buy` would take these words for, if all are on the price list.
    fn wares(&self, typed: &str) -> Result<Vec<Item>, Refusal>;
    fn complete(&self, line: &str) -> Completion;
    fn find(&self, who: &str) -> Result<Vec<Id>, Refusal>;
    /// Its fields as they stand, which for something new are blank.
    fn form(&self, subject: Editable) -> Vec<FormField>;
    /// A new item and then each of a holder's, with the action that its form fills in.
    fn items(&self, holder: Id) -> Vec<(Editable, Item, Action)>;
    /// A character's notes, or the campaign's.
    fn notes(&self, id: Option<Id>) -> Notes;
    fn overview(&self) -> Overview;
    fn sheet(&self, id: Id) -> Option<Sheet>;
    /// For where a player looks over the referee's shoulder.
    fn players_sheet(&self, id: Id) -> Option<Sheet>;
    fn book(&self) -> Vec<Chapter>;
    /// The referee's own files. Players have none.
    fn contents(&self) -> Vec<Heading>;
    fn leaf(&self, heading: &Heading) -> Leaf;

    /// The name and the text of the place where the party is.
    fn here(&self) -> Option<(String, Leaf)>;

    fn settings(&self) -> Vec<Page>;
    /// For the questions of the wizards, in order.
    fn guidance(&self) -> Vec<Guidance>;

    /// The id of each class, and that of this character.
    fn classes(&self, id: Id) -> (Vec<String>, Option<String>);

    fn json(&self) -> Value;
    fn creature_json(&self, id: Id) -> Option<Value>;
}

pub(super) struct Seen<'a, R: System> {
    pub campaign: Cow<'a, Campaign<R>>,
    pub viewer: Viewer,
}

/// What a form is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Editable {
    NewCharacter,
    Creature(Id),
    NewItem(Id),
    Item(Id, ItemId),
}

/// One line of a form.
#[derive(Clone, Debug)]
pub struct FormField {
    pub key: &'static str,
    pub help: &'static str,
    pub value: String,
}

impl<R: Vocabulary> View for Seen<'_, R> {
    fn preview(&self, request: &Request) -> Result<(Box<dyn View>, Outcome), Refusal> {
        super::refuse_foreign::<R>(request)?;
        let viewer = self.viewer;
        let (campaign, outcome) = language::play(
            self.campaign.as_ref().clone(),
            &language::with_own_name(&self.campaign, &Request { viewer, ..request.clone() }),
        )?;
        Ok((Box::new(Seen { campaign: Cow::Owned(campaign), viewer }), outcome.seen_by(viewer)))
    }

    fn verbs(&self) -> Vec<Verb> {
        language::verbs::<R>(self.viewer)
    }

    fn write(&self, action: &Action) -> String {
        command_of::<R>(action).map(|command| command.write(action, &self.campaign)).unwrap_or_default()
    }

    fn typed_name(&self, id: Id) -> String {
        self.campaign.typed_name(id)
    }

    fn foes(&self, typed: &str) -> Result<Vec<Opposition>, Refusal> {
        read_foes(&self.campaign, typed, &mut Vec::new())
    }

    fn wares(&self, typed: &str) -> Result<Vec<Item>, Refusal> {
        shopping::read_wares(&self.campaign, typed)
    }

    fn complete(&self, line: &str) -> Completion {
        language::complete(&self.campaign, self.viewer, line)
    }

    fn find(&self, who: &str) -> Result<Vec<Id>, Refusal> {
        self.campaign.who(who, Among::Anything)
    }

    fn items(&self, holder: Id) -> Vec<(Editable, Item, Action)> {
        let own = self.campaign.pack(holder).into_iter().flat_map(|pack| &pack.gear.0);
        let own = own.map(|(stack, item)| {
            (Editable::Item(holder, *stack), item.clone(), enchanting::action(holder, Some((*stack, item))))
        });
        [(Editable::NewItem(holder), Item::default(), enchanting::action(holder, None))]
            .into_iter()
            .chain(own)
            .collect()
    }

    fn form(&self, subject: Editable) -> Vec<FormField> {
        let id = match subject {
            Editable::NewCharacter => None,
            Editable::Creature(id) => Some(id),
            Editable::NewItem(holder) | Editable::Item(holder, _) => {
                let item = self
                    .items(holder)
                    .into_iter()
                    .find(|(one, ..)| *one == subject)
                    .map(|(_, item, _)| item)
                    .unwrap_or_default();
                return enchanting::fields(&item)
                    .into_iter()
                    .map(|(key, help, value)| FormField { key, help, value })
                    .collect();
            }
        };
        if let Some(foe) = id.and_then(|id| self.campaign.monster(id)) {
            return editing::monster_fields(foe)
                .map(|(key, help, value)| FormField { key, help, value })
                .into();
        }
        let character = id.and_then(|id| self.campaign.characters.get(&id));
        let field = |field: CharacterField<R>| FormField {
            key: field.key(),
            help: field.help,
            value: character.map(|character| (field.get)(&self.campaign, character)).unwrap_or_default(),
        };
        let is_shown = |field: &CharacterField<R>| {
            self.viewer == Viewer::Referee || field.key() != fields::SECRET.spec.key
        };
        fields::all().into_iter().filter(is_shown).map(field).collect()
    }

    fn notes(&self, id: Option<Id>) -> Notes {
        id.and_then(|id| self.campaign.creature(id).ok())
            .map_or(&self.campaign.notes, |creature| creature.notes())
            .clone()
    }

    fn overview(&self) -> Overview {
        report::overview::overview(&self.campaign)
    }

    fn sheet(&self, id: Id) -> Option<Sheet> {
        report::sheets::sheet(&self.campaign, id, self.viewer)
    }

    fn players_sheet(&self, id: Id) -> Option<Sheet> {
        report::sheets::sheet(&self.campaign.seen_by(Viewer::Table), id, Viewer::Table)
    }

    fn book(&self) -> Vec<Chapter> {
        report::book::book(&self.campaign)
    }

    fn contents(&self) -> Vec<Heading> {
        report::adventure::contents(&self.campaign)
    }

    fn leaf(&self, heading: &Heading) -> Leaf {
        report::adventure::leaf(&self.campaign, heading)
    }

    fn guidance(&self) -> Vec<Guidance> {
        [R::GUIDANCE, crate::commands::party::creation::GUIDANCE].concat()
    }

    fn classes(&self, id: Id) -> (Vec<String>, Option<String>) {
        let own = self.campaign.characters.get(&id).map(|one| R::summary(&self.campaign, one).class);
        (R::classes(&self.campaign).into_iter().filter_map(|names| names.into_iter().next()).collect(), own)
    }

    fn here(&self) -> Option<(String, Leaf)> {
        self.campaign
            .here()
            .map(|place| (place.name().to_string(), report::adventure::of_place(&self.campaign, place)))
    }

    fn settings(&self) -> Vec<Page> {
        report::book::settings(&self.campaign)
    }

    fn json(&self) -> Value {
        report::json::campaign(&self.campaign)
    }

    fn creature_json(&self, id: Id) -> Option<Value> {
        report::json::creature(&self.campaign, id)
    }
}
