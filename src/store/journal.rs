//! `journal.jsonl`: the past, one line for each action. It is only appended to, and read from the end.

use std::{
    io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom},
    path::PathBuf,
    sync::Arc,
};

use serde::Deserialize;

use super::{
    files::{self, Limit},
    inside,
    line::{Line, Step},
    save::{self, Marks, Offset},
};

pub(super) trait Bytes: Read + Seek {}
impl<T: Read + Seek> Bytes for T {}

/// A journal to read. A missing one is empty.
#[derive(Clone, Debug)]
pub(super) struct Journal {
    pub path: PathBuf,
    /// Its bytes as they were written, where git or an editor has changed them since.
    pub as_written: Option<Arc<[u8]>>,
    /// Whether that is only one side of a conflict that git has marked in the file.
    pub is_side: bool,
}

/// The line that a save stands on.
pub(super) struct Footing {
    /// The state that it led to.
    pub after: Option<String>,
}

impl Journal {
    pub fn at(path: PathBuf) -> Self {
        Self { path, as_written: None, is_side: false }
    }

    /// Lines are found by their offsets, so other line ends or another encoding must be undone first.
    fn tidied(&self) -> Self {
        let tidy = |bytes: Vec<u8>| {
            let marked = encoding_rs::Encoding::for_bom(&bytes).is_some();
            let unended = bytes.ends_with(b"}");
            (marked || unended || bytes.contains(&b'\r')).then(|| {
                let text = encoding_rs::UTF_8.decode(&bytes).0;
                let mut tidy = Vec::with_capacity(text.len() + 1);
                text.lines().for_each(|line| tidy.extend(line.bytes().chain([b'\n'])));
                tidy
            })
        };
        let bytes = inside::check(&self.path).and_then(|()| files::read_bytes(&self.path, Limit::HISTORY));
        let as_written = bytes.ok().and_then(tidy).map(Arc::from);
        Self { as_written, ..self.clone() }
    }

    /// What was written to it: one journal, or two if git has marked a conflict.
    pub fn versions(&self) -> Vec<Self> {
        let tidied = self.tidied();
        let lines = || tidied.lines_from(Offset::default()).into_iter().flatten().map_while(Result::ok);
        if Limit::HISTORY.check(tidied.length()).is_err() || !lines().any(|line| line.starts_with(b"<<<<<<<"))
        {
            return vec![tidied];
        }
        let side = |wanted: u8| {
            let (mut bytes, mut part) = (Vec::new(), b'>');
            for line in lines() {
                match line[..] {
                    [mark @ (b'<' | b'|' | b'=' | b'>'), ..] if line.starts_with(&[mark; 7]) => part = mark,
                    _ if part == wanted || part == b'>' => bytes.extend(line),
                    _ => {}
                }
            }
            Self { path: self.path.clone(), as_written: Some(bytes.into()), is_side: true }
        };
        vec![side(b'<'), side(b'=')]
    }

    /// The first release set aside only a journal's end. This puts it back after the lines that led to it.
    pub fn rooted_in(self, trunk: &Self) -> Self {
        let rooted = || {
            let Line { action, step, .. } = self.line_at(Offset::default())?;
            let before = step.filter(|step| step.from.is_none())?.before;
            let (mut bytes, mut fork) = (Vec::new(), None);
            for line in trunk.lines_from(Offset::default()).ok()?.map_while(Result::ok) {
                let read = Line::<Step>::read(&line);
                if read.as_ref().is_some_and(|read| read.action >= action) {
                    break;
                }
                bytes.extend(line);
                fork = read
                    .and_then(|read| read.step)
                    .filter(|step| step.after == before)
                    .map(|_| bytes.len())
                    .or(fork);
            }
            bytes.truncate(fork?);
            self.open().and_then(|mut rest| rest.read_to_end(&mut bytes)).ok().map(|_| bytes.into())
        };
        Self { as_written: rooted().or(self.as_written.clone()), ..self }
    }

    pub fn length(&self) -> u64 {
        match &self.as_written {
            Some(bytes) => bytes.len() as u64,
            None => inside::metadata(&self.path).map_or(0, |file| file.len()),
        }
    }

    pub fn open(&self) -> io::Result<Box<dyn Bytes>> {
        if let Some(bytes) = &self.as_written {
            return Ok(Box::new(Cursor::new(bytes.clone())));
        }
        match inside::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Box::new(io::empty())),
            file => Ok(Box::new(file?)),
        }
    }

    /// Each has its line end, unless it is the last and was cut short.
    pub fn lines_from(
        &self,
        offset: Offset,
    ) -> io::Result<impl Iterator<Item = io::Result<Vec<u8>>> + use<>> {
        let mut file = BufReader::new(self.open()?);
        file.seek(SeekFrom::Start(offset.get() as u64))?;
        Ok(std::iter::from_fn(move || {
            let mut line = Vec::new();
            file.read_until(b'\n', &mut line).map(|read| (read > 0).then_some(line)).transpose()
        }))
    }

    /// Last first. If a line ends at `end`, the first is empty.
    pub fn lines_before(&self, end: u64) -> impl Iterator<Item = Vec<u8>> + use<> {
        self.open().into_iter().flat_map(move |file| Backwards { file, start: end, held: Vec::new() })
    }

    pub fn line_at(&self, offset: Offset) -> Option<Line<Step>> {
        Line::read(&self.lines_from(offset).ok()?.next()?.ok()?)
    }

    /// The line that a save was made after, if this journal has it where the save says.
    pub fn footing(&self, marks: &Marks) -> Option<Footing> {
        #[derive(Deserialize)]
        struct Outcome {
            after: String,
        }
        if marks.length.get() == 0 {
            return Some(Footing { after: None });
        }
        let mut lines = self.lines_before(marks.length.get() as u64);
        let line = lines.next().filter(Vec::is_empty).and_then(|_| lines.next())?;
        let after = Line::<Outcome>::read(&line).and_then(|line| line.step).map(|step| step.after);
        let fits = match &marks.last {
            Some(last) => *last == save::line_hash(&line),
            None => after.as_ref().is_none_or(|after| *after == marks.hash),
        };
        fits.then_some(Footing { after })
    }
}

/// A file's lines, last first.
struct Backwards {
    file: Box<dyn Bytes>,
    /// Where the bytes in `held` begin.
    start: u64,
    held: Vec<u8>,
}

impl Iterator for Backwards {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        loop {
            if let Some(at) = self.held.iter().rposition(|byte| *byte == b'\n') {
                let line = self.held.split_off(at + 1);
                self.held.pop();
                return Some(line);
            }
            if self.start == 0 {
                return Some(std::mem::take(&mut self.held)).filter(|line| !line.is_empty());
            }
            // Doubling keeps a very long line linear.
            let size = self.start.min(self.held.len().max(1 << 14) as u64);
            self.start -= size;
            let mut chunk = vec![0; size as usize];
            self.file
                .seek(SeekFrom::Start(self.start))
                .and_then(|_| self.file.read_exact(&mut chunk))
                .ok()?;
            chunk.append(&mut self.held);
            self.held = chunk;
        }
    }
}
