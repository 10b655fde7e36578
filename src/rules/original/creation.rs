//! Rolling up a character. Each choice is asked by the wizard, or else made to suit.

use super::{Ability, Build, Class, Original, Race, abilities::Scores, build::Career, levels};
use crate::{
    commands::party::creation::{entries, favoured},
    commands::party::levels::Gain,
    content::{Facet, SpellList},
    engine::{Guidance, NewCharacter},
    language::prelude::*,
    model::{Alignment, Rank},
};

/// Says whether the player was asked.
fn offer_swap(play: &mut Play<Original>, scores: &mut Scores, rolled: &[Ability]) -> Played<bool> {
    let pairs = rolled
        .iter()
        .enumerate()
        .flat_map(|(at, first)| rolled[at + 1..].iter().map(move |second| (*first, *second)));
    let pairs: Vec<_> = pairs.filter(|(first, second)| scores.get(*first) != scores.get(*second)).collect();
    let label = |(first, second): (Ability, Ability)| {
        format!("{} {:<2} ↔ {} {}", first.label(), scores.get(first), second.label(), scores.get(second))
    };
    let choices = [Choice::pass("Keep them in order", "")]
        .into_iter()
        .chain(pairs.iter().map(|pair| Choice::labelled(*pair, label(*pair), "")));
    let answer = play.guide("swap-scores", |_| Ask::new("Swap one pair?", choices))?;
    if let Some(Some((first, second))) = answer {
        scores.swap(first, second);
    }
    Ok(answer.is_some())
}

/// The open class whose prime requisite is best.
fn suiting(classes: &[Class], race: Race, scores: Scores, level: i64) -> Option<&Class> {
    classes
        .iter()
        .rev()
        .filter(|class| class.cap(race).is_some_and(|cap| cap >= level))
        .max_by_key(|class| scores.get(class.prime))
}

fn choose_race(
    play: &mut Play<Original>,
    wanted: &NewCharacter,
    class: Option<&Class>,
    scores: Scores,
    guided: bool,
) -> Played<Race> {
    if let Some(race) = play
        .guide("chosen-race", |_| {
            Ask::new("Race", Race::ALL.iter().map(|race| Choice::new(*race, race.described())))
        })?
        .flatten()
    {
        return Ok(race);
    }
    // Half of all adventurers are human, and a wizard previews a human until the race is chosen.
    let likely = [Race::Human, Race::Human, Race::Human, Race::Elf, Race::Dwarf, Race::Halfling];
    let class = class.or(suiting(&play.library.classes, Race::Human, scores, wanted.level.get()));
    let fits = |race: &Race| {
        class.is_none_or(|class| class.cap(*race).is_some_and(|cap| cap >= wanted.level.get()))
            && wanted.alignment.is_none_or(|alignment| race.alignments().contains(&alignment))
    };
    let open: Vec<Race> = likely.into_iter().filter(|race| !guided && fits(race)).collect();
    Ok(play.pick("chance-race", &open).unwrap_or(Race::Human))
}

fn choose_class<'a>(
    play: &mut Play<Original>,
    classes: &'a [Class],
    race: Race,
    scores: Scores,
    level: i64,
) -> Played<&'a Class> {
    let suited = suiting(classes, race, scores, level).or(suiting(classes, race, scores, 1));
    let mut ranked: Vec<_> = classes.iter().collect();
    ranked.sort_by_key(|class| Some(*class) != suited);
    let choice = |class: &&Class| {
        Choice::labelled(
            class.name.clone(),
            class.label(),
            format!("{} {:+}% XP; {}", class.prime.label(), scores.xp_percent(class.prime), class.about),
        )
    };
    match (play.guide("chosen-class", |_| Ask::new("Class", ranked.iter().map(choice)))?.flatten(), suited) {
        (Some(name), _) => Ok(words::find("class", &name, classes)?),
        (None, Some(class)) => Ok(class),
        (None, None) => refuse!("No class is open to {}.", words::plural(race.word())),
    }
}

/// Chaos changes what a cleric's spells do, so nobody gets it by chance.
fn choose_alignment(
    play: &mut Play<Original>,
    wanted: &NewCharacter,
    race: Race,
    class: &Class,
) -> Played<Alignment> {
    let divine = class.spells == Some(SpellList::Divine);
    let open: Vec<_> = race
        .alignments()
        .iter()
        .copied()
        .filter(|alignment| *alignment == Alignment::Law || (*alignment == Alignment::Neutrality && !divine))
        .collect();
    let random = play.pick("chance-alignment", &open).unwrap_or(Alignment::Law);
    let note = |alignment| {
        if divine && alignment == Alignment::Chaos { "reverses spells, and cannot turn undead" } else { "" }
    };
    let alignment = match wanted.alignment {
        Some(alignment) => alignment,
        None => play
            .guide("chosen-alignment", |_| {
                Ask::new("Alignment", Alignment::ALL.map(|alignment| Choice::new(alignment, note(alignment))))
            })?
            .flatten()
            .unwrap_or(random),
    };
    if !race.alignments().contains(&alignment) {
        refuse!(
            "{} side only with {}.",
            words::capitalised(&words::plural(race.word())),
            listed(race.alignments().iter().map(|alignment| alignment.word()), "or")
        );
    }
    Ok(alignment)
}

