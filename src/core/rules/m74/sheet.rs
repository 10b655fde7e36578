//! The rows of a Microlite74 character's sheet, and the same figures as JSON.

use serde_json::json;

use super::{
    Build, M74, Stat,
    bonuses::{character_bonus, check_bonus, current_score, magic_attack, save_bonus, spell_dc},
    combat_actions::character_attack,
    turn_undead::{turnings_a_day, turnings_left},
};
use crate::{
    core::{
        content::{Item, Spell, SpellList, Weapon},
        engine::AttackTerms,
        language::prelude::*,
        model::{Creature, Rank, SECOND_RANK},
    },
    values::duration,
};

/// The readied weapon with the highest bonus among those for missile attacks, or among those for melee.
fn best_weapon(character: &Character, missile: bool) -> Option<&Item> {
    let fits = |weapon: &Weapon| if missile { weapon.missile || weapon.thrown } else { !weapon.missile };
    let weapons = character.pack.gear.weapons().into_iter();
    weapons.filter(|item| item.weapon().is_some_and(fits)).min_by_key(|item| -item.bonus.get())
}

/// The terms of the character's melee attack and of their missile attack, in that order.
fn attacks(campaign: &Campaign, character: &Character) -> [AttackTerms; 2] {
    let has_two_weapons = character.pack.gear.weapons().len() > 1;
    [false, true].map(|missile| {
        let weapon = best_weapon(character, missile);
        let terms = character_attack(campaign, character, weapon, missile, !missile && has_two_weapons);
        terms.as_on_sheet(campaign, character, weapon, missile)
    })
}

/// The damage of the melee attack, or of the missile attack if only a missile weapon is readied.
fn damage_row(character: &Character, melee: &AttackTerms, missile: &AttackTerms) -> Row {
    let [melee_weapon, missile_weapon] = [false, true].map(|missile| best_weapon(character, missile));
    let (terms, weapon) = match (melee_weapon, missile_weapon) {
        (None, Some(item)) => (missile, item.name.as_str()),
        _ if character.pack.gear.weapons().len() > 1 => (melee, "the higher die, with two weapons"),
        (item, _) => (melee, item.map_or("bare hands", |item| &item.name)),
    };
    let added = terms.damage.to_string();
    let note = if added.is_empty() { weapon.to_owned() } else { format!("{weapon}: {added}") };
    Row::new("Damage", terms.damage_dice(), note)
}

fn xp_row(campaign: &Campaign, build: &Build) -> Row {
    let progress = format!("{}/{}", build.xp, build.xp_needed(campaign));
    match build.levels_earned.get() {
        0 if build.level_reached() >= build.level_cap(campaign) => {
            Row::new("XP", build.xp, "at the level cap")
        }
        0 => Row::new("XP", progress, format!("for level {}", build.level.get() + 1)),
        earned => Row::new(
            "XP",
            format!("{} earned", counted(earned, "level")),
            format!("and {progress} for the next"),
        ),
    }
}

fn combat_rows(campaign: &Campaign, character: &Character) -> Vec<Row> {
    let (build, creature) = (character.m74(), Creature::Character(character));
    let [melee, missile] = attacks(campaign, character);
    let ((base, base_label), die) = (build.base_hp(), build.class(campaign).hit_die());
    let dice = if die.pool.count == 1 && die.bonus == 0 {
        format!("on {}d{}", build.level, die.pool.sides)
    } else {
        format!("from {} × {die}", build.level)
    };
    let hp = Sum::of(base, base_label)
        .plus(build.hit_dice.get(), dice)
        .plus(-build.wounds.get(), "wounds")
        .plus(-build.spell_cost.get(), "spells");
    let mut rows = vec![
        Row::new("HP", format!("{}/{}", build.hp(), build.max_hp()), hp),
        Row::total("AC", &creature.armour_class(campaign)),
        Row::bonus("Melee", &melee.bonus),
        Row::bonus("Missile", &missile.bonus),
        Row::bonus("Magic", &magic_attack(campaign, &creature)),
        damage_row(character, &melee, &missile),
    ];
    if build.class(campaign).spells.is_some() {
        rows.push(Row::total("Spell DC", &spell_dc(campaign, character)));
    }
    if let Some(left) = turnings_left(campaign, &creature) {
        let daily = turnings_a_day(build.level.get(), character_bonus(campaign, character, Stat::Mind));
        rows.push(Row::new("Turning", format!("{left} left"), format!("{daily} a day")));
    }
    rows.push(xp_row(campaign, build));
    rows
}

