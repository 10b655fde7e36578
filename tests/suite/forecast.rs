//! The forecast, held to fights whose odds can be worked out from the rules.

use std::collections::BTreeMap;

use serde_json::Value;
use tenfoot::core::{
    forecast::{Forecast, MOST_ROUNDS, Query},
    game::Game,
    model::Viewer,
};

use crate::{
    odds::answered,
    support::{BROM, CONN, MIRA, Scratch, after, game},
};

/// AC 10, +5 to hit, d6+4.
const M74_DUELLIST: &str = "add Ada human fighter str=16 dex=10 mind=10 hp=18 gold=0 items=sword";
/// AC 10, +1 to hit, d6, and 12 to save against death.
const DUELLIST_1974: &str = "add Ada human fighter str=10 con=10 dex=10 hp=14 gold=0 items=sword";
/// Hits anyone in no armour, and is never hit.
const DOOM: &str = "Doom hd=12 ac=99 hp=1000 fearless=yes";

fn forecast(game: &dyn Game, foes: &str) -> Forecast {
    fought(game, foes, None)
}

fn fought(game: &dyn Game, foes: &str, fights: Option<u64>) -> Forecast {
    let foes = if foes.is_empty() { Vec::new() } else { game.view(Viewer::Referee).foes(foes).unwrap() };
    game.forecast(&foes, &Query { fights, seed: 0 }).unwrap()
}

fn of(rules: &str, lines: &[&str], foes: &str) -> Forecast {
    fought(game(rules, 1, lines).as_ref(), foes, Some(3_000))
}

/// Twice the margin is four standard errors.
#[track_caller]
fn near(forecast: &Forecast, found: f64, expected: f64) {
    assert!((found - expected).abs() < 2.0 * forecast.margin(), "{found} is not {expected}: {forecast:#?}");
}

/// The chance of each amount of damage from one attack, misses included.
fn blows(bonus: i64, ac: i64, plus: i64, criticals: bool) -> BTreeMap<i64, f64> {
    let mut blows = BTreeMap::new();
    for (d20, d6) in (1..=20).flat_map(|d20| (1..=6).map(move |d6| (d20, d6))) {
        let damage = if criticals && d20 == 20 { 6 + plus } else { d6 + plus };
        *blows.entry(if d20 + bonus > ac { damage } else { 0 }).or_default() += 1.0 / 120.0;
    }
    blows
}

/// The chance that the nth attack is the one that takes the last of `hp`, for n from 1.
fn fells_on(blows: &BTreeMap<i64, f64>, hp: i64) -> Vec<f64> {
    let mut left = BTreeMap::from([(hp, 1.0)]);
    let attack = |_| {
        let mut next = BTreeMap::<i64, f64>::new();
        for ((hp, chance), (damage, other)) in
            left.iter().flat_map(|one| blows.iter().map(move |blow| (one, blow)))
        {
            *next.entry((hp - damage).max(0)).or_default() += chance * other;
        }
        left = next;
        left.remove(&0).unwrap_or(0.0)
    };
    (0..MOST_ROUNDS).map(attack).collect()
}

/// The chance to win and the mean rounds. `ahead` is the chance to strike first in a round that
/// would be the last for both.
fn duel(hero: &[f64], foe: &[f64], ahead: f64) -> (f64, f64) {
    let (mut win, mut rounds) = (0.0, 0.0);
    for (ours, chance) in hero.iter().enumerate() {
        for (theirs, other) in foe.iter().enumerate() {
            win += chance * other * if ours == theirs { ahead } else { f64::from(ours < theirs) };
            rounds += chance * other * (ours.min(theirs) + 1) as f64;
        }
    }
    (win, rounds)
}

#[track_caller]
fn holds_to(game: &dyn Game, foes: &str, (win, rounds): (f64, f64)) {
    let found = fought(game, foes, Some(100_000));
    near(&found, found.win, win);
    near(&found, found.any_death, 1.0 - win);
    assert!((found.mean_rounds - rounds).abs() < 0.04, "{} is not {rounds}", found.mean_rounds);
}

