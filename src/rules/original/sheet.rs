//! A 1974 character as the sheet and the JSON show it.

use serde_json::json;

use super::{
    Ability, Original, Save,
    combat::{Turning, turning},
    movement::Movement,
    sorcery,
    turning::UNDEAD,
};
use crate::{
    content::{Damage, Item, Spell, SpellList, Weapon, duration},
    engine::{Page, Terms},
    language::prelude::*,
    model::{Creature, Rank},
};

/// The melee and missile attacks, with what is in hand.
fn attacks(campaign: &Campaign<Original>, character: &Character<Original>) -> [Terms; 2] {
    let weapons = character.pack.gear.weapons();
    [false, true].map(|missile| {
        let fits = |weapon: &Weapon| weapon.missile == missile || weapon.thrown;
        let weapon = weapons.iter().copied().find(|item| item.weapon().is_some_and(fits));
        campaign.attack_with(character, missile).as_on_sheet(campaign, character, weapon, missile)
    })
}

/// What the d20 must show, with every effect in force.
fn save_needs(campaign: &Campaign<Original>, character: &Character<Original>, save: Save) -> i64 {
    campaign.table_save(character, save) - character.modifiers().sum(|modifiers| modifiers.saves).total()
}

fn combat(campaign: &Campaign<Original>, character: &Character<Original>) -> Vec<Row> {
    let (class, build) = (campaign.class_of(character), &character.build);
    let [melee, missile] = attacks(campaign, character);
    let (vitals, movement, (pool, bonus)) =
        (build.vitals(), Movement::of(character), class.hit_dice(build.level()));
    let con = Some(build.scores.hp_per_die())
        .filter(|each| *each != 0)
        .map(|each| format!(", {each:+} a die for CON"));
    let hp = format!(
        "{} of {}{}",
        if build.level() == 1 { "maximum" } else { "best" },
        Damage { pool, bonus },
        con.unwrap_or_default()
    );
    let hp = if build.career.hp.get() < vitals.max_hp { "from the other class".to_owned() } else { hp };
    let weapon = character.pack.gear.weapons().first().copied();
    let (next, earned) = (build.level() + 1, campaign.levels_earned(character));
    let xp = match earned {
        _ if next > campaign.level_cap(character) => "at the level cap".to_owned(),
        0 => format!("level {next} at {}", class.xp_for(next)),
        _ if build.levelled_this_week.0 => "a level must wait".to_owned(),
        _ => format!("{} to take", counted(earned, "level")),
    };
    let mut rows = vec![
        Row::new("HP", format!("{}/{}", vitals.hp, vitals.max_hp), hp),
        Row::total("AC", &Creature::Character(character).armour_class()),
        Row::bonus("Melee", &melee.bonus),
        Row::bonus("Missile", &missile.bonus),
        Row::new(
            "Damage",
            if weapon.and_then(Item::weapon).is_some_and(|weapon| weapon.missile) {
                &missile
            } else {
                &melee
            }
            .damage_dice(),
            weapon.map_or("bare hands", |item| &item.name),
        ),
        Row::new("Move", movement.inches(), movement.reasons),
        Row::new("XP", build.career.xp, xp),
    ];
    let slots = campaign.slots_left(character).into_iter().zip(campaign.daily_slots(character));
    let slots: Vec<_> = slots.map(|(left, daily)| format!("{left}/{daily}")).collect();
    let levels =
        if slots.len() > 1 { format!("spell levels 1 to {}", slots.len()) } else { "spell level 1".into() };
    rows.extend(
        (!slots.is_empty()).then(|| Row::new("Slots", slots.join(" "), format!("left today, of {levels}"))),
    );
    rows
}

fn spells(campaign: &Campaign<Original>, character: &Character<Original>) -> Vec<Row> {
    let row = |spell: &Spell| {
        let version = spell.version(campaign.is_evil_cleric(character));
        Row::new(
            version.name,
            campaign.slot_note(character, spell),
            version.described(character.build.level()),
        )
    };
    let known = campaign.known_spells(character);
    let idle = character.build.book.iter().filter(|name| known.iter().all(|spell| spell.name != **name));
    known
        .iter()
        .copied()
        .map(row)
        .chain(idle.map(|name| {
            match campaign.library.spell(SpellList::Arcane, name).zip(character.build.other_career.as_ref()) {
                Some((spell, other)) => Row::new(
                    name,
                    format!("L{} after a switch", spell.level),
                    spell.upright().described(other.level.get()),
                ),
                None => Row::new(name, "", "In the book, and not castable now."),
            }
        }))
        .collect()
}

