//! Seeded random play. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make it longer or different.

use std::time::Duration;

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed},
};
use ratatui::layout::Position;
use serde_json::Value;
use tenfoot::{
    engine::{Asking, FollowUp},
    game::Game,
    language::{Kind, Request, Verb},
    model::Viewer,
    report::text,
    tui::Input,
};

use crate::support::{Scratch, game, rules};

fn config(cases: u32) -> Config {
    let chosen = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { chosen.cases } else { cases };
    let rng_seed = if chosen.rng_seed == RngSeed::Random { RngSeed::Fixed(1974) } else { chosen.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 300, ..chosen }
}

const TABLE: [&str; 8] = [
    "add Brom human fighter level=3 xp=9000 gold=900 items=\"sword, 2 daggers, 2 shields, plate, short bow, 3 torches\"",
    "add Mira elf magic-user level=7 spells=\"sleep, haste, fire ball, charm person, dispel magic, wall of fire, fly\"",
    "add Anselm human cleric level=9",
    "add Odo human fighter",
    "hire Wat by Brom",
    "xp party 200",
    "damage Odo 99",
    "fight 3 goblins, wight, troll hidden, red dragon, conjurer",
];
const NAMES: &[&str] = &[
    "Brom",
    "Brom",
    "Mira",
    "Mira",
    "Anselm",
    "Odo",
    "Wat",
    "party",
    "foes",
    "goblins",
    "gob2",
    "wight",
    "troll",
    "dragon",
    "conj",
    "fund",
    "hoard",
    "brom,mira",
];
const AMOUNTS: &[&str] = &[
    "0",
    "1",
    "3",
    "6",
    "20",
    "250",
    "2d6",
    "d4-9",
    "1000000000",
    "99999999999999999999",
    "-1",
    "1/0",
    "10000d1000000",
];
const PHRASES: &[&str] = &[
    "sword",
    "2 daggers",
    "shield",
    "short bow",
    "torches",
    "plate",
    "sleep",
    "haste",
    "fire ball",
    "charm person",
    "dispel magic",
    "wall of fire",
    "fly",
    "bless",
    "cure light wounds",
    "raise dead",
    "scroll of sleep",
    "neck",
    "save",
    "dismember",
    "asleep",
    "H",
    "50 gp",
    "everything",
    "3 orcs",
    "Lord",
    "real-dice",
    "Zoë 勇者",
    "\"",
    "1000000000 arrows",
    "12 9:30",
];
const SPANS: &[&str] = &["1 round", "3 turns", "2 days", "9 weeks", "0 days", "1000000 years"];

/// A line that is shaped like a real command, so that most get past the parser.
fn line(verbs: &[Verb], picks: &[Index]) -> String {
    let mut picks = picks.iter().cycle();
    let mut pick = |count: usize| picks.next().unwrap().index(count);
    let verb = &verbs[pick(verbs.len())];
    let mut words = vec![verb.name.to_owned()];
    for param in &verb.params {
        let options = match param.kind {
            _ if pick(if param.required { 30 } else { 2 }) == 0 => continue,
            Kind::Who { .. } => NAMES,
            Kind::Amount => AMOUNTS,
            Kind::Adjust => &["+2", "-99", "+100"],
            Kind::Span => SPANS,
            Kind::OneOf(options) => options,
            Kind::Flag => &[param.label],
            Kind::Word | Kind::Phrase { .. } | Kind::Text | Kind::Prose => PHRASES,
        };
        words.extend(param.lead.into_iter().chain([options[pick(options.len())]]).map(str::to_owned));
    }
    if !verb.fields.is_empty() && pick(3) > 0 {
        let values = [AMOUNTS, PHRASES, &["99", "elf", "cleric", "yes", "str", "dead"]][pick(3)];
        words.push(format!("{}={}", verb.fields[pick(verb.fields.len())], values[pick(values.len())]));
    }
    words.push(["", "", "", "", "anyway", "rolled 1", "rolled 20 6"][pick(7)].into());
    words.join(" ")
}

fn picks() -> impl Strategy<Value = Vec<Vec<Index>>> {
    prop::collection::vec(prop::collection::vec(any::<Index>(), 16), 40)
}

fn check_invariants(game: &dyn Game) {
    let json = game.view(Viewer::Referee).json();
    let lists = [&json["characters"], &json["fight"]["combatants"]];
    for one in lists.into_iter().filter_map(Value::as_array).flatten() {
        let (hp, max_hp) = (one["hp"].as_i64().unwrap(), one["max_hp"].as_i64().unwrap());
        assert!((0..=max_hp).contains(&hp) && max_hp > 0, "{one}");
        assert!(
            one["status"] == "lost"
                || (hp == 0) == ["unconscious", "dying", "dead"].iter().any(|down| one["status"] == *down),
            "{one}"
        );
    }
    let overview = game.view(Viewer::Referee).overview();
    for entry in &overview.roster {
        assert_eq!(game.view(Viewer::Referee).find(&entry.name), Ok(vec![entry.id]));
        assert!(text::sheet(&game.view(Viewer::Referee).sheet(entry.id).unwrap()).starts_with(&entry.name));
    }
    let state = game.state();
    assert_eq!(
        (rules(game.rules()).read)(&state.to_string()).unwrap().state(),
        state,
        "a save must round-trip"
    );
}

