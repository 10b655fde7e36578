//! Works out the JSON patch between two states. A patch's size follows the change, and not the state.

use json_patch::{
    AddOperation, PatchOperation, RemoveOperation, ReplaceOperation,
    jsonptr::{PointerBuf, Token},
};
use serde_json::Value;

/// Adds the steps that turn `from` into `to` at `path`. `None` stands for a value that is not there.
///
/// json-patch's own diff compares lists by position, so losing the first entry rewrites all the rest.
pub(super) fn compare(
    path: &PointerBuf,
    from: Option<&Value>,
    to: Option<&Value>,
    steps: &mut Vec<PatchOperation>,
) {
    let mut compare_child = |token: Token, from: Option<&Value>, to: Option<&Value>| {
        if from != to {
            compare(&path.with_trailing_token(token), from, to, steps);
        }
    };
    match (from, to) {
        (Some(Value::Object(from)), Some(Value::Object(to))) => {
            for key in from.keys().chain(to.keys().filter(|key| !from.contains_key(*key))) {
                compare_child(Token::new(key.as_str()), from.get(key), to.get(key));
            }
        }
        (Some(Value::Array(from)), Some(Value::Array(to))) => {
            // The elements that both lists end with are left alone, and the rest are compared by position.
            let same_end = from.iter().rev().zip(to.iter().rev()).take_while(|(from, to)| from == to).count();
            let from = &from[..from.len() - same_end];
            let to = &to[..to.len() - same_end];
            for (index, element) in to.iter().enumerate() {
                compare_child(index.into(), from.get(index), Some(element));
            }
            // Each removal moves the later elements down, so all are removed at the same index.
            for removed in from.iter().skip(to.len()) {
                compare_child(to.len().into(), Some(removed), None);
            }
        }
        (_, None) => steps.push(PatchOperation::Remove(RemoveOperation { path: path.clone() })),
        (None, Some(to)) => {
            steps.push(PatchOperation::Add(AddOperation { path: path.clone(), value: to.clone() }))
        }
        (_, Some(to)) if from == Some(to) => {}
        (_, Some(to)) => {
            steps.push(PatchOperation::Replace(ReplaceOperation { path: path.clone(), value: to.clone() }))
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn diff(from: &Value, to: &Value) -> Vec<PatchOperation> {
        let mut steps = Vec::new();
        compare(&PointerBuf::new(), Some(from), Some(to), &mut steps);
        steps
    }

    #[test]
    fn a_patch_leads_from_any_state_to_any_other() {
        let states = [
            json!({}),
            json!({ "a/b~": [1, 2, 3], "c": { "d": null } }),
            json!({ "a/b~": [0, 1, 9, 2, 3], "c": [] }),
            json!({ "a/b~": [3], "c": [[1], { "e": 2 }] }),
            json!({ "a/b~": [1, 2, 3, 3], "c": [[1, 1], { "e": 3 }, 4] }),
        ];
        for (from, to) in states.iter().flat_map(|from| states.iter().map(move |to| (from, to))) {
            let mut state = from.clone();
            json_patch::patch(&mut state, &diff(from, to)).unwrap();
            assert_eq!(state, *to);
        }
    }

    #[test]
    fn one_entry_gone_from_a_long_list_is_one_step() {
        let (long, shorter): (Value, Value) = ((0..1_000).collect(), (1..1_000).collect());
        assert_eq!((diff(&long, &shorter).len(), diff(&shorter, &long).len()), (1, 1));
    }
}
