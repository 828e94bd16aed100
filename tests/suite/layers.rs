//! Holds the tree and its imports to the design in `docs/code.md`.

use crate::support::path;
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const LANGUAGES: [&str; 3] = ["domino", "hanoi", "cards"];

type Module = Vec<String>;

/// Each module's code without its tests and comments.
fn modules(folder: &Path, name: &[String], found: &mut BTreeMap<Module, String>) {
    for entry in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let stem = entry.file_stem().unwrap().to_str().unwrap().to_string();
        let module = if ["mod", "lib"].contains(&&*stem) {
            name.to_vec()
        } else {
            [name, std::slice::from_ref(&stem)].concat()
        };
        if ["tests", "testing", "main"].contains(&&*stem) {
        } else if entry.is_dir() {
            modules(&entry, &module, found);
        } else {
            let source = fs::read_to_string(&entry).unwrap();
            let code = source
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .lines();
            found.insert(
                module,
                code.filter(|line| !line.trim_start().starts_with("//"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            );
        }
    }
}

/// The paths that a `use` tree or a plain path names, each as its segments.
fn paths(text: &str, prefix: &[String], found: &mut Vec<Module>) -> usize {
    let mut path = prefix.to_vec();
    let mut at = 0;
    loop {
        at += text[at..].len() - text[at..].trim_start().len();
        if text[at..].starts_with('{') {
            while !text[at..].starts_with('}') {
                at += 1 + paths(&text[at + 1..], &path, found);
                at += text[at..].find([',', '}']).unwrap();
            }
            return at + 1;
        }
        let length = text[at..]
            .find(|c: char| !c.is_alphanumeric() && c != '_')
            .unwrap_or(0);
        match &text[at..at + length] {
            "" => return at,
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            segment => path.push(segment.into()),
        }
        at += length;
        if !text[at..].starts_with("::") {
            found.push(path);
            return at;
        }
        at += 2;
    }
}

/// The modules that some code names by `crate` or `super`, and the children that it uses.
fn imports(module: &Module, code: &str, all: &BTreeMap<Module, String>) -> BTreeSet<Module> {
    let mut named = Vec::new();
    let children = all
        .keys()
        .filter(|other| other.len() == module.len() + 1 && other.starts_with(module));
    for start in ["crate", "super"]
        .into_iter()
        .chain(children.map(|child| child.last().unwrap().as_str()))
    {
        for (at, _) in code.match_indices(&format!("{start}::")) {
            if !code[..at].ends_with(|c: char| c.is_alphanumeric() || "_:".contains(c)) {
                paths(&code[at..], module, &mut named);
            }
        }
    }
    let defining = |path: &Module| {
        (1..=path.len())
            .rev()
            .map(|length| path[..length].to_vec())
            .find(|prefix| all.contains_key(prefix))
    };
    named
        .iter()
        .filter_map(defining)
        .filter(|other| other != module)
        .collect()
}

/// The layers of a language. Each may import those that it lists, and `text` and `report` unless it is a
/// `model` or a `design`.
const LAYERS: [(&str, &[&str]); 10] = [
    ("model", &[]),
    ("design", &["model"]),
    ("syntax", &["model"]),
    ("formula", &["model"]),
    ("analysis", &["model", "syntax", "formula"]),
    ("render", &["model", "syntax", "formula", "analysis"]),
    (
        "diagnostics",
        &["model", "design", "syntax", "formula", "analysis", "render"],
    ),
    (
        "commands",
        &[
            "model",
            "design",
            "syntax",
            "formula",
            "analysis",
            "render",
            "diagnostics",
        ],
    ),
    (
        "grading",
        &["model", "syntax", "analysis", "render", "diagnostics"],
    ),
    (
        "ide",
        &[
            "model",
            "design",
            "syntax",
            "formula",
            "analysis",
            "render",
            "diagnostics",
            "commands",
        ],
    ),
];

fn may_import(from: &[&str], to: &[&str]) -> bool {
    let is_shared = ["lazy", "monitor", "text", "report"].contains(&to[0]);
    match from {
        ["lazy" | "monitor"] => false,
        ["text", ..] => to[0] == "text",
        ["report", ..] => is_shared,
        ["part_files"] => is_shared || to == ["domino"],
        ["languages", ..] => is_shared || to[0] == "languages" || LANGUAGES.contains(&to[0]),
        ["cli"] => true,
        ["cli", ..] => to[0] != "server",
        ["server", ..] => to[0] != "cli",
        [language] => is_shared || to[0] == *language,
        [language, layer, ..] => {
            let (_, below) = LAYERS
                .iter()
                .find(|(name, _)| name == layer)
                .unwrap_or_else(|| panic!("{from:?} is in no layer"));
            match to {
                [same, other, ..] if same == language => other == layer || below.contains(other),
                _ if *layer == "model" => false,
                _ if *layer == "design" => to == ["monitor"] || to == ["lazy"],
                _ => is_shared,
            }
        }
        [] => unreachable!(),
    }
}

#[test]
fn the_tree_has_the_folders_of_the_design() {
    for (folder, expected) in [
        (
            "src",
            "cards cli domino hanoi languages report server testing text",
        ),
        (
            "src/domino",
            "analysis commands design diagnostics formula ide model render syntax",
        ),
        (
            "src/domino/design/synthesis",
            "from_netlist from_parts from_stages from_table layout shrink",
        ),
        (
            "src/hanoi",
            "analysis diagnostics grading ide model render syntax",
        ),
        ("src/hanoi/syntax", "declared extract guess native"),
    ] {
        let entries = fs::read_dir(path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let mut folders: Vec<String> = entries
            .filter(|entry| entry.is_dir() && !entry.ends_with("tests"))
            .map(|entry| entry.file_name().unwrap().to_str().unwrap().into())
            .collect();
        folders.sort();
        assert_eq!(folders.join(" "), expected);
    }
}

#[test]
fn no_shell_downcasts_an_analysis() {
    let mut all = BTreeMap::new();
    modules(&path("src"), &[], &mut all);
    for (module, code) in all {
        assert!(!code.contains("any::Any"), "{module:?}");
    }
}

fn all_imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let mut all = BTreeMap::new();
    modules(&path("src"), &[], &mut all);
    all.iter()
        .filter(|(module, _)| !module.is_empty())
        .map(|(module, code)| (module.clone(), imports(module, code, &all)))
        .collect()
}

#[test]
fn no_layer_imports_what_it_must_not() {
    let segments = |module: &Module| {
        module
            .iter()
            .map(|segment| &*segment.clone().leak())
            .collect::<Vec<&str>>()
    };
    let imports = all_imports();
    let mut wrong = Vec::new();
    assert!(imports.values().map(BTreeSet::len).sum::<usize>() > 400);
    for (module, other) in imports
        .iter()
        .flat_map(|(module, others)| others.iter().map(move |other| (module, other)))
    {
        if !may_import(&segments(module), &segments(other)) {
            wrong.push(format!("{module:?} imports {other:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(
        !may_import(&["domino", "model", "board"], &["text"])
            && !may_import(&["cards", "ide"], &["hanoi", "model"])
    );
}

#[test]
fn no_two_files_import_each_other() {
    let imports = all_imports();
    for (module, others) in &imports {
        assert!(
            others.iter().all(|other| !imports[other].contains(module)),
            "{module:?} and one of {others:?}"
        );
    }
}

#[test]
fn only_the_edges_know_of_the_protocol_the_terminal_and_files() {
    let mut all = BTreeMap::new();
    modules(&path("src"), &[], &mut all);
    for (module, code) in all.iter().filter(|(module, _)| {
        module
            .first()
            .is_some_and(|top| !["cli", "server", "part_files"].contains(&top.as_str()))
    }) {
        let is_model = module
            .get(1)
            .is_some_and(|layer| layer == "model" || layer == "design");
        let foreign = ["tower_lsp", "clap", "std::fs", "anstream"]
            .into_iter()
            .chain(is_model.then_some("serde"));
        assert_eq!(
            foreign
                .filter(|name| code.contains(name))
                .collect::<Vec<_>>(),
            [""; 0],
            "{module:?}"
        );
    }
}

#[test]
fn no_two_typescript_files_import_each_other() {
    let mut imports = BTreeSet::new();
    let files = ignore::Walk::new(path("editors")).map(|entry| entry.unwrap().into_path());
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "ts")) {
        let source = fs::read_to_string(&file).unwrap();
        let names = source.split("from \".").skip(1);
        for name in names.filter_map(|rest| rest.split('"').next()) {
            let other = file.with_file_name(format!(".{name}.ts"));
            imports.insert((file.canonicalize().unwrap(), other.canonicalize().unwrap()));
        }
    }
    assert!(
        imports
            .iter()
            .any(|(file, _)| file.ends_with("drawing/mode.ts"))
    );
    assert!(imports.len() > 10);
    assert_eq!(
        imports
            .iter()
            .find(|(from, to)| imports.contains(&(to.clone(), from.clone()))),
        None
    );
}
