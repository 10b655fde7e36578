//! `tenfoot do`, which runs table commands from arguments or a script, and saves them together or not at all.

use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::output::{Output, warn_all};
use crate::{
    core::{
        engine::Asking,
        language::{CommandInfo, Request, Users},
        model::Viewer,
    },
    store::{self, CommandResult, Finished, Limit, Report, Runner, Store, StoreError},
    text::{self, CollectVec},
    values::refusal::Refusal,
};

/// The most commands in a script. Each is played on a copy of the campaign, and every result is held.
const MOST_COMMANDS: usize = 50_000;

const HTML_RECAP_HINT: &str = "For the group's chat: tenfoot recap --format html --output recap.html";

/// Reads the text of a file, or of standard input if `path` is `-`.
pub fn read_input(path: &Path, limit: Limit) -> Result<String> {
    if path == Path::new("-") {
        return store::decode(std::io::stdin(), limit)
            .map_err(|error| anyhow!("Cannot read standard input: {error}."));
    }
    store::read_text(path, limit).map_err(|error| anyhow!("Cannot read {}: {error}.", path.display()))
}

/// One argument of `do`, or the whole text of a script.
struct CommandText {
    text: String,
    /// Whether a line break ends a command. In an argument it is part of the command.
    is_script: bool,
}

impl CommandText {
    /// Yields the commands, blank lines and comments. A script's lines may end in LF, CRLF or CR.
    fn lines(&self) -> impl Iterator<Item = &str> {
        let breaks_at = move |end: char| move |letter: char| self.is_script && letter == end;
        let lines = self.text.split(breaks_at('\n'));
        lines.flat_map(move |line| line.strip_suffix('\r').unwrap_or(line).split(breaks_at('\r')))
    }
}

/// The commands of one `do`.
pub struct Script {
    /// Each command, with the number of its line.
    commands: Vec<(String, usize)>,
    /// Whether there were several arguments of one word each, which may be one command that lacks its quotes.
    may_lack_quotes: bool,
}

impl Script {
    /// Reads the commands from the file `script`, or else from `arguments`. Comments are dropped.
    pub fn read(arguments: &[String], script: Option<&Path>) -> Result<Self> {
        let may_lack_quotes = arguments.len() > 1 && arguments.iter().all(|argument| !argument.contains(' '));
        let mut texts = Vec::new();
        if let Some(path) = script {
            texts.push(CommandText { text: read_input(path, Limit::SCRIPT)?, is_script: true });
        } else {
            for argument in arguments {
                let is_script = argument == "-";
                let text =
                    if is_script { read_input(Path::new("-"), Limit::SCRIPT)? } else { argument.clone() };
                texts.push(CommandText { text, is_script });
            }
        }
        let commands = texts
            .iter()
            .flat_map(CommandText::lines)
            .map(str::trim)
            .zip(1..)
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
            .take(MOST_COMMANDS + 1)
            .map(|(line, number)| (line.to_owned(), number))
            .collect_vec();
        if commands.len() > MOST_COMMANDS {
            bail!("A script can hold at most {MOST_COMMANDS} commands. Split it, and run the parts in turn.");
        }
        Ok(Self { commands, may_lack_quotes })
    }

    /// Gives each command to `act`, and stops at the first that is refused, with an error that says which.
    /// `verbs` are the commands that the user may give, which decide what advice the error has.
    pub fn play(
        &self,
        verbs: &[CommandInfo],
        mut act: impl FnMut(&Request) -> Result<(), StoreError>,
    ) -> Result<()> {
        for (line, number) in &self.commands {
            let Err(error) = act(&Request::new(line, Asking::Never)) else { continue };
            // A word that is no verb was probably meant as an argument of the word before it.
            let lacks_quotes = self.may_lack_quotes
                && self.commands.iter().any(|(line, _)| verbs.iter().all(|verb| verb.name != line));
            // Only the referee can overrule, and only the referee is given the referee's commands.
            let may_overrule = verbs.iter().any(|verb| verb.users == Users::Referee);
            let advice = match error {
                _ if lacks_quotes => {
                    " Each argument is one command, so put a command of several words in quotes."
                }
                StoreError::Refused(Refusal::Overrulable(_)) if may_overrule => {
                    " To overrule this, end the command with 'anyway'."
                }
                _ => "",
            };
            if self.commands.len() == 1 {
                bail!("{error}{advice}");
            }
            bail!("Line {number} ({}): {error}{advice} Nothing was saved.", text::excerpt(line));
        }
        Ok(())
    }
}

/// Runs a script on a campaign. Nothing is printed until all of it is saved.
pub fn run(store: &Store, script: &Script, output: &Output) -> Result<()> {
    let mut runner = Runner::new(store, None)?;
    let verbs = runner.saved().game.view(Viewer::Referee).verbs();
    if let Err(error) = script.play(&verbs, |request| runner.act(request)) {
        warn_all(&runner.saved().warnings);
        warn_all(runner.saved().take_journal_warnings());
        return Err(error);
    }
    let Finished { saved, replies, notices } = runner.finish()?;
    warn_all(&saved.warnings);
    warn_all(notices.iter().map(|notice| &notice.text));
    let mut message = String::new();
    for CommandResult { outcome, report } in replies {
        let report = match report {
            Some(Report::Text(text) | Report::Place(text)) => Some(text),
            // A recap that comes with an action is that of `session end`. A plain `recap` prints only Markdown.
            Some(Report::Recap(recap)) if outcome.is_journalled => {
                Some(format!("{HTML_RECAP_HINT}\n{}", recap.markdown()))
            }
            Some(Report::Recap(recap)) => Some(recap.markdown()),
            Some(Report::Pending(calculation)) => Some(calculation.text()?),
            None => None,
        };
        message.extend(outcome.events.iter().map(|event| format!("{event}\n")).chain(report));
    }
    output.print(&message).map_err(|error| anyhow!("{error} The commands are saved."))
}
