//! Reads what a power or a trap does: `dies`, `2d6 fire half`, `paralysed 2d4 turns`, `heals 1d6+1`.

use super::spells::AnyCondition;
use crate::{
    core::{
        content::{
            Affliction, Aim, MonsterPower, Power, SaveResult, SpellEffect, SpellEffectKind, SpellSave,
        },
        engine::prelude::*,
        language::{ArgInput, Param, reader},
    },
    values::{TimeSpan, quantity},
};

reader! {
    /// Reads a `Power`. A harmful one allows a save, unless it is plain damage or the text ends in `no save`.
    PowerText takes many words => Power,
    read_power,
    |power, _| power.described()
}

/// Reads a monster's touch or gaze: an affliction that the rule set settles, any other power, or `none`.
pub(super) fn read_monster_power(campaign: &Campaign, text: &str) -> Result<Option<MonsterPower>, Refusal> {
    if text::fold(text) == "none" {
        return Ok(None);
    }
    // The condition that an affliction brings has the affliction's word among its aliases.
    let affliction = |name: &str| {
        let condition = text::find_exact(name, &campaign.library.conditions)?;
        Affliction::ALL
            .iter()
            .copied()
            .find(|affliction| condition.aliases.iter().any(|alias| alias == affliction.word()))
    };
    if let Some(affliction) = affliction(text).or(text.parse().ok()) {
        return Ok(Some(MonsterPower::Affliction(affliction)));
    }
    let mut power = Param::<PowerText>::field("").read_alone(campaign, text)?;
    if let Some(SpellEffect { save: Some(save), condition: Some(condition), .. }) = &mut power.spell_effect {
        save.against = affliction(condition);
    }
    Ok(Some(MonsterPower::Power(Box::new(power))))
}

fn read_power(input: &mut ArgInput) -> Result<Power, Refusal> {
    let raw = input.raw.clone();
    let text = text::without_leading(
        &raw,
        &["be", "is", "take", "takes", "suffer", "suffers", "fall", "falls", "deals"],
    );
    let without_save = ["with no save", "no save"].iter().find_map(|end| text.strip_suffix(end));
    let text = without_save.map_or(text, |text| text.trim_end_matches([' ', ',']));
    input.remark_on_ranges(text);
    let save = without_save.is_none().then(SpellSave::default);
    let for_one_ally = |effect| {
        Power::of(SpellEffect { aim: Aim::Ally, most_targets: Some(Small::clamped(1)), ..effect }, None)
    };
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    Ok(match (text::fold(first).as_str(), rest) {
        ("half" | "halved", "" | "damage") => refuse!("Half of what? Give the damage, as in: 2d6 half"),
        ("dies" | "die" | "death" | "dead" | "killed" | "slain", "") => {
            Power::of(SpellEffect { save, ..SpellEffect::doing(SpellEffectKind::Slay, None) }, None)
        }
        ("flees" | "flee", "") => {
            Power::of(SpellEffect { save, ..SpellEffect::doing(SpellEffectKind::Rout, None) }, None)
        }
        ("heals" | "heal", _) => for_one_ally(SpellEffect::doing(
            SpellEffectKind::Heal,
            Some(&quantity(rest.to_lowercase().trim_end_matches("hp"))?),
        )),
        ("cures" | "cure", _) => for_one_ally(SpellEffect {
            cures: Some(rest.parse()?),
            ..SpellEffect::doing(SpellEffectKind::Cure, None)
        }),
        _ => match read_damage(text) {
            Some(effect) if save.is_none() => Power::of(SpellEffect { save, ..effect }, None),
            Some(effect) => Power::of(effect, None),
            None => read_condition(input, text, save)?,
        },
    })
}

/// Each way to split up to twelve words off the end of `text`, starting with none.
fn splits_from_end(text: &str) -> impl Iterator<Item = (&str, &str)> {
    [text.len()]
        .into_iter()
        .chain(text.rmatch_indices(' ').map(|(space, _)| space).take(12))
        .map(|space| text.split_at(space))
}

/// Reads dice and words about them, as in `2d6 fire half`. Returns `None` for any other text.
fn read_damage(text: &str) -> Option<SpellEffect> {
    const ABOUT_DAMAGE: &[&str] =
        &["half", "damage", "hp", "for", "on", "a", "save", "fire", "cold", "poison"];
    let is_about_damage =
        |rest: &str| rest.split([' ', ',']).all(|word| word.is_empty() || text::has_word(word, ABOUT_DAMAGE));
    let (dice, rest) = splits_from_end(text).find_map(|(dice, rest)| {
        let dice = quantity(dice.trim_end_matches(',')).ok()?;
        is_about_damage(rest).then_some((dice, rest))
    })?;
    let says = |word| text::has_word(rest, &[word]);
    let save = SpellSave {
        against: says("poison").then_some(Affliction::Poison),
        ..SpellSave::with_result(if says("half") { SaveResult::Half } else { SaveResult::Negates })
    };
    let save = (says("half") || says("save") || says("poison")).then_some(save);
    Some(SpellEffect {
        save,
        fire: says("fire"),
        cold: says("cold"),
        ..SpellEffect::doing(SpellEffectKind::Harm, Some(&dice))
    })
}

/// Reads a condition and perhaps its duration. A harmless one is aimed at the power's user, with no save.
fn read_condition(input: &mut ArgInput, text: &str, save: Option<SpellSave>) -> Result<Power, Refusal> {
    let timed = splits_from_end(text)
        .filter_map(|(name, span)| {
            Some((name, text::without_leading(span, &["for"]).parse::<TimeSpan>().ok()?))
        })
        .last();
    let (name, lasts) = timed.map_or((text, None), |(name, span)| (name, Some(span)));
    let effect = SpellEffect::inflicting(input.part::<AnyCondition>(name)?);
    let effect = if effect.modifiers.is_harmful() {
        SpellEffect { save, ..effect }
    } else {
        SpellEffect { aim: Aim::Caster, ..effect }
    };
    Ok(Power::of(effect, lasts.as_ref()))
}
