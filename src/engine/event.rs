//! What an action reports.

use serde::{Deserialize, Serialize};

use crate::{
    bounded::{Amount, is_default},
    content::Money,
    dice::Expr,
    model::{Id, Opposition, Status, Viewer},
    words::keywords,
};

keywords! {
    /// What a recap files an event under.
    Topic "topic" {
        Fight = "fight",
        Xp = "xp",
        Level = "level",
        Loot = "loot",
        Death = "death",
        Note = "note",
        Newcomer = "newcomer",
        /// Harm that a night's rest will not mend.
        Maiming = "maiming",
        /// One of the party is out of the fight, and may yet live.
        Down = "down",
        /// Worth telling afterwards, as a Gruesome Chop is.
        Deed = "deed",
        Spending = "spending",
        /// Treasure, or something of a cache's, was sold.
        Sale = "sale",
        /// Goods or money changed hands, and so were not spent.
        Handover = "handover",
        /// Something that the referee must not miss.
        Warning = "warning",
    }
}

/// One sentence of the journal, in the referee's words. Players never see `detail`, so that is
/// where arithmetic and monsters' figures go.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub detail: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// What the players were told, where that differs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub told: Option<String>,
    /// The creatures and caches that it names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub about: Vec<Id>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub topic: Option<Topic>,
    /// What each of those whom it is about has earned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub xp: Option<Amount>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub gist: Option<Gist>,
    /// Where one action holds several deeds, what this one leaves its doer with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaves: Option<Worth>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worth {
    pub gold: Money,
    pub xp: Amount,
}

/// What an event says, in the parts that the referee's screen sets in columns. Players never get it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gist {
    Swing {
        by: String,
        at: String,
        landing: Landing,
    },
    Harm {
        to: String,
        amount: Amount,
        left: Left,
    },
    Healing {
        to: String,
        amount: Amount,
        left: Left,
    },
    Save {
        by: String,
        passed: bool,
    },
    Condition {
        on: String,
        what: String,
    },
    /// It only adds up the events before it.
    Total,
}

keywords! { Landing "result" { Miss = "misses", Hit = "hits", Critical = "crits" } }

/// How a creature is left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Left {
    pub hp: Amount,
    pub max_hp: Amount,
    pub status: Status,
    /// Such as lost STR, once the HP are gone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<String>,
}

impl Event {
    pub fn new(text: String) -> Self {
        Self {
            text,
            detail: String::new(),
            secret: false,
            told: None,
            about: Vec::new(),
            topic: None,
            xp: None,
            gist: None,
            leaves: None,
        }
    }

    pub fn for_referee(text: String) -> Self {
        Self { secret: true, ..Self::new(text) }
    }

    /// Something about the campaign's files, which only the referee needs.
    pub fn warning(text: String) -> Self {
        Self { topic: Some(Topic::Warning), ..Self::for_referee(text) }
    }

    /// What an undo or a redo says.
    pub fn taken_back(is_undo: bool, headline: &str) -> Self {
        Self::new(format!("{}: {headline}", if is_undo { "Undone" } else { "Redone" }))
    }

    /// As much of it as the viewer may know.
    pub fn seen_by(&self, viewer: Viewer) -> Option<Self> {
        let told =
            || Self { topic: self.topic, ..Self::new(self.told.as_ref().unwrap_or(&self.text).clone()) };
        if viewer == Viewer::Referee { Some(self.clone()) } else { (!self.secret).then(told) }
    }

    /// Whether the referee must not miss it.
    pub fn is_urgent(&self) -> bool {
        let earns_level = self.topic == Some(Topic::Xp) && self.xp.is_none();
        earns_level
            || matches!(
                self.topic,
                Some(Topic::Warning | Topic::Down | Topic::Death | Topic::Maiming | Topic::Level)
            )
    }

    pub fn detail(&mut self, detail: impl ToString) -> &mut Self {
        let detail = detail.to_string();
        if !self.detail.is_empty() && !detail.is_empty() {
            self.detail += "; ";
        }
        self.detail += &detail;
        self
    }

    pub fn secret(&mut self) -> &mut Self {
        self.secret_if(true)
    }

    pub fn secret_if(&mut self, secret: bool) -> &mut Self {
        self.secret |= secret;
        self
    }

    pub fn gist(&mut self, gist: Gist) -> &mut Self {
        self.gist = Some(gist);
        self
    }

    pub fn topic(&mut self, topic: Topic) -> &mut Self {
        self.topic = Some(topic);
        self
    }
}

impl std::fmt::Display for Event {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.detail.is_empty() {
            f.write_str(&self.text)
        } else {
            write!(f, "{} ({})", self.text, self.detail)
        }
    }
}

/// What a command needs from beyond the pure rules: the journal, or time to work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FollowUp {
    Undo,
    Redo,
    /// Take back this action alone.
    Retract(i64),
    /// Put a line in this action's place. It is read against the campaign as it was then.
    Amend(i64, String),
    /// Show the recap of this play session.
    Recap(i64),
    /// Explain this holder's money and XP.
    History(Id),
    /// Something to read, which is not for the journal.
    Text(String),
    /// The text of the place that the party has entered.
    Place(String),
    Odds(Expr),
    /// Forecast a fight with these foes, or the rest of this one if there are none.
    Forecast(Vec<Opposition>),
}