proptest! {
    #![proptest_config(config(16))]

    #[test]
    fn any_action_keeps_the_invariants_and_undoes_whole(rules in select(&["m74", "1974"]), picks in picks()) {
        let scratch = Scratch::new(rules, &TABLE);
        let mut transaction = scratch.store.begin().unwrap();
        let verbs = transaction.game().verbs();
        for line in picks.iter().map(|picks| line(&verbs, picks)) {
            let before = transaction.game().state();
            let acted = transaction.act(&Request::new(&line, Asking::Never), None);
            let after = transaction.game().state();
            match acted {
                Ok(outcome) if matches!(outcome.follow_up, Some(FollowUp::Undo | FollowUp::Redo)) => {}
                Ok(outcome) if !outcome.events.is_empty() => {
                    check_invariants(transaction.game());
                    for (step, expected) in [("undo", &before), ("redo", &after)] {
                        transaction.act(&Request::new(step, Asking::Never), None).unwrap();
                        prop_assert_eq!(&transaction.game().state(), expected, "{} after {}", step, line);
                    }
                }
                _ => prop_assert_eq!(&after, &before, "{}", line),
            }
        }
    }

    #[test]
    fn a_preview_never_gives_a_roll_away(rules in select(&["m74", "1974"]), picks in picks()) {
        let table = game(rules, 1, &TABLE);
        let verbs = table.verbs();
        for line in picks.iter().map(|picks| line(&verbs, picks)).filter(|line| !line.contains("rolled")) {
            if let Ok((_, outcome)) = table.apply(&Request::new(&line, Asking::Preview)) {
                prop_assert_eq!(outcome.throws, [], "{}", line);
            }
        }
    }

    #[test]
    fn any_text_is_run_or_refused_in_one_line(rules in select(&["m74", "1974"]), verb in any::<Index>(), tails in prop::collection::vec("[ -~é勇“”−\t\n\u{1b}]{0,24}", 40)) {
        let table = game(rules, 1, &TABLE);
        let verbs = table.verbs();
        for (tail, nth) in tails.iter().zip(verb.index(verbs.len())..) {
            let line = format!("{} {}{tail}", verbs[nth % verbs.len()].name, ["", "Brom ", "Mira gob1 "][nth % 3]);
            prop_assert!(line.is_char_boundary(table.view(Viewer::Referee).complete(&line).start));
            if let Err(refusal) = table.apply(&Request::new(&line, Asking::Never)) {
                prop_assert!(!refusal.to_string().contains(char::is_control), "{}", refusal);
            }
        }
    }

    #[test]
    fn every_generated_character_is_legal(seed: u64, level in 1..=14_i64) {
        let add = format!("add level={level}");
        for (rules, caps) in [("m74", [8, 8, 8, 6]), ("1974", [4, 8, 6, 4])] {
            for one in game(rules, seed, &[add.as_str(); 8]).view(Viewer::Referee).json()["characters"].as_array().unwrap() {
                let cap = match (one["race"].as_str().unwrap(), one["class"].as_str().unwrap()) {
                    ("human", _) => 14,
                    ("elf", "fighter") => caps[0],
                    ("elf", "magic-user") => caps[1],
                    ("dwarf", "fighter") => caps[2],
                    ("halfling", "fighter") => caps[3],
                    pair => panic!("{pair:?}"),
                };
                prop_assert!(one["level"] == level && level <= cap && one["hp"] == one["max_hp"]);
                prop_assert!((0.0..=180.0).contains(&one["gold"].as_f64().unwrap()));
                let legal: &[&str] = match one["class"].as_str().unwrap() {
                    "magic-user" => &["dagger"],
                    "cleric" if rules == "m74" => &["mace", "leather", "chainmail", "shield"],
                    "cleric" => &["mace", "leather", "chainmail", "plate", "shield"],
                    _ => &["sword", "leather", "chainmail", "plate", "shield"],
                };
                let equipped = one["equipped"].as_array().unwrap();
                prop_assert!(equipped[0] == legal[0] && equipped.iter().all(|item| legal.iter().any(|name| item == name)), "{}", one);
                if rules == "m74" {
                    let (strength, mind) = (one["scores"]["str"].as_i64().unwrap(), one["scores"]["mind"].as_i64().unwrap());
                    prop_assert!((level..=6 * level).contains(&(one["max_hp"].as_i64().unwrap() - strength)));
                    prop_assert!(if one["class"] == "fighter" { strength + 2 >= mind } else { mind >= strength }, "{}", one);
                    prop_assert!(one["class"] != "magic-user" || one["spells"].as_array().unwrap().len() as i64 == 3 + (level.min(11) - 1) / 2);
                }
            }
        }
    }

    #[test]
    fn any_keys_at_any_size_leave_a_campaign_that_opens(
        rules in select(&["m74", "1974"]),
        steps in prop::collection::vec((0..40_u8, "[1-5a-oq-zDEFJKMNPSUW:/?$ ⏎⏎⏎⎋⇥⌫↑↓←→]{1,3}⏎?", 0..130_u16, 0..50_u16), 50),
    ) {
        let scratch = Scratch::new(rules, &TABLE);
        let mut window = scratch.screen();
        for (kind, keys, x, y) in steps {
            match kind {
                0 => window.resize(x, y).resize(60 + x, 16 + y),
                1 => window.resize(60, 16),
                2 => window.input(&Input::Click(Position::new(x, y))),
                3 => window.input(&Input::Wheel(1, Position::new(x, y))),
                4 => window.input(&Input::Paste("勇者 dd\r\nq\u{1b}[2J".repeat(y.into()))),
                5 => window.wait(Duration::from_secs(1)),
                _ => window.keys(&keys),
            };
        }
        check_invariants(scratch.store.load().unwrap().game.as_ref());
    }
}
