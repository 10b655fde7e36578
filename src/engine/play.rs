//! One action in progress: a working copy of the campaign, the dice, and what has been said.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::{Deref, DerefMut},
};

use super::{
    Answer, Asking, Event, FollowUp, Played, Rules, Thrown, Trace, supplies::Overload, telling::tell,
};
use crate::{
    dice::{Rng, Stream},
    model::{Campaign, Id, ItemId, System},
    refusal::Refusal,
};

/// Reads as the campaign that it is changing.
pub struct Play<R: System> {
    pub campaign: Campaign<R>,
    pub events: Vec<Event>,
    pub throws: Vec<Thrown>,
    /// The character whom a wizard should show.
    pub subject: Option<Id>,
    /// The creature whose doing this is. Little is told of what the unseen do.
    pub actor: Option<Id>,
    /// Whether the command's result can be seen across a room, and so is public even of a foe.
    pub in_sight: bool,
    /// The stack whose power is at work.
    pub item_in_use: Option<ItemId>,
    pub follow_up: Option<FollowUp>,
    /// Whether the referee has said to do it anyway.
    pub anyway: bool,
    /// Whether a player gave it, and not the referee.
    pub by_player: bool,
    /// Real dice from the end of the line that are not yet used.
    pub typed: VecDeque<i64>,
    /// What was typed after the face of the last attack roll.
    pub(super) damage_faces: VecDeque<i64>,
    /// Whether the line came with any.
    pub has_real_dice: bool,
    pub rng: Rng,
    pub trace: Trace,
    /// What is left of the trace from when this action was first played.
    pub earlier: Trace,
    pub asking: Asking,
    pub(super) answers: Vec<Answer>,
    /// Set once the table has said to roll the rest.
    pub(super) rolls_rest: bool,
    pub(super) tallies: super::recurring::Tallies,
    /// The animals that were overloaded before this action, or that the referee has let it overload.
    pub(super) accepted_overloads: BTreeMap<Id, Overload>,
}

impl<R: System> Deref for Play<R> {
    type Target = Campaign<R>;

    fn deref(&self) -> &Campaign<R> {
        &self.campaign
    }
}

impl<R: System> DerefMut for Play<R> {
    fn deref_mut(&mut self) -> &mut Campaign<R> {
        &mut self.campaign
    }
}

impl<R: Rules> Play<R> {
    pub fn new(campaign: Campaign<R>, dice: Stream, asking: Asking, answers: Vec<Answer>) -> Self {
        Self {
            accepted_overloads: campaign.overloaded_animals(),
            campaign,
            events: Vec::new(),
            throws: Vec::new(),
            subject: None,
            actor: None,
            in_sight: true,
            item_in_use: None,
            follow_up: None,
            anyway: false,
            by_player: false,
            typed: VecDeque::new(),
            damage_faces: VecDeque::new(),
            has_real_dice: false,
            trace: Trace::default(),
            earlier: Trace::default(),
            rng: Rng::new(dice),
            asking,
            answers,
            rolls_rest: false,
            tallies: [].into(),
        }
    }

    pub fn send(&mut self, follow_up: FollowUp) -> Played {
        self.follow_up = Some(follow_up);
        Ok(())
    }

    /// Does something whose steps are not worth a line each.
    pub fn quietly<T>(&mut self, steps: impl FnOnce(&mut Self) -> Played<T>) -> Played<T> {
        let said = self.events.len();
        let result = steps(self);
        self.events.truncate(said);
        result
    }

    /// Refuses over gear, gold or supplies, unless the referee has said to do it anyway.
    pub fn refuse_unless_overruled(&mut self, objection: impl Into<String>) -> Played {
        let objection = objection.into();
        if !self.anyway {
            return Err(Refusal::Supplies(objection).into());
        }
        tell!(self, "The referee overrules this: {objection}").secret();
        Ok(())
    }
}
