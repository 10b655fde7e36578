//! The rules' tables, as data, against what characters and monsters really get.

use serde_json::{Value, json};
use tenfoot::{
    core::{
        content::{Duration, Library, SpellList},
        engine::{Asking, System},
        language::{Request, Rules},
        model::Viewer,
        rules::{
            m74::M74,
            original::{
                Original, Save,
                combat::{Turning, turning},
            },
        },
    },
    values::{Money, dice::Expr},
};

use crate::support::{after, game};

fn character(rules: &str, line: &str) -> Value {
    game(rules, 1, &[&format!("add {line} gold=0")]).view(Viewer::Referee).json()["characters"][0].clone()
}

fn said(rules: &str, before: &[&str], line: &str) -> String {
    let (_, outcome) = game(rules, 1, before).apply(&Request::new(line, Asking::Never)).unwrap();
    outcome.events.iter().map(ToString::to_string).collect()
}

#[test]
fn microlite_stat_bonuses_round_down() {
    for (score, bonus) in
        [(1, -5), (3, -4), (4, -3), (8, -1), (9, -1), (10, 0), (11, 0), (12, 1), (17, 3), (18, 4), (20, 5)]
    {
        assert_eq!(character("m74", &format!("human fighter dex={score}"))["ac"], 10 + bonus, "DEX {score}");
    }
}

#[test]
fn microlite_fighters_gain_at_each_fifth_level() {
    for (level, bonus) in [(1, 1), (4, 1), (5, 2), (9, 2), (10, 3), (14, 3)] {
        let attack =
            &character("m74", &format!("human fighter level={level} str=10 dex=10 mind=10"))["attack"];
        assert_eq!(*attack, json!({ "melee": level + bonus, "missile": level + bonus, "magic": level }));
    }
}

fn check_spells(rule_set: &'static dyn Rules, reversible: usize) {
    let library: &Library = &rule_set.library();
    let counts = |list| {
        (1..=6)
            .map(|level| library.spells_of(list).filter(|spell| spell.level.get() == level).count())
            .collect::<Vec<_>>()
    };
    assert_eq!(counts(SpellList::Arcane), [8, 10, 14, 12, 14, 12]);
    assert_eq!(counts(SpellList::Divine), [6, 4, 4, 6, 6, 0]);
    assert_eq!(
        library
            .spells_of(SpellList::Divine)
            .filter(|spell| library.spell(SpellList::Arcane, &spell.name).is_some())
            .count(),
        9
    );
    assert_eq!(library.spells.iter().filter(|spell| spell.reversed().is_some()).count(), reversible);
    for version in library.spells.iter().flat_map(|spell| spell.versions()) {
        let unstated = matches!(Duration::of(Some(version.duration), 11), Duration::Unstated);
        assert_eq!(unstated, version.duration.for_level(11) == "referee's call", "{}", version.name);
        assert!(!version.described(11).contains(['{', '?']), "{}", version.name);
    }
}

#[test]
fn both_rule_sets_have_the_96_spells() {
    check_spells(&M74, 12);
    check_spells(&Original, 13);
}

#[test]
fn every_spell_can_be_cast_with_or_without_a_target() {
    for (rules, level, spells) in
        [("m74", 14, M74.library().spells.clone()), ("1974", 18, Original.library().spells.clone())]
    {
        let book: Vec<_> = spells
            .iter()
            .filter(|spell| spell.list == SpellList::Arcane)
            .map(|spell| spell.name.as_str())
            .collect();
        let casters = [
            format!("add Arcane human magic-user level={level} hp=99 spells=\"{}\"", book.join(", ")),
            format!("add Divine human cleric level={level} hp=99"),
        ];
        let table = game(rules, 1, &[&casters[0], &casters[1], "add Odo human fighter", "fight orc"]);
        for spell in
            spells.iter().filter(|spell| !["Raise Dead", "Reincarnation"].contains(&spell.name.as_str()))
        {
            // The orc has no wounds, so a cure on it must be overruled.
            for target in ["", "on orc anyway"] {
                let cast = after(table.as_ref(), &format!("cast {} \"{}\" {target}", spell.list, spell.name));
                assert_ne!(
                    cast.view(Viewer::Referee).json()["characters"],
                    table.view(Viewer::Referee).json()["characters"],
                    "{} cost nothing",
                    spell.name
                );
            }
        }
    }
}

