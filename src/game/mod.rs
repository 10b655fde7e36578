//! The one place that knows which rule sets exist. Everything above sees only `dyn Game`.

mod crowd;
mod leaving;
mod lists;
mod replay;
mod upgrade;
mod view;

pub use leaving::{AtHome, Leaving};
pub use lists::{Lists, Mistake};
pub use replay::{Past, Replayed, replay};
pub use view::{Editable, FormField, View};

use std::sync::Arc;

use std::{collections::BTreeSet, sync::LazyLock};

use serde_json::Value;

use crate::{
    commands::{self, table::homecoming::Career},
    content::{Binder, PlaceName},
    engine::CharacterFile,
    forecast::{self, Forecast, Query, Simulated},
    language::{self, Order, Outcome, Request, Verb, prelude::*},
    model::{Opposition, Stamp, Viewer},
    report::{
        self,
        journal::{Ledger, Record},
        print::Handout,
        public::PlayersView,
    },
    rules::{m74::M74, original::Original},
};

pub const RULE_SETS: [RuleSet; 2] = [
    RuleSet::of::<M74>("three stats, and spells that cost hit points"),
    RuleSet::of::<Original>("six abilities, spell slots, and XP for gold spent"),
];

#[derive(Clone, Copy)]
pub struct RuleSet {
    pub id: &'static str,
    pub name: &'static str,
    pub about: &'static str,
    pub start: fn(&str, u64) -> Box<dyn Game>,
    /// Reads the JSON of a campaign.
    pub read: fn(&str) -> Result<Box<dyn Game>, Unreadable>,
    /// Reads the JSON of a character and their surroundings.
    pub at_home: fn(&str, &Value) -> Result<AtHome, Unreadable>,
    pub verbs: fn() -> Vec<Verb>,
}

/// What is wrong with some JSON, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    /// From 1, if the fault is in one place.
    pub line: Option<usize>,
    pub field: String,
    pub message: String,
}

impl Unreadable {
    pub(crate) fn because(message: impl ToString) -> Self {
        Self { line: None, field: String::new(), message: message.to_string() }
    }
}

/// Reads one JSON value with nothing after it.
pub fn read_json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T, Unreadable> {
    let located = |error: &serde_json::Error, field: String| {
        let message = error.to_string();
        let message =
            message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message).to_owned();
        Unreadable {
            line: Some(error.line().max(1)),
            field: field.trim_matches(['.', '?']).to_owned(),
            message,
        }
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| located(error.inner(), error.path().to_string()))?;
    reader.end().map_err(|error| located(&error, String::new()))?;
    Ok(value)
}

impl RuleSet {
    const fn of<R: Simulated>(about: &'static str) -> Self {
        Self {
            id: R::ID,
            name: R::NAME,
            about,
            start: |name, seed| Box::new(Campaign::<R>::new(name, seed)),
            read: |text| {
                Ok(Box::new(read_json::<Campaign<R>>(text)?.checked().map_err(Unreadable::because)?))
            },
            at_home: leaving::at_home::<R>,
            verbs: || language::verbs::<R>(Viewer::Referee),
        }
    }

    pub fn find(id: &str) -> Option<Self> {
        RULE_SETS.into_iter().find(|rules| rules.id == id)
    }
}

pub trait Game: Send + Sync {
    fn rules(&self) -> &'static str;
    fn name(&self) -> &str;
    fn rename(&mut self, name: &str);
    fn reseed(&mut self, seed: u64);
    fn copy(&self) -> Box<dyn Game>;
    /// The saved form.
    fn state(&self) -> Value;
    /// The saved form as compact JSON, which is much quicker to make.
    fn state_json(&self) -> serde_json::Result<String>;
    /// An earlier state of this campaign, with the same lists.
    fn rewound(&self, state: &Value) -> Option<Box<dyn Game>>;
    /// The same, except that it will hand out no die or id that this one already has.
    fn for_replay(&self, state: &Value) -> Option<Box<dyn Game>>;
    /// Adds homebrew files, each a text or the reason why there is none, and then brings what was read
    /// from an older format up to date. Returns each file's mistake.
    fn complete(&mut self, format: u64, homebrew: &[Result<&str, &str>]) -> Vec<Option<Mistake>>;
    fn lists(&self) -> Lists;
    /// Uses the lists of another state, unless they are of other rules.
    fn take_up(&mut self, lists: &Lists) -> bool;
    /// These files, each a name and a text, as this campaign's lists would read them.
    fn binder_of(&self, files: &[(String, Arc<str>)]) -> Binder;
    fn binder(&self) -> &Binder;
    fn take_binder(&mut self, binder: Binder);
    /// Their names, folded.
    fn spells_and_conditions(&self) -> BTreeSet<String>;

