//! Seeded random lines. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a run longer or different.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use tenfoot::core::language::{CommandInfo, Shape};

pub fn config(cases: u32) -> Config {
    let chosen = Config::default();
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { chosen.cases } else { cases };
    let rng_seed = if chosen.rng_seed == RngSeed::Random { RngSeed::Fixed(1974) } else { chosen.rng_seed };
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 30, ..chosen }
}

pub const TABLE: [&str; 11] = [
    "add Brom human fighter level=3 xp=9000 gold=900 items=\"sword, 2 daggers, 2 shields, plate, short bow, 3 torches\"",
    "add Mira elf magic-user level=7 spells=\"sleep, haste, fire ball, charm person, dispel magic, wall of fire, fly, conjure elemental\"",
    "add Anselm human cleric level=9",
    "add Odo human fighter",
    "hire Wat by Brom",
    "give Mira 2 potions of healing, wand of cold, ring of invisibility, scroll of sleep and haste",
    "ally war dog, mule",
    "npc Gundar",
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
    "dog",
    "allies",
    "gundar",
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
    "potion",
    "wand",
    "ring",
    "2d6 fire half",
    "charmed",
    "conjure elemental",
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
pub fn line(verbs: &[CommandInfo], picks: &[Index]) -> String {
    let mut picks = picks.iter().cycle();
    let mut pick = |count: usize| picks.next().unwrap().index(count);
    let verb = &verbs[pick(verbs.len())];
    let mut words = vec![verb.name.to_owned()];
    for param in &verb.params {
        let options = match param.shape {
            _ if pick(if param.required { 30 } else { 2 }) == 0 => continue,
            Shape::Who { .. } => NAMES,
            Shape::Amount | Shape::Money => AMOUNTS,
            Shape::Adjust => &["+2", "-99", "+100"],
            Shape::Span => SPANS,
            Shape::OneOf(options) => options,
            Shape::Flag => &[param.key],
            Shape::Field | Shape::Word | Shape::Phrase { .. } | Shape::Text | Shape::Prose => PHRASES,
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

pub fn picks() -> impl Strategy<Value = Vec<Vec<Index>>> {
    prop::collection::vec(prop::collection::vec(any::<Index>(), 16), 40)
}

/// Fails a property in which fewer than one line in six goes through, since it would hardly be tested.
/// One case is too small a sample, so the lines of all the test's cases are counted together.
pub fn require_enough(went_through: usize, tried: usize) -> Result<(), TestCaseError> {
    const SMALLEST_SAMPLE: usize = 200;
    thread_local!(static TOTALS: Cell<(usize, usize)> = const { Cell::new((0, 0)) });
    let (earlier_through, earlier_tried) = TOTALS.get();
    let (went_through, tried) = (earlier_through + went_through, earlier_tried + tried);
    TOTALS.set((went_through, tried));
    let is_enough = tried < SMALLEST_SAMPLE || went_through * 6 >= tried;
    prop_assert!(is_enough, "only {} of {} random lines went through", went_through, tried);
    Ok(())
}
