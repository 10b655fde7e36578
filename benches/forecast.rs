//! Whole forecasts of 10,000 fights on one thread, with the reading of the campaign included.

use divan::Bencher;
use tenfoot::core::{engine::Asking, forecast::Query, game::RuleSet, language::Request, model::Viewer};

const RULES: [&str; 2] = ["m74", "1974"];

fn main() {
    divan::main();
}

fn forecast(bencher: Bencher, rules: &str, party: [&str; 4], foes: &str) {
    let start = (RuleSet::find(rules).unwrap().start)("Bench", 1);
    let game = party.iter().fold(start, |game, character| {
        game.apply(&Request::new(format!("add human {character}"), Asking::Never)).unwrap().0
    });
    let foes = game.view(Viewer::Referee).foes(foes).unwrap();
    let query = Query { fights: Some(10_000), seed: 0 };
    bencher.bench(|| game.forecast(&foes, &query).unwrap());
}

#[divan::bench(args = RULES)]
fn four_fighters_against_six_goblins(bencher: Bencher, rules: &str) {
    forecast(bencher, rules, ["fighter"; 4], "6 goblins");
}

#[divan::bench(args = RULES, sample_count = 20)]
fn fifth_level_party_against_trolls_and_orcs(bencher: Bencher, rules: &str) {
    let wizard = "magic-user level=5 spells=\"sleep, fire ball\"";
    forecast(
        bencher,
        rules,
        ["fighter level=5", "fighter level=5", "cleric level=5", wizard],
        "2 trolls, 10 orcs",
    );
}
