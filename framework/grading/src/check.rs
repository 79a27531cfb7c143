//! How a homework declares its tasks and their checks.

use std::marker::PhantomData;

use anyhow::{Context as _, Result};
use authoring::{Camera, Canvas};
use base::outline::TaskOutline;
use numerics::Random;
use numerics::nalgebra::Vector3;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{Figure, Tolerance, Verdict};

/// One rule, with its hints and checks.
pub struct Task<R> {
    pub spec: TaskSpec,
    /// One for each of the checks.
    probes: Vec<Probe<R>>,
}

/// The part of a [`Task`] that the judge sees. It names no table of rules, so the judge is compiled only once.
pub struct TaskSpec {
    pub rule: &'static str,
    pub extra: bool,
    pub hints: &'static [&'static str],
    pub checks: Vec<CheckSpec>,
    /// The library's functions that would do the task for the student.
    pub shortcuts: &'static [&'static str],
}

/// Calls the rules on one input, and gives a list of rows.
type Probe<R> = Box<dyn Fn(&R, &Value) -> Result<Value>>;

impl<R> Task<R> {
    /// `hints` go from the idea to nearly the formula.
    pub fn required(rule: &'static str, hints: &'static [&'static str]) -> Self {
        Self { spec: TaskSpec { rule, extra: false, hints, checks: Vec::new(), shortcuts: &[] }, probes: Vec::new() }
    }

    pub fn extra_credit(rule: &'static str, hints: &'static [&'static str]) -> Self {
        Self { spec: TaskSpec { rule, extra: true, hints, checks: Vec::new(), shortcuts: &[] }, probes: Vec::new() }
    }

    /// Names the library's functions that would skip the lesson. Using one costs nothing, but the report notes it.
    pub fn shortcuts(mut self, names: &'static [&'static str]) -> Self {
        self.spec.shortcuts = names;
        self
    }

    /// Adds a check, whose id is `rule/name`. Put the one for the ordinary cases first.
    pub fn check<I, O>(self, check: Check<R, I, O>) -> Self {
        self.with_erased(check.spec, check.probe)
    }

    fn with_erased(mut self, check: CheckSpec, probe: Probe<R>) -> Self {
        self.spec.checks.push(CheckSpec { id: format!("{}/{}", self.spec.rule, check.id), ..check });
        self.probes.push(probe);
        self
    }
}

impl TaskSpec {
    pub(crate) fn outline(&self) -> TaskOutline {
        let check_points: Vec<_> = self.checks.iter().map(|check| check.points).collect();
        TaskOutline {
            rule: self.rule.into(),
            extra: self.extra,
            points: check_points.iter().sum(),
            hints: self.hints.iter().map(ToString::to_string).collect(),
            checks: self.checks.iter().map(|check| check.id.clone()).collect(),
            check_points,
        }
    }
}

/// The check called `id` among `tasks`.
pub fn find_check<'a>(tasks: impl IntoIterator<Item = &'a TaskSpec>, id: &str) -> Result<&'a CheckSpec> {
    let checks: Vec<_> = tasks.into_iter().flat_map(|task| &task.checks).collect();
    checks.iter().copied().find(|check| check.id == id).with_context(|| {
        let ids: Vec<_> = checks.iter().map(|check| check.id.as_str()).collect();
        format!("there is no check {}; choose one of {}", base::text::quoted(id), ids.join(", "))
    })
}

/// Runs the probe of the check called `id` on one input, and gives a list of rows.
pub fn probe<R>(tasks: &[Task<R>], rules: &R, id: &str, input: &Value) -> Result<Value> {
    let mut probes = tasks.iter().flat_map(|task| task.spec.checks.iter().zip(&task.probes));
    let (_, probe) = probes.find(|(check, _)| check.id == id).with_context(|| format!("there is no check `{id}`"))?;
    probe(rules, input)
}

/// Draws one row of outputs for one input, and returns the points between which errors are drawn as arrows.
pub type Draw<I, O> = fn(&I, &O, &mut Canvas) -> Vec<Vector3<f64>>;

/// A check with inputs of type `I`, whose probe gives rows of type `O`. It earns its points only if every case passes.
///
/// Name the fields of both types well: failures print them. Vary every parameter in the inputs.
pub struct Check<R, I, O> {
    spec: CheckSpec,
    probe: Probe<R>,
    types: PhantomData<fn(I) -> O>,
}

/// A check without its probe, and with its types erased to JSON.
#[allow(clippy::type_complexity, reason = "each is the erased form of one argument of `Check`'s methods")]
pub struct CheckSpec {
    pub id: String,
    pub points: u32,
    pub row_name: &'static str,
    pub tolerance: Option<Tolerance>,
    /// What sets this check's cases apart from those of the rule's first check.
    pub covers: Option<&'static str>,
    /// Whether the rule may be run on changed inputs, in search of clues.
    pub allows_experiments: bool,
    /// Names of inputs that are no argument of the rule, each with what it stands for.
    pub glossary: &'static [(&'static str, &'static str)],
    pub inputs: Box<dyn Fn(&mut Random) -> Result<Vec<Value>>>,
    pub law: Option<Box<dyn Fn(&Value, &[Value], &mut Verdict) -> Result<()>>>,
    pub camera: Option<Box<dyn Fn(&Value) -> Result<Camera>>>,
    pub draw: Option<Box<dyn Fn(&Value, &Value, &mut Canvas) -> Result<Vec<Vector3<f64>>>>>,
    pub figure: Option<Box<dyn Fn(&Value, &Value) -> Result<Figure>>>,
}

