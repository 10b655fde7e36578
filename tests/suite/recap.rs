//! The recap, and the players' page.

use std::fs;

use crate::support::{BROM, CONN, Scratch, TOLL_HOUSE};

#[track_caller]
fn assert_in_order(text: &str, pieces: &[&str]) {
    let rest =
        pieces.iter().try_fold(text, |rest, piece| rest.split_once(piece).map(|(_, rest)| rest).ok_or(piece));
    assert!(rest.is_ok(), "{rest:?} is missing from\n{text}");
}

fn an_evening() -> Scratch {
    let vex = "add Vex human magic-user str=9 int=9 wis=9 con=9 dex=9 cha=9 gold=0 spells=light";
    let table =
        Scratch::new("1974", &[CONN, vex, "notes Conn secret=doomed", "session start", "session end"]);
    fs::write(table.folder.path().join("key.md"), TOLL_HOUSE).unwrap();
    table.says(&["import", "key.md"]);
    let lines = [
        "spend Conn 1000 a keep",
        "level Conn rolled 6 6",
        "session start",
        "enter 1",
        "place called=The porch",
        "fight orc hp=20",
        "damage orc 6",
        "chop Conn orc neck rolled 1",
        "end",
        "loot party 100",
        "enter 2",
        "place called=The <cellar>",
        "fight 3 ghouls, wight hidden",
        "kill ghoul1",
        "bargain Vex light rolled 20",
        "bargain Vex light rolled 1",
        "damage Conn 20",
        "fate Conn dismember rolled 1 1",
        "end",
        "secret-note doomed",
        "leave",
        "add Nessa",
        "session end",
        "carouse Vex 40",
    ];
    table.run(&lines).unwrap();
    table
}

#[test]
fn a_recap_tells_the_evening_in_order_and_by_place() {
    let recap = an_evening().says(&["recap"]);
    let told = [
        "## Between games",
        "spends 1000 gp on a keep",
        "Conn reaches level 2",
        "## The porch",
        "Gruesome Chop",
        "1 Orc defeated. The party wins.",
        "100 gp is split",
        "cellar",
        "gets away with it",
        "loses 1 CHA",
        "loses an arm at shoulder",
        "stops fighting 2 Ghouls, after beating 1 Ghoul",
        "## Elsewhere",
        "Nessa joins",
        "## Afterwards",
        "40 gp on carousing",
        "## In all",
        "Conn: 0 XP, 50 gp gained, 0 gp spent",
        "Vex: 40 XP, 50 gp gained, 40 gp spent",
    ];
    assert_in_order(&recap, &told);
    assert!(!recap.contains("Wight") && !recap.contains("doomed"));
}

#[test]
fn xp_that_starts_again_at_a_level_is_still_counted() {
    let table = Scratch::new("m74", &[BROM, "session start", "xp Brom 10", "xp Brom 9", "xp Brom 2"]);
    assert!(table.says(&["recap"]).contains("Brom: 21 XP"));
}

#[test]
fn the_page_has_the_story_then_each_sheet_and_nothing_else() {
    let table = an_evening();
    let page = table.says(&["recap", "--format", "html"]);
    // A Magic-User's second level takes 2,500 XP.
    assert_in_order(
        &page,
        &[
            "session 1",
            "The porch",
            "The &lt;cellar&gt;",
            "<h2>Conn",
            "a keep",
            "<h2>Vex",
            "Level 2 needs 2460 more XP: spend 1230 gp",
        ],
    );
    for unwanted in ["doomed", "Wight", "<link", "src=", "url("] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
}

#[test]
fn the_page_is_offered_when_a_session_ends() {
    let table = Scratch::new("m74", &[BROM, "session start"]);
    table.screen().keys("G⏎⏎").shows("p page for the chat").keys("p⏎").shows("For the group's chat");
    let written = fs::read_to_string(table.folder.path().join("sheets/test-session-1.html")).unwrap();
    assert_eq!(written, table.says(&["recap", "--format", "html"]));
    assert!(table.says(&["do", "session start", "session end"]).contains("tenfoot recap --format html"));
}

