//! Initiative, attacks and Turn Undead at the table: the terms of each roll, and its telling.

use super::{
    Class, M74, Stat, checks,
    combat::{self, Turning},
    hazards::Drain,
    monsters,
};
use crate::{
    commands::hazards::drain::HIT_DICE,
    content::{DAY, Item, MonsterKind, duration},
    dice::Keep,
    engine::{Blow, Strike, Swing, Terms, Threat, blow},
    language::prelude::*,
    model::{Creature, Foe},
};

const UNDEAD: Param<Who> = Param::one("target", Among::Opponents, "Turn which?");

pub(super) fn commands() -> Vec<Command<M74>> {
    let help = "A cleric's magic attack against one undead's HP.";
    vec![
        Command::new(Group::Fight, "turn-undead", &[&Param::BEARER, &UNDEAD], help, turn_undead)
            .key('T', &[(Spot::Fight, 11)])
            .when(When::InFight),
    ]
}

impl Character<M74> {
    /// Before any magic.
    pub fn attack_with(&self, weapon: Option<&Item>, missile: bool, paired: bool) -> Terms {
        let light = weapon.and_then(Item::weapon).is_some_and(|weapon| weapon.light);
        let nimble =
            self.build.class == Class::Fighter && light && self.bonus(Stat::Dex) > self.bonus(Stat::Str);
        let shared = Sum::default().plus(self.build.fighter_bonus(), "fighter");
        let bonus = self.level_and(if missile || nimble { Stat::Dex } else { Stat::Str }).and(shared.clone());
        let dice = match weapon {
            _ if paired => Pool { keep: Keep::Highest(1), ..Pool::d6(2) },
            None if !missile => Pool::new(1, 3),
            _ => Pool::D6,
        };
        let damage = Sum::default().plus(if missile { 0 } else { self.bonus(Stat::Str) }, "STR").and(shared);
        Terms::new(bonus.plus(if paired { -2 } else { 0 }, "two weapons"), dice, damage)
    }
}

impl Campaign<M74> {
    /// Each attack that a swing makes: one, or two with a pair of weapons.
    pub fn attacks(&self, swing: &Swing) -> Result<Vec<Terms>, Refusal> {
        let first = swing.weapons.first();
        let attacks = match self.creature(swing.by)? {
            Creature::Monster(foe) => {
                let bonus = monsters::attack(&foe.monster, if swing.missile { Stat::Dex } else { Stat::Str });
                let (dice, damage) =
                    monsters::damage(&foe.monster, swing.missile, self.settings.printed_damage.0);
                vec![(Terms::new(bonus, dice, damage), first)]
            }
            Creature::Character(character) if swing.weapons.len() > 1 => {
                let mut weapons: Vec<_> = swing.weapons.iter().collect();
                weapons.sort_by_key(|item| -item.bonus.get());
                weapons.truncate(self.rule_settings.two_weapon_attacks.get() as usize);
                weapons
                    .into_iter()
                    .map(|item| (character.attack_with(Some(item), false, true), Some(item)))
                    .collect()
            }
            Creature::Character(character) => {
                vec![(character.attack_with(first, swing.missile, false), first)]
            }
        };
        attacks.into_iter().map(|(terms, weapon)| swing.complete(self, terms, weapon)).collect()
    }

    /// Nothing, for anyone but a cleric.
    pub fn turnings_left(&self, id: Id) -> Option<i64> {
        match self.creature(id).ok()? {
            Creature::Character(one) => (one.build.class == Class::Cleric).then(|| one.turnings_left()),
            Creature::Monster(Foe { monster, turnings_used, .. }) => {
                let daily =
                    super::build::turnings_a_day(monster.levels.get(), monsters::bonus(monster, Stat::Mind));
                (monsters::class(monster) == Some(Class::Cleric))
                    .then(|| (daily.total() - turnings_used.get()).max(0))
            }
        }
    }

    /// What a magic attack on them must beat.
    pub fn magic_defence(&self, id: Id) -> Result<i64, Refusal> {
        Ok(10 + self.hit_dice(id)?.dice() + self.mind_bonus(id)?)
    }

    pub fn mind_bonus(&self, id: Id) -> Result<i64, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => character.bonus(Stat::Mind),
            Creature::Monster(foe) => {
                foe.modifiers().mind().map_or(monsters::bonus(&foe.monster, Stat::Mind), |mind| {
                    super::build::stat_bonus(mind.get())
                })
            }
        })
    }

    pub fn magic_attack(&self, id: Id) -> Result<Sum, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => character.magic_attack(),
            Creature::Monster(foe) => monsters::attack(&foe.monster, Stat::Mind)
                .and(foe.modifiers().sum(|modifiers| modifiers.attack)),
        })
    }

    pub fn initiative_bonus(&self, id: Id) -> Result<i64, Refusal> {
        Ok(match self.creature(id)? {
            Creature::Character(character) => character.bonus(Stat::Dex),
            Creature::Monster(foe) => monsters::bonus(&foe.monster, Stat::Dex),
        })
    }
}

