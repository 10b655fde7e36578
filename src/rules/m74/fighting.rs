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
    model::Creature,
};

const UNDEAD: Param<Who> = Param::one("target", Among::Opponents, "Turn which?");

pub(super) fn commands() -> Vec<Command<M74>> {
    let help = "A cleric's magic attack against one undead's HP.";
    vec![
        Command::new(Group::Fight, "turn-undead", &[&Param::CHARACTER, &UNDEAD], help, turn_undead)
            .key('T', &[(Spot::Fight, 11)])
            .when(When::InFight),
    ]
}

impl Character<M74> {
    pub fn attack_with(&self, weapon: Option<&Item>, missile: bool, paired: bool) -> Terms {
        let light = weapon.and_then(Item::weapon).is_some_and(|weapon| weapon.light);
        let nimble =
            self.build.class == Class::Fighter && light && self.bonus(Stat::Dex) > self.bonus(Stat::Str);
        let shared = Sum::default()
            .plus(self.build.fighter_bonus(), "fighter")
            .plus(weapon.map_or(0, |item| item.bonus.get()), "magic");
        let bonus = self.level_and(if missile || nimble { Stat::Dex } else { Stat::Str }).and(shared.clone());
        Terms {
            bonus: bonus
                .plus(if paired { -2 } else { 0 }, "two weapons")
                .and(self.modifiers().sum(|modifiers| modifiers.attack)),
            dice: match weapon {
                _ if paired => Pool { keep: Keep::Highest(1), ..Pool::d6(2) },
                None if !missile => Pool::new(1, 3),
                _ => Pool::D6,
            },
            damage: Sum::default().plus(if missile { 0 } else { self.bonus(Stat::Str) }, "STR").and(shared),
        }
    }
}

impl Campaign<M74> {
    /// Each attack that a swing makes: one, or two with a pair of weapons.
    pub fn attacks(&self, swing: &Swing) -> Result<Vec<Terms>, Refusal> {
        let mut attacks = match self.creature(swing.by)? {
            Creature::Monster(foe) => {
                let bonus = monsters::attack(&foe.monster, if swing.missile { Stat::Dex } else { Stat::Str });
                let (dice, damage) = monsters::damage(&foe.monster, swing.missile);
                vec![Terms {
                    bonus: bonus.and(foe.modifiers().sum(|modifiers| modifiers.attack)),
                    dice,
                    damage,
                }]
            }
            Creature::Character(character) if swing.weapons.len() > 1 => {
                let mut weapons: Vec<_> = swing.weapons.iter().collect();
                weapons.sort_by_key(|item| -item.bonus.get());
                weapons.truncate(self.rule_settings.two_weapon_attacks.get() as usize);
                weapons.into_iter().map(|item| character.attack_with(Some(item), false, true)).collect()
            }
            Creature::Character(character) => {
                vec![swing.with_shot(character.attack_with(swing.weapons.first(), swing.missile, false))]
            }
        };
        for terms in &mut attacks {
            terms.bonus = std::mem::take(&mut terms.bonus).plus(swing.adjust, "referee");
        }
        Ok(attacks)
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
    let (id, target) = (args.id(Param::CHARACTER)?, args.id(UNDEAD)?);
    let (cleric, undead) = (play.character(id)?, play.name_of(target));
    let (name, left) = (cleric.name.clone(), cleric.turnings_left());
    if cleric.build.class != Class::Cleric {
        refuse!("Only a cleric can turn undead, and {name} is a {}.", cleric.build.class);
    }
    play.must_be_able(id, "turn undead")?;
    if left == 0 {
        refuse!("{name} has no uses of Turn Undead left. A night's rest restores them.");
    }
    if play.monster(target).is_none_or(|foe| foe.monster.kind != MonsterKind::Undead) {
        refuse!("{undead} is not undead.");
    }
    play.must_be_alive(target, "be turned")?;
    play.begin_fight();
    let (bonus, hp) = (play.magic_attack(id)?, play.vitals(target)?.hp);
    let about = format!("of {undead} ({} to destroy)", combat::destruction(bonus.total(), hp).chance()?);
    let (verdict, turning) = combat::turn_undead(play, id, bonus.total(), target, &about)?;
    play.build_mut(id)?.turnings_used.shift(1);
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

    /// Characters roll for themselves, and monsters once for each kind.
    fn initiative(play: &mut Play<Self>, newcomers: &[Id]) -> Played {
        let settled =
            play.fight()?.order.iter().filter(|combatant| {
                play.monster(combatant.id).is_some() && !newcomers.contains(&combatant.id)
            });
        let mut by_kind: std::collections::BTreeMap<_, _> =
            settled.map(|combatant| (combatant.kind.clone(), combatant.initiative)).collect();
        let mut rolls = Vec::new();
        for &id in newcomers {
            let dex = play.initiative_bonus(id)?;
            let kind = play.monster(id).map(|foe| foe.monster.name.clone());
            let total = match kind.as_ref().and_then(|kind| by_kind.get(kind)) {
                Some(total) => *total,
                None => {
                    let name = kind.clone().unwrap_or_else(|| play.name_of(id));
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
            if let Blow::Stopped = blow(play, &Strike::of(swing, name, terms), target)? {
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
        .topic(Topic::Warning);
        Ok(())
    }
}
