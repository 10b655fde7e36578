//! Declares `level` for each rule set to complete with its own help and handler, and asks for the choices
//! that a new level brings.

use crate::core::{commands::magic::casting, language::prelude::*};

// These fields are plain text, because what a new level offers is known only once it is taken.
pub const STAT: Param<String> = Param::field("stat");
pub const SPELL: Param<String> = Param::field("spell");

/// A choice that a new level can bring: a score to raise, or a spell to learn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gain {
    Stat,
    Spell,
}

/// A callback that picks one gain from its choices, or passes with `None`.
pub type Chooser<'a> = &'a mut dyn FnMut(&mut Play, Gain, Vec<Choice<String>>) -> Played<Option<String>>;

pub fn command(help: &'static str, run: fn(&mut Play, &Args) -> Played) -> Command {
    Command::new(Group::Party, "level", &[&Param::CHARACTER, &STAT, &SPELL], help, run)
        .key('l', &[(HintContext::Character, 1), (HintContext::Downtime, 1), (HintContext::Own, 1)])
        .opens(Opens::Levels)
        .filler_words(&["up"])
        .when(When::LevelWaiting)
        .users(Users::Owner)
}

/// Runs `advance` with each gain taken from its field, or else asked for. A field that the level has
/// no use for is refused.
pub fn with_gains<T>(
    play: &mut Play,
    args: &Args,
    stat_prompt: &str,
    advance: impl FnOnce(&mut Play, Chooser) -> Played<T>,
) -> Played<T> {
    let mut unused: Vec<_> =
        [STAT, SPELL].into_iter().filter(|field| args.has(*field)).map(|field| field.spec.key).collect();
    let gained = advance(play, &mut |play, gain, choices| {
        let (field, key, prompt, usage) = match gain {
            Gain::Stat => (STAT, "raised-stat", stat_prompt, "stat=STAT"),
            Gain::Spell => (SPELL, "new-spell", "Which new spell goes in the book?", "spell=SPELL"),
        };
        unused.retain(|other| *other != field.spec.key);
        Ok(match (args.opt(field)?, &choices[..]) {
            (Some(typed), _) if gain == Gain::Spell => Some(casting::find_new_spell(play, &choices, &typed)?),
            (Some(typed), _) => Some(typed),
            (None, [only]) => only.value.clone(),
            (None, _) => Some(play.need(key, usage, Ask::new(prompt, choices))?),
        })
    })?;
    match unused.first() {
        Some(key) => refuse!("This level brings no new {key}. Leave out {key}=."),
        None => Ok(gained),
    }
}
