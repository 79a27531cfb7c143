//! The construction set.

mod gesture;
mod panel;
mod tools;

use authoring::params::ParamType;
use authoring::prelude::*;
use authoring::{Command, DragEvent, Grip, Key, MouseDrag};
use gesture::Gesture;
use tools::{TOOLS, Tool};

use super::mouse::{self, MousePull};
use super::{pattern, pieces};
use crate::Rules;
use crate::dynamics::{Report, Simulation};
use crate::toy::{Constraint, MASSES, Toy};

params_with_surroundings! {
    /// What the mouse does. The keys 1 to 9 choose too.
    Live tool: Tool = Tool::Move;
    /// The mass of each particle that you add (kg).
    Live mass as "Mass of a new particle": f64 = 1.0, MASSES;
    /// The time step (s). It is divided into substeps when the toy needs that.
    Live dt: f64 = 0.005, 1e-5..=0.05;
}

#[derive(Serialize, Deserialize)]
pub struct Tinkertoy {
    simulation: Simulation,
    mouse: MousePull,
    /// The edit under way. The toy stands still while there is one.
    gesture: MouseDrag<Gesture>,
    /// The trail of the last particle.
    trail: Trail,
}

impl Tinkertoy {
    fn at_rest(toy: &Toy) -> Self {
        Self {
            simulation: Simulation::new(toy),
            mouse: MousePull::default(),
            gesture: MouseDrag::default(),
            trail: Trail::new(500),
        }
    }

    fn replace_toy(&mut self, cx: &mut Context<Self>, toy: Toy) {
        *self = Self::at_rest(&toy);
        *cx.document = toy;
    }

    fn report(&self, cx: &Context<Self>) -> Option<Report> {
        self.simulation.report(&cx.document, &cx.params.surroundings(self.mouse), &cx.rules)
    }

    fn edited(&self, cx: &Context<Self>, grip: Grip<Gesture>) -> Option<Toy> {
        let places = self.simulation.state.places();
        grip.held.outcome(grip.target.xy(), cx.params.tool, &cx.document, &places, cx.params.mass)
    }
}

fn choose(cx: &mut Context<Tinkertoy>, tool: Tool) {
    cx.request(Command::Set("tool".into(), tool.to_value()));
}

impl Scene for Tinkertoy {
    type Rules = Rules;
    type Params = Params;
    type Document = Toy;

    const ABOUT: About = About::new(
        "tinkertoy",
        "Tinkertoy",
        "Build a toy, then press space. Bars are orange in tension and blue in compression.",
    )
    .files("a .toy file")
    .help(&[("1 to 9", "choose a tool"), ("click, drag", "use the tool; an edit pauses the toy"), mouse::HELP]);

    const READOUTS: &'static [(&'static str, &'static str)] = super::READOUTS;

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(cx.params.dt)
    }

    /// Leaves room for the toy to swing about the middle of its supports.
    fn camera(cx: &Context<Self>) -> Camera {
        let (low, high) = cx.document.bounds();
        let middle = (low + high) / 2.0;
        let anchors = || cx.document.constraints.iter().filter_map(Constraint::anchor).map(|anchor| anchor.x);
        let ends = anchors().reduce(f64::min).zip(anchors().reduce(f64::max));
        let x = ends.map_or(middle.x, |(left, right)| (left + right) / 2.0);
        let reach = (high.x - x).max(x - low.x).max(high.y - low.y);
        let reach = if reach > 0.0 { reach } else { 2.0 };
        Camera::flat([x, middle.y - 0.25 * reach], 2.6 * reach)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        Ok(Self::at_rest(&cx.document))
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        if self.gesture.grip().is_none()
            && let Some(last) = cx.document.particles.len().checked_sub(1)
        {
            self.simulation.step(&cx.document, &cx.params.surroundings(self.mouse), &cx.rules, cx.params.dt)?;
            self.trail.push(self.simulation.state.motion().place(last));
        }
        Ok(())
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        canvas.grid();
        if let Some(grip) = self.gesture.grip()
            && let Some(preview) = self.edited(cx, grip)
        {
            return pieces::draw(canvas, &preview, &preview.positions(), None);
        }
        let (places, report) = (self.simulation.state.places(), self.report(cx));
        canvas.trail(&self.trail, Color::GREEN);
        self.mouse.draw(canvas, &places);
        pieces::draw(canvas, &cx.document, &places, report.as_ref());
        panel::draw_notices(canvas, &cx.document, report.as_ref());
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        out.add_all("x y", &self.simulation.state.places().pop().unwrap_or_default());
        super::add_energies(out, self.simulation.energies(&cx.document, cx.params.surroundings(self.mouse).gravity));
        let faults = self.report(cx).map_or(0, |report| report.troubles.iter().flatten().count());
        let [violation, _] = self.simulation.violations(&cx.document);
        out.add_all("violation faults parts", &[violation, faults as f64, self.simulation.substeps as f64]);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        super::plots()
    }

    fn pointer(&mut self, cx: &mut Context<Self>, pointer: &Pointer) -> bool {
        if let Some(size) = pointer.pane {
            if pointer.is_left_press() {
                choose(cx, tools::at(pointer.flat().x, size.x));
            }
            return false;
        }
        let places = self.simulation.state.places();
        if self.mouse.pointer(pointer, &places) {
            return true;
        }
        let event = self.gesture.update_anywhere(pointer, || {
            let gesture = Gesture::begin(pointer, &places);
            let is_edit = !pointer.modifiers.shift && gesture.suits(cx.params.tool, &cx.document);
            is_edit.then_some(Grip { held: gesture, target: pointer.flat().push(0.0) })
        });
        if let DragEvent::Released(grip) = event
            && let Some(toy) = self.edited(cx, grip)
        {
            self.replace_toy(cx, toy);
            // A half-built toy would fall.
            cx.request(Command::Pause);
        }
        event.is_used()
    }

    fn key(&mut self, cx: &mut Context<Self>, key: &Key) -> bool {
        match key.name.parse::<usize>() {
            Ok(number @ 1..=9) if self.gesture.grip().is_none() => choose(cx, TOOLS[number - 1].0),
            _ if key.name == "escape" => return self.gesture.cancel().is_some(),
            _ => {}
        }
        false
    }

    fn panel(&mut self, cx: &mut Context<Self>, panel: &mut Panel) {
        if let Some(toy) = panel::presets(panel) {
            self.replace_toy(cx, toy);
            cx.request(Command::ResetCamera);
        }
        pattern::show(panel, &cx.document, self.report(cx).as_ref());
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        self.simulation.state.places().iter().flatten().copied().collect()
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        let places: Vec<_> = ghost.chunks_exact(2).map(Vector2::from_column_slice).collect();
        canvas.polyline(places.iter().copied(), Color::INK, 4.0);
        for &place in places.iter() {
            canvas.dot(place, 22.0, Color::SKY);
        }
    }

    fn pane_share(_: &Context<Self>) -> f64 {
        0.09
    }

    fn draw_pane(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        tools::draw_bar(canvas, cx.params.tool);
    }
}
