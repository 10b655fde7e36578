//! Declares `take`, which gives the party treasure that the text of its place names. The action carries each
//! find as the text gave it, so it plays again the same after the text is edited.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    adventure::PlaceName,
    core::{
        commands::treasure::{caches, money},
        content::{Item, Pile, Treasure},
        engine::{MarkKind, MarkState, PlaceFind, PlaceMark},
        language::{ArgInput, no_place_refusal, prelude::*, quote_list_entry, reader, split_list},
        model::{Pack, Purse},
    },
};

const FINDS: Param<FindsArg> = Param::phrase("find", "Take what?").labelled("FIND|all");
const TAKER: Param<Who> = Param::one("receiver", Among::Holders, "")
    .introduced_by("to")
    .or_introduced_by(&["by", "for"])
    .optional();
const OWNERS: Param<Bounded<1, 1_000>> = Param::field("count").asking("How many had that much each?");

/// The finds that `take` is given.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub enum Finds {
    Named(Vec<PlaceFind>),
    /// All the sure finds of a place that were not yet taken.
    All {
        place: PlaceName,
        all: Vec<PlaceFind>,
    },
}

/// Serde's `untagged` would compile a second deserialiser for everything that an item can hold.
impl<'de> Deserialize<'de> for Finds {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct All {
            place: PlaceName,
            all: Vec<PlaceFind>,
        }
        let json = <&RawValue>::deserialize(deserializer)?.get();
        let finds = if json.starts_with('[') {
            serde_json::from_str(json).map(Self::Named)
        } else {
            serde_json::from_str(json).map(|All { place, all }| Self::All { place, all })
        };
        finds.map_err(serde::de::Error::custom)
    }
}

reader! { FindsArg => Finds,
    read_finds,
    |finds, _| match finds {
        Finds::Named(finds) => finds.iter().map(|find| quote_list_entry(&find.label)).collect_vec().join(", "),
        Finds::All { .. } => "all".into(),
    }
}

/// The finds that are sure and not yet taken.
fn finds_left(marks: &[PlaceMark]) -> Vec<PlaceFind> {
    marks.iter().filter(|mark| mark.counts() && !mark.is_taken).filter_map(PlaceMark::find).collect_vec()
}

fn all_finds(place: PlaceName, marks: &[PlaceMark]) -> Finds {
    Finds::All { place, all: finds_left(marks) }
}

/// The sure coins that are left, if there are any and the word is one for money.
fn coins_called(word: &str, marks: &[PlaceMark]) -> Option<Vec<PlaceFind>> {
    let mut coins = finds_left(marks);
    coins.retain(|find| matches!(find.treasure, Treasure::Coins(_)));
    // Beside other piles, "the gold" may mean only its own.
    let means_all = match text::fold(word).as_str() {
        "gold" => coins.len() == 1,
        word => matches!(word, "coins" | "money" | "cash"),
    };
    (means_all && !coins.is_empty()).then_some(coins)
}

/// Reads one find of the party's place, a list of them, or `all`. To name a doubtful find is to accept it.
fn read_finds(input: &mut ArgInput) -> Result<Finds, Refusal> {
    let campaign = input.campaign;
    let typed = text::without_leading(&input.text, &["the"]);
    let place = campaign.here().ok_or_else(|| no_place_refusal(campaign))?;
    let marks = campaign.marks_in(place);
    let named_find = |mark: &PlaceMark| Some((mark.described().to_owned(), mark.find()?));
    let finds = marks.iter().filter_map(named_find).collect_vec();
    let sure_finds = marks.iter().filter(|mark| mark.counts()).filter_map(named_find).collect_vec();
    let taker = input.args.ids(TAKER).first().copied().unwrap_or(Campaign::FUND);
    let find_by_label = |typed: &str| -> Result<PlaceFind, Refusal> {
        let typed = typed.trim_matches('"');
        let by_label = finds.iter().find(|(_, find)| find.label == typed).cloned();
        // Part of a name means a sure find before a doubtful one, which may only describe it.
        let found = by_label.or_else(|| text::find("find here", typed, sure_finds.iter().cloned()).ok());
        match found.map_or_else(|| text::find("find here", typed, finds.iter().cloned()), Ok) {
            Ok((_, find)) => Ok(find),
            Err(text::LookupError::Unknown { .. })
                if place.document().find_words(place.place(), typed).is_some() =>
            {
                // "The blue potion" may be the find that is marked as "potion of invisibility".
                let noun = typed.rsplit(' ').next().unwrap_or(typed);
                let taker = campaign.typed_name(taker);
                Err(Refusal::Likely {
                    reason: "Those words are in the text, but are not marked as a find.".into(),
                    line: match text::find("find here", noun, finds.iter()) {
                        Ok((_, find)) => format!("take {} to {taker}", quote_list_entry(&find.label)),
                        Err(_) => format!("give {taker} {typed}"),
                    },
                })
            }
            Err(miss) => Err(miss.into()),
        }
    };
    // The whole text is tried as one label before it is split, since a label may hold a comma.
    Ok(if finds.is_empty() || matches!(text::fold(typed).as_str(), "all" | "everything") {
        all_finds(place.name(), &marks)
    } else if let Ok(find) = find_by_label(typed) {
        Finds::Named(vec![find])
    } else if let Some(coins) = coins_called(typed, &marks) {
        Finds::Named(coins)
    } else {
        Finds::Named(split_list(&input.raw).into_iter().map(find_by_label).collect::<Result<_, _>>()?)
    })
}

