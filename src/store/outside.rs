//! Writing a file that the user has named, outside any campaign.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use super::{
    BACKUPS, JOURNAL, LOCK, Limit, Result, SAVE, SCREEN, failed, files,
    home::{CAMPAIGNS, CURRENT},
    homebrew,
};
use crate::refusal::refuse;

/// Refuses a path that a campaign lives in, by whatever links it is reached.
pub fn must_be_free_to_write(path: &Path) -> Result<()> {
    let real =
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned());
    let name = real.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_campaign = |folder: &Path| folder.join(BACKUPS).is_dir() || folder.join(JOURNAL).exists();
    let is_kept = real.parent().is_some_and(|folder| {
        let own = [SAVE, JOURNAL, SCREEN, LOCK].contains(&name.as_str()) || homebrew::is_list(&name);
        let in_backups = folder.ends_with(BACKUPS) && folder.with_file_name(SAVE).exists() && real.exists();
        (own && is_campaign(folder)) || in_backups || (name == CURRENT && folder.join(CAMPAIGNS).is_dir())
    });
    if is_kept {
        refuse!("{} is one of a campaign's own files. Choose another name.", path.display());
    }
    Ok(())
}

/// Writes through a temporary file, so that a failure leaves any older export as it was.
pub(super) fn write_export(
    path: &Path,
    replace: bool,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    must_be_free_to_write(path)?;
    if !replace && path.exists() {
        refuse!("{} already exists. Choose another name, or add --force.", path.display());
    }
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .make_in(folder, |path| File::create_new(path))
        .map_err(failed("write", path))?;
    files::as_private_as(path, draft.as_file());
    let mut out = BufWriter::new(draft.as_file());
    write(&mut out)
        .and_then(|()| out.flush())
        .and_then(|()| Limit::HISTORY.check(draft.as_file().metadata()?.len()))
        .and_then(|()| files::sync(draft.as_file()))
        .map_err(failed("write", path))?;
    drop(out);
    let mut draft = Some(draft);
    let persist = || {
        let Some(file) = draft.take() else { return Ok(()) };
        let kept = if replace { file.persist(path) } else { file.persist_noclobber(path) };
        kept.map(drop).map_err(|failure| {
            draft = Some(failure.file);
            failure.error
        })
    };
    files::patiently(files::HELD, persist).map_err(failed("write", path))
}
