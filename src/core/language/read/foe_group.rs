//! Reads one group of foes from its words: `6 goblins`, `Grok the ogre hp=20`, `2 "Cave Thing" hd=3 ac=14`.
//!
//! The fields come off first. `foe_phrase.rs` then takes off a count and a personal name, and `foe_kind.rs` finds the
//! kind that the rest names.

use super::{
    foe_fields::{apply_to_group, apply_to_monster, take_foe_fields},
    foe_kind::{KindQuery, model_by_role},
    foe_phrase::{GroupPhrase, GroupSyntax, is_title},
    stat_lines::{HIDDEN, stat_line_group},
};
use crate::{
    core::{
        content::{FoeGroup, FoeKind, FoeSource, Monster, Title},
        engine::prelude::*,
        language::{KeyValues, Word, find_class, joined, refuse_words_after_field, split_words},
    },
    text::Named,
    values::tidy_name,
};

/// Reads a stat line or a typed group. The word `hidden` hides the group, unless it is part of the name of a
/// known monster, or begins a new name with a capital.
pub(super) fn read_group(
    campaign: &Campaign,
    text: &str,
    syntax: GroupSyntax,
    remarks: &mut Vec<String>,
) -> Result<FoeGroup, Refusal> {
    if let Some(group) = stat_line_group(campaign, text, remarks)? {
        return Ok(group);
    }
    let mut words = split_words(text);
    let Some(index) = words.iter().rposition(|word| word.is(HIDDEN)) else {
        return group_from_words(campaign, text, &words, syntax, remarks);
    };
    let begins_name =
        words[index].text.starts_with('H') && words.get(index + 1).is_some_and(|next| next.key.is_none());
    let is_in_name = group_from_words(campaign, text, &words, syntax, &mut Vec::new()).is_ok_and(|group| {
        let is_known = campaign.monster_list().any(|monster| monster.name == group.kind.name());
        text::has_word(group.kind.name(), &[HIDDEN]) && (is_known || begins_name)
    });
    if !is_in_name {
        let hidden_word = words.remove(index);
        if let Some(next) = words.get_mut(index) {
            next.after_field |= hidden_word.after_field;
        }
    }
    Ok(FoeGroup { hidden: !is_in_name, ..group_from_words(campaign, text, &words, syntax, remarks)? })
}

/// Reads a group from a list or an old save, where the word `hidden` is never part of a name. Its
/// ascending `ac=` is written back as `aac=`, which means the same when it is typed.
pub fn stored_foe_group(campaign: &Campaign, text: &str) -> Result<FoeGroup, Refusal> {
    let mut words = split_words(text);
    let hidden = words.extract_if(.., |word| word.is(HIDDEN)).count() > 0;
    let group = group_from_words(campaign, text, &words, GroupSyntax::Stored, &mut Vec::new())?;
    Ok(FoeGroup { hidden, written: group.written.replace(" ac=", " aac="), ..group })
}

