//! The scene behind `run HW --check ID`: a check's case, with the reference as a ghost and the error as arrows.

mod chart;
mod matrices;

use std::cell::OnceCell;
use std::marker::PhantomData;
use std::path::PathBuf;

use anyhow::Context as _;
use authoring::prelude::*;
use authoring::sketch::of_row;
use serde_json::Value;

use crate::snapshot::{Case, Snapshot};
use crate::{CheckSpec, Figure, Homework, compare, figure, find_check, probe};
use base::report::CheckResult;

/// The most outputs that are plotted.
const PLOTTED: usize = 3;
/// A case with fewer rows than this holds a few separate runs, and not a series that is worth a plot.
const SHORTEST_SERIES: usize = 5;

/// What the scene shows. Its frames are the rows of one case or, where every case has a single row, the cases.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct CaseFile {
    pub check: String,
    /// The first bad frame.
    pub first_frame: u64,
    cases: Vec<Case>,
    /// The outputs to plot: those that are furthest off.
    plotted: Vec<String>,
}

impl CaseFile {
    pub fn new(result: &CheckResult, snapshot: Snapshot) -> Self {
        let (case, row) = result.evidence.as_ref().map_or((0, 0), |evidence| (evidence.case, evidence.row));
        let mut cases = snapshot.cases;
        let reference = cases[case].rows.get(row).map(compare::leaves).unwrap_or_default();
        let own = result
            .evidence
            .as_ref()
            .and_then(|evidence| evidence.actual.get(row))
            .map(compare::leaves)
            .unwrap_or_default();
        let mut errors: Vec<_> =
            reference.into_iter().map(|(name, value)| ((value - leaf(&own, &name)).abs(), name)).collect();
        errors.sort_by(|a, b| b.0.total_cmp(&a.0));
        let plotted = errors.into_iter().take(PLOTTED).map(|(_, name)| name).collect();
        let by_case = cases.iter().all(|case| case.rows.len() == 1);
        if !by_case {
            cases = vec![cases.swap_remove(case)];
        }
        Self { check: result.id.clone(), first_frame: if by_case { case } else { row } as u64, cases, plotted }
    }

    fn last_frame(&self) -> usize {
        self.cases.iter().map(|case| case.rows.len()).sum::<usize>().saturating_sub(1)
    }

    /// The case and the row that a frame shows.
    fn at(&self, frame: u64) -> (&Case, usize) {
        let frame = (frame as usize).min(self.last_frame());
        if self.cases.len() > 1 { (&self.cases[frame], 0) } else { (&self.cases[0], frame) }
    }
}

/// The check's own figure of one row of results or, if it has no picture at all, that of the row's matrices.
fn figure_of(check: &CheckSpec, input: &Value, row: Option<&Value>) -> Option<Figure> {
    match &check.figure {
        // A figure may index past the end of a list that the rule left too short.
        Some(figure) => authoring::catch(&[], || figure(input, row?).ok()).ok()?,
        None if check.draw.is_none() => matrices::figure(input, row?),
        None => None,
    }
}

fn leaf(leaves: &[(String, f64)], name: &str) -> f64 {
    leaves.iter().find(|(known, _)| known == name).map_or(0.0, |(_, value)| *value)
}

/// JSON kept as text, because the workers' own encoding cannot hold a value of unknown shape.
#[derive(Default, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Json<T> {
    text: String,
    #[serde(skip)]
    parsed: OnceCell<T>,
}

impl<T> Json<T> {
    fn new(text: String) -> Self {
        Self { text, parsed: OnceCell::new() }
    }
}

// These two are not generic, so that no homework compiles a JSON parser of its own.
impl Json<CaseFile> {
    fn get(&self) -> &CaseFile {
        self.parsed.get_or_init(|| serde_json::from_str(&self.text).unwrap_or_default())
    }
}

impl Json<Vec<Value>> {
    fn get(&self) -> &Vec<Value> {
        self.parsed.get_or_init(|| serde_json::from_str(&self.text).unwrap_or_default())
    }
}

