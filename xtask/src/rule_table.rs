//! Declares each newly marked rule in its homework's `rules!`, so that a signature is typed only once.

use anyhow::Result;

use crate::compile::Sources;
use crate::kit::Homework;

/// Returns whether the table gained a line. Those that it has are the author's, and stay as they are.
pub fn update(homework: &Homework, skeleton: &Sources) -> Result<bool> {
    let path = homework.folder().join("given/src/lib.rs");
    let Some(completed) = completed(&base::text::read(&path)?, skeleton) else { return Ok(false) };
    base::file::write_keeping_old(&path, completed)?;
    Ok(true)
}

/// `None` if `source` has no table, or one that lacks no rule.
fn completed(source: &str, skeleton: &Sources) -> Option<String> {
    let start = source.find("rules! {\n")?;
    let end_of_macro = start + source[start..].find("\n}")?;
    let end = start + source[start..end_of_macro].rfind('}')?;
    let table = &source[start..end];
    let mut lines = String::new();
    for (file, text) in skeleton.0.iter().filter(|(file, _)| !file.contains('/')) {
        for rule in marked_rules(file.trim_end_matches(".rs"), text).filter(|rule| !rule.is_in(table)) {
            lines += &format!("        \"{}\" {} = {}({};\n", rule.id, rule.id.replace('-', "_"), rule.path, rule.rest);
        }
    }
    (!lines.is_empty()).then(|| format!("{}\n{lines}    {}", source[..end].trim_end(), &source[end..]))
}

struct MarkedRule {
    id: String,
    /// The module and the function, as in `hops::next_hop`.
    path: String,
    /// The signature after its opening bracket, on one line.
    rest: String,
}

impl MarkedRule {
    /// A rule whose id or function has been renamed is there already, and `selfcheck` or the compiler says what differs.
    fn is_in(&self, table: &str) -> bool {
        table.contains(&format!("\"{}\"", self.id)) || table.contains(&format!(" {}(", self.path))
    }
}

/// The markers have made sure that every function of a skeleton begins a line with `pub fn`, and holds a `todo!`.
fn marked_rules<'a>(module: &'a str, skeleton: &'a str) -> impl Iterator<Item = MarkedRule> + 'a {
    let starts = skeleton.match_indices("pub fn ").filter(|(at, _)| *at == 0 || skeleton[..*at].ends_with('\n'));
    starts.filter_map(move |(at, keywords)| {
        let (signature, body) = skeleton[at + keywords.len()..].split_once("{\n")?;
        let (id, _) = body.split_once("todo!(\"")?.1.split_once('"')?;
        let (function, rest) = signature.split_once('(')?;
        // A `mut` before an argument's name is no part of the function's type.
        let words: Vec<_> = rest.split_whitespace().filter(|word| *word != "mut").collect();
        Some(MarkedRule {
            id: id.into(),
            path: format!("{module}::{function}"),
            rest: words.join(" ").replace(", )", ")"),
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const GLIDE: &str = "        \"glide\" glide = puck::glide(speed: f64) -> f64;\n";

    fn library(table: &str) -> String {
        format!("mod checks;\n\nauthoring::rules! {{\n    pub struct Rules {{{table}}}\n}}\n\npub struct Homework;\n")
    }

    fn skeleton(functions: &[(&str, &str)]) -> Sources {
        let text = |(id, signature): &(&str, &str)| format!("pub fn {signature} {{\n    todo!(\"{id}\")\n}}\n");
        Sources([("puck.rs".into(), functions.iter().map(text).collect())].into())
    }

    #[test]
    fn a_new_rule_is_declared_after_the_others() {
        let glide = ("glide", "glide(speed: f64) -> f64");
        let first = completed(&library(""), &skeleton(&[glide])).unwrap();
        assert_eq!(first, library(&format!("\n{GLIDE}    ")));

        let both = skeleton(&[("hit-wall", "hit(\n    mut at: [f64; 2],\n    walls: &mut [Wall],\n)"), glide]);
        let hit = "        \"hit-wall\" hit_wall = puck::hit(at: [f64; 2], walls: &mut [Wall]);\n";
        let second = completed(&first, &both).unwrap();
        assert_eq!(second, library(&format!("\n{GLIDE}{hit}    ")));
        assert_eq!(completed(&second, &both), None);
    }

    #[test]
    fn a_renamed_rule_is_not_declared_twice() {
        let source = library(&format!("\n{GLIDE}    "));
        for renamed in [("slide", "glide(speed: f64) -> f64"), ("glide", "slide(speed: f64) -> f64")] {
            assert_eq!(completed(&source, &skeleton(&[renamed])), None);
        }
    }
}
