//! Stat lines that are typed or pasted at a prompt.

use super::{blocks::blocks, build::stats, line::StatLine};
use crate::adventure::reader::{limits::MOST_BYTES, scanning::Plain, warning::Warning};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pasted {
    pub lines: Vec<StatLine>,

    pub warnings: Vec<Warning>,
}

pub fn stat_lines(text: &str) -> Pasted {
    let mut pasted = Pasted::default();
    if text.len() <= MOST_BYTES {
        let plain = Plain::new(text);
        pasted.lines = stats(&plain, &blocks(&plain), &[], &(), &mut pasted.warnings).lines;
    }
    pasted
}
