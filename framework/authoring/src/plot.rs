//! The numbers that a scene reports, and the plots that show them.

use serde::{Deserialize, Serialize};

/// Collects a scene's named numbers. A scene adds the same names in the same order at every frame.
#[derive(Debug, Default)]
pub struct Readouts {
    /// The names, or `None` while only the values are wanted.
    pub(crate) names: Option<Vec<String>>,
    pub(crate) values: Vec<f64>,
}

impl Readouts {
    pub(crate) fn named() -> Self {
        Self { names: Some(Vec::new()), values: Vec::new() }
    }

    pub(crate) fn into_finite(self) -> anyhow::Result<Vec<f64>> {
        anyhow::ensure!(
            self.values.iter().all(|value| value.is_finite()),
            "the simulation has blown up: its numbers are no longer finite. A smaller `dt` may hold it"
        );
        Ok(self.values)
    }

    pub fn add(&mut self, name: impl ToString, value: f64) {
        if let Some(names) = &mut self.names {
            names.push(name.to_string());
        }
        self.values.push(value);
    }

    /// Adds one value for each of the space-separated `names`.
    pub fn add_all<'a>(&mut self, names: &str, values: impl IntoIterator<Item = &'a f64>) {
        for (name, value) in names.split(' ').zip(values) {
            self.add(name, *value);
        }
    }
}

/// A scene's readouts at one frame.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub frame: u64,
    pub time: f64,
    pub values: Vec<f64>,
}

/// A live plot of readouts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// The title, with its unit, such as "Energy (J)".
    pub title: String,
    /// The readout along the horizontal axis; time if `None`.
    pub across: Option<String>,
    pub series: Vec<String>,
    /// Readouts drawn as the correct counterparts of the series, in the same order.
    pub references: Vec<String>,
    pub logarithmic: bool,
}

impl Plot {
    pub fn over_time(title: &str, series: &[&str]) -> Self {
        let series = series.iter().map(ToString::to_string).collect();
        Self { title: title.into(), across: None, series, references: Vec::new(), logarithmic: false }
    }

    /// One readout against another.
    pub fn phase(title: &str, across: &str, up: &str) -> Self {
        Self { across: Some(across.into()), ..Self::over_time(title, &[up]) }
    }

    /// Plots magnitudes on a scale of powers of ten.
    pub fn logarithmic(self) -> Self {
        Self { logarithmic: true, ..self }
    }
}
