//! Declares each newly marked rule in its homework's `rules!`, so that a signature is typed only once.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::compile::Sources;
use crate::kit::Homework;
use crate::syntax::KEYWORDS;

/// Returns whether the table gained a line. Those that it has are the author's, so a stale one is only pointed out.
pub fn update(homework: &Homework, skeleton: &Sources) -> Result<bool> {
    let path = homework.folder().join("given/src/lib.rs");
    let (source, rules) = (base::text::read(&path)?, marked_rules(skeleton));
    for note in stale_lines(&source, &rules) {
        eprintln!("{}: {note}", homework.kit.shown(&path));
    }
    let Some(completed) = completed(&source, &rules)? else { return Ok(false) };
    base::file::write_keeping_old(&path, completed)?;
    Ok(true)
}

/// From the name of the macro to the table's closing brace.
fn find_table(source: &str) -> Option<Range<usize>> {
    let start = source.find("rules! {\n")?;
    let end_of_macro = start + source[start..].find("\n}")?;
    Some(start..start + source[start..end_of_macro].rfind('}')?)
}

/// `None` if `source` has no table, or one that lacks no rule.
fn completed(source: &str, rules: &[MarkedRule]) -> Result<Option<String>> {
    let Some(table) = find_table(source) else { return Ok(None) };
    let mut lines = String::new();
    for rule in rules.iter().filter(|rule| !rule.is_in(&source[table.clone()])) {
        rule.require_plain_signature()?;
        lines += &format!("        \"{}\" {} = {};\n", rule.id, rule.method(), rule.declaration());
    }
    let (before, after) = source.split_at(table.end);
    Ok((!lines.is_empty()).then(|| format!("{}\n{lines}    {after}", before.trim_end())))
}

/// A note on each line whose rule is gone, or now has another name or signature.
fn stale_lines(source: &str, rules: &[MarkedRule]) -> Vec<String> {
    let squeezed = |code: &str| code.replace(char::is_whitespace, "").replace(",)", ")");
    let table = without_comments(&source[find_table(source).unwrap_or_default()]);
    // Between its quotes lie the ids, and each is followed by the rest of its line.
    let pieces: Vec<_> = table.split('"').skip(1).collect();
    let mut notes = Vec::new();
    for line in pieces.chunks_exact(2) {
        let (id, rest) = (line[0], line[1]);
        match rules.iter().find(|rule| rule.id == id).map(MarkedRule::declaration) {
            None => notes.push(format!("no marker names `{id}` any more; correct its line, or delete it")),
            Some(wanted) if !squeezed(rest).contains(&squeezed(&format!("={wanted};"))) => {
                notes.push(format!("the line for `{id}` should now end in `= {wanted};`"));
            }
            Some(_) => {}
        }
    }
    notes
}

struct MarkedRule {
    id: String,
    module: String,
    function: String,
    /// The signature after its opening bracket, on one line.
    rest: String,
}

impl MarkedRule {
    /// A rule whose id or function has been renamed is there already.
    fn is_in(&self, table: &str) -> bool {
        table.contains(&format!("\"{}\"", self.id)) || table.contains(&format!(" {}::{}(", self.module, self.function))
    }

    /// The id in Rust's spelling or, if that is no name in Rust, the function's own.
    fn method(&self) -> String {
        let name = self.id.replace('-', "_");
        let is_name = name.starts_with(char::is_alphabetic) && !KEYWORDS.contains(&name.as_str());
        if is_name { name } else { self.function.clone() }
    }

    fn declaration(&self) -> String {
        format!("{}::{}({}", self.module, self.function, self.rest)
    }

    /// The table holds function pointers, and its methods pass each argument on by name.
    fn require_plain_signature(&self) -> Result<()> {
        let (id, rest) = (&self.id, &self.rest);
        let is_generic = self.function.contains('<') || rest.contains("impl ");
        ensure!(!is_generic, "the rule `{id}` cannot be generic or name a lifetime; take a function as `&dyn Fn`");
        let has_pattern = ["): ", "]: ", "}: "].iter().any(|end| rest.contains(end));
        ensure!(!has_pattern, "each argument of the rule `{id}` must be a plain name; take it apart in the body");
        Ok(())
    }
}