pub fn commands() -> Vec<Command> {
    let help = "Take treasure that this place's text names. Coins are shared, and items go to the fund, unless you say to whom.";
    vec![
        Command::new(Group::Adventure, "take", &[&FINDS, &TAKER, &OWNERS], help, take)
            .suggest(FINDS, find_choices),
    ]
}

fn find_choices(campaign: &Campaign, _: &Args) -> Vec<Choice<Finds>> {
    let Some(place) = campaign.here() else { return Vec::new() };
    let marks = campaign.marks_in(place);
    let choice = |mark: &PlaceMark| {
        Some(Choice::labelled(
            Finds::Named(vec![mark.find()?]),
            mark.described(),
            if mark.counts() { "" } else { "doubtful" },
        ))
    };
    let mut choices = marks
        .iter()
        .filter(|mark| mark.state != MarkState::Rejected && !mark.is_taken)
        .filter_map(choice)
        .collect_vec();
    if choices.len() > 1 {
        choices.push(Choice::labelled(all_finds(place.name(), &marks), "all", ""));
    }
    choices
}

pub fn take_action(find: PlaceFind) -> Action {
    Action::new("take").with(FINDS, &Finds::Named(vec![find]))
}

/// Rolls a pile of coins `times` over. The referee is asked for real dice only if it is rolled once.
fn roll_pile(play: &mut Play, pile: &Pile, times: i64) -> Played<Purse> {
    let mut purse = Purse::default();
    let rolled_by = if times > 1 { RolledBy::Program } else { RolledBy::Referee };
    for _ in 0..times {
        let count = play.amount(rolled_by, RollPurpose("coins", "Coins"), &pile.count)?.total;
        purse.add_found(count * pile.rate.get(), pile.coin)?;
    }
    Ok(purse)
}

/// Rolls how many of an item there are, and what each is worth if the text says.
fn roll_goods(play: &mut Play, mut item: Item, count: &Expr, worth: Option<&Pile>) -> Played<Item> {
    let label = format!("How many {}", text::plural(&item.name));
    let count = play.amount(RolledBy::Referee, RollPurpose("count", &label), count)?.total.max(1);
    if let Some(worth) = worth {
        let copper = roll_pile(play, worth, 1)?.total().copper();
        item.value = Some(Money::cp(if worth.each { copper } else { copper / count }));
        if let Some(appearance) = &mut item.seems {
            appearance.value = item.value;
        }
    }
    Ok(item.with_count(count))
}

fn take(play: &mut Play, args: &Args) -> Played {
    let (finds, doubts) = match args.get(FINDS)? {
        Finds::Named(finds) => (finds, None),
        Finds::All { place, all } => match play.ask_about_doubts(&place, MarkKind::Find)? {
            Some(doubts) if all.is_empty() => refuse!("No find is sure to be in {place}. {doubts}"),
            None if all.is_empty() => {
                refuse!("No find is left in the text of {place}. For anything else, use loot or give.")
            }
            doubts => (all, doubts),
        },
    };
    let mut found = Pack::default();
    for PlaceFind { place, label, treasure, owners } in finds {
        let marks = play.adventures.place(&place).map(|place| play.marks_in(place)).unwrap_or_default();
        if marks.iter().any(|mark| mark.is_taken && mark.label == label)
            || play.visit(&place).is_some_and(|visit| visit.taken.contains(&label))
        {
            refuse!("That has been taken already: {label}.");
        }
        let visit = play.visit_mut(&place);
        visit.taken.push(label);
        // Foes who outlived a fight here still have their own coins, so the text's count no longer holds.
        let owners = owners.filter(|_| visit.left.as_ref().is_none_or(Vec::is_empty));
        match treasure {
            Treasure::Coins(pile) => {
                // Coins that creatures have "each" are rolled once for each owner, from the text or `count=`.
                let times = match owners {
                    _ if !pile.each => 1,
                    Some(owners) if !args.has(OWNERS) => owners.min(1_000),
                    _ => args.get(OWNERS)?.get(),
                };
                found.purse.merge(&roll_pile(play, &pile, times)?)?;
            }
            Treasure::Goods { item, count, worth } => {
                found.gear.push(roll_goods(play, *item, &count, worth.as_ref())?);
            }
        }
    }
    let sharers = caches::named_or_party(play, args, TAKER)?;
    if found.purse.total() > Money::default() {
        money::share_treasure(play, &sharers, &found.purse)?;
    }
    for item in found.gear.0.into_values() {
        let holder = args.id(TAKER).unwrap_or_else(|_| play.fund());
        let worth = item
            .value
            .map(|value| format!("worth {value}{}", if item.count.get() > 1 { " each" } else { "" }));
        tell!(play, "{} gets {}.", holder, item).detail(worth.unwrap_or_default()).topic(Topic::Loot);
        if item.value.is_some() && item.is_unidentified() {
            let look = &item.appearance().name;
            tell!(play, "The players know it as '{look}', until you identify it.").secret();
        }
        play.stow(holder, item)?;
    }
    if let Some(doubts) = doubts {
        tell!(play, "{doubts}").secret().topic(Topic::Warning);
    }
    Ok(())
}
