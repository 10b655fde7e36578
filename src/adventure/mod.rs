//! Finds the places, stat lines and tables in a referee's own files. Nothing here knows of a campaign.

mod files;
pub mod reader;

pub use files::{Adventure, AdventureFiles, PlaceName, PlaceRef, TableName, TableRef};
