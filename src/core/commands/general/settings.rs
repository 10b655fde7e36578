//! Declares `set`, which changes a setting or a house rule, and `rules`, which shows the changed ones.

use super::{differences::Differences, setting_list::settings};
use crate::core::language::{prelude::*, reader};

pub const SET: &str = "set";
pub const SETTING: Param<SettingNameArg> = Param::listed("setting", "Which setting?");
const VALUE: Param<String> = Param::text("value", "Set it to what?");
const VALUES: Param<SettingValues> = Param::text("values", "");
const ADOPT_RULES: &str = "adopt-rules";
/// A reply names the changed figures of at most this many characters.
const MOST_TOLD: usize = 12;

reader! {
    SettingNameArg => String,
    |input| {
        let all = settings(input.campaign.rules);
        Ok(text::find("setting", &input.text, all.iter().map(|setting| setting.name))?.to_owned())
    },
    |name, _| name.clone()
}

reader! {
    /// Settings with their values, from a file's `[settings]`. They are never typed.
    SettingValues => Vec<(String, String)>,
    |_| refuse!("Import a file that has these settings."),
    |values, _| values.iter().map(|(name, value)| format!("{name} = {value}")).collect_vec().join("; ")
}

pub fn commands() -> Vec<Command> {
    vec![
        Command::new(
            Group::General,
            SET,
            &[&SETTING, &VALUE],
            "Change a setting or a house rule. The value default puts it back.",
            set,
        )
        .suggest(SETTING, setting_choices)
        .suggest(VALUE, value_choices),
        Command::new(
            Group::General,
            "rules",
            &[],
            "Show how this table's rules differ from the text.",
            |play, _| play.request_follow_up(FollowUp::Text(Differences::of(play).text())),
        )
        .users(Users::Owner),
        Command::new(
            Group::General,
            ADOPT_RULES,
            &[&VALUES],
            "Take the settings of a homebrew file.",
            |play, args| change(play, &args.get(VALUES)?),
        )
        .users(Users::Program),
    ]
}

/// The one action that applies all the settings of a file.
pub fn adopt_action(values: Vec<(String, String)>) -> Action {
    Action::new(ADOPT_RULES).with(VALUES, &values)
}

fn setting_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<String>> {
    let choice = |setting: Setting| {
        Choice::new(setting.name.to_owned(), format!("{} · {}", (setting.get)(campaign), setting.help))
    };
    settings(campaign.rules).into_iter().map(choice).collect_vec()
}

fn value_choices(campaign: &Campaign, args: &Args) -> Vec<Choice<String>> {
    let Ok(setting) = named_setting(campaign.rules, args) else { return Vec::new() };
    let (now, default) = ((setting.get)(campaign), setting.default_value(campaign.rules));
    let usual = setting
        .values
        .iter()
        .map(|value| Choice::new((*value).to_owned(), if *value == now { "as now" } else { "" }));
    usual.chain((now != default).then(|| Choice::new("default".to_owned(), default))).collect_vec()
}

fn named_setting(rules: &dyn Rules, args: &Args) -> Result<Setting, Refusal> {
    let name = args.get(SETTING)?;
    settings(rules).into_iter().find(|setting| setting.name == name).ok_or(Refusal::Lacks(SETTING.spec.key))
}

/// Changes one setting by its whole name, and returns it.
pub fn apply(campaign: &mut Campaign, name: &str, typed: &str) -> Result<Setting, Refusal> {
    let mut all = settings(campaign.rules);
    let Some(index) = all.iter().position(|setting| text::fold(setting.name) == text::fold(name)) else {
        let nearest = text::find("setting", name, all.iter().map(|setting| setting.name))?;
        refuse!("There is no setting called '{}'. Write it as: {nearest}", text::excerpt(name));
    };
    let setting = all.swap_remove(index);
    let typed = text::without_leading(typed.trim_start_matches(['=', ' ']), &["to"]);
    let is_default = typed.eq_ignore_ascii_case("default");
    (setting.set)(
        campaign,
        &if is_default { setting.default_value(campaign.rules) } else { typed.to_owned() },
    )?;
    Ok(setting)
}

/// The figures on each sheet of the party, by label.
fn party_figures(campaign: &Campaign) -> Vec<(Id, Vec<(String, String)>)> {
    let figures = |(id, character): (Id, &Character)| {
        let sections = campaign.rules.sections(campaign, character).into_iter();
        let rows = sections.flat_map(|section| {
            let suffix = if section.part == Part::Saves { " save" } else { "" };
            section.rows.into_iter().map(move |row| (format!("{}{suffix}", row.label), row.value))
        });
        (id, rows.collect_vec())
    };
    campaign
        .roster(&[Standing::Present, Standing::Absent])
        .into_iter()
        .take(MOST_TOLD)
        .map(figures)
        .collect_vec()
}

/// Changes settings, and tells whose figures that changes.
fn change(play: &mut Play, values: &[(String, String)]) -> Played {
    let before = party_figures(play);
    for (name, value) in values {
        let setting = apply(play, name, value)?;
        tell!(play, "{} is now {}.", setting.name, (setting.get)(play)).detail(setting.help).secret();
    }
    play.refresh_kept_rules();
    for ((id, old), (_, new)) in before.into_iter().zip(party_figures(play)) {
        let changed = old.iter().zip(&new).filter(|(old, new)| old.0 == new.0 && old.1 != new.1);
        let changes = changed.map(|((label, old), (_, new))| format!("{label} {old} → {new}")).collect_vec();
        if !changes.is_empty() {
            tell!(play, "{}: {}.", id, changes.join(", ")).secret();
        }
    }
    Ok(())
}

fn set(play: &mut Play, args: &Args) -> Played {
    change(play, &[(args.get(SETTING)?, args.get(VALUE)?)])
}
