//! A forecast's fight under these rules: the figures that it reads, passed to `combat`.

use super::{
    Original, Save,
    chops::Chop,
    combat::{self, Turning},
    monsters, turning,
};
use crate::{
    content::{Bane, HitDice, ItemKind, Spell},
    engine::{Attack, Blow, Danger, Swing, Threat},
    forecast::{Battle, Bewitchment, Fighter, MOST_SPELLS, Simulated},
    language::prelude::*,
    model::order_of_acting,
};

pub struct Figures {
    /// For each number of levels drained in the fight.
    prowess: Vec<Prowess>,
    /// A monster's attacks after the first, where their dice differ.
    later: Vec<Attack>,
    banes: Vec<Bane>,
    save_bonus: i64,
    reaches: bool,
    evil: bool,
    /// Added to the attacks of good foes, and of evil ones.
    wards: [i64; 2],
    chops: bool,

    /// The AC that goes with their shield, if they may splinter it.
    shield: Option<i64>,
    /// Their row of the turning table.
    undead: Option<i64>,
}

struct Prowess {
    hit_dice: HitDice,
    attack: Attack,
    /// In the order of `Save::ALL`.
    saves: [i64; 5],
}

#[derive(Clone, Copy, Default)]
pub struct Reserves {
    drained: u8,
    /// Slots used in the fight: open ones by level, and prepared ones by spell.
    open_used: [u8; 9],
    ready_used: [u8; MOST_SPELLS],
    splintered: bool,

    /// Cleared when a turning fails.
    turns: bool,
    simultaneous: bool,
}

/// The slots that could hold a spell when the fight begins.
#[derive(Clone, Copy)]
pub struct Slots {
    level: usize,
    ready: i64,
    open: i64,
}

fn prowess(campaign: &Campaign<Original>, swing: &Swing) -> Result<Prowess, Refusal> {
    let mut saves = [0; 5];
    for (number, save) in saves.iter_mut().zip(Save::ALL) {
        *number = campaign.save_number(swing.by, *save)?;
    }
    Ok(Prowess {
        hit_dice: campaign.own_hit_dice(swing.by)?,
        attack: campaign.attack_by(swing)?.attack(),
        saves,
    })
}

/// The AC that a character would lose with their shield.
fn shield(campaign: &Campaign<Original>, id: Id) -> Option<i64> {
    let whole = &campaign.characters.get(&id)?.pack.gear;
    whole.shield()?;
    let mut bare = whole.clone();
    bare.unequip(|item| item.kind == ItemKind::Shield);
    Some(whole.protection().total() - bare.protection().total())
}

impl<'a> Fighter<'a, Original> {
    fn prowess(&self) -> &'a Prowess {
        &self.profile.figures.prowess[usize::from(self.reserves.drained)]
    }

    fn level(&self) -> i64 {
        self.sway.traits.hit_dice.dice() - i64::from(self.reserves.drained)
    }
}

impl Battle<'_, Original> {
    fn saves_against_death(&mut self, at: usize) -> bool {
        self.passes(Original::saving_throw(
            &self.fighters[at],
            Threat { danger: Danger::Death, strength: 0, penalty: 0 },
        ))
    }

    #[inline]
    fn strike_and_chop(&mut self, by: usize, at: usize, nth: usize) {
        let (attacker, target) = (&self.fighters[by], &self.fighters[at]);
        let hp_before = target.hp;
        let (figures, mut attack) = (&attacker.profile.figures, attacker.prowess().attack);
        if nth > 0 {
            attack = figures.later.get(nth - 1).or(figures.later.last()).copied().unwrap_or(attack);
        }
        attack.bonus += target.profile.figures.wards[usize::from(figures.evil)]
            + i64::from(target.sway.wards[usize::from(figures.evil)]);
        if let Blow::Hit(verdict, rolled) = self.strike(by, attack, &figures.banes, at)
            && figures.chops
            && combat::earns_chop(verdict, attack, rolled)
        {
            self.chop(by, at, hp_before);
        }
    }

    /// Always at the eye, which kills the small and hinders the large. A shield is splintered against a
    /// chop that would kill, and its bearer goes back to `hp_before` the hit.
    fn chop(&mut self, by: usize, at: usize, hp_before: i64) {
        if !self.fighters[at].able || !self.fighters[by].able {
            return;
        }
        if !Chop::Eye.threatens(self.fighters[at].prowess().hit_dice, self.fighters[by].prowess().hit_dice) {
            Chop::Eye.effect().into_iter().for_each(|effect| self.put(Bewitchment::lasting(at, &effect)));
        } else if !self.saves_against_death(at) {
            let target = &mut self.fighters[at];
            if Original::cancels_hit(target, target.hp) {
                target.hp = hp_before.min(target.max_hp);
            } else {
                self.set_status(at, Status::Dead);
            }
            return;
        }
        self.check_morale_of(at, combat::MORALE_AFTER_CHOP);
    }
}