    fn export_character(&self, id: Id, with_secrets: bool) -> Result<Leaving, Refusal>;

    /// The action that takes in a character from `export_character`, as a newcomer.
    fn arrival(&self, traveller: &Value, name: Option<&str>) -> Result<Action, Unreadable>;

    /// The character whose passport this is.
    fn holder(&self, passport: Stamp) -> Option<Id>;

    fn career(&self, id: Id) -> Option<Career>;

    /// Gives each record the name that the players now have for its place.
    fn name_places(&self, records: &mut [Record]);

    /// A copy with no secret in it.
    fn as_seen(&self) -> Box<dyn Game>;

    fn apply(&self, request: &Request) -> Result<(Box<dyn Game>, Outcome), Refusal>;
    /// Applies a request that makes a character, so many times, in a campaign that has none.
    fn roll_up(&self, request: &Request, count: usize) -> Result<(Box<dyn Game>, Vec<Id>), Refusal>;
    /// With no foes, the rest of the fight under way.
    fn forecast(&self, foes: &[Opposition], query: &Query) -> Result<Forecast, Refusal>;

    /// A fight with whoever is in a place now, if anyone is.
    fn danger(&self, place: &PlaceName, query: &Query) -> Result<Option<Forecast>, Refusal>;

    /// Every sheet, list, lookup and completion is reached through here, and so has a viewer.
    fn view(&self, viewer: Viewer) -> Box<dyn View + '_>;
    fn players_view(&self, latest: &[Record]) -> PlayersView;
    /// These sheets for printing, or with no ids the whole party's, after its summary.
    fn handout(&self, ids: &[Id]) -> Result<Handout, Refusal>;
    fn ledger(&self) -> Ledger;
}

/// Text that takes a while to work out, with all that it needs.
pub enum Calculation {
    Odds(Expr),
    Forecast(Box<dyn Game>, Vec<Opposition>),
}

impl Calculation {
    pub fn new(game: &dyn Game, follow_up: &FollowUp) -> Option<Self> {
        match follow_up {
            FollowUp::Odds(dice) => Some(Self::Odds(dice.clone())),
            FollowUp::Forecast(foes) => Some(Self::Forecast(game.copy(), foes.clone())),
            _ => None,
        }
    }

    pub fn text(&self) -> Result<String, Refusal> {
        Ok(match self {
            Self::Odds(dice) => report::odds::text(dice)?,
            Self::Forecast(game, foes) => report::forecast::text(&game.forecast(foes, &Query::default())?),
        })
    }
}

/// A command of another rule set is refused by name, before it can be taken for a prefix or a slip.
fn refuse_foreign<R: System>(request: &Request) -> Result<(), Refusal> {
    // Pickers and previews apply many lines for one key, so the tables are built once.
    static VERBS: LazyLock<Vec<(RuleSet, Vec<Verb>)>> =
        LazyLock::new(|| RULE_SETS.map(|rules| (rules, (rules.verbs)())).into());
    let Order::Line(line) = &request.order else { return Ok(()) };
    let verb = line.split_whitespace().next().unwrap_or_default();
    let mut owners = VERBS
        .iter()
        .filter(|(_, verbs)| verbs.iter().any(|known| known.name.eq_ignore_ascii_case(verb)))
        .map(|(rules, _)| rules);
    if owners.clone().all(|rules| rules.id != R::ID)
        && let Some(other) = owners.next()
    {
        refuse!("{} belongs to {}, and this campaign plays {}.", verb.to_lowercase(), other.name, R::NAME);
    }
    Ok(())
}

fn rewind<R: System>(campaign: &Campaign<R>, state: &Value) -> Option<Campaign<R>> {
    let mut earlier: Campaign<R> = read_json(&state.to_string()).ok()?;
    (earlier.library, earlier.binder) = (campaign.library.clone(), campaign.binder.clone());
    earlier.checked().ok()
}