/// Reads a count, a name and fields from `words`, which are words of `text`.
pub(super) fn group_from_words(
    campaign: &Campaign,
    text: &str,
    words: &[Word],
    syntax: GroupSyntax,
    remarks: &mut Vec<String>,
) -> Result<FoeGroup, Refusal> {
    // The caller may read a refused text in another way, so it gets no remark until the name is accepted.
    let mut pending_remarks = Vec::new();
    let (mut words, fields) =
        take_foe_fields(campaign, text, words, syntax == GroupSyntax::Stored, &mut pending_remarks)?;
    refuse_words_after_field(&words)?;
    // In "an ogre with hp=19", the last word only leads into the fields.
    if words.len() > 1 && !fields.0.is_empty() {
        words.pop_if(|word| !word.quoted && word.is_any(&["with", "having", "has", "have", "at", "of"]));
    }
    let (words, model) = without_model(campaign, &words)?;
    let phrase = GroupPhrase::read(campaign, text, words, &fields)?;
    let model = match model {
        None if syntax == GroupSyntax::Typed => {
            model_by_role(campaign, &phrase.kind_name, &mut pending_remarks)
        }
        model => model,
    };
    let query = KindQuery { campaign, phrase: &phrase, syntax, fields: &fields };
    let mut kind = match model {
        Some(model) => query.like(model)?,
        None => query.find(&mut pending_remarks)?,
    };
    // Stored words were accepted once, so they are not refused now, and nobody is there to read a remark.
    if syntax != GroupSyntax::Stored {
        refuse_likely_mistake(&query, &kind)?;
        remarks.append(&mut pending_remarks);
        let ranges = words.first().map(|first| first.text.as_str()).into_iter().chain(fields.text("damage"));
        remarks.extend(ranges.filter_map(|range| Some(format!("{range} is {}", Expr::range(range)?))));
        let is_new = !is_listed(campaign, &kind) && model.is_none();
        if is_new && fields.get("hd").is_some() && fields.get("ac").is_none() {
            remarks.push(format!("{} is a new monster, with AC 10", kind.name()));
        }
    }
    match &mut kind {
        FoeKind::Monster(monster) => apply_to_monster(campaign, monster, &fields)?,
        FoeKind::Classed(title) => apply_to_title(campaign, title, &fields)?,
    }
    let source = source_of(campaign, &kind);
    let is_counted = phrase.count.is_some();
    let group = FoeGroup {
        written: text.trim().to_owned(),
        count: phrase.count.unwrap_or(Expr::number(1)),
        name: phrase.personal_name.as_deref().map(tidy_name).transpose()?,
        ..FoeGroup::one(kind, source)
    };
    apply_to_group(group, is_counted, &fields)
}

fn is_listed(campaign: &Campaign, kind: &FoeKind) -> bool {
    campaign.monster_list().any(|monster| monster.name == kind.name()) || is_title(campaign, kind.name())
}

/// Refuses words that gave a kind, but were probably meant to say something else.
fn refuse_likely_mistake(query: &KindQuery, kind: &FoeKind) -> Result<(), Refusal> {
    let KindQuery { campaign, phrase, syntax, fields } = query;
    if *syntax == GroupSyntax::Person {
        phrase.refuse_class_in_name(campaign, fields)?;
    }
    if is_listed(campaign, kind) {
        phrase.refuse_uncounted_plural(kind.name(), fields)
    } else {
        phrase.refuse_several_names()
    }
}

/// Takes `like wolf` off the end of a group's words, and returns the rest with the monster that it starts from.
fn without_model<'a, 'w>(
    campaign: &'a Campaign,
    words: &'w [Word],
) -> Result<(&'w [Word], Option<&'a Monster>), Refusal> {
    let Some(index) =
        words.iter().rposition(|word| word.is("like")).filter(|index| (1..words.len() - 1).contains(index))
    else {
        return Ok((words, None));
    };
    let name = joined(&words[index + 1..]);
    Ok((
        &words[..index],
        Some(text::find("monster", text::without_leading(&name, &["a", "an"]), campaign.monster_list())?),
    ))
}

fn apply_to_title(campaign: &Campaign, title: &mut Title, fields: &KeyValues) -> Result<(), Refusal> {
    let mut keys = fields.0.iter().map(|field| field.key);
    if let Some(key) = keys.find(|key| !["hp", "class", "level", "name"].contains(key)) {
        refuse!(
            "{} is rolled up as a character, so it takes only name=, hp=, class= and level=, not {key}=.",
            title.name
        );
    }
    if let Some(class) = fields.text("class") {
        title.class = find_class(campaign, class)?;
    }
    title.level = fields.read("level")?.unwrap_or(title.level);
    Ok(())
}

/// The list that has a monster with exactly these figures, so that the group can follow later edits to it.
fn source_of(campaign: &Campaign, kind: &FoeKind) -> Option<FoeSource> {
    let FoeKind::Monster(monster) = kind else { return None };
    if campaign.bestiary.get(&monster.name) == Some(monster) {
        return Some(FoeSource::Bestiary);
    }
    campaign.library.monsters.contains(monster).then_some(FoeSource::Lists)
}