#[test]
fn prices() {
    const PRICES: &str = "dagger 3, hand axe 3, mace 5, sword 10, battle axe 7, morning star 6, flail 8, spear 1, pole arm 7, halberd 7, \
        two-handed sword 15, lance 4, pike 5, club 0, staff 1, war hammer 5, short sword 8, rapier 20, short bow 25, long bow 40, \
        composite bow 50, light crossbow 15, heavy crossbow 25, 20 arrows 5, 30 quarrels 5, silver arrow 5, sling 2, leather 15, \
        chainmail 30, plate 50, shield 10, helmet 10, barding 150, 50 ft rope 1, 10 ft pole 1, 12 iron spikes 1, small sack 1, \
        large sack 2, backpack 5, waterskin 1, 6 torches 1, lantern 10, oil flask 2, 3 stakes and mallet 3, steel mirror 5, \
        silver mirror 15, wooden holy symbol 2, silver holy symbol 25, holy water 25, wolfsbane 10, belladonna 10, garlic 5, wine 1, \
        iron rations 15, rations 5, mule 20, draft horse 30, light horse 40, medium warhorse 100, heavy warhorse 200, saddle 25, \
        saddlebags 10, cart 100, wagon 200, raft 40, small boat 100, small ship 5000, large ship 20000, small galley 10000, large galley 30000";
    let rich = game("m74", 1, &["add Brom gold=30000"]);
    for (item, price) in PRICES.split(", ").filter_map(|entry| entry.rsplit_once(' ')) {
        let left = after(rich.as_ref(), &format!("buy Brom {item}")).view(Viewer::Referee).json()["characters"][0]["gold"].clone();
        assert_eq!(left, Money::gp(30_000 - price.parse::<i64>().unwrap()).as_json(), "{item}");
    }
}

/// Title, XP, hit dice and slots for each level, then a level past the table.
const CLASSES: [(&str, &str); 3] = [
    (
        "fighter",
        "Veteran 0 1+1|Warrior 2000 2|Swordsman 4000 3|Hero 8000 4|Swashbuckler 16000 5+1|Myrmidon 32000 6|Champion 64000 7+1|\
         Superhero 120000 8+2|Lord 240000 9+3|Lord 480000 10+1|Lord 720000 10+3|Lord 960000 11+1|Lord 1200000 11+3|Lord 1440000 11+4",
    ),
    (
        "magic-user",
        "Medium 0 1 1|Seer 2500 1+1 2|Conjurer 5000 2 31|Theurgist 10000 2+1 42|Thaumaturgist 20000 3 421|Magician 35000 3+1 422|\
         Enchanter 50000 4 4321|Warlock 75000 5 4332|Sorcerer 100000 6+1 43321|Necromancer 200000 7 44332|Wizard 300000 8+1 44433|\
         Wizard 600000 8+2 444441|Wizard 900000 8+3 555442|Wizard 1200000 8+4 555443|Wizard 1500000 9+1 555444|\
         Wizard 1800000 9+2 555555|Wizard 2100000 9+3 666555|Wizard 2400000 10+1 666666|Wizard 2700000 10+2 666666",
    ),
    (
        "cleric",
        "Acolyte 0 1|Adept 1500 2 1|Village_Priest 3000 3 2|Vicar 6000 4 21|Curate 12000 4+1 22|Bishop 25000 5 2211|\
         Lama 50000 6 22211|Patriarch 100000 7 22222|Patriarch 200000 7+1 33322|Patriarch 300000 7+2 33333|\
         Patriarch 400000 7+3 44433|Patriarch 500000 8+1 44444|Patriarch 600000 8+2 55544|Patriarch 700000 8+3 55544",
    ),
];

#[test]
fn class_tables() {
    let library = Original.library();
    for (name, table) in CLASSES {
        let class = library.classes.iter().find(|class| class.name == name).unwrap();
        for (row, level) in table.split('|').zip(1..) {
            let (pool, plus) = class.hit_dice(level);
            let hd = if plus == 0 { pool.count.to_string() } else { format!("{}+{plus}", pool.count) };
            let slots: String = class.slots(level).iter().map(i64::to_string).collect();
            assert_eq!(
                format!(
                    "{} {} {hd} {slots}",
                    class.title(level, false).replace(' ', "_"),
                    class.xp_for(level)
                )
                .trim_end(),
                row
            );
        }
    }
    let evil = [
        "Evil Acolyte",
        "Evil Adept",
        "Evil Priest",
        "Shaman",
        "Evil Curate",
        "Evil Bishop",
        "Evil Lama",
        "Evil High Priest",
    ];
    for (title, level) in evil.into_iter().zip(1..) {
        assert_eq!(character("1974", &format!("human cleric alignment=chaos level={level}"))["title"], title);
    }
    for title in &library.titles {
        let class = library.classes.iter().find(|class| class.name == title.class).unwrap();
        assert_eq!(class.title(title.level.get(), title.chaotic), title.name);
    }
}

