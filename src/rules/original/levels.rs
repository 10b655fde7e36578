//! Levels won, and levels drained.

use super::{Ability, Build, Original, abilities::Scores};
use crate::{
    commands::gear::equipment::names,
    commands::{
        magic::casting::spell_choices,
        party::{
            self,
            levels::{Chooser, Gain, with_gains},
        },
    },
    content::{Item, SpellList},
    language::prelude::*,
};

/// A new level raises an ability that is under this.
const WEAK: i64 = 9;

pub(super) fn commands() -> Vec<Command<Original>> {
    vec![
        party::levels::command(
            "Take a level that has been earned, at most one for each play session.",
            level,
        ),
        Command::new(
            Group::Party,
            "switch",
            &[&Param::CHARACTER],
            "An elf changes class, between play sessions.",
            switch,
        )
        .users(Users::Owner),
    ]
}

impl Campaign<Original> {
    pub fn level_cap(&self, character: &Character<Original>) -> i64 {
        self.class_of(character).cap(character.build.race).unwrap_or(character.build.level())
    }

    pub fn levels_earned(&self, character: &Character<Original>) -> i64 {
        let (class, career) = (self.class_of(character), &character.build.career);
        (career.level.get() + 1..=self.level_cap(character))
            .take_while(|level| class.xp_for(*level) <= career.xp.get())
            .count() as i64
    }
}

/// The CON adjustment goes on each die, which gives at least 1, and the plus goes on once.
pub(super) fn hit_points(faces: impl Iterator<Item = i64>, plus: i64, scores: Scores) -> i64 {
    (faces.map(|face| (face + scores.hp_per_die()).max(1)).sum::<i64>() + plus).max(1)
}

/// One chosen spell and one random, both new, of a spell level that has just opened.
pub(super) fn new_spells(
    play: &mut Play<Original>,
    id: Id,
    spell_level: i64,
    choose: Chooser<Original>,
) -> Played<Vec<String>> {
    let library = play.library.clone();
    let level = play.character(id)?.build.level();
    let unknown = |build: &Build| {
        spell_choices(
            library
                .spells_of(SpellList::Arcane)
                .filter(|spell| spell.level.get() == spell_level && !build.book.contains(&spell.name)),
            level,
        )
    };
    let open = unknown(&play.character(id)?.build);
    let Some(chosen) =
        (!open.is_empty()).then(|| choose(play, Gain::Spell, open.clone())).transpose()?.flatten()
    else {
        return Ok(Vec::new());
    };

    play.build_mut(id)?.book.push(chosen.clone());
    let open = unknown(&play.character(id)?.build);
    let random = play
        .roll_on(Hand::Players, Why("random-spell", "Random spell"), &open)?
        .map(|spell| spell.label.clone());
    play.build_mut(id)?.book.extend(random.clone());
    Ok([chosen].into_iter().chain(random).collect())
}

/// Goes up one level, and returns the gains and the working of the hit dice.
pub(super) fn advance(
    play: &mut Play<Original>,
    id: Id,
    choose: Chooser<Original>,
) -> Played<(Vec<String>, String)> {
    let class = play.class_of(play.character(id)?).clone();
    let level = play.character(id)?.build.level() + 1;
    let (pool, plus) = class.hit_dice(level);
    let throw = play.throw(Hand::Players, Why("hit-dice", "Hit dice"), pool)?;
    let build = play.build_mut(id)?;
    build.career.level.try_shift(1)?;
    build.career.take_up(&class);
    let (scores, mut gains) = (build.scores, Vec::new());

    let weak: Vec<Ability> =
        Ability::ALL.iter().copied().filter(|ability| scores.get(*ability) < WEAK).collect();
    let choice = |ability: &Ability| {
        Choice::labelled(
            ability.to_string(),
            ability.label(),
            format!("{} → {}", scores.get(*ability), scores.get(*ability) + 1),
        )
    };
    if let Some(typed) = (!weak.is_empty())
        .then(|| choose(play, Gain::Stat, weak.iter().map(choice).collect()))
        .transpose()?
        .flatten()
    {
        let ability: Ability = typed.parse()?;
        if !weak.contains(&ability) {
            refuse!(
                "Only an ability under {WEAK} can rise. Choose {}.",
                listed(weak.iter().map(|ability| ability.word()), "or")
            );
        }
        play.build_mut(id)?.scores.of(ability).shift(1);
        gains.push(format!("+1 {}", ability.label()));
    }

    let build = play.build_mut(id)?;
    // A typed total is spread evenly over the dice.
    let count = i64::from(pool.count);
    let spread = (0..count).filter(|_| throw.dice.is_empty()).map(|nth| (throw.total + nth) / count);
    let rolled = hit_points(throw.dice.iter().map(|die| die.value()).chain(spread), plus, build.scores);
    let (old, is_down) = (build.career.hp.get(), build.vitals().hp == 0);
    let past_the_table = level > class.levels.rows().len() as i64;
    build.career.hp = Bounded::clamped(rolled.max(old + i64::from(past_the_table)));
    if is_down {
        build.set_hp(0);
    }
    let adjustments = Sum::default().plus(plus, "").plus(rolled - throw.total - plus, "CON");
    let working = format!("{pool} {throw}: {}, against {old} before", adjustments.after(throw.total));

    let spell_level = class.slots(level).len();
    if class.spells == Some(SpellList::Arcane) && spell_level > class.slots(level - 1).len() {
        gains.extend(new_spells(play, id, spell_level as i64, choose)?);
    }
    Ok((gains, working))
}

