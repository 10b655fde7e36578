//! Side initiative, ranks and attacks at the table: the terms of each roll, and its telling.

use super::{Original, Race, Save, chops, combat, fate, monsters, saves};
use crate::{
    commands::fight::attack::ATTACK,
    content::{Item, MonsterKind},
    engine::{Blow, Strike, Swing, Terms, Threat, blow},
    language::prelude::*,
    model::{Alignment, Creature, Rank},
};

impl Campaign<Original> {
    /// Before any magic.
    pub fn attack_with(&self, character: &Character<Original>, missile: bool) -> Terms {
        let (class, build, with_strength) =
            (self.class_of(character), &character.build, self.rule_settings.strength_to_hit.0);
        let base = Sum::of(class.to_hit(build.level(), with_strength), format!("at level {}", build.level()));
        let bonus = if missile {
            base.plus(build.scores.missile_bonus(), "DEX")
                .plus(i64::from(build.race == Race::Halfling), "halfling")
        } else {
            base.plus(i64::from(with_strength && class.martial && build.scores.str.get() >= 15), "STR")
        };
        Terms::new(bonus, Pool::D6, Sum::default())
    }

    /// Chaotic characters, and monsters other than beasts and the lawful.
    pub fn is_evil(&self, id: Id) -> bool {
        match self.creature(id) {
            Ok(Creature::Character(character)) => character.alignment == Some(Alignment::Chaos),
            Ok(Creature::Monster(foe)) => foe.monster.kind != MonsterKind::Animal && !foe.monster.lawful,
            Err(_) => false,
        }
    }

    /// What a swing is worth against anyone.
    pub fn attack_by(&self, swing: &Swing) -> Result<Terms, Refusal> {
        let terms = match self.creature(swing.by)? {
            Creature::Character(character) => self.attack_with(character, swing.missile),
            Creature::Monster(foe) => {
                let damage = monsters::damage(&foe.monster, swing.nth, self.settings.printed_damage.0);
                Terms::new(
                    monsters::attack_bonus(&foe.monster),
                    damage.pool,
                    Sum::default().plus(damage.bonus, ""),
                )
            }
        };
        swing.complete(self, terms, swing.weapons.first())
    }

    pub fn attack_on(&self, swing: &Swing, target: Id) -> Result<Terms, Refusal> {
        let mut terms = self.attack_by(swing)?;
        let effects = self.creature(target)?.modifiers();
        let ward = if self.is_evil(swing.by) {
            effects.sum(|modifiers| modifiers.evil_foes)
        } else {
            effects.sum(|modifiers| modifiers.good_foes)
        };
        terms.bonus = terms.bonus.and(ward);
        Ok(terms)
    }

    /// Whether the swing can be made from where the attacker stands.
    pub fn reaches(&self, swing: &Swing) -> bool {
        swing.missile
            || self.rank(swing.by) == Rank::Front
            || swing.weapons.first().and_then(Item::weapon).is_some_and(|weapon| weapon.reach)
    }
}

fn strike(play: &mut Play<Original>, swing: &Swing, target: Id) -> Played {
    let strike = Strike::of(swing, "attack", play.attack_on(swing, target)?, play.monster_of(target));
    let Blow::Hit(verdict, rolled) = blow(play, &strike, target)? else { return Ok(()) };
    // A hit that the table only called may have been a 20.
    let earned = combat::earns_chop(verdict, strike.attack, rolled);
    if play.is_martial(swing.by) && (earned || verdict.natural.is_none()) {
        chops::open(play, target, Some(swing.by), earned);
    }
    Ok(())
}

fn falling_strikes(campaign: &Campaign<Original>) -> Vec<Offer> {
    let falling =
        campaign.rule_state.simultaneous.iter().filter(|id| Original::strikes_in_falling(campaign, **id));
    let offer = |id: &Id| Offer {
        text: format!("{} strikes as it falls", campaign.name_of(*id)),
        action: Action { anyway: true, ..Action::new(ATTACK).naming(Param::CREATURES, *id) },
    };
    falling.map(offer).collect()
}

impl Combat for Original {
    const WILD_SHOTS: bool = true;

