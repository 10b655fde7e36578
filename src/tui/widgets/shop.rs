//! A price list in groups, beside a basket and the purse.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{
    cursor::Cursor,
    text::{self, clip, fit, flow},
    text_input::TextInput,
};
use crate::{
    content::Money,
    engine::{Basket, OnSale, Stock},
    tui::Input,
    words::fold,
};

const UNUSABLE: &str = "Not for you";

pub struct Shop {
    stock: Stock,
    pub basket: Basket,
    /// It may begin with how many are wanted.
    filter: TextInput,
    /// Places in the stock. The first row, which pays, is not among them.
    shown: Vec<usize>,
    cursor: Cursor,
    refusal: Option<String>,
}

fn group(ware: &OnSale) -> &str {
    if ware.usable { &ware.group } else { UNUSABLE }
}

impl Shop {
    pub fn new(mut stock: Stock) -> Self {
        let groups = crate::words::distinct(stock.wares.iter().map(|ware| group(ware).to_owned()).collect());
        stock.wares.sort_by_cached_key(|ware| groups.iter().position(|name| name == group(ware)));
        let (basket, filter, cursor) = Default::default();
        Self { shown: (0..stock.wares.len()).collect(), stock, basket, filter, cursor, refusal: None }
    }

    fn wanted(&self) -> (i64, &str) {
        let typed = self.filter.text().trim_start();
        // "50 ft rope" is a name, and no count.
        let is_name = || self.stock.wares.iter().any(|ware| fold(&ware.name).starts_with(&fold(typed)));
        let counted =
            typed.split_once(' ').and_then(|(count, name)| Some((count.parse::<u16>().ok()?.into(), name)));
        counted.filter(|_| !is_name()).unwrap_or((1, typed))
    }

    fn narrow(&mut self) {
        let typed = fold(self.wanted().1);
        let rank = |ware: &OnSale| {
            let name = fold(&ware.name);
            [
                typed.is_empty() || name.starts_with(&typed),
                name.contains(&typed) || typed.starts_with(&name),
                fold(&ware.group).starts_with(&typed),
            ]
            .iter()
            .position(|fits| *fits)
        };
        let mut ranked: Vec<_> =
            self.stock.wares.iter().enumerate().filter_map(|(at, ware)| Some((rank(ware)?, at))).collect();
        ranked.sort_unstable();
        self.cursor.index = usize::from(!typed.is_empty() && !ranked.is_empty());
        self.shown = ranked.into_iter().map(|(_, at)| at).collect();
    }

    fn ware(&self, row: usize) -> Option<&OnSale> {
        self.stock.wares.get(*self.shown.get(row.checked_sub(1)?)?)
    }

    fn left(&self) -> Money {
        Money::cp(self.stock.purse.copper() - self.stock.total(&self.basket).copper())
    }

    fn shift(&mut self, by: i64) {
        let Some(name) = self.ware(self.cursor.index).map(|ware| ware.name.clone()) else { return };
        let price = self.stock.price(&name, by.max(0));
        if price > self.left() {
            self.refusal = Some(format!("That takes {price}, and you have {} left.", self.left()));
        } else {
            self.basket.shift(&name, by);
        }
    }

    fn next_group(&mut self) {
        let own = self.ware(self.cursor.index).map(group);
        let next = (self.cursor.index + 1..=self.shown.len()).find(|row| self.ware(*row).map(group) != own);
        self.cursor.index = next.unwrap_or(0);
    }

    pub fn is_typing(&self) -> bool {
        !self.filter.text().is_empty()
    }