#[test]
fn saves_and_to_hit_by_level() {
    let saves = [
        ("fighter", 1..=3, [12, 13, 14, 15, 16]),
        ("fighter", 4..=6, [10, 11, 12, 13, 14]),
        ("fighter", 7..=9, [8, 9, 10, 10, 12]),
        ("fighter", 10..=12, [6, 7, 8, 8, 10]),
        ("fighter", 13..=20, [4, 5, 5, 5, 8]),
        ("magic-user", 1..=5, [13, 14, 13, 16, 15]),
        ("magic-user", 6..=10, [11, 12, 11, 14, 12]),
        ("magic-user", 11..=15, [8, 9, 8, 11, 8]),
        ("magic-user", 16..=20, [5, 6, 5, 8, 3]),
        ("cleric", 1..=4, [11, 12, 14, 16, 15]),
        ("cleric", 5..=8, [9, 10, 12, 14, 12]),
        ("cleric", 9..=12, [6, 7, 9, 11, 9]),
        ("cleric", 13..=20, [3, 5, 7, 8, 7]),
    ];
    let to_hit = [
        ("fighter", false, "1 1 1 3 3 3 5 5 5 7 7 7 9 9 9 12 12 12"),
        ("fighter", true, "0 0 0 2 2 2 5 5 5 7 7 7 9 9 9 12 12 12"),
        ("cleric", false, "0 0 0 0 2 2 2 2 5 5 5 5 7 7 7 7 9 9"),
        ("magic-user", false, "0 0 0 0 0 2 2 2 2 2 5 5 5 5 5 7 7 7"),
    ];
    let library = Original.library();
    let class = |name: &str| library.classes.iter().find(|class| class.name == name).unwrap();
    for (name, levels, numbers) in saves {
        for level in levels {
            assert_eq!(
                Save::ALL.iter().map(|save| class(name).save(level, *save)).collect::<Vec<_>>(),
                numbers,
                "{name} {level}"
            );
        }
    }
    for (name, with_strength, bonuses) in to_hit {
        assert_eq!(
            (1..=18)
                .map(|level| class(name).to_hit(level, with_strength).to_string())
                .collect::<Vec<_>>()
                .join(" "),
            bonuses
        );
    }
}

#[test]
fn turning_table() {
    let rows = [
        "7 T T D D D D D",
        "9 7 T T D D D D",
        "11 9 7 T T D D D",
        "- 11 9 7 T T D D",
        "- - 11 9 7 T T D",
        "- - - 11 9 7 T T",
        "- - - - 11 9 7 T",
        "- - - - - 11 9 7",
    ];
    for (row, undead) in rows.into_iter().zip(0..) {
        for (cell, level) in row.split(' ').zip(1..) {
            let expected = match cell {
                "-" => Turning::Impossible,
                "T" => Turning::Turns,
                "D" => Turning::Destroys,
                number => Turning::Needs(number.parse().unwrap()),
            };
            assert_eq!(turning(level, undead), expected);
        }
        assert_eq!(turning(13, undead), turning(8, undead));
    }
}

