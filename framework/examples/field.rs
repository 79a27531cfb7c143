//! A scalar field with its legend: the ripples from two sources, and where they cancel.

use framework::authoring::{ColorMap, ColorScale, Raster};
use framework::prelude::*;

const SOURCES: [[f64; 2]; 2] = [[-0.6, 0.0], [0.6, 0.0]];

framework::authoring::params! {
    struct Params {
        /// The number of cells along each side.
        View cells: usize = 200, 2..=1000;
        /// Blend between the cells.
        View smooth: bool = true;
    }
}

#[derive(Serialize, Deserialize)]
struct Ripples;

impl Scene for Ripples {
    type Rules = ();
    type Params = Params;
    type Document = ();
    const ABOUT: About = About::new("ripples", "Ripples", "Two sources cancel along hyperbolas.");

    fn timing(_: &Context<Self>) -> Timing {
        Timing::animation(30.0, 59)
    }

    fn camera(_: &Context<Self>) -> Camera {
        Camera::flat([0.0, 0.0], 5.0)
    }

    fn start(_: &Context<Self>) -> Result<Self> {
        Ok(Self)
    }

    fn step(&mut self, _: &Context<Self>) -> Result<()> {
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let Params { cells, smooth } = cx.params;
        let height_at = |column: usize, row: usize| {
            let [x, y] = [column, row].map(|index| 4.0 * (index as f64 + 0.5) / cells as f64 - 2.0);
            let wave = |[sx, sy]: [f64; 2]| (std::f64::consts::TAU * (2.0 * (x - sx).hypot(y - sy) - cx.time)).cos();
            wave(SOURCES[0]) + wave(SOURCES[1])
        };
        let scale = ColorScale::new(ColorMap::Diverging, -2.0, 2.0);
        canvas.field(Raster { smooth, ..Raster::new([-2.0, -2.0], [2.0, 2.0], [cells; 2]) }, scale, height_at);
        canvas.legend(scale, "Height (mm)");
    }
}

fn main() -> std::process::ExitCode {
    framework::show::<Ripples>()
}
