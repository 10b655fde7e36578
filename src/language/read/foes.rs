//! A list of foes: `6 goblins, ogre hp=20, 2 "Cave Thing" hd=3 ac=14`.

use serde::{Deserialize, Serialize};

use crate::{
    content::{Band, FoeKind, Monster, Source, Title, tidy_name},
    engine::prelude::*,
    language::{Fields, Word, find_class, joined, reader, split_list, split_words, take_fields},
    model::Encounter,
    words::Named,
};

/// One entry of the list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opposition {
    Band(Band),
    Encounter { name: String, hidden: bool },
}

reader! {
    /// Bands and prepared encounters.
    Foes => Vec<Opposition>,
    |reading| read_foes(reading.campaign, &reading.text),
    |foes, _| {
        let written = foes.iter().map(|entry| match entry {
            Opposition::Band(band) => band.written.clone(),
            Opposition::Encounter { name, hidden } => format!("{name}{}", if *hidden { " hidden" } else { "" }),
        });
        written.collect::<Vec<_>>().join(", ")
    }
}

reader! {
    Bands => Vec<Band>,
    |reading| split_list(&reading.text).into_iter().map(|entry| read_band(reading.campaign, entry)).collect(),
    |bands, _| Encounter::Bands(bands.clone()).to_string()
}

reader! {
    /// One monster, all of whose words are its name and figures.
    NewMonster => Band, |reading| band(reading.campaign, &reading.text, split_words(&reading.text)), |band, _| band.written.clone()
}

const FIGURES: [&str; 16] = [
    "hd",
    "ac",
    "hp",
    "kind",
    "intelligent",
    "fearless",
    "class",
    "level",
    "damage",
    "attacks",
    "drain",
    "regenerates",
    "move",
    "spells",
    "abilities",
    "keep",
];

const HIDDEN: &str = "hidden";

/// The name of a prepared encounter stands for its foes.
pub fn read_foes<R: Rules>(campaign: &Campaign<R>, text: &str) -> Result<Vec<Opposition>, Refusal> {
    let entry = |entry: &str| {
        let mut words = split_words(entry);
        let marked = words.pop_if(|word| word.is(HIDDEN)).is_some();
        let exact =
            |typed: &str| campaign.encounters.keys().find(|name| words::fold(name) == words::fold(typed));
        let prepared = exact(entry)
            .map(|name| (name, false))
            .or_else(|| Some((exact(&joined(&words)).filter(|_| marked)?, true)));
        let (name, hidden) = match (prepared, read_band(campaign, entry)) {
            (Some(prepared), _) => prepared,
            (None, Ok(band)) => return Ok(Opposition::Band(band)),
            (None, Err(refusal)) => {
                (words::find("encounter", entry, campaign.encounters.keys()).map_err(|_| refusal)?, false)
            }
        };
        Ok(Opposition::Encounter { name: name.clone(), hidden })
    };
    match &split_list(text)[..] {
        [] => refuse!("Name the foes, as in: 6 goblins, ogre"),
        entries => entries.iter().copied().map(entry).collect(),
    }
}

/// `hidden` hides them, unless it is part of the name of a known monster, or of a new one in capitals.
pub fn read_band<R: Rules>(campaign: &Campaign<R>, text: &str) -> Result<Band, Refusal> {
    let mut words = split_words(text);
    let is_marked = |words: &[Word]| words.iter().rposition(|word| word.is(HIDDEN));
    let Some(at) = is_marked(&words) else { return band(campaign, text, words) };
    let begins_name =
        words[at].text.starts_with('H') && words.get(at + 1).is_some_and(|next| next.key.is_none());
    let is_named_so = |band: &Band| {
        let known = campaign.monsters().any(|monster| monster.name == band.kind.name());
        words::has_word(band.kind.name(), &[HIDDEN]) && (known || begins_name)
    };
    let whole = band(campaign, text, words.clone()).ok().filter(is_named_so);
    words.remove(at);
    whole.map_or_else(|| Ok(Band { hidden: true, ..band(campaign, text, words)? }), Ok)
}

