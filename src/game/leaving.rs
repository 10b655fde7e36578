//! A character on the way out of a campaign, and in a campaign of their own at home.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{Game, Unreadable, read_json};
use crate::{
    engine::{CharacterFile, Rules, Surroundings},
    forecast::Simulated,
    model::{Campaign, Id},
    refusal::Refusal,
    words::fold,
};

pub struct Leaving {
    pub traveller: Value,
    pub surroundings: Value,
    /// The secrets that stay behind, in words.
    pub behind: Vec<String>,
    /// The folded names of the spells that they may choose or gain at home.
    pub within_reach: BTreeSet<String>,
    /// The folded names of the items that the shop offers.
    pub for_sale: BTreeSet<String>,
}

pub(super) fn leave<R: Rules>(
    campaign: &Campaign<R>,
    id: Id,
    with_secrets: bool,
) -> Result<Leaving, Refusal> {
    let (file, behind) = CharacterFile::leave(campaign, id, with_secrets)?;
    let spells =
        campaign.library.spells.iter().filter(|spell| R::is_within_reach(campaign, &file.character, spell));
    Ok(Leaving {
        traveller: json!(file),
        surroundings: json!(Surroundings::of(campaign, id)),
        behind,
        for_sale: campaign.players_library().wares.iter().map(|ware| fold(&ware.name)).collect(),
        within_reach: spells.map(|spell| fold(&spell.name)).collect(),
    })
}

/// A campaign of one character.
pub struct AtHome {
    pub game: Box<dyn Game>,
    pub id: Id,
}

pub(super) fn at_home<R: Simulated>(traveller: &str, surroundings: &Value) -> Result<AtHome, Unreadable> {
    let surroundings = read_json(&surroundings.to_string()).map_err(|fault| {
        Unreadable::because(format!("home.surroundings.{}: {}", fault.field, fault.message))
    })?;
    let (campaign, id) =
        read_json::<CharacterFile<R>>(traveller)?.at_home(surroundings).map_err(Unreadable::because)?;
    Ok(AtHome { game: Box::new(campaign), id })
}
