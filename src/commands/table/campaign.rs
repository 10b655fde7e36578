//! What the shell and the welcome screen do to a campaign. These have no typed form.

use crate::{
    engine::{CharacterFile, Thing},
    language::{NewName, prelude::*, reader},
};

const RENAME: &str = "rename";
const IMPORT: &str = "import";
const NAME: Param<NewName> = Param::phrase("name", "");
const FILE: Param<File> = Param::field("file");

reader! {
    /// A `CharacterFile` of the campaign's rules.
    File => Thing, |_| refuse!("A character's file comes in through tenfoot import."), |_, _| "…".into()
}

pub fn commands<R: Rules>() -> Vec<Command<R>> {
    vec![
        Command::new(Group::Table, RENAME, &[&NAME], "", |play, args| {
            play.name = args.get(NAME)?;
            tell!(play, "The campaign is now called {}.", play.name);
            Ok(())
        })
        .users(Users::Program),
        Command::new(Group::Table, IMPORT, &[&NAME, &FILE], "", |play, args| {
            let name = play.free_name(&args.get(NAME)?, None)?;
            let id = args.get(FILE)?.get::<CharacterFile<R>>()?.arrive(play, name)?;
            tell!(play, "{} joins {} from another campaign.", id, play.name).topic(Topic::Newcomer);
            let mut unknown = R::book(play, id).map(|book| book.clone()).unwrap_or_default();
            unknown.retain(|spell| words::find_exact(spell, &play.library.spells).is_none());
            if !unknown.is_empty() {
                tell!(
                    play,
                    "No list here has {}. Copy in the homebrew file, or export them again.",
                    listed(&unknown, "or")
                )
                .secret();
            }
            Ok(())
        })
        .users(Users::Program),
    ]
}

pub fn rename(name: String) -> Action {
    Action::new(RENAME).with(NAME, &name)
}

pub fn import<R: Rules>(file: &CharacterFile<R>, name: Option<&str>) -> Action {
    Action::new(IMPORT).with(NAME, &name.unwrap_or(file.name()).to_owned()).with(FILE, &Thing::of(file))
}
