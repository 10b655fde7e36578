use super::{Lists, joined, prose, shown};
use tenfoot::adventure::reader::{Cause, Form, Piece, PrintedTable, die_name, endless, read};

fn outline(table: &PrintedTable) -> String {
    let rows = table.rows.iter().map(|row| format!("{}-{} {}", row.from, row.to, row.text));
    format!("{} ({}): {}", table.name, die_name(&table.dice), joined(rows, "; "))
}

fn tables(text: &str) -> String {
    joined(prose(text).tables.iter().map(outline), "\n")
}

#[test]
fn reads_each_shape() {
    for (text, read) in [
        (
            "| d4 | Smell |\n|--|--|\n| 1–3 | Tar |\n| **4** | *Wet* dog |",
            "Smell (1d4): 1-3 Tar; 4-4 Wet dog",
        ),
        ("2d6 | Mood\n:-:|--\n2--6 | Sour\n7—12 | Sweet", "Mood (2d6): 2-6 Sour; 7-12 Sweet"),
        (
            "## Smells\n1. Tar\n2) Wet dog and\n   old rope\n3. Ash",
            "Smells (1d3): 1-1 Tar; 2-2 Wet dog and old rope; 3-3 Ash",
        ),
        (
            "## Encounters (d3)\n1- 2 Ogres\n2- 3 Orcs\n3- A Troll",
            "Encounters (1d3): 1-1 2 Ogres; 2-2 3 Orcs; 3-3 A Troll",
        ),
        ("## Smells\n1. Tar\n1. Fish\n1. Ash", "Smells (1d3): 1-1 Tar; 2-2 Fish; 3-3 Ash"),
        ("**Smells** (d3)\n\n• Tar\n• Fish\n• Ash", "Smells (1d3): 1-1 Tar; 2-2 Fish; 3-3 Ash"),
        ("Tar\nFish\nAsh\n", "old mill (1d3): 1-1 Tar; 2-2 Fish; 3-3 Ash"),
        ("Smells\n01-60 Tar\n61-99 Fish\n00 Ash", "Smells (1d100): 1-60 Tar; 61-99 Fish; 100-100 Ash"),
        ("Moods\n2-5\tSour\n6-8\tFlat\n9-12\tSweet", "Moods (2d6): 2-5 Sour; 6-8 Flat; 9-12 Sweet"),
        (
            "| 2d6 | Mood |\n|-|-|\n| 5 or less | Sour |\n| 6-8 | Flat |\n| 9+ | Sweet |",
            "Mood (2d6): 2-5 Sour; 6-8 Flat; 9-12 Sweet",
        ),
        (
            "Moods\n5 or less Sour\n6, 7, 8 Flat\n9 or more Sweet",
            "Moods (2d6): 2-5 Sour; 6-8 Flat; 9-12 Sweet",
        ),
        ("Smells (d10)\n1 to 8. Tar\n9. Fish\n0. Ash", "Smells (1d10): 1-8 Tar; 9-9 Fish; 10-10 Ash"),
        ("Smells (d3)\nTar\nFish\nAsh", "Smells (1d3): 1-1 Tar; 2-2 Fish; 3-3 Ash"),
        (
            "<table><tr><th>d2</th><th>Smell</th></tr><tr><td>1</td><td>Tar</td></tr><tr><td>2</td><td>Ash</td></tr></table>",
            "Smell (1d2): 1-1 Tar; 2-2 Ash",
        ),
        ("| Smell | d2 |\n|-|-|\n| Tar | 1 |\n| Ash | 2 |", "Smell (1d2): 1-1 Tar; 2-2 Ash"),
        ("Smells (d2)\n1\nTar\n2\nFish", "Smells (1d2): 1-1 Tar; 2-2 Fish"),
        ("Smell, 1d6: 1-3 tar, 4-5 fish, 6 ash. It lingers.", "Smell (1d6): 1-3 tar; 4-5 fish; 6-6 ash"),
        (
            "# Trees\n|||||\n|-|-|-|-|\n|1|Ash|3|Fir|\n|2|Elm|4|Oak|",
            "Trees (1d4): 1-1 Ash; 2-2 Elm; 3-3 Fir; 4-4 Oak",
        ),
        ("Trees (d4)\n1. Ash 3. Fir\n2. Elm 4. Oak", "Trees (1d4): 1-1 Ash; 2-2 Elm; 3-3 Fir; 4-4 Oak"),
        (
            "| d6 | 1-2 | 3-6 |\n|-|-|-|\n| Hat | Cap | Hood |\n| Shoe | Clog | Boot |",
            "Hat (1d6): 1-2 Cap; 3-6 Hood\nShoe (1d6): 1-2 Clog; 3-6 Boot",
        ),
        (
            "| Day | Night | Bird |\n|-|-|-|\n| 1-3 | 1 | Lark |\n| 4 | 2-4 | Owl |",
            "Bird Day (1d4): 1-3 Lark; 4-4 Owl\nBird Night (1d4): 1-1 Lark; 2-4 Owl",
        ),
    ] {
        assert_eq!(tables(text), read, "{text}");
        assert_eq!(prose(text).warnings, [], "{text}");
    }
}

