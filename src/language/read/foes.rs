//! A list of foes: `6 goblins, ogre hp=20, 2 "Cave Thing" hd=3 ac=14`.

use super::{
    figures::{adjust, take_figures, with_fields},
    places::place_of_foes,
    printed::{HIDDEN, printed_band, split_foes},
};
use crate::{
    content::{
        Band, FoeKind, HitDice, Monster, MonsterKind, Source, Title, leading_count, quantity, tidy_name,
        trailing_count,
    },
    engine::prelude::*,
    language::{Fields, Word, find_class, joined, must_be_together, reader, split_words},
    model::{Encounter, Opposition},
    words::{Miss, Named},
};

reader! {
    /// Bands and prepared encounters.
    Foes => Vec<Opposition>,
    |reading| read_foes(reading.campaign, &reading.text, &mut reading.args.remarks),
    |foes, campaign| foes.iter().map(|entry| campaign.written(entry)).collect::<Vec<_>>().join(", ")
}

reader! {
    Bands => Vec<Band>,
    |reading| {
        each_entry(&reading.text, |entry| {
            read_band(reading.campaign, entry, Manner::Typed, &mut reading.args.remarks)
        })
    },
    |bands, _| Encounter::Bands(bands.clone()).to_string()
}

reader! {
    /// One monster, all of whose words are its name and figures.
    NewMonster => Band,
    |reading| {
        if let Some(band) = printed_band(reading.campaign, &reading.text, &mut reading.args.remarks)? {
            return Ok(band);
        }
        let band = band(
            reading.campaign,
            &reading.text,
            &split_words(&reading.text),
            Manner::Typed,
            &mut reading.args.remarks,
        )?;
        if band.count.constant() != Some(1) || band.name.is_some() {
            refuse!("The bestiary keeps one of a kind. To prepare several, use encounter.");
        }
        Ok(band)
    },
    |band, _| band.written.clone()
}

/// How the words of a band are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    Typed,
    /// Only a whole name is a listed kind, and any other is a person's.
    Person,
    /// From a list or a format 1 save, where `ac=` is ascending.
    Stored,
}

/// Parted by commas, or by "and" where an entry does not read whole.
pub(super) fn each_entry<T>(
    text: &str,
    mut read: impl FnMut(&str) -> Result<T, Refusal>,
) -> Result<Vec<T>, Refusal> {
    let mut found = Vec::new();
    for entry in split_foes(text)
        .into_iter()
        .map(|entry| words::without(entry, &["and", "with", "against", "vs", "vs."]))
    {
        let joined = entry.replace(" & ", " and ").replace(" AND ", " and ").replace(" plus ", " and ");
        match read(entry) {
            Err(_) if joined.contains(" and ") => {
                found.extend(joined.split(" and ").map(&mut read).collect::<Result<Vec<_>, _>>()?)
            }
            one => found.push(one?),
        }
    }
    if found.is_empty() {
        refuse!("Name the foes, as in: 6 goblins, ogre");
    }
    Ok(found)
}

pub fn read_foes<R: Rules>(
    campaign: &Campaign<R>,
    text: &str,
    remarks: &mut Vec<String>,
) -> Result<Vec<Opposition>, Refusal> {
    each_entry(text, |entry| read_foe(campaign, entry, remarks))
}

/// The name of a prepared encounter stands for its foes, and an NPC's for that one.
fn read_foe<R: Rules>(
    campaign: &Campaign<R>,
    entry: &str,
    remarks: &mut Vec<String>,
) -> Result<Opposition, Refusal> {
    let mut words = split_words(entry);
    let marked = words.pop_if(|word| word.is(HIDDEN)).is_some();
    let exact = |typed: &str| campaign.encounters.keys().find(|name| words::fold(name) == words::fold(typed));
    let prepared = exact(entry)
        .map(|name| (name, false))
        .or_else(|| Some((exact(&joined(&words)).filter(|_| marked)?, true)));
    if let Some((name, hidden)) = prepared {
        return Ok(Opposition::Encounter { name: name.clone(), hidden });
    }
    if let Some(place) = place_of_foes(campaign, &joined(&words))? {
        return Ok(Opposition::Place { name: place.name(), keyed: campaign.keyed_in(place), hidden: marked });
    }
    let named = campaign.others().into_iter().map(|id| (campaign.name_of(id), id));
    let named: Vec<_> =
        named.filter(|(name, _)| words::find_exact(name, campaign.monster_list()).is_none()).collect();
    if let Some((_, id)) = named.iter().find(|(name, _)| words::fold(name) == words::fold(entry)) {
        return Ok(Opposition::Npc(*id));
    }
    match read_band(campaign, entry, Manner::Typed, remarks) {
        Ok(band) => Ok(band.into()),
        // `2 G` is two of some monster, and not the encounter "2 Guardroom".
        Err(refusal @ Refusal::Name(Miss::Ambiguous { .. })) => Err(refusal),
        Err(refusal) => match words::find("encounter", entry, campaign.encounters.keys()) {
            Ok(name) => Ok(Opposition::Encounter { name: name.clone(), hidden: false }),
            Err(_) => Ok(Opposition::Npc(words::find("NPC", entry, named).map_err(|_| refusal)?.1)),
        },
    }
}

