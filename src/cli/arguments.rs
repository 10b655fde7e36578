//! What the shell accepts.

use std::path::PathBuf;

use clap::{
    Args, Parser, Subcommand, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser, TypedValueParser},
};

use crate::game::{RULE_SETS, RuleSet};

const EXAMPLES: &str = "\
Examples:
  tenfoot                               Open the last campaign full screen
  tenfoot demo                          Try a sample campaign
  tenfoot new Barrow                    Start a campaign
  tenfoot do \"add Brom dwarf fighter\" \"damage Brom 1d6\"
  tenfoot show Brom
  tenfoot generate -n 4 --level 3
  tenfoot roll 4d6kh3";

#[derive(Parser)]
#[command(name = "tenfoot", version, about, after_help = EXAMPLES)]
pub struct Cli {
    /// Use this campaign instead of the current one
    #[arg(long, global = true, value_name = "NAME")]
    pub campaign: Option<String>,
    /// Keep campaigns in this folder
    #[arg(long, global = true, env = "TENFOOT_DATA_DIR", value_name = "DIR", value_parser = clap::builder::OsStringValueParser::new().map(PathBuf::from))]
    pub data_dir: Option<PathBuf>,
    #[command(subcommand)]
    pub action: Option<Action>,
}

fn rule_set() -> impl TypedValueParser<Value = RuleSet> {
    let ids = RULE_SETS.map(|rules| PossibleValue::new(rules.id).help(rules.name));
    PossibleValuesParser::new(ids).try_map(|id| RuleSet::find(&id.to_lowercase()).ok_or("unknown rule set"))
}

#[derive(Subcommand)]
pub enum Action {
    /// Open a scratch copy of a sample campaign
    Demo {
        #[arg(long, default_value = RULE_SETS[0].id, ignore_case = true, value_parser = rule_set())]
        rules: RuleSet,
    },
    /// Start a campaign and make it the current one
    New {
        #[arg(required = true)]
        name: Vec<String>,
        #[arg(long, default_value = RULE_SETS[0].id, ignore_case = true, value_parser = rule_set())]
        rules: RuleSet,
        /// Fix the campaign's dice
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// List campaigns and where they are stored
    List,
    /// Run table commands, all or nothing
    Do {
        /// One command for each argument, or - to read them from standard input
        #[arg(required = true, value_name = "LINE")]
        lines: Vec<String>,
    },
    /// Print the party, or someone's sheet
    Show {
        who: Vec<String>,
        #[arg(long, value_enum, default_value_t, ignore_case = true)]
        format: Format,
    },
    /// Print complete characters, with no campaign
    Generate(Order),
    /// Roll dice
    Roll {
        #[command(flatten)]
        dice: Dice,
        #[arg(long)]
        json: bool,
    },
    /// Show the players' read-only screen
    Watch,
    /// Write the whole campaign, or one character, to a file
    Export {
        file: PathBuf,
        /// Write only this character
        #[arg(long, value_name = "WHO")]
        character: Option<String>,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Read a campaign as a new one, or a character into the current one
    Import {
        file: PathBuf,
        /// Give the campaign or the character this name
        #[arg(long)]
        name: Option<String>,
    },
    /// List backups, or bring one back
    Restore {
        /// The backup's number in the list
        number: Option<usize>,
    },
}

#[derive(Args)]
pub struct Dice {
    /// Such as 3d6x10 or 4d6kh3
    #[arg(allow_hyphen_values = true)]
    dice: String,
    /// The rest of the dice, if they have spaces, or a comment
    #[arg(allow_negative_numbers = true)]
    more: Vec<String>,
}

impl Dice {
    pub fn line(&self) -> String {
        format!("{} {}", self.dice, self.more.join(" "))
    }
}

#[derive(Args)]
pub struct Order {
    /// How many, up to 1000
    #[arg(short = 'n', long, default_value_t = 1, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    pub count: u16,
    #[arg(long, default_value = RULE_SETS[0].id, ignore_case = true, value_parser = rule_set())]
    pub rules: RuleSet,
    #[arg(long)]
    pub race: Option<String>,
    #[arg(long)]
    pub class: Option<String>,
    #[arg(long)]
    pub level: Option<String>,
    /// The same seed gives the same characters
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    pub format: Format,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}
