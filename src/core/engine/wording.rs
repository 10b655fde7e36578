//! Words each event twice, once for the referee and once for the players.
//!
//! `tell!` is `format!` with creatures and caches for arguments. So an event knows whom it is about, and the
//! players' wording is settled as it happens: it has the names that they know, lists leave out what they
//! cannot see, and a sentence that needs something unseen is not told at all. Only the arguments after the
//! format string are treated so. A name captured inside the string is the same for everyone.

use super::{Event, EventSummary, prelude::*};
use crate::{
    core::{
        content::Item,
        model::{Gear, Lamp, Pack, Viewer},
    },
    values::HitDice,
};

/// Adds an event to a `Play`, and returns the event. The arguments are evaluated once for each viewer.
macro_rules! tell {
    ($play:expr, $format:literal $(, $part:expr)* $(,)?) => {{
        #[allow(unused_variables)]
        let event = $play.worded(&|wording| format!($format $(, wording.of(&$part))*));
        $play.add_event(event)
    }};
}
pub(crate) use tell;

/// One sentence while it is being worded for one viewer.
pub struct Wording<'a> {
    play: &'a Play,
    viewer: Viewer,
    /// The creatures and caches that the sentence has named so far.
    about: Vec<Id>,
    /// Whether the sentence would give away something that the viewer cannot see.
    withheld: bool,
}

impl Play {
    pub fn add_event(&mut self, event: Event) -> &mut Event {
        let index = self.events.len();
        self.events.push(event);
        &mut self.events[index]
    }

    pub fn set_last_topic(&mut self, topic: Topic) {
        if let Some(event) = self.events.last_mut() {
            event.topic = Some(topic);
        }
    }

    pub(super) fn set_last_summary(&mut self, summary: EventSummary) {
        if let Some(event) = self.events.last_mut() {
            event.summary = Some(summary);
        }
    }

    /// Makes an event of the sentence that `write` gives for the referee, and of the one that it gives for the players.
    pub fn worded(&self, write: &dyn Fn(&mut Wording) -> String) -> Event {
        let [(text, mut referees), (told, players)] = [Viewer::Referee, Viewer::Players].map(|viewer| {
            let mut wording = Wording { play: self, viewer, about: Vec::new(), withheld: false };
            (write(&mut wording), wording)
        });
        // When the actor is unseen, the players are told only the events about their own side.
        let is_about_friends = !referees.about.is_empty()
            && referees.about.iter().all(|id| self.creature(*id).is_ok() && self.is_friend(*id));
        let secret =
            players.withheld || (!is_about_friends && self.actor.is_some_and(|id| !players.may_see(id)));
        referees.about.shared_sort();
        referees.about.dedup();
        Event {
            secret,
            told: (!secret && told != text).then_some(told),
            about: referees.about,
            ..Event::new(text)
        }
    }
}

impl Wording<'_> {
    /// Words one argument of `tell!` for this viewer.
    pub fn of(&mut self, part: &(impl Mention + ?Sized)) -> String {
        part.words(self)
    }

    /// Whether the viewer may be told of this creature or cache. What a foe does out of sight is withheld,
    /// since what it buys, wears or learns would give away its purse, AC or level.
    fn may_see(&self, id: Id) -> bool {
        self.viewer == Viewer::Referee
            || (self.play.is_seen(id)
                && (self.play.in_sight || self.play.is_friend(id) || self.play.creature(id).is_err()))
    }

    /// Notes that the sentence is about `ids`, and returns those of them that the viewer may see.
    fn visible(&mut self, ids: &[Id]) -> Vec<Id> {
        self.about.extend(ids);
        ids.iter().copied().filter(|id| self.may_see(*id)).collect_vec()
    }
}

/// A value that can be an argument of `tell!`.
pub trait Mention {
    fn words(&self, wording: &mut Wording) -> String;
}

impl Mention for [Id] {
    fn words(&self, wording: &mut Wording) -> String {
        let visible = wording.visible(self);
        wording.withheld |= visible.is_empty() && !self.is_empty();
        wording.play.names_for(wording.viewer, &visible)
    }
}