/// An elf's figures in the class that is not in use.
fn other_class(campaign: &Campaign<Original>, character: &Character<Original>) -> Option<Row> {
    let mut other = character.clone();
    std::mem::swap(&mut other.build.career, other.build.other_career.as_mut()?);
    let (class, career) = (campaign.class_of(&other), &other.build.career);
    let saves = Save::ALL.iter().map(|save| format!("{save} {}", save_needs(campaign, &other, *save)));
    let slots = campaign
        .daily_slots(&other)
        .into_iter()
        .zip(1..)
        .map(|(count, level)| format!("{count} of level {level}"));
    let slots =
        Some(listed(slots, "and")).filter(|slots| !slots.is_empty()).map(|slots| format!("; slots: {slots}"));
    let to_hit = class.to_hit(career.level.get(), campaign.rule_settings.strength_to_hit.0);
    Some(Row::new(
        "Also",
        format!("{} {}", class.label(), career.level),
        format!(
            "with {} XP; {to_hit:+} to hit; saves: {}{}",
            career.xp,
            saves.collect::<Vec<_>>().join(", "),
            slots.unwrap_or_default()
        ),
    ))
}

/// The house rules that are the player's to call on.
fn choices(campaign: &Campaign<Original>, character: &Character<Original>) -> Vec<Row> {
    let classes = || character.build.careers().map(|career| career.class(&campaign.library));
    let (martial, arcane) = (
        classes().any(|class| class.martial),
        classes().any(|class| class.spells == Some(SpellList::Arcane)),
    );
    let rules = [
        (
            martial,
            "Gruesome Chop",
            "On a natural 20 or a 6 for damage, say where it lands. A foe of no more hit dice must save or die.",
        ),
        (
            martial,
            "Splintered shield",
            "When you are hit, even after the damage is rolled, give up your shield and take none.",
        ),
        (
            arcane,
            "Diabolical bargain",
            "Cast any spell in your book without a slot. Save against spells, or lose 1 CHA for good.",
        ),
        (
            true,
            "Fate at 0 HP",
            "Save against death: unconscious if you pass, dead if you fail. Or roll for dismemberment, and live at 1 HP.",
        ),
    ];
    rules
        .into_iter()
        .filter(|(applies, ..)| *applies)
        .map(|(_, name, text)| Row::new(name, "", text))
        .collect()
}

fn traits(campaign: &Campaign<Original>, character: &Character<Original>) -> Vec<Row> {
    let (class, build) = (campaign.class_of(character), &character.build);
    let (level, scores) = (build.level(), build.scores);
    let mut rows = vec![Row::new("Title", class.title(level, campaign.is_evil_cleric(character)), "")];
    rows.extend(other_class(campaign, character));
    let chosen = match (build.languages.as_str(), scores.extra_languages()) {
        ("", 0) => None,
        ("", more) => Some(format!("{more} more for INT")),
        (chosen, _) => Some(chosen.to_owned()),
    };
    let native = ["Common"]
        .into_iter()
        .chain(character.alignment.map(|alignment| alignment.word()))
        .chain(build.race.languages().iter().copied());
    let (most, loyalty) = scores.leadership();
    let turns =
        UNDEAD.iter().zip(0..).filter(|_| campaign.can_turn(character)).filter_map(
            |(name, row)| match turning(level, row) {
                Turning::Impossible => None,
                outcome => Some(format!("{name}\u{a0}{}", super::pages::turning_cell(outcome))),
            },
        );
    let lists = [
        ("Languages", native.map(str::to_owned).chain(chosen).collect::<Vec<_>>()),
        ("Turning", turns.collect()),
        ("Lost", build.injuries.iter().map(ToString::to_string).collect()),
        ("Chops", build.chops.iter().map(|chop| format!("{} ({})", chop.name, chop.like)).collect()),
        (
            "Senses",
            vec![format!(
                "noise {} in 6, secret doors {} in 6",
                build.race.hears_in_6(),
                build.race.finds_doors_in_6()
            )],
        ),
        ("Henchmen", vec![format!("up to {most}, at {loyalty:+} loyalty")]),
        ("Spending", vec![format!("{:+}% XP for {}", scores.xp_percent(class.prime), class.prime.label())]),
    ];
    rows.extend(
        lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(label, list)| Row::new(label, "", list.join(", "))),
    );
    rows.extend(Some(class.abilities(level)).filter(|text| !text.is_empty()).map(Row::prose));
    rows.extend(sorcery::consequences(build).iter().map(Row::prose));
    rows
}

