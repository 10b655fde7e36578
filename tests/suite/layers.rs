//! The source is in layers: at the top as `docs/architecture.md` lists them, and inside each folder.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// In these, types refer to each other: a `Play` runs on `Rules`, whose methods take a `Play`.
const KNOTS: [&str; 6] = ["dice", "model", "engine", "forecast", "rules/m74", "rules/original"];

type Module = Vec<String>;

/// `a::{b, c::d}` is `a::b` and `a::c::d`.
fn flatten(tree: &str) -> Vec<Module> {
    let (mut paths, mut open, mut path) = (Vec::new(), vec![Module::new()], Module::new());
    for token in tree
        .replace("::", " ")
        .replace('{', " { ")
        .replace('}', " , } ")
        .replace(',', " , ")
        .split_whitespace()
        .chain([","])
    {
        match token {
            "{" => open.push(path.clone()),
            "}" => drop((open.pop(), std::mem::take(&mut path))),
            "," => paths.push(std::mem::replace(&mut path, open.last().unwrap().clone())),
            name => path.push(name.to_owned()),
        }
    }
    paths
}

/// What each module imports, by whole paths.
fn imports(path: &Path, module: &Module, found: &mut BTreeMap<Module, Vec<Module>>) {
    for entry in fs::read_dir(path).into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = if name == "mod" { module.clone() } else { [&module[..], &[name]].concat() };
        imports(&entry, &inner, found);
        let source = fs::read_to_string(&entry).unwrap_or_default();
        let uses = source.split("\nuse ").skip(1).chain(source.split("\npub use ").skip(1));
        let whole = |path: Module| match path.first()?.as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => Some([&inner[..inner.len() - 1], &path[1..]].concat()),
            _ => Some([&inner[..], &path].concat()),
        };
        let paths = uses.flat_map(|rest| flatten(rest.split(';').next().unwrap())).filter_map(whole);
        found.entry(inner.clone()).or_default().extend(paths);
    }
}

/// For each folder, which of its members use which.
fn uses() -> BTreeMap<String, BTreeSet<(String, String)>> {
    let mut found = BTreeMap::new();
    imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &Module::new(), &mut found);
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    for (user, path) in found.iter().flat_map(|(user, paths)| paths.iter().map(move |path| (user, path))) {
        let shared = user.iter().zip(path).take_while(|(one, other)| one == other).count();
        let (folder, Some(from), Some(name)) = (&user[..shared], user.get(shared), path.get(shared)) else {
            continue;
        };
        // A name that the folder passes on belongs to the member that defines it.
        let passed_on = found
            .get(folder)
            .into_iter()
            .flatten()
            .find(|path| path.starts_with(folder) && path.last() == Some(name));
        let to = passed_on.map_or(name, |path| &path[shared]);
        if to != from && found.contains_key(&[folder, std::slice::from_ref(to)].concat()) {
            uses.entry(folder.join("/")).or_default().insert((from.clone(), to.clone()));
        }
    }
    uses
}

#[test]
fn each_module_uses_only_those_above_it_in_the_architecture() {
    let text = include_str!("../../docs/architecture.md");
    let rows =
        text.lines().skip_while(|line| !line.starts_with("| `")).take_while(|line| line.starts_with('|'));
    let layers: Vec<_> =
        rows.flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2)).collect();
    let depth = |name: &str| {
        layers.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("{name} is not listed"))
    };
    assert!(uses()[""].len() > layers.len());
    for (from, to) in &uses()[""] {
        assert!(depth(from) > depth(to), "{from} uses {to}");
    }
}

#[test]
fn no_folder_has_a_circle_in_it() {
    let mut circles = uses();
    for edges in circles.values_mut() {
        // Peel off whatever uses nothing or is used by nothing. Only circles are left.
        for _ in 0..edges.len() {
            let all = edges.clone();
            edges.retain(|(from, to)| {
                all.iter().any(|edge| edge.0 == *to) && all.iter().any(|edge| edge.1 == *from)
            });
        }
    }
    circles.retain(|folder, edges| !edges.is_empty() && !KNOTS.contains(&folder.as_str()));
    assert!(circles.is_empty(), "{circles:?}");
}
