//! Reads JSON, with errors that give the line and the field of the fault.

use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JsonError {
    /// The line of the fault, counted from 1, if the fault is in one place.
    pub line: Option<usize>,
    /// The path to the faulty value, such as `party[0].name`. It is empty for a fault in the whole.
    pub field: String,
    pub message: String,
}

impl JsonError {
    /// An error that belongs to no one line or field.
    pub(crate) fn because(message: impl ToString) -> Self {
        Self { line: None, field: String::new(), message: message.to_string() }
    }
}

/// A fault that is further into a text than this is reported by its line alone, to save memory.
const MOST_BYTES_BEFORE_FIELD: usize = 8 << 20;

/// Reads one JSON value with nothing after it.
pub fn read_json<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T, JsonError> {
    serde_json::from_str(text).map_err(|error| located(&error, text))
}

/// Makes a JSON value. It goes by way of text, so that the type's serialiser is compiled for only one format.
pub fn to_json(value: &impl serde::Serialize) -> Value {
    parse_own_json(&to_json_text(value))
}

/// Writes one of the program's own types as compact JSON.
pub fn to_json_text(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).unwrap_or_else(not_json)
}

/// Parses text that `to_json_text` wrote.
pub fn parse_own_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(not_json)
}

fn not_json<T>(error: serde_json::Error) -> T {
    unreachable!("the program's own types are all JSON: {error}")
}

/// Rewrites TOML as JSON. Every type is read from that JSON, so its deserialiser is compiled for only one format.
pub fn toml_as_json(text: &str) -> Result<String, toml::de::Error> {
    let document = serde_transcode::Transcoder::new(toml::Deserializer::parse(text)?);
    // The transcoder's error has lost its place in the text, so a faulty file is read again to find that.
    serde_json::to_string(&document).or_else(|_| toml::from_str::<Value>(text).map(|value| value.to_string()))
}

/// Reads one of the program's own TOML files, which tests have shown to be sound.
pub fn read_built_in_toml<T: serde::de::DeserializeOwned>(text: &str) -> T {
    let json = toml_as_json(text).map_err(JsonError::because);
    json.and_then(|json| read_json(&json)).unwrap_or_else(|error| unreachable!("{error:?}"))
}

/// Moves the line number out of serde's message, and adds the field.
fn located(error: &serde_json::Error, text: &str) -> JsonError {
    let message = error.to_string();
    let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
    let line = error.line().max(1);
    let line_start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    // A fault of syntax is reported after its first character, and a fault of data after the whole token.
    let offset = (line_start + error.column()).saturating_sub(usize::from(!error.is_data()));
    let field = match text.split_at_checked(offset).filter(|_| offset < MOST_BYTES_BEFORE_FIELD) {
        Some((read, rest)) if error.is_data() && rest.trim_start().starts_with(':') => {
            open_field(&format!("{read}:"))
        }
        Some((read, _)) if error.is_data() => open_field(into_last_value(read, message)),
        Some((read, _)) => open_field(read),
        None => String::new(),
    };
    JsonError { line: Some(line), field, message: message.to_owned() }
}

/// Cuts back the text that was read before a fault of data, so that it ends inside the faulty value.
fn into_last_value<'a>(read: &'a str, message: &str) -> &'a str {
    let mut read = read.trim_end();
    // After the last value of an object or a list, the reader also takes the closing bracket.
    let is_about_whole =
        ["missing field", "invalid length", "duplicate key"].iter().any(|start| message.starts_with(start));
    if !is_about_whole {
        read = read.strip_suffix(['}', ']']).unwrap_or(read).trim_end();
    }
    read.strip_suffix(['"', '}', ']'])
        .unwrap_or_else(|| read.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "+-.".contains(c)))
}

/// The path of the value that is still open where some JSON breaks off. Finding it only after a fault keeps
/// the tracking of paths out of every type's deserialiser, where it would double the code.
fn open_field(start: &str) -> String {
    let broken = format!("{start}?");
    let fault =
        serde_path_to_error::deserialize::<_, Value>(&mut serde_json::Deserializer::from_str(&broken));
    // A path is "." for the whole value, and has "?" for a step that is unknown.
    fault.err().map(|fault| fault.path().to_string().trim_matches(['.', '?']).to_owned()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, serde::Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Room {
        name: String,
        #[serde(default)]
        exits: Vec<std::num::NonZeroU8>,
        door: Option<char>,
    }

    #[test]
    fn a_fault_names_its_line_and_field() {
        for (second_room, field) in [
            (r#"{"name": 7}"#, "[1].name"),
            (r#"{"name": ["é"], "door": "x"}"#, "[1].name"),
            (r#"{"name": "é", "door": "oak" }"#, "[1].door"),
            (r#"{"name": "é", "exits": [1, 0]}"#, "[1].exits[1]"),
            (r#"{"name": "é", "exits": [[1]]}"#, "[1].exits[0]"),
            (r#"{"name": "é", "exit" : []}"#, "[1].exit"),
            (r#"{"exits": [1]}"#, "[1]"),
            (r#"{"name": hall}"#, "[1].name"),
        ] {
            let text = format!("[{{\"name\": \"porch\"}},\n{second_room}]");
            let fault = read_json::<Vec<Room>>(&text).unwrap_err();
            assert_eq!((fault.line, fault.field.as_str()), (Some(2), field), "{second_room}");
        }
    }
}
