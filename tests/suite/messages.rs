//! Levels and shopping that players send through the group's chat.

use std::fs;

use serde_json::{Value, json};
use tenfoot::tui::Input;

use crate::support::{Scratch, notepad_forms};

const BROM: &str = "add Brom dwarf fighter str=17 dex=9 mind=8 hp=21 gold=50 player=Ada";
const MIRA: &str =
    "add Mira elf magic-user str=9 dex=14 mind=17 hp=12 gold=10 player=Ben spells=sleep signature=sleep";
const CHAT: &str = "\
[30/12/2026, 21:14] Ada: that ogre was something else
[30/12/2026, 21:15] Ada: Brom: level rolled 4; buy 2 oil flasks, lantern
[30/12/2026, 21:17] Ben: I’ll buy the pizza next time
[30/12/2026, 21:20] Ben: Buy a staff
[30/12/2026, 21:21] Ben: xp Mira 100
[30/12/2026, 21:22] Ben: Brom: drop lantern
";
/// Brom's level, HP and gold, and Mira's gold. Oil is 2 gp a flask, a lantern 10 gp and a staff 1 gp.
const BEFORE: [i64; 4] = [1, 21, 50, 10];
const AFTER: [i64; 4] = [2, 25, 36, 9];

fn table() -> Scratch {
    Scratch::new("m74", &[BROM, MIRA, "xp Brom 15"])
}

fn figures(table: &Scratch) -> [i64; 4] {
    let party = &table.json()["characters"];
    [&party[0]["level"], &party[0]["max_hp"], &party[0]["gold"], &party[1]["gold"]]
        .map(|it| it.as_i64().unwrap())
}

fn send(table: &Scratch, chat: impl AsRef<[u8]>, options: &[&str]) -> String {
    fs::write(table.folder.path().join("chat.txt"), chat).unwrap();
    table.says(&[&["messages", "chat.txt"], options].concat())
}

fn play(table: &Scratch, chat: impl AsRef<[u8]>) -> String {
    send(table, chat, &["--yes"])
}

fn character(table: &Scratch, index: usize) -> Value {
    table.json()["characters"][index].clone()
}

#[test]
fn a_chat_is_listed_then_played_once_and_undone_whole() {
    let table = table();
    let listing = send(&table, CHAT, &[]);
    assert!(listing.contains("Ben does not play Brom") && listing.contains("Only the referee"), "{listing}");
    assert!(!listing.contains("pizza") && figures(&table) == BEFORE, "{listing}");
    let reply = play(&table, CHAT);
    assert_eq!(figures(&table), AFTER);
    // The reply goes back into the chat, and comes in again with the next paste.
    let again = play(&table, format!("{CHAT}[31/12/2026, 09:00] Ada: {reply}{listing}"));
    assert!(
        again.contains("Played before: 2 messages") && again.lines().count() == 3 && figures(&table) == AFTER,
        "{again}"
    );
    table.run(&["undo"]).unwrap();
    assert_eq!(figures(&table), BEFORE);
}

#[test]
fn each_programs_copy_reads_the_same_and_none_plays_after_another() {
    let chats = [
        "\u{200e}[12/30/26, 9:15:02\u{202f}PM] ~ Ada Byron: Brom: Level rolled 4; Buy 2\u{a0}oil flasks, “lantern”.\n\
         [12/30/26, 9:20:40\u{202f}PM] Ben: Buy a staff 🙂",
        "30/12/2026, 21:15 - +44 7700 900123: Brom: level rolled 4;\nbuy 2 oil flasks, lantern\n\
         30/12/2026, 21:20 - Ben: buy a staff",
        "ada_b — Today at 21:15\nhello all\nBrom: level rolled 4; buy 2 oil flasks, lantern\n\
         Ben — Today at 21:20\nbuy a staff",
        "Ada\nlevel rolled 4; buy 2 oil flasks, lantern\nBen\nbuy a staff",
        "From: Ada Byron <ada@example.org>\nDate: Wed, 30 Dec 2026 21:15:00 +0000\nSubject: Re: Friday\n\nHi all,\n\
         Brom: level rolled 4; buy 2 oil flasks, lantern\n\nOn Tuesday, Ben wrote:\n> Mira: buy 3 daggers\n\n\
         From: Ben <ben@example.org>\n\nMira: buy a staff",
        "Brom: level rolled 4; buy 2 oil flasks, lantern\nBen: buy a staff",
    ];
    let played_first = table();
    play(&played_first, CHAT);
    for chat in chats.map(|chat| chat.as_bytes().to_vec()).into_iter().chain(notepad_forms(CHAT)) {
        let table = table();
        let reply = play(&table, &chat);
        assert_eq!(figures(&table), AFTER, "{reply}");
        let reply = play(&played_first, &chat);
        assert_eq!(figures(&played_first), AFTER, "{reply}");
    }
}

