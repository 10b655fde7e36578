//! `add`: one path makes every character, whether typed in, rolled at random or led by the wizard.

use super::editing;
use crate::{
    commands::{
        gear::{goods, items},
        magic::casting::spell_names,
    },
    content::SpellList,
    engine::NewCharacter,
    language::{Word, joined, prelude::*, split_list},
    model::Purse,
};

pub const DESCRIPTION: Param = Param::phrase("NAME RACE CLASS", "").optional();
const UNNAMED: &str = "New character";

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let add = |play: &mut Play<R>, args: &Args| {
        let wanted = read(play, args)?;
        roll_up(play, &wanted, args).map(drop)
    };
    let help = "Add a character. The dice fill in whatever you do not give.";
    vec![Command::new(Group::Party, "add", &[DESCRIPTION], help, add).fields(keys::<R>()).key('n')]
}

pub fn keys<R: Vocabulary>() -> impl Iterator<Item = &'static str> {
    editing::fields::<R>().into_iter().map(|field| field.key)
}

pub fn find_race<R: Vocabulary>(typed: &str) -> Result<&'static str, Refusal> {
    Ok(words::find("race", typed, R::RACES.iter().copied())?)
}

pub fn find_class<R: Rules>(campaign: &Campaign<R>, typed: &str) -> Result<String, Refusal> {
    let classes = R::classes(campaign);
    let ids = classes.iter().filter_map(|names| names.first());
    let exact = classes
        .iter()
        .find(|names| words::find_exact(typed, *names).is_some())
        .and_then(|names| names.first());
    Ok(exact.map_or_else(|| words::find("class", typed, ids), Ok)?.clone())
}

pub fn read<R: Vocabulary>(campaign: &Campaign<R>, args: &Args) -> Result<NewCharacter, Refusal> {
    let scores =
        R::SCORES.iter().filter_map(|key| Some(args.field(key).transpose()?.map(|score| (*key, score))));
    let mut wanted = NewCharacter {
        name: args.field_text("name").map(str::to_owned),
        race: args.field_text("race").map(find_race::<R>).transpose()?,
        class: args.field_text("class").map(|class| find_class(campaign, class)).transpose()?,
        level: args.field("level")?.unwrap_or_default(),
        alignment: args.field("alignment")?,
        standing: Standing::Present,
        scores: scores.collect::<Result<_, _>>()?,
        has_hp: args.field_text("hp").is_some(),
        book: args
            .field_text("spells")
            .and_then(|spells| spell_names(&campaign.library, SpellList::Arcane, spells).ok()),
        signatures: args.field_text("signature").map(|spells| {
            split_list(spells)
                .into_iter()
                .filter(|spell| !spell.eq_ignore_ascii_case("none"))
                .map(str::to_owned)
                .collect()
        }),
    };
    let classes = R::classes(campaign);
    let mut name = args.words(DESCRIPTION);
    // Race and class come last, in either order, and may be two words: "magic user".
    'peel: loop {
        for taken in [2, 1] {
            let Some((head, tail)) = name.len().checked_sub(taken).map(|at| name.split_at(at)) else {
                continue;
            };
            let typed = words::fold(&joined(tail));
            let is = |word: &str| words::fold(word) == typed && tail.iter().all(|word| !word.quoted);
            if let (None, Some(race)) = (wanted.race, R::RACES.iter().find(|race| is(race))) {
                wanted.race = Some(race);
            } else if let (None, Some(names)) =
                (&wanted.class, classes.iter().find(|names| names.iter().any(|name| is(name))))
            {
                wanted.class = names.first().cloned();
            } else {
                continue;
            }
            name = head;
            continue 'peel;
        }
        break;
    }
    let ids = classes.iter().filter_map(|names| names.first().map(String::as_str));
    refuse_slips(name, &R::RACES.iter().copied().chain(ids).collect::<Vec<_>>())?;
    if !name.is_empty() && wanted.name.replace(joined(name)).is_some() {
        refuse!("The name is given twice. Give it once.");
    }
    Ok(wanted)
}

/// A mistyped or unknown race or class must not quietly become part of the name.
fn refuse_slips(name: &[Word], kinds: &[&str]) -> Result<(), Refusal> {
    let [first, .., last] = name else { return Ok(()) };
    let bare = || name.iter().filter(|word| !word.quoted);
    let near = |word: &Word| {
        kinds
            .iter()
            .any(|kind| strsim::damerau_levenshtein(&words::fold(&word.text), &words::fold(kind)) <= 1)
    };
    let lower = |word: &Word| word.text.starts_with(char::is_lowercase);
    if bare().any(|word| lower(word) && near(word))
        || (!last.quoted && lower(last) && (first.quoted || !lower(first)))
    {
        refuse!(
            "'{}' is not a name followed by a race and a class. Those are {}. If it is all one name, put it in double quotes.",
            words::excerpt(&joined(name)),
            listed(kinds, "and")
        );
    }
    Ok(())
}

impl<R: Rules> Play<R> {
    /// Puts a new build in the campaign, so that a wizard can show it while the rest is chosen.
    pub fn enlist(&mut self, wanted: &NewCharacter, build: R::Build) -> Played<Id> {
        self.must_have_room()?;
        let id = self.new_id()?;
        let mut character = Character::new(UNNAMED.into(), build, wanted.standing);
        character.alignment = wanted.alignment;
        self.characters.insert(id, character);
        self.subject = Some(id);
        Ok(id)
    }
}