    /// A d6 for each side. Latecomers take their side's roll.
    fn initiative(play: &mut Play<Self>, newcomers: &[Id]) -> Played {
        let newcomers: std::collections::BTreeSet<_> = newcomers.iter().copied().collect();
        let mut rolls = Vec::new();
        for (side, hand, why) in [
            (Side::Party, Hand::Players, Why("initiative", "The party's initiative")),
            (Side::Foes, Hand::Referee, Why("foes-initiative", "The foes' initiative")),
        ] {
            let members = || {
                play.fight.iter().flat_map(|fight| &fight.order).filter(|combatant| combatant.side == side)
            };
            let total = match members()
                .find(|combatant| !newcomers.contains(&combatant.id))
                .map(|combatant| combatant.initiative)
            {
                Some(total) => total,
                None if members().next().is_none() => continue,
                None => {
                    let total = play.throw(hand, why, combat::INITIATIVE)?.total;
                    rolls.push(total);
                    Bounded::clamped(total)
                }
            };
            let places = play
                .fight_mut()?
                .order
                .iter_mut()
                .filter(|combatant| combatant.side == side && newcomers.contains(&combatant.id));
            places.for_each(|combatant| combatant.initiative = total);
        }
        if let [party, foes] = rolls[..] {
            let able = play
                .on_side(Side::Foes)
                .into_iter()
                .filter(|id| party == foes && play.can_act(*id))
                .collect();
            play.rule_state.simultaneous = able;
            let text = match party.cmp(&foes) {
                std::cmp::Ordering::Greater => "The party acts first.",
                std::cmp::Ordering::Less => "The foes act first.",
                std::cmp::Ordering::Equal => "Both sides act at once.",
            };
            tell!(play, "{}", text).detail(format!("initiative {party} against {foes}")).secret();
        }
        Ok(())
    }

    fn new_round(play: &mut Play<Self>) -> Played {
        let everyone: Vec<Id> = play.fight()?.order.iter().map(|combatant| combatant.id).collect();
        Self::initiative(play, &everyone)
    }

    fn attack(play: &mut Play<Self>, swing: &Swing, targets: &[Id]) -> Played {
        if !play.reaches(swing) {
            let name = play.name_of(swing.by);
            play.refuse_unless_overruled(format!(
                "{name} is in the second rank, where only spears, pikes, halberds, pole arms and missiles reach. Step up with: rank {name} front"
            ))?;
        }
        play.rule_state.simultaneous.retain(|id| *id != swing.by);
        let attacks = play.monster(swing.by).map_or(1, |foe| monsters::attacks(&foe.monster, foe.vitals()));
        targets
            .iter()
            .take(attacks as usize)
            .enumerate()
            .try_for_each(|(nth, target)| strike(play, &Swing { nth, ..swing.clone() }, *target))?;
        if attacks > 1 && targets.len() == 1 && play.opponents(swing.by).len() > 1 {
            tell!(
                play,
                "{} has {attacks} attacks, each for a different opponent. Name a list, or party.",
                swing.by
            )
            .secret();
        }
        Ok(())
    }

    fn struck(play: &mut Play<Self>, id: Id, harm: &Harm) -> Played {
        chops::note_harm(play, id, harm);
        fate::note_hit(play, id, harm)
    }

    fn hit_inflicts(play: &mut Play<Self>, id: Id, condition: &str) -> Played {
        fate::note_condition(play, id, condition);
        Ok(())
    }

    fn strikes_in_falling(campaign: &Campaign<Self>, id: Id) -> bool {
        campaign.rule_state.simultaneous.contains(&id) && campaign.status(id) == Status::Dead
    }

    fn draws_breath(play: &mut Play<Self>, id: Id) -> Played<bool> {
        Ok(play.creature(id)?.modifiers().with(|modifiers| modifiers.choked).is_none()
            || saves::roll(play, id, Save::Death, Sum::default())?)
    }

    fn saves(play: &mut Play<Self>, id: Id, threat: Threat) -> Played<bool> {
        saves::roll(play, id, Save::against(threat.danger), Sum::default().plus(-threat.penalty, "spell"))
    }

    fn drain(play: &mut Play<Self>, id: Id, levels: i64, _hit_dice: Option<i64>) -> Played {
        let character = play.character(id)?;
        let (old, hp) = (character.build.level(), character.build.vitals().hp);
        let xp = play.class_of(character).xp_for((old - levels).max(1));
        let hit = character.build.hit_with_drain(play.now());
        let build = play.build_mut(id)?;
        let Some((new, max_hp)) = combat::drain(old, build.career.hp.get(), levels) else {
            build.slay();
            build.last_hit = hit;
            return play.report(id, "is drained of life", "");
        };
        let career = &mut build.career;
        (career.level, career.xp, career.hp) =
            (Level::clamped(new), Amount::clamped(xp), Bounded::clamped(max_hp));
        build.set_hp(hp);
        build.last_hit = hit;
        play.report(id, &format!("is drained to level {new}"), &format!("XP falls to {xp}"))?;
        let foe = !play.is_friend(id);
        play.events.last_mut().into_iter().for_each(|event| _ = event.secret_if(foe));
        play.file_last_under(Topic::Maiming);
        Ok(())
    }

    fn offers(campaign: &Campaign<Self>) -> Vec<Offer> {
        [fate::offers(campaign), chops::offers(campaign), falling_strikes(campaign)].concat()
    }
}
