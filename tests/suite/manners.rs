//! How the program behaves in a shell.

use std::process::{Command, Stdio};

use crate::support::{BROM, Scratch};

fn subcommands(scratch: &Scratch) -> Vec<String> {
    let help = scratch.says(&["--help"]);
    let lines =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let names: Vec<_> = names.map(str::to_owned).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn completions_and_the_man_page_cover_every_command() {
    let scratch = Scratch::new("m74", &[]);
    let scripts =
        ["bash", "zsh", "fish", "powershell", "elvish"].map(|shell| scratch.says(&["completions", shell]));
    let man = scratch.says(&["man"]);
    assert!(man.contains(".TH tenfoot 1") && man.contains("\\-\\-character"), "{man}");
    for name in subcommands(&scratch) {
        assert!(scripts.iter().all(|script| script.contains(&name)), "{name}");
        assert!(man.contains(&format!(".SS \"tenfoot {name}\"")), "{name}");
    }
    scratch.shell(&["completions", "cmd"]).assert().code(2);
}

#[test]
fn each_command_that_takes_arguments_has_examples() {
    let scratch = Scratch::new("m74", &[]);
    for name in subcommands(&scratch).iter().filter(|name| *name != "list") {
        assert!(scratch.says(&[name, "--help"]).contains(&format!("Examples:\n  tenfoot {name}")), "{name}");
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let scratch = Scratch::new("m74", &[BROM]);
    for args in [
        &["--help"][..],
        &["man"],
        &["completions", "bash"],
        &["show", "--format", "csv"],
        &["do", "damage Brom 1"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut program = Command::new(env!("CARGO_BIN_EXE_tenfoot"));
        program.env("TENFOOT_DATA_DIR", scratch.folder.path()).args(args);
        let ended = program.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(ended.status.success() && ended.stderr.is_empty(), "{args:?}: {ended:?}");
    }
    assert_eq!(scratch.json()["characters"][0]["hp"], 20);
}

#[test]
fn piped_output_has_no_escape_sequences() {
    let scratch = Scratch::new("m74", &[BROM]);
    for args in
        [&["--help"][..], &["show"], &["show", "\x1b[2J"], &["show", "--format", "\x1b[31m"], &["list"]]
    {
        let output = scratch.shell(args).env_remove("CLICOLOR_FORCE").output().unwrap();
        let bytes = [output.stdout, output.stderr].concat();
        assert!(!bytes.is_empty() && !bytes.contains(&0x1b), "{args:?}");
    }
}
