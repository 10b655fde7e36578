//! Rolls up a 1974 character. A wizard asks for each choice; otherwise the program makes one that suits.
//!
//! The order is scores, one swap of scores, race, class, alignment, spells, further levels and languages.

use super::{
    Ability, Build, Class, Original, Race,
    abilities::Scores,
    build::{Career, must_keep_book},
    levels,
};
use crate::core::{
    commands::party::{
        creation::{background_entries, preferred_spells},
        levels::Gain,
    },
    content::{Facet, SpellList},
    engine::{Guidance, NewCharacter},
    language::prelude::*,
    model::{Alignment, Rank},
    rules::shared,
};

/// Lets the player of a wizard swap two of the `rolled` scores. Returns whether anyone was asked.
fn offer_swap(play: &mut Play, scores: &mut Scores, rolled: &[Ability]) -> Played<bool> {
    let label = |first: Ability, second: Ability| {
        format!("{} {:<2} ↔ {} {}", first.label(), scores.get(first), second.label(), scores.get(second))
    };
    let pairs = rolled
        .iter()
        .enumerate()
        .flat_map(|(index, first)| rolled[index + 1..].iter().map(move |second| (*first, *second)))
        .filter(|(first, second)| scores.get(*first) != scores.get(*second));
    let swaps = pairs.map(|(first, second)| Choice::labelled((first, second), label(first, second), ""));
    let choices = [Choice::pass("Keep them in order", "")].into_iter().chain(swaps);
    let answer = play.guide("swap-scores", |_| Ask::new("Swap one pair?", choices))?;
    if let Some(Some((first, second))) = answer {
        scores.swap(first, second);
    }
    Ok(answer.is_some())
}

/// The class with the best score in its prime requisite (the ability that adjusts its XP), among those in
/// which the race can reach `level`. The list is reversed so that the earliest class wins a tie.
fn best_class(classes: &[Class], race: Race, scores: Scores, level: i64) -> Option<&Class> {
    classes
        .iter()
        .rev()
        .filter(|class| class.cap(race).is_some_and(|cap| cap >= level))
        .max_by_key(|class| scores.get(class.prime))
}

fn choose_race(
    play: &mut Play,
    wanted: &NewCharacter,
    class: Option<&Class>,
    scores: Scores,
    is_guided: bool,
) -> Played<Race> {
    let (library, level) = (play.library.clone(), wanted.level.get());
    let class = class.or(best_class(&library.classes, Race::Human, scores, level));
    let fits = |_: &Campaign, race: Race| {
        class.is_none_or(|class| class.cap(race).is_some_and(|cap| cap >= level))
            && wanted.alignment.is_none_or(|alignment| race.alignments().contains(&alignment))
    };
    shared::choose_race(play, Race::ALL, is_guided, |_, race| Choice::new(race, race.described()), fits)
}

fn choose_class<'a>(
    play: &mut Play,
    classes: &'a [Class],
    race: Race,
    scores: Scores,
    level: i64,
) -> Played<&'a Class> {
    let suited = best_class(classes, race, scores, level).or(best_class(classes, race, scores, 1));
    let mut ranked: Vec<_> = classes.iter().collect();
    ranked.shared_sort_by_key(|class| Some(*class) != suited);
    let choice = |class: &&Class| {
        let note =
            format!("{} {:+}% XP; {}", class.prime.label(), scores.xp_percent(class.prime), class.about);
        Choice::labelled(class.name.clone(), class.label(), note)
    };
    let chosen = play.guide("chosen-class", |_| Ask::new("Class", ranked.iter().map(choice)))?.flatten();
    match (chosen, suited) {
        (Some(name), _) => Ok(text::find("class", &name, classes)?),
        (None, Some(class)) => Ok(class),
        (None, None) => refuse!("No class is open to {}.", text::plural(race.word())),
    }
}

fn check_race_allows(classes: &[Class], race: Race, class: &Class, level: i64) -> Played {
    let races = text::capitalised(&text::plural(race.word()));
    let Some(cap) = class.cap(race) else {
        let allowed = classes.iter().filter(|class| class.cap(race).is_some());
        refuse!("{races} can only be {}.", listed(allowed.map(|class| text::plural(&class.label())), "or"));
    };
    if level > cap {
        let class = class.label();
        refuse!("{races} stop at level {cap} as a {class}. To go past that, add them at {cap} and use edit.");
    }
    Ok(())
}

/// A career at first level, where every hit die gives its maximum.
fn first_level_career(class: &Class, scores: Scores) -> Career {
    let (pool, plus) = class.hit_dice(1);
    let mut career = Career::new(class);
    let faces = (0..pool.count).map(|_| pool.sides.into());
    career.hp = Bounded::clamped(levels::hit_points(faces, plus, scores));
    career
}

/// Gives a magic-user their book, and then takes each level above the first. Only `rolled` abilities rise.
fn learn_spells_and_advance(play: &mut Play, id: Id, wanted: &NewCharacter, rolled: &[Ability]) -> Played {
    let mut choose = |play: &mut Play, gain, choices: Vec<Choice<String>>| {
        if gain == Gain::Stat {
            let mut abilities = Choice::values(&choices);
            abilities.retain(|name| rolled.iter().any(|ability| ability.word() == name));
            return Ok(play.pick("chance-gain", &abilities));
        }
        let random = play.pick("chance-gain", &preferred_spells(play, id, &choices));
        // A book that was typed is complete, so no spell is added to it.
        if wanted.book.is_some() {
            return Ok(None);
        }
        let ask = |_: &Play| Ask::new("One spell for the book, beside Read Magic", choices);
        Ok(play.guide("first-spell", ask)?.flatten().or(random))
    };
    if must_keep_book(play, id).is_ok() {
        play.original_build_mut(id)?.book = wanted.book.clone().unwrap_or_else(|| vec!["Read Magic".into()]);
        let spell_level = 1;
        levels::new_spells(play, id, spell_level, &mut choose)?;
    }
    for _ in 1..wanted.level.get() {
        levels::advance(play, id, &mut choose)?;
    }
    Ok(())
}

