//! The course file's words about lateness. The staff's program gives them their meaning, with a calendar.

use serde::Deserialize;

/// A date and time as it was written, with or without quotes.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct DateText(pub String);

impl TryFrom<toml::Value> for DateText {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::String(text) => Ok(Self(text)),
            toml::Value::Datetime(time) => Ok(Self(time.to_string())),
            _ => Err("write a date and time, such as \"2026-03-02 23:59\""),
        }
    }
}

/// What late work costs.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LatePolicy {
    /// The share of the points earned that is lost for each day begun.
    #[serde(default)]
    pub per_day: Share,
    /// Work that is late by no more than this is on time.
    #[serde(default)]
    pub grace_minutes: u32,
    /// Work that is later than this many days earns nothing.
    pub cutoff_days: Option<u32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Share(pub f64);

impl TryFrom<f64> for Share {
    type Error = &'static str;

    fn try_from(share: f64) -> Result<Self, Self::Error> {
        if (0.0..=1.0).contains(&share) { Ok(Self(share)) } else { Err("a share runs from 0 to 1; write 0.1 for 10%") }
    }
}

/// More time for one student or team.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "toml::Value")]
pub enum Extension {
    Days(u16),
    Until(DateText),
}

impl TryFrom<toml::Value> for Extension {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let extension = match value {
            toml::Value::Integer(days) => days.try_into().ok().map(Self::Days),
            other => DateText::try_from(other).ok().map(Self::Until),
        };
        extension.ok_or("an extension is a whole number of days, or a date and time")
    }
}
