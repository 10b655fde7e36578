//! The full screen at 80x24, by keys.

use std::time::Duration;

use insta::assert_snapshot;
use ratatui::layout::Position;
use tenfoot::{
    core::model::Viewer,
    store::DataDir,
    tui::{App, Input, Screen},
};

use crate::support::{BROM, CONN, MIRA, Scratch, Window, sample};

const MOMENT: Duration = Duration::from_secs(1);

#[test]
fn the_samples_look_right() {
    let mut window = sample("m74");
    assert_snapshot!("party", window.text());
    assert_snapshot!("fight", window.keys("fkennel⏎").text());
    assert_snapshot!("book", window.keys("3/sleep⏎").text());
    assert_snapshot!("journal", window.keys("4").text());
    let mut window = sample("1974");
    assert_snapshot!("party_1974", window.text());
    assert_snapshot!("downtime", window.keys("5").text());
}

#[test]
fn the_welcome_screen_starts_renames_removes_and_brings_back() {
    let folder = tempfile::tempdir().unwrap();
    let home = DataDir::new(Some(folder.path().to_owned())).unwrap();
    let mut window = Window::new(App::new(home.clone(), None, 1));
    assert_snapshot!("welcome", window.text());
    window
        .keys("⏎Barrow⏎↓⏎↓⏎")
        .shows("1974 house rules")
        .shows("real-dice")
        .shows("Type n")
        .keys("n⏎C⏎")
        .shows("1 character");
    window.keys("nbarrow⏎").shows("already a campaign called barrow").keys("⎋r Two⏎").shows("Barrow Two");
    window.keys("d").shows("removed");
    assert!(home.list().unwrap().is_empty());
    window.keys("u⏎").shows("Barrow Two · Day 1").shows("AC");
}

#[test]
fn a_finished_character_takes_two_keys() {
    let scratch = Scratch::new("m74", &[]);
    scratch.screen().keys("n⏎").shows("joins");
    assert!(!scratch.json()["characters"][0]["equipped"].as_array().unwrap().is_empty());
}

#[test]
fn the_wizard_takes_real_dice_previews_each_choice_and_steps_back() {
    let scratch = Scratch::new("m74", &[]);
    let mut window = scratch.screen();
    window.keys("n↓⏎19⏎").shows("3d6 cannot show 19").keys("6 5 4⏎9⏎12⏎3⏎").shows("STR 16 +3").shows("19/19");
    window
        .keys("⏎↓↓")
        .shows("dwarf fighter")
        .shows("20/20")
        .keys("⏎↓↓")
        .shows("Dwarves can only be fighters");
    assert_snapshot!("wizard", window.text());
    window.keys("⏎").shows("Class").keys("⎋").shows("› dwarf").keys("↑⏎magic⏎sleep⏎light⏎charm⏎sleep⏎4⏎");
    window.keys("↓⏎plate⏎").shows("have 40 gp left").keys("^udagger⏎⏎Mira⏎Sam⏎").shows("Mira joins");
    let mira = &scratch.json()["characters"][0];
    assert_eq!(mira["scores"], serde_json::json!({ "str": 15, "dex": 12, "mind": 11 }));
    assert_eq!(
        (&mira["gold"], &mira["player"], &mira["signatures"][0], &mira["equipped"][0]),
        (&37.into(), &"Sam".into(), &"Sleep".into(), &"dagger".into())
    );
}

#[test]
fn a_draft_survives_a_kill_and_a_resize() {
    let scratch = Scratch::new("1974", &[]);
    scratch
        .screen()
        .keys("n↓⏎18⏎3⏎4⏎5⏎6⏎7⏎↓⏎")
        .resize(20, 5)
        .shows("This window")
        .keys("⏎⏎")
        .resize(200, 60)
        .shows("Race");
    let mut window = scratch.screen();
    window
        .keys("n↓↓↓⏎")
        .shows("Race")
        .shows("STR 3   INT 18")
        .keys("⏎⏎⏎⏎⏎⏎⏎⏎⏎⏎")
        .shows("Magic-User 1")
        .keys("n")
        .lacks("Resume");
    assert_eq!(scratch.json()["characters"][0]["spells"][0], "Read Magic");
}