#[test]
fn the_same_words_on_another_day_are_a_new_order_and_with_no_time_need_a_tick() {
    let table = table();
    play(&table, "[30/12/2026, 21:15] Ben: buy staff\n[06/01/2027, 21:15] Ben: buy staff");
    assert!(play(&table, "Ben: buy staff").contains("The same words were played before"));
    assert_eq!(character(&table, 1)["gold"], 8);
    send(&table, "Ada: buy lantern\nBen: buy staff", &["--only", "2"]);
    assert_eq!(figures(&table), [1, 21, 50, 7]);
    assert!(play(&table, "Ada: buy lantern").contains("It was left out before"));
}

#[test]
fn a_resend_or_a_correction_waits_for_the_referee() {
    let table = table();
    let chat = "[30/12/2026, 21:15] Ben: buy staff\n[30/12/2026, 21:20] Ben: buy staff\n\
        [30/12/2026, 21:21] Ada: buy lantern, mule\n[30/12/2026, 21:22] Ada: buy lantern";
    let listing = send(&table, chat, &[]);
    assert!(listing.contains("correct line 1") && listing.contains("correct line 3"), "{listing}");
    send(&table, chat, &["--only", "1,4"]);
    play(&table, chat);
    assert_eq!(figures(&table), [1, 21, 40, 9]);
}

#[test]
fn a_message_does_only_what_its_player_could_do_at_home_and_is_played_whole() {
    let table = table();
    let before = table.json();
    for (chat, reason) in [
        ("Brom: level rolled 4; buy 9 lanterns", "gp"),
        ("Brom: level rolled 7", "7"),
        ("Brom: buy lantern; xp Brom 100", "referee"),
        ("Brom: buy sword for 1 cp", "referee"),
        ("Brom: buy 9 lanterns anyway", "referee"),
        ("Brom: level rolled 4; undo", "by message"),
        ("Ben: Ada: buy lantern", "Ben does not play Brom"),
        ("Mira: Brom: buy lantern", "Mira does not play Brom"),
        ("Ben: Brom buys a lantern", "Ben does not play Brom"),
        ("Ben: buy Brom lantern", "Brom"),
        ("Ben — Today at 21:15\nBrom: buy lantern", "Ben does not play Brom"),
        ("Brom: level; buy garlic rolled 6", "no use for those dice"),
        ("Brom: level rolled 4; buy 2 dagers, garlic", "Did you mean: level rolled 4; buy"),
        ("Ada: Bron: level", "called Bron"),
        ("Brom: levle rolled 4", "level"),
        ("Cy: add Tam human cleric level=9", "dice did not give"),
        ("Cy: add Tam human cleric gold=9000", "dice did not give"),
        ("Ada: note that I am away next week", "only talk"),
        ("Ada: Brom lost 5 gp", "only talk"),
    ] {
        let reply = play(&table, chat);
        let (_, why) = reply.split_once("'. ").unwrap_or_else(|| panic!("{chat}: {reply}"));
        assert!(why.contains(reason) && table.json() == before, "{chat}: {reply}");
    }
}

#[test]
fn table_talk_and_a_new_character_come_by_message() {
    let table = table();
    play(
        &table,
        "Ada: Brom also buys a lantern\nBen: and I buy a staff and sell staff then buy staff\nCy: add Tam human cleric; note hello\nCy: pay 1 gp",
    );
    assert_eq!((&character(&table, 0)["gold"], &character(&table, 1)["gold"]), (&json!(40), &json!(8.5)));
    let tam = character(&table, 2);
    assert_eq!((&tam["name"], &tam["player"], &tam["level"]), (&json!("Tam"), &json!("Cy"), &json!(1)));
    // The whole paste is one action, which an amendment can play again.
    table.run(&["amend 3 xp Brom 16"]).unwrap();
    assert_eq!(character(&table, 2), tam);
}

