//! Finds the kind of foe that a name stands for. The first of these that applies decides:
//!
//! 1. If the words describe a kind of their own, a whole listed name is that kind, and any other name is a new one.
//! 2. A creature of the party's place whose name ends in the typed one.
//! 3. A listed monster or level title, by its whole name or by the start of it.
//! 4. A stat line in the referee's files.
//! 5. A new monster, if `hp=` is given.

use super::foe_phrase::{GroupPhrase, GroupSyntax, is_title};
use crate::{
    adventure::reader::{names_person, typed, without_role},
    core::{
        content::{FoeKind, Monster, MonsterKind, Title},
        engine::{MarkKind, prelude::*},
        language::{KeyValues, quote_list_entry},
    },
    text::{LookupError, Named},
    values::{HitDice, tidy_name},
};

#[derive(Clone, Copy)]
enum ListedKind<'a> {
    Monster(&'a Monster),
    Title(&'a Title),
}

impl From<ListedKind<'_>> for FoeKind {
    fn from(listed: ListedKind) -> Self {
        match listed {
            ListedKind::Monster(monster) => Self::Monster(Box::new(monster.clone())),
            ListedKind::Title(title) => Self::Classed(title.clone()),
        }
    }
}

/// One group's words, with all that is needed to find their kind.
pub(super) struct KindQuery<'a> {
    pub campaign: &'a Campaign,
    pub phrase: &'a GroupPhrase,
    pub syntax: GroupSyntax,
    pub fields: &'a KeyValues,
}

impl KindQuery<'_> {
    /// Finds the kind that the phrase names, or makes a new one. The fields are not yet applied to it.
    pub(super) fn find(&self, remarks: &mut Vec<String>) -> Result<FoeKind, Refusal> {
        let typed = self.phrase.kind_name.as_str();
        let exact = text::find_exact(typed, self.listed());
        let begun = text::find("monster", typed, self.listed());
        if self.describes_new_kind(begun.is_ok()) {
            return exact.map_or_else(|| self.new_kind(), |(_, kind)| Ok(kind.into()));
        }
        if let Some(kind) = self.kind_here() {
            return Ok(kind);
        }
        let miss = match exact.map_or(begun, Ok) {
            Ok((_, kind)) => return Ok(kind.into()),
            Err(ambiguous @ LookupError::Ambiguous { .. }) => return Err(ambiguous.into()),
            Err(unknown) => unknown,
        };
        if self.syntax != GroupSyntax::Stored
            && let Some(monster) = self.campaign.printed_kind(typed)
        {
            return Ok(FoeKind::Monster(Box::new(monster)));
        }
        // "Gobln hp=4" is more likely a misspelt goblin than a new monster, unless it has its own AC too.
        let may_be_misspelt = miss.misspelling().is_some();
        if self.has("hp") && (self.has("ac") || !may_be_misspelt) {
            return self.kind_from_hit_points(remarks);
        }
        Err(if may_be_misspelt { miss.into() } else { unknown_kind(self.campaign, typed, &miss) })
    }

    /// A new monster with the phrase's name and the figures of `model`.
    pub(super) fn like(&self, model: &Monster) -> Result<FoeKind, Refusal> {
        Ok(FoeKind::Monster(Box::new(model.clone().renamed(self.new_name()?))))
    }

    fn has(&self, field: &str) -> bool {
        self.fields.text(field).is_some()
    }

    fn is_person(&self) -> bool {
        self.syntax == GroupSyntax::Person && !self.phrase.is_plural
    }

    /// The monsters and the level titles. A title is left out if the group has hit dice, which only a monster takes.
    fn listed(&self) -> Vec<(&dyn Named, ListedKind<'_>)> {
        let monsters = self.campaign.monster_list();
        let mut kinds = monsters.map(|monster| (monster as _, ListedKind::Monster(monster))).collect_vec();
        if !self.has("hd") {
            kinds.extend(
                self.campaign.library.titles.iter().map(|title| (title as _, ListedKind::Title(title))),
            );
        }
        kinds
    }

    /// Whether the words say enough to make a kind of their own. A name that `begins_listed` needs more than others.
    fn describes_new_kind(&self, begins_listed: bool) -> bool {
        let has_figures = if begins_listed {
            self.has("hd") && self.has("ac")
        } else {
            self.has("hd") || self.has("class")
        };
        self.is_person() || has_figures
    }

    /// The one kind in the party's place whose name ends in the typed one, unless that is a listed kind's own name.
    /// So "demon" means the place's Goat-Headed Demon, but "rats" does not mean its Rat King.
    fn kind_here(&self) -> Option<FoeKind> {
        let typed = &self.phrase.kind_name;
        let own_names = self.listed().into_iter().map(|(entry, _)| entry.name());
        if self.syntax != GroupSyntax::Typed || text::find_exact(typed, own_names).is_some() {
            return None;
        }
        let ending = format!(" {}", text::singular(&typed.to_lowercase()));
        let mut groups = self.campaign.printed_foes_in(self.campaign.here()?);
        groups.retain(|group| group.kind.name().to_lowercase().ends_with(&ending));
        if let [only] = &groups[..] { Some(only.kind.clone()) } else { None }
    }

    /// A kind that no list has, whose hit dice are taken from its hit points.
    fn kind_from_hit_points(&self, remarks: &mut Vec<String>) -> Result<FoeKind, Refusal> {
        const HP_FOR_EACH_DIE: f64 = 3.5;
        let mut kind = self.new_kind()?;
        let points = self.fields.text("hp").and_then(typed::hit_points).unwrap_or_default();
        let mean = points.iter().map(|hp| hp.get()).sum::<i64>() / points.len().max(1) as i64;
        if let FoeKind::Monster(monster) = &mut kind {
            monster.hd = HitDice::whole((mean as f64 / HP_FOR_EACH_DIE).round().clamp(1.0, 100.0) as _);
            let armour = if self.has("ac") { "" } else { ", and AC 10" };
            remarks.push(format!(
                "{} is a new monster, with {} HD for its HP{armour}",
                monster.name, monster.hd
            ));
        }
        Ok(kind)
    }

    /// The name of a new kind, in the singular. Each word of a monster's name gets a capital, and only the first of a person's.
    fn new_name(&self) -> Result<String, Refusal> {
        let typed = &self.phrase.kind_name;
        let name = tidy_name(&if self.phrase.is_plural { text::singular(typed) } else { typed.clone() })?;
        if !name.chars().any(char::is_alphabetic) || name.contains(',') {
            refuse!("A monster's name needs a letter, and cannot hold a comma.");
        }
        if self.is_person() {
            return Ok(text::capitalised(&name));
        }
        Ok(name.split(' ').map(text::capitalised).collect_vec().join(" "))
    }

    /// A kind that no list has: a character if the fields give a class and no hit dice, or else a plain monster.
    fn new_kind(&self) -> Result<FoeKind, Refusal> {
        let name = self.new_name()?;
        if self.fields.get("class").is_some() && self.fields.get("hd").is_none() {
            let title = Title { name, class: String::new(), level: Level::default(), chaotic: false };
            return Ok(FoeKind::Classed(title));
        }
        let mut monster =
            Monster { name, ac: Score::clamped(10), hd: HitDice::whole(1), ..Monster::default() };
        if self.is_person() || names_person(&monster.name) {
            monster.kind = MonsterKind::Humanoid;
            monster.intelligent = true;
        }
        Ok(FoeKind::Monster(Box::new(monster)))
    }
}