#[test]
fn a_place_with_no_title_gives_nothing_away_and_a_fight_stays_where_it_began() {
    let table = Scratch::new("m74", &[BROM, "session start"]);
    let key = "### 1. Hall\n2 orcs guard it.\n\n### 2.\nA secret door hides behind the curtain.\n";
    fs::write(table.folder.path().join("key.md"), key).unwrap();
    table.says(&["import", "key.md"]);
    table.run(&["enter 1", "fight here", "flee party"]).unwrap();
    table.screen().shows("End the fight");
    table.run(&["enter 2", "end", "loot Brom 5", "damage Brom 21", "kill Brom"]).unwrap();
    table.run(&["publish"]).unwrap();
    let recap = table.says(&["recap"]);
    assert_in_order(&recap, &["## Hall", "has fled", "## Place 2", "unconscious", "dies", "and died"]);
    assert!(!recap.contains("secret"), "{recap}");
}

#[test]
fn what_a_key_names_keeps_its_name_and_its_kind() {
    let table = Scratch::new("m74", &[BROM]);
    let key = "### 1. Tomb\nKing Orm, wight (AC 5, HD 3, D 1d4). He has a **war mask vs. fire +2**, **golem plate +2**, a potion of healing and a scroll of Sleep.\n";
    fs::write(table.folder.path().join("key.md"), key).unwrap();
    table.says(&["import", "key.md"]);
    let taken = table.says(&["do", "enter 1", "take all", "fight here"]);
    assert_in_order(&taken, &["gets war mask vs. fire +2", "gets golem plate +2", "gets scroll of"]);
    assert_in_order(&table.says(&["show", "King Orm"]), &["undead", "Printed", "1d4", "drains"]);
}

#[test]
fn a_title_is_the_referees_until_they_publish_it_and_a_name_works_backwards() {
    let table = Scratch::new("m74", &[BROM]);
    fs::write(table.folder.path().join("key.md"), "### 1. False altar\nDust.\n\n### 2. Well\nWater.\n")
        .unwrap();
    table.says(&["import", "key.md"]);
    table.run(&["enter 1", "session start", "loot Brom 5", "enter 2", "loot Brom 6"]).unwrap();
    assert!(table.run(&["session end"]).unwrap().contains("use publish: False altar and Well"));
    assert_in_order(&table.says(&["recap"]), &["## Place 1", "5 gp", "## Place 2", "6 gp"]);
    table.run(&["place 1 called=The chapel"]).unwrap();
    table.screen().shows("Name in the recap: Well").keys("y⏎").shows("Well");
    for format in ["markdown", "html"] {
        let recap = table.says(&["recap", "--format", format]);
        assert_in_order(&recap, &["The chapel", "5 gp", "Well", "6 gp"]);
        assert!(!recap.contains("altar"), "{recap}");
    }
}

#[test]
fn a_recap_tells_of_sales_and_of_who_lived_and_counts_no_handover_as_spent() {
    let lines = [
        CONN,
        "add Ada human fighter hp=5 gold=40",
        "give fund ruby value=90",
        "session start",
        "sell fund ruby",
        "kill Ada",
        "move Ada everything to Conn",
        "pay Conn 7 to fund",
        "pay Conn 3 for ale",
        "damage Conn 7",
        "fate Conn save rolled 20",
    ];
    let recap = Scratch::new("1974", &lines).says(&["recap"]);
    let told = [
        "Fund sells ruby for 90 gp",
        "Ada dies",
        "dying",
        "Conn lives.",
        "Conn: 0 XP, 40 gp gained, 3 gp spent",
    ];
    assert_in_order(&recap, &told);
    assert!(!recap.contains("40 gp spent"), "{recap}");
}

