//! Finds a student's own modules. Home, `submit` and staff all come through here, so they build the same files.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};

use super::Sources;
use super::references::{Declaration, RULES_DEPTH, References};

/// The file in a `rules` folder whose `#[path]` attributes give modules other names than their files have.
pub const NAMES: &str = "mod.rs";
const MAX_FILES: usize = 100;

/// The files that some rule files need, themselves included.
#[derive(Debug, Default)]
pub struct Modules {
    pub files: Sources,
    /// The student's own modules that lie beside the rule files: each name, with its file.
    pub siblings: BTreeMap<String, String>,
}

/// A file that has yet to be read for references.
struct Visit {
    file: String,
    /// Where the files of the modules that it declares lie.
    folder: String,
    depth: usize,
    /// Whether its parent imports all of `rules`, which it can then import in turn.
    inherits_rules: bool,
}

impl Modules {
    /// Follows references from `roots`. `load` gives the text of a file in the `rules` folder, if there is one.
    pub fn resolve(roots: Sources, mut load: impl FnMut(&str) -> Result<Option<String>>) -> Result<Self> {
        let names = load(NAMES)?.unwrap_or_default();
        let renamed: BTreeMap<_, _> = renamings(&names).collect();
        let mut visits: Vec<_> = roots.0.keys().map(|file| Visit::of(file, RULES_DEPTH + 1, false)).collect();
        let mut modules = Self { files: roots.clone(), siblings: BTreeMap::new() };
        let mut seen: BTreeSet<_> = roots.0.keys().cloned().collect();

        while let Some(visit) = visits.pop() {
            let references = References::of(&modules.files.0[&visit.file], visit.depth);
            let sees_rules = references.imports_rules || visit.inherits_rules;
            let mut found = Vec::new();
            for Declaration { name, path, within } in &references.declarations {
                let beside = if path.is_some() && within.is_empty() { folder_of(&visit.file) } else { &visit.folder };
                let folder = [beside, &within.join("/")].join("/");
                if let Some(file) = modules.add_module(&folder, name, path.as_ref(), &mut load)? {
                    found.push(Visit {
                        inherits_rules: sees_rules,
                        ..Visit::of(&file, visit.depth + within.len() + 1, path.is_some())
                    });
                }
            }
            for path in &references.included {
                if let Some(file) = modules.add_file(folder_of(&visit.file), path, &mut load)? {
                    found.push(Visit { inherits_rules: sees_rules, ..Visit::of(&file, visit.depth, true) });
                }
            }
            let is_own = |name: &&String| references.declarations.iter().any(|declared| declared.name == **name);
            let imported = references.path_names.iter().filter(|name| sees_rules && !is_own(name));
            for name in references.from_rules.iter().chain(imported) {
                if roots.0.contains_key(&format!("{name}.rs")) {
                    continue;
                }
                if let Some(file) = modules.add_module("", name, renamed.get(name), &mut load)? {
                    found.push(Visit::of(&file, RULES_DEPTH + 1, renamed.contains_key(name)));
                    modules.siblings.insert(name.clone(), file);
                }
            }
            visits.extend(found.into_iter().filter(|visit| seen.insert(visit.file.clone())));
        }
        if modules.siblings.keys().any(|name| renamed.contains_key(name)) {
            modules.files.0.insert(NAMES.into(), names);
        }
        Ok(modules)
    }

    /// Adds the file that rustc would take for the module `name` in `folder`, and returns it.
    fn add_module(
        &mut self,
        folder: &str,
        name: &str,
        path: Option<&String>,
        load: &mut impl FnMut(&str) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        let candidates = path.map_or(vec![format!("{name}.rs"), format!("{name}/mod.rs")], |path| vec![path.clone()]);
        for candidate in candidates {
            if let Some(file) = self.add_file(folder, &candidate, load)? {
                return Ok(Some(file));
            }
        }
        Ok(None)
    }

    fn add_file(
        &mut self,
        folder: &str,
        path: &str,
        load: &mut impl FnMut(&str) -> Result<Option<String>>,
    ) -> Result<Option<String>> {
        let Some(file) = within_rules(folder, path) else { return Ok(None) };
        if !self.files.0.contains_key(&file) {
            let Some(text) = load(&file)? else { return Ok(None) };
            self.files.0.insert(file.clone(), text);
            ensure!(self.files.0.len() <= MAX_FILES, "the rules use more than {MAX_FILES} files");
        }
        Ok(Some(file))
    }
}

