//! Initiative, attacks and energy drain in a real 1974 fight, and the calls to the house rules.
//!
//! This file works out the terms of each roll and tells the result. The arithmetic that the forecast shares
//! is in `combat.rs`.

use super::{
    Ability, Original, Save,
    build::{class_of, is_martial},
    chops, combat, dying, monsters, saves, shields,
};
use crate::{
    core::{
        commands::fight::attack::ATTACK,
        content::{HouseRule, Item, MonsterKind, RuleValue},
        engine::{AttackTerms, Blow, Strike, Swing, Threat, blow},
        language::prelude::*,
        model::{Alignment, Creature, Rank},
        rules::shared,
    },
    values::Damage,
};

/// The terms of a character's attack, before any magic.
pub(super) fn character_attack(
    campaign: &Campaign,
    character: &Character,
    weapon: Option<&Item>,
    missile: bool,
) -> AttackTerms {
    let (class, build) = (class_of(campaign, character), character.original());
    let race = build.race(campaign);
    let with_strength = campaign.original_settings().strength_to_hit.0;
    let base = Sum::of(class.to_hit(build.level(), with_strength), format!("at level {}", build.level()));
    let strength = if missile { 0 } else { campaign.stat_bonus(build.scores.get(Ability::Str)) };
    let bonus = if missile {
        // A table's own `stat-bonus` takes the place of the text's table for DEX.
        let by_text = (!campaign.is_rule_changed(HouseRule::StatBonus)).then(|| build.scores.missile_bonus());
        base.plus(by_text.unwrap_or_else(|| campaign.stat_bonus(build.scores.get(Ability::Dex))), "DEX")
            .plus(race.missile_bonus.get(), race.name.clone())
    } else {
        base.plus(
            strength + i64::from(with_strength && class.martial && build.scores.get(Ability::Str) >= 15),
            "STR",
        )
    };
    // Every hit deals a d6 by the text. Where weapons differ, bare hands deal less than the least of them.
    let bare_hands = if *campaign.rule(HouseRule::WeaponDamage) == RuleValue::ByWeapon && !missile {
        Pool::new(1, 3)
    } else {
        Pool::D6
    };
    let damage =
        weapon.map_or(Damage { pool: bare_hands, bonus: 0 }, |weapon| campaign.weapon_damage(weapon));
    let of_class = class.weapon_bonus(build.level(), build.scores);
    AttackTerms::new(
        bonus.and(of_class.clone()),
        damage.pool,
        Sum::default().plus(damage.bonus, "").plus(strength, "STR").and(of_class),
    )
}

/// Whether Protection from Evil works against a creature. It does against chaotic characters, and against all
/// monsters but animals and the lawful.
pub(super) fn is_evil(campaign: &Campaign, id: Id) -> bool {
    match campaign.creature(id) {
        Ok(Creature::Character(character)) => character.alignment == Some(Alignment::Chaos),
        Ok(Creature::Monster(foe)) => foe.monster.kind != MonsterKind::Animal && !foe.monster.lawful,
        Err(_) => false,
    }
}

/// The terms of an attack, apart from anything that depends on its target.
pub(super) fn attack_terms(campaign: &Campaign, swing: &Swing) -> Result<AttackTerms, Refusal> {
    let terms = match campaign.creature(swing.by)? {
        Creature::Character(character) => {
            character_attack(campaign, character, swing.weapons.first(), swing.missile)
        }
        Creature::Monster(foe) => {
            let damage = monsters::damage(&foe.monster, swing.nth, campaign.settings.printed_damage.0);
            let added = Sum::default().plus(damage.bonus, "");
            AttackTerms::new(monsters::attack_bonus(&foe.monster), damage.pool, added)
        }
    };
    swing.complete(campaign, terms, swing.weapons.first())
}

/// The terms of an attack on `target`, with any ward that the target has against good or evil.
pub(super) fn attack_terms_against(
    campaign: &Campaign,
    swing: &Swing,
    target: Id,
) -> Result<AttackTerms, Refusal> {
    let mut terms = attack_terms(campaign, swing)?;
    let effects = campaign.creature(target)?.modifiers();
    let ward = if is_evil(campaign, swing.by) {
        effects.sum(|modifiers| modifiers.evil_foes)
    } else {
        effects.sum(|modifiers| modifiers.good_foes)
    };
    terms.bonus = terms.bonus.and(ward);
    Ok(terms)
}

/// Whether the swing can be made from where the attacker stands.
pub(super) fn can_reach(campaign: &Campaign, swing: &Swing) -> bool {
    swing.missile
        || campaign.rank(swing.by) == Rank::Front
        || swing.weapons.first().and_then(Item::weapon).is_some_and(|weapon| weapon.reach)
}

/// Makes one attack, and records the opening if a Gruesome Chop may follow it.
fn strike(play: &mut Play, swing: &Swing, target: Id) -> Played {
    let strike =
        Strike::of(swing, "attack", attack_terms_against(play, swing, target)?, play.monster_of(target));
    let Blow::Hit(verdict, rolled) = blow(play, &strike, target)? else { return Ok(()) };

    let earned = combat::earns_chop(verdict, strike.attack, rolled);
    // When the players only said "hit", the die may have shown a 20, so the opening is kept but not offered.
    if is_martial(play, swing.by) && (earned || verdict.natural.is_none()) {
        chops::add_opening(play, target, Some(swing.by), earned);
    }
    Ok(())
}

