//! What is large stays in proportion. `benches/growth.rs` has the times.

use std::{collections::BTreeSet, fs};

use serde_json::Value;

use crate::support::{BROM, Scratch};

#[test]
fn a_crowd_has_no_two_names_alike() {
    let crowd =
        Scratch::new("m74", &[]).says(&["generate", "-n", "200", "--race", "elf", "--format", "json"]);
    let crowd: Vec<Value> = serde_json::from_str(&crowd).unwrap();
    let names: BTreeSet<_> = crowd.iter().map(|one| one["name"].as_str()).collect();
    assert_eq!((crowd.len(), names.len()), (200, 200));
}

#[test]
fn homebrew_is_kept_between_actions_and_read_again_when_it_changes() {
    let scratch = Scratch::new("m74", &[BROM]);
    let write = |name| {
        fs::write(scratch.file("house.toml"), format!("[[monster]]\nname = \"{name}\"\nac = 12\nhd = 2\n"))
    };
    write("Moon Toad").unwrap();
    let lists = || scratch.store.load().unwrap().game.lists();
    let first = lists();
    scratch.run(&["fight moon toad"]).unwrap();
    assert!(first == lists());
    write("Noon Newt").unwrap();
    scratch.run(&["fight noon newt"]).unwrap();
    assert!(first != lists());
}

#[test]
fn what_is_past_a_limit_is_refused_unread() {
    let scratch = Scratch::new("m74", &[BROM]);
    let grow = |name, mebibytes: u64| {
        fs::File::create(scratch.file(name)).unwrap().set_len((mebibytes << 20) + 1).unwrap();
        scratch.file(name).display().to_string()
    };
    assert!(scratch.refuses(&["do", "--script", &grow("script.txt", 64)]).contains("64 MiB"));
    fs::write(scratch.file("script.txt"), "rest\n".repeat(50_001)).unwrap();
    assert!(scratch.refuses(&["do", "--script", "campaigns/test/script.txt"]).contains("50000 commands"));
    grow("house.toml", 8);
    assert!(scratch.warns(&["show"]).contains("8 MiB"));
    grow("campaign.json", 12);
    assert!(scratch.refuses(&["show"]).contains("12 MiB"));
}

#[test]
fn what_is_too_dense_to_parse_within_the_memory_is_refused_unparsed() {
    let scratch = Scratch::new("m74", &[BROM]);
    let write = |name: &str, text: String| fs::write(scratch.folder.path().join(name), text).unwrap();
    write("rows.csv", "a\n".repeat(800_000));
    assert!(scratch.refuses(&["import", "rows.csv"]).contains("counts as over 8 MiB"));
    let zeros = "0,".repeat(1_300_000);
    write("sheet.json", format!("{{\"format\": 4, \"rules\": \"m74\", \"traveller\": [{zeros}0]}}"));
    assert!(scratch.refuses(&["--sheet", "sheet.json", "show"]).contains("too many entries"));
    assert!(scratch.refuses(&["import", "sheet.json"]).contains("too many entries"));
    write("campaigns/test/house.toml", format!("a = [{zeros}]"));
    assert!(scratch.warns(&["show"]).contains("too many entries"));
    write("campaigns/test/campaign.json", format!("[{zeros}0]"));
    assert!(scratch.refuses(&["show"]).contains("too many entries"));
}

#[test]
fn an_adventure_is_read_up_to_its_stated_limit_and_a_vast_place_only_in_part() {
    let scratch = Scratch::new("m74", &[BROM]);
    let mut text = format!("### 1. Hall\n{}\n### 2. Cellar\n", "Here lie 5 gp. ".repeat(5_000));
    text += &"x".repeat((8 << 20) - text.len());
    fs::write(scratch.folder.path().join("vast.md"), text).unwrap();
    let said = scratch.says(&["import", "vast.md"]);
    assert!(said.contains("2 places") && said.contains("Line 1: This place is so long"), "{said}");
}

#[test]
fn a_script_of_many_play_sessions_gives_each_its_own_recap() {
    let lines = ["session start", "note alpha", "session end", "session start", "note beta", "session end"];
    let said = Scratch::new("m74", &[BROM]).says(&[&["do"], &lines[..]].concat());
    let recaps: Vec<_> = said.split("recap.html\n").skip(1).collect();
    let first = recaps[0].split("Session 2").next().unwrap().to_lowercase();
    assert!(first.contains("alpha") && !first.contains("beta"), "{said}");
    assert!(
        recaps[1].to_lowercase().contains("beta") && !recaps[1].to_lowercase().contains("alpha"),
        "{said}"
    );
}

#[test]
fn what_falls_due_many_times_is_told_once() {
    let scratch = Scratch::new("m74", &[BROM, "hire Wat by Brom job=torchbearer wage=1"]);
    let said = scratch.run(&["wait 104 weeks"]).unwrap();
    let wages: Vec<_> = said.lines().filter(|line| line.contains("wages")).collect();
    assert_eq!(wages, ["Brom pays Wat 100 gp in wages.", "Brom owes Wat 4 gp in wages."]);

    let scratch = Scratch::new("m74", &[BROM, "add Mira magic-user mind=99 hp=20 spells=\"charm person\""]);
    scratch.run(&["cast Mira charm person on Brom rolled 1"]).unwrap();
    for line in ["wait 7 days", "rest 7 days"] {
        let said = scratch.run(&[line]).unwrap();
        assert!(said.matches("new save").count() == 1 && said.contains("7 new saves"), "{said}");
    }
}

#[test]
fn a_journal_line_follows_the_change_and_not_the_campaign() {
    let items: Vec<_> = (0..1_000).map(|number| format!("relic no{number}x")).collect();
    let scratch =
        Scratch::new("m74", &[&format!("add Brom items=\"{}\"", items.join(", ")), "fight 300 orcs"]);
    let length = || fs::metadata(scratch.file("journal.jsonl")).unwrap().len();
    for line in ["drop Brom relic no0x", "remove orc 1"] {
        let before = length();
        scratch.run(&[line]).unwrap();
        assert!(length() - before < 2_000, "{line}: {}", length() - before);
    }
}