#[test]
fn reads_csv() {
    for (text, rows) in [
        (
            "\u{feff}Roll,Find\r\n1-3,\"Salt, damp\"\r\n4,\"A \"\"magic\"\" bean\"\r\n",
            "Find (1d4): 1-3 Salt, damp; 4-4 A \"magic\" bean",
        ),
        ("1;Salt\n2;Bean", "finds (1d2): 1-1 Salt; 2-2 Bean"),
        ("Salt\nBean\nCork", "finds (1d3): 1-1 Salt; 2-2 Bean; 3-3 Cork"),
        ("Finds\nSalt\nBean\nCork", "Finds (1d3): 1-1 Salt; 2-2 Bean; 3-3 Cork"),
        ("Oddments (d2),\nRoll,Find\n1,Salt\n2,Bean", "Find (1d2): 1-1 Salt; 2-2 Bean"),
        ("weight,result\n3,Salt\n1,Bean", "finds (1d4): 1-3 Salt; 4-4 Bean"),
        ("min,max,text\n1,5,Salt\n6,6,Bean", "finds (1d6): 1-5 Salt; 6-6 Bean"),
    ] {
        assert_eq!(outline(&read(text, "finds.csv", Form::Csv, &Lists).unwrap().tables[0]), rows);
    }
}

#[test]
fn sixes_are_read_as_digits() {
    let rows = (1..=6).flat_map(|tens| (1..=6).map(move |units| format!("{tens}{units}. A thing\n")));
    let document = prose(&format!("# Oddments\n{}", joined(rows, "")));
    assert_eq!((die_name(&document.tables[0].dice).as_str(), document.warnings.len()), ("d66", 0));
    let row =
        |tens| format!("| {tens} |{}\n", joined((1..=6).map(|units| format!(" Thing {tens}.{units} |")), ""));
    let grid =
        prose(&format!("| | 1 | 2 | 3 | 4 | 5 | 6 |\n|-|-|-|-|-|-|-|\n{}", joined((1..=6).map(row), "")));
    assert_eq!(
        (die_name(&grid.tables[0].dice).as_str(), grid.tables[0].row(52).unwrap().text.as_str()),
        ("d66", "Thing 5.2")
    );
}

#[test]
fn columns_are_one_row_unless_each_is_rolled() {
    let grid = "| d2 | Trade | Vice |\n|-|-|-|\n| 1 | Cooper | Dice |\n| 2 | Tanner | Gin |";
    let together = &prose(grid).tables[0];
    assert_eq!((together.columns.len(), together.rows[1].entries.len()), (0, 1));
    let apart = &prose(&format!("Roll once for each column.\n\n{grid}")).tables[0];
    assert_eq!(apart.columns, ["Trade", "Vice"]);
    assert_eq!(apart.rows[1].entries[1].pieces, [Piece::Text("Gin".into())]);
    assert_eq!(apart.rows[1].text, "Tanner | Gin");
}

#[test]
fn gaps_and_overlaps_load_with_a_warning() {
    let document = prose("Smells (d8)\n1-2 Tar\n4-6 Fish\n6-8 Ash");
    let table = || "Smells".to_owned();
    let causes: Vec<_> = document.warnings.into_iter().map(|warning| (warning.line, warning.cause)).collect();
    assert_eq!(
        causes,
        [(3, Cause::Gap { table: table(), roll: 3 }), (4, Cause::Overlap { table: table(), roll: 6 })]
    );
    assert_eq!(document.tables[0].row(3), None);
    assert_eq!(document.tables[0].row(6).unwrap().text, "Fish");
    assert_eq!(
        prose("Smells (d4)\n- Tar\n- Fish\n- Ash").warnings[0].cause,
        Cause::Gap { table: table(), roll: 4 }
    );
}