impl Mention for Vec<Id> {
    fn words(&self, wording: &mut Wording) -> String {
        self[..].words(wording)
    }
}

impl Mention for Id {
    fn words(&self, wording: &mut Wording) -> String {
        [*self].words(wording)
    }
}

/// A preposition and names, as in " on Brom". It is empty if the viewer sees none of the creatures.
pub struct Phrase<'a>(pub &'static str, pub &'a [Id]);

impl Mention for Phrase<'_> {
    fn words(&self, wording: &mut Wording) -> String {
        match &wording.visible(self.1)[..] {
            [] => String::new(),
            visible => format!(" {} {}", self.0, wording.play.names_for(wording.viewer, visible)),
        }
    }
}

/// Foes counted by kind, as "Old Marl, 2 Goblins and 1 Ogre", or "no foes".
pub struct Kinds<'a>(pub &'a [Id]);

impl Mention for Kinds<'_> {
    fn words(&self, wording: &mut Wording) -> String {
        let mut names = Vec::new();
        let mut counts = SortedMap::<&str, i64>::new();
        for id in wording.visible(self.0) {
            if wording.play.has_own_name(id) {
                names.push(wording.play.name_for(wording.viewer, id));
            } else {
                *counts.get_or_default(wording.play.kind_of(id)) += 1;
            }
        }
        names.extend(counts.into_iter().map(|(kind, count)| counted(count, kind)));
        let kinds = listed(names, "and");
        if kinds.is_empty() { "no foes".into() } else { kinds }
    }
}

/// Wraps a function that words something differently for each viewer.
pub struct ByViewer<F>(pub F);

impl<F: Fn(Viewer) -> String> Mention for ByViewer<F> {
    fn words(&self, wording: &mut Wording) -> String {
        self.0(wording.viewer)
    }
}

/// A sum is worded as its total, less the terms that the viewer does not know of.
impl Mention for Sum {
    fn words(&self, wording: &mut Wording) -> String {
        let hidden = if wording.viewer == Viewer::Referee { 0 } else { self.unseen() };
        (self.total() - hidden).to_string()
    }
}

/// An item is worded as in "6 torches". Players get what it appears to be.
impl Mention for Item {
    fn words(&self, wording: &mut Wording) -> String {
        wording.viewer.sees_item(self).label()
    }
}

impl Mention for Vec<Item> {
    fn words(&self, wording: &mut Wording) -> String {
        let mut gear = Gear::default();
        for item in self {
            gear.push(item.clone());
        }
        Pack { gear, ..Pack::default() }.words(wording)
    }
}

/// A pack is worded as in "50 gp, sword and 6 torches".
impl Mention for Pack {
    fn words(&self, wording: &mut Wording) -> String {
        let total = self.purse.total();
        let money = (total > Money::default()).then(|| total.to_string());
        let gear = if wording.viewer == Viewer::Referee { self.gear.clone() } else { self.gear.as_seen() };
        listed(money.into_iter().chain(gear.items().map(Item::label)), "and")
    }
}

/// Shares of money are worded as in "Brom 60 gp, Wat 30 gp".
impl Mention for Vec<(Id, Money)> {
    fn words(&self, wording: &mut Wording) -> String {
        self.iter().map(|(id, share)| format!("{} {share}", id.words(wording))).collect_vec().join(", ")
    }
}

impl<T: Mention + ?Sized> Mention for &T {
    fn words(&self, wording: &mut Wording) -> String {
        T::words(self, wording)
    }
}

macro_rules! same_for_everyone {
    ($($type:ty),+) => {$(
        impl Mention for $type {
            fn words(&self, _: &mut Wording) -> String {
                self.to_string()
            }
        }
    )+};
}
same_for_everyone!(str, String, i64, Money, Status, Lamp, HitDice);

impl<const MIN: i64, const MAX: i64> Mention for Bounded<MIN, MAX> {
    fn words(&self, _: &mut Wording) -> String {
        self.to_string()
    }
}
