//! Cloth: over a sphere and a table, as a flag or a curtain, and folding on itself.

mod layout;
mod params;
mod sheet;
mod step;

use std::cell::OnceCell;

use authoring::prelude::*;
use authoring::{Grip, MouseDrag};

use numerics::Mesh;
use params::Params;
use sheet::Sheet;

use super::{nearest, points_of};
use crate::xpbd::{Link, Particles, greatest_stretch};
use crate::{Particle, Rules};

/// A ghost keeps this many particles along each side.
const GHOST_SIDE: usize = 11;
/// The number of checks along the cloth's width.
const CHECKS: usize = 8;

#[derive(Serialize, Deserialize)]
pub struct Drape {
    cloth: Particles,
    drag: MouseDrag,
    tethers: Vec<Link>,
    #[serde(skip)]
    sheet: OnceCell<Sheet>,
}

impl Scene for Drape {
    type Rules = Rules;
    type Params = Params;
    type Document = ();

    const ABOUT: About = About::new(
        "drape",
        "Draped cloth",
        "The cloth folds rather than stretches, and friction holds it on. Try each `layout`.",
    )
    .help(&[
        ("drag the cloth", "pull it"),
        ("double-click the cloth", "pin that point, or free it"),
        ("p", "pin the point being dragged"),
    ]);

    const READOUTS: &'static [(&'static str, &'static str)] = &[
        ("stretch", "Greatest stretch of an edge"),
        ("penetrations", "Triangles in an obstacle"),
        ("speed", "Mean speed (m/s)"),
        ("substeps", "Substeps"),
    ];

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        cx.params.layout.camera()
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let (layout, sheet) = (cx.params.layout, Sheet::new(cx.params.layout, cx.params.side));
        // A coarse cloth keeps a wide margin, and must not start inside it.
        let lift = if layout.obstacles().len() > 1 { sheet.reach() } else { 0.0 };
        let particle = |index: usize| {
            let [column, row] = sheet.place(index);
            Particle {
                position: layout.place(column as f64 * sheet.spacing, row as f64 * sheet.spacing) + lift * Vector3::y(),
                inverse_mass: if layout.is_pinned(column, row) { 0.0 } else { sheet.inverse_mass() },
            }
        };
        let cloth = Particles::at_rest((0..sheet.columns * sheet.rows).map(particle).collect());
        Ok(Self { tethers: sheet.tethers(&cloth.all), cloth, drag: MouseDrag::default(), sheet: sheet.into() })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        let (rules, params) = (&cx.rules, &cx.params);
        let sheet = self.sheet.get_or_init(|| Sheet::new(params.layout, params.side));
        let tethers = if params.tethers { &self.tethers[..] } else { &[] };
        let grip = self.drag.grip().filter(|grip| self.cloth.all[grip.held].inverse_mass > 0.0);
        step::Step { rules, params, sheet, tethers, grip, time: cx.time }.take(&mut self.cloth)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let (sheet, positions) = (self.sheet(cx), Vec::from_iter(self.cloth.positions()));
        let color = |index: usize| {
            let stripes = sheet.place(index).map(|along| along * CHECKS / sheet.columns % 2);
            Color::hex(0xf3ead8).mix(Color::RED, (stripes[0] + stripes[1]) as f64 / 2.0)
        };
        canvas.pickable(0, |canvas| canvas.painted_mesh(&positions, &sheet.triangles, Surface::Smooth, color));
        // What the cloth covers then need not be painted.
        cx.params.layout.draw(canvas);
        for pin in self.cloth.all.iter().filter(|particle| particle.inverse_mass == 0.0) {
            canvas.pickable(0, |canvas| canvas.sprite(pin.position, 0.018, Color::BLUE));
        }
        if let Some(grip) = self.drag.grip() {
            canvas.line(positions[grip.held], grip.target, Color::YELLOW, 1.5);
            canvas.dot(grip.target, 11.0, Color::YELLOW);
        }
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        let (sheet, Particles { all, velocities, .. }) = (self.sheet(cx), &self.cloth);
        let threads = greatest_stretch(&sheet.threads, all);
        out.add("stretch", threads.max(greatest_stretch(&sheet.diagonals, all)));
        out.add("penetrations", sheet.penetrations(all, &cx.params.layout.obstacles()) as f64);
        out.add("thread_stretch", threads);
        out.add("speed", velocities.iter().map(|velocity| velocity.norm()).sum::<f64>() / all.len() as f64);
        out.add("substeps", cx.params.chosen_substeps() as f64);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        vec![
            Plot::over_time("Greatest stretch of an edge", &["stretch"]),
            Plot::over_time("Mean speed (m/s)", &["speed"]),
        ]
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        let picked = pointer.grabbed().and_then(|pick| nearest(self.cloth.positions(), pick.point));
        if let Some(particle) = picked.filter(|_| pointer.phase == Phase::DoublePress) {
            self.toggle_pin(cx, particle);
        }
        let grab = |_| picked.map(|held| Grip { held, target: self.cloth.all[held].position });
        self.drag.update(pointer, grab).is_used()
    }

    fn key(&mut self, cx: &mut Context<Self>, key: &authoring::Key) -> bool {
        let Some(grip) = self.drag.grip().filter(|_| key.name == "p") else { return false };
        self.toggle_pin(cx, grip.held);
        true
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        if panel.button("Take out every pin") {
            let inverse_mass = self.sheet(cx).inverse_mass();
            self.cloth.all.iter_mut().for_each(|particle| particle.inverse_mass = inverse_mass);
            self.tethers.clear();
        }
    }

    fn mesh(&self, cx: &Context<Self>) -> Option<Mesh> {
        Some(Mesh { vertices: self.cloth.positions().collect(), triangles: self.sheet(cx).triangles.clone() })
    }

    fn ghost(&self, cx: &Context<Self>) -> Vec<f64> {
        let Sheet { columns, rows, .. } = *self.sheet(cx);
        let spread = |count: usize| (0..GHOST_SIDE).map(move |point| point * (count - 1) / (GHOST_SIDE - 1));
        let samples = spread(rows).flat_map(|row| spread(columns).map(move |column| row * columns + column));
        samples.flat_map(|index| <[f64; 3]>::from(self.cloth.all[index].position)).collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        let points = points_of(ghost);
        for (line, row) in points.chunks(GHOST_SIDE).enumerate() {
            canvas.polyline(row.iter().copied(), Color::SKY, 2.5);
            canvas.polyline(points.iter().copied().skip(line).step_by(GHOST_SIDE), Color::SKY, 2.5);
        }
    }
}

impl Drape {
    fn sheet(&self, cx: &Context<Self>) -> &Sheet {
        self.sheet.get_or_init(|| Sheet::new(cx.params.layout, cx.params.side))
    }

    fn toggle_pin(&mut self, cx: &Context<Self>, index: usize) {
        let is_pinned = self.cloth.all[index].inverse_mass == 0.0;
        self.cloth.all[index].inverse_mass = if is_pinned { self.sheet(cx).inverse_mass() } else { 0.0 };
        self.cloth.velocities[index] = Vector3::zeros();
        self.tethers = self.sheet(cx).tethers(&self.cloth.all);
    }
}
