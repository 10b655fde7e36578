//! `edit`: any field of a character can be corrected, whatever the rules say.

use super::fields::{self, HP, NAME, SECRET, WOUNDS};
use crate::{language::prelude::*, model::Foe};

const WHO: Param<Who> = Param::one("who", Among::Creatures, "Whom?");
const AC: Param<Score> = Param::field("ac");

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Party, "edit", &[&WHO], "Correct any field, whatever the rules say.", edit)
            .taking(fields::slots().chain([AC.slot()]))
            .key('e', &[(Spot::Character, 10)])
            .opens(Opens::Form),
    ]
}

fn edit<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(WHO)?;
    let name = play.name_of(id);
    if args.keys().all(|key| key == WHO.spec.key) {
        refuse!("Say what to change, as in: edit {name} wounds=3");
    }
    if play.monster(id).is_some() {
        return edit_monster(play, id, args);
    }
    if args.has(AC) {
        refuse!("A character's AC follows from gear and effects. Try: effect {name} warded ac=+1");
    }
    let before = play.character(id)?.clone();
    play.subject = Some(id);
    fields::apply(play, id, args, |_| true)?;
    let after = play.character(id)?;
    let changes =
        fields::all::<R>().into_iter().filter(|field| args.thing(field.key()).is_some()).map(|field| {
            let shown = |character| {
                Some((field.get)(play, character)).filter(|text| !text.is_empty()).unwrap_or("none".into())
            };
            match field.key() {
                "notes" | "secret" => "notes rewritten".to_owned(),
                key => format!("{key} {} → {}", shown(&before), shown(after)),
            }
        });
    let changes = changes.collect::<Vec<_>>().join("; ");
    let secret =
        play.side(id) == Side::Foes || args.keys().all(|key| [WHO.spec.key, SECRET.spec.key].contains(&key));
    tell!(play, "{} is edited: {}.", id, changes).secret_if(secret);
    Ok(())
}

/// What can be edited of a monster: each key, its help and its value.
pub fn monster_fields(foe: &Foe) -> [(&'static str, &'static str, String); 4] {
    [
        ("name", "Any name not in use", foe.name.clone()),
        ("hp", "Maximum HP", foe.max_hp.to_string()),
        ("wounds", "HP lost", foe.wounds.to_string()),
        ("ac", "Ascending", foe.monster.ac.to_string()),
    ]
}

fn edit_monster<R: Vocabulary>(play: &mut Play<R>, id: Id, args: &Args) -> Played {
    let Some(keys) = play.monster(id).map(|foe| monster_fields(foe).map(|(key, ..)| key)) else {
        return Ok(());
    };
    if let Some(key) = args.keys().find(|key| *key != WHO.spec.key && !keys.contains(key)) {
        refuse!("A monster has no {key}= to edit. It has {}.", listed(keys, "and"));
    }
    let name = args.opt(NAME)?.map(|name| play.free_name(&name, Some(id))).transpose()?;
    if let (Some(name), Some(known_as)) = (&name, &mut play.combatant_mut(id)?.known_as) {
        known_as.clone_from(name);
    }
    let Some(foe) = play.monster_mut(id) else { return Ok(()) };
    foe.max_hp = args.opt(HP)?.unwrap_or(foe.max_hp);
    foe.wounds = args.opt(WOUNDS)?.unwrap_or(foe.wounds).min(Amount::clamped(foe.max_hp.get()));
    foe.monster.ac = args.opt(AC)?.unwrap_or(foe.monster.ac);
    foe.name = name.unwrap_or(foe.name.clone());
    let (hp, max_hp, ac) = (foe.vitals().hp, foe.max_hp, foe.monster.ac);
    tell!(play, "{} is edited: {hp} of {max_hp} HP, AC {ac}.", id).secret();
    Ok(())
}
