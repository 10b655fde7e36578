//! What both rule sets do with a character's scores, race and class: rolling and choosing them, editing them,
//! and checking them as they are loaded.

use std::sync::Arc;

use crate::core::{
    content::{Ability, Class, HouseRule, Race, RuleValue, Scores},
    engine::NewCharacter,
    language::{OrChange, prelude::*},
};

/// Takes each score that was typed, and rolls the rest. It also returns the abilities that were rolled.
pub fn roll_scores(
    play: &mut Play,
    wanted: &NewCharacter,
    prompt: impl Fn(Ability) -> String,
) -> Played<(Scores, Vec<Ability>)> {
    let (mut scores, mut rolled) = (Scores::default(), Vec::new());
    let dice = play.rule_dice(HouseRule::ScoreDice)?;
    // Typed HP mean a paper sheet, whose player has no scores left to roll.
    let roller = if wanted.has_typed_hp { RolledBy::Program } else { RolledBy::Players };
    for &ability in play.rules.scores() {
        let score = match wanted.scores.get(&ability) {
            Some(score) => score.get(),
            None => {
                rolled.push(ability);
                let (key, prompt) = (format!("score-{ability}"), prompt(ability));
                play.roll(roller, RollPurpose(&key, &prompt), &dice)?.total.max(1)
            }
        };
        *scores.get_mut(ability) = Score::clamped(score);
    }
    Ok((scores, rolled))
}

/// Adds the race's bonus to each `rolled` score. A typed score has that in it already.
pub fn add_race_bonus(scores: &mut Scores, rolled: &[Ability], race: &Race) {
    for &ability in rolled {
        *scores.get_mut(ability) = Score::clamped((scores.get(ability) + race.adjustment(ability)).max(1));
    }
}

/// How a rule set chooses among classes, when the player does not.
pub struct ClassChooser<'a> {
    /// Whether a wizard is under way. Its preview shows a human until the race is chosen.
    pub is_guided: bool,
    /// Whether a race that is picked by chance must be able to take the class that best suits a human.
    pub race_follows_class: bool,
    /// How well a class suits the character, with the highest the best. With none, a class is picked by chance.
    pub suitability: Option<&'a dyn Fn(&Class) -> i64>,
    /// The note beside a class in the wizard's list.
    pub note: &'a dyn Fn(&Class) -> String,
}

/// The classes in which a race can reach `level`, or if there is none, all that it can take.
fn classes_open_to(campaign: &Campaign, race: &Race, level: i64) -> Vec<Class> {
    let reaching = |level: i64| {
        let is_open = |class: &&Class| campaign.level_cap(race, class).is_some_and(|cap| cap >= level);
        campaign.classes().filter(is_open).cloned().collect_vec()
    };
    Some(reaching(level)).filter(|classes| !classes.is_empty()).unwrap_or_else(|| reaching(1))
}

