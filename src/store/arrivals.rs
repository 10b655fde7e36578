//! Taking in a character's file: one of the campaign's own who is back from home, or a newcomer.

use std::fs;

use super::{Limit, Result, SheetFile, Store, Transaction, failed, files, travelling};
use crate::{
    commands::table::homecoming::{self, Decision},
    engine::{Asking, FollowUp},
    game::RuleSet,
    language::Request,
    model::{Id, Viewer},
    refusal::{Refusal, refuse},
    words::fold,
};

/// How a file is to be imported.
#[derive(Clone, Copy, Default)]
pub struct Import<'a> {
    /// With one, a character is always a newcomer.
    pub name: Option<&'a str>,
    pub campaign: Option<&'a str>,
    pub decision: Option<Decision>,
}

impl Store {
    /// Returns what to say.
    pub fn take_in(
        &self,
        file: &SheetFile,
        name: Option<&str>,
        decision: Option<Decision>,
    ) -> Result<String> {
        let transaction = self.begin()?;
        let game = transaction.game();
        if game.rules() != file.game().rules() {
            let [theirs, ours] = [file.game(), game]
                .map(|game| RuleSet::find(game.rules()).map_or("other rules", |rules| rules.name));
            refuse!("That character is for {theirs}, and {} plays {ours}.", game.name());
        }
        let mut trip = file.trip(decision);
        let own = match file.passport() {
            _ if name.is_some() => None,
            Some(passport) => game.holder(passport),
            None if trip.done.is_empty() => None,
            None => namesake(file, &transaction).inspect(|_| {
                trip.doubts
                    .push("The file is from an older Tenfoot, so only its name says whose it is.".into());
            }),
        };
        match own {
            Some(id) => come_home(transaction, &Request::of(homecoming::action(id, &trip), Asking::Never)),
            None => Ok([vec![self.add_newcomer(transaction, file, name)?], trip.doubts].concat().join("\n")),
        }
    }

    /// They come as they now are at home, with those of their spells that this campaign lacks.
    fn add_newcomer(&self, transaction: Transaction, file: &SheetFile, name: Option<&str>) -> Result<String> {
        let traveller = file.game().export_character(file.id(), true)?.traveller;
        let arrival =
            transaction.game().arrival(&traveller, name).map_err(|fault| Refusal::Rule(fault.message))?;
        let Some(spells) = travelling::unpack(&traveller, file.homebrew(), transaction.game()) else {
            return transaction.run_and_commit(arrival);
        };
        let path = Limit::HOMEBREW
            .check(spells.len() as u64)
            .and_then(|()| files::create_new(&self.folder, "imported-spells", "toml"))
            .and_then(|made| files::fill(made, spells.as_bytes()))
            .map_err(failed("write their spells in", &self.folder))?;
        let said = transaction.run_and_commit(arrival).inspect_err(|_| drop(fs::remove_file(&path)))?;
        let said = format!("{said} Their homebrew spells are now in {}.", path.display());
        Ok([vec![said], self.load()?.warnings].concat().join("\n"))
    }
}

fn namesake(file: &SheetFile, transaction: &Transaction) -> Option<Id> {
    let name = fold(&file.game().view(file.viewer()).sheet(file.id())?.name);
    let roster = transaction.game().view(Viewer::Referee).overview().roster;
    roster
        .into_iter()
        .find(|entry| !entry.title.is_empty() && fold(&entry.name) == name)
        .map(|entry| entry.id)
}

fn come_home(mut transaction: Transaction, request: &Request) -> Result<String> {
    let outcome = transaction.act(request, None)?;
    if let Some(FollowUp::Text(nothing_new)) = outcome.follow_up {
        return Ok(nothing_new);
    }
    let said: Vec<_> = outcome.events.iter().map(ToString::to_string).collect();
    transaction.commit_saying(said.join("\n") + "\nOne undo takes all of it back.")
}
