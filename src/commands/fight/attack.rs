//! `attack`, `breathe` and `gaze`: who strikes whom, and with what.

use crate::{
    commands::gear::{equipment, pack},
    content::{Breath, Item, ItemKind, Means, Monster, Ward, bonus_in},
    engine::{Gist, Swing, breathe_on, imperil},
    language::{Lot, Whom, prelude::*, quote, reader},
    model::{ItemId, Rank, Vitals},
    words::Miss,
};

pub const ATTACK: &str = "attack";
const WEAPON: Param<Wielded> = Param::listed("weapon", "").after("with").or_after(&["using"]).optional();
const RANGED: Param<String> = Param::one_of("ranged", &["thrown", "missile"], "").optional();

reader! {
    /// In `with sword +1`, the +1 belongs to the sword if there is such a sword.
    Wielded => Lot,
    |reading| {
        let gear = &reading.campaign.pack(reading.args.id(Param::CREATURES)?)?.gear;
        let plus = reading.args.opt(Param::ADJUST)?.filter(|_| bonus_in(&reading.text).is_none());
        let own = match plus.map(|plus| reading.carried(&format!("{} {:+}", reading.text, plus.get()), false))
        {
            Some(Err(refusal @ Refusal::Name(Miss::Ambiguous { .. }))) => return Err(refusal),
            found => found.and_then(Result::ok),
        };
        // Plain arrows need no naming, so the plus is theirs even when the last is gone.
        let own = own.filter(|lot| {
            let is_carried = gear.items().any(|item| item.name == lot.item.name);
            (is_carried && Ward::of(&lot.item) == Some(Ward::Magic))
                || (lot.item.bonus.get() != 0
                    && (is_carried || matches!(lot.item.kind, ItemKind::Ammunition(_))))
        });
        if own.is_some() {
            reading.args.unset(Param::ADJUST);
        }
        let lot = own.map_or_else(|| reading.carried(&reading.raw.clone(), false), Ok)?;
        if reading.text.contains(|c: char| c.is_ascii_digit())
            && lot.item.bonus.get() == 0
            && lot.item.count.get() > 1
        {
            refuse!("An attack is with one weapon, or with whatever is in hand. To hold two, use equip.");
        }
        // Several attackers each have their own.
        Ok(Lot { stack: lot.stack.filter(|_| reading.args.actors().len() == 1), ..lot.item.times(1).into() })
    },
    |lot, _| quote(&lot.item.name)
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(
            Group::Fight,
            ATTACK,
            &[&Param::CREATURES, &Param::TARGETS, &WEAPON, &RANGED, &Param::ADJUST],
            "Roll an attack and its damage. Several attackers spread over the targets.",
            attack,
        )
        .suggest(WEAPON, |campaign, args| {
            pack::single_choices(campaign, args, |item| item.weapon().is_some())
        })
        .small(&["at"])
        .key('a', &[(Spot::Fight, 1), (Spot::Crowd, 1)])
        .when(When::InFight),
        Command::new(
            Group::Fight,
            "breathe",
            &[&Param::CREATURE, &Param::TARGETS],
            "Use a monster's breath.",
            breathe,
        )
        .when(When::InFight),
        Command::new(
            Group::Fight,
            "gaze",
            &[&Param::CREATURE, &Param::TARGETS],
            "Have them meet a monster's gaze, or hear its song.",
            gaze,
        )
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
    if let Some(id) = attackers
        .iter()
        .chain(targets)
        .find(|id| play.fight.is_some() && play.npcs.contains_key(id) && play.combatant(**id).is_none())
    {
        refuse!("{} is not in the fight. Bring them in with join.", play.name_of(*id));
    }
    let at_a_group = args.get(Param::TARGETS)?.iter().all(|whom| !matches!(whom, Whom::One(_)));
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
        // The second rank is screened, unless the referee names them.
        if at_a_group && open.iter().any(|id| play.rank(*id) == Rank::Front && play.can_act(*id)) {
            open.retain(|id| play.rank(*id) == Rank::Front);
        }
        if open.is_empty() || !able(play, by) {
            continue;
        }
        let first = turn % open.len();
        open.rotate_left(first);
        play.actor = Some(by);
        let swing = arm(play, by, args)?;
        remind_of_weapon(play, &swing)?;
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
    tell!(play, "{}", text).secret().gist(Gist::Total);
    Ok(())
}

/// A punch may be meant, so this only says so.
fn remind_of_weapon<R: Rules>(play: &mut Play<R>, swing: &Swing) -> Played {
    let is_bare = swing.weapons.is_empty() && play.is_of_party(swing.by);
    let spare = play
        .pack(swing.by)?
        .gear
        .items()
        .find(|item| is_bare && item.weapon().is_some() && play.bars(swing.by, item).is_none());
    if let Some(weapon) = spare.map(|item| item.name.clone()) {
        tell!(
            play,
            "{} is bare-handed, with a weapon in the pack: equip {} {weapon}",
            swing.by,
            play.typed_name(swing.by)
        )
        .secret()
        .topic(Topic::Warning);
    }
    Ok(())
}

