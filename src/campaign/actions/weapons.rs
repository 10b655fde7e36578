//! `attack`: who strikes whom with what. The rule set rolls the blow.

use super::items;
use crate::campaign::{prelude::*, state::Item};

const WEAPON: Param = Param::listed("WEAPON", "").after("with").optional();
const RANGED: Param = Param::one_of(&["thrown", "missile"], "").optional();

pub(super) fn commands<R: Rules>() -> Vec<Command<R>> {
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

/// One creature's attack, before any dice.
#[derive(Clone, Debug)]
pub struct Swing {
    pub by: Id,
    /// None for a monster or bare hands, and two for a pair.
    pub weapons: Vec<Item>,
    pub missile: bool,
    /// What the referee adds.
    pub adjust: i64,
}

impl Swing {
    /// With whatever is equipped.
    pub fn usual<R: Rules>(campaign: &Campaign<R>, by: Id) -> Self {
        let weapons: Vec<Item> = campaign
            .pack(by)
            .map(|pack| pack.gear.weapons().into_iter().cloned().collect())
            .unwrap_or_default();
        let missile = weapons.first().and_then(Item::weapon).is_some_and(|weapon| weapon.missile);
        Self { by, weapons, missile, adjust: 0 }
    }
}

fn attack<R: Rules>(play: &mut Play<R>, args: &Args) -> Done {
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
        let swing = arm(play, by, args)?;
        strike(play, &swing, &open)?;
    }
    Ok(())
}

fn arm<R: Rules>(play: &mut Play<R>, by: Id, args: &Args) -> Done<Swing> {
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
        let objection = match item.weapon() {
            None => Some(format!("The {} is not a weapon.", item.name)),
            _ if item.is_equipped() => None,
            Some(weapon) if weapon.two_handed && character.pack.gear.shield().is_some() => {
                Some(format!("The {} needs both hands. Equip it, which puts the shield away.", item.name))
            }
            Some(_) => R::bars(play, character, &item),
        };
        objection.into_iter().try_for_each(|objection| play.object(objection))?;
        let missile = item.weapon().is_some_and(|weapon| weapon.missile);
        swing = Swing {
            by,
            weapons: vec![item],
            missile,
            adjust: if magical.is_some() { 0 } else { swing.adjust },
        };
    }
    if args.has(RANGED) && !swing.missile {
        let throwable =
            swing.weapons.iter().find(|item| item.weapon().is_some_and(|weapon| weapon.thrown)).cloned();
        if throwable.is_none() && play.monster(by).is_none() {
            play.object(format!("{} has nothing in hand that is made to be thrown.", play.name_of(by)))?;
        }
        swing.weapons = throwable.into_iter().chain(swing.weapons).take(1).collect();
        swing.missile = true;
    }
    Ok(swing)
}

fn strike<R: Rules>(play: &mut Play<R>, swing: &Swing, targets: &[Id]) -> Done {
    let weapon = swing.weapons.first();
    let counted = play.settings.count_ammunition.0 && play.side(swing.by) == Side::Party;
    if let Some(shot) =
        weapon.and_then(Item::weapon).and_then(|weapon| weapon.ammunition.as_ref()).filter(|_| counted)
    {
        let gear = &mut play.pack_mut(swing.by)?.gear;
        if gear.position(shot).and_then(|index| gear.take(index, 1)).is_none() {
            play.object(format!("{} has no {}.", play.name_of(swing.by), words::plural(shot)))?;
        }
    }
    let Some(&target) = targets.first() else { return Ok(()) };
    if let Some(defence) = play.monster(target).and_then(|foe| foe.monster.defence()) {
        let text = format!("{}: {defence}", play.name_of(target));
        play.say(text).secret().topic(Topic::Warning);
    }
    let warded = play.creature(target)?.effects().with(|modifiers| modifiers.missile_proof).is_some();
    if warded && swing.missile && weapon.is_none_or(|item| item.bonus.get() <= 0) {
        let text =
            format!("{}'s missile is turned aside from {}.", play.name_of(swing.by), play.name_of(target));
        play.say(text);
        return Ok(());
    }
    R::attack(play, swing, targets)
}

impl<R: Rules> Play<R> {
    /// Says whether a blow landed, with its arithmetic.
    pub fn tell_blow(&mut self, by: Id, target: Id, verb: &str, roll: &str, ac: i64) {
        let text = format!("{} {verb} {}.", self.name_of(by), self.name_of(target));
        self.say(text).detail(format!("{roll} against AC {ac}"));
    }

    /// Deals a blow's damage, and whatever else a monster's touch brings.
    pub fn land_blow(&mut self, by: Id, target: Id, amount: i64, working: String) -> Done {
        let kind = self.place(by).map(|place| place.kind.clone()).filter(|kind| !kind.is_empty());
        let cause = self.blame(by, kind.unwrap_or_else(|| self.name_of(by)));
        self.hurt(target, &Harm { amount, working, cause, hit: true, by: Some(by), burns: false })?;
        let Some(foe) = self.monster(by).filter(|_| self.status(target).is_alive()).cloned() else {
            return Ok(());
        };
        if foe.monster.drain.get() > 0 && self.characters.contains_key(&target) {
            R::drain(self, target, foe.monster.drain.get(), Some(R::hit_dice(&foe.monster).dice()))?;
        }
        if !foe.monster.on_hit.is_empty() {
            self.say(format!("{}: {}", foe.name, foe.monster.on_hit)).secret().topic(Topic::Warning);
        }
        Ok(())
    }
}
