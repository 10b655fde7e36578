//! Where results go: standard output, or the file of `--output`.

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow, bail};

use crate::{store, words};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Output(Option<PathBuf>);

impl Output {
    /// A file that cannot be meant is refused now, before anything is done.
    pub fn new(file: Option<PathBuf>) -> Result<Self> {
        let file = file.filter(|file| file.as_os_str() != "-");
        if let Some(file) = &file {
            store::must_be_free_to_write(file)?;
            if file.is_dir()
                || file.parent().is_some_and(|folder| !folder.as_os_str().is_empty() && !folder.is_dir())
            {
                bail!(
                    "Cannot write {}: --output needs a file's name, in a folder that exists.",
                    file.display()
                );
            }
        }
        Ok(Self(file))
    }

    /// All output passes here, so nothing that a user typed can steer the terminal.
    pub fn print(&self, text: &str) -> Result<()> {
        let is_marked = text.starts_with(BYTE_ORDER_MARK);
        let mut text = words::harmless(text);
        if is_marked {
            text.insert_str(0, BYTE_ORDER_MARK);
        }
        if let Some(file) = &self.0 {
            return fs::write(file, text)
                .map_err(|error| anyhow!("Cannot write {}: {error}.", file.display()));
        }
        let mut out = io::stdout().lock();
        match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                bail!("Cannot write the output: {error}.")
            }
            _ => Ok(()),
        }
    }
}

pub fn warn(message: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", words::harmless(message.as_ref()));
}
