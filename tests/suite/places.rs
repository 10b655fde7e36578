//! Places that follow their text through edits, the ticked list of marks, and folders and PDFs as adventures.

use std::fs;

use crate::{
    pdf_file::pdf,
    support::{BROM, Scratch},
};

const MILL: &str = include_str!("../cases/mill.md");

fn write(scratch: &Scratch, name: &str, bytes: impl AsRef<[u8]>) {
    let path = scratch.folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

fn imported(text: &str) -> Scratch {
    let scratch = Scratch::new("m74", &[BROM]);
    write(&scratch, "mill.md", text);
    scratch.says(&["import", "mill.md"]);
    scratch
}

#[test]
fn renumbering_gives_no_room_the_history_of_another() {
    let orcs = "Cell\n2 orcs sit on a heap of wet straw and sharpen their knives.\n";
    let rats = "Cell\n3 giant rats have gnawed through the bars of the far window.\n";
    let scratch = imported(&format!("### 1. {orcs}### 2. {rats}"));
    scratch.run(&["enter 1", "fight here", "kill foes", "end xp=0"]).unwrap();
    write(&scratch, "mill.md", format!("### 1. {rats}### 2. {orcs}"));
    assert!(scratch.says(&["do", "place 1"]).contains("Here now: 3 Giant Rats"));
    assert!(scratch.says(&["do", "place 2"]).contains("It is cleared"));
    assert!(scratch.says(&["do", "place"]).contains("sharpen"));
}

#[test]
fn a_rewritten_room_is_asked_about_and_its_history_is_kept() {
    let scratch = imported("### 1. Cell\n2 orcs sit on a heap of wet straw.\n### 2. Hall\nBare walls.");
    scratch.run(&["place 1 state=cleared notes=barred"]).unwrap();
    write(
        &scratch,
        "mill.md",
        "### 1. Shrine\n4 ghouls kneel before an empty plinth.\n### 2. Hall\nBare walls.",
    );
    let asked = scratch.says(&["do", "enter 1"]);
    assert!(asked.contains("Was this 1. Cell?") && asked.contains("Here now: 4 Ghouls"), "{asked}");
    assert!(scratch.says(&["do", "place 1 was=1. Cell", "place"]).contains("Notes: barred"));
}

#[test]
fn answers_and_splits_outlast_edits() {
    let scratch = imported(MILL);
    scratch.run(&["reject 2: orcs", "accept 1: ogre", "place 3 split=\"Behind the sacks\""]).unwrap();
    let edited = MILL
        .replace("3 orcs", "4 orcs")
        .replace("5,4,3", "5,4,3,2")
        .replace("### 1.", "### 7. Yard\nMud.\n### 1.");
    write(&scratch, "mill.md", edited);
    assert!(!scratch.says(&["do", "place 2"]).contains("Here now"));
    assert!(scratch.says(&["do", "place 1"]).contains("Here now: 1 Ogre"));
    assert!(scratch.says(&["do", "place behind the sacks"]).contains("Here now: 2 Skeletons"));
}

#[test]
fn doubt_opens_a_ticked_list_and_no_doubt_costs_no_key() {
    let scratch = imported(MILL);
    let mut window = scratch.screen();
    window.keys(":enter 1⏎").shows("(?)").keys(":take all⏎").shows("[?] 2 gp").shows("[x] 12 gp");
    window.keys(" ").shows("[x] 2 gp").keys("⏎").shows("14 gp");
    window.keys(":enter 4⏎:fight here⏎").shows("[?] Goblins").keys("c").shows("mark Goblins as 1 Goblin");
    window.keys("^umark goblins as 2⏎y⏎").shows("A fight begins: 2 Goblins");
}

#[test]
fn a_folder_of_notes_is_one_adventure_that_knows_another_file_s_creatures() {
    let scratch = Scratch::new("m74", &[BROM]);
    write(
        &scratch,
        "vault/rooms/02 Well.md",
        "---\ntags: [wet]\n---\nThree gristlings wait. See [[01 Gate]].",
    );
    write(&scratch, "vault/rooms/01 Gate.md", "Rusted shut. ![[map.png]]");
    write(&scratch, "vault/.obsidian/junk.md", "9 trolls");
    write(&scratch, "beasts.md", "# Bestiary\nGristling: AC 6, HD 2, hp 9");
    assert!(scratch.says(&["import", "vault"]).contains("2 places"));
    assert!(scratch.says(&["do", "place 2"]).contains("Doubtful"));
    scratch.says(&["import", "beasts.md"]);
    assert!(scratch.says(&["do", "place 2"]).contains("Here now: 3 Gristlings"));
    write(&scratch, "vault/rooms/03 Pit.md", "An ogre sleeps here.");
    assert!(scratch.says(&["do", "place 3"]).contains("Here now: 1 Ogre"));

    write(&scratch, "vault/art/map.png", "");
    write(&scratch, "vault/run.sh", "");
    assert!(scratch.store.picture_path("vault.md", "rooms/map.png").unwrap().ends_with("art/map.png"));
    for refused in ["run.sh", "/etc/map.png", "\\\\host\\map.png", "gone.png"] {
        assert!(scratch.store.picture_path("vault.md", refused).is_err(), "{refused}");
    }
}

#[test]
fn a_folder_past_the_limits_is_refused() {
    let scratch = Scratch::new("m74", &[]);
    for name in ["vault/a.md", "vault/b.md"] {
        write(&scratch, name, "word ".repeat(1 << 20));
    }
    assert!(scratch.refuses(&["import", "vault"]).contains("over 8 MiB"));
    assert!(!scratch.file("adventure").exists());
}

#[test]
fn a_pdf_is_read_or_refused_with_its_cause() {
    let scratch = Scratch::new("m74", &[BROM]);
    let page =
        ["1. PORCH: Wet boards.", "2. HALL: 3 orcs guard", "a chest with 40 gp."].map(String::from).to_vec();
    let key = "<0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef>";
    let lock = format!("/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {key} /U {key} >> /ID [<01> <01>]");
    let whole = pdf(std::slice::from_ref(&page), "");
    for (bytes, cause) in [
        (whole[..90].to_vec(), "damaged"),
        (pdf(&[Vec::new()], ""), "scan"),
        (pdf(&[page], &lock), "password"),
    ] {
        write(&scratch, "key.pdf", bytes);
        let refusal = scratch.refuses(&["import", "key.pdf"]);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(!scratch.file("adventure").exists());
    write(&scratch, "key.pdf", whole);
    assert!(scratch.says(&["import", "key.pdf"]).contains("2 places"));
    let copy = scratch.file("adventure/key.txt");
    fs::write(&copy, fs::read_to_string(&copy).unwrap().replace("3 orcs", "5 orcs")).unwrap();
    assert!(scratch.says(&["do", "enter 2"]).contains("Here now: 5 Orcs"));
}

#[test]
fn a_find_that_was_taken_stays_taken_when_its_words_change() {
    let scratch = imported("### 1. Vault\nA jade cup (50 gp).");
    scratch.run(&["enter 1", "take all"]).unwrap();
    write(&scratch, "mill.md", "### 1. Vault\nA chipped green cup (50 gp), and an opal worth 50 gp.");
    let taken = scratch.says(&["do", "take all"]);
    assert!(taken.contains("opal") && !taken.contains("cup"), "{taken}");
}

#[test]
fn the_screen_asks_which_of_two_places_with_one_number_is_meant() {
    let scratch = imported("## Loft\n### 1. Hoist\n### 10. Bin\n## Cellar\n### 1. Drain\n### 2. Vat");
    scratch.screen().keys(">1⏎").shows("Loft: 1. Hoist").shows("Cellar: 1. Drain").lacks("enters");
}

#[test]
fn a_warning_about_a_folder_names_its_note() {
    let scratch = Scratch::new("m74", &[]);
    write(&scratch, "vault/1 Gate.md", "Shut.\n\nRusted.");
    write(&scratch, "vault/2 Lair.md", "Dark.\n\nHydra (AC 5, HD 5-12)");
    assert!(scratch.says(&["import", "vault"]).contains("2 Lair.md, line 3: Hydra has a choice"));
}

#[test]
fn foes_who_fled_keep_the_coins_that_each_had() {
    let scratch = imported("### 1. Gate\nFour goblins wait here. Each has 5 gp.");
    let gold = || scratch.json()["characters"][0]["gold"].as_i64().unwrap();
    let before = gold();
    scratch.run(&["enter 1", "fight here", "kill goblin1, goblin2", "end xp=0"]).unwrap();
    assert!(scratch.run(&["take all"]).is_err_and(|refusal| refusal.to_string().contains("How many")));
    scratch.run(&["take all count=2"]).unwrap();
    assert_eq!(gold(), before + 10);
}

#[test]
fn the_players_see_what_a_valuable_is_made_of_and_no_more() {
    let scratch = imported(
        "### 1. Shelf\n5 silver cocktail swords worth 2 gp each, and a fake gold ring worth 1 gp. A disguised platinum cup worth 90 gp. A jade idol, fake, worth 2 gp.",
    );
    scratch.run(&["enter 1", "take all to Brom"]).unwrap();
    let sheet = scratch.says(&["log", "--players"]);
    assert!(
        sheet.contains("silver swords")
            && sheet.contains("gold ring")
            && !sheet.contains("fake")
            && !sheet.contains("platinum"),
        "{sheet}"
    );
}

#[test]
fn a_village_is_lit_and_has_no_wandering_monsters() {
    let village =
        "# Gullhaven\nA fishing village.\n## The Salty Cat\nMarn keeps it.\n## Smugglers' Cave\nWet.";
    let scratch = imported(village);
    let in_town = scratch.run(&["enter Salty Cat", "wait 5 turns"]).unwrap();
    assert!(!in_town.contains("wandering") && scratch.json()["dark"] == false, "{in_town}");
    let first_turn = scratch.run(&["enter cave", "turn"]).unwrap();
    assert!(!first_turn.contains("wandering") && scratch.json()["dark"] == true, "{first_turn}");
    assert!(scratch.run(&["turn"]).unwrap().contains("wandering monsters is due"));
}

#[test]
fn a_room_that_only_sounds_like_a_town_is_dark() {
    for opening in [
        "A square room with a pit.",
        "A town guard lies dead.",
        "A ruined village.",
        "Village elders hire you.",
    ] {
        let scratch = imported(&format!("# Doom\n{opening}\n## Guard Post\n{opening}"));
        let reply = scratch.run(&["enter Guard Post", "wait 5 turns"]).unwrap();
        assert!(reply.contains("wandering") && scratch.json()["dark"] == true, "{opening}");
    }
}

#[test]
fn prices_and_counters_are_not_sure_coins() {
    let shop = "### 1. Stall\n- 20GP, bottle of horn powder\n- 25 gp grappling hook\n";
    let hoard = "### 3. Vault\n- 50 gp glittering in the mud\n- 20 gp scattered about";
    let scratch = imported(&format!("{shop}### 2. Table\n- (100)1GP poker chips\n{hoard}"));
    for place in ["enter 1", "enter 2"] {
        assert!(
            scratch
                .run(&[place, "take all"])
                .is_err_and(|refusal| refusal.to_string().contains("No find is sure"))
        );
    }
    assert!(scratch.run(&["enter 3", "take all"]).unwrap().contains("Brom gets 70 gp"));
}

#[test]
fn a_described_creature_takes_the_figures_of_the_referees_own() {
    let scratch = imported("### 1. Post\nOne very bored Petty Mercenary");
    scratch.run(&["monster Petty Mercenary hd=1 ac=16", "enter 1", "accept all", "fight here"]).unwrap();
    assert!(scratch.says(&["do", "show mercenary"]).contains("AC      16"));
}

#[test]
fn a_move_that_is_retracted_and_put_back_takes_the_later_actions_with_it() {
    let scratch = imported("### 1. Porch\nA sack holds 10 gp.\n### 2. Hall\nA sack holds 300 gp.");
    let gold = || scratch.json()["characters"][0]["gold"].as_i64().unwrap();
    let before = gold();
    scratch.run(&["enter 1", "enter 2", "take all"]).unwrap();
    scratch.run(&["retract 3"]).unwrap();
    assert_eq!(gold(), before + 10);
    scratch.run(&["amend 3 enter 2"]).unwrap();
    assert_eq!(gold(), before + 300);
}

#[test]
fn only_what_lies_in_the_room_is_taken() {
    let room = "A bell hangs outside, 10gp. The guard in #12 wields a spear. Here are a vial of holy water \
        and her dwarven *war mask vs. fire +2*.";
    let taken = imported(&format!("### 1. Hall\n{room}")).run(&["enter 1", "take all to Brom"]).unwrap();
    let gifts: Vec<_> = taken.lines().filter(|line| line.starts_with("Brom gets")).collect();
    assert!(
        matches!(gifts[..], [water, mask] if water.contains("holy water") && mask.contains("mask")),
        "{taken}"
    );
}