fn arm<R: Rules>(play: &mut Play<R>, by: Id, args: &Args) -> Played<Swing> {
    let mut swing = Swing { adjust: args.adjust()?, ..Swing::usual(play, by) };
    if let Some(lot) = args.opt(WEAPON)? {
        let mut stack = pack::stack_of(play, by, &lot)?;
        let named = play.pack(by)?.gear.0[&stack].clone();
        if let ItemKind::Ammunition(shot) = &named.kind {
            stack = launcher(play, by, shot)?;
            swing.shot = Some(named);
        }
        let item = play.pack(by)?.gear.0[&stack].clone();
        if item.magic.cursed && !item.is_equipped() {
            equipment::take_up(play, by, &Lot::of(stack, &item, 1))?;
        } else if !item.is_equipped() {
            play.must_be_free_of(by, |held| held.weapon().is_some())?;
        }
        let item = play.pack(by)?.gear.0[&stack].clone();
        let objection = match item.weapon() {
            None => Some(format!("The {} is not a weapon.", item.name)),
            _ if item.is_equipped() => None,
            Some(weapon) if weapon.two_handed && play.pack(by)?.gear.shield().is_some() => {
                Some(format!("The {} needs both hands. Equip it, which puts the shield away.", item.name))
            }
            Some(_) => play.bars(by, &item),
        };
        objection.into_iter().try_for_each(|objection| play.refuse_unless_overruled(objection))?;
        let missile = item.weapon().is_some_and(|weapon| weapon.missile);
        swing = Swing { weapons: vec![item], missile, ..swing };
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

/// The one in hand, or else the best in the pack.
fn launcher<R: Rules>(campaign: &Campaign<R>, by: Id, shot: &str) -> Result<ItemId, Refusal> {
    let shoots = |item: &Item| item.weapon().is_some_and(|weapon| weapon.ammunition.as_deref() == Some(shot));
    let launchers = campaign.pack(by)?.gear.0.iter().filter(|(_, item)| shoots(item));
    match launchers.max_by_key(|(_, item)| (item.is_equipped(), item.guise().bonus)) {
        Some((stack, _)) => Ok(*stack),
        None => refuse!("{} has nothing that shoots {}.", campaign.name_of(by), words::plural(shot)),
    }
}

fn ammunition(swing: &Swing) -> Option<&str> {
    swing.weapons.first()?.weapon()?.ammunition.as_deref()
}

/// Takes the arrow or quarrel, if it is a special one or the table counts them.
fn loose<R: Rules>(play: &mut Play<R>, swing: &Swing) -> Played {
    let counted = play.settings.count_ammunition.0 && play.is_of_party(swing.by);
    let Some(plain) = ammunition(swing).filter(|_| counted || swing.shot.is_some()) else { return Ok(()) };
    let gear = &mut play.pack_mut(swing.by)?.gear;
    let wanted = |item: &Item| {
        swing
            .shot
            .as_ref()
            .map_or(item.is_ammunition(plain) && Ward::of(item).is_none(), |shot| item.stacks_with(shot))
    };
    let shot = gear.find(wanted).and_then(|stack| gear.take(stack, 1));
    if shot.is_none() {
        play.refuse_unless_overruled(format!("{} has no {}.", play.name_of(swing.by), words::plural(plain)))?;
    }
    Ok(())
}

fn strike<R: Rules>(play: &mut Play<R>, swing: &Swing, targets: &[Id]) -> Played {
    loose(play, swing)?;
    play.give_away(swing.by)?;
    R::attack(play, swing, targets)
}

fn breathe<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(Param::CREATURE)?;
    play.must_be_able(id, "breathe")?;
    let name = play.name_of(id);
    let Some(foe) = play.monster_mut(id).filter(|foe| foe.monster.breath.is_some()) else {
        refuse!("{name} has no breath weapon.")
    };
    foe.breaths_used.shift(1);
    let foe = foe.clone();
    let left = Monster::BREATHS_A_DAY - foe.breaths_used.get();
    if left < 0 {
        play.refuse_unless_overruled(format!("{name} has used its three breaths for the day."))?;
    }
    if !R::draws_breath(play, id)? {
        return Ok(());
    }
    let breath = foe.monster.breath.iter().map(Breath::to_string).collect::<String>();
    play.give_away(id)?;
    tell!(play, "{} breathes {breath}.", id).detail(format!("{} left today", left.max(0)));
    args.ids(Param::TARGETS).iter().try_for_each(|target| breathe_on(play, id, *target))
}

fn gaze<R: Rules>(play: &mut Play<R>, args: &Args) -> Played {
    let (id, targets) = (args.id(Param::CREATURE)?, args.ids(Param::TARGETS));
    play.must_be_able(id, "gaze")?;
    let Some(name) =
        play.monster(id).and_then(|foe| Some(foe.monster.gaze.as_ref()?.name(Means::Gaze).to_owned()))
    else {
        refuse!("{} has no gaze.", play.name_of(id))
    };
    play.begin_fight();
    play.give_away(id)?;
    tell!(play, "{} turns its {name} on {}.", id, targets);
    targets.iter().try_for_each(|target| imperil(play, id, Means::Gaze, *target))
}

/// All of one kind of foe attack the party, or else all the allies attack the foes.
pub fn all_together(foes_of_kind: Option<&str>) -> Action {
    let (attackers, targets) = foes_of_kind
        .map_or((Whom::Allies, Whom::Foes), |kind| (Whom::Kinds(vec![kind.to_owned()]), Whom::Party));
    Action::new(ATTACK).with(Param::CREATURES, &vec![attackers]).with(Param::TARGETS, &vec![targets])
}