impl Simulated for Original {
    type Figures = Figures;
    type Reserves = Reserves;
    /// Nothing for a monster, which casts by its own power.
    type Price = Option<Slots>;

    fn figures(campaign: &mut Campaign<Self>, id: Id) -> Result<(Figures, Reserves), Refusal> {
        let swing = Swing::at_best(campaign, id);
        let mut by_level = vec![prowess(campaign, &swing)?];
        if let Some(level) = campaign.characters.get(&id).map(|one| one.build.career.level) {
            for _ in 1..level.get() {
                campaign.build_mut(id)?.career.level.shift(-1);
                by_level.push(prowess(campaign, &swing)?);
            }
            campaign.build_mut(id)?.career.level = level;
        }
        let (modifiers, settings) = (campaign.creature(id)?.modifiers(), &campaign.rule_settings);
        let (martial, in_party) = (campaign.is_martial(id), campaign.is_of_party(id));
        let monster = campaign.monster(id).map(|foe| &foe.monster);
        let blows = monster.map_or(0, |monster| monster.blows(campaign.settings.printed_damage.0).len());
        let later = (1..blows).map(|nth| Ok(campaign.attack_by(&Swing { nth, ..swing.clone() })?.attack()));
        let figures = Figures {
            prowess: by_level,
            later: later.collect::<Result<_, Refusal>>()?,
            banes: campaign.attack_by(&swing)?.banes().to_vec(),
            save_bonus: modifiers.sum(|modifiers| modifiers.saves).total(),

            reaches: campaign.reaches(&swing),
            evil: campaign.is_evil(id),
            wards: [
                modifiers.sum(|modifiers| modifiers.good_foes).total(),
                modifiers.sum(|modifiers| modifiers.evil_foes).total(),
            ],
            chops: martial && settings.chop_offer.0,

            shield: shield(campaign, id).filter(|_| martial && in_party && settings.shield_offer.0),
            undead: monster.and_then(turning::row),
        };
        let reserves = Reserves {
            turns: in_party && campaign.can_turn(campaign.character(id)?),
            simultaneous: campaign.rule_state.simultaneous.contains(&id),
            ..Reserves::default()
        };
        Ok((figures, reserves))
    }

    fn price(campaign: &Campaign<Self>, id: Id, spell: &Spell) -> Option<Option<Slots>> {
        let Some(caster) = campaign.characters.get(&id) else { return Some(None) };
        let castings = campaign.castings(caster, spell);
        let ready = caster.build.slots.ready(spell).min(castings);
        let slots = Slots { level: spell.level.get() as usize - 1, ready, open: castings - ready };
        (castings > 0).then_some(Some(slots))
    }

    fn order(battle: &mut Battle<Self>) {
        let (party, foes) = (battle.roll(combat::INITIATIVE), battle.roll(combat::INITIATIVE));
        let ahead = order_of_acting(party, 0, Side::Party) < order_of_acting(foes, 0, Side::Foes);
        battle.order.clear();
        for side in if ahead { [Side::Party, Side::Foes] } else { [Side::Foes, Side::Party] } {
            for (at, one) in battle.fighters.iter_mut().enumerate().filter(|(_, one)| one.side == side) {
                one.reserves.simultaneous = party == foes && one.able && side == Side::Foes;
                battle.order.push(at);
            }
        }
    }

    fn strikes_falling(fighter: &Fighter<Self>) -> bool {
        fighter.reserves.simultaneous && fighter.status == Status::Dead
    }