impl Sheets for Original {
    fn marks(_: &Campaign<Self>, character: &Character<Self>) -> Vec<String> {
        let marks = [
            (Movement::of(character).inches() == 0, "overloaded"),
            (character.build.rank == Rank::Second, "2nd rank"),
        ];
        marks.into_iter().filter(|(applies, _)| *applies).map(|(_, mark)| mark.to_owned()).collect()
    }

    fn sections(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Section> {
        let build = &character.build;
        let save = |save: &Save| {
            let hardy = if build.race.hardiness() > 0 {
                format!(" + {} {}", build.race.hardiness(), build.race)
            } else {
                String::new()
            };
            let helped = Some(character.modifiers().sum(|modifiers| modifiers.saves))
                .filter(|sum| sum.total() != 0)
                .map(|sum| format!(", less {sum}"));
            let why = format!("or more, at level {}{hardy}{}", build.level(), helped.unwrap_or_default());
            Row::new(words::capitalised(save.word()), save_needs(campaign, character, *save), why)
        };
        let scribing = build.scribing.as_ref().map(|scribing| {
            Row::new("scribing", duration(campaign.clock.until(scribing.ready)), &scribing.spell)
        });
        vec![
            Part::Scores.with(
                Ability::ALL.iter().map(|ability| Row::new(ability.label(), build.scores.get(*ability), "")),
            ),
            Part::Combat.with(combat(campaign, character)),
            Part::Effects.with(scribing),
            Part::Spells.with(spells(campaign, character)),
            Part::Saves.with(Save::ALL.iter().map(save)),
            Part::Traits.with(traits(campaign, character)),
            Part::Choices.with(choices(campaign, character)),
        ]
    }

    fn tallies(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Row> {
        let tallies = [
            Some(Row::tally("Wounds", character.build.wounds.get(), "")),
            (!campaign.daily_slots(character).is_empty()).then(|| Row::tally("Spells cast", 0, "")),
            Some(Row::tally("Gold found", 0, "")),
            Some(Row::tally("XP gained", 0, "")),
        ];
        tallies.into_iter().flatten().collect()
    }

    fn facts(campaign: &Campaign<Self>, character: &Character<Self>) -> serde_json::Value {
        let (class, build) = (campaign.class_of(character), &character.build);
        let [melee, missile] = attacks(campaign, character);
        let spells = match class.spells {
            Some(SpellList::Divine) => {
                campaign.known_spells(character).into_iter().map(|spell| spell.name.clone()).collect()
            }
            _ => build.book.clone(),
        };
        let saves: serde_json::Map<_, _> = Save::ALL
            .iter()
            .map(|save| (save.to_string(), save_needs(campaign, character, *save).into()))
            .collect();
        json!({
            "title": class.title(build.level(), campaign.is_evil_cleric(character)),
            "scores": build.scores,
            "attack": { "melee": melee.bonus.total(), "missile": missile.bonus.total() },
            "wounds": build.vitals().wounds(),
            "move": Movement::of(character).inches(),
            "saves": saves,
            "slots_left": campaign.slots_left(character),
            "injuries": build.injuries,
            "spells": spells,
            "rank": build.rank,
        })
    }

    fn downtime(campaign: &Campaign<Self>, character: &Character<Self>) -> Vec<Row> {
        super::downtime::board_row(campaign, character)
    }

    fn pages(campaign: &Campaign<Self>) -> Vec<Page> {
        super::pages::pages(campaign)
    }

    fn notices(campaign: &Campaign<Self>) -> Vec<String> {
        let odds =
            (!campaign.party().is_empty()).then(|| format!("wander {} in 6", Self::wandering_in_6(campaign)));
        odds.into_iter()
            .chain(campaign.rule_state.prices.map(|prices| format!("prices ×{}", prices.factor)))
            .collect()
    }

    fn campaign_facts(campaign: &Campaign<Self>) -> serde_json::Value {
        serde_json::json!({ "wandering_in_6": Self::wandering_in_6(campaign), "price_factor": Self::price_factor(campaign, None) })
    }
}
