//! The shop: a price list in groups, beside a basket and the purse.
//!
//! Row 0 of the list pays, and the rows after it are the goods. The shop only fills a `Basket`, which is the
//! answer to a question. Nothing is bought until the command that asked has finished.

use crossterm::event::KeyCode;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{
    cursor::Cursor,
    fitting::{self, clip, fit, wrap},
    render,
    text_input::TextInput,
};
use crate::{
    core::{
        content::Item,
        engine::{Basket, OnSale, Stock},
        game::View,
        language::quote_list_entry,
    },
    text::{self, CollectVec, SharedSort, fold},
    tui::Input,
    values::{
        Money, leading_count,
        refusal::{Refusal, refuse},
    },
};

/// The group for goods that this character cannot use.
const UNUSABLE: &str = "Not for you";

/// The stock on offer to one character, and what they have put in the basket.
pub struct Shop {
    stock: Stock,
    pub basket: Basket,
    /// The typed words, which narrow the list and are read as `buy` reads them.
    filter: TextInput,
    /// The indexes into the stock that match the typed words, best first. The row that pays has none.
    shown: Vec<usize>,
    cursor: Cursor,
    /// What Enter would add for the typed words, or why it would add nothing.
    explanation: Option<String>,
    pub refusal: Option<String>,
}

fn group(ware: &OnSale) -> &str {
    if ware.usable { &ware.group } else { UNUSABLE }
}

impl Shop {
    pub fn new(mut stock: Stock) -> Self {
        let groups = text::distinct(stock.wares.iter().map(|ware| group(ware).to_owned()).collect_vec());
        stock.wares.shared_sort_by_key(|ware| groups.iter().position(|name| name == group(ware)));
        let shown = (0..stock.wares.len()).collect_vec();
        Self {
            shown,
            stock,
            basket: Basket::default(),
            filter: TextInput::default(),
            cursor: Cursor::default(),
            explanation: None,
            refusal: None,
        }
    }

    /// Splits the typed words into any count that they begin with, and the start of a name.
    fn count_and_name(&self) -> (&str, &str) {
        let typed = self.filter.text().trim_start();
        // The 50 of "50 ft rope" is part of a name, and not a count.
        let is_name = self.stock.wares.iter().any(|ware| fold(&ware.name).starts_with(&fold(typed)));
        match leading_count(typed) {
            Some((_, name)) if !is_name => (typed.strip_suffix(name).unwrap_or_default(), name),
            _ => ("", typed),
        }
    }

    /// The stacks that Enter would add. A typed count is for the highlighted ware, even where the
    /// rest of the words are too few to name it.
    fn stacks_to_add(&self, view: &dyn View) -> Result<Vec<Item>, Refusal> {
        if self.filter.text().trim_start().starts_with('-') {
            refuse!("To put something back, type its name and press ←.");
        }
        let read = view.read_purchases(self.filter.text());
        let Some(ware) = self.on_row(self.cursor.index) else { return read.map(|_| Vec::new()) };
        let (count, _) = self.count_and_name();
        match (read, count) {
            (Ok(wares), _) if wares.iter().any(|stack| stack.base() == ware.name) => Ok(wares),
            (_, "") => Ok(vec![ware.bundle.clone()]),
            (_, count) => view.read_purchases(&format!("{count}{}", quote_list_entry(&ware.name))),
        }
    }

    fn apply_filter(&mut self, view: &dyn View) {
        let (_, name) = self.count_and_name();
        let typed = fold(name);
        let read = view.read_purchases(self.filter.text()).unwrap_or_default();
        let rank = |ware: &OnSale| {
            let name = fold(&ware.name);
            [
                read.iter().any(|stack| stack.base() == ware.name),
                name.starts_with(&typed),
                name.contains(&typed),
                fold(&ware.group).starts_with(&typed),
            ]
            .iter()
            .position(|fits| *fits)
        };
        let wares = self.stock.wares.iter().enumerate();
        let mut ranked = wares.filter_map(|(index, ware)| Some((rank(ware)?, index))).collect_vec();
        ranked.shared_sort();
        // The cursor goes to the best match, or to the row that pays if nothing is typed or matches.
        self.cursor.index = usize::from(!typed.is_empty() && !ranked.is_empty());
        self.shown = ranked.into_iter().map(|(_, index)| index).collect_vec();
    }

