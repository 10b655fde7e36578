//! Rolls up many characters at once, in a time that grows only in proportion to their number.

use std::collections::HashMap;

use crate::core::{
    language::{self, Request, prelude::*},
    model::CharacterMap,
};

/// Every action looks at all the characters in its campaign, so at most this many are left in it at a time.
const BATCH_SIZE: usize = 30;

pub(super) fn roll_up(
    mut campaign: Campaign,
    request: &Request,
    count: usize,
) -> Result<(Campaign, Vec<Id>), Refusal> {
    let mut set_aside = CharacterMap::default();
    for _ in 0..count {
        if campaign.characters.len() >= BATCH_SIZE {
            set_aside.append(&mut campaign.characters);
        }
        campaign = language::play(&campaign, request)?.0;
    }
    campaign.characters.append(&mut set_aside);

    // `add` numbers a repeated name only within its batch, so repeats are numbered again across batches.
    let mut namesakes = HashMap::<String, u32>::new();
    for character in campaign.characters.values_mut() {
        let stem = character.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        let number = namesakes.entry(text::fold(stem)).or_default();
        *number += 1;
        if *number > 1 {
            character.name = format!("{stem} {number}");
        }
    }
    let ids = campaign.characters.keys().copied().collect_vec();
    Ok((campaign, ids))
}
