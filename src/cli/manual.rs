//! `tenfoot help`, `completions` and `man`, all made from what the shell accepts.

use std::io;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::{
    Man,
    roff::{Roff, roman},
};

use super::arguments::Cli;
use crate::game::{RULE_SETS, RuleSet};

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tenfoot", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

/// One page with every subcommand's help on it, so that there is one file to install.
pub fn man() -> io::Result<String> {
    let mut command = Cli::command();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;

    let mut roff = Roff::new();
    let verbatim = |roff: &mut Roff, text: String| {
        roff.control("nf", []).text([roman(text.trim_end())]).control("fi", []);
    };
    roff.control("PP", []);
    verbatim(&mut roff, command.get_after_help().map(ToString::to_string).unwrap_or_default());
    roff.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands_mut() {
        let name = format!("tenfoot {}", subcommand.get_name());
        roff.control("SS", [name.as_str()]);
        verbatim(
            &mut roff,
            subcommand
                .clone()
                .bin_name(name)
                .disable_help_flag(true)
                .term_width(72)
                .render_help()
                .to_string(),
        );
    }
    roff.to_writer(&mut page)?;
    Ok(String::from_utf8_lossy(&page).into_owned())
}

/// `rules` are those of the current campaign, if there is one.
pub fn help(topic: &str, rules: Option<RuleSet>) -> anyhow::Result<String> {
    let mut command = Cli::command();
    command.build();
    if topic.is_empty() {
        return Ok(command.render_help().to_string());
    }
    let shell = command.find_subcommand_mut(topic).map(|found| found.render_long_help().to_string());
    let mut sets = rules.into_iter().chain(RULE_SETS).map(|rules| (rules.verbs)());
    if let Some(shell) = shell {
        let table = sets.next().into_iter().flatten().find(|verb| verb.name == topic);
        return Ok(shell
            + &table.map(|verb| format!("\nAs a table command:\n{}", verb.explained())).unwrap_or_default());
    }
    let sets: Vec<_> = sets.collect();
    let own = sets.iter().find(|verbs| verbs.iter().any(|verb| verb.name == topic)).unwrap_or(&sets[0]);
    Ok(crate::language::help(own, topic)?)
}