    /// The goods on a row of the list. Row 0, which pays, has none.
    fn on_row(&self, row: usize) -> Option<&OnSale> {
        self.stock.wares.get(*self.shown.get(row.checked_sub(1)?)?)
    }

    fn money_left(&self) -> Money {
        Money::cp((self.stock.purse.copper() - self.stock.total(&self.basket).copper()).max(0))
    }

    /// The basket with these wares added, and what they add to its price.
    fn basket_with(&self, wares: &[Item]) -> Result<(Basket, Money), Refusal> {
        let mut basket = self.basket.clone();
        for stack in wares {
            let name = stack.base();
            let Some(ware) = self.stock.ware(name) else { refuse!("The shop has no {name}.") };
            basket.add(ware, stack)?;
        }
        let extra = self.stock.total(&basket).copper() - self.stock.total(&self.basket).copper();
        Ok((basket, Money::cp(extra.max(0))))
    }

    fn add_wanted(&mut self, view: &dyn View) -> Result<(), Refusal> {
        let (basket, price) = self.basket_with(&self.stacks_to_add(view)?)?;
        if price > self.money_left() {
            refuse!("That takes {price}, and you have {} left.", self.money_left());
        }
        self.basket = basket;
        Ok(())
    }

    fn put_back_bundle(&mut self) -> Result<(), Refusal> {
        if let Some(ware) = self.on_row(self.cursor.index).cloned() {
            self.basket.put_back_bundle(&ware)?;
        }
        Ok(())
    }

    fn explain_typing(&self, view: &dyn View) -> Result<String, Refusal> {
        let wares = self.stacks_to_add(view)?;
        if wares.is_empty() {
            return Ok(String::new());
        }
        let (_, price) = self.basket_with(&wares)?;
        let names = wares.iter().map(Item::label);
        Ok(format!("Enter adds {} for {price}.", text::listed(names, "and")))
    }

    /// Whether words were typed for a ware that was then never added.
    fn has_unused_typing(&self) -> bool {
        self.is_typing()
            && self.on_row(self.cursor.index).is_none_or(|ware| self.basket.stack(ware).is_none())
    }

    fn clear_typing(&mut self, view: &dyn View) {
        self.filter = TextInput::default();
        self.apply_filter(view);
    }

    fn next_group(&mut self) {
        let current_group = self.on_row(self.cursor.index).map(group);
        let next = (self.cursor.index + 1..=self.shown.len())
            .find(|row| self.on_row(*row).map(group) != current_group);
        self.cursor.index = next.unwrap_or(0);
    }

    pub fn is_typing(&self) -> bool {
        !self.filter.text().is_empty()
    }

    /// Returns the basket, once it is to be paid for.
    pub fn handle(&mut self, input: &Input, view: &dyn View) -> Option<Basket> {
        let is_on_pay_row = self.cursor.index == 0 && !self.is_typing();
        let pays = input.is_ctrl('s') || (input.code() == Some(KeyCode::Enter) && is_on_pay_row);
        if pays && self.has_unused_typing() {
            self.refusal = Some("First press Enter to add that, or Esc to clear it.".into());
            return None;
        }
        if pays {
            return Some(self.basket.clone());
        }
        self.refusal = self.edit(input, view).err().map(|refusal| refusal.to_string());
        self.explanation =
            self.is_typing().then(|| self.explain_typing(view).unwrap_or_else(|refusal| refusal.to_string()));
        None
    }

    /// Handles an input that changes the basket, the cursor or the typed words.
    fn edit(&mut self, input: &Input, view: &dyn View) -> Result<(), Refusal> {
        let is_on_ware = self.cursor.index > 0;
        match input.code() {
            Some(KeyCode::Esc) => self.clear_typing(view),
            Some(KeyCode::Enter) if self.is_typing() => {
                self.add_wanted(view)?;
                if is_on_ware {
                    self.clear_typing(view);
                }
            }
            Some(KeyCode::Enter | KeyCode::Right) if is_on_ware => self.add_wanted(view)?,
            Some(KeyCode::Char('+')) if is_on_ware && !self.is_typing() => self.add_wanted(view)?,
            Some(KeyCode::Left | KeyCode::Delete) => self.put_back_bundle()?,
            Some(KeyCode::Char('-')) if is_on_ware && !self.is_typing() => self.put_back_bundle()?,
            Some(KeyCode::Tab) => self.next_group(),
            Some(KeyCode::Home) => self.cursor.index = 0,
            _ if self.cursor.handle_move(input, input.step(), self.shown.len() + 1) => {}
            _ if self.filter.handle(input) => self.apply_filter(view),
            _ => {}
        }
        Ok(())
    }

