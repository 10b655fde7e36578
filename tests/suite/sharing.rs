//! Export and import.

use std::fs;

use serde_json::{Value, json};

use crate::support::{BROM, CONN, MIRA, Scratch, notepad_forms};

const TOAD: &str = "[[monster]]\nname = \"Moon Toad\"\nac = 12\nhd = 2\n";

/// Exports, and returns the file's path.
fn export(scratch: &Scratch, options: &[&str]) -> String {
    let path = scratch.folder.path().join("out.json").display().to_string();
    scratch.says(&[&["export", &path], options].concat());
    path
}

fn edit(path: &str, change: impl FnOnce(&mut Value)) {
    let mut file: Value = serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap();
    change(&mut file);
    fs::write(path, format!("{file:#}")).unwrap();
}

#[test]
fn a_campaign_arrives_with_its_journal_homebrew_and_dice() {
    for (rules, hero) in [("m74", BROM), ("1974", CONN)] {
        let here = Scratch::new(rules, &[hero, "session start", "note Kept.", "note Taken back.", "undo"]);
        fs::write(here.file("toads.toml"), TOAD).unwrap();
        let there = Scratch::new(rules, &[]);
        there.says(&["import", &export(&here, &[]), "--name", "Copy"]);
        assert!(there.refuses(&["do", "undo"]).contains("undo"));
        let play = ["do", "fight 2d6 moon toads", "roll 9d20"];
        assert_eq!(there.says(&play), here.says(&play));
        let recap = there.says(&["do", "recap"]);
        assert!(recap.contains("Kept.") && !recap.contains("Taken back."), "{recap}");
    }
}

#[test]
fn nothing_is_overwritten_unasked() {
    let scratch = Scratch::new("m74", &[BROM]);
    fs::write(scratch.folder.path().join("out.json"), "mine").unwrap();
    assert!(scratch.refuses(&["export", "out.json"]).contains("--force"));
    assert_eq!(fs::read_to_string(scratch.folder.path().join("out.json")).unwrap(), "mine");
    for options in [&["--force"][..], &["--force", "--character", "brom"]] {
        assert!(scratch.refuses(&["import", &export(&scratch, options)]).contains("--name"));
    }
    assert_eq!(
        (scratch.home.list().unwrap().len(), scratch.json()["characters"].as_array().unwrap().len()),
        (1, 1)
    );
}

#[test]
fn a_character_travels_without_the_referees_notes() {
    let here = Scratch::new(
        "m74",
        &[MIRA, "wait 3 days", "effect Mira blessed 5 rounds", "notes Mira secret=doomed"],
    );
    let file = export(&here, &["--character", "mira"]);
    assert!(!fs::read_to_string(&file).unwrap().contains("doomed"));
    let there = Scratch::new("m74", &[]);
    there.says(&["import", &file]);
    assert_eq!(
        there.says(&["show", "mira", "--format", "markdown"]),
        here.says(&["show", "mira", "--format", "markdown"])
    );
    there.run(&["undo"]).unwrap();
    assert_eq!(there.json()["characters"], json!([]));
    assert!(Scratch::new("1974", &[]).refuses(&["import", &file]).contains("is for Microlite74"));
}

#[test]
fn an_oversized_file_is_refused_unread() {
    let scratch = Scratch::new("m74", &[]);
    fs::File::create(scratch.folder.path().join("big.json")).unwrap().set_len((128 << 20) + 1).unwrap();
    assert!(scratch.refuses(&["import", "big.json"]).contains("128 MiB"));
}

#[test]
fn names_inside_an_export_cannot_leave_the_campaigns_folder() {
    let scratch = Scratch::new("m74", &[BROM]);
    let file = export(&scratch, &[]);
    edit(&file, |file| {
        file["campaign"]["name"] = "../../x\x1b[2J".into();
        file["homebrew"] =
            json!({ "../../up.toml": TOAD, "a\\..\\b": TOAD, "campaign.json": "?", "NUL.toml": "", "": "" });
    });
    let said = scratch.says(&["import", &file]);
    assert!(!said.contains('\x1b') && said.contains("campaign.toml is left out"), "{said}");
    let folder = scratch.folder.path().join("campaigns/x-2j");
    let names = fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let mut lists: Vec<_> = names.filter(|name| name.ends_with(".toml")).collect();
    lists.sort();
    assert_eq!(lists, ["_.toml", "a.toml", "campaign.toml", "nul_.toml", "up.toml"]);
}

#[test]
fn a_faulty_export_names_the_place_and_leaves_nothing_behind() {
    let scratch = Scratch::new("m74", &[BROM]);
    let file = export(&scratch, &[]);
    edit(&file, |file| file["journal"][0]["action"] = "first".into());
    let refusal = scratch.refuses(&["import", &file, "--name", "Copy"]);
    assert!(refusal.contains("line ") && refusal.contains("journal[0].action"), "{refusal}");
    edit(&file, |file| file["campaign"]["characters"]["1"]["name"] = "".into());
    assert!(scratch.refuses(&["import", &file, "--name", "Copy"]).contains("characters.1.name"));
    edit(&file, |file| file["homebrew"] = (0..1001).map(|at| (at.to_string(), "")).collect());
    assert!(scratch.refuses(&["import", &file, "--name", "Copy"]).contains("homebrew files"));
    assert_eq!(fs::read_dir(scratch.folder.path().join("campaigns")).unwrap().count(), 1);
}

#[test]
fn an_export_saved_by_notepad_reads_the_same() {
    let scratch = Scratch::new("m74", &["add Zoë elf"]);
    let (file, sheet) = (export(&scratch, &[]), scratch.says(&["show", "zoe"]));
    for (bytes, name) in notepad_forms(&fs::read_to_string(&file).unwrap()).into_iter().zip(["A", "B", "C"]) {
        fs::write(&file, bytes).unwrap();
        scratch.says(&["import", &file, "--name", name]);
        assert_eq!(scratch.says(&["show", "zoe"]), sheet);
    }
}
