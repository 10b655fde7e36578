//! `tenfoot read`: what is understood of a referee's own file.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::{
    content::Library,
    reader::{self, Form},
    store::{self, Limit},
};

pub fn account(file: &Path, json: bool) -> Result<String> {
    let is_piped = file == Path::new("-");
    let name = if is_piped { "standard input".into() } else { file.to_string_lossy() };
    let form = Form::of(&name)?;
    let text = match is_piped {
        true => store::decode(std::io::stdin(), Limit::ADVENTURE),
        false => store::read_text(file, Limit::ADVENTURE),
    };
    let text = text.map_err(|error| anyhow!("Cannot read {name}: {error}."))?;
    // Both rule sets share their monsters and items, so no campaign is needed.
    let lists = Library::<String>::built_in(&[]);
    let document = reader::read(&text, &name, form, &lists)?;
    Ok(if json {
        serde_json::to_string_pretty(&reader::json(&document, &text))? + "\n"
    } else {
        reader::account(&document)
    })
}
