//! Declares `set`, and lists the settings that every rule set has.

use crate::core::{
    language::{prelude::*, reader, setting},
    model::RealDice,
};

pub const SET: &str = "set";
pub const SETTING: Param<SettingNameArg> = Param::listed("setting", "Which setting?");
const VALUE: Param<String> = Param::new("value", Shape::Word, "Set it to what?");

reader! {
    SettingNameArg => String,
    |input| {
        let all = settings(input.campaign.rules);
        Ok(text::find("setting", &input.text, all.iter().map(|setting| setting.name))?.to_owned())
    },
    |name, _| name.clone()
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(Group::General, SET, &[&SETTING, &VALUE], "Change one of the campaign's settings.", set)
            .suggest(SETTING, setting_choices)
            .suggest(VALUE, value_choices),
    ]
}

fn setting_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<String>> {
    let choice = |setting: Setting| {
        Choice::new(setting.name.to_owned(), format!("{} · {}", (setting.get)(campaign), setting.help))
    };
    settings(campaign.rules).into_iter().map(choice).collect()
}

fn value_choices(campaign: &Campaign, args: &Args) -> Vec<Choice<String>> {
    let Ok(setting) = named_setting(campaign.rules, args) else { return Vec::new() };
    setting.values.iter().map(|value| Choice::new((*value).to_owned(), "")).collect()
}

/// Lists the shared settings, and then the rule set's own.
pub fn settings(rules: &dyn Rules) -> Vec<Setting> {
    let shared = [
        setting!(
            "real-dice",
            settings.real_dice,
            RealDice::WORDS,
            "Whose dice the screen asks for: nobody's (off), the players', or everyone's (on)"
        ),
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
        ),
    ];
    shared.into_iter().chain(rules.settings()).collect()
}

fn named_setting(rules: &dyn Rules, args: &Args) -> Result<Setting, Refusal> {
    let name = args.get(SETTING)?;
    settings(rules).into_iter().find(|setting| setting.name == name).ok_or(Refusal::Lacks(SETTING.spec.key))
}

fn set(play: &mut Play, args: &Args) -> Played {
    let setting = named_setting(play.rules, args)?;
    (setting.set)(play, &args.get(VALUE)?)?;
    tell!(play, "{} is now {}.", setting.name, (setting.get)(play)).detail(setting.help).secret();
    Ok(())
}