/// One for each point of INT over 10, beside those of the race.
fn choose_languages(play: &mut Play<Original>, id: Id) -> Played {
    let build = &play.character(id)?.build;
    let (count, native) = (build.scores.extra_languages(), build.race.languages());
    let mut open = entries(play, id, Facet::Language)?;
    open.retain(|language| !native.contains(&language.as_str()));
    let (mut chosen, mut asks) = (Vec::new(), true);
    for nth in 1..=count.min(open.len() as i64) {
        let choices = [Choice::pass("Let the dice choose", "")]
            .into_iter()
            .chain(open.iter().map(|language| Choice::new(language.clone(), "")));
        let ask = |_: &Play<Original>| Ask::new(format!("Language {nth} of {count}"), choices);
        let own = if asks { play.guide("language", ask)?.flatten() } else { None };
        asks = own.is_some();
        chosen.extend(own.or_else(|| play.fancy("chance-language", &open)));
        open.retain(|language| !chosen.contains(language));
        play.build_mut(id)?.languages = chosen.join(", ");
    }
    Ok(())
}

impl Creation for Original {
    const GUIDANCE: &[Guidance] = super::guidance::GUIDANCE;

    fn classes(campaign: &Campaign<Self>) -> Vec<Vec<String>> {
        campaign.library.classes.iter().map(Class::names).collect()
    }

    fn create(play: &mut Play<Self>, wanted: &NewCharacter) -> Played<Id> {
        let library = play.library.clone();
        let named = |name: &str| library.classes.iter().find(|class| class.name == name);
        let wanted_class = wanted.class.as_deref().and_then(named);
        // Real dice on the line stay where they fell.
        let in_order = play.has_real_dice;
        let (mut scores, mut rolled) = (Scores::default(), Vec::new());
        for ability in Ability::ALL {
            *scores.of(*ability) = match wanted.scores.get(ability.word()) {
                Some(score) => Score::clamped(score.get()),
                None => {
                    rolled.push(*ability);
                    let (key, label) = (format!("score-{ability}"), ability.label());
                    Score::clamped(play.throw(Hand::Players, Why(&key, &label), Pool::d6(3))?.total)
                }
            };
        }
        let guided = offer_swap(play, &mut scores, &rolled)?;
        let race = match &wanted.race {
            Some(race) => race.parse()?,
            None => choose_race(play, wanted, wanted_class, scores, guided)?,
        };
        let class = match wanted_class {
            Some(class) => class,
            None => choose_class(play, &library.classes, race, scores, wanted.level.get())?,
        };
        let races = words::capitalised(&words::plural(race.word()));
        match class.cap(race) {
            None => {
                let open = library
                    .classes
                    .iter()
                    .filter(|class| class.cap(race).is_some())
                    .map(|class| words::plural(&class.label()));
                refuse!("{races} can only be {}.", listed(open, "or"));
            }
            Some(cap) if wanted.level.get() > cap => refuse!(
                "{races} stop at level {cap} as a {}. To go past that, add them at {cap} and use edit.",
                class.label()
            ),
            Some(_) => {}
        }
        if !guided && !in_order && rolled.contains(&class.prime) {
            let best =
                rolled.iter().copied().max_by_key(|ability| (scores.get(*ability), *ability == class.prime));
            scores.swap(class.prime, best.unwrap_or(class.prime));
        }

        // First level has maximum HP.
        let career = |class: &Class| {
            let (pool, plus) = class.hit_dice(1);
            let mut career = Career::new(class);
            career.hp = Bounded::clamped(levels::hit_points(
                (0..pool.count).map(|_| pool.sides.into()),
                plus,
                scores,
            ));
            career
        };
        let second = race.pairs_with(&class.name).and_then(named);
        let id = play.enlist(wanted, Build::new(race, scores, career(class), second.map(career)))?;
        let alignment = choose_alignment(play, wanted, race, class)?;
        play.character_mut(id)?.alignment = Some(alignment);

        let typed_spells = wanted.book.as_ref();
        let mut choose = |play: &mut Play<Self>, gain, choices: Vec<Choice<String>>| {
            let mut open =
                if gain == Gain::Spell { favoured(play, id, &choices) } else { Choice::things(&choices) };
            open.retain(|name| gain == Gain::Spell || rolled.iter().any(|ability| ability.word() == name));
            let random = play.pick("chance-gain", &open);
            Ok(match gain {
                Gain::Stat => random,
                Gain::Spell if typed_spells.is_some() => None,
                Gain::Spell => play
                    .guide("first-spell", |_| Ask::new("One spell for the book, beside Read Magic", choices))?
                    .flatten()
                    .or(random),
            })
        };
        if play.must_keep_book(id).is_ok() {
            play.build_mut(id)?.book = typed_spells.cloned().unwrap_or_else(|| vec!["Read Magic".into()]);
            levels::new_spells(play, id, 1, &mut choose)?;
        }
        for _ in 1..wanted.level.get() {
            levels::advance(play, id, &mut choose)?;
        }
        play.build_mut(id)?.career.xp = Amount::clamped(class.xp_for(wanted.level.get()));
        if wanted.is_rolled::<Self>()
            && wanted.scores.is_empty()
            && class.spells == Some(SpellList::Arcane)
            && !class.martial
        {
            play.build_mut(id)?.rank = Rank::Second;
        }
        if wanted.standing != Standing::Foe {
            choose_languages(play, id)?;
        }
        Ok(id)
    }
}
