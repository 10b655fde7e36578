//! Adding homebrew to a rule set's lists.

use std::{any::Any, sync::Arc};

use super::upgrade;
use crate::{
    content::Library,
    language::{prelude::*, stored_band},
};

/// A campaign's lists, whatever its rules.
#[derive(Clone)]
pub struct Lists(pub(super) Arc<dyn Any + Send + Sync>);

/// The same lists, and not merely equal ones.
impl PartialEq for Lists {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// What is wrong with a homebrew file.
pub enum Mistake {
    LeftOut(String),
    /// It refers to something that no list has.
    InUse(String),
}

pub(super) fn complete<R: Vocabulary>(
    campaign: &mut Campaign<R>,
    format: u64,
    homebrew: &[Result<&str, &str>],
) -> Vec<Option<Mistake>> {
    let parse = |text| {
        Library::read(text).and_then(|lists| lists.check(text, R::RACES, R::SCORES).map(|()| (text, lists)))
    };
    let files: Vec<_> =
        homebrew.iter().map(|text| parse((*text)?).map_err(|mistake| mistake.to_string())).collect();
    if !files.is_empty() {
        Arc::make_mut(&mut campaign.library).merge(files.iter().flatten().map(|(_, lists)| lists.clone()));
    }
    upgrade::campaign(campaign, format, files.iter().all(Result::is_ok));
    let mistake = |file: Result<(&str, Library<R::Class>), String>| match file {
        Ok((text, lists)) => lists
            .check_links(text, &campaign.library, &R::classes(campaign), |foe| {
                stored_band(campaign, foe).map(drop)
            })
            .err()
            .map(|mistake| Mistake::InUse(mistake.to_string())),
        Err(why) => Some(Mistake::LeftOut(why)),
    };
    files.into_iter().map(mistake).collect()
}