    /// Returns the basket, once it is to be paid for.
    pub fn handle(&mut self, input: &Input) -> Option<Basket> {
        self.refusal = None;
        match input.code() {
            Some(KeyCode::Enter) if self.cursor.index == 0 && !self.is_typing() => {
                return Some(self.basket.clone());
            }
            Some(KeyCode::Enter) if self.is_typing() => {
                self.shift(self.wanted().0);
                if self.refusal.is_none() && self.cursor.index > 0 {
                    self.filter = TextInput::default();
                    self.narrow();
                }
            }
            Some(KeyCode::Enter | KeyCode::Right | KeyCode::Char('+')) => self.shift(1),
            Some(KeyCode::Left | KeyCode::Delete) => self.shift(-1),
            Some(KeyCode::Char('-')) if !self.is_typing() => self.shift(-1),
            Some(KeyCode::Tab) => self.next_group(),
            Some(KeyCode::Home) => self.cursor.index = 0,
            _ if input.is_ctrl('s') => return Some(self.basket.clone()),
            _ if self.cursor.steer(input, input.step(), self.shown.len() + 1) => {}
            _ if self.filter.handle(input) => self.narrow(),
            _ => {}
        }
        None
    }

    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        match self.cursor.index {
            0 => vec![("Enter", "pay"), ("↑↓", "move"), ("Tab", "next group")],
            _ => vec![("→", "add"), ("←", "put back"), ("Tab", "next group"), ("Ctrl-S", "pay")],
        }
    }

    fn row(&self, row: usize, width: usize) -> Vec<Span<'static>> {
        let Some(ware) = self.ware(row) else {
            let label = if self.basket.0.is_empty() {
                "Done".to_owned()
            } else {
                format!("Pay {}", self.stock.total(&self.basket))
            };
            return vec![label.bold()];
        };
        let heading = if self.ware(row - 1).map(group) == Some(group(ware)) { "" } else { group(ware) };
        let name = Span::from(fit(&ware.name, width.saturating_sub(27)));
        let price = Span::from(format!("{:>9}", ware.price.to_string()));
        let count =
            Some(self.basket.count(&ware.name)).filter(|count| *count > 0).map(|count| format!(" ×{count}"));
        let is_open = ware.usable && ware.price <= self.left();
        vec![
            if is_open { name } else { name.dim() },
            if is_open { price } else { price.dim() },
            fit(&count.unwrap_or_default(), 5).green().bold(),
            clip(heading, 11).fg(text::ACCENT),
        ]
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [left, right] =
            Layout::horizontal([Constraint::Length((area.width * 2 / 3).min(56)), Constraint::Max(40)])
                .areas(area);
        let [typing, list, about] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(left);
        self.filter.draw(
            frame,
            typing,
            "Shop > ".bold(),
            if self.is_typing() { "" } else { "type to find, as in: 2 oil" }.dim(),
        );
        let mut cursor = std::mem::take(&mut self.cursor);
        cursor.draw(frame, list, self.shown.len() + 1, |row| self.row(row, list.width.into()));
        self.cursor = cursor;
        let described = self
            .ware(self.cursor.index)
            .map_or("", |ware| if ware.usable { &ware.about } else { "You can carry it, but not use it." });
        let note = self.refusal.clone().map_or(described.to_owned().dim(), Stylize::red);
        text::draw(frame, about, flow([note], about.width));

        let inside = text::side_panel(frame, right);
        let width = usize::from(inside.width);
        let sum = |label: &str, money: Money| {
            format!("{}{money}", fit(label, width.saturating_sub(money.to_string().len() + 1)) + " ")
        };
        let mut lines = vec![Line::from(sum("Purse", self.stock.purse)), Line::from("Basket".bold())];
        let bought = self.basket.0.iter().map(|(name, count)| {
            let label = if count.get() > 1 { format!(" {name} ×{count}") } else { format!(" {name}") };
            let is_usable = self.stock.wares.iter().all(|ware| ware.usable || ware.name != *name);
            let line = Line::from(sum(
                &if is_usable { label } else { format!("{label} (can't use)") },
                self.stock.price(name, count.get()),
            ));
            if is_usable { line } else { line.red() }
        });
        lines.extend(
            bought.skip(self.basket.0.len().saturating_sub(usize::from(inside.height).saturating_sub(3))),
        );
        lines.push(sum("Left", self.left()).bold().yellow().into());
        text::draw(frame, inside, lines);
    }
}
