//! What an amendment does to the journal, and to all that is told from it.

use std::fs;

use serde_json::{Value, json};

use crate::support::{BROM, MIRA, Scratch};

fn log(scratch: &Scratch, more: &[&str]) -> Value {
    serde_json::from_str(&scratch.says(&[&["log", "--json"], more].concat())).unwrap()
}

#[test]
fn the_log_the_recap_and_the_accounts_follow_an_amendment() {
    let scratch = Scratch::new(
        "m74",
        &[BROM, MIRA, "session start", "loot Brom 777", "secret-note doom", "loot Mira 5"],
    );
    scratch.says(&["do", "amend 4 loot Mira 888", "retract 6"]);
    let commands: Vec<_> = log(&scratch, &[])
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["number"], one["command"]]))
        .collect();
    assert_eq!(
        json!(commands[3..]),
        json!([
            [4, "loot Mira 888"],
            [5, "secret-note doom"],
            [7, "amend 4 loot Mira 888"],
            [8, "retract 6"]
        ])
    );
    let players = log(&scratch, &["--players"]).to_string();
    assert!(!players.contains("command") && !players.contains("doom"), "{players}");
    for told in
        [players, scratch.says(&["do", "recap"]), scratch.says(&["do", "history Mira", "history Brom"])]
    {
        assert!(told.contains("888") && !told.contains("777") && !told.contains("outside"), "{told}");
    }
    scratch.says(&["export", "all.json"]);
    let before = log(&scratch, &[]);
    scratch.says(&["import", "all.json", "--name", "Copy"]);
    assert_eq!(log(&scratch, &[]), before);
    assert!(scratch.refuses(&["do", "retract 4"]).contains("an import"));
    scratch.run(&["undo", "undo"]).unwrap();
    assert!(scratch.says(&["log", "--campaign", "Test"]).contains("> loot Brom 777"));
}

#[test]
fn it_reaches_back_five_hundred_actions() {
    let scratch = Scratch::new("m74", &[&[BROM, "loot Brom 9000"][..], &["loot Brom 1"; 520]].concat());
    scratch.run(&["retract 2"]).unwrap();
    assert_eq!(scratch.json()["characters"][0]["gold"], 620);
}

#[test]
fn it_stops_where_undo_stops() {
    let scratch = Scratch::new("m74", &[BROM, "damage Brom 1"]);
    let path = scratch.file("campaign.json");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("\"Test\"", "\"Tests\"")).unwrap();
    scratch.run(&["damage Brom 2", "damage Brom 4"]).unwrap();
    assert!(scratch.refuses(&["do", "retract 2"]).contains("an edit by hand"));
    scratch.run(&["retract 3"]).unwrap();
    assert_eq!(scratch.json()["characters"][0]["hp"], 16);
}

#[test]
fn one_key_retracts_or_amends_the_selected_row() {
    let scratch = Scratch::new("m74", &[BROM, MIRA, "damage Brom 5", "damage Mira 1", "damage Brom 2"]);
    let mut window = scratch.screen();
    window.keys("4↓").shows("› 4 Mira takes 1").keys("X⏎").shows("Action 4 is retracted").shows("Retracted:");
    window.keys("↓↓↓⏎").shows(":amend 3 damage Brom 5").keys("⌫8⏎").shows("Action 3 is now");
    assert_eq!(scratch.json()["characters"][0]["hp"], 11);
    assert_eq!(scratch.json()["characters"][1]["hp"], 11);
    window.keys(":amend 3 damage Mira⏎").shows("How much").keys("3⏎");
    assert_eq!(scratch.json()["characters"][1]["hp"], 8);
}
