//! Reading and writing whole files safely.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

pub const LARGEST_FILE: u64 = 256 << 20;

fn too_large() -> io::Error {
    io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over the limit of {} MiB", LARGEST_FILE >> 20))
}

pub fn read_text(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    if file.metadata()?.len() > LARGEST_FILE { Err(too_large()) } else { decode(file) }
}

/// UTF-8, or UTF-16 with its byte-order mark.
pub fn decode(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
        return Err(too_large());
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text.into_owned()),
        _ => Err(io::Error::new(
            io::ErrorKind::InvalidData,
            "it is not UTF-8 text, or UTF-16 with a byte-order mark",
        )),
    }
}

/// After a crash the file is either all old or all new. Only one writer may call this at a time.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let draft = path.with_added_extension("new");
    let written =
        File::create(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    // The rename has happened, so it is too late to fail. Windows cannot open a folder to sync it.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

/// Writes a new file and waits until it is on the disk.
pub(super) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(bytes)?;
    file.sync_all()
}

/// Makes a new file, numbering its name if that is taken, so that nothing is overwritten.
pub fn create_new(folder: &Path, stem: &str, extension: &str) -> io::Result<(File, PathBuf)> {
    let mut number = 1;
    loop {
        let path = folder.join(if number == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{number}.{extension}")
        });
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => return Ok((file?, path)),
        }
    }
}

/// Keeps bytes that are about to leave their place.
pub(super) fn set_aside(
    folder: &Path,
    what: &str,
    extension: &str,
    mut bytes: impl Read,
) -> io::Result<PathBuf> {
    let (mut file, path) =
        create_new(folder, &format!("{what}-{}", stamp(jiff::Timestamp::now())), extension)?;
    io::copy(&mut bytes, &mut file)
        .and_then(|_| file.sync_all())
        .inspect_err(|_| drop(fs::remove_file(&path)))?;
    Ok(path)
}

pub(super) const STAMP: &str = "%Y-%m-%dT%H-%M-%S";

/// In UTC, so that names sort by age wherever the laptop goes.
pub(super) fn stamp(time: jiff::Timestamp) -> String {
    time.strftime(STAMP).to_string()
}

/// A name as a file name that is safe on every system.
pub fn file_stem(name: &str) -> String {
    let plain: String = name
        .nfkd()
        .filter(|c| !unicode_normalization::char::is_combining_mark(*c) && !"'’".contains(*c))
        .collect();
    let words: Vec<_> = plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").to_lowercase().nfc().take(48).collect();
    let device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    if stem.is_empty() || device { format!("{stem}_") } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_leave_its_folder() {
        for (name, stem) in [
            ("../x", "x"),
            ("Zoë’s Barrow: II", "zoes-barrow-ii"),
            ("COM1", "com1_"),
            ("C:\\a\x1b", "c-a"),
            ("..", "_"),
        ] {
            assert_eq!(file_stem(name), stem);
        }
    }
}