#[test]
fn a_microlite_duel_has_its_exact_odds() {
    // Three hit dice give +3 and d6+1. Ada wins ties for initiative.
    let (brute, party) = ("Brute hd=3 ac=14 hp=24", game("m74", 1, &[M74_DUELLIST]));
    let exact = |ours, theirs, ahead| {
        duel(&fells_on(&blows(5, 14, 4, true), theirs), &fells_on(&blows(3, 10, 1, true), ours), ahead)
    };
    holds_to(party.as_ref(), brute, exact(18, 24, 210.0 / 400.0));

    let lines = [&format!("fight {brute} rolled 1 20"), "damage ada 10", "damage brute 15"];
    let under_way = lines.iter().fold(party, |game, line| after(game.as_ref(), line));
    holds_to(under_way.as_ref(), "", exact(8, 9, 0.0));
}

#[test]
fn a_1974_duel_has_its_exact_odds() {
    // On tied initiative the foe strikes as it falls, so only a higher roll is ahead.
    let exact =
        duel(&fells_on(&blows(1, 12, 0, false), 10), &fells_on(&blows(2, 10, 0, false), 14), 15.0 / 36.0);
    holds_to(
        game("1974", 1, &[DUELLIST_1974, "set chop-offer off"]).as_ref(),
        "Brute hd=2 ac=12 hp=10",
        exact,
    );
}

#[test]
fn hit_points_and_numbers_are_rolled_for_each_fight() {
    let party = game("m74", 1, &[M74_DUELLIST]);
    let rounds = |foes: &str| forecast(party.as_ref(), foes).mean_rounds;
    let each_hp: f64 = (1..=8).map(|hp| rounds(&format!("zombie hp={hp}"))).sum();
    assert!((rounds("zombie") - each_hp / 8.0).abs() < 0.05);
    assert!((rounds("d2 zombies") - (rounds("zombie") + rounds("2 zombies")) / 2.0).abs() < 0.06);
}

#[test]
fn sleep_is_cast_when_it_pays_and_can_be_paid_for() {
    // 4d6 HD always covers four orcs, and with DEX 99 she acts first.
    let first = [MIRA, "edit mira dex=99"];
    let found = of("m74", &first, "4 orcs");
    assert_eq!((found.win, found.mean_rounds, found.mean_hp_lost()), (1.0, 1.0, 2.0));
    assert!(of("m74", &[&first[..], &["damage mira 9"]].concat(), "4 orcs").mean_rounds > 2.0);
    // One kobold is left to Brom, and cannot touch anyone.
    let safe = [&first[..], &[BROM, "effect party warded ac=99"]].concat();
    assert_eq!(of("m74", &safe, "kobold").mean_hp_lost(), 0.0);
}

#[test]
fn a_slot_casts_once() {
    let wizard = ["add Zed human magic-user spells=sleep gold=0", "effect zed warded ac=99"];
    // 2d8 creatures sleep, and nothing else can touch these nine.
    let (foes, spent) = ("9 orcs ac=99 fearless=yes", [&wizard[..], &["cast zed sleep"]].concat());
    let found = of("1974", &wizard, foes);
    near(&found, found.win, 36.0 / 64.0);
    assert_eq!(of("1974", &spent, "orc ac=99").undecided, 1.0);
}

#[test]
fn a_save_halves_fire_ball() {
    let wizard = "add Zed human magic-user level=5 spells=\"fire ball\" gold=0";
    let found = of("1974", &[wizard, "effect zed warded ac=99"], "troll hp=15 ac=99");
    // 5d6 is 15 or more in 6,054 of 7,776, and half of it only on a 30. A troll saves on 14.
    near(&found, found.win, 0.65 * 6054.0 / 7776.0 + 0.35 / 7776.0);
}

#[test]
fn clerics_turn_undead() {
    // Three uses at +1, each exceeding 11 HP half the time.
    let cleric = ["add Odo human cleric str=10 dex=10 mind=10 gold=0", "effect odo warded ac=99"];
    let found = of("m74", &cleric, "zombie hp=11 ac=99");
    near(&found, found.win, 1.0 - 0.125);
    // A first-level cleric needs 9 on 2d6 for a zombie, and stops at the first failure.
    let found = of("1974", &["add Odo human cleric alignment=law gold=0", cleric[1]], "zombie ac=99");
    near(&found, found.win, 10.0 / 36.0);
}