/// `hidden` hides them, unless it is part of the name of a known monster, or of a new one in capitals.
pub(super) fn read_band<R: Rules>(
    campaign: &Campaign<R>,
    text: &str,
    manner: Manner,
    remarks: &mut Vec<String>,
) -> Result<Band, Refusal> {
    if let Some(band) = printed_band(campaign, text, remarks)? {
        return Ok(band);
    }
    let mut words = split_words(text);
    let is_marked = |words: &[Word]| words.iter().rposition(|word| word.is(HIDDEN));
    let Some(at) = is_marked(&words) else { return band(campaign, text, &words, manner, remarks) };
    let begins_name =
        words[at].text.starts_with('H') && words.get(at + 1).is_some_and(|next| next.key.is_none());
    let is_named_so = |band: &Band| {
        let known = campaign.monster_list().any(|monster| monster.name == band.kind.name());
        words::has_word(band.kind.name(), &[HIDDEN]) && (known || begins_name)
    };
    let hidden =
        !band(campaign, text, &words, manner, &mut Vec::new()).is_ok_and(|whole| is_named_so(&whole));
    if hidden {
        let mark = words.remove(at);
        words.get_mut(at).into_iter().for_each(|next| next.after_field |= mark.after_field);
    }
    Ok(Band { hidden, ..band(campaign, text, &words, manner, remarks)? })
}

/// In a stored band, `hidden` is always the mark.
pub fn stored_band<R: Rules>(campaign: &Campaign<R>, text: &str) -> Result<Band, Refusal> {
    let mut words = split_words(text);
    let hidden = words.extract_if(.., |word| word.is(HIDDEN)).count() > 0;
    let band = band(campaign, text, &words, Manner::Stored, &mut Vec::new())?;
    Ok(Band { hidden, written: band.written.replace(" ac=", " aac="), ..band })
}

