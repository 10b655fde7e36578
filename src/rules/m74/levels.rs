//! Experience, and taking a level.

use super::{Build, Class, M74, Settings, Stat, build::stat_bonus, magic};
use crate::{
    commands::{
        magic::casting::spell_choices,
        party::{
            self,
            levels::{Chooser, Gain, with_gains},
        },
    },
    content::SpellList,
    language::prelude::*,
};

const SIGNATURE: Param<String> = Param::field("signature");

pub(super) fn commands() -> Vec<Command<M74>> {
    vec![
        party::levels::command("Take a level that has been earned.", level).taking([SIGNATURE.slot()]),
        party::spending::command(
            Group::Treasure,
            "Put gold into a keep, a shrine or research. It stays on the sheet as a holding.",
            |play, args| party::spending::spend(play, args, |_, _, _| Ok(())),
        )
        .key('S', &[(Spot::Own, 3)]),
    ]
}

impl Build {
    /// The level that further XP counts from.
    pub fn level_reached(&self) -> i64 {
        self.level.get() + self.levels_earned.get()
    }

    pub fn has_earned_another(&self, settings: &Settings) -> bool {
        self.xp.get() >= self.xp_needed() && self.level_reached() < self.race.level_cap(settings)
    }

    pub fn xp_needed(&self) -> i64 {
        15 * self.level_reached()
    }
}

/// Goes up one level. `choose` picks each gain from its choices, or passes.
pub(super) fn advance(
    play: &mut Play<M74>,
    id: Id,
    hit_die: i64,
    choose: Chooser<M74>,
) -> Played<Vec<String>> {
    let library = play.library.clone();
    let build = play.build_mut(id)?;
    build.level.try_shift(1)?;
    build.hit_dice.shift(hit_die);
    let (level, scores, spell_level) = (build.level.get(), build.scores, build.half_level());
    let unknown = library
        .spells_of(SpellList::Arcane)
        .filter(|spell| spell.level.get() == spell_level && !build.book.contains(&spell.name));
    let new_spells = if build.class == Class::MagicUser && level % 2 == 1 {
        spell_choices(unknown, level)
    } else {
        Vec::new()
    };
    let mut gains = Vec::new();

    let raised = |stat: &Stat| {
        let score = scores.get(*stat);
        Choice::labelled(
            stat.to_string(),
            stat.label(),
            format!("{score} → {}, bonus {:+}", score + 1, stat_bonus(score + 1)),
        )
    };
    if level % 4 == 0
        && let Some(stat) = choose(play, Gain::Stat, Stat::ALL.iter().map(raised).collect())?
    {
        let stat: Stat = stat.parse()?;
        play.build_mut(id)?.scores.of(stat).shift(1);
        gains.push(format!("+1 {}", stat.label()));
    }
    if !new_spells.is_empty()
        && let Some(spell) = choose(play, Gain::Spell, new_spells)?
    {
        gains.push(format!("{spell} in the book"));
        play.build_mut(id)?.book.push(spell);
    }
    Ok(gains)
}

fn level(play: &mut Play<M74>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_be_alive(id, "take a level")?;
    // Typed-in XP may already be enough.
    M74::award(play, id, 0)?;
    let (name, before) = (play.name_of(id), play.character(id)?.build.clone());
    let cap = before.race.level_cap(&play.rule_settings);
    match before.levels_earned.get() {
        0 if before.level.get() >= cap => refuse!("{name} is at the {} level cap of {cap}.", before.race),
        0 => refuse!(
            "{name} has {} of the {} XP that level {} needs.",
            before.xp,
            before.xp_needed(),
            before.level.get() + 1
        ),
        _ => play.build_mut(id)?.levels_earned.shift(-1),
    }
    play.subject = Some(id);
    let hit_die = play.throw(Hand::Of(id), Why("hit-die", &format!("{name}'s hit die")), Pool::D6)?.total;
    let gains =
        with_gains(play, args, "Which stat rises by 1?", |play, choose| advance(play, id, hit_die, choose))?;
    if before.hp() == 0 {
        // The new HP arrive as wounds, so that a level wakes nobody.
        let build = play.build_mut(id)?;
        build.wounds.shift(build.hp());
    }
    let after = play.character(id)?.build.clone();

    let gains = listed([format!("{} HP", after.max_hp())].into_iter().chain(gains), "and");
    tell!(play, "{} reaches level {}: {}.", id, after.level, gains)
        .detail(format!("hit die {hit_die}"))
        .topic(Topic::Level);

    let library = play.library.clone();
    let open = spell_choices(after.possible_signatures(&library), after.level.get());
    let signature = match args.opt(SIGNATURE)? {
        Some(typed) => Some(typed).filter(|typed| !typed.eq_ignore_ascii_case("none")),
        None if open.is_empty() => None,
        None => play.offer(
            "new-signature",
            Ask::new(
                "Which signature spell costs 1 HP less?",
                open.into_iter().chain([Choice::pass("Choose later", "")]),
            ),
        )?,
    };
    signature.map_or(Ok(()), |spell| magic::take_signature(play, id, &spell))
}
