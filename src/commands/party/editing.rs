//! `edit`: any field of a character can be corrected, whatever the rules say.

use crate::{
    commands::gear::{equipment, items},
    content::{Item, tidy_name},
    engine::Stop,
    language::{prelude::*, quote_list, split_list, split_words},
    model::{Alignment, Foe, Gear, Purse},
};

const WHO: Param = Param::one("WHO", Among::Creatures, "Whom?");
const LONGEST_NOTES: usize = 20_000;

pub fn commands<R: Vocabulary>() -> Vec<Command<R>> {
    let keys = fields::<R>().into_iter().map(|field| field.key).chain(["ac"]);
    vec![
        Command::new(Group::Party, "edit", &[WHO], "Correct any field, whatever the rules say.", edit)
            .fields(keys)
            .key('e'),
        Command::new(
            Group::Table,
            "notes",
            &[Param::CHARACTER.optional()],
            "Rewrite the standing notes on a character or the campaign.",
            notes,
        )
        .fields(["public", "secret"])
        .key('N'),
    ]
}

pub fn fields<R: Vocabulary>() -> Vec<CharacterField<R>> {
    let first = [
        CharacterField {
            key: "name",
            help: "Any name not in use",
            get: |_, character| character.name.clone(),
            set: |play, id, text| {
                play.character_mut(id)?.name = play.free_name(text, Some(id))?;
                Ok(())
            },
        },
        CharacterField {
            key: "player",
            help: "Who plays them",
            get: |_, character| character.player.clone(),
            set: set_player,
        },
    ];
    let last = [
        CharacterField {
            key: "alignment",
            help: "Law, Neutrality or Chaos",
            get: |_, character| character.alignment.map_or("", Alignment::word).into(),
            set: |play, id, text| {
                play.character_mut(id)?.alignment = (!text.is_empty()).then(|| text.parse()).transpose()?;
                Ok(())
            },
        },
        CharacterField {
            key: "gold",
            help: "All their money, as in 12 or 12 gp 5 sp",
            get: |_, character| character.pack.purse.total().to_string(),
            set: set_gold,
        },
        CharacterField {
            key: "items",
            help: "A list, as in: sword +1, leather, 6 torches",
            get: item_list,
            set: set_items,
        },
        CharacterField {
            key: "notes",
            help: "Shown on the printed sheet",
            get: |_, character| character.notes.public.clone(),
            set: |play, id, text| rewrite(&mut play.character_mut(id)?.notes.public, text),
        },
        CharacterField {
            key: "secret",
            help: "The referee's own notes",
            get: |_, character| character.notes.secret.clone(),
            set: |play, id, text| rewrite(&mut play.character_mut(id)?.notes.secret, text),
        },
    ];
    // Gold and gear are on every sheet, so they come before the rule set's rarer fields.
    let mut usual = R::fields();
    let rare = usual.split_off(usual.iter().position(|field| field.key == "spells").map_or(0, |at| at + 1));
    first.into_iter().chain(usual).chain(last).chain(rare).collect()
}

pub fn set_player<R: Vocabulary>(play: &mut Play<R>, id: Id, text: &str) -> Played {
    play.character_mut(id)?.player = if text.trim().is_empty() { String::new() } else { tidy_name(text)? };
    Ok(())
}

fn rewrite(notes: &mut String, text: &str) -> Played {
    if text.chars().count() > LONGEST_NOTES {
        refuse!("Notes can be at most {LONGEST_NOTES} characters long.");
    }
    text.trim().clone_into(notes);
    Ok(())
}

fn set_gold<R: Vocabulary>(play: &mut Play<R>, id: Id, text: &str) -> Played {
    let purse = &mut play.pack_mut(id)?.purse;
    let change = text.parse::<Money>()?.copper() - purse.total().copper();
    purse.take(Money::cp(-change));
    Ok(purse.merge(&Purse::holding(Money::cp(change)))?)
}

fn item_list<R: Vocabulary>(_: &Campaign<R>, character: &Character<R>) -> String {
    let entries = character.pack.gear.0.iter().map(|item| match item.count.get() {
        1 if !item.name.starts_with(|c: char| c.is_ascii_digit()) || item.name.contains(" ft ") => {
            quote_list(&item.name)
        }
        count => format!("{count} {}", quote_list(&item.name)),
    });
    entries.collect::<Vec<_>>().join(", ")
}

/// Items that stay on the list keep their notes, and their place in hand.
fn set_items<R: Vocabulary>(play: &mut Play<R>, id: Id, text: &str) -> Played {
    let mut old = std::mem::take(&mut play.pack_mut(id)?.gear);
    let mut gear = Gear::default();
    let mut fresh = Vec::new();
    for entry in split_list(text) {
        let entry = split_words(entry);
        let wanted = items::Wanted::read(&entry, &old.0)?;
        let kept = words::find_exact(&wanted.name, old.0.iter().zip(0..)).map(|(_, index)| index);
        match kept.map(|index| old.0.remove(index)) {
            Some(kept) => {
                let count = wanted.count_of(&kept);
                gear.0.push(Item {
                    equipped: Bounded::clamped(kept.equipped.get().min(count)),
                    ..kept.times(count)
                });
            }
            None => fresh.push(gear.add(items::on_paper(play, &entry)?)?),
        }
    }
    play.pack_mut(id)?.gear = gear;
    fresh.into_iter().try_for_each(|index| equipment::ready_if_free(play, id, index).map(drop))
}

