//! Recognises a rule that fails only because it was confined. Running it unconfined to make sure is not an option.

use base::report::{CheckResult, Report, Status};
use xtask::compile::Sources;
use xtask::compile::modules::Modules;

/// How Rust reports a call that confinement refused, or something of the student's own machine that is absent here.
const REFUSALS: [&str; 6] =
    ["Os { code:", "(os error ", "NotPresent", "environment variable not found", "SIGXFSZ", "scratch folder"];

/// Calls whose refusal a rule may have passed over, and then gone wrong.
const READS: [&str; 6] = ["fs::read", "read_to_string", "File::open", "env::var", "Command::new", "net::"];
/// Calls whose refusal can only stop a rule.
const WRITES: [&str; 4] = ["fs::", "File::create", "File::options", "OpenOptions"];

/// A sentence for each rule that may score more at home.
pub fn suspected(report: &Report, sources: &Sources) -> Vec<String> {
    report.by_rule().filter_map(|checks| checks.iter().find_map(|check| suspicion(check, sources))).collect()
}

fn suspicion(check: &CheckResult, sources: &Sources) -> Option<String> {
    let (rule, crashed) = (&check.rule, check.status == Status::Crash);
    let finding = check.message.lines().next().unwrap_or_default();
    if crashed && REFUSALS.iter().any(|sign| finding.contains(sign)) {
        return Some(format!(
            "`{rule}` fails only because it was confined, and may be right: it reaches for something outside its scratch folder"
        ));
    }
    if !matches!(check.status, Status::Fail | Status::Crash | Status::Timeout) {
        return None;
    }
    let code = code_behind(check, sources)?;
    let call = READS.iter().chain(WRITES.iter().filter(|_| crashed)).find(|call| code.contains(**call))?;
    Some(format!("`{rule}` may fail only because it was confined: its code uses `{}`", call.trim_end_matches(':')))
}

/// The file that a check points at, and the modules that it uses, without their line comments.
fn code_behind(check: &CheckResult, sources: &Sources) -> Option<String> {
    let (_, file) = check.location.as_ref()?.file.split_once("/rules/")?;
    let roots = Sources([(file.to_owned(), sources.0.get(file)?.clone())].into());
    let files = Modules::resolve(roots, |name| Ok(sources.0.get(name).cloned())).ok()?.files;
    Some(files.0.values().flat_map(|text| text.lines()).filter_map(|line| line.split("//").next()).collect())
}