#[test]
fn clerics_cure_the_fallen() {
    let cleric = "add Odo human cleric str=10 dex=10 mind=10 hp=14 gold=0";
    let lines = [BROM, cleric, "damage brom 21", "effect party warded ac=99"];
    // Only Brom, at +5, can exceed AC 22.
    assert!(of("m74", &lines, "orc ac=22").win > 0.99);
    assert_eq!(of("m74", &[&lines[..], &["forbid odo cure light wounds"]].concat(), "orc ac=22").win, 0.0);
}

#[test]
fn one_who_is_down_already_does_not_make_a_fight_dangerous() {
    let lines = [M74_DUELLIST, BROM, "damage brom 21", "effect party warded ac=99"];
    assert_eq!(of("m74", &lines, "kobold hp=1").any_fall, 0.0);
}

#[test]
fn morale_is_checked_when_half_are_down() {
    for (rules, hero) in [("m74", M74_DUELLIST), ("1974", DUELLIST_1974)] {
        let found = of(rules, &[hero, "effect ada warded ac=99"], "kobold hp=1, orc ac=99");
        near(&found, found.win, 10.0 / 36.0);
    }
}

#[test]
fn effects_run_out() {
    let rounds = |span| {
        of(
            "m74",
            &[M74_DUELLIST, &format!("effect ada warded {span} ac=99")],
            &format!("{DOOM} damage=1d2+90"),
        )
        .mean_rounds
    };
    assert_eq!((rounds("3 rounds"), rounds("7 rounds")), (4.0, 8.0));
}

#[test]
fn monsters_breathe_drain_and_regenerate() {
    // Even half of 40 drops her.
    assert_eq!(of("1974", &[DUELLIST_1974, "effect ada warded ac=99"], "red dragon hp=40").mean_rounds, 1.0);
    // The first hit drains her only level, and +12 always exceeds AC 10.
    assert_eq!(of("1974", &[DUELLIST_1974], &format!("{DOOM} drain=1")).mean_rounds, 1.0);
    let safe = [M74_DUELLIST, "effect ada warded ac=99"];
    assert_eq!(of("m74", &safe, "troll hp=11 regenerates=10").undecided, 1.0);
    assert_eq!(of("m74", &safe, "troll hp=11 regenerates=0").win, 1.0);
}

#[test]
fn a_shield_takes_the_blow_that_would_drop_its_bearer() {
    let doom = format!("{DOOM} damage=1d2+90");
    assert_eq!(of("1974", &[CONN], &doom).mean_rounds, 2.0);
    assert_eq!(of("1974", &[CONN, "set shield-offer off"], &doom).mean_rounds, 1.0);
}

#[test]
fn the_dying_save_against_death() {
    let found = of("1974", &[DUELLIST_1974, CONN, "damage ada 14", "effect conn warded ac=99"], "kobold");
    near(&found, found.characters[0].dies, 11.0 / 20.0);
}

#[test]
fn a_fight_that_nobody_can_win_ends_and_says_why() {
    let safe = [M74_DUELLIST, "effect ada warded ac=99"];
    let found = of("m74", &safe, "werewolf");
    assert_eq!((found.undecided, found.mean_rounds), (1.0, MOST_ROUNDS as f64));
    assert!(found.warnings[0].contains("Only silver or magic"));
    let armed =
        of("m74", &[&safe[..], &["give ada \"sword +1\"", "equip ada \"sword +1\""]].concat(), "werewolf");
    assert_eq!((armed.win, armed.warnings.len()), (1.0, 0));
    let archer = [&safe[..], &["give ada long bow", "equip ada long bow", "give ada silver arrow"]].concat();
    assert_eq!((of("m74", &archer, "werewolf").win, of("m74", &archer, "gargoyle").win), (1.0, 0.0));
}

#[test]
fn names_what_it_left_out() {
    let found = of(
        "m74",
        &[MIRA, "learn mira protection from evil", "give mira potion of healing, potion of invisibility"],
        "ghoul, harpy, hill giant",
    )
    .left_out;
    let names = ["Mira: potion of invisibility.", "Hill Giant: Thrown boulders."];
    assert!(
        found.len() == 2 && found.iter().zip(names).all(|(line, name)| line.starts_with(name)),
        "{found:?}"
    );
}