fn band<R: Rules>(campaign: &Campaign<R>, text: &str, words: Vec<Word>) -> Result<Band, Refusal> {
    let (words, args) = take_fields(words, &[&FIGURES, R::SCORES].concat(), &[])?;
    let counts = |word: &Word| {
        !word.quoted
            && (word.text.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                || word.text.parse::<Expr>().is_ok())
    };
    let (count, name) = match &words[..] {
        [first, name @ ..] if counts(first) => match first.text.parse::<Amount>() {
            Ok(count) => (Expr::number(count.get()), name),
            Err(_) => (first.text.parse()?, name),
        },
        name => (Expr::number(1), name),
    };
    if name.is_empty() {
        refuse!("'{}' names no monster. Try: 6 goblins", words::excerpt(text));
    }
    let several = count.constant() != Some(1) && name.iter().all(|word| !word.quoted);
    let mut kind = find_kind(campaign, &joined(name), several, &args)?;
    match &mut kind {
        FoeKind::Monster(monster) => adjust(campaign, monster, &args)?,
        FoeKind::Classed(title) => {
            if let Some((key, _)) = args.0.iter().find(|(key, _)| !["hp", "class", "level"].contains(key)) {
                refuse!(
                    "{} is rolled up as a character, so it takes only hp=, class= and level=, not {key}=.",
                    title.name
                );
            }
            title.class =
                args.text("class").map_or(Ok(title.class.clone()), |class| find_class(campaign, class))?;
            title.level = args.read("level")?.unwrap_or(title.level);
        }
    }
    let source = match &kind {
        FoeKind::Monster(monster) if campaign.bestiary.get(&monster.name) == Some(monster) => {
            Some(Source::Bestiary)
        }
        FoeKind::Monster(monster) => campaign.library.monsters.contains(monster).then_some(Source::Lists),
        FoeKind::Classed(_) => None,
    };
    Ok(Band {
        written: text.trim().to_owned(),
        follows: source,
        count,
        kind,
        hp: args.read("hp")?,
        hidden: false,
        keep: args.read::<Switch>("keep")?.unwrap_or_default().0,
    })
}

fn find_kind<R: Rules>(
    campaign: &Campaign<R>,
    typed: &str,
    several: bool,
    args: &Fields,
) -> Result<FoeKind, Refusal> {
    let given = |key| args.text(key).is_some();
    let known = || {
        let monsters = campaign.monsters().map(|monster| (monster as &dyn Named, Ok(monster)));
        let titles = campaign.library.titles.iter().filter(|_| !given("hd"));
        monsters.chain(titles.map(|title| (title as &dyn Named, Err(title))))
    };
    // With its own figures, a name that merely begins like a known one is a new monster.
    let prefixed = words::find("monster", typed, known());
    let is_new = (given("hd") && (given("ac") || prefixed.is_err())) || (given("class") && prefixed.is_err());
    let found = match words::find_exact(typed, known()) {
        None if is_new => {
            let name = tidy_name(&if several { words::singular(typed) } else { typed.to_owned() })?;
            if !name.chars().any(char::is_alphabetic) || name.contains(',') {
                refuse!("A monster's name needs a letter, and cannot hold a comma.");
            }
            let name = name.split(' ').map(words::capitalised).collect::<Vec<_>>().join(" ");
            return Ok(match given("hd") {
                true => {
                    FoeKind::Monster(Box::new(Monster { name, ac: Score::clamped(10), ..Monster::default() }))
                }
                false => FoeKind::Classed(Title {
                    name,
                    class: String::new(),
                    level: Level::default(),
                    chaotic: false,
                }),
            });
        }
        None => prefixed.map_err(|miss| match miss {
            words::Miss::Unknown { .. } => {
                Refusal::Rule(format!("{miss} For a new monster, add hd= and ac=."))
            }
            ambiguous => ambiguous.into(),
        })?,
        Some(found) => found,
    };
    Ok(found.1.map_or_else(
        |title| FoeKind::Classed(title.clone()),
        |monster| FoeKind::Monster(Box::new(monster.clone())),
    ))
}

