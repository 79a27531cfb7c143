//! Lists the mutants of a solution's rules with cargo-mutants, and builds one worker that holds them all.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::process::Command;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use authoring::rules::RuleInfo;
use base::Program;
use base::outline::Outline;
use serde::Deserialize;
use xtask::compile::{Rustc, Sources};
use xtask::kit::Homework;
use xtask::markers::function_lines;

pub struct Mutant {
    pub rule: RuleInfo,
    /// The line of the change, counted from 1.
    pub line: usize,
    /// That line as the mutant has it, with `«old → new»` at the change.
    pub change: String,
    /// The rule's function, changed, after the `use` lines of its file.
    code: String,
}

/// An entry of `cargo mutants --list --json`.
#[derive(Deserialize)]
struct Listed {
    file: String,
    span: Span,
    replacement: String,
}

#[derive(Deserialize)]
struct Span {
    start: Place,
    end: Place,
}

/// A place in a file, in lines and characters, counted from 1.
#[derive(Deserialize)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn offset_in(&self, text: &str) -> usize {
        let line: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        line + text[line..].chars().take(self.column - 1).map(char::len_utf8).sum::<usize>()
    }
}

pub fn list(homework: &Homework, outline: &Outline) -> Result<Vec<Mutant>> {
    let files = format!("{}/*.rs", homework.kit.shown(&homework.solution_rules()));
    let mut cargo = Command::new(xtask::cargo::program());
    cargo.current_dir(&homework.kit.root).args(["mutants", "--list", "--json", "--file", &files]);
    let output = cargo.args(["--package", &homework.solution_target().package]).output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "this needs `cargo install --locked cargo-mutants`. Cargo said:\n{errors}");
    let listed: Vec<Listed> = serde_json::from_slice(&output.stdout).context("cargo-mutants's list has changed")?;
    ensure!(!listed.is_empty(), "cargo-mutants found nothing in {files}");
    let sources = Sources::read(&homework.solution_rules())?;
    listed.iter().map(|listed| mutant(listed, &sources, outline)).collect()
}

fn mutant(Listed { file, span, replacement }: &Listed, sources: &Sources, outline: &Outline) -> Result<Mutant> {
    let (name, line) = (file.rsplit(['/', '\\']).next().unwrap_or(file), span.start.line);
    let text = sources.0.get(name).with_context(|| format!("{file} is not a rule file"))?;
    let holds_it = |rule: &&RuleInfo| {
        rule.file == name && function_lines(text, &rule.function).is_some_and(|lines| lines.contains(&(line - 1)))
    };
    let rule = outline.rules.iter().find(holds_it).with_context(|| format!("{file}:{line} is in no rule"))?.clone();

    let (start, end) = (span.start.offset_in(text), span.end.offset_in(text));
    let (before, old, after) = (&text[..start], &text[start..end], &text[end..]);
    let (left, right) = (before.rsplit('\n').next().unwrap_or(""), after.lines().next().unwrap_or(""));
    let change = format!("{left}«{} → {replacement}»{right}", if old.contains('\n') { "…" } else { old });
    let changed = format!("{before}{replacement}{after}");
    let function = function_lines(&changed, &rule.function).context("the mutant has lost its function")?;
    let uses = changed.lines().take_while(|line| !line.starts_with("///") && !line.starts_with("pub fn "));
    let lines: Vec<_> = uses.chain(changed.lines().take(function.end() + 1).skip(*function.start())).collect();
    Ok(Mutant { rule, line, change: change.trim().into(), code: lines.join("\n") })
}

/// The worker, and the indices of the mutants that compile. Named after an index, it runs that mutant.
pub fn build(homework: &Homework, mutants: &[Mutant]) -> Result<(Program, BTreeSet<usize>)> {
    let solution = Sources::read(&homework.solution_rules())?;
    let mut rustc = Rustc::new(homework, homework.kit.cache().join(&homework.id).join("mutants"))?;
    rustc.flags.push("--cap-lints=allow".into());
    // `Rustc` itself reports only the first few errors.
    let (messages, runner) = (Rc::new(RefCell::new(String::new())), rustc.runner);
    let kept = messages.clone();
    rustc.runner = Box::new(move |mut command| {
        // Each mutant runs for milliseconds, so optimising it would take far longer than it saves.
        command.arg("-Copt-level=0");
        runner(command).inspect(|(_, text)| kept.borrow_mut().clone_from(text))
    });

    let mut viable: BTreeSet<_> = (0..mutants.len()).collect();
    loop {
        let mut sources = solution.clone();
        sources
            .0
            .extend(viable.iter().map(|&index| (format!("mutant_{index}.rs"), module(&mutants[index], &solution))));
        rustc.main = main(&sources, &viable);
        let Err(errors) = rustc.link(&sources)? else { return Ok((Program::at(rustc.output()), viable)) };
        let blamed = blamed(&messages.borrow());
        if viable.is_disjoint(&blamed) {
            bail!("the mutants' worker does not compile:\n{errors}");
        }
        viable = &viable - &blamed;
    }
}

/// The mutants at which the compiler's errors point.
fn blamed(messages: &str) -> BTreeSet<usize> {
    let index = |line: &str| {
        let message: serde_json::Value = serde_json::from_str(line).ok()?;
        let (_, name) = message["rendered"].as_str().filter(|_| message["level"] == "error")?.split_once("mutant_")?;
        name.split_once(".rs")?.0.parse().ok()
    };
    messages.lines().filter_map(index).collect()
}

fn modules(sources: &Sources) -> impl Iterator<Item = &str> {
    sources.0.keys().map(|name| name.trim_end_matches(".rs"))
}

/// A module with its own `rules`, where one function hides the solution's, and so its own table.
fn module(Mutant { rule, code, .. }: &Mutant, solution: &Sources) -> String {
    let own = rule.file.trim_end_matches(".rs");
    let others = modules(solution).filter(|&name| name != own).collect::<Vec<_>>().join(", ");
    format!(
        "mod rules {{ pub use crate::rules::{{{others}}}; pub mod {own} {{\n{code}\npub use crate::rules::{own}::*; }} }}
        pub fn table() -> given::Rules {{ given::rule_table!() }}"
    )
}

fn main(sources: &Sources, viable: &BTreeSet<usize>) -> String {
    let modules: String = modules(sources).map(|name| format!("pub mod {name};\n")).collect();
    let arms: String = viable.iter().map(|index| format!("Ok({index}) => rules::mutant_{index}::table(),\n")).collect();
    format!(
        "mod rules {{ {modules} }}
        fn main() {{
            let name = std::env::current_exe().unwrap().file_stem().unwrap().to_string_lossy().parse::<usize>();
            given::serve(match name {{ {arms} _ => given::rule_table!() }}, Vec::new())
        }}"
    )
}
