//! Every spell and every find, by how much of it the program does, so that none is forgotten.

use tenfoot::core::{
    content::{Duration, ItemKind, SpellList},
    engine::{Asked, Asking, System},
    language::{Request, Rules},
    rules::{m74::M74, original::Original},
};

use crate::support::game;

/// A letter for Microlite74 and one for 1974. A is acting: it changes a figure, a condition, a side
/// or a life, or rolls its dice. T is timed: it counts down, and the referee settles the rest. D is
/// descriptive. A reverse follows its spell.
const ARCANE: &str = "\
    Detect Magic TD|Hold Portal TT|Read Magic DD|Read Languages TD|Protection from Evil AA|Light AA|Charm Person AA|Sleep AA|\
    Detect Invisible TT|Levitate TT|Phantasmal Forces TT|Locate Object TD|Invisibility AA|Wizard Lock TT|Detect Evil TT|ESP TT|\
    Continual Light AA|Knock DD|Fly TT|Hold Person AA|Dispel Magic AA|Clairvoyance TT|Clairaudience TT|Fire Ball AA|\
    Lightning Bolt AA|Protection from Evil 10' Radius AA|Invisibility 10' Radius AA|Infravision TT|Slow AA|Haste AA|\
    Protection from Normal Missiles AA|Water Breathing TT|Polymorph Self TT|Polymorph Others AA|Remove Curse AA|Wall of Fire AA|\
    Wall of Ice TA|Confusion AA|Charm Monster AA|Growth of Plants TT|Dimension Door DD|Wizard Eye TT|Massmorph TT|\
    Hallucinatory Terrain TT|Teleport DD|Hold Monster AA|Conjure Elemental AA|Telekinesis TT|Transmute Rock to Mud DT|\
    Wall of Stone TT|Wall of Iron TT|Animate Dead AA|Magic Jar AA|Contact Higher Plane TD|Pass-Wall TT|Cloudkill AA|Feeblemind AA|\
    Growth of Animals TA|Stone to Flesh AA|Flesh to Stone AA|Reincarnation AA|Invisible Stalker AA|Lower Water TT|Part Water TT|\
    Projected Image TT|Anti-Magic Shell TT|Death Spell AA|Geas AA|Disintegrate AA|Move Earth TT|Control Weather TD";

/// A dash is for a reverse that those rules lack.
const DIVINE: &str = "\
    Cure Light Wounds AA|Cause Light Wounds AA|Purify Food and Water DD|Putrefy Food and Water DD|Detect Magic TD|Detect Evil TT|\
    Detect Good TT|Protection from Evil AA|Protection from Good AA|Light AA|Darkness TT|Find Traps TT|Hold Person AA|Bless AA|Bane -A|\
    Speak with Animals TT|Remove Curse AA|Bestow Curse A-|Cure Disease AA|Cause Disease -A|Locate Object TD|Continual Light AA|\
    Continual Darkness TT|Neutralize Poison AA|Cure Serious Wounds AA|Cause Serious Wounds AA|Protection from Evil 10' Radius AA|\
    Protection from Good 10' Radius AA|Turn Sticks to Snakes AA|Speak with Plants TT|Create Water DD|Dispel Evil AA|Dispel Good AA|\
    Raise Dead AA|Finger of Death AA|Commune TD|Quest AA|Insect Plague TA|Create Food AA";

fn check(rule_set: &'static dyn Rules, column: usize) {
    let library = rule_set.library();
    for (list, table) in [(SpellList::Arcane, ARCANE), (SpellList::Divine, DIVINE)] {
        let rows = table.split('|').filter_map(|row| row.rsplit_once(' '));
        let expected: Vec<_> = rows
            .map(|(name, letters)| (name, &letters[column..=column]))
            .filter(|(_, letter)| *letter != "-")
            .collect();
        let found = library.spells_of(list).flat_map(|spell| spell.versions()).map(|version| {
            let spell = version.resolved(12).unwrap();
            (
                version.name,
                match spell.lasts {
                    _ if spell.has_listed_effect => "A",
                    Duration::Instant | Duration::Unstated => "D",
                    _ => "T",
                },
            )
        });
        assert_eq!(found.collect::<Vec<_>>(), expected, "{}", rule_set.id());
    }
}

#[test]
fn every_spell_is_acting_timed_or_descriptive() {
    check(&M74, 0);
    check(&Original, 1);
}

#[test]
fn every_find_acts_or_says_that_it_is_text() {
    let library = M74.library();
    for find in &library.finds {
        let item = library.unidentified(find);
        let is_spell_scroll = matches!(&item.kind, ItemKind::Scroll(spells) if !spells.is_empty() && library.spells_named(spells).len() == spells.len());
        let acts = item.bonus.get() != 0 || is_spell_scroll || !item.described().is_empty();
        assert!(acts || find.note.starts_with("Text only"), "{}", find.name);
        assert!(
            item.magic.powers.iter().all(|power| library.resolve_power(power, &find.name, 6).is_ok()),
            "{}",
            find.name
        );
        let seen = item.as_seen();
        assert!(
            seen.note.is_empty()
                && seen.described().is_empty()
                && seen.charges.is_none()
                && seen.bonus.get() == 0
                && !seen.name.contains('+'),
            "{seen:?}"
        );
    }
}

#[test]
fn a_healer_is_offered_those_who_can_gain_first() {
    let lines = [
        "add Una human cleric hp=20",
        "add Ida human fighter hp=20",
        "add Jon human fighter hp=20",
        "damage Ida 2",
        "damage Jon 9",
    ];
    let (_, outcome) =
        game("m74", 1, &lines).apply(&Request::new("cast Una cure light wounds", Asking::AsNeeded)).unwrap();
    let Asked::Choice { choices, .. } = outcome.question.unwrap().asked else {
        panic!("no target was asked for")
    };
    let labels: Vec<_> = choices.iter().map(|choice| choice.label.as_str()).collect();
    assert_eq!(labels, ["Jon", "Ida", "Una", "Nobody here"]);
}
