//! Turns rustc's JSON messages into text, with a plain hint where there is one.

use base::text::printable;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};

use super::hints::{OWN_ASSET, OWN_MODULE, hint_for};

/// Later errors are mostly echoes of the first.
const MAX_ERRORS: usize = 4;
const MAX_CHARACTERS: usize = 3000;

fn parse(messages: &str, level: DiagnosticLevel) -> impl Iterator<Item = Diagnostic> {
    let is_count = |text: &str| text.starts_with("aborting due to") || text.ends_with(" emitted");
    let parsed = messages.lines().filter_map(|line| serde_json::from_str::<Diagnostic>(line).ok());
    parsed.filter(move |diagnostic| diagnostic.level == level && !is_count(&diagnostic.message))
}

/// Whether an error is about a module's file, or an import, that was not found.
fn is_unresolved(error: &Diagnostic) -> bool {
    has_code(error, &["E0583", "E0432"])
}

fn has_code(error: &Diagnostic, codes: &[&str]) -> bool {
    error.code.as_ref().is_some_and(|code| codes.contains(&code.code.as_str()))
}

/// The file and the line that an error points at.
fn line_of(error: &Diagnostic) -> Option<(String, usize)> {
    error.spans.iter().find(|span| span.is_primary).map(|span| (span.file_name.clone(), span.line_start))
}

fn text_of(diagnostic: &Diagnostic) -> String {
    let rendered = diagnostic.rendered.as_ref().unwrap_or(&diagnostic.message);
    printable(rendered.trim_end()).chars().take(MAX_CHARACTERS).collect()
}

pub fn warnings(messages: &str) -> String {
    parse(messages, DiagnosticLevel::Warning).map(|warning| text_of(&warning) + "\n\n").collect()
}

/// A project declares its modules as any Rust program does, so there the compiler's own advice on them stands.
pub fn errors(messages: &str, is_project: bool) -> String {
    let mut errors: Vec<_> = parse(messages, DiagnosticLevel::Error).collect();
    // What comes from a missing module has no type, which draws false errors wherever it is used.
    if errors.iter().any(is_unresolved) {
        errors.retain(is_unresolved);
    }
    // A misspelt name has no type either, so the compiler guesses one and then objects to its own guess.
    let misspelt: Vec<_> = errors.iter().filter(|error| has_code(error, &["E0425"])).filter_map(line_of).collect();
    errors.retain(|error| !has_code(error, &["E0277"]) || line_of(error).is_none_or(|line| !misspelt.contains(&line)));
    let mut errors: Vec<_> = errors.iter().map(|error| Explained::of(error, is_project)).collect();
    if errors.is_empty() {
        let plain: Vec<_> = messages.lines().filter(|line| !line.starts_with('{')).take(20).collect();
        return printable(plain.join("\n").trim());
    }
    // Where the parser has lost its way, other errors on that line, and rules that seem to be missing, are only echoes.
    if let Some(first) = errors.iter().position(|error| error.is_of_syntax) {
        let (line, mut index) = (errors[first].line.clone(), 0);
        errors.retain(|error| {
            index += 1;
            index == first + 1 || error.line != line && !error.text.contains("rule_table")
        });
    }
    errors.dedup_by(|later, first| later.hint.is_some() && (later.hint, &later.line) == (first.hint, &first.line));
    let mut shown: Vec<_> = errors.iter().take(MAX_ERRORS).map(Explained::to_text).collect();
    if errors.len() > MAX_ERRORS {
        shown.push(format!("… and {} more errors", errors.len() - MAX_ERRORS));
    }
    shown.join("\n\n")
}

struct Explained {
    text: String,
    /// The line of code that the error points at.
    line: String,
    hint: Option<&'static str>,
    is_of_syntax: bool,
}

impl Explained {
    fn of(error: &Diagnostic, is_project: bool) -> Self {
        let primary = error.spans.iter().filter(|span| span.is_primary).flat_map(|span| &span.text);
        let line: String = primary.filter_map(|line| line.text.split("//").next()).collect();
        let text = text_of(error);
        // The list of every type that does support an operator helps nobody here.
        let text = before(&text, &["help: the following other types"]);
        let is_of_syntax =
            error.code.is_none() && ["expected", "Rust has no"].iter().any(|start| error.message.starts_with(start));
        let hint = match hint_for(text, &line) {
            Some(OWN_MODULE) if is_project => line.contains("include_").then_some(OWN_ASSET),
            hint => hint,
        };
        Self { hint, text: text.into(), line, is_of_syntax }
    }

    fn to_text(&self) -> String {
        match self.hint {
            // Where there is a hint, the compiler's own guesses mostly lead away from it.
            Some(hint) => format!("{}\nHint: {hint}", before(&self.text, &["\nhelp:", "= help:", "\nnote:"])),
            None => self.text.clone(),
        }
    }
}

/// The text up to the first of the `marks`, without the margin that leads to it.
fn before<'a>(text: &'a str, marks: &[&str]) -> &'a str {
    let end = marks.iter().filter_map(|mark| text.find(mark)).min().unwrap_or(text.len());
    text[..end].trim_end_matches([' ', '\n', '|', '='])
}