impl<R, I: Serialize + DeserializeOwned, O: Serialize + DeserializeOwned> Check<R, I, O> {
    /// A check whose probe gives one result for each case.
    pub fn new(
        name: &str,
        points: u32,
        inputs: impl Fn(&mut Random) -> Vec<I> + 'static,
        probe: impl Fn(&R, &I) -> O + 'static,
    ) -> Self {
        Self::series(name, points, "result", inputs, move |rules, input| vec![probe(rules, input)])
    }

    /// A check whose probe gives a row for each `row_name`, such as "step" or "frame".
    pub fn series(
        name: &str,
        points: u32,
        row_name: &'static str,
        inputs: impl Fn(&mut Random) -> Vec<I> + 'static,
        probe: impl Fn(&R, &I) -> Vec<O> + 'static,
    ) -> Self {
        let spec = CheckSpec {
            id: name.into(),
            points,
            row_name,
            tolerance: None,
            covers: None,
            allows_experiments: true,
            glossary: &[],
            inputs: Box::new(move |random| list_of(to_json(&inputs(random)))),
            law: None,
            camera: None,
            draw: None,
            figure: None,
        };
        let probe: Probe<R> = Box::new(move |rules, input| to_json(&probe(rules, &from_json(input)?)));
        Self { spec, probe, types: PhantomData }
    }

    /// Puts first a case that can be worked by hand: small whole numbers, and vectors along axes.
    pub fn example(mut self, case: I) -> Self {
        self.spec = self.spec.starting_with(to_json(&[case]));
        self
    }

    /// Completes "It goes wrong …", which is the clue when this check fails and the rule's first one passes.
    pub fn covers(mut self, situation: &'static str) -> Self {
        self.spec.covers = Some(situation);
        self
    }

    /// For a solution that might never return if an input were zero or negative, as an experiment can make it.
    pub fn without_experiments(mut self) -> Self {
        self.spec.allows_experiments = false;
        self
    }

    /// Explains inputs that only shape a stand-in, for the clues that name them. Each meaning completes "`name` is …".
    pub fn glossary(mut self, meanings: &'static [(&'static str, &'static str)]) -> Self {
        self.spec.glossary = meanings;
        self
    }

    /// The outputs must match the solution's.
    pub fn snapshot(mut self, tolerance: Tolerance) -> Self {
        self.spec.tolerance = Some(tolerance);
        self
    }

    /// The outputs must obey a law. The law is given at least one row, but lists within a row may have any length.
    pub fn law(mut self, law: impl Fn(&I, &[O], &mut Verdict) + 'static) -> Self {
        self.spec.law = Some(Box::new(move |input, rows, verdict| {
            law(&from_json(input)?, &all_from_json(rows)?, verdict);
            Ok(())
        }));
        self
    }

    /// The picture that `run --check` shows of a case and one row of its results. Without one it charts the numbers.
    pub fn drawn(mut self, figure: impl Fn(&I, &O) -> Figure + 'static) -> Self {
        self.spec.figure = Some(Box::new(move |input, row| Ok(figure(&from_json(input)?, &from_json(row)?))));
        self
    }

    /// Like [`drawn`](Self::drawn), for a picture that needs the whole of a [`Canvas`] and a camera of its own.
    pub fn shown(mut self, camera: fn(&I) -> Camera, draw: Draw<I, O>) -> Self
    where
        I: 'static,
        O: 'static,
    {
        self.spec.camera = Some(Box::new(move |input| Ok(camera(&from_json(input)?))));
        self.spec.draw =
            Some(Box::new(move |input, row, canvas| Ok(draw(&from_json(input)?, &from_json(row)?, canvas))));
        self
    }
}

impl CheckSpec {
    fn starting_with(self, first: Result<Value>) -> Self {
        let (first, others) = (list_of(first).expect("an input is JSON"), self.inputs);
        Self { inputs: Box::new(move |random| Ok([first.clone(), others(random)?].concat())), ..self }
    }
}

// These three are never inlined, so that a type's conversion is compiled once however many checks use it.

#[inline(never)]
fn to_json<T: Serialize>(items: &[T]) -> Result<Value> {
    Ok(serde_json::to_value(items)?)
}

#[inline(never)]
fn from_json<T: DeserializeOwned>(value: &Value) -> Result<T> {
    Ok(T::deserialize(value)?)
}

#[inline(never)]
fn all_from_json<T: DeserializeOwned>(values: &[Value]) -> Result<Vec<T>> {
    let mut items = Vec::new();
    for value in values {
        items.push(from_json(value)?);
    }
    Ok(items)
}

fn list_of(value: Result<Value>) -> Result<Vec<Value>> {
    match value? {
        Value::Array(items) => Ok(items),
        other => anyhow::bail!("{other} is not a list"),
    }
}

/// Inputs for a check: `count` cases, each made by `case`.
pub fn several<I>(count: usize, case: impl Fn(&mut Random) -> I) -> impl Fn(&mut Random) -> Vec<I> {
    move |random| (0..count).map(|_| case(random)).collect()
}
