//! Looks for the solutions' text, and the seed, in what students would receive.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use aho_corasick::AhoCorasick;
use anyhow::{Result, bail, ensure};
use xtask::commands::sync;
use xtask::kit::{Homework, Kit};

use super::Contents;
use crate::{files, seed};

/// Fewer characters than this, white space aside, occur in any code. Shorter lines are joined with those that follow.
const TELLING: usize = 36;
/// The fewest characters that count when they are the whole of a short answer.
const TELLING_WHOLE: usize = 20;
/// A shorter seed would be found by chance among the snapshots' digits.
const TELLING_SEED: u64 = 1_000_000_000_000;

/// What must not be released: the answers of every homework whose solution is still secret.
pub struct Secrets {
    finder: AhoCorasick,
    /// What each of its patterns is part of.
    owners: Vec<String>,
    /// Each secret rule, after its homework.
    rules: Vec<(String, String)>,
    /// The files of these are exempt.
    released: BTreeSet<String>,
}

/// Layout, and the marks of comments and quotations, hide nothing from a reader.
fn squeezed(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace() && !"/#>`!;".contains(*c)).collect()
}

fn fragments(answer: &[String]) -> Vec<String> {
    let lines: Vec<_> = answer.iter().filter(|line| !line.starts_with("//")).map(|line| squeezed(line)).collect();
    let from = |first: usize| {
        (first + 1..=lines.len()).map(|end| lines[first..end].concat()).find(|text| text.len() >= TELLING)
    };
    (0..lines.len()).filter_map(from).chain(Some(lines.concat()).filter(|whole| whole.len() >= TELLING_WHOLE)).collect()
}

impl Secrets {
    pub fn of(kit: &Kit, released: &BTreeSet<String>) -> Result<Self> {
        let (mut patterns, mut owners, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        for homework in
            kit.homeworks()?.iter().filter(|homework| homework.has_solution() && !released.contains(&homework.id))
        {
            for (rule, answer) in sync::generate(homework)?.answers {
                patterns.extend(fragments(&answer));
                owners.resize(patterns.len(), format!("the answer to {}'s `{rule}`", homework.id));
                rules.push((homework.id.clone(), rule));
            }
        }
        patterns.extend(
            seed::read(&seed::course_file(kit))?.filter(|seed| *seed >= TELLING_SEED).map(|seed| seed.to_string()),
        );
        owners.resize(patterns.len(), "the secret seed".into());
        Ok(Self { finder: AhoCorasick::new(patterns)?, owners, rules, released: released.clone() })
    }

    /// Each secret in a file, with its line.
    fn found_in(&self, bytes: &[u8]) -> Vec<(usize, &str)> {
        let (mut text, mut ends) = (String::new(), Vec::new());
        for line in base::text::decode(bytes).lines() {
            text += &squeezed(line);
            ends.push(text.len());
        }
        let line_of = |start: usize| ends.partition_point(|&end| end <= start) + 1;
        self.finder
            .find_iter(&text)
            .map(|found| (line_of(found.start()), self.owners[found.pattern()].as_str()))
            .collect()
    }

    fn is_exempt(&self, name: &str) -> bool {
        self.released.iter().any(|id| name.starts_with(&format!("solutions/{id}/")))
    }

    fn refuse<B: AsRef<[u8]>>(&self, files: impl Iterator<Item = Result<(String, B)>>) -> Result<()> {
        let mut leaks = Vec::new();
        for file in files {
            let (name, bytes) = file?;
            if !self.is_exempt(&name) {
                leaks.extend(
                    self.found_in(bytes.as_ref())
                        .iter()
                        .map(|(line, owner)| format!("\n  {name}:{line}: holds part of {owner}")),
                );
            }
        }
        ensure!(leaks.is_empty(), "students would see what they must not:{}", leaks.concat());
        Ok(())
    }

    pub fn refuse_in(&self, contents: &Contents) -> Result<()> {
        self.refuse(contents.iter().map(|(name, bytes)| Ok((name.clone(), bytes))))
    }

    /// Looks through what else is in the students' repository: the instructor's own files, and its history.
    pub fn refuse_in_folder(&self, folder: &Path, contents: &Contents) -> Result<()> {
        if !folder.exists() {
            return Ok(());
        }
        let present = files::walk(folder, |name| !matches!(name, ".git" | "target" | ".noether" | ".replaced"))?;
        let own = present.into_iter().map(|(name, path)| Ok((name, files::read(&path)?)));
        self.refuse(own.filter(|file| !matches!(file, Ok((name, bytes)) if contents.get(name) == Some(bytes))))?;
        if folder.join(".git").exists() {
            let mut git = Command::new("git");
            let log =
                git.current_dir(folder).args(["log", "--all", "--format=", "--name-only", "--", "solutions"]).output();
            let Some(log) = log.ok().filter(|log| log.status.success()) else {
                bail!("git could not show the history of {}", folder.display())
            };
            let names = String::from_utf8_lossy(&log.stdout);
            if let Some(name) =
                names.lines().find(|name| !name.is_empty() && *name != "solutions/README.md" && !self.is_exempt(name))
            {
                bail!("the git history of {} holds {name}; release into a new repository", folder.display());
            }
        }
        Ok(())
    }

    /// A sentence for each released solution that answers a task elsewhere, by its text or by its rule's name.
    pub fn given_away(&self, kit: &Kit, released: &BTreeSet<String>) -> Result<BTreeSet<String>> {
        let mut warnings = BTreeSet::new();
        for homework in released.iter().map(|id| Homework { kit: kit.clone(), id: id.clone() }) {
            for (rule, answer) in sync::generate(&homework)?.answers {
                let is_alike = |other: &str| {
                    [(&*rule, other), (other, &*rule)].iter().any(|(a, b)| format!("-{a}-").contains(&format!("-{b}-")))
                };
                let alike = self
                    .rules
                    .iter()
                    .filter(|(_, other)| is_alike(other))
                    .map(|(id, other)| format!("the answer to {id}'s `{other}`"));
                let shared = self.found_in(answer.join("\n").as_bytes()).into_iter().map(|(_, owner)| owner.to_owned());
                warnings.extend(
                    alike.chain(shared).map(|owner| format!("{}'s `{rule}` may give away {owner}", homework.id)),
                );
            }
        }
        Ok(warnings)
    }
}