#[test]
fn one_whose_shield_cancels_a_killing_chop_is_said_to_live() {
    let fight = ["fight swordsman", "attack swordsman Conn rolled 20 1", "chop swordsman Conn neck rolled 1"];
    let table = Scratch::new(
        "1974",
        &[&[CONN, "session start", "loot Conn 5"][..], &fight, &["splinter Conn"]].concat(),
    );
    let recap = table.says(&["recap"]);
    assert_in_order(&recap, &["Conn dies", "Conn lives."]);
    assert!(!recap.contains("and died"), "{recap}");
}

#[test]
fn one_key_on_the_recap_gives_the_players_its_titles() {
    let table = Scratch::new("m74", &[BROM, "session start"]);
    fs::write(table.folder.path().join("key.md"), "### 1. Old well\nWater.\n").unwrap();
    table.says(&["import", "key.md"]);
    table.run(&["enter 1", "loot Brom 5"]).unwrap();
    let mut window = table.screen();
    window.keys("G⏎⏎").shows("Name in the recap: Old well").shows("Place 1");
    window.keys("y⏎").shows("Old well").shows("page for the chat").lacks("Place 1");
}

#[test]
fn play_on_the_screen_opens_a_session_in_the_same_action() {
    let table = Scratch::new("m74", &[BROM, "damage Brom 1"]);
    let mut window = table.screen();
    window.keys("b torch⏎x3⏎").lacks("Session 1").keys("d5⏎").shows("Session 1 has started");
    window.keys("^z").shows("20/21").lacks("─ Session 1").keys("forc⏎kill orc⏎E⏎⏎").shows("─ Session 1");
    table.run(&["amend 6 fight 1 orc hp=1"]).unwrap();
    let recap = table.says(&["do", "session end"]);
    assert!(recap.contains("session 1") && recap.contains("1 Orc defeated"), "{recap}");
}

#[test]
fn the_players_page_tells_what_happened_between_games_once() {
    let lines = [BROM, "session start", "session end", "add Mira elf magic-user", "session start"];
    let page = Scratch::new("m74", &lines).says(&["recap", "2", "--format", "html"]);
    assert_eq!(page.matches("Mira joins").count(), 1);
}

#[test]
fn an_award_among_several_orders_is_in_the_history_once() {
    let scratch = Scratch::new("1974", &["add Brom dwarf fighter", "give Brom 500 gp"]);
    std::fs::write(scratch.folder.path().join("chat.txt"), "Brom: buy rope\nBrom: carouse 100\n").unwrap();
    scratch.says(&["messages", "chat.txt", "--yes"]);
    let history = scratch.says(&["do", "history Brom"]);
    let awards: Vec<_> =
        history.lines().filter(|line| line.contains(" XP = ") || line.contains(" XP, now")).collect();
    assert!(matches!(awards[..], [award] if !award.contains("rope")), "{history}");
}

#[test]
fn each_step_of_one_line_is_counted_by_itself() {
    let ann = "add Ann human fighter gold=100 items=plate";
    let table = Scratch::new("m74", &[ann, "add Bo human fighter gold=0", "session start"]);
    // Plate sells for 25 gp, chainmail costs 30 gp and rations 5 gp. What Ann shares is not spent.
    table
        .run(&["Ann sells the plate and buys chainmail", "Ann buys rations for Bo", "split Ann 20 gp"])
        .unwrap();
    assert_in_order(
        &table.says(&["recap"]),
        &["Ann: 0 XP, 25 gp gained, 35 gp spent", "Handed on, and not spent: Ann 10 gp."],
    );
}

#[test]
fn the_death_of_an_ally_is_told() {
    let table = Scratch::new("m74", &[BROM, "ally mule", "damage mule 100"]);
    assert_in_order(&table.says(&["recap"]), &["Mule", "dies"]);
}

#[test]
fn the_manuals_words_for_the_page_work_on_the_recap() {
    let table = Scratch::new("m74", &[BROM, "session start"]);
    table.screen().keys("G⏎⏎p page⏎").shows("For the group's chat");
}