#[test]
fn classed_foes_are_rolled_up_and_cast() {
    for (rules, hero) in [("m74", M74_DUELLIST), ("1974", DUELLIST_1974)] {
        // No weapon can touch her, so only spells can beat her.
        let found = of(rules, &[hero, "effect ada warded ac=99"], "2 conjurers");
        assert!(found.loss > 0.1 && found.win > 0.01, "{found:#?}");
    }
}

#[test]
fn one_seed_gives_one_answer_and_the_campaign_is_untouched() {
    let scratch = Scratch::new("m74", &[BROM, MIRA]);
    let files = || ["campaign.json", "journal.jsonl"].map(|name| std::fs::read(scratch.file(name)).unwrap());
    let json = |seed| -> Value {
        serde_json::from_str(&scratch.says(&["forecast", "2d4", "gnolls", "--json", "--seed", seed])).unwrap()
    };
    let (before, first) = (files(), json("1"));
    assert_eq!(first, json("1"));
    assert_ne!(first["mean_rounds"], json("2")["mean_rounds"]);
    assert_eq!(scratch.says(&["do", "forecast ogre"]), scratch.says(&["forecast", "ogre"]));
    assert_eq!(files(), before);
    // Nor does the answer depend on the campaign's dice, and so give them away.
    scratch.run(&["roll d20"]).unwrap();
    assert_eq!(first, json("1"));
}

#[test]
fn refusals_name_the_limit_or_the_way_forward() {
    let scratch = Scratch::new("m74", &[BROM]);
    for (args, says) in [
        (&["forecast"][..], "Name the foes"),
        (&["forecast", "0 orcs"], "at least one"),
        (&["forecast", "1000000000 orcs"], "at most 1000 combatants"),
        (&["forecast", "100d100 orcs"], "at most 1000 combatants"),
        (&["forecast", "orc", "--fights", "0"], "from 1 to 1000000 fights"),
        (&["forecast", "orc", "--fights", "99999999999"], "from 1 to 1000000 fights"),
        (&["forecast", "900 orcs", "--fights", "1000000"], "limit of 500000000 steps"),
        (&["do", "damage brom 21", "forecast orc"], "Nobody in the party"),
        (&["do", "fight orc", "damage orc 9", "forecast"], "No foe is left"),
    ] {
        let refusal = scratch.refuses(args);
        assert!(refusal.contains(says), "{args:?}: {refusal}");
    }
}

#[test]
fn one_key_forecasts_the_fight_or_asks_for_foes() {
    for (rules, hero) in [("m74", BROM), ("1974", CONN)] {
        let scratch = Scratch::new(rules, &[hero]);
        let mut window = scratch.screen();
        window.keys("2").lacks("o odds").keys("o⏎").shows("against whom?");
        answered(window.keys("2 orcs⏎")).shows("Forecast against 2 Orcs").shows("From 10000 fights");
        window.keys("⎋:fight 3 orcs⏎").shows("o odds");
        answered(window.keys("o⏎")).shows("the rest of this fight").shows("Someone dies");
        window.keys("⎋").shows("Orc 3").lacks("Someone dies");
    }
}

#[test]
fn the_petrified_count_as_dead() {
    // She needs 14 against stone, and the gaze comes before the one blow that would end it.
    let setup = [DUELLIST_1974, "effect ada warded ac=99 attack=99", "fight medusa hp=1 rolled 1 6"];
    let found = of("1974", &setup, "");
    near(&found, found.any_death, 13.0 / 20.0);
}

#[test]
fn wands_and_potions_are_used_until_they_are_gone_and_never_unidentified() {
    let wizard = ["add Zed human magic-user spells=light gold=0", "effect zed warded ac=99"];
    let with =
        |item: &str| of("1974", &[&wizard[..], &[&format!("give zed {item}")]].concat(), "ogre hp=20 ac=99");
    assert_eq!(with("wand does=10 charges=2").win, 1.0);
    assert_eq!(with("wand does=10 charges=1").win, 0.0);
    assert_eq!(with("wand does=10 charges=2 seems=stick").win, 0.0);
    // Each round takes 3 of her 10 HP. At 1 HP, each potion buys one more.
    let rounds = |potions| {
        let hero =
            [M74_DUELLIST, "edit ada hp=10 dex=48", &format!("give ada {potions} potion does=heals 3")];
        of("m74", &hero, "Doom hd=40 ac=99 hp=1000 fearless=yes damage=3").mean_rounds
    };
    assert_eq!((rounds(1), rounds(3)), (5.0, 7.0));
    // One that mends less than a round takes is left alone, so the fourth blow still ends it.
    let hero = [M74_DUELLIST, "edit ada hp=10 dex=48", "give ada 9 potion does=heals 2"];
    assert_eq!(of("m74", &hero, "Doom hd=40 ac=99 hp=1000 fearless=yes damage=3").mean_rounds, 4.0);
}

