//! Many characters at once, at the same cost for each.

use std::collections::BTreeMap;

use crate::language::{self, Request, prelude::*};

/// Every action looks at everyone in its campaign, so only this many are there at a time.
const BATCH: usize = 30;

pub(super) fn roll_up<R: Vocabulary>(
    mut campaign: Campaign<R>,
    request: &Request,
    count: usize,
) -> Result<(Campaign<R>, Vec<Id>), Refusal> {
    let mut made = BTreeMap::new();
    for _ in 0..count {
        if campaign.characters.len() >= BATCH {
            made.append(&mut campaign.characters);
        }
        campaign = language::play(campaign, request)?.0;
    }
    campaign.characters.append(&mut made);

    // Namesakes from different batches are numbered, as those within one are.
    let mut namesakes = BTreeMap::<String, u32>::new();
    for character in campaign.characters.values_mut() {
        let stem = character.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        let number = namesakes.entry(words::fold(stem)).or_default();
        *number += 1;
        if *number > 1 {
            character.name = format!("{stem} {number}");
        }
    }
    let ids = campaign.characters.keys().copied().collect();
    Ok((campaign, ids))
}
