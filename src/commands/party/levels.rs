//! What both rule sets' `level` commands share: asking for the gains.

use crate::{commands::magic::casting, language::prelude::*};

/// These are matched against what the new level offers, which is known only once it is taken.
pub const STAT: Param<String> = Param::field("stat");
pub const SPELL: Param<String> = Param::field("spell");

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Stat,
    Spell,
}

/// Picks one gain from its choices, or passes.
pub type Chooser<'a, R> =
    &'a mut dyn FnMut(&mut Play<R>, Gain, Vec<Choice<String>>) -> Played<Option<String>>;

pub fn command<R: Rules>(help: &'static str, run: fn(&mut Play<R>, &Args) -> Played) -> Command<R> {
    Command::new(Group::Party, "level", &[&Param::CHARACTER, &STAT, &SPELL], help, run)
        .key('l', &[(Spot::Character, 1), (Spot::Downtime, 1), (Spot::Own, 1)])
        .opens(Opens::Levels)
        .small(&["up"])
        .when(When::LevelWaiting)
        .users(Users::Owner)
}

/// Runs `advance` with each gain taken from its field, or else asked for. A field that the level has
/// no use for is refused.
pub fn with_gains<R: Rules, T>(
    play: &mut Play<R>,
    args: &Args,
    stat_prompt: &str,
    advance: impl FnOnce(&mut Play<R>, Chooser<R>) -> Played<T>,
) -> Played<T> {
    let mut unused: Vec<_> =
        [STAT, SPELL].into_iter().filter(|field| args.has(*field)).map(|field| field.spec.key).collect();
    let gained = advance(play, &mut |play, gain, choices| {
        let (field, key, prompt, how) = match gain {
            Gain::Stat => (STAT, "raised-stat", stat_prompt, "stat=STAT"),
            Gain::Spell => (SPELL, "new-spell", "Which new spell goes in the book?", "spell=SPELL"),
        };
        unused.retain(|other| *other != field.spec.key);
        Ok(match (args.opt(field)?, &choices[..]) {
            (Some(typed), _) if gain == Gain::Spell => Some(casting::find_new_spell(play, &choices, &typed)?),
            (Some(typed), _) => Some(typed),
            (None, [only]) => only.thing.clone(),
            (None, _) => Some(play.need(key, how, Ask::new(prompt, choices))?),
        })
    })?;
    match unused.first() {
        Some(key) => refuse!("This level brings no new {key}. Leave out {key}=."),
        None => Ok(gained),
    }
}