#[test]
fn ability_tables() {
    // For scores from 3 to 18.
    let xp = [80, 80, 80, 80, 90, 90, 100, 100, 100, 100, 105, 105, 110, 110, 110, 110];
    let hp = [6, 6, 6, 6, 7, 7, 7, 7, 7, 7, 7, 7, 8, 8, 8, 8];
    let missile = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2];
    let henchmen = [1, 1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 12];
    let loyalty = [-2, -2, -1, -1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 4];
    let survival = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100, 100, 100, 100];
    for (at, score) in (3..=18).enumerate() {
        let add = format!(
            "add Conn human fighter str={score} int={score} wis=9 con={score} dex={score} cha={score} gold=100"
        );
        let table = game("1974", 1, &[&add, "carouse Conn 100"]);
        let conn = &table.view(Viewer::Referee).json()["characters"][0];
        assert_eq!(
            (&conn["xp"], &conn["max_hp"], &conn["attack"]["missile"]),
            (&json!(xp[at]), &json!(hp[at]), &json!(missile[at])),
            "{score}"
        );
        let sheet = tenfoot::core::report::plain_text::sheet(
            &table.view(Viewer::Players).sheet(table.view(Viewer::Referee).find("Conn").unwrap()[0]).unwrap(),
        );
        assert!(sheet.contains(&format!("up to {}, at {:+} loyalty", henchmen[at], loyalty[at])), "{sheet}");
        let languages = table.view(Viewer::Players).form(tenfoot::core::game::Editable::Creature(
            table.view(Viewer::Referee).find("Conn").unwrap()[0],
        ));
        let languages = &languages.iter().find(|field| field.key == "languages").unwrap().value;
        assert_eq!(languages.split_terminator(", ").count() as i64, (score - 10).max(0));
        let raising = said(
            "1974",
            &[&add, "add Hild human cleric level=7", "edit Conn fate=dead"],
            "cast Hild raise dead on Conn rolled 100",
        );
        assert_eq!(
            raising.contains(&format!("on {}% for CON", survival[at])),
            survival[at] < 100,
            "{raising}"
        );
    }
}

#[test]
fn race_tables() {
    for (race, class, cap, hears, finds) in [
        ("dwarf", "fighter", 6, 2, 2),
        ("elf", "fighter", 4, 2, 4),
        ("elf", "magic-user", 8, 2, 4),
        ("halfling", "fighter", 4, 2, 2),
        ("human", "cleric", 99, 1, 2),
    ] {
        let add = format!("add Ann {race} {class} xp=1000000000");
        assert_eq!(
            game("1974", 1, &[&add]).view(Viewer::Referee).json()["characters"][0]["levels_earned"],
            cap - 1
        );
        assert!(said("1974", &[&add], "listen Ann").contains(&format!("on {hears} in 6")));
        assert!(said("1974", &[&add], "search Ann").contains(&format!("on {finds} in 6")));
    }
}

#[test]
fn armour_sets_ac_movement_and_wandering() {
    for (items, ac, movement, odds) in [
        ("rope", 10, 18, 1),
        ("shield", 11, 18, 1),
        ("leather", 12, 12, 2),
        ("chainmail, shield", 15, 9, 3),
        ("plate", 16, 6, 4),
        ("plate, 2 shields", 17, 3, 5),
    ] {
        let state =
            game("1974", 1, &[&format!("add human fighter items=\"{items}\"")]).view(Viewer::Referee).json();
        assert_eq!(
            [&state["characters"][0]["ac"], &state["characters"][0]["move"], &state["wandering_in_6"]],
            [ac, movement, odds],
            "{items}"
        );
    }
}

#[test]
fn dismemberment_table() {
    let losses = [
        "arm at shoulder",
        "arm at elbow",
        "hand",
        "eye",
        "ear",
        "finger",
        "ear",
        "nose",
        "foot",
        "leg at knee",
        "leg at hip",
    ];
    for (loss, roll) in losses.into_iter().zip(2..) {
        let state =
            game("1974", 1, &["add Conn", "damage Conn 9", &format!("fate Conn dismember rolled {roll}")])
                .view(Viewer::Referee)
                .json();
        assert_eq!(state["characters"][0]["injuries"], json!([loss]));
    }
}