impl Visit {
    fn of(file: &str, depth: usize, has_path_attribute: bool) -> Self {
        let owns_its_folder = has_path_attribute || file.ends_with("/mod.rs");
        let folder = if owns_its_folder { folder_of(file) } else { file.trim_end_matches(".rs") };
        Self { file: file.into(), folder: folder.into(), depth, inherits_rules: false }
    }
}

fn folder_of(file: &str) -> &str {
    file.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// `path` from `folder`, as a path within `rules`. `None` if it leads outside, or is one that some system refuses.
fn within_rules(folder: &str, path: &str) -> Option<String> {
    let mut parts = vec!["rules"];
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    let file = parts.join("/").strip_prefix("rules/")?.to_owned();
    let is_unportable = file.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c));
    let is_hidden = parts.iter().any(|part| part.starts_with('.'));
    let is_usable = file.ends_with(".rs") && file.len() < 200 && !path.starts_with('/') && !is_unportable && !is_hidden;
    is_usable.then_some(file)
}

fn renamings(names: &str) -> impl Iterator<Item = (String, String)> {
    let declarations = References::of(names, RULES_DEPTH).declarations.into_iter();
    declarations.filter_map(|declared| Some((declared.name, declared.path?)))
}

/// The contents of a [`NAMES`] file for the `#[path]` attributes in a student's `main.rs`, which is never built.
pub fn names_in(main: &str) -> Option<String> {
    let line = |Declaration { name, path, within }: Declaration| {
        let file = within_rules(&format!("../{}", within.join("/")), &path?)?;
        Some(format!("#[path = \"{file}\"]\npub mod r#{name};\n"))
    };
    let names: String = References::of(main, 0).declarations.into_iter().filter_map(line).collect();
    (!names.is_empty()).then_some(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OTHERS: &str = "helper.rs mine.rs my-utils.rs maths/mod.rs maths/deep.rs rule/child.rs table.rs mod.rs";

    /// The files that `rule.rs` needs when it holds `text`.
    fn needed_by(text: &str) -> String {
        let load = |file: &str| {
            let text = match file {
                "mod.rs" => names_in("mod rules { #[path = \"my-utils.rs\"] pub mod utils; }").unwrap(),
                "maths/mod.rs" => "pub mod deep;".into(),
                "rule/child.rs" => "use super::helper; use super::super::mine;".into(),
                _ => String::new(),
            };
            Ok(OTHERS.split(' ').any(|other| other == file).then_some(text))
        };
        let roots = Sources([("rule.rs".into(), text.into())].into());
        let files = Modules::resolve(roots, load).unwrap().files.0.into_keys();
        files.filter(|file| file != "rule.rs").collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_way_of_naming_a_module_finds_its_file() {
        for (text, files) in [
            ("use super::{helpers, mine};", "mine.rs"),
            ("use super::{helpers::{a, helper}, mine as m};", "mine.rs"),
            ("use super::*; fn f() { mine::same(1.0); }", "mine.rs"),
            ("use crate::rules::*; use mine as m;", "mine.rs"),
            ("use super::{self as all}; fn f() { all::mine::same(1.0); }", "mine.rs"),
            ("fn f() { println!(\"{}\", crate :: rules :: mine :: X); }", "mine.rs"),
            ("mod inner { use super::super::mine; }", "mine.rs"),
            ("use super::maths::deep;", "maths/deep.rs maths/mod.rs"),
            ("#[path = \"my-utils.rs\"] #[allow(unused)] pub(crate) mod utils;", "my-utils.rs"),
            ("#[path = r\"../rules/./mine.rs\"] mod own;", "mine.rs"),
            ("use super::utils;", "mod.rs my-utils.rs"),
            ("mod child;", "mine.rs rule/child.rs"),
            ("const T: [f64; 2] = include!(\"table.rs\");", "table.rs"),
        ] {
            assert_eq!(needed_by(text), files, "{text}");
        }
    }

    #[test]
    fn a_name_that_is_no_reference_finds_nothing() {
        for text in [
            "use super::helpers;",
            "// use super::helper;\n/* mod mine; */ const S: &str = \"super::helper\";",
            "use super::*; fn f(helper: f64) -> f64 { let mine: f64 = helper; mine }",
            "mod tests { use super::helper; }",
            "fn f() { helper::g(); given::mine::g(); }",
            "#[path = \"../mine.rs\"] mod a; #[path = \"/mine.rs\"] mod b;",
        ] {
            assert_eq!(needed_by(text), "", "{text}");
        }
    }

    #[test]
    fn deep_nesting_does_not_overflow_the_stack() {
        assert_eq!(needed_by(&format!("{}crate::mine::X{}", "(".repeat(100_000), ")".repeat(100_000))), "mine.rs");
    }
}