#[test]
fn rows_come_in_pieces_with_their_creatures() {
    let others = "\n\n| d2 | Hat |\n|-|-|\n| 1 | Cap |\n| 2 | Hood |\n^head-wear";
    for (row, pieces, bands) in [
        (
            "2–8 giant rats, which surprise on 1-3",
            "<2d4 for 0> giant rats, which surprise on 1-3",
            "2d4 Giant Rat",
        ),
        ("{1d6+1} candles and 1d4×10 gp", "<1d6+1> candles and <1d4×10> gp", ""),
        ("A [hat], a [[Hats]] and `dice: [[kit#^head-wear]]`", "A <hat 1>, a <Hats 1> and <head-wear 1>", ""),
        ("[[Elsewhere]]", "<Elsewhere ->", ""),
        ("1d3 Pedlars (AC 7 [12], HD 1, Dmg 1d4)", "<1d3 for 0> Pedlars (AC 7 [12], HD 1, Dmg 1d4)", "1d3 -"),
        ("Wolves (2d4)", "Wolves (<2d4 for 0>)", "2d4 Wolf"),
        ("Rats, Giant", "Rats, Giant", "- Giant Rat"),
        ("Tracks of 3 trolls", "Tracks of 3 trolls", ""),
    ] {
        let document = prose(&format!("Events (d2)\n1. {row}\n2. Nothing{others}"));
        let entry = &document.tables[0].rows[0].entries[0];
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Dice { dice, group: Some(band) } => format!("<{dice} for {band}>"),
            Piece::Dice { dice, group: None } => format!("<{dice}>"),
            Piece::Link { name, table } => format!("<{name} {}>", shown(*table)),
        };
        assert_eq!(joined(entry.pieces.iter().map(piece), ""), pieces);
        let read = entry
            .groups
            .iter()
            .map(|band| format!("{} {}", shown(band.count.as_ref()), shown(band.listed.as_ref())));
        assert_eq!(joined(read, ", "), bands, "{row}");
    }
}

#[test]
fn a_rows_number_is_no_count_and_a_column_may_be_one() {
    let listed = prose("Wandering monsters (d2)\n1 Eels (AC 8, HD 1)\n2 Crabs (AC 3, HD 2)");
    assert_eq!(listed.creatures[1].count, None);
    let grid = prose("| d2 | Monster | No. |\n|-|-|-|\n| 1 | Orcs | 2-12 |\n| 2 | Ogre | 1 |");
    assert_eq!(shown(grid.tables[0].rows[0].entries[0].groups[0].count.as_ref()), "2d6");
}

#[test]
fn only_a_table_with_no_way_out_is_endless() {
    let document = prose(
        "# Ping (d2)\n- [pong]\n- [ping] and [way out]\n# Pong (d2)\n- [[Ping]]\n- [pong]\n# Way out (d2)\n- [way out]\n- A door",
    );
    assert_eq!(endless(&document.tables), [0, 1]);
    assert_eq!(document.warnings[0].cause, Cause::Endless("Ping".into()));
}

#[test]
fn a_wandering_table_serves_its_part_of_the_adventure() {
    let level = |name: &str| format!("## {name}\n#### 1. Stair\n#### 2. Hall\n");
    let table = |name: &str| format!("### {name}\n- Rats\n- Bats\n- Cats\n");
    let text = [
        format!("# Mill\n{}", table("Random encounters")),
        level("Level 1") + &table("Wandering monsters"),
        level("Level 2"),
        level("Level 3"),
        format!("## Appendix\n{}{}", table("Level 3 encounters"), table("Rumours")),
    ];
    let document = prose(&text.concat());
    let served = document.places.iter().step_by(2).map(|place| shown(document.wandering_table(place)));
    assert_eq!(joined(served, " "), "1 0 2");
}

#[test]
fn prose_and_lists_about_the_book_are_no_tables() {
    for text in [
        "The mill has stood empty since the flood took\nthe wheel, and the miller with it. Few go\nthere now, and none by night.",
        "# Mill\n## Credits\n- Ann\n- Bob\n- Cy",
        "1 Ogre: AC 5, HD 4\n2 Wolves: AC 7, HD 2\n3 Bats: AC 6, HD 1",
        "| Level | Title |\n|-|-|\n| 1 | Page |\n| 2 | Squire |",
    ] {
        assert_eq!(tables(text), "", "{text}");
    }
}

#[test]
fn a_troll_is_no_word_to_roll() {
    let is_sure = |lead: &str| {
        let document = prose(&format!("## Den\n\n{lead}\n\n1. A club\n2. A sack\n3. A hat\n4. A cup"));
        document.tables.iter().any(|table| table.certainty == tenfoot::adventure::reader::Certainty::Stated)
    };
    assert!(is_sure("To see what it drops, roll:"));
    assert!(!is_sure("The troll carries:"));
}