    pub fn hints(&self) -> Vec<(&'static str, &'static str)> {
        match self.cursor.index {
            0 => vec![("Enter", "pay"), ("↑↓", "move"), ("Tab", "next group")],
            _ => vec![("→", "add"), ("←", "put back"), ("Tab", "next group"), ("Ctrl-S", "pay")],
        }
    }

    fn row(&self, row: usize, width: usize) -> Vec<Span<'static>> {
        let Some(ware) = self.on_row(row) else {
            let label = if self.basket.0.is_empty() {
                "Done".to_owned()
            } else {
                format!("Pay {}", self.stock.total(&self.basket))
            };
            return vec![label.bold()];
        };
        let heading = if self.on_row(row - 1).map(group) == Some(group(ware)) { "" } else { group(ware) };
        // The arrow, the price, the count and the group's heading take 27 cells.
        let name = Span::from(fit(&ware.bundle.label(), width.saturating_sub(27)));
        let price = Span::from(format!("{:>9}", ware.price.to_string()));
        let count = self.basket.stack(ware).map(|stack| format!(" ×{}", stack.count));
        let can_buy_and_use = ware.usable && ware.price <= self.money_left();
        vec![
            if can_buy_and_use { name } else { name.dim() },
            if can_buy_and_use { price } else { price.dim() },
            fit(&count.unwrap_or_default(), 5).green().bold(),
            clip(heading, 11).fg(fitting::ACCENT),
        ]
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let [left, right] =
            Layout::horizontal([Constraint::Length((area.width * 2 / 3).min(56)), Constraint::Max(40)])
                .areas(area);
        let [typing, list, about] =
            Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(2)]).areas(left);
        let placeholder = if self.is_typing() { "" } else { "type to find, as in: 20 arrows" };
        self.filter.draw(frame, typing, "Shop > ".bold(), placeholder.dim());
        let mut cursor = std::mem::take(&mut self.cursor);
        cursor.draw(frame, list, self.shown.len() + 1, |row| self.row(row, list.width.into()));
        self.cursor = cursor;
        let described = self
            .on_row(self.cursor.index)
            .map_or("", |ware| if ware.usable { &ware.about } else { "You can carry it, but not use it." });
        let note = match (&self.refusal, &self.explanation) {
            (Some(refusal), _) => refusal.clone().red(),
            (None, Some(explanation)) => explanation.clone().into(),
            (None, None) => described.to_owned().dim(),
        };
        render::draw(frame, about, wrap([note], about.width));

        self.draw_basket(frame, right);
    }

    /// Draws the purse, as many of the basket's last lines as fit, and the money that would be left.
    fn draw_basket(&self, frame: &mut Frame, area: Rect) {
        let inside = render::side_panel(frame, area);
        let width = usize::from(inside.width);
        let priced_line = |label: &str, money: Money| {
            format!("{}{money}", fit(label, width.saturating_sub(money.to_string().len() + 1)) + " ")
        };
        let mut lines = vec![Line::from(priced_line("Purse", self.stock.purse)), Line::from("Basket".bold())];
        let bought = self.stock.contents(&self.basket).into_iter().map(|(ware, stack)| {
            let label = format!(" {}", stack.label());
            let label = if ware.usable { label } else { format!("{label} (can't use)") };
            let line = Line::from(priced_line(&label, self.stock.price(ware, &stack)));
            if ware.usable { line } else { line.red() }
        });
        lines.extend(
            bought.skip(self.basket.0.len().saturating_sub(usize::from(inside.height).saturating_sub(3))),
        );
        lines.push(priced_line("Left", self.money_left()).bold().yellow().into());
        render::draw(frame, inside, lines);
    }
}
