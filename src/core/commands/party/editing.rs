//! Declares `edit`, which corrects any field of a character or a monster, whatever the rules say.

use super::fields::{self, AC, CLASS, HP, ITEMS, NAME, RACE, SECRET, SPELLS, WOUNDS};
use crate::{
    core::{
        content::{Ability, MonsterKind, WeaponGrade},
        engine::ByViewer,
        language::{NumberChange, OrChange, OrNone, prelude::*},
        model::{Foe, Viewer},
    },
    values::HitDice,
};

const WHO: Param<Who> = Param::one("who", Among::Creatures, "Whom?");

const STRENGTH: Param<OrChange<Score>> = Param::field("str");
const HIT_DICE: Param<HitDice> = Param::field("hd");
const KIND: Param<MonsterKind> = Param::field("kind");
const HURT_BY: Param<OrNone<WeaponGrade>> = Param::field("hurt-by");
const ASCENDING: Param<OrChange<Score>> = Param::field("aac");

pub fn commands(rules: &dyn Rules) -> Vec<Command> {
    vec![
        Command::new(Group::Party, "edit", &[&WHO], "Correct any field, whatever the rules say.", edit)
            .taking(fields::slots(rules).chain([
                ASCENDING.slot(),
                HIT_DICE.slot(),
                KIND.slot(),
                HURT_BY.slot(),
            ]))
            .key('e', &[(HintContext::Character, 10)])
            .opens(Opens::Form),
    ]
}

fn edit(play: &mut Play, args: &Args) -> Played {
    let id = args.id(WHO)?;
    let name = play.name_of(id);
    if args.keys().all(|key| key == WHO.spec.key) {
        refuse!("Say what to change, as in: edit {name} wounds=3");
    }
    let mut args = args.clone();
    if let Some(change) = args.opt(ASCENDING)? {
        args.set(AC, &change);
    }
    let args = &args;
    if play.monster(id).is_some() {
        return edit_monster(play, id, args);
    }
    if args.has(HIT_DICE) {
        refuse!("A character has a level in place of hit dice. Use level=.");
    }
    if args.has(KIND) || args.has(HURT_BY) {
        refuse!("Only a monster has kind= and hurt-by=.");
    }
    let before = play.character(id)?.clone();
    play.subject = Some(id);
    let ac_before = play.armour_class(id)?.total();
    fields::apply(play, id, args, |_| true)?;
    keep_paper_figures(play, id, &before, ac_before, args)?;
    keep_at_least_1_hp(play, id, &before, args)?;
    let is_gear_given = args.has(ITEMS) || args.has(AC);
    let put_away =
        if args.has(CLASS) && !is_gear_given { put_away_forbidden_gear(play, id)? } else { Vec::new() };
    play.character_mut(id)?.has_stand_in_strength &= !args.has(STRENGTH);
    if args.keys().any(|key| key == SPELLS.spec.key || key == "signature") {
        play.character_mut(id)?.stand_in_spells.clear();
    }
    let after = play.character(id)?;
    let for_referee = describe_changes(play, args, &before, after);
    let for_players = describe_changes(play, args, &before.as_seen(), &after.as_seen());
    let changes =
        ByViewer(|viewer| if viewer == Viewer::Referee { for_referee.clone() } else { for_players.clone() });
    let secret =
        !play.is_of_party(id) || args.keys().all(|key| [WHO.spec.key, SECRET.spec.key].contains(&key));
    let was = before.build.vitals();
    let now = after.build.vitals();
    let new_status = if now.status == was.status { String::new() } else { format!(" Now {}.", now.status) };
    let health = if (now.hp, now.max_hp) == (was.hp, was.max_hp) {
        String::new()
    } else {
        format!("{} of {} HP", now.hp, now.max_hp)
    };
    let has_new_scores = play.rules.scores().iter().any(|score| args.raw_value(score.word()).is_some());
    let kept = if (args.has(RACE) || args.has(CLASS)) && !has_new_scores {
        "the scores and the spells are not changed"
    } else {
        ""
    };
    let ac = play.armour_class(id)?.total();
    let ac = if ac == ac_before || args.has(AC) { String::new() } else { format!("AC {ac}") };
    tell!(play, "{} is edited: {}.{new_status}", id, changes)
        .detail(health)
        .detail(ac)
        .detail(kept)
        .secret_if(secret);
    if !put_away.is_empty() {
        tell!(play, "{} puts away what the new class cannot use: {}.", id, listed(&put_away, "and"))
            .secret_if(secret);
    }
    if args.has(CLASS) && play.rules.book(play, id).is_ok_and(|book| book.is_empty()) {
        let line = format!("edit {} spells=sleep", play.typed_name(id));
        tell!(play, "{}'s spell book is empty. To fill it, use: {line}", id).secret().topic(Topic::Warning);
    }
    Ok(())
}