impl<R: Simulated> Game for Campaign<R> {
    fn rules(&self) -> &'static str {
        R::ID
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.name);
    }

    fn reseed(&mut self, seed: u64) {
        self.dice = crate::dice::Stream::new(seed);
    }

    fn copy(&self) -> Box<dyn Game> {
        Box::new(self.clone())
    }

    fn state(&self) -> Value {
        serde_json::json!(self)
    }

    fn state_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn rewound(&self, state: &Value) -> Option<Box<dyn Game>> {
        Some(Box::new(rewind(self, state)?))
    }

    fn for_replay(&self, state: &Value) -> Option<Box<dyn Game>> {
        let mut earlier = rewind(self, state)?;
        earlier.carry_on_from(self);
        Some(Box::new(earlier))
    }

    fn complete(&mut self, format: u64, homebrew: &[Result<&str, &str>]) -> Vec<Option<Mistake>> {
        lists::complete(self, format, homebrew)
    }

    fn lists(&self) -> Lists {
        Lists(self.library.clone())
    }

    fn take_up(&mut self, lists: &Lists) -> bool {
        lists.0.clone().downcast().map(|library| self.library = library).is_ok()
    }

    fn binder_of(&self, files: &[(String, Arc<str>)]) -> Binder {
        Binder::new(files, &(self.library.clone() as _))
    }

    fn binder(&self) -> &Binder {
        &self.binder
    }

    fn take_binder(&mut self, binder: Binder) {
        self.binder = binder;
    }

    fn spells_and_conditions(&self) -> BTreeSet<String> {
        let spells = self.library.spells.iter().map(|spell| &spell.name);
        spells
            .chain(self.library.conditions.iter().map(|one| &one.name))
            .map(|name| words::fold(name))
            .collect()
    }

    fn roll_up(&self, request: &Request, count: usize) -> Result<(Box<dyn Game>, Vec<Id>), Refusal> {
        let (campaign, ids) = crowd::roll_up(self.clone(), request, count)?;
        Ok((Box::new(campaign), ids))
    }

    fn apply(&self, request: &Request) -> Result<(Box<dyn Game>, Outcome), Refusal> {
        refuse_foreign::<R>(request)?;
        let (campaign, outcome) = language::apply(self, request)?;
        Ok((Box::new(campaign), outcome))
    }

    fn export_character(&self, id: Id, with_secrets: bool) -> Result<Leaving, Refusal> {
        leaving::leave(self, id, with_secrets)
    }

    fn arrival(&self, traveller: &Value, name: Option<&str>) -> Result<Action, Unreadable> {
        Ok(commands::table::campaign::import(&read_json::<CharacterFile<R>>(&traveller.to_string())?, name))
    }

    fn holder(&self, passport: Stamp) -> Option<Id> {
        let is_theirs = |one: &Character<R>| one.passport.holder == passport && passport != Stamp::default();
        self.characters.iter().find(|(_, one)| is_theirs(one)).map(|(id, _)| *id)
    }

    fn career(&self, id: Id) -> Option<Career> {
        Career::of(self, id)
    }

    fn name_places(&self, records: &mut [Record]) {
        report::recap::name_places(self, records);
    }

    fn as_seen(&self) -> Box<dyn Game> {
        Box::new(self.seen_by(Viewer::Table).into_owned())
    }

    fn forecast(&self, foes: &[Opposition], query: &Query) -> Result<Forecast, Refusal> {
        forecast::forecast(self, foes, query)
    }

    fn danger(&self, place: &PlaceName, query: &Query) -> Result<Option<Forecast>, Refusal> {
        let foes = self.binder.place(place).and_then(|place| self.foes_in(place));
        let query = Query { fights: query.fights.or(Some(forecast::FIGHTS_A_PLACE)), ..*query };
        foes.map(|(_, foes)| forecast::forecast(self, &[foes], &query)).transpose()
    }

    fn handout(&self, ids: &[Id]) -> Result<Handout, Refusal> {
        Handout::new(self, ids)
    }

    fn players_view(&self, latest: &[Record]) -> PlayersView {
        PlayersView::new(self, latest)
    }

    fn view(&self, viewer: Viewer) -> Box<dyn View + '_> {
        Box::new(view::Seen { campaign: self.seen_by(viewer), viewer })
    }

    fn ledger(&self) -> Ledger {
        report::journal::ledger(self)
    }
}
