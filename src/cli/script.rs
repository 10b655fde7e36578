//! `tenfoot do`: table commands from the shell, saved together or not at all.

use anyhow::{Result, anyhow, bail};

use super::{print, warn};
use crate::{
    engine::Asking,
    language::Request,
    model::Viewer,
    refusal::Refusal,
    store::{self, Finished, Report, Runner, Store, StoreError},
    words,
};

pub fn run(store: &Store, arguments: Vec<String>) -> Result<()> {
    let single_words = arguments.len() > 1 && arguments.iter().all(|argument| !argument.contains(' '));
    let mut lines = Vec::new();
    for argument in arguments {
        if argument == "-" {
            let input = store::decode(std::io::stdin())
                .map_err(|error| anyhow!("Cannot read standard input: {error}."))?;
            lines.extend(input.replace("\r\n", "\n").split(['\n', '\r']).map(str::to_owned));
        } else {
            lines.push(argument);
        }
    }
    let commands: Vec<_> = lines
        .iter()
        .map(|line| line.trim())
        .zip(1..)
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .collect();

    let mut runner = Runner::new(store, None)?;
    for (line, number) in &commands {
        let Err(error) = runner.act(&Request::new(*line, Asking::Never)) else { continue };
        runner.saved().warnings.iter().for_each(|warning| warn(warning));
        let verbs = runner.saved().game.view(Viewer::Referee).verbs();
        let unquoted =
            single_words && commands.iter().any(|(line, _)| verbs.iter().all(|verb| verb.name != *line));
        let advice = match error {
            _ if unquoted => " Each argument is one command, so put a command of several words in quotes.",
            StoreError::Refused(Refusal::Supplies(_)) => " To overrule this, end the command with 'anyway'.",
            _ => "",
        };
        if commands.len() == 1 {
            bail!("{error}{advice}");
        }
        bail!("Line {number} ({}): {error}{advice} Nothing was saved.", words::excerpt(line));
    }
    let Finished { saved, replies, notices } = runner.finish()?;
    saved.warnings.iter().chain(notices.iter().map(|notice| &notice.text)).for_each(|warning| warn(warning));
    for store::Reply { outcome, report } in replies {
        let report = match report {
            Some(Report::Text(text)) => Some(text),
            Some(Report::Recap(recap)) => Some(recap.markdown()),
            Some(Report::Pending(calculation)) => Some(calculation.text()?),
            None => None,
        };
        print(&outcome.events.iter().map(|event| format!("{event}\n")).chain(report).collect::<String>())
            .map_err(|error| anyhow!("{error} The commands are saved."))?;
    }
    Ok(())
}
