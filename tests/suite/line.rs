//! The line takes all typing: keys are short for commands, and nothing changes before Enter.

use std::{collections::BTreeSet, time::Duration};

use serde_json::Value;
use tenfoot::{
    core::model::Viewer,
    store::DataDir,
    tui::{App, Input, Screen},
};

use crate::support::{BROM, CONN, MIRA, Scratch, TOLL_HOUSE, Window};

const TAM: &str = "add Tam human cleric str=10 dex=10 mind=14 hp=20 gold=50";
const ORDINARY_WORDS: &str = include_str!("ordinary_words.txt");

fn last_command(table: &Scratch) -> String {
    let saved = table.store.load().unwrap();
    table.store.latest(&saved, 1).pop().unwrap().command
}

fn hp_of(table: &Scratch, name: &str) -> Value {
    let characters = table.json()["characters"].clone();
    characters.as_array().unwrap().iter().find(|character| character["name"] == name).unwrap()["hp"].clone()
}

/// Types each word on each tab. Only a word that is a command, or table talk by itself, may change anything.
fn type_ordinary_words(rules: &str, lines: &[&str]) {
    let table = Scratch::new(rules, lines);
    std::fs::write(table.folder.path().join("toll.md"), TOLL_HOUSE).unwrap();
    table.says(&["import", "toll.md"]);
    let saved = table.store.load().unwrap();
    let commands: BTreeSet<_> =
        saved.game.view(Viewer::Referee).verbs().iter().map(|verb| verb.name).collect();
    let table_talk = ["camp", "oops", "sleep", "yes"];
    let journal = || std::fs::read(table.file("journal.jsonl")).unwrap();
    let before = journal();
    let words: Vec<_> = ORDINARY_WORDS.split_whitespace().collect();
    assert!(words.len() >= 300);
    let mut window = table.screen();
    let tabs = if rules == "m74" { '1'..='5' } else { '1'..='6' };
    for (tab, word) in tabs.flat_map(|tab| words.iter().map(move |word| (tab, word))) {
        let is_command =
            commands.contains(word) || table_talk.contains(word) || ["exit", "print"].contains(word);
        // Only the first letter can act by itself, so the rest come in one piece to save time.
        let (first, rest) = word.split_at(1);
        window.unseen_keys(&format!("{tab}{first}")).screen.handle(&Input::Paste(rest.into()));
        window.unseen_keys(if is_command { "⎋" } else { "⏎" });
        if window.screen.is_typing() {
            window.unseen_keys("^c");
        }
        assert!(journal() == before && !window.screen.is_typing(), "'{word}' on tab {tab}");
    }
    assert!(!window.screen.is_finished());
}

#[test]
fn no_ordinary_word_changes_a_microlite74_fight() {
    type_ordinary_words("m74", &[MIRA, BROM, TAM, "fight 2 orcs", "damage Brom 1", "heal Brom 1", "undo"]);
}

#[test]
fn no_ordinary_word_changes_a_1974_party() {
    type_ordinary_words(
        "1974",
        &["add Vex human magic-user level=5 spells=haste,light gold=90", CONN, "xp party 9"],
    );
}

#[test]
fn no_key_changes_the_game_before_enter() {
    let table = Scratch::new("m74", &[BROM, MIRA, "fight 2 orcs", "kill orcs"]);
    let before = table.json();
    let mut window = table.screen();
    for key in ('!'..='~').filter(|key| !"q^".contains(*key)) {
        window.keys(&format!("2{key}⎋"));
        assert_eq!(table.json(), before, "{key}");
    }
    window.keys("1 ");
    assert_eq!(table.json(), before);
}