/// Sets the given fields that `wanted` lets through, in the order of the list.
pub fn apply<R: Vocabulary>(
    play: &mut Play<R>,
    id: Id,
    args: &Args,
    wanted: impl Fn(&str) -> bool,
) -> Played {
    for field in fields::<R>().iter().filter(|field| wanted(field.key)) {
        let Some(text) = args.field_text(field.key) else { continue };
        (field.set)(play, id, text).map_err(|stop| match stop {
            Stop::Refused(refusal) => Refusal::Rule(format!("{}: {refusal}", field.key)).into(),
            asked => asked,
        })?;
    }
    Ok(())
}

fn edit<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    let id = args.id(WHO)?;
    let name = play.name_of(id);
    if args.fields.is_empty() {
        refuse!("Say what to change, as in: edit {name} wounds=3");
    }
    if play.monster(id).is_some() {
        return edit_monster(play, id, args);
    }
    if args.field_text("ac").is_some() {
        refuse!("A character's AC follows from gear and effects. Try: effect {name} warded ac=+1");
    }
    let before = play.character(id)?.clone();
    play.subject = Some(id);
    apply(play, id, args, |_| true)?;
    let after = play.character(id)?;
    let changes =
        fields::<R>().into_iter().filter(|field| args.field_text(field.key).is_some()).map(|field| {
            let shown = |character| {
                Some((field.get)(play, character)).filter(|text| !text.is_empty()).unwrap_or("none".into())
            };
            match field.key {
                "notes" | "secret" => "notes rewritten".to_owned(),
                key => format!("{key} {} → {}", shown(&before), shown(after)),
            }
        });
    let changes = changes.collect::<Vec<_>>().join("; ");
    let secret = play.side(id) == Side::Foes || args.fields.iter().all(|(key, _)| *key == "secret");
    tell!(play, "{} is edited: {}.", id, changes).secret_if(secret);
    Ok(())
}

/// What can be edited of a monster: each key, its help and its value.
pub fn monster_fields(foe: &Foe) -> [(&'static str, &'static str, String); 4] {
    [
        ("name", "Any name not in use", foe.name.clone()),
        ("hp", "Maximum HP", foe.max_hp.to_string()),
        ("wounds", "HP lost", foe.wounds.to_string()),
        ("ac", "Ascending", foe.monster.ac.to_string()),
    ]
}

fn edit_monster<R: Vocabulary>(play: &mut Play<R>, id: Id, args: &Args) -> Played {
    let Some(keys) = play.monster(id).map(|foe| monster_fields(foe).map(|(key, ..)| key)) else {
        return Ok(());
    };
    if let Some((key, _)) = args.fields.iter().find(|(key, _)| !keys.contains(key)) {
        refuse!("A monster has no {key}= to edit. It has {}.", listed(keys, "and"));
    }
    let name = args.field_text("name").map(|name| play.free_name(name, Some(id))).transpose()?;
    if let (Some(name), Some(known_as)) = (&name, &mut play.combatant_mut(id)?.known_as) {
        known_as.clone_from(name);
    }
    let Some(foe) = play.monster_mut(id) else { return Ok(()) };
    foe.max_hp = args.field("hp")?.unwrap_or(foe.max_hp);
    foe.wounds = args.field("wounds")?.unwrap_or(foe.wounds).min(Amount::clamped(foe.max_hp.get()));
    foe.monster.ac = args.field("ac")?.unwrap_or(foe.monster.ac);
    foe.name = name.unwrap_or(foe.name.clone());
    let (hp, max_hp, ac) = (foe.vitals().hp, foe.max_hp, foe.monster.ac);
    tell!(play, "{} is edited: {hp} of {max_hp} HP, AC {ac}.", id).secret();
    Ok(())
}

fn notes<R: Vocabulary>(play: &mut Play<R>, args: &Args) -> Played {
    if args.fields.is_empty() {
        refuse!(
            "Give the new text, as in: notes public=\"The key is in the well\". For a line in the journal, use note."
        );
    }
    let subject = args.actor().map_or("the campaign".into(), |id| play.name_of(id));
    let notes = match args.actor() {
        Some(id) => &mut play.character_mut(id)?.notes,
        None => &mut play.notes,
    };
    for (key, text) in &args.fields {
        rewrite(if *key == "public" { &mut notes.public } else { &mut notes.secret }, text)?;
    }
    tell!(play, "The notes on {subject} are rewritten.").secret();
    Ok(())
}
