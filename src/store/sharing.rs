//! A whole campaign, or one character, as a single file.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Write},
    path::Path,
};

use serde::{Deserialize, de::IgnoredAny};
use serde_json::{json, value::RawValue};

use super::{
    Home, Result, Saved, Store, StoreError, failed, files,
    journal::{self, Line},
    save::{self, FORMAT, Marks, Offset},
};
use crate::{
    game::{RuleSet, Unreadable, read_json},
    model::Id,
    refusal::{Refusal, refuse},
};

/// Each becomes a file, which is read at every action.
const MOST_HOMEBREW: usize = 1_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Export<'a> {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    #[serde(rename = "rules")]
    _rules: IgnoredAny,
    #[serde(borrow)]
    campaign: Option<&'a RawValue>,
    #[serde(borrow)]
    traveller: Option<&'a RawValue>,
    #[serde(default)]
    homebrew: BTreeMap<String, String>,
    #[serde(borrow)]
    journal: Option<&'a RawValue>,
}

/// Writes through a temporary file, so that a failure leaves any older export as it was.
fn write_export(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if !replace && path.exists() {
        refuse!("{} already exists. Choose another name, or add --force.", path.display());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .make_in(folder, |path| File::create_new(path))
        .map_err(failed("write", path))?;
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)
        .and_then(|()| out.flush())
        .and_then(|()| draft.as_file().sync_all())
        .map_err(failed("write", path))?;
    drop(out);
    let kept = if replace { draft.persist(path) } else { draft.persist_noclobber(path) };
    kept.map(drop).map_err(|failure| failed("write", path)(failure.error))
}

impl Store {
    pub fn export(&self, saved: &Saved, path: &Path, replace: bool) -> Result<()> {
        let mut homebrew = BTreeMap::new();
        for (name, text) in &saved.source.homebrew {
            let text = text
                .as_ref()
                .map_err(|why| Refusal::Rule(format!("Cannot export the homebrew file {name}: {why}.")))?;
            homebrew.insert(name, text);
        }
        write_export(path, replace, |out| {
            let (rules, state, homebrew) = (json!(saved.game.rules()), saved.game.state(), json!(homebrew));
            write!(
                out,
                "{{\n\"format\": {FORMAT},\n\"rules\": {rules},\n\"campaign\": {state:#},\n\"homebrew\": {homebrew:#},\n\"journal\": ["
            )?;
            let (mut left, mut comma) = (self.journal_length(&saved.marks), "");
            for bytes in (left > 0)
                .then(|| journal::lines_from(&self.journal_path(), Offset::default()))
                .transpose()?
                .into_iter()
                .flatten()
            {
                let bytes = bytes?;
                if let (1.., Ok(line)) = (left, serde_json::from_slice::<Line<IgnoredAny>>(&bytes)) {
                    write!(out, "{comma}\n{}", json!(line.without_step()))?;
                    comma = ",";
                }
                left = left.saturating_sub(bytes.len() as u64 + 1);
            }
            out.write_all(b"\n]\n}\n")
        })
    }

    pub fn export_character(saved: &Saved, id: Id, path: &Path, replace: bool) -> Result<()> {
        let file = json!({ "format": FORMAT, "rules": saved.game.rules(), "traveller": saved.game.export_character(id)? });
        write_export(path, replace, |out| writeln!(out, "{file:#}"))
    }
}

impl<S> Line<S> {
    /// Undo stops at an import, so its patches stay behind.
    fn without_step(self) -> Line<()> {
        Line {
            action: self.action,
            deed: self.deed,
            at: self.at,
            record: self.record,
            revisions: self.revisions,
            step: None,
        }
    }
}

impl Home {
    /// A campaign becomes a new one, and a character joins `campaign`. Returns what to say.
    pub fn import(&self, path: &Path, name: Option<&str>, campaign: Option<&str>) -> Result<String> {
        let text = files::read_text(path).map_err(failed("read", path))?;
        let unreadable = |fault| StoreError::NotAnExport { path: path.to_owned(), fault };
        let (rules, format) = save::rules_of(path, &text, unreadable)?;
        let export: Export = read_json(&text).map_err(unreadable)?;
        if export.homebrew.len() > MOST_HOMEBREW {
            let why = format!("it holds more than {MOST_HOMEBREW} homebrew files");
            return Err(unreadable(Unreadable::because(why)));
        }
        let placed =
            |fault: Unreadable, part: &RawValue, key| unreadable(fault.within(&text, part.get(), key));
        match (export.campaign, export.traveller) {
            (Some(state), None) => {
                let mut game = (rules.read)(state.get()).map_err(|fault| placed(fault, state, "campaign"))?;
                let homebrew = export.homebrew.iter().map(|(name, text)| (name.clone(), Ok(text.clone())));
                save::complete(game.as_mut(), format, &save::in_order(homebrew.collect()));
                game.rename(name.unwrap_or(game.name()).to_owned().as_str());
                // A bare `campaign.json` has its marks here, and no lines.
                let lines = export.journal.filter(|journal| !journal.get().starts_with('{'));
                let lines = lines
                    .map(|lines| read_json(lines.get()).map_err(|fault| placed(fault, lines, "journal")))
                    .transpose()?;
                let store = self
                    .install(game, |store| furnish(store, &export.homebrew, lines.unwrap_or_default()))
                    .map_err(advise_on_name)?;
                let saved = store.load()?;
                let said = format!(
                    "Imported {} into {}. It is now the current campaign.",
                    saved.game.name(),
                    store.folder.display()
                );
                Ok([vec![said], saved.warnings].concat().join("\n"))
            }
            (None, Some(traveller)) => {
                let store = self.choose(campaign)?;
                let transaction = store.begin()?;
                let game = transaction.game();
                if game.rules() != rules.id {
                    let theirs = RuleSet::find(game.rules()).map_or("other rules", |rules| rules.name);
                    refuse!("That character is for {}, and {} plays {theirs}.", rules.name, game.name());
                }
                let arrival = game
                    .arrival(traveller.get(), format, name)
                    .map_err(|fault| placed(fault, traveller, "traveller"))?;
                transaction.run_and_commit(arrival).map_err(advise_on_name)
            }
            _ => Err(unreadable(Unreadable::because("it must hold either a campaign or a character"))),
        }
    }
}

fn advise_on_name(error: StoreError) -> StoreError {
    match error {
        StoreError::Refused(taken @ Refusal::NameTaken(_)) => {
            Refusal::Rule(format!("{taken} Give it with --name.")).into()
        }
        error => error,
    }
}

fn furnish(
    store: &Store,
    homebrew: &BTreeMap<String, String>,
    lines: Vec<Line<IgnoredAny>>,
) -> io::Result<Marks> {
    for (name, text) in homebrew {
        let stem = files::file_stem(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        let (mut file, _) = files::create_new(&store.folder, &stem, "toml")?;
        file.write_all(text.as_bytes())?;
        file.sync_all()?;
    }
    let actions = lines.iter().map(|line| line.action).max().unwrap_or_default();
    let journal: String = lines.into_iter().map(|line| format!("{}\n", json!(line.without_step()))).collect();
    files::write_new(&store.journal_path(), journal.as_bytes())?;
    Ok(Marks { length: Offset::clamped(journal.len() as i64), actions, ..Marks::default() })
}