fn spell_rows(campaign: &Campaign, build: &Build) -> Vec<Row> {
    let row = |spell: &Spell| {
        let (symbol, signature) =
            if build.signatures.contains(&spell.name) { (" ♦", "Signature. ") } else { ("", "") };
        let text = match build.why_not_castable(campaign, spell) {
            Some(reason) => format!("Cannot be cast: {reason}."),
            None => signature.to_owned() + &spell.normal().described(build.level.get()),
        };
        let reverse =
            spell.reversed().map(|reverse| format!(" Reversed: {}.", reverse.name)).unwrap_or_default();
        Row::new(
            format!("{}{symbol}", spell.name),
            format!("{} HP", build.cost(campaign, spell)),
            text + &reverse,
        )
    };
    let known = build.known_spells(campaign);
    let mut rows = known.iter().copied().map(row).collect_vec();
    for name in &build.book {
        if known.iter().all(|spell| spell.name != *name) {
            rows.push(Row::new(name, "", "Not on their list."));
        }
    }
    if !build.possible_signatures(campaign).is_empty() {
        rows.push(Row::prose("A signature spell is still to be chosen."));
    }
    rows
}

impl Sheets for M74 {
    fn marks(&self, _: &Campaign, character: &Character) -> Vec<String> {
        let build = character.m74();
        let marks = [
            (build.str_damage.get() > 0 && build.strength() > 0)
                .then(|| format!("STR -{}", build.str_damage)),
            (build.drained() > 0).then(|| format!("drained {}", build.drained())),
            build.exposure.as_ref().map(|exposure| exposure.cause().to_owned()),
            (build.rank == Rank::Second).then(|| SECOND_RANK.into()),
        ];
        marks.into_iter().flatten().collect_vec()
    }

    fn sections(&self, campaign: &Campaign, character: &Character) -> Vec<Section> {
        let (build, creature) = (character.m74(), Creature::Character(character));
        let scores = Stat::ALL.iter().map(|&stat| {
            let (undamaged, current) = (build.scores.get(stat), current_score(character, stat));
            let score =
                if undamaged == current { current.to_string() } else { format!("{current}/{undamaged}") };
            Row::new(stat.label(), score, format!("{:+}", character_bonus(campaign, character, stat)))
        });
        let saves =
            Stat::ALL.iter().map(|stat| Row::bonus(stat.label(), &save_bonus(campaign, &creature, *stat)));
        let [whole, half] = [true, false].map(|in_class| check_bonus(&creature, in_class).total());
        let check = Row::new("Check", format!("{whole:+}"), format!("in the class's field, else {half:+}"));
        let drain = build.drain.as_ref().map(|drain| {
            let wait = duration(campaign.clock.until(drain.oldest_returns));
            Row::new("drained", drain.levels(), format!("one returns in {wait}"))
        });
        let exposure = build.exposure.as_ref().map(|exposure| {
            Row::new(exposure.cause(), "", format!("the next STR save is DC {}", exposure.dc))
        });
        vec![
            Part::Scores.with(scores),
            Part::Combat.with(combat_rows(campaign, character)),
            Part::Effects.with(drain.into_iter().chain(exposure)),
            Part::Spells.with(spell_rows(campaign, build)),
            Part::Saves.with(saves.chain([check])),
            Part::Traits.with(campaign.talent_rows(character)),
        ]
    }

    fn tallies(&self, campaign: &Campaign, character: &Character) -> Vec<Row> {
        let build = character.m74();
        let mut rows = vec![Row::tally("Wounds", build.wounds.get(), "")];
        if build.class(campaign).spells.is_some() {
            rows.push(Row::tally("Spell cost", build.spell_cost.get(), "only rest restores it"));
        }
        rows.push(Row::tally("STR lost", build.str_damage.get(), ""));
        rows.push(Row::tally("XP gained", 0, ""));
        rows
    }

    fn facts(&self, campaign: &Campaign, character: &Character) -> serde_json::Value {
        let (build, creature) = (character.m74(), Creature::Character(character));
        let [melee, missile] = attacks(campaign, character);
        let spells = match build.class(campaign).spells {
            Some(SpellList::Divine) => build.castable(campaign).map(|spell| spell.name.clone()).collect_vec(),
            _ => build.book.clone(),
        };
        let magic = magic_attack(campaign, &creature).total();
        let mut facts = json!({
            "scores": build.scores,
            "attack": { "melee": melee.bonus.total(), "missile": missile.bonus.total(), "magic": magic },
            "wounds": build.wounds,
            "spell_cost": build.spell_cost,
            "str_damage": build.str_damage,
            "drained": build.drained(),
            "spells": spells,
            "signatures": build.signatures,
            "rank": build.rank,
        });
        if let Some(left) = turnings_left(campaign, &creature) {
            facts["turn_uses"] = left.into();
        }
        facts
    }
}