#[test]
fn a_level_that_was_taken_at_the_table_or_in_a_file_is_not_taken_again() {
    // 15 and 30 XP earn two levels, so a second is still waiting when the message comes.
    let at_table = Scratch::new("m74", &[BROM, MIRA, "xp Brom 15", "xp Brom 30", "level Brom rolled 4"]);
    assert!(play(&at_table, "Brom: level rolled 4").contains("has taken level 2 already"));
    assert!(play(&at_table, "Brom: level to 2 rolled 4").contains("is level 2 already"));
    play(&at_table, "Brom: level 3 rolled 1");
    assert_eq!(figures(&at_table), [3, 26, 50, 10]);

    let by_file = Scratch::new("m74", &[BROM, MIRA, "xp Brom 15", "xp Brom 30"]);
    by_file.says(&["export", "brom.json", "--character", "Brom"]);
    by_file.says(&["--sheet", "brom.json", "do", "level rolled 4"]);
    play(&by_file, "Brom: level rolled 4");
    by_file.says(&["import", "brom.json", "--skip"]);
    assert_eq!(figures(&by_file), [2, 25, 50, 10]);
}

#[test]
fn one_players_carousing_does_not_raise_the_prices_of_the_same_paste() {
    let fighter = |name: &str| format!("add {name} human fighter str=10 gold=300");
    let table = Scratch::new("1974", &[&fighter("Conn"), &fighter("Dag")]);
    play(&table, "Conn: carouse 200\nDag: buy lantern");
    assert_eq!((&character(&table, 0)["xp"], &character(&table, 1)["gold"]), (&json!(200), &json!(290)));
}

#[test]
fn the_reply_holds_no_secret_and_no_escape_sequence() {
    let table = Scratch::new("m74", &[BROM, "give Brom \"bane -2\" as=mace seems=mace"]);
    let reply = play(&table, "Brom: sell mace\nBrom: buy \u{1b}[2J");
    assert!(reply.contains("Brom sells") && !reply.contains("bane") && !reply.contains('\u{1b}'), "{reply}");
}

#[test]
fn a_chat_past_the_limit_is_refused() {
    let table = table();
    fs::write(table.folder.path().join("chat.txt"), CHAT.repeat(15_000)).unwrap();
    assert!(table.refuses(&["messages", "chat.txt", "--yes"]).contains("4 MiB"));
}

#[test]
fn on_the_screen_a_paste_lists_the_orders_and_enter_plays_the_ticked() {
    let table = table();
    let mut window = table.screen();
    window.input(&Input::Paste(CHAT.into())).shows("Enter plays 2 ticked messages").keys("⎋");
    assert_eq!(figures(&table), BEFORE);
    window.input(&Input::Paste(CHAT.into())).keys("↓ ").shows("[ ] Ben: Buy a staff").keys("⏎");
    window.shows("► Brom reaches level 2");
    assert_eq!(figures(&table), [2, 25, 36, 10]);
    window.keys("⎋J⏎").input(&Input::Paste(CHAT.into())).shows("It was left out before").keys(" ⏎");
    assert_eq!(figures(&table), AFTER);
}

#[test]
fn a_folder_of_files_is_imported_though_some_are_unchanged() {
    let table = table();
    fs::create_dir(table.folder.path().join("home")).unwrap();
    for name in ["Brom", "Mira"] {
        table.says(&["export", &format!("home/{name}.json"), "--character", name]);
    }
    table.says(&["--sheet", "home/Mira.json", "do", "buy staff"]);
    assert!(table.says(&["import", "home"]).contains("Brom.json: Nothing was done at home"));
    assert_eq!(figures(&table), [1, 21, 50, 9]);
}

#[test]
fn every_line_of_the_pages_shop_costs_what_it_says() {
    const COPPER_IN_GP: i64 = 50;
    for rules in ["m74", "1974"] {
        let table = Scratch::new(rules, &["add Brom human fighter gold=900000"]);
        let page = table.says(&["recap", "--format", "html"]);
        let (mut copper, mut basket) = (900_000 * COPPER_IN_GP, Vec::new());
        for ware in page.split("class=\"ware\"").skip(1) {
            let [_, price, _, count, _, words] = ware.split('"').collect::<Vec<_>>()[..6] else {
                unreachable!()
            };
            copper -= 2 * price.parse::<i64>().unwrap();
            let words = words.replace("&#x27;", "'").replace("&quot;", "\"");
            basket.push(format!("{} {words}", 2 * count.parse::<i64>().unwrap()));
        }
        let reply = play(&table, format!("Brom: buy {}", basket.join(", ")));
        assert!(basket.len() > 40);
        assert_eq!(
            character(&table, 0)["gold"].as_f64(),
            Some(copper as f64 / COPPER_IN_GP as f64),
            "{reply}"
        );
    }
}

#[test]
fn an_order_after_chatter_is_listed_for_the_referee_to_tick() {
    let table = table();
    let chat = "Ada: great game! level rolled 4\n";
    assert!(play(&table, chat).contains("It may be only talk") && figures(&table) == BEFORE);
    let reply = play(&table, "Ada: Brom levels up, and I rolled a 4\n");
    assert!(!reply.contains("Read as") && figures(&table)[..2] == AFTER[..2], "{reply}");
}