#[test]
fn a_paper_sheet_goes_in_and_can_be_corrected() {
    let scratch = Scratch::new("m74", &[]);
    let mut window = scratch.screen();
    window.keys("n↓↓⏎Old Meg⏎⏎dwarf⏎cleric^s").shows("Dwarves can only be fighters");
    window.keys("^ufighter⏎5⏎40⏎19⏎3⏎15⏎50⏎7^s").shows("43/50").keys("e⏎↓↓↓↓↓↓18⏎").shows("42/49");
    assert_eq!(
        (&scratch.json()["characters"][0]["xp"], &scratch.json()["characters"][0]["level"]),
        (&40.into(), &5.into())
    );
}

#[test]
fn damage_takes_three_keys_and_a_spell_at_most_six() {
    let scratch = Scratch::new("m74", &[MIRA]);
    let mut window = scratch.screen();
    assert_eq!(window.keys("d4⏎").shows("7/11").pressed, 3);
    assert!(window.keys("csl").shows("2 HP, leaves 5").keys("⏎").shows("5/11").pressed <= 3 + 6);
    window.shows("■").shows("▒").shows("·").keys("u⏎").shows("Undone: Mira casts Sleep").shows("7/11");
}

#[test]
fn a_fight_takes_few_keys() {
    let scratch = Scratch::new("m74", &[BROM, MIRA]);
    let mut window = scratch.screen();
    assert!(window.keys("f6 gob⏎d1⏎").shows("Goblin 6").shows("Goblin 1 takes 1 damage").pressed <= 15);
    for _ in 0..4 {
        let (up, pressed) = (scratch.json()["fight"]["up"].as_str().unwrap().to_owned(), window.pressed);
        window.keys("a⏎");
        if window.text().contains("Against whom?") {
            window.keys("⏎");
        }
        assert!(
            window.pressed - pressed <= 4
                && ["hits", "misses", "lands"]
                    .iter()
                    .any(|verb| window.text().contains(&format!("{up} {verb}")))
        );
        window.keys(" ");
        assert_ne!(scratch.json()["fight"]["up"], up);
    }
}

#[test]
fn ending_a_fight_shows_the_award_and_lets_the_referee_change_it() {
    let scratch = Scratch::new("m74", &[BROM, "fight 4 kobolds", "damage kobolds 6"]);
    scratch
        .screen()
        .shows(" dead (z)")
        .shows("End the fight")
        .keys("y⏎")
        .shows("› 3")
        .keys("15⏎")
        .shows("Brom has earned a level")
        .shows("[1 Party]");
}

#[test]
fn thirty_orcs_and_eight_characters_keep_the_active_row_in_view() {
    let scratch = Scratch::new("m74", &[["add"; 8].as_slice(), &["fight 30 orcs"]].concat());
    let mut window = scratch.screen();
    for _ in 0..40 {
        let up = scratch.json()["fight"]["up"].as_str().unwrap().to_owned();
        let text = window.keys("d").text();
        assert!(
            text.lines().any(|line| line.starts_with('►') && line.contains(&up) && line.contains('/')),
            "{text}"
        );
        assert!(text.contains("damage Orc 1") && text.contains("› Orc 1 "), "{text}");
        window.keys("⎋ ");
    }
}

#[test]
fn real_dice_are_asked_for_by_name() {
    let scratch = Scratch::new("m74", &[BROM, "fight ogre hp=30", "set real-dice players"]);
    let mut window = scratch.screen();
    window
        .keys(":attack brom ogre⏎")
        .shows("Brom's attack on Ogre")
        .keys("21⏎")
        .shows("its faces are 1 to 20");
    window.keys("hit⏎").shows("Brom's damage on Ogre").keys("2⏎").shows("24/30");
    window.keys(":↑⏎=14⏎").shows("Brom misses").keys(":attack ogre brom⏎").lacks("Ogre's attack");
    window
        .keys(":set real-dice on⏎:attack ogre brom⏎")
        .shows("Ogre's attack on Brom")
        .keys("miss⏎")
        .shows("Ogre misses");
}