/// Unequips what a character's class may not use, unless a curse holds it on. Returns the names that its owner knows.
fn put_away_forbidden_gear(play: &mut Play, id: Id) -> Played<Vec<String>> {
    let mut names = Vec::new();
    for (stack, item) in play.pack(id)?.gear.0.clone() {
        if item.is_equipped() && !item.is_stuck() && play.rule_against_using(id, &item).is_some() {
            play.pack_mut(id)?.gear.change_equipped(stack, -item.equipped.get());
            names.push(item.appearance().name.clone());
        }
    }
    Ok(names)
}

/// Lists each field that was given, with its old value and its new one. Notes are never quoted.
fn describe_changes(campaign: &Campaign, args: &Args, before: &Character, after: &Character) -> String {
    let mut changes = Vec::new();
    for field in fields::all(campaign.rules).into_iter().filter(|field| args.raw_value(field.key()).is_some())
    {
        let shown = |character: &Character| {
            let text = (field.get)(campaign, character);
            if text.is_empty() { "none".into() } else { text }
        };
        changes.push(match field.key() {
            "notes" | "secret" => "notes rewritten".to_owned(),
            key if shown(before) == shown(after) => format!("{key} stays {}", shown(after)),
            key => format!("{key} {} → {}", shown(before), shown(after)),
        });
    }
    changes.join("; ")
}

/// Puts back a paper sheet's HP, and its AC if that was given, after an edit of nothing but the scores that the
/// dice filled in. The sheet's figures allow for its scores already.
fn keep_paper_figures(play: &mut Play, id: Id, before: &Character, ac: i64, args: &Args) -> Played {
    let is_score = |key: &str| play.rules.scores().iter().any(|score| score.word() == key);
    if !before.has_stand_in_scores || !args.keys().all(|key| key == WHO.spec.key || is_score(key)) {
        return Ok(());
    }
    let mut figures = Args::default();
    figures.set(HP, &NumberChange::To(Bounded::clamped(before.build.vitals().max_hp)));
    if before.ac_correction.get() != 0 {
        figures.set(AC, &NumberChange::To(Score::clamped(ac)));
    }
    fields::apply(play, id, &figures, |_| true)
}

/// Asks for a paper sheet's STR, which is about to decide whether a character lives, if the dice gave the one in use.
pub fn confirm_stand_in_strength(play: &mut Play, id: Id) -> Played {
    let before = play.character(id)?.clone();
    if !before.has_stand_in_strength || !play.is_player_character(id) {
        return Ok(());
    }
    let rolled = before.build.scores().get(Ability::Str);
    let prompt = format!("This damage reaches {}'s STR. Type the STR on the sheet", before.name);
    let ask = Ask::new(prompt, [Choice::new(Score::clamped(rolled), "as the dice gave it")]).or_typed();
    let Some(strength) = play.offer("sheet-strength", ask)? else {
        let line = format!("edit {} str=12", play.typed_name(id));
        tell!(play, "{}'s STR of {rolled} is from the dice. To give the sheet's own, use: {line}", id)
            .secret()
            .topic(Topic::Warning);
        return Ok(());
    };
    let mut args = Args::default();
    args.set(STRENGTH, &NumberChange::To(strength));
    let ac = play.armour_class(id)?.total();
    fields::apply(play, id, &args, |_| true)?;
    keep_paper_figures(play, id, &before, ac, &args)?;
    play.character_mut(id)?.has_stand_in_strength = false;
    Ok(())
}

