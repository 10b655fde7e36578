//! `tenfoot show` and `tenfoot generate`.

use anyhow::Result;
use serde_json::Value;

use super::arguments::{Format, Order};
use crate::{
    commands::party::creation::ADD,
    engine::{Action, Asking},
    game::Game,
    language::Request,
    model::{Id, Viewer},
    report::text,
};

/// Shown sheets are for handing round, so they never hold the referee's notes.
pub fn sheets(game: &dyn Game, ids: &[Id], format: Format) -> Result<String> {
    Ok(match format {
        Format::Markdown => game.handout(ids)?.markdown(),
        Format::Html => game.handout(ids)?.html(),
        Format::Csv => game.handout(ids)?.csv()?,
        Format::Json => {
            let view = game.view(Viewer::Referee);
            format!("{:#}\n", ids.iter().filter_map(|id| view.creature_json(*id)).collect::<Value>())
        }
        Format::Text => {
            let (table, referee) = (game.view(Viewer::Table), game.view(Viewer::Referee));
            let sheets = ids.iter().filter_map(|id| table.sheet(*id).or_else(|| referee.sheet(*id)));
            sheets.map(|sheet| text::sheet(&sheet)).collect::<Vec<_>>().join("\n\n")
        }
    })
}

pub fn campaign(game: &dyn Game, who: &str, format: Format) -> Result<String> {
    let viewer = if matches!(format, Format::Text | Format::Json) { Viewer::Referee } else { Viewer::Table };
    let advice =
        if viewer == Viewer::Referee { "" } else { " This format holds only what the players may see." };
    let ids = if who.is_empty() {
        Vec::new()
    } else {
        game.view(viewer).find(who).map_err(|miss| anyhow::anyhow!("{miss}{advice}"))?
    };
    let one = !who.contains(',') && !who.eq_ignore_ascii_case("party");
    Ok(match (&ids[..], format) {
        ([], Format::Json) => format!("{:#}\n", game.view(Viewer::Referee).json()),
        ([], Format::Text) => {
            let view = game.view(Viewer::Referee);
            text::overview(&view.overview(), |action| view.write(action))
        }
        ([id], Format::Json) if one => {
            format!("{:#}\n", game.view(Viewer::Referee).creature_json(*id).unwrap_or_default())
        }
        (ids, format) => sheets(game, ids, format)?,
    })
}

pub fn generate(order: &Order) -> Result<String> {
    let fields = [("race", &order.race), ("class", &order.class), ("level", &order.level)];
    let fields = fields.into_iter().filter_map(|(key, value)| Some((key, value.as_deref()?)));
    let request = Request::of(Action::new(ADD), Asking::Never).filled(fields);
    let empty = (order.rules.start)("", order.seed.unwrap_or_else(rand::random));
    let (game, ids) = empty.roll_up(&request, order.count.into())?;
    sheets(game.as_ref(), &ids, order.format)
}
