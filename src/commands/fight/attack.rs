//! `attack`: who strikes whom with what. The rule set rolls the blow.

use crate::{commands::gear::items, engine::Swing, language::prelude::*, model::Vitals};

const WEAPON: Param = Param::listed("WEAPON", "").after("with").optional();
const RANGED: Param = Param::one_of(&["thrown", "missile"], "").optional();

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    let params = [Param::CREATURES, Param::TARGETS, WEAPON, RANGED, Param::ADJUST];
    vec![
        Command::new(
            Group::Fight,
            "attack",
            &params,
            "Roll an attack and its damage. Several attackers spread over the targets.",
            attack,
        )
        .suggest(|campaign, args| items::in_pack(campaign, args, |item| item.weapon().is_some()))
        .key('a')
        .when(When::InFight),
    ]
}

fn attack<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (attackers, targets) = (args.ids(Param::CREATURES), args.ids(Param::TARGETS));
    let able = |play: &Play<R>, id| {
        play.must_be_able(id, "attack").is_ok() || (play.anyway && R::strikes_in_falling(play, id))
    };
    if let [first, ..] = attackers
        && !attackers.iter().any(|id| able(play, *id))
    {
        play.must_be_able(*first, "attack")?;
    }
    targets.iter().try_for_each(|id| play.must_be_alive(*id, "be attacked"))?;
    if let Some(id) = attackers.iter().find(|id| targets == [**id]) {
        refuse!("{} cannot be their own target.", play.name_of(*id));
    }
    play.begin_fight();
    let before = targets.iter().map(|id| play.vitals(*id)).collect::<Result<Vec<_>, _>>()?;
    for (turn, &by) in attackers.iter().enumerate() {
        // Blows go to those still on their feet, if there are any.
        let mut open: Vec<Id> =
            targets.iter().copied().filter(|id| *id != by && play.status(*id).is_alive()).collect();
        if turn > 0 || open.iter().any(|id| play.status(*id) == Status::Ok) {
            open.retain(|id| play.status(*id) == Status::Ok);
        }
        if open.is_empty() || !able(play, by) {
            continue;
        }
        let first = turn % open.len();
        open.rotate_left(first);
        play.actor = Some(by);
        let swing = arm(play, by, args)?;
        strike(play, &swing, &open)?;
    }
    if attackers.len() > 1 {
        play.pass_over(attackers);
        sum_up(play, targets, &before)?;
    }
    Ok(())
}

/// One line for what many blows came to, since they will not all fit on the screen.
fn sum_up<R: Rules>(play: &mut Play<R>, targets: &[Id], before: &[Vitals]) -> Played {
    let mut losses = Vec::new();
    for (&id, before) in targets.iter().zip(before) {
        let now = play.vitals(id)?;
        let state = if now.status == Status::Ok { String::new() } else { format!(", {}", now.status) };
        losses.extend(
            (now != *before).then(|| format!("{} -{} HP{state}", play.name_of(id), before.hp - now.hp)),
        );
    }
    let text = if losses.is_empty() {
        "In all: no harm done.".to_owned()
    } else {
        format!("In all: {}.", losses.join("; "))
    };
    tell!(play, "{}", text).secret();
    Ok(())
}

fn arm<R: Rules>(play: &mut Play<R>, by: Id, args: &Args) -> Played<Swing> {
    let mut swing = Swing { adjust: args.adjust()?, ..Swing::usual(play, by) };
    if args.has(WEAPON) {
        // In `with sword +1`, the +1 belongs to the sword if there is such a sword.
        let magical = format!("{} {}", args.text(WEAPON), args.text(Param::ADJUST));
        let magical = play
            .pack(by)?
            .gear
            .0
            .iter()
            .position(|item| args.has(Param::ADJUST) && item.name.eq_ignore_ascii_case(&magical));
        let index = match magical {
            Some(index) => index,
            None => items::carried_or_granted(play, by, args.words(WEAPON))?.0,
        };
        let character = play.character(by)?;
        let item = character.pack.gear.0[index].clone();
        if ammunition(&swing).is_some_and(|shot| item.base().ends_with(shot)) {
            return Ok(Swing {
                shot: Some(item),
                adjust: if magical.is_some() { 0 } else { swing.adjust },
                ..swing
            });
        }
        let objection = match item.weapon() {
            None => Some(format!("The {} is not a weapon.", item.name)),
            _ if item.is_equipped() => None,
            Some(weapon) if weapon.two_handed && character.pack.gear.shield().is_some() => {
                Some(format!("The {} needs both hands. Equip it, which puts the shield away.", item.name))
            }
            Some(_) => R::bars(play, character, &item),
        };
        objection.into_iter().try_for_each(|objection| play.refuse_unless_overruled(objection))?;
        let missile = item.weapon().is_some_and(|weapon| weapon.missile);
        swing = Swing {
            weapons: vec![item],
            missile,
            adjust: if magical.is_some() { 0 } else { swing.adjust },
            ..swing
        };
    }
    if args.has(RANGED) && !swing.missile {
        let throwable =
            swing.weapons.iter().find(|item| item.weapon().is_some_and(|weapon| weapon.thrown)).cloned();
        if throwable.is_none() && play.monster(by).is_none() {
            play.refuse_unless_overruled(format!(
                "{} has nothing in hand that is made to be thrown.",
                play.name_of(by)
            ))?;
        }
        swing.weapons = throwable.into_iter().chain(swing.weapons).take(1).collect();
        swing.missile = true;
    }
    Ok(swing)
}

fn ammunition(swing: &Swing) -> Option<&str> {
    swing.weapons.first()?.weapon()?.ammunition.as_deref()
}

/// Takes the arrow or quarrel, if it is a special one or the table counts them.
fn loose<R: Rules>(play: &mut Play<R>, swing: &Swing) -> Played {
    let counted = play.settings.count_ammunition.0 && play.side(swing.by) == Side::Party;
    let Some(plain) = ammunition(swing).filter(|_| counted || swing.shot.is_some()) else { return Ok(()) };
    let gear = &mut play.pack_mut(swing.by)?.gear;
    let shot = swing
        .shot
        .as_ref()
        .map_or(gear.position(plain), |shot| gear.0.iter().position(|item| item.stacks_with(shot)))
        .and_then(|index| gear.take(index, 1));
    if shot.is_none() {
        play.refuse_unless_overruled(format!("{} has no {}.", play.name_of(swing.by), words::plural(plain)))?;
    }
    Ok(())
}

fn strike<R: Rules>(play: &mut Play<R>, swing: &Swing, targets: &[Id]) -> Played {
    loose(play, swing)?;
    for effect in play.effects_mut(swing.by)?.take(|effect| effect.modifiers.until_attack) {
        tell!(play, "Ended for {}: {}.", swing.by, effect.name).topic(Topic::Warning);
    }
    R::attack(play, swing, targets)
}
