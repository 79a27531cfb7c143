//! How a homework declares its tasks and their checks.

use std::marker::PhantomData;

use anyhow::Result;
use scene::{Camera, Canvas};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use sim::Random;
use sim::nalgebra::Vector3;

use crate::{Tolerance, Verdict};

/// One rule, with its hints and checks.
pub struct Task<R> {
    pub(crate) rule: &'static str,
    pub(crate) extra: bool,
    pub(crate) hints: &'static [&'static str],
    pub(crate) checks: Vec<AnyCheck<R>>,
}

impl<R> Task<R> {
    /// `hints` go from the idea to nearly the formula.
    pub fn required(rule: &'static str, hints: &'static [&'static str]) -> Self {
        Self { rule, extra: false, hints, checks: Vec::new() }
    }

    pub fn extra_credit(rule: &'static str, hints: &'static [&'static str]) -> Self {
        Self { extra: true, ..Self::required(rule, hints) }
    }

    /// Adds a check, whose id is `rule/name`. Known mistakes are recognised in the first check that they fail.
    pub fn check<I, O>(mut self, check: Check<R, I, O>) -> Self {
        self.checks.push(AnyCheck { id: format!("{}/{}", self.rule, check.any.id), ..check.any });
        self
    }
}

/// Draws one row of outputs for one input, and returns the points between which errors are drawn as arrows.
pub type Draw<I, O> = fn(&I, &O, &mut Canvas) -> Vec<Vector3<f64>>;

/// A check with inputs of type `I`, whose probe gives rows of type `O`. It earns its points only if every case passes.
///
/// Name the fields of both types well: failures print them. Vary every parameter in the inputs.
pub struct Check<R, I, O> {
    any: AnyCheck<R>,
    types: PhantomData<fn(I) -> O>,
}

/// A check whose types have been erased to JSON.
#[allow(clippy::type_complexity, reason = "each is the erased form of one argument of `Check`'s methods")]
pub(crate) struct AnyCheck<R> {
    pub id: String,
    pub points: u32,
    pub row_name: &'static str,
    pub tolerance: Option<Tolerance>,
    pub inputs: Box<dyn Fn(&mut Random) -> Result<Vec<Value>>>,
    pub probe: Box<dyn Fn(&R, Value) -> Result<Value>>,
    pub law: Option<Box<dyn Fn(&Value, &[Value], &mut Verdict) -> Result<()>>>,
    pub camera: Option<Box<dyn Fn(&Value) -> Result<Camera>>>,
    pub draw: Option<Box<dyn Fn(&Value, &Value, &mut Canvas) -> Result<Vec<Vector3<f64>>>>>,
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
        let any = AnyCheck {
            id: name.into(),
            points,
            row_name,
            tolerance: None,
            inputs: Box::new(move |random| {
                Ok(inputs(random).iter().map(serde_json::to_value).collect::<Result<_, _>>()?)
            }),
            probe: Box::new(move |rules, input| Ok(serde_json::to_value(probe(rules, &I::deserialize(&input)?))?)),
            law: None,
            camera: None,
            draw: None,
        };
        Self { any, types: PhantomData }
    }

    /// The outputs must match the solution's.
    pub fn snapshot(mut self, tolerance: Tolerance) -> Self {
        self.any.tolerance = Some(tolerance);
        self
    }

    /// The outputs must obey a law. The law is given at least one row, but lists within a row may have any length.
    pub fn law(mut self, law: impl Fn(&I, &[O], &mut Verdict) + 'static) -> Self {
        self.any.law = Some(Box::new(move |input, rows, verdict| {
            law(&I::deserialize(input)?, &rows.iter().map(O::deserialize).collect::<Result<Vec<_>, _>>()?, verdict);
            Ok(())
        }));
        self
    }

    /// How `run --check` draws a case. Without this it charts the numbers.
    pub fn shown(mut self, camera: fn(&I) -> Camera, draw: Draw<I, O>) -> Self
    where
        I: 'static,
        O: 'static,
    {
        self.any.camera = Some(Box::new(move |input| Ok(camera(&I::deserialize(input)?))));
        self.any.draw =
            Some(Box::new(move |input, row, canvas| Ok(draw(&I::deserialize(input)?, &O::deserialize(row)?, canvas))));
        self
    }
}

/// Inputs for a check: `count` cases, each made by `case`.
pub fn several<I>(count: usize, case: impl Fn(&mut Random) -> I) -> impl Fn(&mut Random) -> Vec<I> {
    move |random| (0..count).map(|_| case(random)).collect()
}