/// Chance never gives Chaos, which changes what a cleric's spells do, and it gives a cleric only Law.
fn choose_alignment(play: &mut Play, wanted: &NewCharacter, race: Race, class: &Class) -> Played<Alignment> {
    let is_cleric = class.spells == Some(SpellList::Divine);
    let mut by_chance = race.alignments().to_vec();
    by_chance.retain(|alignment| {
        *alignment == Alignment::Law || (*alignment == Alignment::Neutrality && !is_cleric)
    });
    let random = play.pick("chance-alignment", &by_chance).unwrap_or(Alignment::Law);
    let note = |alignment| {
        if is_cleric && alignment == Alignment::Chaos {
            "reverses spells, and cannot turn undead"
        } else {
            ""
        }
    };
    let ask = |_: &Play| {
        Ask::new("Alignment", Alignment::ALL.map(|alignment| Choice::new(alignment, note(alignment))))
    };
    let alignment = match wanted.alignment {
        Some(alignment) => alignment,
        None => play.guide("chosen-alignment", ask)?.flatten().unwrap_or(random),
    };
    if !race.alignments().contains(&alignment) {
        let allowed = listed(race.alignments().iter().map(|alignment| alignment.word()), "or");
        refuse!("{} side only with {allowed}.", text::capitalised(&text::plural(race.word())));
    }
    Ok(alignment)
}

/// Adds a language for each point of INT over 10. Once the player passes, the rest are chosen at random.
fn choose_languages(play: &mut Play, id: Id) -> Played {
    let build = play.character(id)?.original();
    let (count, native) = (build.scores.extra_languages(), build.race.languages());
    let mut unknown = background_entries(play, id, Facet::Language)?;
    unknown.retain(|language| !native.contains(&language.as_str()));
    let (mut chosen, mut keeps_asking) = (Vec::new(), true);
    for nth in 1..=count.min(unknown.len() as i64) {
        let choices = [Choice::pass("Let the dice choose", "")]
            .into_iter()
            .chain(unknown.iter().map(|language| Choice::new(language.clone(), "")));
        let ask = |_: &Play| Ask::new(format!("Language {nth} of {count}"), choices);
        let answer = if keeps_asking { play.guide("language", ask)?.flatten() } else { None };
        keeps_asking = answer.is_some();
        chosen.extend(answer.or_else(|| play.pick_flavour("chance-language", &unknown)));
        unknown.retain(|language| !chosen.contains(language));
        play.original_build_mut(id)?.languages = chosen.join(", ");
    }
    Ok(())
}

impl Creation for Original {
    fn guidance(&self) -> &'static [Guidance] {
        super::guidance::GUIDANCE
    }

    fn classes(&self, campaign: &Campaign) -> Vec<Vec<String>> {
        campaign.library.classes.iter().map(Class::names).collect()
    }

    fn create(&self, play: &mut Play, wanted: &NewCharacter) -> Played<Id> {
        let library = play.library.clone();
        let find_class = |name: &str| library.classes.iter().find(|class| class.name == name);
        let wanted_class = wanted.class.as_deref().and_then(find_class);
        // Real dice that were typed on the line stay in the order that they were given.
        let keeps_order = play.has_real_dice;
        let (mut scores, mut rolled) = (Scores::default(), Vec::new());
        for &ability in Ability::ALL {
            let score = shared::typed_or_rolled_score(play, wanted, ability.word(), &ability.label())?;
            *scores.get_mut(ability) = Score::clamped(score);
            if !wanted.scores.contains_key(ability.word()) {
                rolled.push(ability);
            }
        }
        let is_guided = offer_swap(play, &mut scores, &rolled)?;
        let race = match &wanted.race {
            Some(race) => race.parse()?,
            None => choose_race(play, wanted, wanted_class, scores, is_guided)?,
        };
        let class = match wanted_class {
            Some(class) => class,
            None => choose_class(play, &library.classes, race, scores, wanted.level.get())?,
        };
        check_race_allows(&library.classes, race, class, wanted.level.get())?;
        // When no player chooses, the one swap puts the best rolled score in the prime requisite.
        if !is_guided && !keeps_order && rolled.contains(&class.prime) {
            let best =
                rolled.iter().copied().max_by_key(|ability| (scores.get(*ability), *ability == class.prime));
            scores.swap(class.prime, best.unwrap_or(class.prime));
        }

        let career = |class: &Class| first_level_career(class, scores);
        let second = race.second_class(&class.name).and_then(find_class);
        let id =
            play.add_unnamed_character(wanted, Build::new(race, scores, career(class), second.map(career)))?;
        let alignment = choose_alignment(play, wanted, race, class)?;
        play.character_mut(id)?.alignment = Some(alignment);

        learn_spells_and_advance(play, id, wanted, &rolled)?;
        play.original_build_mut(id)?.career.xp = Amount::clamped(class.xp_for(wanted.level.get()));
        let is_frail_caster = class.spells == Some(SpellList::Arcane) && !class.martial;
        if is_frail_caster && wanted.is_rolled(self) && wanted.scores.is_empty() {
            play.original_build_mut(id)?.rank = Rank::Second;
        }
        if wanted.standing != Standing::Foe {
            choose_languages(play, id)?;
        }
        Ok(id)
    }
}