fn band<R: Rules>(
    campaign: &Campaign<R>,
    text: &str,
    words: &[Word],
    manner: Manner,
    remarks: &mut Vec<String>,
) -> Result<Band, Refusal> {
    let mut said = Vec::new();
    let (words, args) = take_figures(campaign, text, words, manner == Manner::Stored, &mut said)?;
    must_be_together(&words)?;
    let (whole, quoted) = (joined(&words), Word::any_quoted(&words));
    let is_name = words.first().is_some_and(|first| first.quoted)
        || words::find_exact(&whole, campaign.monster_list()).is_some();
    let counted = leading_count(&whole)
        .or_else(|| trailing_count(&whole).map(|(name, count)| (count, name)))
        .filter(|_| !is_name);
    let (count, name) = counted
        .map_or((None, words::without(&whole, if is_name { &[] } else { &["the"] })), |(count, name)| {
            (Some(count), name)
        });
    if !name.contains(char::is_alphabetic) || name.parse::<Expr>().is_ok() {
        refuse!(
            "'{}' names no monster. A comma starts the next foe, as in: 6 goblins, ogre hp=20",
            words::excerpt(text)
        );
    }
    if let Some(first) = name.split(' ').next().filter(|first| {
        count.is_none() && !is_name && first.starts_with(|c: char| c.is_ascii_digit() || c == '-')
    }) {
        quantity(first)?;
    }

    let several = count.as_ref().is_some_and(|count| count.constant() != Some(1)) && !quoted;

    // "Grok the ogre".
    let is_kind = |kind: &str| {
        words::find_exact(kind, campaign.monster_list()).is_some()
            || words::find_exact(kind, &campaign.library.titles).is_some()
    };
    let titled = words::split_at_word(name, "the")
        .filter(|(_, kind)| !is_name && args.get("hd").is_none() && is_kind(kind));
    let (own_name, name) =
        titled.map_or((args.text("name"), name), |(own, kind)| (args.text("name").or(Some(own)), kind));
    if own_name.is_some() && several {
        refuse!("A name is for one creature. List each on its own.");
    }
    let mut kind = find_kind(campaign, name, several, manner, &args)?;
    let has_rank = args.get("class").is_some() || args.get("hd").is_some();
    if let Some(class) = name.rsplit_once(' ').and_then(|(_, last)| {
        R::classes(campaign)
            .into_iter()
            .find(|names| words::find_exact(last, names).is_some())?
            .into_iter()
            .next()
    }) && manner == Manner::Person
        && !(quoted || is_name || has_rank || words::find_exact(name, &campaign.library.titles).is_some())
    {
        refuse!(
            "Is all of '{name}' a name? For a class, write it after the name alone: class={class}. Otherwise put the name in double quotes."
        );
    }
    if manner != Manner::Stored {
        let known = campaign.monster_list().any(|monster| monster.name == kind.name())
            || words::find_exact(kind.name(), &campaign.library.titles).is_some();
        if !known
            && !quoted
            && name.split(' ').any(|word| {
                word.starts_with(|c: char| c.is_ascii_digit()) || word.eq_ignore_ascii_case("and")
            })
        {
            refuse!(
                "'{}' reads as more than one monster. If it is one name, put it in double quotes.",
                words::excerpt(name)
            );
        }
        let noun = kind.name().rsplit(' ').next().unwrap_or_default();
        let typed = words::fold(name.rsplit(' ').next().unwrap_or(name));
        if known
            && count.is_none()
            && !args.text("hp").is_some_and(|hp| hp.contains(','))
            && typed != words::fold(noun)
            && typed == words::fold(&words::plural(noun))
        {
            refuse!("How many {name}? Give a number or dice, as in: 6 {name}");
        }
        let ranges =
            [words.first().map(|first| first.text.as_str()), args.text("damage")].into_iter().flatten();
        said.extend(ranges.filter_map(|range| Some(format!("{range} is {}", Expr::range(range)?))));
        said.extend(
            (!known && args.get("hd").is_some() && args.get("ac").is_none())
                .then(|| format!("{} is a new monster, with AC 10", kind.name())),
        );
        remarks.append(&mut said);
    }
    match &mut kind {
        FoeKind::Monster(monster) => adjust(campaign, monster, &args)?,
        FoeKind::Classed(title) => {
            if let Some(key) = args
                .0
                .iter()
                .map(|field| field.key)
                .find(|key| !["hp", "class", "level", "name"].contains(key))
            {
                refuse!(
                    "{} is rolled up as a character, so it takes only name=, hp=, class= and level=, not {key}=.",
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
    let is_counted = count.is_some();
    let band = Band {
        written: text.trim().to_owned(),
        count: count.unwrap_or(Expr::number(1)),
        name: own_name.map(tidy_name).transpose()?,
        ..Band::one(kind, source)
    };
    with_fields(band, is_counted, &args)
}

fn find_kind<R: Rules>(
    campaign: &Campaign<R>,
    typed: &str,
    several: bool,
    manner: Manner,
    args: &Fields,
) -> Result<FoeKind, Refusal> {
    let given = |key| args.text(key).is_some();
    let known = || {
        let monsters = campaign.monster_list().map(|monster| (monster as &dyn Named, Ok(monster)));
        let titles = campaign.library.titles.iter().filter(|_| !given("hd"));
        monsters.chain(titles.map(|title| (title as &dyn Named, Err(title))))
    };
    // With its own figures, a name that merely begins like a known one is a new monster.
    let prefixed = words::find("monster", typed, known());
    let is_person = manner == Manner::Person && !several;
    let is_new = is_person
        || (given("hd") && (given("ac") || prefixed.is_err()))
        || (given("class") && prefixed.is_err());
    let is_unknown = matches!(prefixed, Err(Miss::Unknown { .. })) && !is_new && manner != Manner::Stored;
    if let Some(monster) = is_unknown.then(|| campaign.printed_kind(typed)).flatten() {
        return Ok(FoeKind::Monster(Box::new(monster)));
    }
    let found = match words::find_exact(typed, known()) {
        None if is_new => {
            let name = tidy_name(&if several { words::singular(typed) } else { typed.to_owned() })?;
            if !name.chars().any(char::is_alphabetic) || name.contains(',') {
                refuse!("A monster's name needs a letter, and cannot hold a comma.");
            }
            let name = if is_person {
                words::capitalised(&name)
            } else {
                name.split(' ').map(words::capitalised).collect::<Vec<_>>().join(" ")
            };
            let plain = Monster {
                name: name.clone(),
                ac: Score::clamped(10),
                hd: HitDice::whole(1),
                ..Monster::default()
            };
            return Ok(match (given("class") && !given("hd"), is_person) {
                (true, _) => FoeKind::Classed(Title {
                    name,
                    class: String::new(),
                    level: Level::default(),
                    chaotic: false,
                }),
                (_, true) => FoeKind::Monster(Box::new(Monster {
                    kind: MonsterKind::Humanoid,
                    intelligent: true,
                    ..plain
                })),
                _ => FoeKind::Monster(Box::new(plain)),
            });
        }
        None => prefixed.map_err(|miss| match miss {
            Miss::Unknown { .. } if miss.slip().is_none() => {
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
