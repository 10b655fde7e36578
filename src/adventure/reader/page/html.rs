//! Gives the HTML tags in a Markdown file their effect. `pulldown-cmark` finds the tags and decodes the text.

use super::{
    builder::{LineBreak, PageBuilder},
    text::{BlockKind, HeadingLevel, LinkKind},
};
use crate::text::CollectVec;

/// Rewrites a block of HTML so that Markdown reads it as a paragraph with tags in it. A line that starts with
/// a tag would start a block again, so an invisible character is put before it. Comments are blanked.
pub fn as_inline(html: &str) -> String {
    let mut uncommented = String::new();
    let mut rest = html;
    while let Some((before, after)) = rest.split_once("<!--") {
        let (comment, after) = after.split_once("-->").unwrap_or((after, ""));
        uncommented.push_str(before);
        uncommented.extend(comment.matches('\n'));
        rest = after;
    }
    uncommented.push_str(rest);
    let inline = |line: &str| {
        if line.starts_with(['<', '>']) { format!("\u{200b}{line}\n") } else { format!("{line}\n") }
    };
    // A closing bracket on a line of its own must stay part of its tag.
    let joined = uncommented.lines().map(str::trim).collect_vec().join("\n").replace("\n>\n", ">\n\n");
    joined.lines().map(inline).collect()
}

/// The value of an attribute that is written in quotes.
fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let start = format!("{name}=");
    let (position, _) =
        tag.match_indices(&start).find(|(at, _)| tag[..*at].ends_with(char::is_whitespace))?;
    let value = &tag[position + start.len()..];
    value.strip_prefix(['"', '\''])?.split(&value[..1]).next()
}

#[derive(Default)]
pub struct HtmlState {
    /// Whether the text is inside a tag whose contents are not shown.
    pub is_hidden: bool,
    /// Whether the text is inside a row or a heading, which a line break does not end.
    pub is_in_line: bool,
}

impl HtmlState {
    pub fn read_tag(&mut self, builder: &mut PageBuilder, tag: &str) {
        let is_opening = !tag.starts_with("</");
        let name = tag.trim_start_matches(['<', '/']).split(|c: char| !c.is_alphanumeric()).next();
        let name = name.unwrap_or_default().to_ascii_lowercase();
        let heading = name.strip_prefix('h').and_then(|level| level.parse().ok());
        match (name.as_str(), is_opening) {
            ("b" | "strong" | "i" | "em", true) => builder.start_emphasis(),
            ("b" | "strong" | "i" | "em", false) => builder.end_emphasis(),
            ("script" | "style" | "del" | "s" | "strike" | "svg", _) => {
                self.is_hidden = is_opening && !tag.ends_with("/>");
            }
            ("a", true) => builder.start_link(LinkKind::Address, attribute(tag, "href").unwrap_or_default()),
            ("a", false) => builder.end_link(),
            ("img", _) => builder.push_picture(attribute(tag, "src").unwrap_or_default(), ""),
            ("td" | "th", true) => builder.start_cell(),
            _ if name == "tr" || heading.is_some() => {
                let kind = match heading {
                    _ if !is_opening => BlockKind::Paragraph,
                    Some(level) => BlockKind::Heading(HeadingLevel::Marked(level)),
                    None => BlockKind::Row { cells: Vec::new(), is_header: false },
                };
                self.is_in_line = is_opening;
                builder.start_line(kind, 0, LineBreak::Hard);
            }
            ("br" | "p" | "div" | "li", _) if self.is_in_line || builder.is_in_row() => builder.push(" "),
            ("li", true) => builder.start_line(BlockKind::Bullet, 0, LineBreak::Hard),
            ("p" | "table", _) => builder.start_line(BlockKind::Paragraph, 0, LineBreak::Blank),
            ("br" | "div" | "ul" | "ol" | "summary", _) => {
                builder.start_line(BlockKind::Paragraph, 0, LineBreak::Hard)
            }
            _ => {}
        }
    }
}
