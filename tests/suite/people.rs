//! Rolled characters are people, and the wizard suits someone who has never played.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
};

use serde_json::Value;

use crate::support::{CONN, Scratch};

fn rolled(rules: &str, count: &str, more: &[&str]) -> Vec<Value> {
    let order =
        [&["generate", "-n", count, "--seed", "7", "--format", "json", "--rules", rules], more].concat();
    serde_json::from_str(&Scratch::new(rules, &[]).says(&order)).unwrap()
}

fn has(one: &Value, list: &str, names: &[&str]) -> bool {
    one[list].as_array().unwrap().iter().any(|name| names.contains(&name.as_str().unwrap()))
}

#[test]
fn a_thousand_are_unlike_each_other() {
    for rules in ["m74", "1974"] {
        let all = rolled(rules, "1000", &[]);
        let of_class = |class: &'static str| all.iter().filter(move |one| one["class"] == class);
        assert!(all.iter().map(|one| one["background"].as_str()).collect::<BTreeSet<_>>().len() > 900);
        let mut arms = BTreeMap::<String, usize>::new();
        of_class("fighter").for_each(|one| *arms.entry(one["equipped"].to_string()).or_default() += 1);
        assert!(5 * arms.values().max().unwrap() <= of_class("fighter").count(), "{arms:?}");
        let armed = of_class("magic-user").filter(|one| has(one, "spells", &["Sleep", "Charm Person"]));
        assert!(5 * armed.count() > 4 * of_class("magic-user").count());
        for one in &all {
            assert_eq!(one["background"].as_str().unwrap().contains("Faith: "), one["class"] == "cleric");
            assert!(
                has(one, "items", &["small sack", "large sack"]) && one["equipped"][0].is_string(),
                "{one}"
            );
            if rules == "1974" {
                assert!(one["move"].as_i64().unwrap() >= 9);
                assert_eq!(one["rank"] == "second", one["class"] == "magic-user");
            } else if one["class"] != "fighter" {
                assert!(has(one, "signatures", &["Sleep", "Charm Person", "Cure Light Wounds"]), "{one}");
            }
        }
    }
}

#[test]
fn homebrew_replaces_a_table_and_changes_no_number() {
    let tables = [(); 2].map(|()| Scratch::new("1974", &[]));
    fs::write(tables[1].file("own.toml"), "[[background]]\npart = \"quirk\"\nentries = [\"hums\"]\n")
        .unwrap();
    let [mut plain, mut own] = tables
        .map(|table| table.run(&["add", "add"]).map(|_| table.json()["characters"][1].clone()).unwrap());
    assert!(own["background"].take().as_str().unwrap().contains("Quirk: hums."));
    plain["background"].take();
    assert_eq!(plain, own);
}

#[test]
fn languages_are_picked_and_a_paper_sheet_gets_no_past() {
    let table = Scratch::new("1974", &["add Ada dwarf str=9 int=13 wis=9 con=9 dex=9 cha=9 alignment=law"]);
    let sheet = table.says(&["show", "Ada", "--format", "markdown"]);
    let languages = sheet.lines().find_map(|line| line.strip_prefix("- **Languages**: ")).unwrap();
    // Common, Law, the dwarf's four, and three for INT 13.
    assert_eq!(languages.split(", ").collect::<BTreeSet<_>>().len(), 9, "{languages}");
    assert_eq!(table.json()["characters"][0]["background"], "");
}

#[test]
fn one_more_key_rolls_another_in_their_place() {
    let table = Scratch::new("m74", &[]);
    let mut window = table.screen();
    window.keys("n⏎").shows("Tab roll another");
    let (mut seen, mut classes) = (BTreeSet::from([table.json()["characters"].to_string()]), BTreeSet::new());
    for key in ["⇥", "=", "]", "]", "]"] {
        window.keys(key);
        let party = table.json()["characters"].clone();
        assert!(party.as_array().unwrap().len() == 1 && seen.insert(party.to_string()));
        classes.insert(party[0]["class"].to_string());
    }
    assert_eq!(classes.len(), 3);
    window.keys("⏎⎋").shows("roll another");
    window.keys("↓").lacks("roll another").keys("⇥^z^z^z^z^z^z").shows("Nobody is here");
}

