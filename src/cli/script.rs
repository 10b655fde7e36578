//! `tenfoot do`: table commands from the shell, saved together or not at all.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::output::{Output, warn};
use crate::{
    engine::Asking,
    language::Request,
    language::{Users, Verb},
    model::Viewer,
    refusal::Refusal,
    store::{self, Finished, Limit, Report, Runner, Store, StoreError},
    words,
};

/// Each is played on a copy of the campaign, and all are held until the last is done.
const MOST_COMMANDS: usize = 50_000;

const PAGE_OFFER: &str = "For the group's chat: tenfoot recap --format html --output recap.html";

/// The argument, or for `-` all of standard input.
fn text_of(argument: &str) -> Result<String> {
    if argument != "-" {
        return Ok(argument.to_owned());
    }
    store::decode(std::io::stdin(), Limit::SCRIPT)
        .map_err(|error| anyhow!("Cannot read standard input: {error}."))
}

/// The commands of one `do`.
pub struct Script {
    /// Each with its line's number.
    commands: Vec<(String, usize)>,
    /// Whether they may be one command that lacks its quotes.
    single_words: bool,
}

impl Script {
    pub fn read(arguments: &[String], script: Option<&Path>) -> Result<Self> {
        let single_words = arguments.len() > 1 && arguments.iter().all(|argument| !argument.contains(' '));
        // Each with whether it is a script, in which a line break ends a command.
        let texts = match script {
            Some(path) if path == Path::new("-") => vec![(text_of("-")?, true)],
            Some(path) => {
                let text = store::read_text(path, Limit::SCRIPT);
                vec![(text.map_err(|error| anyhow!("Cannot read {}: {error}.", path.display()))?, true)]
            }
            None => arguments
                .iter()
                .map(|argument| Ok((text_of(argument)?, argument == "-")))
                .collect::<Result<_>>()?,
        };
        let lines = texts.iter().flat_map(|(text, is_script)| {
            let ends = move |end: char| move |letter: char| *is_script && letter == end;
            text.split(ends('\n'))
                .flat_map(move |line| line.strip_suffix('\r').unwrap_or(line).split(ends('\r')))
        });
        let commands: Vec<_> = lines
            .map(str::trim)
            .zip(1..)
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
            .take(MOST_COMMANDS + 1)
            .map(|(line, number)| (line.to_owned(), number))
            .collect();
        if commands.len() > MOST_COMMANDS {
            bail!("A script can hold at most {MOST_COMMANDS} commands. Split it, and run the parts in turn.");
        }

        Ok(Self { commands, single_words })
    }

    /// Stops at the first that is refused, and says which. `verbs` are those that could be given.
    pub fn play(
        &self,
        verbs: &[Verb],
        mut act: impl FnMut(&Request) -> Result<(), StoreError>,
    ) -> Result<()> {
        for (line, number) in &self.commands {
            let Err(error) = act(&Request::new(line, Asking::Never)) else { continue };
            let unquoted = self.single_words
                && self.commands.iter().any(|(line, _)| verbs.iter().all(|verb| verb.name != line));
            let may_overrule = verbs.iter().any(|verb| verb.users == Users::Referee);
            let advice = match error {
                _ if unquoted => {
                    " Each argument is one command, so put a command of several words in quotes."
                }
                StoreError::Refused(Refusal::Supplies(_)) if may_overrule => {
                    " To overrule this, end the command with 'anyway'."
                }
                _ => "",
            };
            if self.commands.len() == 1 {
                bail!("{error}{advice}");
            }
            bail!("Line {number} ({}): {error}{advice} Nothing was saved.", words::excerpt(line));
        }
        Ok(())
    }
}

pub fn run(store: &Store, script: &Script, output: &Output) -> Result<()> {
    let mut runner = Runner::new(store, None)?;
    let verbs = runner.saved().game.view(Viewer::Referee).verbs();
    script.play(&verbs, |request| runner.act(request)).inspect_err(|_| {
        runner.saved().warnings.iter().chain(&runner.saved().take_damage()).for_each(warn)
    })?;
    let Finished { saved, replies, notices } = runner.finish()?;
    saved.warnings.iter().chain(notices.iter().map(|notice| &notice.text)).for_each(warn);
    let mut said = String::new();
    for store::Reply { outcome, report } in replies {
        let report = match report {
            Some(Report::Text(text) | Report::Place(text)) => Some(text),
            Some(Report::Recap(recap)) if outcome.acts => Some(format!("{PAGE_OFFER}\n{}", recap.markdown())),
            Some(Report::Recap(recap)) => Some(recap.markdown()),
            Some(Report::Pending(calculation)) => Some(calculation.text()?),
            None => None,
        };
        said.extend(outcome.events.iter().map(|event| format!("{event}\n")).chain(report));
    }
    output.print(&said).map_err(|error| anyhow!("{error} The commands are saved."))
}