#[test]
fn allies_the_charmed_and_the_summoned_fight() {
    let safe = [MIRA, "edit mira spells=light", "effect mira warded ac=99 attack=-99"];
    assert_eq!(of("m74", &safe, "orc").win, 0.0);
    assert_eq!(of("m74", &[&safe[..], &[&format!("ally {DOOM}")]].concat(), "orc").win, 1.0);
    assert_eq!(of("m74", &[&safe[..], &["ally mule hp=99"]].concat(), "orc").win, 0.0);
    // Only the charmed orc, who cannot be hit, can kill the zombie.
    let charmer = [&safe[..], &["edit mira mind=99", "learn mira charm person"]].concat();
    assert_eq!(of("m74", &charmer, "orc ac=99 hp=9, zombie").win, 1.0);
    let conjurer = [&safe[..], &["edit mira level=9 hp=12 spells=conjure elemental"]].concat();
    assert!(of("m74", &conjurer, "ogre hp=30").win > 0.99);
}

#[test]
fn a_bonus_against_a_kind_and_haste_tell() {
    // Only +9 lets her exceed AC 33.
    let hero = [M74_DUELLIST, "effect ada warded ac=99", "item ada sword against=+9 vs trolls"];
    let wins = |foe| of("m74", &hero, &format!("{foe} ac=33 hp=1 regenerates=0")).win;
    assert!(wins("troll") > 0.9 && wins("ogre") == 0.0);
    let rounds = |spell| {
        let wizard = format!("add Zed magic-user level=9 hp=9 spells={spell} gold=0");
        of(
            "m74",
            &[M74_DUELLIST, &wizard, "effect party warded ac=99"],
            "Post hd=1 ac=10 hp=100 fearless=yes",
        )
        .mean_rounds
    };
    assert!(rounds("haste") < 0.7 * rounds("light"));
}

#[test]
fn a_ward_keeps_an_elemental_off_for_as_long_as_it_lasts() {
    let cleric = "add Ada human cleric level=9 hp=9 gold=0 signature=none";
    // The cleric is left with 1 HP, and so can cast nothing more.
    let lines = ["set round-seconds 1", cleric, "cast Ada protection from evil on Ada", "damage Ada 5"];
    assert_eq!(of("m74", &lines, "earth elemental").undecided, 1.0);
    assert_eq!(of("m74", &lines, DOOM).loss, 1.0);
}

#[test]
fn a_porter_is_not_in_the_forecast() {
    let forecast = of("m74", &[M74_DUELLIST, "hire Pod by Ada job=porter"], "orc");
    assert_eq!(forecast.characters.iter().map(|one| one.name.as_str()).collect::<Vec<_>>(), ["Ada"]);
}

#[test]
fn a_shield_is_splintered_against_a_chop_that_would_kill() {
    // The foe always hits, and only its chops can kill: 1 - (19/20)(5/6) of hits earn one, and 11 saves in 20 fail.
    let fatal = (1.0 - 19.0 / 20.0 * 5.0 / 6.0) * 11.0 / 20.0;
    let foe = "Doom hd=12 ac=99 hp=1000 fearless=yes class=fighter level=1";
    for (items, fatal_chops) in [("sword", 1.0), ("sword, shield", 2.0)] {
        let ada = format!("add Ada human fighter str=10 con=10 dex=10 hp=900 gold=0 items={items}");
        let rounds = of("1974", &[&ada, "effect Ada exposed ac=-5"], foe).mean_rounds;
        assert!((rounds - fatal_chops / fatal).abs() < 1.0, "{rounds} rounds with {items}");
    }
}