impl Character<M74> {
    pub fn magic_attack(&self) -> Sum {
        self.level_and(Stat::Mind).and(self.modifiers().sum(|modifiers| modifiers.attack))
    }
}

fn turn_undead(play: &mut Play<M74>, args: &Args) -> Played {
    let (id, target) = (args.id(Param::BEARER)?, args.id(UNDEAD)?);
    let (name, undead) = (play.name_of(id), play.name_of(target));
    let Some(left) = play.turnings_left(id) else {
        refuse!("Only a cleric can turn undead, and {name} is not one.")
    };
    play.must_be_able(id, "turn undead")?;
    if left == 0 {
        refuse!(
            "{name} has no uses of Turn Undead left. A night's rest restores them, and so does a day without one."
        );
    }
    if play.monster(target).is_none_or(|foe| foe.monster.kind != MonsterKind::Undead) {
        refuse!("{undead} is not undead.");
    }
    play.must_be_alive(target, "be turned")?;
    play.begin_fight();
    let (bonus, hp) = (play.magic_attack(id)?, play.vitals(target)?.hp);
    let about = format!("of {undead} ({} to destroy)", combat::destruction(bonus.total(), hp).chance()?);
    let (verdict, turning) = combat::turn_undead(play, id, bonus.total(), target, &about)?;
    match play.monster_mut(id) {
        Some(foe) => foe.turnings_used.shift(1),
        None => play.build_mut(id)?.turnings_used.shift(1),
    }
    let outcome = match turning {
        Turning::Fails => "fails to turn",
        Turning::Flees => "turns",
        Turning::Destroyed => "destroys",
    };
    tell!(play, "{} {outcome} {}: {} left.", id, target, counted(left - 1, "use"))
        .detail(format!("{} against {hp} HP", bonus.judged(verdict)));
    Ok(())
}

impl Combat for M74 {
    const CRITICAL_HITS: bool = true;
    const WARDS_STOP_CONJURED: bool = true;

    /// Characters roll for themselves, and monsters once for each kind.
    fn initiative(play: &mut Play<Self>, newcomers: &[Id]) -> Played {
        let settled =
            play.fight()?.order.iter().filter(|combatant| {
                play.monster(combatant.id).is_some() && !newcomers.contains(&combatant.id)
            });
        let mut by_kind: std::collections::BTreeMap<_, _> = settled
            .map(|combatant| ((combatant.kind.clone(), combatant.side), combatant.initiative))
            .collect();
        let mut rolls = Vec::new();
        for &id in newcomers {
            let dex = play.initiative_bonus(id)?;
            let kind = play.monster(id).map(|foe| (foe.monster.name.clone(), play.side(id)));
            let total = match kind.as_ref().and_then(|kind| by_kind.get(kind)) {
                Some(total) => *total,
                None => {
                    let name = kind.clone().map_or_else(|| play.name_of(id), |(kind, _)| kind);
                    let roll = play
                        .throw(
                            Hand::Of(id),
                            Why("initiative", &format!("{name}'s initiative")),
                            combat::INITIATIVE,
                        )?
                        .total;
                    rolls.push(format!("{name} {}", Sum::default().plus(dex, "DEX").after(roll)));
                    Bounded::clamped(roll + dex)
                }
            };
            by_kind.extend(kind.map(|kind| (kind, total)));
            let combatant = play.combatant_mut(id)?;
            (combatant.initiative, combatant.tiebreak) = (total, Bonus::clamped(dex));
        }
        if !rolls.is_empty() {
            tell!(play, "Initiative.").detail(rolls.join(", ")).secret();
        }
        Ok(())
    }

    fn attack(play: &mut Play<Self>, swing: &Swing, targets: &[Id]) -> Played {
        for (nth, terms) in play.attacks(swing)?.into_iter().enumerate() {
            let standing = targets.iter().copied().find(|id| nth == 0 || play.status(*id) == Status::Ok);
            let Some(target) = standing else { break };
            let name = if nth == 0 { "attack" } else { "second attack" };
            let strike = Strike::of(swing, name, terms, play.monster_of(target));
            if let Blow::Stopped = blow(play, &strike, target)? {
                break;
            }
        }
        Ok(())
    }

    fn saves(play: &mut Play<Self>, id: Id, threat: Threat) -> Played<bool> {
        checks::save(
            play,
            id,
            Stat::against(threat.danger),
            threat.strength,
            Sum::default().plus(-threat.penalty, "spell"),
        )
    }

    fn drain(play: &mut Play<Self>, id: Id, levels: i64, hit_dice: Option<i64>) -> Played {
        let days = hit_dice.ok_or(Refusal::Lacks(HIT_DICE.spec.key))?;
        let clock = play.clock;
        let character = play.character_mut(id)?;
        (0..levels).for_each(|_| Drain::deepen(&mut character.build.drain, clock, days));
        let drained = character.build.drained();
        tell!(
            play,
            "{} is drained of {}: -{drained} on attacks, checks and saves.",
            id,
            counted(levels, "level")
        )
        .detail(format!("each returns after {}", duration(days * DAY)))
        .topic(Topic::Maiming);
        Ok(())
    }
}