impl ClassChooser<'_> {
    /// The class that suits best. The list is reversed so that the earliest wins a tie.
    fn best(&self, classes: Vec<Class>) -> Option<Class> {
        let suitability = self.suitability?;
        classes.into_iter().rev().max_by_key(|class| suitability(class))
    }

    fn choose_race(&self, play: &mut Play, wanted: &NewCharacter, class: Option<&Class>) -> Played<String> {
        let library = play.library.clone();
        let choice = |play: &Play, race: &Race| Choice::new(race.name.clone(), play.describe_race(race));
        let ask = |play: &Play| {
            let open = library.races.iter().filter(|race| !classes_open_to(play, race, 1).is_empty());
            Ask::new("Race", open.map(|race| choice(play, race)))
        };
        if let Some(race) = play.guide("chosen-race", ask)?.flatten() {
            return Ok(race);
        }
        let (human, level) = (&library.races[0], wanted.level.get());
        let likely = self.best(classes_open_to(play, human, level)).filter(|_| self.race_follows_class);
        let fits = |race: &&Race| {
            let reaches = |class: &Class| play.level_cap(race, class).is_some_and(|cap| cap >= level);
            let allows_alignment =
                wanted.alignment.is_none_or(|alignment| race.alignments().contains(&alignment));
            allows_alignment && class.or(likely.as_ref()).map_or_else(|| play.classes().any(reaches), reaches)
        };
        // Humans are listed three times, so that about half of all adventurers are human.
        let races = [human, human].into_iter().chain(&library.races).filter(|_| !self.is_guided);
        let candidates = races.filter(fits).map(|race| race.name.clone()).collect_vec();
        // Typed HP mean a paper sheet, which is a human's unless it says otherwise.
        let is_paper_human =
            wanted.has_typed_hp && wanted.standing != Standing::Foe && candidates.contains(&human.name);
        Ok(play
            .pick("chance-race", &candidates)
            .filter(|_| !is_paper_human)
            .unwrap_or_else(|| human.name.clone()))
    }

    fn choose_class(&self, play: &mut Play, race: &Race, level: i64) -> Played<String> {
        let open = classes_open_to(play, race, level);
        let suited = match self.best(open.clone()) {
            Some(class) => Some(class.name),
            None => play.pick("chance-class", &open.into_iter().map(|class| class.name).collect_vec()),
        };
        let ask = |play: &Play| {
            let mut ranked = play.classes().collect_vec();
            ranked.shared_sort_by_key(|class| Some(&class.name) != suited.as_ref());
            let choice = |class: &Class| Choice {
                synonyms: class.names(),
                ..Choice::labelled(class.name.clone(), class.label(), (self.note)(class))
            };
            Ask::new("Class", ranked.into_iter().map(choice))
        };
        match play.guide("chosen-class", ask)?.flatten().or(suited) {
            Some(class) => Ok(class),
            None => refuse!("No class is open to {}.", text::plural(&race.name)),
        }
    }

    /// Takes the race and the class that were typed, and asks for or picks any that was not.
    pub fn choose(&self, play: &mut Play, wanted: &NewCharacter) -> Played<(Race, Class)> {
        let (library, level) = (play.library.clone(), wanted.level.get());
        let typed_class = wanted.class.as_deref().map(|name| listed_class(play, name)).transpose()?;
        let race = match &wanted.race {
            Some(race) => race.clone(),
            None => self.choose_race(play, wanted, typed_class.as_ref())?,
        };
        let race = text::find("race", &race, &library.races)?;
        let class = match typed_class {
            Some(class) => class,
            None => text::find("class", &self.choose_class(play, race, level)?, &library.classes)?.clone(),
        };
        let races = text::capitalised(&text::plural(&race.name));
        match play.level_cap(race, &class) {
            // A foe's title fixes their class, whatever the table allows its own characters.
            _ if wanted.standing == Standing::Foe => {}
            None if classes_open_to(play, race, 1).is_empty() => {
                refuse!("No class is open to {}.", text::plural(&race.name))
            }
            None => {
                let open = classes_open_to(play, race, 1);
                refuse!(
                    "{races} can only be {}.",
                    listed(open.iter().map(|class| text::plural(&class.label())), "or")
                )
            }
            Some(cap) if level > cap => refuse!(
                "{races} stop at level {cap} as {}. To go past that, add them at {cap} and use edit.",
                text::with_article(&class.label())
            ),
            Some(_) => {}
        }
        Ok((race.clone(), class))
    }
}

/// The class with this id. To ask for the ready-made thief offers to switch it on.
pub fn listed_class(play: &mut Play, name: &str) -> Played<Class> {
    let class = text::find("class", name, &play.library.classes)?.clone();
    if play.is_class_switched_off(&class) {
        play.refuse_unless_overruled(
            "These rules have no thief. To add our ready-made one, use: set thief on",
        )?;
        play.settings.house_rules.0.insert(HouseRule::Thief, RuleValue::Switch(Switch(true)));
        tell!(play, "thief is now on.").detail(HouseRule::Thief.help()).secret();
    }
    Ok(class)
}

/// The field of `add` and `edit` for one score, which cannot be set under `LEAST`.
pub fn score_field<Build: 'static, const LEAST: i64>(
    ability: Ability,
    help: &'static str,
    scores: fn(&mut Build) -> &mut Scores,
) -> CharacterField {
    CharacterField::adjustable(
        Param::<OrChange<Bounded<LEAST, 99>>>::field(ability.word()),
        help,
        move |character| Bounded::clamped(scores(character.build.clone().get_mut()).get(ability)),
        move |play, id, score| {
            *scores(play.build_mut(id)?.get_mut()).get_mut(ability) = Score::clamped(score.get());
            Ok(())
        },
    )
}

/// Refuses loaded scores that are not exactly the rule set's.
pub fn check_scores(scores: Scores, wanted: &[Ability]) -> Result<(), Refusal> {
    if scores.abilities() != wanted {
        refuse!("scores must be {}", listed(wanted, "and"));
    }
    Ok(())
}

/// Refuses a loaded race or class that is neither built in nor saved with the character. `field` names it.
pub fn check_known<T: text::Named>(
    field: &str,
    id: &str,
    copy: &Option<Arc<T>>,
    built_in: &[T],
) -> Result<(), Refusal> {
    if copy.is_none() && built_in.iter().all(|entry| entry.name() != id) {
        let names = listed(built_in.iter().map(T::name), "or");
        refuse!("{field} is '{}', which is not {names}", text::excerpt(id));
    }
    Ok(())
}
