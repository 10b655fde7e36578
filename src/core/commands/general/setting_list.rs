//! Lists the settings of a campaign. This file declares no commands.

use crate::core::{
    language::{prelude::*, setting},
    model::RealDice,
};

/// Lists the house rules that are data, then the rule set's own settings, and then the shared ones.
pub fn settings(rules: &dyn Rules) -> Vec<Setting> {
    let shared = [
        setting!(
            "real-dice",
            settings.real_dice,
            RealDice::WORDS,
            "Whose dice the screen asks for: nobody's (off), the players', or everyone's (on)"
        )
        .as_preference(),
        setting!(
            "count-ammunition",
            settings.count_ammunition,
            Switch::WORDS,
            "Each shot uses an arrow or a quarrel"
        ),
        setting!(
            "printed-damage",
            settings.printed_damage,
            Switch::WORDS,
            "A stat line's own dice, in place of the rule set's"
        ),
        setting!("round-seconds", settings.round_seconds, &["60", "10", "6"], "The length of a round"),
        setting!(
            "dungeon-level",
            settings.dungeon_level,
            &["1", "2", "3", "4"],
            "How deep the party is, for wandering monsters"
        )
        .as_preference(),
    ];
    let house_rules = rules.library().text_rules.0.keys().map(|rule| Setting::from(*rule)).collect_vec();
    house_rules.into_iter().chain(rules.settings()).chain(shared).collect_vec()
}