#[test]
fn the_level_wizard_takes_each_in_turn() {
    let scratch = Scratch::new("m74", &[BROM, MIRA, "edit Mira level=2", "xp party 30"]);
    let mut window = scratch.screen();
    window
        .keys("l⏎5⏎")
        .shows("21/21     → 26/26")
        .keys("⏎")
        .shows("A new level for Mira")
        .keys("3⏎knock⏎knock⏎");
    assert_snapshot!("level", window.text());
    window.keys("⏎").shows("[1 Party]").lacks("level up");
    assert_eq!(scratch.json()["characters"][1]["signatures"], serde_json::json!(["Sleep", "Knock"]));
}

#[test]
fn the_prompt_completes_and_a_refusal_can_be_overruled() {
    let scratch = Scratch::new("m74", &[BROM, MIRA]);
    let mut window = scratch.screen();
    window
        .keys(":bu⇥")
        .shows(":buy")
        .keys("mi⇥2 pla⇥")
        .shows(":buy Mira 2 plate")
        .keys("⏎")
        .shows("Mira has 50 gp")
        .shows("Do it anyway");
    window
        .keys("y⏎")
        .shows("overrules")
        .keys(":cast mira fly⏎")
        .shows("needs class level")
        .shows(":cast mira fly");
    window.screen.close().unwrap();
    scratch.screen().keys(":↑↑").shows("buy Mira 2 plate");
}

#[test]
fn every_command_starts_from_the_menu_and_asks_for_the_rest() {
    let scratch = Scratch::new("m74", &[BROM, MIRA, "give Mira torch"]);
    let mut window = scratch.screen();
    window
        .keys("mlight⏎")
        .shows("Who?")
        .keys("↓⏎")
        .shows("lantern")
        .keys("⏎")
        .shows("torch 1 h")
        .keys("t⏎")
        .shows("torch 50 min");
    window
        .keys("mhire⏎⏎Tod⏎por⏎")
        .shows("Tod serves Brom as a porter")
        .keys("mloot⏎party⏎90⏎")
        .shows("Brom 45 gp");
    window
        .keys("mnote⏎A door⏎x15⏎msession⏎⏎")
        .shows("session 1")
        .shows("A door")
        .keys("⏎")
        .shows("A new level");
}

#[test]
fn a_paste_is_only_text() {
    let scratch = Scratch::new("m74", &[BROM]);
    let before = scratch.json();
    let mut window = scratch.screen();
    window.input(&Input::Paste("d9\r\nq".into())).shows(":d9 q");
    assert!(scratch.json() == before && !window.screen.is_finished());
    window
        .keys("⎋N⏎")
        .input(&Input::Paste("one\r\ntwo".into()))
        .keys("⇥hush⎋")
        .shows("Notes   one")
        .shows("hush");
    assert_eq!(scratch.json()["characters"][0]["notes"], "one\ntwo");
}

#[test]
fn the_mouse_selects_and_scrolls() {
    let scratch = Scratch::new("m74", &[BROM, MIRA]);
    let mut window = scratch.screen();
    window
        .input(&Input::Click(Position::new(4, 4)))
        .shows("› Mira")
        .input(&Input::Wheel(-1, Position::new(4, 4)))
        .shows("› Brom");
    window.input(&Input::Click(Position::new(24, 1))).shows("[Spells]");
}

#[test]
fn the_journal_searches_and_filters() {
    let scratch = Scratch::new(
        "m74",
        &[BROM, MIRA, "session start", "damage Brom 3", "note A red door", "damage Mira 2", "undo"],
    );
    let mut window = scratch.screen();
    window
        .keys("4")
        .shows("Session 1")
        .shows("Undone:")
        .keys("/RED door")
        .shows("A red door")
        .lacks("Brom joins");
    window.keys("⎋→").shows("‹ Brom ›").shows("Brom joins").lacks("Undone:");
}