    /// The second rank is mostly idle, until the front rank has fallen.
    #[inline]
    fn fight(battle: &mut Battle<Self>, by: usize) {
        let Fighter { profile, side, .. } = battle.fighters[by];
        if !profile.figures.reaches && battle.has_front_rank(side) {
            return;
        }
        let attacks =
            profile.monster.as_ref().map_or(1, |monster| monsters::attacks(monster, battle.health(by)));
        let Some(first) = battle.mark(by) else { return };
        if attacks > 1 && side == Side::Party {
            battle.gather(Side::Foes, |foe| !foe.is_charmed_friend_of(side));
            battle.targets.retain(|at| *at != first);
        }
        battle.strike_and_chop(by, first, 0);
        // For a foe, `mark` has left the other targets to draw from.
        for nth in 1..attacks as usize {
            let Some(next) = battle.draw() else { return };
            battle.strike_and_chop(by, next, nth);
        }
    }

    #[inline]
    fn turn_undead(battle: &mut Battle<Self>, by: usize) -> bool {
        if !battle.fighters[by].reserves.turns {
            return false;
        }
        let level = battle.fighters[by].level();
        let entry = |foe: &Fighter<Self>| {
            foe.profile.figures.undead.map_or(Turning::Impossible, |row| combat::turning(level, row))
        };
        battle.gather(battle.fighters[by].side.opposite(), |foe| entry(foe) != Turning::Impossible);
        if battle.targets.is_empty() {
            return false;
        }
        let mut undead = std::mem::take(&mut battle.targets);
        undead.sort_unstable_by_key(|at| (battle.fighters[*at].profile.figures.undead, *at));
        let Ok(_) = turning::turn(battle, by, level, &mut undead);
        battle.fighters[by].reserves.turns = !undead.is_empty();
        battle.targets = undead;
        true
    }

    /// The dying always choose the save. A foe gets none.
    #[inline]
    fn wound(battle: &mut Battle<Self>, at: usize, amount: i64) {
        let fighter = &mut battle.fighters[at];
        fighter.hp -= amount;
        if fighter.hp <= 0 {
            let lives = fighter.profile.of_party && battle.saves_against_death(at);
            battle.set_status(at, if lives { Status::Unconscious } else { Status::Dead });
        }
    }

    fn lose_levels(battle: &mut Battle<Self>, at: usize, levels: i64) {
        let fighter = &mut battle.fighters[at];
        let Some((_, max_hp)) = combat::drain(fighter.level(), fighter.max_hp, levels) else {
            return battle.set_status(at, Status::Dead);
        };
        (fighter.max_hp, fighter.hp) = (max_hp, fighter.hp.min(max_hp));
        fighter.reserves.drained += levels as u8;
    }

    fn affords(caster: &Fighter<Self>, spell: usize, price: Option<Slots>) -> Option<i64> {
        let Reserves { ready_used, open_used, .. } = &caster.reserves;
        let has_slot = |slots: Slots| {
            i64::from(ready_used[spell]) < slots.ready || i64::from(open_used[slots.level]) < slots.open
        };
        price.is_none_or(has_slot).then_some(0)
    }

    fn pay(caster: &mut Fighter<Self>, spell: usize, price: Option<Slots>) {
        let Some(slots) = price else { return };
        let Reserves { ready_used, open_used, .. } = &mut caster.reserves;
        let prepared = i64::from(ready_used[spell]) < slots.ready;
        let used = if prepared { &mut ready_used[spell] } else { &mut open_used[slots.level] };
        *used = used.saturating_add(1);
    }

    fn saving_throw(fighter: &Fighter<Self>, threat: Threat) -> Test {
        let number = fighter.prowess().saves[Save::against(threat.danger) as usize];
        combat::saving_throw(
            number,
            fighter.profile.figures.save_bonus + i64::from(fighter.sway.saves) - threat.penalty,
        )
    }

    fn dispelling(_: &Fighter<Self>, level: i64, strength: i64) -> Test {
        Test { pool: Pool::D100, bonus: combat::dispelling(level, strength), needs: 101 }
    }

    /// A shield is splintered against the blow that would drop its bearer.
    #[inline]
    fn cancels_hit(fighter: &mut Fighter<Self>, damage: i64) -> bool {
        let shield =
            fighter.profile.figures.shield.filter(|_| damage >= fighter.hp && !fighter.reserves.splintered);
        if let Some(ac) = shield {
            (fighter.ac_lost, fighter.reserves.splintered) = (ac, true);
        }
        shield.is_some()
    }
}
