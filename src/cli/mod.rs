//! The shell commands.

mod arguments;
mod follow;
mod manual;
mod output;
mod read;
mod script;
mod sheet;
mod show;

use std::process::ExitCode;

use anyhow::{Result, bail};
use clap::Parser;
use serde::Serializer;

use self::{
    arguments::{Action, Cli, RecapFormat},
    output::{Output, warn},
};
use crate::{
    commands::{table::homecoming::Decision, time::session},
    content::PlaceName,
    dice::{Expr, Rng, Stream},
    forecast::{Forecast, Query},
    game::Game,
    game::{RULE_SETS, RuleSet},
    language::split_rolled,
    model::Viewer,
    refusal::Refusal,
    report::{
        forecast,
        log::{self, Logged},
        odds,
        roll::Roll,
        text::padded,
    },
    store::{Demo, Home, Saved, Store},
    store::{Import, StoreError},
    tui, words,
};

pub fn main() -> ExitCode {
    // To the parser of options, the `-1d4` of `roll 1d20 -1d4` would be one.
    let is_dice = |text: &&str| {
        text.starts_with('-') && text.parse::<Expr>().is_ok_and(|dice| dice.constant().is_none())
    };
    let arguments = std::env::args_os().map(|word| {
        word.to_str().filter(is_dice).map_or(word.clone(), |dice| dice.replacen('-', "−", 1).into())
    });
    match run(Cli::parse_from(arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            warn(error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn load(store: &Store) -> Result<Saved> {
    let saved = store.load()?;
    saved.warnings.iter().for_each(warn);
    Ok(saved)
}

fn run(cli: Cli) -> Result<()> {
    let home = || Home::new(cli.data_dir.clone().filter(|folder| !folder.as_os_str().is_empty()));
    let campaign = cli.campaign.as_deref();
    let store = || home()?.choose(campaign);
    let rules = || RuleSet::find(store().ok()?.load().ok()?.game.rules());
    if cli.output.is_some() && matches!(cli.action, None | Some(Action::Demo { .. } | Action::Watch)) {
        bail!("The full screen cannot go to a file. Use --output with a command that prints, such as show.");
    }
    if let Some(path) = &cli.sheet {
        return sheet::run(path, cli.action, cli.output);
    }
    let output = Output::new(cli.output)?;
    let print = |text: &str| output.print(text);
    match cli.action {
        None => {
            let opening = if campaign.is_some() { Some(store()?) } else { home()?.current() };
            Ok(tui::run(tui::App::new(home()?, opening, rand::random()))?)
        }
        Some(Action::Demo { rules }) => {
            Ok(tui::run(tui::App::demo(home()?, Demo::new(rules)?, rand::random())?)?)
        }
        Some(Action::Watch) => Ok(tui::run(tui::Watch::new(store()?)?)?),
        Some(Action::New { name, rules, seed }) => {
            let store = home()?.create(&name.join(" "), rules, seed.unwrap_or_else(rand::random))?;
            print(&format!(
                "Started {} ({}) in {}\n",
                store.load()?.game.name(),
                rules.name,
                store.folder().display()
            ))
        }
        Some(Action::List) => print(&list(&home()?)?),
        // Help is wanted most before there is a campaign.
        Some(Action::Do { lines, .. })
            if lines.join(" ").split(' ').next() == Some("help")
                && (store().is_err() || lines.len() == 2 && lines[0] == "help") =>
        {
            let rules = rules().unwrap_or(RULE_SETS[0]);
            print(&crate::language::help(&(rules.verbs)(), &lines.join(" ")["help".len()..])?)
        }
        Some(Action::Do { lines, script }) => {
            script::run(&store()?, &script::Script::read(&lines, script.as_deref())?, &output)
        }
        Some(Action::Show { who, format }) => {
            print(&show::campaign(load(&store()?)?.game.as_ref(), &who.join(" "), format)?)
        }
        Some(Action::Log { players, json }) => {
            let store = store()?;
            let saved = load(&store)?;
            let log = store.log(&saved, if players { Viewer::Table } else { Viewer::Referee });
            saved.take_damage().into_iter().for_each(warn);
            let text = if json { log_json(&log)? } else { log::text(&log) };
            drop(log);
            print(&text)
        }
        Some(Action::Recap { session, format }) => print(&recap(&store()?, session, format)?),
        Some(Action::Generate(order)) => print(&show::generate(&order)?),
        Some(Action::Roll { dice, json }) => {
            let line = dice.line();
            let (dice, typed) = split_rolled(&line);
            let roll = Roll::new(dice.parse()?, typed, &mut Rng::new(Stream::new(rand::random())))?;
            print(&if json { format!("{:#}\n", roll.json()) } else { roll.text() })
        }
        Some(Action::Odds { dice, json }) => {
            let dice = dice.line().parse()?;
            print(&if json { format!("{:#}\n", odds::json(&dice)?) } else { odds::text(&dice)? })
        }
        Some(Action::Forecast { places: true, fights, seed, json, .. }) => {
            let dangers = dangers(load(&store()?)?.game.as_ref(), &Query { fights, seed })?;
            print(&if json {
                format!("{:#}\n", forecast::places_json(&dangers))
            } else {
                forecast::places_text(&dangers)
            })
        }
        Some(Action::Forecast { foes, fights, seed, json, .. }) => {
            let (game, foes) = (load(&store()?)?.game, foes.join(" "));
            let foes =
                if foes.trim().is_empty() { Vec::new() } else { game.view(Viewer::Referee).foes(&foes)? };
            let found = game.forecast(&foes, &Query { fights, seed })?;
            print(&if json { format!("{:#}\n", forecast::json(&found)) } else { forecast::text(&found) })
        }
        Some(Action::Export { file, character, secrets, force }) => {
            let store = store()?;
            let saved = load(&store)?;
            match character.map(|who| saved.game.view(Viewer::Referee).find(&who)).transpose()?.as_deref() {
                None => {
                    let unread = store.export(&saved, &file, force)?;
                    unread.iter().for_each(|name| warn(format!("The export goes without {name}.")));
                    saved.take_damage().into_iter().for_each(warn);
                }
                Some([id]) => {
                    let behind = Store::export_character(&saved, *id, secrets, &file, force)?;
                    if !behind.is_empty() {
                        warn(format!(
                            "This stays behind: {}. To take it too, add --secrets.",
                            words::listed(behind, "and")
                        ));
                    }
                }
                Some(_) => bail!("A file holds one character, or the whole campaign. Name just one."),
            }
            print(&format!("Wrote {}\n", file.display()))
        }
        Some(Action::Import { file, name, skip, anyway }) => {
            let decision = skip.then_some(Decision::Skip).or(anyway.then_some(Decision::Anyway));
            match home()?.import(&file, Import { name: name.as_deref(), campaign, decision }) {
                Err(StoreError::Refused(doubts @ Refusal::Doubts(_))) => bail!(
                    "{doubts}\nNothing is changed. Add --skip to play the actions that still work, or --anyway to overrule a lack of gold or gear too. Only actions are ever played, never edited figures."
                ),
                said => print(&(said? + "\n")),
            }
        }
        Some(Action::Follow { answer, adventure }) => print(&follow::run(&store()?, answer, adventure)?),
        Some(Action::Read { file, json }) => print(&read::account(&file, json)?),
        Some(Action::Restore { number }) => print(&restore(&store()?, number)?),
        Some(Action::Completions { shell }) => print(&manual::completions(shell)),
        Some(Action::Help { topic }) => print(&manual::help(&topic.join(" "), rules())?),
        Some(Action::Man) => print(&manual::man()?),
    }
}

/// Writes one action at a time, because a long log is too large to hold as JSON values.
fn log_json(log: &[Logged]) -> Result<String> {
    let mut bytes = Vec::new();
    serde_json::Serializer::pretty(&mut bytes).collect_seq(log.iter().map(Logged::json))?;
    Ok(String::from_utf8(bytes)? + "\n")
}

fn dangers(game: &dyn Game, query: &Query) -> Result<Vec<(PlaceName, Forecast)>> {
    if game.binder().places().next().is_none() {
        bail!("The campaign has no places yet. Bring a file in with: tenfoot import FILE");
    }
    let mut dangers = Vec::new();
    for place in game.binder().places().map(|place| place.name()) {
        let found = game.danger(&place, query).map_err(|why| anyhow::anyhow!("{place}: {why}"))?;
        dangers.extend(found.map(|found| (place, found)));
    }
    Ok(dangers)
}

fn recap(store: &Store, session: Option<u32>, format: RecapFormat) -> Result<String> {
    let saved = load(store)?;
    let (last, wanted) = (saved.game.ledger().session.get(), session.map(i64::from));
    let text = match format {
        RecapFormat::Markdown => store.recap(&saved, session::numbered(wanted, last)?).markdown(),
        RecapFormat::Html if last == 0 && wanted.is_none() => store.players_page(&saved, 0),
        RecapFormat::Html => store.players_page(&saved, session::numbered(wanted, last)?),
    };
    saved.take_damage().into_iter().for_each(warn);
    Ok(text)
}

fn list(home: &Home) -> Result<String> {
    let (all, current) = (home.list()?, home.current());
    if all.is_empty() {
        return Ok(home.emptiness() + "\n");
    }
    let lines = all.iter().map(|one| {
        let marker = if current.as_ref() == Some(&one.store) { '*' } else { ' ' };
        let (Ok(about) | Err(about)) = &one.about;
        format!("{marker} {}  {about}\n    {}\n", padded(&one.name, 24), one.store.folder().display())
    });
    Ok(lines.collect())
}

fn restore(store: &Store, number: Option<usize>) -> Result<String> {
    let backups = store.backups()?;
    let count = backups.len();
    let Some(number) = number else {
        let lines = backups
            .iter()
            .zip(1..)
            .map(|(backup, number)| format!("{number:>3}  {}  {}\n", backup.label, backup.described()));
        return Ok(lines.collect::<String>() + "Bring one back with its number, as in: tenfoot restore 1\n");
    };
    match backups.into_iter().zip(1..).find(|(_, at)| *at == number) {
        Some((backup, _)) => Ok(store.restore(backup)? + "\n"),
        None => bail!("The backups are numbered 1 to {count}. List them with: tenfoot restore"),
    }
}