#[test]
fn an_order_that_its_sender_takes_back_is_left_for_the_referee() {
    let table = table();
    let reply = play(&table, "Ada: buy a lantern\nBen: buy a staff\nAda: actually no, scratch the lantern\n");
    assert!(reply.contains("Line 3 may change it"), "{reply}");
    assert_eq!(figures(&table), [1, 21, 50, 9]);
}

#[test]
fn words_with_a_figure_that_were_passed_over_are_quoted() {
    let reply = play(&table(), "Ben: I'll put 5 into research. Also buy a staff\n");
    assert!(reply.contains("put 5 into research"), "{reply}");
}

#[test]
fn a_die_too_many_for_a_level_is_named_as_that() {
    let reply = play(&table(), "Ada: level me up rolled 4 6\n");
    assert!(reply.contains("more dice than this level rolls"), "{reply}");
}

#[test]
fn an_order_that_its_sender_corrects_is_left_for_the_referee() {
    let table = table();
    assert!(play(&table, "Ada: buy 3 oil\nAda: sorry, I meant 2\n").contains("Line 2 may change it"));
    assert_eq!(figures(&table), BEFORE);
    play(&table, "Ada: level up, rolled a 4. also buy 2 oil flasks, lantern\n");
    assert_eq!(figures(&table)[..3], AFTER[..3]);
}

#[test]
fn an_order_that_is_added_to_or_is_for_another_is_left_for_the_referee() {
    let table = table();
    for chat in [
        "Ada: buy 20 arrows\nAda: make that 40\n",
        "Ada: buy 20 arrows\nAda: no wait, make that 40\n",
        "Ada: level\nAda: rolled 2\n",
        "Ada: buy a staff for Mira\n",
        "Ada: can I get 2 torches?\n",
        "Ada: could I buy a lantern\n",
    ] {
        assert!(play(&table, chat).contains("Not played"), "{chat}");
    }
    assert_eq!(figures(&table), BEFORE);
}

#[test]
fn a_players_line_about_levelling_or_shopping_is_played_or_listed() {
    let table = table();
    let reply = play(&table, "Ada: pretty sure that gets me to level 2\n");
    assert!(reply.contains("Not played") && figures(&table) == BEFORE, "{reply}");
    play(&table, "Ben: I'm buying a staff\n");
    assert_eq!(figures(&table), [1, 21, 50, 9]);
}

#[test]
fn an_orders_dice_do_not_depend_on_which_others_are_played() {
    let table = Scratch::new("m74", &[BROM, MIRA, "edit Mira levels-earned=1"]);
    let levels = |options: &[&str]| {
        let listing = send(&table, "Ada: buy lantern\nBen: level to 2\n", options);
        listing
            .lines()
            .filter(|line| line.contains("reaches"))
            .map(|line| line.replace(' ', ""))
            .collect::<Vec<_>>()
    };
    let previewed = levels(&[]);
    assert_eq!(previewed.len(), 1);
    assert_eq!(levels(&["--only", "2"]), previewed);
}

#[test]
fn a_polite_request_is_an_order() {
    let table = table();
    play(&table, "Ben: I’d like to buy a staff please\n");
    assert_eq!(figures(&table)[3], AFTER[3]);
}

#[test]
fn a_message_cannot_give_money_to_another_character() {
    let table = table();
    for order in ["gives Mira 10 gp", "paid Mira 10 gp", "pay 10 gp for Mira", "buy rope; give 10 gp to Mira"]
    {
        let reply = play(&table, format!("Ada: Brom: {order}"));
        assert!(reply.contains("cannot hand anything to Mira") && figures(&table) == BEFORE, "{reply}");
    }
}

#[test]
fn a_payment_that_mentions_another_character_is_not_played_unasked() {
    let table = table();
    assert!(
        play(&table, "Ada: Brom: pay 10 gp to poor Mira").contains("It names Mira")
            && figures(&table) == BEFORE
    );
}

#[test]
fn an_order_may_follow_chatter_and_have_its_dice_in_brackets() {
    let table = table();
    play(&table, "Ada: great game! Brom: levels up (rolled 4) and buys a lantern");
    assert_eq!(figures(&table), [2, 25, 40, 10]);
}

#[test]
fn a_promise_to_buy_a_listed_thing_is_listed_and_not_played() {
    let table = table();
    let reply = play(&table, "[30/12/2026, 21:15] Ada: I’ll buy a lantern");
    assert!(reply.contains("may be only talk") && figures(&table) == BEFORE, "{reply}");
}
