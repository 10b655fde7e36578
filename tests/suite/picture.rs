//! A screen as an SVG picture, in the colours of a dark theme.

use std::fmt::Write;

use ratatui::{
    buffer::{Buffer, Cell},
    style::{Color, Modifier},
};

const CELL: (usize, usize) = (9, 18);
const MARGIN: usize = 10;
const PAPER: &str = "#1d1f21";

fn ink(cell: &Cell) -> &'static str {
    match cell.fg {
        Color::Red => "#e06c75",
        Color::Green => "#98c379",
        Color::Yellow => "#e5c07b",
        Color::Magenta => "#c678dd",
        Color::Cyan => "#56b6c2",
        _ => "#dcdfe4",
    }
}

/// The path of a character that draws a line, so that boxes join up in any font.
fn stroke(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "─" => "m0 9h9",
        "│" => "m4.5 0v18",
        "┌" => "m9 9h-4.5v9",
        "┐" => "m0 9h4.5v9",
        "└" => "m4.5 0v9h4.5",
        "┘" => "m4.5 0v9h-4.5",
        _ => return None,
    })
}

pub fn svg(screen: &Buffer) -> String {
    let columns = usize::from(screen.area.width);
    let (width, height) =
        (columns * CELL.0 + 2 * MARGIN, usize::from(screen.area.height) * CELL.1 + 2 * MARGIN);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" width=\"{width}\" font-size=\"15\" \
         font-family=\"'DejaVu Sans Mono', Menlo, Consolas, monospace\" xml:space=\"preserve\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{PAPER}\"/>\n"
    );
    let kind = |cell: &Cell| {
        (
            cell.fg,
            cell.modifier,
            stroke(cell.symbol()).is_some(),
            cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED),
        )
    };
    for (row, cells) in screen.content.chunks(columns).enumerate() {
        let (mut x, y) = (MARGIN, MARGIN + row * CELL.1);
        for run in cells.chunk_by(|one, next| kind(one) == kind(next)) {
            let (wide, mut ink, has) =
                (run.len() * CELL.0, ink(&run[0]), |modifier| run[0].modifier.contains(modifier));
            let faint = if has(Modifier::DIM) { " opacity=\".55\"" } else { "" };
            let text =
                run.iter().map(Cell::symbol).collect::<String>().replace('&', "&amp;").replace('<', "&lt;");
            if has(Modifier::REVERSED) {
                write!(
                    svg,
                    "<rect x=\"{x}\" y=\"{y}\" width=\"{wide}\" height=\"{}\" fill=\"{ink}\"/>",
                    CELL.1
                )
                .unwrap();
                ink = PAPER;
            }
            if stroke(run[0].symbol()).is_some() {
                let steps = run
                    .iter()
                    .zip(0..)
                    .map(|(cell, at)| format!("M{} {y}{}", x + at * CELL.0, stroke(cell.symbol()).unwrap()));
                write!(
                    svg,
                    "<path d=\"{}\" fill=\"none\" stroke=\"{ink}\"{faint}/>",
                    steps.collect::<String>()
                )
                .unwrap();
            } else if !text.trim().is_empty() {
                let bold = if has(Modifier::BOLD) { " font-weight=\"bold\"" } else { "" };
                write!(svg, "<text x=\"{x}\" y=\"{}\" textLength=\"{wide}\" fill=\"{ink}\"{bold}{faint}>{text}</text>", y + 14).unwrap();
            }
            x += wide;
        }
        svg.push('\n');
    }
    svg + "</svg>\n"
}