#[test]
fn the_wizard_says_where_it_is_and_shows_nothing_that_is_not_chosen() {
    let table = Scratch::new("m74", &[]);
    let mut window = table.screen();
    window.keys("n↓⏎").shows("Step 1 of 6").keys("?").shows("three six-sided dice").keys("9⏎9⏎16⏎3⏎⏎");
    window.shows("Step 2 of 6").keys("?").shows("If in doubt").keys("⏎magic⏎").shows("Step 4 of 6");
    window.keys("sleep").shows("New character").lacks("Light 3 HP").lacks("Detect Magic 3 HP").lacks("♦");
    window.keys("^q").lacks("Resume");
}

#[test]
fn the_shop_keeps_a_basket_that_can_be_changed() {
    let table = Scratch::new("m74", &[]);
    let mut window = table.screen();
    window.keys("n↓⏎16⏎9⏎9⏎3⏎⏎⏎⏎12⏎↓⏎").shows("Purse").shows("120 gp").keys("plate⏎").shows("Pay 50 gp");
    window
        .keys("⏎⎋")
        .shows("Pay 50 gp")
        .keys("plate←^uchain⏎3 oil⏎")
        .shows("Pay 36 gp")
        .keys("wagon⏎")
        .shows("you have 84 gp left");
    let mut window = table.screen();
    window.keys("n↓↓↓⏎").shows("Pay 36 gp").keys("⏎⏎⏎");
    let bought = &table.json()["characters"][0];
    assert_eq!(
        (&bought["gold"], bought["items"].to_string().as_str()),
        (&84.into(), r#"["chainmail","oil flask"]"#)
    );
}

#[test]
fn a_parked_draft_can_be_discarded() {
    let table = Scratch::new("m74", &[]);
    table.screen().keys("n↓⏎9⏎^dn↓↓↓").shows("Del discard").keys("^q").lacks("Resume");
    table.screen().keys("n↓⏎⎋").lacks("Resume");
}

#[test]
fn an_elf_has_both_classes_on_paper_and_is_armed_after_each_switch() {
    let elf = "add Ilya elf fighter str=9 int=9 wis=9 con=9 dex=9 cha=9 gold=0 spells=sleep items=\"sword, dagger, chainmail, shield\"";
    let table = Scratch::new("1974", &[elf]);
    let page = table.says(&["show", "Ilya", "--format", "html"]);
    for wanted in [
        "L1 after a switch",
        "slots: 1 of level 1",
        "saves: death 13, wands 14",
        "Gruesome Chop",
        "Splintered shield",
        "bargain",
        "Fate at 0 HP",
    ] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(table.run(&["switch Ilya"]).unwrap().contains("readies dagger: AC 10"));
    table.run(&["switch Ilya"]).unwrap();
    assert_eq!(table.json()["characters"][0]["equipped"].to_string(), r#"["sword","chainmail","shield"]"#);
}

#[test]
fn a_funeral_offers_the_living_the_new_and_then_the_burial() {
    let table = Scratch::new("1974", &[CONN, "add Odo", "add Vetch", "kill Odo", "add Nessa"]);
    let mut window = table.screen();
    window.keys("mfuneral⏎⏎");
    assert!(!window.text().split("Who pays?").nth(1).unwrap().contains("Odo"));
    window.keys("⏎100⏎⏎");
    let offered = window.text().split("shares the XP?").nth(1).unwrap().to_owned();
    assert!(offered.contains("Nessa") && !offered.contains("Vetch"), "{offered}");
    window.keys("↓⏎").shows("Bury Odo").keys("y⏎⏎").shows("graveyard");
}

#[test]
fn a_typed_bite_calls_for_no_save_from_one_whom_it_spares() {
    let table = Scratch::new("1974", &["add Conn human fighter hp=17", "add Lia elf hp=6", "fight ghoul"]);
    assert!(table.run(&["ghoul bites Conn for 1"]).unwrap().contains("paralysis"));
    assert!(!table.run(&["ghoul bites Lia for 1"]).unwrap().contains("paralysis"));
}
