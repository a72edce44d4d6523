//! Imports run one way, in the two crates that are large enough to tangle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The layers of the rules crate, lowest first. Those that share a place do not import each other.
const LAYERS: &[&[&str]] = &[
    &["value"],
    &["mechanics"],
    &["state"],
    &["command"],
    &["refusal"],
    &["access"],
    &["view"],
    &["transaction"],
    &["effect"],
    &["adventure", "astral", "common", "referee", "spirit"],
    &["query"],
    &["engine"],
];

type Module = Vec<String>;

fn sources(folder: &Path, module: &Module, found: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let stem = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let child = [module.as_slice(), std::slice::from_ref(&stem)].concat();
        if path.is_dir() {
            sources(&path, &child, found);
        } else if path.extension().is_some_and(|it| it == "rs") && stem != "lib" {
            found.insert(if stem == "mod" { module.clone() } else { child }, fs::read_to_string(path).unwrap());
        }
    }
}

/// Each module of a crate, with the others that its `use` lines name. Naming one's own parent is left out.
fn imports(name: &str) -> BTreeMap<Module, BTreeSet<Module>> {
    let mut modules = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("crates").join(name).join("src"), &Vec::new(), &mut modules);
    let named = |module: &Module, path: &str| -> Vec<Module> {
        let (stem, items) = path.split_once('{').unwrap_or((path, ""));
        let words = |text: &str| {
            text.split([':', '}', ' ', '\n']).filter(|it| !it.is_empty()).map(str::to_owned).collect::<Module>()
        };
        let base = match words(stem).split_first() {
            Some((root, rest)) if root == "crate" => rest.to_vec(),
            Some((root, rest)) if root == "super" => [&module[..module.len() - 1], rest].concat(),
            _ => return Vec::new(),
        };
        let paths = items.split(',').map(|item| [base.clone(), words(item)].concat());
        let longest =
            |path: Module| (1..=path.len()).rev().map(|end| path[..end].to_vec()).find(|it| modules.contains_key(it));
        paths.filter_map(longest).filter(|other| !module.starts_with(other)).collect()
    };
    let uses = |module, source: &str| {
        source.split("\nuse ").skip(1).flat_map(|rest| named(module, rest.split(';').next().unwrap())).collect()
    };
    modules.iter().map(|(module, source)| (module.clone(), uses(module, source))).collect()
}

#[test]
fn no_layer_of_the_rules_imports_a_higher_one() {
    let height = |module: &Module| LAYERS.iter().position(|layer| layer.contains(&module[0].as_str())).unwrap();
    for (module, imported) in imports("rules") {
        for other in imported.iter().filter(|other| other[0] != module[0]) {
            assert!(height(other) < height(&module), "{module:?} imports {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for name in ["rules", "pages"] {
        let mut left = imports(name);
        assert!(left.values().map(BTreeSet::len).sum::<usize>() > left.len(), "few imports were found in {name}");
        while let Some(leaf) = left.iter().find(|(_, uses)| uses.iter().all(|it| !left.contains_key(it))) {
            left.remove(&leaf.0.clone());
        }
        assert!(left.is_empty(), "in {name}, these are in a circle or import one: {:?}", left.keys());
    }
}
