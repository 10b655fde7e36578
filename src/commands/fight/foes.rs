//! Reads a list of foes: `6 goblins, ogre hp=20, 2 "Cave Thing" hd=3 ac=14`.

use crate::{
    commands::party::creation::find_class,
    content::{Monster, Title, tidy_name},
    language::{Word, joined, prelude::*, split_list, split_words},
    words::Named,
};

/// Several foes of one kind.
#[derive(Clone, Debug)]
pub struct Band {
    pub count: Expr,
    pub kind: Kind,
    /// Each one's maximum HP, if it is not to be rolled.
    pub hp: Option<Bounded<1, 1_000_000_000>>,
    pub hidden: bool,
    pub keep: bool,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Monster(Box<Monster>),
    /// Rolled up as a character.
    Classed(Title),
}

impl Named for Kind {
    fn name(&self) -> &str {
        match self {
            Self::Monster(monster) => &monster.name,
            Self::Classed(title) => &title.name,
        }
    }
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

pub fn keys<R: Rules>() -> Vec<&'static str> {
    [&FIGURES, R::SCORES].concat()
}

impl<R: Rules> Campaign<R> {
    /// The referee's own monsters, then the listed ones that they do not replace.
    pub fn monsters(&self) -> impl Iterator<Item = &Monster> {
        let listed =
            self.library.monsters.iter().filter(|monster| !self.bestiary.contains_key(&monster.name));
        self.bestiary.values().chain(listed)
    }
}

/// The name of a prepared encounter stands for its foes.
pub fn read<R: Rules>(campaign: &Campaign<R>, text: &str) -> Result<Vec<Band>, Refusal> {
    let mut bands = Vec::new();
    for entry in split_list(text) {
        let exact = campaign.encounters.iter().find(|(name, _)| words::fold(name) == words::fold(entry));
        let (prepared, band) =
            (words::find("encounter", entry, &campaign.encounters).ok(), read_band(campaign, entry));
        match exact.or(prepared.filter(|_| band.is_err())) {
            Some((_, foes)) => {
                for entry in split_list(foes) {
                    bands.push(read_band(campaign, entry)?);
                }
            }
            None => bands.push(band?),
        }
    }
    if bands.is_empty() {
        refuse!("Name the foes, as in: 6 goblins, ogre");
    }
    Ok(bands)
}

pub fn read_band<R: Rules>(campaign: &Campaign<R>, text: &str) -> Result<Band, Refusal> {
    let mut args = Args::default();
    let mut words = split_words(text);
    let hidden = words.extract_if(.., |word| word.is("hidden")).count() > 0;
    let words = args.take_fields(words, &keys::<R>(), &[])?;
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
        Kind::Monster(monster) => adjust(campaign, monster, &args)?,
        Kind::Classed(title) => {
            if let Some((key, _)) =
                args.fields.iter().find(|(key, _)| !["hp", "class", "level"].contains(key))
            {
                refuse!(
                    "{} is rolled up as a character, so it takes only hp=, class= and level=, not {key}=.",
                    title.name
                );
            }
            title.class = args
                .field_text("class")
                .map_or(Ok(title.class.clone()), |class| find_class(campaign, class))?;
            title.level = args.field("level")?.unwrap_or(title.level);
        }
    }
    Ok(Band {
        count,
        kind,
        hp: args.field("hp")?,
        hidden,
        keep: args.field::<Switch>("keep")?.unwrap_or_default().0,
    })
}

fn find_kind<R: Rules>(
    campaign: &Campaign<R>,
    typed: &str,
    several: bool,
    args: &Args,
) -> Result<Kind, Refusal> {
    let given = |key| args.field_text(key).is_some();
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
                    Kind::Monster(Box::new(Monster { name, ac: Score::clamped(10), ..Monster::default() }))
                }
                false => Kind::Classed(Title {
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
        |title| Kind::Classed(title.clone()),
        |monster| Kind::Monster(Box::new(monster.clone())),
    ))
}

fn adjust<R: Rules>(campaign: &Campaign<R>, monster: &mut Monster, args: &Args) -> Result<(), Refusal> {
    let switch = |key, was| Ok::<_, Refusal>(args.field::<Switch>(key)?.map_or(was, |switch| switch.0));
    monster.hd = args.field("hd")?.unwrap_or(monster.hd);
    monster.ac = args.field("ac")?.unwrap_or(monster.ac);
    monster.kind = args.field("kind")?.unwrap_or(monster.kind);
    monster.intelligent = switch("intelligent", monster.intelligent)?;
    monster.fearless = switch("fearless", monster.fearless)?;
    monster.damage = args.field("damage")?.or(monster.damage);
    monster.attacks = args.field("attacks")?.unwrap_or(monster.attacks);
    monster.drain = args.field("drain")?.unwrap_or(monster.drain);
    monster.regenerates = args.field("regenerates")?.unwrap_or(monster.regenerates);
    if let Some(class) = args.field_text("class") {
        (monster.class, monster.levels) = (find_class(campaign, class)?, Score::clamped(1));
    }
    monster.levels = args.field("level")?.unwrap_or(monster.levels);
    for score in R::SCORES {
        monster.scores.extend(args.field(score)?.map(|value| ((*score).to_owned(), value)));
    }
    if let Some(spells) = args.field_text("spells") {
        let mut by_name: Vec<_> = campaign.library.spells.iter().collect();
        by_name.sort_by_key(|spell| &spell.name);
        let find = |name| Ok(words::find("spell", name, &by_name)?.name.clone());
        monster.spells = split_list(spells).into_iter().map(find).collect::<Result<_, Refusal>>()?;
    }
    if let Some(movement) = args.field_text("move") {
        movement.clone_into(&mut monster.movement);
    }
    if let Some(abilities) = args.field_text("abilities") {
        abilities.clone_into(&mut monster.on_hit);
    }
    Ok(())
}

/// Prepared encounters, monsters and titles.
pub fn choices<R: Rules>(campaign: &Campaign<R>, _: &Args) -> Vec<Choice> {
    let prepared = campaign.encounters.iter().map(|(name, foes)| Choice::new(name, foes));
    let monsters = campaign
        .monsters()
        .map(|one| Choice::new(&one.name, format!("HD {}, AC {}", R::hit_dice(one), one.ac)));
    let titles = campaign
        .library
        .titles
        .iter()
        .map(|title| Choice::new(&title.name, format!("{} {}", title.class, title.level)));
    prepared.chain(monsters).chain(titles).collect()
}