fn adjust<R: Rules>(campaign: &Campaign<R>, monster: &mut Monster, args: &Fields) -> Result<(), Refusal> {
    let switch = |key, was| Ok::<_, Refusal>(args.read::<Switch>(key)?.map_or(was, |switch| switch.0));
    monster.hd = args.read("hd")?.unwrap_or(monster.hd);
    monster.ac = args.read("ac")?.unwrap_or(monster.ac);
    monster.kind = args.read("kind")?.unwrap_or(monster.kind);
    monster.intelligent = switch("intelligent", monster.intelligent)?;
    monster.fearless = switch("fearless", monster.fearless)?;
    monster.damage = args.read("damage")?.or(monster.damage);
    monster.attacks = args.read("attacks")?.unwrap_or(monster.attacks);
    monster.drain = args.read("drain")?.unwrap_or(monster.drain);
    monster.regenerates = args.read("regenerates")?.unwrap_or(monster.regenerates);
    if let Some(class) = args.text("class") {
        (monster.class, monster.levels) = (find_class(campaign, class)?, Score::clamped(1));
    }
    monster.levels = args.read("level")?.unwrap_or(monster.levels);
    for score in R::SCORES {
        monster.scores.extend(args.read(score)?.map(|value| ((*score).to_owned(), value)));
    }
    if let Some(spells) = args.text("spells") {
        let mut by_name: Vec<_> = campaign.library.spells.iter().collect();
        by_name.sort_by_key(|spell| &spell.name);
        let find = |name| Ok(words::find("spell", name, &by_name)?.name.clone());
        monster.spells = split_list(spells).into_iter().map(find).collect::<Result<_, Refusal>>()?;
    }
    if let Some(movement) = args.text("move") {
        movement.clone_into(&mut monster.movement);
    }
    if let Some(abilities) = args.text("abilities") {
        abilities.clone_into(&mut monster.on_hit);
    }
    Ok(())
}

impl<R: Rules> Campaign<R> {
    /// The bands of these foes, with their figures as they now stand.
    pub fn bands(&self, foes: &[Opposition]) -> Result<Vec<Band>, Refusal> {
        let mut bands = Vec::new();
        for entry in foes {
            match entry {
                Opposition::Band(band) => bands.push(band.clone()),
                Opposition::Encounter { name, hidden } => {
                    let Some(encounter) = self.encounters.get(name) else {
                        refuse!("No encounter is called {name} now.")
                    };
                    bands.extend(
                        self.bands_of(encounter)?
                            .into_iter()
                            .map(|band| Band { hidden: band.hidden || *hidden, ..band }),
                    );
                }
            }
        }
        for band in &mut bands {
            let name = band.kind.name();
            let now = band.follows.and_then(|source| match source {
                Source::Bestiary => self.bestiary.get(name),
                Source::Lists => self.monsters().find(|monster| monster.name == name),
            });
            if let Some(monster) = now {
                band.kind = FoeKind::Monster(Box::new(monster.clone()));
            }
        }
        Ok(bands)
    }

    /// One of a listed or kept monster.
    pub fn band_of(&self, monster: &Monster) -> Band {
        let source = if self.bestiary.contains_key(&monster.name) { Source::Bestiary } else { Source::Lists };
        Band::one(FoeKind::Monster(Box::new(monster.clone())), Some(source))
    }

    pub fn opposition(&self, encounter: &Encounter) -> Result<Vec<Opposition>, Refusal> {
        Ok(self.bands_of(encounter)?.into_iter().map(Opposition::Band).collect())
    }

    pub fn bands_of(&self, encounter: &Encounter) -> Result<Vec<Band>, Refusal> {
        // Format 1 took `hidden` for the mark wherever it stood.
        let as_released = |entry| {
            let mut words = split_words(entry);
            let hidden = words.extract_if(.., |word| word.is(HIDDEN)).count() > 0;
            Ok(Band { hidden, ..band(self, entry, words)? })
        };
        match encounter {
            Encounter::Bands(bands) => Ok(bands.clone()),
            Encounter::Text(text) => split_list(text).into_iter().map(as_released).collect(),
        }
    }
}