fn level(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    play.must_be_alive(id, "take a level")?;

    if play.status(id) == Status::Dying {
        refuse!("{} is dying. Settle their fate before they take a level.", play.name_of(id));
    }
    let character = play.character(id)?;
    let (name, build, next) = (character.name.clone(), &character.build, character.build.level() + 1);
    match play.levels_earned(character) {
        0 if next > play.level_cap(character) => {
            refuse!("{name} is at the {} level cap of {}.", build.race, build.level())
        }
        0 => refuse!(
            "{name} has {} of the {} XP that level {next} needs.",
            build.career.xp,
            play.class_of(character).xp_for(next)
        ),
        _ if build.levelled_this_week.0 => {
            refuse!(
                "{name} has taken a level already. The next must wait for session end, or for week if there has been no play session."
            )
        }
        _ => play.build_mut(id)?.levelled_this_week = Switch(true),
    }
    play.subject = Some(id);
    let (gains, working) =
        with_gains(play, args, "Which weak ability rises by 1?", |play, choose| advance(play, id, choose))?;
    let character = play.character(id)?;
    let title = play.class_of(character).title(next, play.is_evil_cleric(character));
    let gains = listed([format!("{} HP", character.build.max_hp())].into_iter().chain(gains), "and");
    tell!(play, "{} reaches level {next}, {title}: {}.", id, gains).detail(working).topic(Topic::Level);
    Ok(())
}

fn switch(play: &mut Play<Original>, args: &Args) -> Played {
    let id = args.id(Param::CHARACTER)?;
    let name = play.name_of(id);
    let build = play.build_mut(id)?;
    let Some(other) = &mut build.other_career else {
        refuse!("Only an elf has a second class to switch to, and {name} has none.")
    };
    std::mem::swap(&mut build.career, other);
    if play.sessions.running {
        play.refuse_unless_overruled("An elf changes class between play sessions, and one is running.")?;
    }
    let class = play.class_of(play.character(id)?).clone();
    let put_away = play.pack_mut(id)?.gear.unequip(|item| class.bars(item).is_some());
    // The best of what the new class may use comes back out of the pack. For a player, passing over an
    // unidentified item would single it out.
    let by_player = play.by_player;
    let gear = &mut play.pack_mut(id)?.gear;
    let is_chosen_freely = |item: &Item| by_player || item.seems.is_none();
    let best = gear
        .items()
        .filter(|item| is_chosen_freely(item) && class.bars(item).is_none())
        .map(|item| item.guise().worth_readying())
        .max();
    gear.unequip(|item| {
        item.weapon().is_some_and(|weapon| weapon.light)
            && is_chosen_freely(item)
            && !item.guise().magic.cursed
            && Some(item.guise().worth_readying()) < best
    });
    let readied = play.ready_the_best(id)?;
    let lead = |items: &[Item], words| if items.is_empty() { "" } else { words };
    tell!(
        play,
        "{} now adventures as a {}{}{}{}{}: AC {}.",
        id,
        class.label(),
        lead(&put_away, ", and puts away "),
        names(&put_away),
        lead(&readied, ", and readies "),
        names(&readied),
        play.creature(id)?.armour_class()
    );
    Ok(())
}