/// Heals a character to 1 HP if a corrected maximum has left them none, unless the edit itself set some harm.
fn keep_at_least_1_hp(play: &mut Play, id: Id, before: &Character, args: &Args) -> Played {
    let was = before.build.vitals();
    let now = play.character(id)?.build.vitals();
    let sets_harm =
        args.keys().any(|key| [WOUNDS.spec.key, "spell-cost", "str-damage", "fate"].contains(&key));
    if was.hp > 0 && now.hp == 0 && !sets_harm {
        play.build_mut(id)?.heal(1);
        if play.character(id)?.build.vitals().hp == 0 {
            refuse!("Spells have cost {} more than that. Correct spell-cost= as well.", before.name);
        }
    }
    Ok(())
}

/// Lists each field that `edit` takes for a monster, as its key, its help and its present value.
pub fn monster_fields(foe: &Foe) -> [(&'static str, &'static str, String); 7] {
    [
        ("name", "Any name not in use", foe.name.clone()),
        ("hp", "Maximum HP", foe.max_hp.to_string()),
        ("wounds", "HP lost", foe.wounds.to_string()),
        ("aac", "Armour class, ascending", foe.monster.ac.to_string()),
        ("hd", "Hit dice, which leave its HP as they are", foe.monster.hd.to_string()),
        ("kind", "Such as humanoid, animal or undead", foe.monster.kind.to_string()),
        (
            "hurt-by",
            "silver, magic or none",
            foe.monster.hurt_by.map_or("none".into(), |grade| grade.to_string()),
        ),
    ]
}

fn edit_monster(play: &mut Play, id: Id, args: &Args) -> Played {
    let Some(keys) = play.monster(id).map(|foe| monster_fields(foe).map(|(key, ..)| key)) else {
        return Ok(());
    };
    if let Some(key) =
        args.keys().find(|key| ![WHO.spec.key, AC.spec.key].contains(key) && !keys.contains(key))
    {
        refuse!("A monster has no {key}= to edit. It has {}.", listed(keys, "and"));
    }
    if let Some(name) = args.opt(NAME)? {
        let name = play.validate_new_name(&name, Some(id))?;
        play.rename_creature(id, name);
    }
    let Some(foe) = play.monster_mut(id) else { return Ok(()) };
    let had_hp = foe.vitals().hp > 0;
    if let Some(change) = args.opt(HP)? {
        foe.max_hp = change.of(foe.max_hp)?;
    }
    if let Some(change) = args.opt(WOUNDS)? {
        foe.wounds = change.of(foe.wounds)?;
    }
    // A corrected maximum alone leaves a living monster at least 1 HP.
    let most_wounds = foe.max_hp.get() - i64::from(had_hp && !args.has(WOUNDS));
    foe.wounds = foe.wounds.min(Amount::clamped(most_wounds));
    foe.monster.hd = args.opt(HIT_DICE)?.unwrap_or(foe.monster.hd);
    foe.monster.kind = args.opt(KIND)?.unwrap_or(foe.monster.kind);
    foe.monster.hurt_by = args.opt(HURT_BY)?.unwrap_or(foe.monster.hurt_by);
    if let Some(change) = args.opt(AC)? {
        foe.monster.ac = change.of(foe.monster.ac)?;
    }
    let hp = foe.vitals().hp;
    let max_hp = foe.max_hp;
    let ac = foe.monster.ac;
    tell!(play, "{} is edited: {hp} of {max_hp} HP, AC {ac}.", id).secret();
    Ok(())
}
