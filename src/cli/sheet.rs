//! `tenfoot --sheet`: an exported character, with no campaign.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};

use super::{
    arguments::{Action, Format},
    output::{Output, warn},
    script::Script,
    show,
};
use crate::{engine::FollowUp, store::SheetFile, tui};

pub fn run(path: &Path, action: Option<Action>, output: Option<PathBuf>) -> Result<()> {
    let mut file = SheetFile::open(path)?;
    if output.as_ref().is_some_and(|output| fs::canonicalize(output).ok() == fs::canonicalize(path).ok()) {
        bail!("{} is the character's own file. Give --output another name.", path.display());
    }
    let output = Output::new(output)?;
    file.warnings().iter().filter(|_| action.is_some()).for_each(warn);
    match action {
        None => Ok(tui::run(tui::AtHome::new(file))?),
        Some(Action::Do { lines, script }) => {
            let (script, verbs) =
                (Script::read(&lines, script.as_deref())?, file.game().view(file.viewer()).verbs());
            let mut said = String::new();
            file.change(|file| {
                script.play(&verbs, |request| {
                    let outcome = file.act(request)?;
                    said.extend(outcome.events.iter().map(|event| format!("{event}\n")));
                    if let Some(FollowUp::Text(text)) = outcome.follow_up {
                        said += &text;
                    }
                    Ok(())
                })
            })?;
            output.print(&said)
        }
        Some(Action::Show { who, format }) => {
            let game = file.game().as_seen();
            output.print(&match (&who[..], format) {
                ([], Format::Json) | ([_, ..], _) => show::campaign(game.as_ref(), &who.join(" "), format)?,
                ([], _) => show::sheets(game.as_ref(), &[file.id()], format)?,
            })
        }
        Some(Action::Log { json: false, .. }) => {
            output.print(&file.told().map(|line| format!("{line}\n")).collect::<String>())
        }
        Some(_) => bail!("--sheet goes with do, show or log, or alone for the full screen."),
    }
}