/// Offers a last attack for each foe that was killed on tied initiative before it could strike.
fn falling_strikes(campaign: &Campaign) -> Vec<Offer> {
    let falling = campaign
        .original_state()
        .simultaneous
        .iter()
        .filter(|id| Original.strikes_in_falling(campaign, **id));
    let offer = |id: &Id| Offer {
        text: format!("{} strikes as it falls", campaign.name_of(*id)),
        action: Action { anyway: true, ..Action::new(ATTACK).naming(Param::CREATURES, *id) },
    };
    falling.map(offer).collect_vec()
}

/// For each character in turn, offers a shield to splinter or to ready, and then a fate if they are dying.
fn character_offers(campaign: &Campaign) -> Vec<Offer> {
    let mut offers = Vec::new();
    for (id, character) in campaign.roster(&[Standing::Present, Standing::Absent, Standing::Foe]) {
        offers.extend(shields::offers(campaign, id, character));
        offers.extend(dying::offer(id, character));
    }
    offers
}

/// Each side rolls one d6. A latecomer takes the roll that its side already has.
fn roll_initiative(play: &mut Play, rolling: &[Id]) -> Played {
    if let Some((party, foes)) = shared::roll_initiative_by_sides(play, rolling, combat::INITIATIVE)? {
        let mut simultaneous = play.on_side(Side::Foes);
        simultaneous.retain(|id| party == foes && play.can_act(*id));
        play.original_state_mut().simultaneous = simultaneous;
        shared::tell_first_side(play, party, foes, "Both sides act at once.");
    }
    Ok(())
}

impl Combat for Original {
    fn has_wild_shots(&self) -> bool {
        true
    }

    fn initiative(&self, play: &mut Play, newcomers: &[Id]) -> Played {
        for &id in newcomers {
            shields::note_joining_fight(play, id);
        }
        // If everyone is a newcomer, the fight is new, and no chop can follow a hit from before it.
        if newcomers.len() == play.fight()?.order.len() {
            play.original_state_mut().openings.clear();
        }
        roll_initiative(play, newcomers)
    }

    fn new_round(&self, play: &mut Play) -> Played {
        let everyone = play.fight()?.order.iter().map(|combatant| combatant.id).collect_vec();
        roll_initiative(play, &everyone)
    }

    fn attack(&self, play: &mut Play, swing: &Swing, targets: &[Id]) -> Played {
        if !can_reach(play, swing) {
            let name = play.name_of(swing.by);
            play.refuse_unless_overruled(format!(
                "{name} is in the second rank, where only spears, pikes, halberds, pole arms and missiles reach. Step up with: rank {name} front"
            ))?;
        }
        play.original_state_mut().simultaneous.retain(|id| *id != swing.by);
        let attacks = play.monster(swing.by).map_or(1, |foe| monsters::attacks(&foe.monster, foe.vitals()));
        for (nth, target) in targets.iter().take(attacks as usize).enumerate() {
            strike(play, &Swing { nth, ..swing.clone() }, *target)?;
        }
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

    fn struck(&self, play: &mut Play, id: Id, harm: &Harm) -> Played {
        chops::note_harm(play, id, harm);
        shields::note_hit(play, id, harm);
        Ok(())
    }

    fn hit_inflicts(&self, play: &mut Play, id: Id, condition: &str) -> Played {
        shields::note_condition(play, id, condition);
        Ok(())
    }

    fn strikes_in_falling(&self, campaign: &Campaign, id: Id) -> bool {
        !campaign.is_helpless(id)
            && campaign.original_state().simultaneous.contains(&id)
            && campaign.status(id) == Status::Dead
    }

    /// A monster with a neck wound must save against death to use its breath.
    fn draws_breath(&self, play: &mut Play, id: Id) -> Played<bool> {
        Ok(play.creature(id)?.modifiers().with(|modifiers| modifiers.choked).is_none()
            || saves::roll(play, id, Save::Death, Sum::default())?)
    }

    fn saves(&self, play: &mut Play, id: Id, threat: Threat) -> Played<bool> {
        saves::roll(play, id, Save::against(threat.danger), Sum::default().plus(-threat.penalty, "spell"))
    }

    fn drain(&self, play: &mut Play, id: Id, levels: i64, _hit_dice: Option<i64>) -> Played {
        let character = play.character(id)?;
        let (old_level, hp) = (character.original().level(), character.original().vitals().hp);
        let xp = class_of(play, character).xp_for((old_level - levels).max(1));
        // The hit is put back after the drain, even a fatal one, so that a shield can still cancel both.
        let hit = character.original().hit_with_drain(play.now());
        let build = play.original_build_mut(id)?;
        let Some(drained) = combat::drain(old_level, build.career.hp.get(), levels) else {
            build.slay();
            build.last_hit = hit;
            return play.report_health(id, "is drained of life", "");
        };
        build.career.level = Level::clamped(drained.level);
        build.career.xp = Amount::clamped(xp);
        build.career.hp = Bounded::clamped(drained.max_hp);
        build.set_hp(hp);
        build.last_hit = hit;
        play.report_health(
            id,
            &format!("is drained to level {}", drained.level),
            &format!("XP falls to {xp}"),
        )?;
        // The players do not know a foe's level, so its loss is kept secret.
        if !play.is_friend(id)
            && let Some(event) = play.events.last_mut()
        {
            event.secret();
        }
        play.set_last_topic(Topic::Maiming);
        Ok(())
    }

    fn offers(&self, campaign: &Campaign) -> Vec<Offer> {
        [character_offers(campaign), chops::offers(campaign), falling_strikes(campaign)].concat()
    }
}