/// The markers have made sure that every function of a skeleton begins a line with `pub fn`, and holds a `todo!`.
fn marked_rules(skeleton: &Sources) -> Vec<MarkedRule> {
    let mut rules = Vec::new();
    for (file, text) in skeleton.0.iter().filter(|(file, _)| !file.contains('/')) {
        let code = format!("\n{}", without_comments(text));
        rules.extend(code.split("\npub fn ").skip(1).filter_map(|function| parse(file, function)));
    }
    rules
}

/// `code` is what follows a `pub fn`.
fn parse(file: &str, code: &str) -> Option<MarkedRule> {
    let (signature, body) = code.split_once("{\n")?;
    let (id, _) = body.split_once("todo!(\"")?.1.split_once('"')?;
    let (function, rest) = signature.split_once('(')?;
    // A `mut` before an argument's name is no part of the function's type.
    let words: Vec<_> = rest.split_whitespace().filter(|word| *word != "mut").collect();
    let (module, rest) = (file.trim_end_matches(".rs").into(), words.join(" ").replace(", )", ")"));
    Some(MarkedRule { id: id.into(), module, function: function.into(), rest })
}

fn without_comments(code: &str) -> String {
    code.lines().flat_map(|line| [line.split("//").next().unwrap_or_default().trim_end(), "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const GLIDE: &str = "        \"glide\" glide = puck::glide(speed: f64) -> f64;\n";

    fn library(lines: &str) -> String {
        let table = if lines.is_empty() { String::new() } else { format!("\n{lines}    ") };
        format!("mod checks;\n\nauthoring::rules! {{\n    pub struct Rules {{{table}}}\n}}\n\npub struct Homework;\n")
    }

    fn rules(functions: &[(&str, &str)]) -> Vec<MarkedRule> {
        let text = |(id, signature): &(&str, &str)| format!("pub fn {signature} {{\n    todo!(\"{id}\")\n}}\n");
        marked_rules(&Sources([("puck.rs".into(), functions.iter().map(text).collect())].into()))
    }

    #[test]
    fn a_new_rule_is_declared_after_the_others() {
        let glide = ("glide", "glide(speed: f64) -> f64");
        assert_eq!(completed(&library(""), &rules(&[glide])).unwrap(), Some(library(GLIDE)));

        let both =
            rules(&[("hit-wall", "hit(\n    mut at: [f64; 2], // in metres {\n    walls: &mut [Wall],\n)"), glide]);
        let whole =
            library(&format!("{GLIDE}        \"hit-wall\" hit_wall = puck::hit(at: [f64; 2], walls: &mut [Wall]);\n"));
        assert_eq!(completed(&library(GLIDE), &both).unwrap().unwrap(), whole);
        assert_eq!((completed(&whole, &both).unwrap(), stale_lines(&whole, &both)), (None, Vec::new()));
    }

    #[test]
    fn an_id_that_is_no_name_in_rust_gives_way_to_the_functions() {
        let found = rules(&[("2d-step", "step_2d()"), ("move", "move_puck()")]);
        assert_eq!(Vec::from_iter(found.iter().map(MarkedRule::method)), ["step_2d", "move_puck"]);
    }

    #[test]
    fn a_signature_that_the_table_cannot_hold_is_refused() {
        for (signature, cause) in [
            ("f(g: impl Fn(f64) -> f64)", "&dyn Fn"),
            ("f<G: Fn(f64)>(g: G)", "generic"),
            ("f((x, y): (f64, f64))", "a plain name"),
        ] {
            assert!(completed(&library(""), &rules(&[("f", signature)])).unwrap_err().to_string().contains(cause));
        }
    }

    #[test]
    fn a_changed_rule_is_pointed_out_and_not_declared_twice() {
        for (changed, note) in [
            (("slide", "glide(speed: f64) -> f64"), "no marker names `glide`"),
            (("glide", "slide(speed: f64) -> f64"), "`= puck::slide(speed: f64) -> f64;`"),
            (("glide", "glide(speed: f64)"), "`= puck::glide(speed: f64);`"),
        ] {
            assert_eq!(completed(&library(GLIDE), &rules(&[changed])).unwrap(), None);
            assert!(stale_lines(&library(GLIDE), &rules(&[changed])).concat().contains(note));
        }
    }
}
