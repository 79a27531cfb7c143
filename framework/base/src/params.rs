//! A scene's parameters as other processes see them, and how `--set` changes them.

use std::fmt;

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::text::{self, quoted};

/// What changing a parameter does to the timeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// The scene starts again: an initial condition.
    Restart,
    /// The scene carries on from the present frame with the new value.
    Live,
    /// Nothing: only the drawing depends on it.
    View,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Number(f64),
    Whole(u64),
    Flag(bool),
    Text(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

/// The values that a parameter or control may take. Both ends are included.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Domain {
    Number(f64, f64),
    Whole(u64, u64),
    Flag,
    Choice(Vec<String>),
    Text,
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(least, most) => write!(f, "a number from {least} to {most}"),
            Self::Whole(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::Flag => write!(f, "true or false"),
            Self::Choice(choices) => write!(f, "one of {}", choices.join(", ")),
            Self::Text => write!(f, "any text"),
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ParamInfo {
    pub name: String,
    pub help: String,
    pub effect: Effect,
    pub domain: Domain,
    pub default: Value,
}

impl ParamInfo {
    pub fn parse(&self, written: &str) -> Result<Value> {
        let word = written.trim().to_lowercase();
        let number = text::number(&word).ok();
        let value = match &self.domain {
            Domain::Number(least, most) => number.filter(|n| (least..=most).contains(&n)).map(Value::Number),
            Domain::Whole(least, most) => {
                let spelt_as_float = number.filter(|n| *n >= 0.0 && n.fract() == 0.0).map(|n| n as u64);
                word.parse().ok().or(spelt_as_float).filter(|n| (least..=most).contains(&n)).map(Value::Whole)
            }
            Domain::Flag => match word.as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Flag(true)),
                "false" | "off" | "no" | "0" => Some(Value::Flag(false)),
                _ => None,
            },
            Domain::Choice(choices) => {
                choices.iter().find(|choice| choice.to_lowercase() == word).cloned().map(Value::Text)
            }
            Domain::Text => Some(Value::Text(written.into())),
        };
        value.ok_or_else(|| anyhow!("`{}` must be {}, not {}", self.name, self.domain, quoted(written)))
    }
}

/// The defaults, changed by `NAME=VALUE` settings.
pub fn resolve(params: &[ParamInfo], settings: &[impl AsRef<str>]) -> Result<Vec<Value>> {
    changed(params, params.iter().map(|param| param.default.clone()).collect(), settings)
}

/// The parameter that a `NAME=VALUE` setting is for.
pub fn name_in(setting: &str) -> String {
    setting.split('=').next().unwrap_or_default().trim().to_lowercase().replace('-', "_")
}

/// `values`, changed by `NAME=VALUE` settings.
pub fn changed(params: &[ParamInfo], mut values: Vec<Value>, settings: &[impl AsRef<str>]) -> Result<Vec<Value>> {
    for setting in settings {
        let Some((name, written)) = setting.as_ref().split_once('=') else {
            bail!("a setting is written NAME=VALUE, not {}", quoted(setting.as_ref()));
        };
        let wanted = name_in(name);
        let Some(index) = params.iter().position(|param| param.name == wanted) else {
            let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
            let valid = if names.is_empty() { "none".into() } else { names.join(", ") };
            bail!("there is no parameter {}; this scene has {valid}", quoted(name));
        };
        values[index] = params[index].parse(written)?;
    }
    Ok(values)
}