pub fn roll_up<R: Vocabulary>(play: &mut Play<R>, wanted: &NewCharacter, args: &Args) -> Played<Id> {
    let name = wanted.name.as_deref().map(|name| play.free_name(name, None)).transpose()?;
    let thrown = play.throws.len();
    let id = R::create(play, wanted)?;
    outfit(play, id, args)?;
    // The rule set has used these already, within its limits.
    editing::apply(play, id, args, |key| !["name", "race", "class", "level", "signature"].contains(&key))?;
    let name = match name {
        Some(name) => name,
        None => choose_name(play, id)?,
    };
    play.character_mut(id)?.name = name;
    if let Some(player) = play.guide_text("Who plays them?", vec![Choice::pass("Skip", "")])? {
        editing::set_player(play, id, &player)?;
    }
    let character = play.character(id)?;
    let (vitals, ac) = (character.build.vitals(), play.creature(id)?.armour_class().total());
    let title = R::summary(play, character).title;
    let rolls: Vec<_> =
        play.throws.iter().skip(thrown).map(|roll| format!("{} {}", roll.why, roll.throw)).collect();
    tell!(play, "{} joins: {title}, {} HP, AC {ac}, {}.", id, vitals.max_hp, character.pack.purse.total())
        .detail(rolls.join(", "));
    Ok(id)
}

fn choose_name<R: Vocabulary>(play: &mut Play<R>, id: Id) -> Played<String> {
    const SUGGESTIONS: usize = 6;
    let race = R::summary(play, play.character(id)?).race;
    let taken = play.taken_names();
    let listed = play
        .library
        .names
        .iter()
        .filter(|names| words::fold(&names.race) == race)
        .flat_map(|names| &names.names);
    let mut stock: Vec<String> = listed.cloned().collect();
    let stem = play.rng.pick(&stock).cloned().unwrap_or_else(|| words::capitalised(race));
    stock.retain(|name| !taken.contains(&words::fold(name)));
    let mut suggestions = Vec::new();
    while !stock.is_empty() && suggestions.len() < SUGGESTIONS {
        let index = play.rng.face(stock.len() as u32) as usize - 1;
        suggestions.push(stock.swap_remove(index));
    }
    let numbered =
        (2..).map(|number| format!("{stem} {number}")).find(|name| !taken.contains(&words::fold(name)));
    let first = suggestions.first().cloned().or(numbered).unwrap_or(stem);
    let choices = suggestions.iter().map(|name| Choice::new(name, "")).collect();
    let name = play.guide_text("Type a name, or take one", choices)?.unwrap_or(first);
    Ok(play.free_name(&name, Some(id))?)
}

/// Starting gold, and what it buys. Typed gold or items mean that the player does their own shopping.
fn outfit<R: Vocabulary>(play: &mut Play<R>, id: Id, args: &Args) -> Played {
    const KIT: &str = "kit";
    const SHOP: &str = "shop";
    if args.field_text("gold").is_some() {
        return Ok(());
    }
    let gold = play.throw(Hand::Players, "Gold (×10)", Pool::d6(3))?.total * 10;
    play.pack_mut(id)?.purse = Purse::holding(Money::gp(gold));
    if args.field_text("items").is_some() {
        return Ok(());
    }
    let choices = |_: &Play<R>| {
        vec![
            Choice::labelled(KIT, "Take a kit", "the basics, legal and affordable"),
            Choice::labelled(SHOP, "Shop now", "choose each item"),
            Choice::pass("Shop later", "keep the gold"),
        ]
    };
    match play.guide("Gear", choices)?.as_deref() {
        None | Some(KIT) => play.quietly(|play| buy_kit(play, id)),
        Some(SHOP) => play.quietly(|play| shop(play, id)),
        Some(_) => Ok(()),
    }
}

fn buy_kit<R: Vocabulary>(play: &mut Play<R>, id: Id) -> Played {
    let library = play.library.clone();
    let class = R::summary(play, play.character(id)?).class;
    for slot in library.kit.iter().filter(|slot| slot.classes.is_empty() || slot.classes.contains(&class)) {
        let character = play.character(id)?;
        let choices = slot.choices.iter().filter_map(|names| {
            names
                .iter()
                .map(|name| library.wares.iter().find(|ware| ware.name == *name))
                .collect::<Option<Vec<_>>>()
        });
        let mut possible = choices.filter(|wares| {
            wares.iter().all(|ware| R::bars(play, character, &ware.item()).is_none())
                && wares.iter().map(|ware| ware.price.copper()).sum::<i64>()
                    <= character.pack.purse.total().copper()
        });
        for ware in possible.next().unwrap_or_default() {
            goods::purchase(play, id, ware, ware.bundle.get(), 1)?;
        }
    }
    Ok(())
}

fn shop<R: Vocabulary>(play: &mut Play<R>, id: Id) -> Played {
    let library = play.library.clone();
    let choices = |play: &Play<R>| {
        let left = play.pack(id).map(|pack| format!("{} left", pack.purse.total())).unwrap_or_default();
        [vec![Choice::pass("Done", &left)], items::price_list(play, Some(id), 1)].concat()
    };
    while let Some(name) = play.guide("Buy", choices)?.filter(|name| !name.is_empty()) {
        let ware = words::find("item", &name, &library.wares)?;
        goods::purchase(play, id, ware, ware.bundle.get(), 1)?;
    }
    Ok(())
}
