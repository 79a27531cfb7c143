//! What a homework offers: its scenes, rules and tasks.

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::Fault;
use crate::params::ParamInfo;
use crate::rules::RuleInfo;
use crate::text::quoted;

/// A homework as `list` and `hint` see it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outline {
    pub id: String,
    pub title: String,
    pub scenes: Vec<SceneInfo>,
    pub rules: Vec<RuleInfo>,
    pub tasks: Vec<TaskOutline>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct TaskOutline {
    pub rule: String,
    pub extra: bool,
    pub points: u32,
    pub hints: Vec<String>,
    pub checks: Vec<String>,
    /// What each of the `checks` is worth.
    pub check_points: Vec<u32>,
}

impl Outline {
    pub fn rule(&self, id: &str) -> Result<&RuleInfo> {
        find_rule(&self.id, &self.rules, id)
    }
}

/// The rule called `id` among those of `homework`.
pub fn find_rule<'a>(homework: &str, rules: &'a [RuleInfo], id: &str) -> Result<&'a RuleInfo> {
    rules.iter().find(|rule| rule.id == id).with_context(|| {
        let ids: Vec<_> = rules.iter().map(|rule| rule.id.as_str()).collect();
        format!("{homework} has no rule {}; choose one of {}", quoted(id), ids.join(", "))
    })
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SceneInfo {
    pub id: String,
    pub title: String,
    pub summary: String,
    pub files: String,
    pub help: Vec<(String, String)>,
    pub starts_paused: bool,
    /// False for a scene that only the tools open.
    pub listed: bool,
    pub params: Vec<ParamInfo>,
    /// The extension of the scene's document, if it can be edited and saved.
    pub extension: Option<String>,
}

impl SceneInfo {
    /// The scene called `id`, or the first one.
    pub fn find<'a>(scenes: &'a [Self], id: Option<&str>) -> Result<&'a Self, Fault> {
        scenes.iter().find(|scene| id.is_none_or(|id| scene.id.eq_ignore_ascii_case(id))).ok_or_else(|| {
            let ids: Vec<_> = scenes.iter().filter(|scene| scene.listed).map(|scene| scene.id.as_str()).collect();
            let name = quoted(id.unwrap_or_default());
            Fault::bad_input(format!("there is no scene {name}; choose one of {}", ids.join(", ")))
        })
    }
}
