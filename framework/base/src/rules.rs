//! The names of rules, and of the other versions of them that staff keep.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub id: &'static str,
    pub module: &'static str,
    pub function: &'static str,
}

/// A [`Rule`] as other processes see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RuleInfo {
    pub id: String,
    /// The file's name within `rules/`.
    pub file: String,
    pub function: String,
}

impl From<&Rule> for RuleInfo {
    fn from(rule: &Rule) -> Self {
        Self { id: rule.id.into(), file: format!("{}.rs", rule.module), function: rule.function.into() }
    }
}

/// Describes a known mistake, or a correct answer written differently.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct VariantInfo {
    pub rule: String,
    /// A mistake's name completes "Your numbers match a known mistake: …".
    pub name: String,
    /// The idea to revisit, never the answer. `None` for a correct answer.
    pub nudge: Option<String>,
}

/// Replaces one entry of a worker's table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Swap {
    pub rule: String,
    /// A [`VariantInfo`]'s name, or `None` to leave the rule unwritten.
    pub variant: Option<String>,
}

/// What stands for no variant on the command line and in a playlist.
pub const UNWRITTEN: &str = "unwritten";

impl std::fmt::Display for Swap {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.rule, self.variant.as_deref().unwrap_or(UNWRITTEN))
    }
}

impl std::str::FromStr for Swap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (rule, version) = text.split_once('=').ok_or(format!("write RULE=VERSION, as in `step={UNWRITTEN}`"))?;
        let variant = Some(version.trim().to_owned()).filter(|name| !name.eq_ignore_ascii_case(UNWRITTEN));
        Ok(Self { rule: rule.trim().to_lowercase(), variant })
    }
}
