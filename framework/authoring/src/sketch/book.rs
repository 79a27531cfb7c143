//! What the rules have drawn for the present frame, and the plots that they have begun. It is saved with the scene's
//! state, so it follows the timeline.

use serde::{Deserialize, Serialize};

use super::paint;
use super::record::{self, Sketch};
use crate::Plot;
use crate::draw::Picture;
use crate::protocol::Status;

const MAX_SKETCHES: usize = 16;
/// Two for each plot, at most.
const MAX_COLUMNS: usize = 12;

#[derive(Default, Serialize, Deserialize)]
pub struct Sketchbook {
    sketches: Vec<Sketch>,
    /// Every site that has drawn, in order of appearance. The order gives the colours.
    places: Vec<String>,
    /// These follow the scene's own readouts. The list only grows, so that earlier rows keep their meaning.
    columns: Vec<Column>,
}

#[derive(Serialize, Deserialize)]
struct Column {
    name: String,
    /// Each plot has a column for its greatest number, and gains one for the least when the two first differ.
    is_least: bool,
    latest: f64,
}

impl Sketchbook {
    /// Begins a frame, and returns the one before.
    pub fn turn_page(&mut self) -> Vec<Sketch> {
        std::mem::take(&mut self.sketches)
    }

    pub fn turn_back(&mut self, page: Vec<Sketch>) {
        self.sketches = page;
    }

    /// Adds what has been drawn since the last look. A site that is on this page already is left as it is, because a
    /// scene may call a rule again only to draw or to measure.
    #[inline]
    pub fn collect(&mut self) {
        if record::has_any() {
            record::take().into_iter().for_each(|sketch| self.add(sketch));
        }
    }

    fn add(&mut self, sketch: Sketch) {
        if self.sketches.len() >= MAX_SKETCHES || self.sketches.iter().any(|known| known.place == sketch.place) {
            return;
        }
        if !sketch.log.figures.is_empty() && !self.places.contains(&sketch.place) {
            self.places.push(sketch.place.clone());
        }
        let name = sketch.name.clone();
        self.sketches.push(sketch);
        let Some([least, greatest]) = self.range(&name) else { return };
        for (is_least, latest) in [(false, greatest), (true, least)] {
            match self.columns.iter().position(|column| column.name == name && column.is_least == is_least) {
                Some(index) => self.columns[index].latest = latest,
                None if self.columns.len() < MAX_COLUMNS && (!is_least || least < greatest) => {
                    self.columns.push(Column { name: name.clone(), is_least, latest });
                }
                None => {}
            }
        }
    }

    /// The least and greatest number that this frame has plotted under `name`.
    fn range(&self, name: &str) -> Option<[f64; 2]> {
        let ranges = self.sketches.iter().filter(|sketch| sketch.name == name).filter_map(|sketch| sketch.log.range);
        ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// This frame's number for each column. It is NaN, which plots leave out, where there is none.
    pub fn values(&self) -> impl Iterator<Item = f64> {
        let value = |column: &Column| Some(self.range(&column.name)?[usize::from(!column.is_least)]);
        self.columns.iter().map(move |column| value(column).unwrap_or(f64::NAN))
    }

    /// Appends the rules' columns and plots to the scene's.
    pub fn extend(&self, status: &mut Status) {
        status.sketched = self.columns.len();
        let mut plots = Vec::new();
        for Column { name, is_least, latest } in &self.columns {
            let is_spread = self.columns.iter().any(|column| column.is_least && column.name == *name);
            let [only, greatest, least] = ["your", "greatest", "least"].map(|word| format!("{word} {name}"));
            if !is_least {
                let series: &[&str] = if is_spread { &[&greatest, &least] } else { &[&only] };
                plots.push(Plot::over_time(&only, series));
            }
            status.columns.push(match (is_spread, is_least) {
                (false, _) => only,
                (true, false) => greatest,
                (true, true) => least,
            });
            status.readouts.push(*latest);
        }
        // These come first, because the panel may have no room for all.
        status.plots.splice(..0, plots);
    }

    /// Draws over a picture that has just been made, with what the rules drew while it was.
    ///
    /// Returns the columns' values if that added to them.
    pub fn paint(&mut self, picture: &mut Picture) -> Option<Vec<f64>> {
        let from_step = self.sketches.len();
        self.collect();
        paint::over(picture, &self.sketches, &self.places);
        let has_plotted = self.sketches[from_step..].iter().any(|sketch| sketch.log.range.is_some());
        let values = has_plotted.then(|| self.values().collect());
        self.sketches.truncate(from_step);
        values
    }
}