#[test]
fn a_screen_follows_another_terminal_and_asks_twice_to_undo_it() {
    let scratch = Scratch::new("m74", &[BROM]);
    let mut window = scratch.screen();
    scratch.run(&["damage Brom 5"]).unwrap();
    window
        .keys("d1⏎")
        .shows("15/21")
        .keys("^z^z")
        .shows("Another terminal")
        .shows("16/21")
        .keys("u⏎")
        .shows("21/21");
    scratch.run(&["damage Brom 2"]).unwrap();
    window.wait(MOMENT).shows("19/21");
}

#[test]
fn house_rules_are_offered_when_they_apply_and_never_block() {
    let scratch = Scratch::new("1974", &[CONN, "add Vex human magic-user spells=light", "fight ogre hp=30"]);
    let mut window = scratch.screen();
    window
        .keys(":damage conn 9⏎")
        .shows("Splinter Conn's shield · Settle Conn's fate")
        .keys("y⏎")
        .shows("7/7")
        .lacks("Splinter");
    window.keys("d6⏎").shows("Gruesome Chop by Conn on Ogre").keys("y⏎eye⏎").shows("-2 to hit");
    window.keys(":damage conn 9⏎y⏎").shows("unconscious on 12").keys("↓⏎").shows("1/7");
    window.keys(":cast vex light⏎:↑⏎").shows("diabolical bargain?").keys("↓⏎").shows("by a bargain");
    scratch
        .run(&[
            "fight orc hp=20",
            "give Conn shield",
            "equip Conn shield anyway",
            "set chop-offer off",
            "set shield-offer off",
            "heal Conn 9",
        ])
        .unwrap();
    window
        .keys(":damage orc 6⏎")
        .lacks("Gruesome Chop by Conn on Orc")
        .keys(":damage conn 1⏎")
        .lacks("Splinter");
}

#[test]
fn a_shield_is_not_offered_against_a_hit_from_the_last_fight() {
    let scratch = Scratch::new("1974", &[CONN, "fight orc hp=1", "damage Conn 1"]);
    scratch.screen().shows("Splinter");
    scratch.run(&["kill orc", "end", "fight goblin"]).unwrap();
    scratch.screen().lacks("Splinter");
}

#[test]
fn the_real_hour_counts_only_while_a_session_runs_on_screen() {
    let scratch = Scratch::new("1974", &[CONN]);
    let ten_minutes = Duration::from_secs(600);
    let mut window = scratch.screen();
    window
        .wait(ten_minutes)
        .lacks("check in")
        .keys(":session start⏎")
        .wait(ten_minutes)
        .shows("check in 50 min");
    window.keys("P⏎").wait(ten_minutes).shows("paused").keys("P⏎").screen.close().unwrap();
    let mut window = scratch.screen();
    (0..4).for_each(|_| _ = window.wait(ten_minutes).lacks("on 1 in 6"));
    window.shows("check in 10 min").wait(ten_minutes).shows("on 1 in 6").shows("check in 60 min");
}

#[test]
fn help_and_completion_hold_only_this_rule_sets_commands() {
    let scratch = Scratch::new("m74", &[]);
    scratch
        .screen()
        .resize(100, 400)
        .keys("?")
        .shows("fall WHO FEET")
        .lacks("splinter")
        .keys("⎋:spl")
        .shows("split")
        .lacks("splinter");
}

#[test]
fn a_picker_starts_on_a_choice_that_can_work() {
    let scratch = Scratch::new("m74", &[BROM, "add Fra Tuck human cleric", "fight 2 orcs, skeleton"]);
    let mut window = scratch.screen();
    window
        .keys("mturn-undead⏎")
        .shows("› Fra Tuck")
        .shows("Only a cleric")
        .keys("⏎")
        .shows("› Skeleton")
        .shows("not undead");
    window.keys("⎋").shows("Who?").keys("⎋G⏎⏎G⏎").shows("› end");
}

#[test]
fn one_key_attacks_with_a_whole_kind_and_the_results_name_who_fell() {
    let scratch = Scratch::new("m74", &[BROM, MIRA, "fight 30 orcs", "initiative orcs 30"]);
    scratch.screen().shows("A all").keys("A⏎").shows("0/11 unconscious").lacks("The Journal, on 4");
}