#[test]
fn a_key_is_short_for_its_command_and_a_typed_name_overrides_the_selection() {
    let party = [BROM, MIRA, TAM, "fight 2 orcs hp=30", "initiative Brom 30", "damage Tam 9"];
    for (keys, command) in [
        ("1d5", "damage Brom 5"),
        ("1d 5", "damage Brom 5"),
        ("1d tam 5", "damage tam 5"),
        ("1dtam 5", "damage tam 5"),
        (":d tam 5", "damage tam 5"),
        ("d orc2 5", "damage orc2 5"),
        ("1↓↓h2", "heal Tam 2"),
        ("a", "attack Brom Orc 1"),
        ("a+2", "attack Brom Orc 1 +2"),
        ("a orc2", "attack Brom orc2"),
        ("a mira orc2", "attack mira orc2"),
        ("1↓csleep", "cast Mira Sleep"),
        ("1↓clight", "cast Mira Light"),
        ("1↓c sl", "cast Mira Sleep"),
        ("c mira sleep", "cast mira Sleep"),
        ("1b6 torches", "buy Brom 6 torches"),
        ("1b oil", "buy Brom oil flask"),
        ("1g tam lantern", "give tam lantern"),
        ("f6 gob", "fight 6 gob"),
        ("fgoblin", "fight Goblin"),
        ("x3", "xp party 3"),
        ("x tam 3", "xp tam 3"),
        ("Tam takes 2", "Tam takes 2"),
        ("o2 takes 5", "o2 takes 5"),
        ("a wolf appears", "a wolf appears"),
    ] {
        let table = Scratch::new("m74", &party);
        let mut window = table.screen();
        window.keys(keys).keys("⏎");
        // A spell may go on to ask whom it is cast on.
        if window.screen.is_typing() && keys.contains('c') {
            window.keys("⏎");
        }
        assert!(
            last_command(&table).to_lowercase().starts_with(&command.to_lowercase()),
            "{keys}: {}",
            last_command(&table)
        );
    }
}

#[test]
fn a_word_that_begins_with_a_key_is_only_offered_as_that_key() {
    let table = Scratch::new("m74", &[BROM]);
    let mut window = table.screen();
    window.keys("boil").shows("› oil flask").keys("⏎").shows(":buy Brom oil flask");
    assert_eq!(table.json()["characters"][0]["gold"], 100);
    window.keys("⏎").shows("98 gp").keys("gadget⏎").shows("no command").lacks("gets");
}

#[test]
fn a_sentence_that_begins_with_an_article_is_no_attack() {
    let table = Scratch::new("m74", &[BROM, "fight 2 orcs", "initiative Brom 30"]);
    let before = table.json();
    for sentence in ["a trap goes off", "A scream from the north", "I think so", "a door opens"] {
        table.screen().keys(sentence).keys("⏎");
        assert_eq!(table.json(), before, "{sentence}");
    }
}

#[test]
fn choices_show_under_the_line_with_a_plain_question() {
    let table = Scratch::new("m74", &[MIRA, BROM]);
    let mut window = table.screen();
    window.keys("c").shows("Which spell?").shows("Sleep       2 HP").shows("Light       3 HP").lacks("SPELL");
    window.keys("↓↓↓").shows("› Sleep").shows("Enter → Mira casts Sleep").keys("⏎").shows("9/11");
    window
        .keys("d")
        .shows("How much?")
        .lacks("WHO")
        .keys("⌫n")
        .shows("› Roll a finished")
        .shows("paper sheet");
    window.keys("⎋trap").shows(" fall ").keys("⎋↓c").shows("cast Mira");
}

#[test]
fn dice_that_begin_with_a_tabs_number_are_not_taken_for_damage() {
    let table = Scratch::new("m74", &[BROM]);
    let mut window = table.screen();
    window.keys("3d6").shows("› roll 3d6").shows("damage Brom 6").keys("⏎1d6⏎1d20+1⏎");
    window.keys("3d6*10").shows("› roll 3d6*10").keys("⏎2d3⏎4d6kh3⏎");
    window.keys("12d6").shows("› roll 12d6").keys("⏎10d6⏎8d6⏎");
    assert_eq!((hp_of(&table, "Brom"), last_command(&table)), (21.into(), "roll 8d6".into()));
    // After a pause, the digit only changed tab.
    window
        .keys("1")
        .wait(Duration::from_secs(2))
        .keys("d6")
        .shows("› damage Brom 6")
        .shows("roll d6")
        .keys("⏎");
    assert_eq!(hp_of(&table, "Brom"), 15);
}

