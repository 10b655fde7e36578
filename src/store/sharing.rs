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
    Filing, Home, Import, Limit, Result, Saved, SheetFile, Store, StoreError, binder, failed, files,
    filing::read_adventure,
    homebrew, importable_in,
    line::{self, Line},
    outside::write_export,
    punctuation::{self, MOST_MARKS},
    save::{self, FORMAT, Marks, Offset},
};
use crate::{
    game::RULE_SETS,
    game::{Unreadable, read_json},
    model::Id,
    refusal::{Refusal, refuse},
};

/// Each becomes a file, which is looked at for every action.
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
    #[serde(borrow)]
    homebrew: Option<&'a RawValue>,
    #[serde(borrow)]
    adventure: Option<&'a RawValue>,
    #[serde(borrow)]
    journal: Option<&'a RawValue>,
    #[serde(rename = "home")]
    _home: Option<IgnoredAny>,
}

impl Store {
    /// Returns the names of the homebrew files that stay behind because they cannot be read.
    pub fn export(&self, saved: &Saved, path: &Path, replace: bool) -> Result<Vec<String>> {
        let (mut homebrew, mut unread) = (BTreeMap::new(), Vec::new());
        for (name, text) in saved.source.homebrew.iter() {
            match text {
                Ok(text) => _ = homebrew.insert(name, text),
                Err(_) => unread.push(name.clone()),
            }
        }
        write_export(path, replace, |out| {
            let (rules, state, homebrew) = (json!(saved.game.rules()), saved.game.state(), json!(homebrew));
            let adventure: BTreeMap<_, _> =
                saved.source.texts.files.iter().map(|(name, text)| (name, &**text)).collect();
            let adventure = json!(adventure);
            write!(
                out,
                "{{\n\"format\": {FORMAT},\n\"rules\": {rules},\n\"campaign\": {state:#},\n\"homebrew\": {homebrew:#},\n\"adventure\": {adventure:#},\n\"journal\": ["
            )?;
            let (mut left, mut comma, mut damaged) = (saved.past.end, "", self.damage_keeper(saved));
            let mut lines = saved.past.journal.lines_from(Offset::default())?;
            while let Some(bytes) = lines.next().filter(|_| left > 0).transpose()? {
                if let Some(line) = line::read_noticing::<IgnoredAny>(&bytes, &mut damaged) {
                    write!(out, "{comma}\n{}", serde_json::to_string(&line.without_step())?)?;
                    comma = ",";
                }
                left = left.saturating_sub(bytes.len() as u64);
            }
            out.write_all(b"\n]\n}\n")
        })?;
        Ok(unread)
    }

    /// Returns the secrets that stay behind.
    pub fn export_character(
        saved: &Saved,
        id: Id,
        with_secrets: bool,
        path: &Path,
        replace: bool,
    ) -> Result<Vec<String>> {
        SheetFile::create(saved.game.as_ref(), &saved.source.homebrew, id, with_secrets, path, replace)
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
            takes_back: self.takes_back,
            brings: self.brings,
            step: None,
            more: false,
        }
    }
}

impl Home {
    /// Imports a file of notes, or a folder. With no campaign yet, or a name for a new one, it starts one.
    fn import_material(&self, path: &Path, Import { name, campaign, decision }: Import) -> Result<String> {
        let import_into = |store: Store| {
            if path.is_dir() {
                store.import_folder(path, decision)
            } else {
                store.file(&Filing::Import(path.to_owned()))
            }
        };
        if campaign.is_some() || (name.is_none() && !self.list()?.is_empty()) {
            return import_into(self.choose(campaign)?);
        }
        let rules = RULE_SETS[0];
        // Material that is refused must leave no campaign behind.
        let empty = (rules.start)("", 0);
        if !path.is_dir() {
            read_adventure(empty.as_ref(), path)?;
        } else if !importable_in(path)?.iter().any(|file| read_adventure(empty.as_ref(), file).is_ok()) {
            refuse!(
                "{} has no notes to start a campaign from. Start one with: tenfoot new NAME",
                path.display()
            );
        }
        let whole = std::path::absolute(path).map_err(failed("read", path))?;
        let stem = whole.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let name = name.map_or(crate::words::capitalised(&stem), str::to_owned);
        let said = import_into(self.create(&name, rules, rand::random())?)?;
        Ok(format!("Started a campaign of {}. For other rules, use tenfoot new first.\n{said}", rules.name))
    }

