//! Things become words here, once for the referee and once for the players.
//!
//! `tell!` is `format!` with creatures and caches for arguments. So an event knows whom it is about,
//! and the players' wording is settled as it happens: it has the names that they know, lists leave
//! out what they cannot see, and a sentence that needs something unseen is not told at all.

use std::collections::BTreeMap;

use super::{Event, Gist, prelude::*};
use crate::{
    content::{HitDice, Item},
    model::{Gear, Lamp, Pack, Viewer},
};

/// Adds an event to a `Play`, and returns it. Its arguments are worked out twice.
macro_rules! tell {
    ($play:expr, $format:literal $(, $part:expr)* $(,)?) => {{
        let mut wordings = $play.wordings();
        for wording in &mut wordings {
            wording.text = format!($format $(, wording.of(&$part))*);
        }
        let event = $crate::engine::Event::from(wordings);
        $play.add_event(event)
    }};
}
pub(crate) use tell;

/// One sentence on its way to one viewer.
pub struct Wording<'a, R: System> {
    play: &'a Play<R>,
    viewer: Viewer,
    pub text: String,
    about: Vec<Id>,
    /// Whether it would give away something that the viewer cannot see.
    withheld: bool,
}

impl<R: System> Play<R> {
    pub fn add_event(&mut self, event: Event) -> &mut Event {
        let at = self.events.len();
        self.events.push(event);
        &mut self.events[at]
    }

    /// Gives a topic to what was just told.
    pub fn file_last_under(&mut self, topic: Topic) {
        self.events.last_mut().into_iter().for_each(|event| event.topic = Some(topic));
    }

    pub(super) fn sum_up_last(&mut self, gist: Gist) {
        self.events.last_mut().into_iter().for_each(|event| event.gist = Some(gist.clone()));
    }

    /// For the referee, and for the table.
    pub fn wordings(&self) -> [Wording<'_, R>; 2] {
        [Viewer::Referee, Viewer::Table].map(|viewer| Wording {
            play: self,
            viewer,
            text: String::new(),
            about: Vec::new(),
            withheld: false,
        })
    }
}

impl<R: System> Wording<'_, R> {
    pub fn of(&mut self, part: &(impl Mention + ?Sized)) -> String {
        part.words(self)
    }

    /// What a foe buys, wears or learns would give away its purse, AC or level.
    fn sees(&self, id: Id) -> bool {
        self.viewer == Viewer::Referee
            || (self.play.is_seen(id)
                && (self.play.in_sight || self.play.is_friend(id) || self.play.creature(id).is_err()))
    }

    fn visible(&mut self, ids: &[Id]) -> Vec<Id> {
        self.about.extend(ids);
        ids.iter().copied().filter(|id| self.sees(*id)).collect()
    }
}

impl<R: System> From<[Wording<'_, R>; 2]> for Event {
    fn from([whole, mut public]: [Wording<R>; 2]) -> Self {
        // Of what the unseen do, the players learn only what befalls their own characters.
        let befalls = !whole.about.is_empty()
            && whole.about.iter().all(|id| public.play.creature(*id).is_ok() && public.play.is_friend(*id));
        public.withheld |= !befalls && public.play.actor.is_some_and(|id| !public.sees(id));
        let told = (!public.withheld && public.text != whole.text).then_some(public.text);
        let mut about = whole.about;
        about.sort_unstable();
        about.dedup();
        Self { secret: public.withheld, told, about, ..Self::new(whole.text) }
    }
}

/// What can stand in a sentence.
pub trait Mention {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String;
}

impl Mention for [Id] {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        let visible = wording.visible(self);
        wording.withheld |= visible.is_empty() && !self.is_empty();
        wording.play.names_for(wording.viewer, &visible)
    }
}

impl Mention for Vec<Id> {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        self[..].words(wording)
    }
}

impl Mention for Id {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        [*self].words(wording)
    }
}

/// " on Brom", or nothing if there is nobody to name.
pub struct Phrase<'a>(pub &'static str, pub &'a [Id]);

impl Mention for Phrase<'_> {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        match &wording.visible(self.1)[..] {
            [] => String::new(),
            visible => format!(" {} {}", self.0, wording.play.names_for(wording.viewer, visible)),
        }
    }
}

/// Foes counted by kind, as "Old Marl, 2 Goblins and 1 Ogre", or "no foes".
pub struct Kinds<'a>(pub &'a [Id]);

impl Mention for Kinds<'_> {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        let (mut names, mut tally) = (Vec::new(), BTreeMap::<&str, i64>::new());
        for id in wording.visible(self.0) {
            if wording.play.has_own_name(id) {
                names.push(wording.play.name_for(wording.viewer, id));
            } else {
                *tally.entry(wording.play.kind_of(id)).or_default() += 1;
            }
        }
        names.extend(tally.into_iter().map(|(kind, count)| counted(count, kind)));
        let kinds = listed(names, "and");
        if kinds.is_empty() { "no foes".into() } else { kinds }
    }
}

/// Words that the players get in another form.
pub struct ByViewer<F>(pub F);

impl<F: Fn(Viewer) -> String> Mention for ByViewer<F> {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        self.0(wording.viewer)
    }
}

/// Its total, less what the viewer does not know of.
impl Mention for Sum {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        (self.total() - if wording.viewer == Viewer::Referee { 0 } else { self.unseen() }).to_string()
    }
}

/// "6 torches". Players get what it seems to be.
impl Mention for Item {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        wording.viewer.sees_item(self).label()
    }
}

impl Mention for Vec<Item> {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        let mut gear = Gear::default();
        for item in self {
            gear.push(item.clone());
        }
        Pack { gear, ..Pack::default() }.words(wording)
    }
}

/// "50 gp, sword and 6 torches".
impl Mention for Pack {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        let money =
            Some(self.purse.total()).filter(|money| *money > Money::default()).map(|money| money.to_string());
        let gear = if wording.viewer == Viewer::Referee { self.gear.clone() } else { self.gear.as_seen() };
        listed(money.into_iter().chain(gear.items().map(Item::label)), "and")
    }
}

/// "Brom 60 gp, Wat 30 gp".
impl Mention for Vec<(Id, Money)> {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        self.iter().map(|(id, share)| format!("{} {share}", id.words(wording))).collect::<Vec<_>>().join(", ")
    }
}

impl<T: Mention + ?Sized> Mention for &T {
    fn words<R: System>(&self, wording: &mut Wording<R>) -> String {
        T::words(self, wording)
    }
}

macro_rules! same_for_everyone {
    ($($type:ty),+) => {$(
        impl Mention for $type {
            fn words<R: System>(&self, _: &mut Wording<R>) -> String {
                self.to_string()
            }
        }
    )+};
}
same_for_everyone!(str, String, i64, Money, Status, Lamp, HitDice);

impl<const MIN: i64, const MAX: i64> Mention for Bounded<MIN, MAX> {
    fn words<R: System>(&self, _: &mut Wording<R>) -> String {
        self.to_string()
    }
}
