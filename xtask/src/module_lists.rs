//! Writes the lists of a homework's modules, so that a new rule, check or variant is only a new file.

use std::path::Path;

use anyhow::Result;

use crate::compile::Sources;
use crate::kit::Homework;

const RULES: &str = "mod rules {\n";
const BEGIN: &str = "// `cargo xtask sync` writes what follows, from the files in this folder.\n";
const END: &str = "// The end of what `cargo xtask sync` writes.\n";

/// A folder whose files each give a list of something, and the function by which they do.
struct Collection {
    function: &'static str,
    item: &'static str,
}

const CHECKS: Collection = Collection { function: "tasks", item: "grading::Task<crate::Rules>" };
const VARIANTS: Collection = Collection { function: "variants", item: "authoring::Variant<given::Rules>" };

/// Returns how many files changed. A list that lacks its markers is the author's own, and is left alone.
pub fn update(homework: &Homework, skeleton: &Sources) -> Result<usize> {
    let mut changed = 0;
    for package in [homework.folder(), homework.solution_folder()] {
        changed += replace_between(&package.join("src/main.rs"), RULES, "}\n", &skeleton.module_list())?;
    }
    let checks = homework.folder().join("given/src/checks");
    for (folder, collection) in [(checks, CHECKS), (homework.solution_folder().join("src/variants"), VARIANTS)] {
        if folder.join("mod.rs").exists() {
            changed += replace_between(&folder.join("mod.rs"), BEGIN, END, &collection.list(&Sources::read(&folder)?))?;
        }
    }
    Ok(changed)
}

impl Collection {
    fn list(&self, sources: &Sources) -> String {
        let Self { function, item } = self;
        let (mut declarations, mut calls) = (String::new(), String::new());
        for (file, text) in &sources.0 {
            let module = file.trim_end_matches(".rs").trim_end_matches("/mod");
            if module != "mod" && !module.contains('/') {
                declarations += &format!("mod {module};\n");
                if text.contains(&format!("pub fn {function}()")) {
                    calls += &format!("    all.extend({module}::{function}());\n");
                }
            }
        }
        let body =
            if calls.is_empty() { "Vec::new()".into() } else { format!("let mut all = Vec::new();\n{calls}    all") };
        format!("{declarations}\npub fn all() -> Vec<{item}> {{\n    {body}\n}}\n")
    }
}

/// Returns 1 if the file changed, and otherwise 0.
fn replace_between(path: &Path, begin: &str, end: &str, new: &str) -> Result<usize> {
    let text = base::text::read(path)?;
    let Some((before, rest)) = text.split_once(begin) else { return Ok(0) };
    let Some((old, after)) = rest.split_once(end) else { return Ok(0) };
    if old == new {
        return Ok(0);
    }
    base::file::write_keeping_old(path, [before, begin, new, end, after].concat())?;
    Ok(1)
}