/// The refusal for a name that no list has. It offers a doubtful mark of that name in the party's place, or else the
/// listed monster that the name ends in.
fn unknown_kind(campaign: &Campaign, typed: &str, miss: &LookupError) -> Refusal {
    let doubts = campaign.here().map(|place| campaign.doubts_in(place, MarkKind::Foes)).unwrap_or_default();
    if let Ok((_, mark)) = text::find("mark", typed, doubts.iter().map(|mark| (mark.described(), mark))) {
        return Refusal::Likely {
            reason: format!("The text's '{}' is only a doubtful mark.", mark.described()),
            line: format!("accept {}", quote_list_entry(&mark.label)),
        };
    }
    let mut endings = typed.match_indices(' ').map(|(space, _)| &typed[space + 1..]);
    match endings.find(|ending| text::find_exact(ending, campaign.monster_list()).is_some()) {
        Some(listed) => Refusal::Reword {
            reason: format!(
                "There is no monster called '{}'. For a new monster, add hd= and ac=, or: like {listed}.",
                text::excerpt(typed)
            ),
            from: typed.to_owned(),
            to: listed.to_owned(),
        },
        None => Refusal::Rule(format!("{miss} For a new monster, add hd= and ac=.")),
    }
}

/// The listed monster that a name such as "orc leader" starts from, unless the whole name finds one of its own.
pub(super) fn model_by_role<'a>(
    campaign: &'a Campaign,
    name: &str,
    remarks: &mut Vec<String>,
) -> Option<&'a Monster> {
    let model = text::find_exact(without_role(name)?, campaign.monster_list())?;
    if text::find("monster", name, campaign.monster_list()).is_ok()
        || is_title(campaign, name)
        || campaign.printed_kind(name).is_some()
    {
        return None;
    }
    remarks.push(format!("{name} starts from the listed {}", model.name));
    Some(model)
}