#[test]
fn a_sentence_may_begin_with_a_number() {
    let table = Scratch::new("m74", &[BROM]);
    let mut window = table.screen();
    window.keys("30 minutes pass⏎2 orcs attack⏎2 more orcs arrive⏎");
    let state = table.json();
    assert_eq!((&state["minutes"], state["fight"]["combatants"].as_array().unwrap().len()), (&30.into(), 5));
}

#[test]
fn a_name_of_several_words_overrides_the_selection() {
    let table = Scratch::new("m74", &[BROM, "fight 3 orcs hp=9"]);
    table.screen().keys("1").wait(Duration::from_secs(2)).keys("d orc 2 4⏎");
    assert_eq!((hp_of(&table, "Brom"), last_command(&table)), (21.into(), "damage orc 2 4".into()));
}

#[test]
fn the_usual_things_take_few_keys() {
    let count = |lines: &[&str], keys: &str, result: &str| {
        let table = Scratch::new("m74", &[&[MIRA, BROM], lines].concat());
        std::fs::write(table.folder.path().join("toll.md"), TOLL_HOUSE).unwrap();
        table.says(&["import", "toll.md"]);
        table.screen().keys(keys).shows(result).pressed
    };
    let fight = ["fight ogre hp=30", "initiative Brom 30"];
    assert_eq!(count(&[], "d5⏎", "6/11"), 3);
    assert_eq!(count(&fight, "a⏎", "Brom "), 2);
    assert_eq!(count(&[], "csl⏎", "9/11"), 4);
    assert_eq!(count(&[&fight[..], &["set real-dice on"]].concat(), "a15⏎2 ", "24/30"), 6);
    assert_eq!(count(&[], "n⏎", "joins"), 2);
    assert_eq!(count(&[], ">4⏎y⏎", "Eel Catcher 4"), 5);
}

#[test]
fn a_table_with_paper_sheets_is_playing_within_175_keys() {
    let folder = tempfile::tempdir().unwrap();
    let home = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let mut window = Window::new(App::new(home, None, 1));
    window.keys("⏎⏎⏎").shows("Whose dice are real?").keys("⏎");
    for sheet in
        ["Brom fighter hp=14", "Mira mage hp=9", "Tam cleric hp=12", "Pip fighter hp=11", "Wat fighter hp=8"]
    {
        window.keys(&format!("n {sheet}⏎"));
    }
    window.keys("f4 gob⏎gob1 hits Brom for 3⏎").shows("11/14");
    window.keys("Mira casts hold portal anyway⏎").shows("6/9");
    assert!(window.pressed <= 175, "{}", window.pressed);
}

#[test]
fn a_paper_sheets_strength_is_asked_for_when_it_decides_a_death() {
    let table = Scratch::new("m74", &["add Pip halfling fighter hp=10"]);
    // 10 HP and 3 STR are gone after 13 damage, and no score is below 3.
    table.screen().keys("Pip takes 13⏎").shows("Type the STR on the sheet").keys("3⏎");
    let pip = &table.json()["characters"][0];
    assert_eq!((&pip["status"], &pip["max_hp"]), (&"dead".into(), &10.into()));
}

#[test]
fn a_reason_that_begins_with_a_key_gives_no_item() {
    let table = Scratch::new("m74", &[BROM]);
    table.screen().keys("gas trap, everyone takes 2⏎");
    assert_eq!(hp_of(&table, "Brom"), 19);
}

#[test]
fn backspace_takes_the_last_figure_off_an_amendment() {
    let table = Scratch::new("m74", &[BROM, "damage Brom 2"]);
    table.screen().keys("4⏎⌫4⏎");
    assert_eq!(hp_of(&table, "Brom"), 17);
}