#[test]
fn spell_figures_of_1974() {
    // For a caster of level 12: the range in inches and the duration in turns, where the table has them.
    const ARCANE: &str = "Anti-Magic Shell - 12|Charm Person 12 -|Charm Monster 12 -|Cloudkill - 6|Confusion 12 12|Conjure Elemental 24 -|\
        Continual Light 12 -|Death Spell 24 -|Detect Evil 6 2|Detect Invisible 12 6|Dimension Door 1 -|Disintegrate 6 -|Dispel Magic 12 1|\
        ESP 6 12|Clairvoyance 6 12|Clairaudience 6 12|Feeblemind 24 -|Fire Ball 24 -|Lightning Bolt 24 -|Geas 3 -|Growth of Animals 12 12|\
        Growth of Plants 12 -|Hallucinatory Terrain 24 -|Haste 24 3|Slow 24 3|Hold Person 12 18|Hold Monster 12 18|Invisibility 24 -|\
        Knock 6 -|Levitate 24 18|Light - 18|Locate Object 18 -|Lower Water 24 10|Magic Jar 12 -|Massmorph 24 -|Move Earth 24 6|\
        Projected Image 24 6|Wizard Eye 24 6|Part Water 12 6|Telekinesis 12 6|Pass-Wall 3 3|Phantasmal Forces 24 -|Polymorph Others 6 -|\
        Polymorph Self - 18|Protection from Evil - 6|Protection from Evil 10' Radius - 12|Protection from Normal Missiles 3 12|\
        Water Breathing 3 12|Sleep 24 -|Stone to Flesh 12 -|Transmute Rock to Mud 12 -|Wall of Fire 6 -|Wall of Ice 12 -|Wall of Iron 6 12|\
        Wall of Stone 6 -";
    const DIVINE: &str = "Bless - 6|Continual Light 12 -|Detect Evil 12 6|Dispel Evil 3 1|Find Traps 3 2|Hold Person 18 9|Insect Plague 48 -|\
        Light - 18|Locate Object 21 -|Neutralize Poison - 1|Quest 3 -|Speak with Animals 3 6|Speak with Plants 3 6|Turn Sticks to Snakes 12 6";
    let library = Original.library();
    for (list, table) in [(SpellList::Arcane, ARCANE), (SpellList::Divine, DIVINE)] {
        for row in table.split('|') {
            let [turns, inches, name] = row.rsplitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{row}") };
            let spell = library.spell(list, name).expect(name).normal();
            assert!(
                inches == "-" || spell.range.for_level(12) == format!("{inches}0 feet"),
                "{name}: {}",
                spell.range.for_level(12)
            );
            assert!(
                turns == "-" || spell.duration.for_level(12).trim_end_matches('s') == format!("{turns} turn"),
                "{name}: {}",
                spell.duration.for_level(12)
            );
        }
    }
}

#[test]
fn every_monster_hoard_and_wandering_row_works_under_both_rule_sets() {
    let library = M74.library();
    assert_eq!(
        library.wandering.iter().map(|table| table.rows.len()).collect::<Vec<_>>(),
        [8, 10, 10, 10, 12, 12]
    );
    let wanderers = library.wandering.iter().flat_map(|table| table.rows.concat());
    let foes: Vec<_> = library.monsters.iter().map(|monster| monster.name.clone()).chain(wanderers).collect();
    for rules in ["m74", "1974"] {
        let party = game(rules, 1, &["add Odo human fighter hp=500 level=9"]);
        for foe in &foes {
            let fight = after(party.as_ref(), &format!("fight 2 {foe}"));
            let combatants =
                after(fight.as_ref(), "attack foes Odo").view(Viewer::Referee).json()["fight"]["combatants"]
                    .clone();
            assert_eq!(
                combatants.as_array().unwrap().iter().filter(|one| one["max_hp"].as_i64() > Some(0)).count(),
                3,
                "{foe}"
            );
        }
    }
    for monster in library.monsters.iter().filter(|monster| !monster.treasure.is_empty()) {
        assert!(library.hoards.iter().any(|hoard| hoard.name == monster.treasure), "{}", monster.name);
    }
}

#[test]
fn no_monster_has_less_than_one_hp() {
    let state = game("1974", 1, &["fight 1000 goblins"]).view(Viewer::Referee).json();
    let hp: std::collections::BTreeSet<_> = state["fight"]["combatants"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| one["hp"].as_i64().unwrap())
        .collect();
    assert_eq!(Vec::from_iter(hp), [1, 2, 3, 4, 5]);
}

#[test]
fn dice_cover_their_ranges() {
    let mut rng = tenfoot::values::dice::Rng::new(tenfoot::values::dice::Stream::new(1));
    for (text, least, most) in [("1D20+4 perception", 5, 24), ("3d6x10", 30, 180), ("d%", 1, 100)] {
        let dice: Expr = text.parse().unwrap();
        let totals: Vec<_> = (0..5_000)
            .map(|_| dice.roll(|pool| pool.throw(&mut Default::default(), &mut rng)).unwrap().total)
            .collect();
        assert_eq!((totals.iter().min(), totals.iter().max()), (Some(&least), Some(&most)), "{text}");
    }
}
