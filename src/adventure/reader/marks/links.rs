//! Links in brackets, and the tables that they name.

use fnv::FnvHashMap;

use crate::{
    adventure::reader::{
        document::PrintedTable,
        scanning::{Plain, Scan, Span},
    },
    text::fold,
};

pub struct Link {
    pub span: Span,
    pub name: String,
    /// Double brackets are never anything else.
    pub is_sure: bool,
}

/// `[name]` and `[[name]]`, and Obsidian's `[[note#^name|shown]]`, perhaps inside `` `dice: ` ``.
pub fn links(plain: &Plain, span: Span) -> Vec<Link> {
    let (mut links, mut open) = (Vec::new(), None);
    for (at, byte) in (span.start..).zip(plain.bytes(span.clone())) {
        match byte {
            b'[' => open = Some(at),
            b']' => links.extend(
                open.take().filter(|open| at - open < 160).and_then(|open| link(plain, open, at, &span)),
            ),
            _ => {}
        }
    }
    links
}

fn link(plain: &Plain, open: usize, close: usize, within: &Span) -> Option<Link> {
    let is_sure = open > within.start
        && plain.before(open) == b'['
        && close + 1 < within.end
        && plain.byte(close + 1) == b']';
    let mut span = open - usize::from(is_sure)..close + 1 + usize::from(is_sure);
    if span.start >= within.start + 7
        && plain.lower(span.start - 7..span.start) == "`dice: "
        && plain.byte(span.end) == b'`'
    {
        span = span.start - 7..within.end.min(span.end + 1);
    }
    let end = (open..close).find(|&at| plain.byte(at) == b'|').unwrap_or(close);
    let start = (open..end).rfind(|&at| is_sure && b"#^/".contains(&plain.byte(at))).unwrap_or(open) + 1;
    let name = plain.trim(start..end, b"");
    let mut scan = Scan::new(plain, name.clone());
    let is_dice = scan.scaled_dice().is_some() && scan.is_done();
    (!is_dice && (is_sure || name.len() > 1) && !name.is_empty()).then(|| Link {
        span,
        name: plain.shown(name),
        is_sure,
    })
}

/// Tables by what they are called. A name wins over an alias, and a table of the same section over others.
pub struct TableNames(FnvHashMap<(String, Option<usize>), usize>);

fn folded(name: &str) -> String {
    let name = fold(name);
    let name = name.strip_suffix("table").filter(|rest| !rest.is_empty()).unwrap_or(&name);
    name.strip_suffix('s').unwrap_or(name).to_owned()
}

impl TableNames {
    pub fn new(tables: &[PrintedTable]) -> Self {
        let names = tables.iter().enumerate().map(|(index, table)| (&table.name, index));
        let aliases = tables
            .iter()
            .enumerate()
            .flat_map(|(index, table)| table.aliases.iter().map(move |alias| (alias, index)));
        let mut found = FnvHashMap::default();
        for (name, index) in names
            .chain(aliases)
            .map(|(name, index)| (folded(name), index))
            .filter(|(name, _)| !name.is_empty())
        {
            found.entry((name.clone(), Some(tables[index].section))).or_insert(index);
            found.entry((name, None)).or_insert(index);
        }
        Self(found)
    }

    pub fn find(&self, name: &str, section: usize) -> Option<usize> {
        let name = folded(name);
        self.0.get(&(name.clone(), Some(section))).or_else(|| self.0.get(&(name, None))).copied()
    }
}