    /// A campaign becomes a new one, and a character, an adventure or a folder of those joins `campaign`.
    /// Returns what to say.
    pub fn import(&self, path: &Path, import: Import) -> Result<String> {
        if path.is_dir() || !is_export(path) {
            return self.import_material(path, import);
        }
        let Import { name, campaign, decision } = import;
        let text = files::read_text(path, Limit::HISTORY).map_err(failed("read", path))?;
        let unreadable = |fault| StoreError::NotAnExport { path: path.to_owned(), fault };
        let (rules, format) = save::rules_of(path, &text, unreadable)?;
        let export: Export = read_json(&text).map_err(unreadable)?;
        let placed =
            |fault: Unreadable, part: &RawValue, key| unreadable(fault.within(&text, part.get(), key));
        let too_large =
            |field: &str, error| unreadable(Unreadable { field: field.into(), ..Unreadable::because(error) });
        let files_in = |part: Option<&RawValue>, key, most_files: usize, limit: Limit| {
            let Some(part) = part else { return Ok(BTreeMap::new()) };
            // Each file takes a colon and a comma.
            if punctuation::check_json(part.get().as_bytes(), 2 * most_files + 1).is_err() {
                return Err(unreadable(Unreadable::because(format!(
                    "it holds more than {most_files} {key} files"
                ))));
            }
            let files: BTreeMap<String, String> =
                read_json(part.get()).map_err(|fault| placed(fault, part, key))?;
            let size: usize = files.values().map(String::len).sum();
            limit.check(size as u64).map_err(|error| too_large(key, error))?;
            Ok(files)
        };
        let lists = files_in(export.homebrew, "homebrew", MOST_HOMEBREW, Limit::HOMEBREW)?;
        let adventure = files_in(export.adventure, "adventure", binder::MOST_FILES, Limit::ADVENTURE)?;
        if let Some(state) = export.campaign.or(export.traveller) {
            Limit::SAVE.check_text(state.get()).map_err(|error| too_large("campaign", error))?;
        }
        match (export.campaign, export.traveller) {
            (Some(state), None) => {
                let mut game = (rules.read)(state.get()).map_err(|fault| placed(fault, state, "campaign"))?;
                let texts = lists.iter().map(|(name, text)| (name.clone(), Ok(text.clone())));
                homebrew::complete(
                    game.as_mut(),
                    format,
                    &homebrew::in_order(texts.collect(), |(name, _)| name),
                );
                game.rename(name.unwrap_or(game.name()).to_owned().as_str());
                // A bare `campaign.json` has its marks here, and no lines.
                let lines = export.journal.map(RawValue::get).filter(|journal| !journal.starts_with('{'));
                let lines = lines.unwrap_or("[]");
                if !lines.starts_with('[') {
                    return Err(unreadable(Unreadable::because("its journal is not a list")));
                }
                for (index, line) in elements(lines).enumerate() {
                    let key = format!("journal[{index}]");
                    punctuation::check_json(line.as_bytes(), MOST_MARKS)
                        .map_err(|error| too_large(&key, error))?;
                    read_json::<Line<IgnoredAny>>(line)
                        .map_err(|fault| unreadable(fault.within(&text, line, &key)))?;
                }
                let store = self
                    .install(game, |store| {
                        store.furnish_binder(
                            adventure.iter().map(|(name, text)| (name.as_str(), text.as_str())),
                        )?;
                        furnish(store, &lists, lines)
                    })
                    .map_err(advise_on_name)?;
                let saved = store.load()?;
                let said = format!(
                    "Imported {} into {}. It is now the current campaign.",
                    saved.game.name(),
                    store.folder.display()
                );
                Ok([vec![said], saved.warnings].concat().join("\n"))
            }
            (None, Some(_)) => {
                let file = SheetFile::open(path)?;
                self.choose(campaign)?.take_in(&file, name, decision).map_err(advise_on_name)
            }
            _ => Err(unreadable(Unreadable::because("it must hold either a campaign or a character"))),
        }
    }
}

/// By its name, or else by its first letter.
pub fn is_export(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_json =
        || files::read_text(path, Limit::HISTORY).is_ok_and(|text| text.trim_start().starts_with('{'));
    ending == "json" || (!["md", "csv", "pdf"].iter().any(|prose| ending == *prose) && is_json())
}

fn advise_on_name(error: StoreError) -> StoreError {
    match error {
        StoreError::Refused(taken @ Refusal::NameTaken(_)) => {
            Refusal::Rule(format!("{taken} Give it with --name.")).into()
        }
        error => error,
    }
}

/// The text of each element of a valid JSON array, one at a time, so that a long journal is never held parsed.
fn elements(array: &str) -> impl Iterator<Item = &str> {
    let mut rest = array.strip_prefix('[').unwrap_or_default();
    std::iter::from_fn(move || {
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<&RawValue>();
        let element = values.next()?.ok()?;
        rest = rest[values.byte_offset()..].trim_start().trim_start_matches(',');
        Some(element.get())
    })
}

/// `lines` is the journal as a JSON array.
fn furnish(store: &Store, homebrew: &BTreeMap<String, String>, lines: &str) -> io::Result<Marks> {
    for (name, text) in homebrew {
        let stem = files::file_stem(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
        files::fill(files::create_new(&store.folder, &stem, "toml")?, text.as_bytes())?;
    }
    let journal = File::create_new(store.journal_path())?;
    let (mut out, mut actions) = (BufWriter::new(&journal), Offset::default());
    for line in elements(lines) {
        let line: Line<IgnoredAny> = serde_json::from_str(line)?;
        actions = actions.max(line.action);
        out.write_all(&serde_json::to_vec(&line.without_step())?)?;
        out.write_all(b"\n")?;
    }
    out.flush()?;
    files::sync(&journal)?;
    Ok(Marks { length: Offset::clamped(journal.metadata()?.len() as i64), actions, ..Marks::default() })
}
