//! A referee's own files go in, and places, stat lines and tables come out. Nothing here knows of a campaign.

mod files;
pub mod reader;

pub use files::{Adventure, AdventureFiles, PlaceName, PlaceRef, TableName, TableRef};
