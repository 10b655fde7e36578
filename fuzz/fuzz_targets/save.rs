#![no_main]

use tenfoot::core::{engine::Asking, game::RULE_SETS, language::Request, model::Viewer};

// The input is the `campaign` object of a save. Whatever loads must also show and play.
libfuzzer_sys::fuzz_target!(|text: &str| {
    for game in RULE_SETS.iter().filter_map(|rules| (rules.read)(text).ok()) {
        game.view(Viewer::Referee).json();
        game.players_view(&[]);
        for entry in game.view(Viewer::Referee).overview().roster {
            game.view(Viewer::Referee).sheet(entry.id);
        }
        for line in ["next", "attack foes party", "end", "week anyway", "xp party 99", "loot party 7", "add"]
        {
            let _ = game.apply(&Request::new(line, Asking::Never));
        }
    }
});