impl Document for Json<CaseFile> {
    fn open(files: &[PathBuf]) -> Result<Self> {
        const USAGE: &str = "open a check with `cargo xtask run HW --check ID`";
        let document = Self::new(base::text::read(authoring::at_most_one(files)?.context(USAGE)?)?);
        ensure!(!document.get().cases.is_empty(), USAGE);
        Ok(document)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(crate) struct CaseView<H> {
    /// The rule's outputs for the present case.
    rows: Json<Vec<Value>>,
    homework: PhantomData<H>,
}

impl<H: Homework> Scene for CaseView<H> {
    type Rules = H::Rules;
    type Params = ();
    type Document = Json<CaseFile>;

    const ABOUT: About = About::new(
        base::launch::CASE_SCENE,
        "Check",
        "Your result is solid and the reference is translucent. A red arrow runs from the reference to yours.",
    )
    .files("a case")
    .paused();

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::animation(1.0, cx.document.get().last_frame() as u64).at_pace(6.0)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        let file = cx.document.get();
        let (Case { input, rows }, row) = file.at(file.first_frame);
        let tasks = H::tasks();
        let check = find_check(tasks.iter().map(|task| &task.spec), &file.check).ok();
        if let Some(figure) = check.and_then(|check| figure_of(check, input, rows.get(row))) {
            return figure.camera();
        }
        let own = check.and_then(|check| check.camera.as_ref()?(input).ok());
        own.unwrap_or(Camera::flat([0.0, 0.0], 2.0))
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self { rows: Json::default(), homework: PhantomData })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let file = cx.document.get();
        self.rows = Json::default();
        let (case, row) = file.at(cx.frame);
        let rows = of_row(row, case.rows.len(), || probe(&H::tasks(), &cx.rules, &file.check, &case.input))?;
        self.rows = Json::new(rows.to_string());
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (file, tasks) = (cx.document.get(), H::tasks());
        let (case, row) = file.at(cx.frame);
        let check = find_check(tasks.iter().map(|task| &task.spec), &file.check).ok();
        if let Some(check) = check
            && let Some(reference) = figure_of(check, &case.input, case.rows.get(row))
        {
            let own = figure_of(check, &case.input, self.rows.get().get(row));
            let is_right = |tolerance| compare::matches(self.rows.get(), &case.rows, tolerance);
            return figure::paint(canvas, &reference, own.as_ref(), check.tolerance.is_some_and(is_right));
        }
        let Some(draw) = check.and_then(|check| check.draw.as_ref()) else {
            return chart::draw(canvas, &case.rows, self.rows.get(), row);
        };
        if canvas.camera().is_flat() {
            canvas.grid();
        }
        let points = |canvas: &mut Canvas, row: Option<&Value>| {
            row.and_then(|row| draw(&case.input, row, canvas).ok()).unwrap_or_default()
        };
        let own = points(canvas, self.rows.get().get(row));
        let mut reference = Vec::new();
        canvas.faded(0.38, |canvas| reference = points(canvas, case.rows.get(row)));
        draw_errors(canvas, &reference, &own);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let file = cx.document.get();
        let (case, row) = file.at(cx.frame);
        let [own, reference] =
            [self.rows.get(), &case.rows].map(|rows| rows.get(row).map(compare::leaves).unwrap_or_default());
        for name in &file.plotted {
            out.add(name, leaf(&own, name));
            out.add(format!("reference {name}"), leaf(&reference, name));
        }
    }

    fn plots(cx: &Context<Self>) -> Vec<Plot> {
        let file = cx.document.get();
        // Cases have nothing to do with each other, so a line through them would mean nothing.
        if file.cases.len() > 1 || file.last_frame() + 1 < SHORTEST_SERIES {
            return Vec::new();
        }
        let plot =
            |name: &String| Plot { references: vec![format!("reference {name}")], ..Plot::over_time(name, &[name]) };
        file.plotted.iter().map(plot).collect()
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        let file = cx.document.get();
        panel.colored_text(&file.check, Color::ORANGE);
        if file.cases.len() > 1 {
            panel.text(format!("Case {} of {}. Each frame is another case.", cx.frame + 1, file.cases.len()));
        }
        panel.text(format!("Input: {}", compare::describe(&file.at(cx.frame).0.input)));
    }
}

/// Draws an arrow for each error, all magnified alike if the largest would be too small to see.
fn draw_errors(canvas: &mut Canvas, reference: &[Vector3<f64>], own: &[Vector3<f64>]) {
    const VISIBLE_PIXELS: f64 = 30.0;
    let errors: Vec<_> = reference.iter().zip(own).map(|(reference, own)| (*reference, own - reference)).collect();
    let Some(&(at, largest)) = errors.iter().max_by(|a, b| a.1.norm().total_cmp(&b.1.norm())) else { return };
    if largest.norm() < 1e-10 {
        return;
    }
    let scale = authoring::draw::tick_spacing(VISIBLE_PIXELS * canvas.pixel_at(at) / largest.norm()).max(1.0);
    errors.iter().for_each(|&(from, error)| canvas.arrow(from, error * scale, Color::RED));
    let text = if scale > 1.0 { format!("error × {scale}") } else { "error".into() };
    canvas.label(at + largest * scale, text, Color::RED, if largest.y < 0.0 { Align::Below } else { Align::Above });
}
