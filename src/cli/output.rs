//! Prints results to standard output or to the file of `--output`, and warnings to standard error.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, anyhow, bail};

use crate::{store, text};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Output {
    /// `None` stands for standard output.
    file: Option<PathBuf>,
}

/// The path as the file system spells it, which may differ in its capitals. The file need not exist yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().or_else(|| store::checked_write_target(path).ok())
}

impl Output {
    /// Refuses an unsuitable file now, before the command has changed anything. `-` names standard output.
    /// `in_use` are the files that the command itself reads or writes.
    pub fn new(file: Option<PathBuf>, in_use: &[&Path]) -> Result<Self> {
        let file = file.filter(|file| file.as_os_str() != "-");
        if let Some(file) = &file {
            store::checked_write_target(file)?;
            let target = real_path(file);
            if in_use.iter().any(|path| real_path(path) == target) {
                bail!("{} is the command's own file. Give --output another name.", file.display());
            }
            let lacks_folder =
                file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
            if file.is_dir() || lacks_folder {
                bail!(
                    "Cannot write {}: --output needs a file's name, in a folder that exists.",
                    file.display()
                );
            }
        }
        Ok(Self { file })
    }

    /// Writes the whole result, without control characters, so that no user's text can steer the terminal. A
    /// leading byte-order mark is kept, because spreadsheets need it to read CSV as UTF-8.
    pub fn print(&self, text: &str) -> Result<()> {
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        let mut text = text::harmless(text);
        if has_byte_order_mark {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        if let Some(file) = &self.file {
            return fs::write(file, text)
                .map_err(|error| anyhow!("Cannot write {}: {error}.", file.display()));
        }
        let mut out = io::stdout().lock();
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                bail!("Cannot write the output: {error}.")
            }
            // A closed pipe means that the reader, such as `head`, has all that it wants.
            _ => Ok(()),
        }
    }
}

/// Writes a line to standard error, without control characters.
pub fn warn(message: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", text::harmless(message.as_ref()));
}

pub fn warn_all(messages: impl IntoIterator<Item = impl AsRef<str>>) {
    for message in messages {
        warn(message);
    }
}