#[test]
fn a_crowded_party_still_shows_each_state() {
    let scratch = Scratch::new(
        "m74",
        &[&["add Brother Anselm hp=9", "effect bro poisoned"][..], &["add"; 10]].concat(),
    );
    scratch.screen().keys("↓").shows("9/9").shows(" poisoned");
}

#[test]
fn typed_notes_outlast_a_small_window_and_ctrl_c() {
    let scratch = Scratch::new("m74", &[BROM]);
    let mut window = scratch.screen();
    assert!(!window.keys("N⏎Owes the ferryman").resize(40, 10).keys("q").screen.is_finished());
    window.keys("^c").screen.close().unwrap();
    assert!(scratch.says(&["show", "Brom"]).contains("Owes the ferryman"));
}

#[test]
fn an_open_editor_does_not_overwrite_another_terminal_unseen() {
    let scratch = Scratch::new("m74", &[BROM]);
    let mut window = scratch.screen();
    window.keys("N⏎Owes the ferryman");
    scratch.run(&["notes Brom public=Limps"]).unwrap();
    window.wait(Duration::ZERO).keys("⎋").shows("Another terminal").keys("⎋");
    let sheet = scratch.says(&["show", "Brom"]);
    assert!(sheet.contains("Owes the ferryman") && sheet.contains("Limps"), "{sheet}");

    let fields = scratch
        .store
        .load()
        .unwrap()
        .game
        .view(Viewer::Referee)
        .form(tenfoot::core::game::Editable::NewCharacter);
    window
        .keys("e⏎")
        .keys(&"↓".repeat(fields.iter().position(|field| field.key == "gold").unwrap()))
        .keys("7");
    scratch.run(&["loot Brom 50"]).unwrap();
    window.wait(Duration::ZERO).keys("⏎").shows("another terminal's gold: 150").keys("⏎");
    assert_eq!(scratch.json()["characters"][0]["gold"], 7);
}

#[test]
fn screens_share_their_parked_drafts() {
    let scratch = Scratch::new("m74", &[]);
    let (mut first, mut second) = (scratch.screen(), scratch.screen());
    first.keys("n↓↓⏎Odo⎋").shows("is parked");
    second.screen.close().unwrap();
    scratch.screen().keys("n").shows("a paper sheet: Odo");
}

#[test]
fn a_name_with_an_emoji_fits_the_header() {
    let scratch = Scratch::new("m74", &[BROM, "light Brom torch anyway", "light Brom torch anyway"]);
    scratch.home.rename(&scratch.store, "⚔️ The Barrow of the Pale King of Harrow Ford").unwrap();
    for width in 60..90 {
        scratch.screen().resize(width, 24).shows("⚔️");
    }
}

#[test]
fn a_new_screen_rolls_the_same_hit_die_for_a_waiting_level() {
    let table = Scratch::new("m74", &[BROM, "xp Brom 40"]);
    let rolled_with = |seed| {
        let mut window = Window::new(App::new(table.home.clone(), Some(table.store.clone()), seed));
        let rolled = window.keys("l⏎⏎").wait(std::time::Duration::from_secs(2)).text();
        window.keys("^q").lacks("Roll a finished character").keys("C⏎");
        rolled
    };
    let first = rolled_with(1);
    assert!((2..8).all(|seed| rolled_with(seed) == first), "{first}");
}

#[test]
fn a_typed_place_may_have_a_title_that_begins_with_a_digit() {
    let table = Scratch::new("m74", &[BROM]);
    table.screen().keys("+ place⏎10-foot pit⏎It is deep.⎋");
    assert!(table.says(&["do", "enter 1"]).contains("10-foot pit"));
}

#[test]
fn healing_after_a_hit_has_a_row_of_its_own() {
    let table = Scratch::new("m74", &[BROM, "fight goblin"]);
    table.screen().keys("attack goblin Brom rolled 19 5; heal Brom 3⏎").shows("5 damage").shows("heals");
}
