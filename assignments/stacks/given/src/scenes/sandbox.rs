//! What every scene with loose bodies does: step, draw, and let the user pull and throw.

use std::marker::PhantomData;

use authoring::Key;
use authoring::prelude::*;
use numerics::Mesh;

use super::hand::Hand;
use super::{ensure_in_one_piece, figure};
use crate::Rules;
use crate::engine::{Settings, World};

/// The gestures that every sandbox has.
const HELP: &[(&str, &str)] =
    &[("drag a body", "pull it"), ("double-click", "throw a ball there"), ("b", "throw a ball at the middle")];

/// What sets one sandbox apart from the others.
pub trait Exhibit: Sized + 'static {
    type Params: authoring::params::Params + Default;

    const ABOUT: About;
    /// The radius of a thrown ball (m).
    const BALL_RADIUS: f64 = 0.3;
    const READOUTS: &'static [(&'static str, &'static str)];

    fn build(params: &Self::Params) -> World;
    fn settings(params: &Self::Params) -> Settings;
    fn camera(params: &Self::Params) -> Camera;

    /// The colour of a body that [`build`](Self::build) made, or `None` to leave it undrawn.
    fn color(params: &Self::Params, index: usize) -> Option<Color>;

    /// Draws whatever is not a body.
    fn decorate(world: &World, params: &Self::Params, canvas: &mut Canvas);

    /// The scene's own readouts. Those that all share follow them.
    fn readouts(sandbox: &Sandbox<Self>, params: &Self::Params, out: &mut Readouts);
    fn plots() -> Vec<Plot>;
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Sandbox<E> {
    pub world: World,
    /// Where each body began. Balls that were thrown later come after these.
    start: Vec<Vector3<f64>>,
    hand: Hand,
    exhibit: PhantomData<E>,
}

impl<E> Sandbox<E> {
    /// How many bodies the scene began with, fixed ones included.
    pub(super) fn built(&self) -> usize {
        self.start.len()
    }

    /// The furthest that any of the first `count` bodies is from where it began (m).
    pub(super) fn drift(&self, count: usize) -> f64 {
        let moved = self.world.solids.iter().zip(&self.start).map(|(solid, start)| solid.centre() - start);
        moved.take(count).map(|offset| offset.norm()).fold(0.0, f64::max)
    }
}

impl<E: Exhibit> Scene for Sandbox<E> {
    type Rules = Rules;
    type Params = E::Params;
    type Document = ();

    const ABOUT: About = E::ABOUT.help(HELP);
    const READOUTS: &'static [(&'static str, &'static str)] = E::READOUTS;

    fn timing(cx: &Context<Self>) -> Timing {
        Timing::simulation(E::settings(&cx.params).dt)
    }

    fn camera(cx: &Context<Self>) -> Camera {
        E::camera(&cx.params)
    }

    fn start(cx: &Context<Self>) -> Result<Self> {
        let world = E::build(&cx.params);
        let start = world.solids.iter().map(|solid| solid.centre()).collect();
        Ok(Self { world, start, hand: Hand::new(E::BALL_RADIUS), exhibit: PhantomData })
    }

    fn step(&mut self, cx: &Context<Self>) -> Result<()> {
        self.world.step(&cx.rules, &E::settings(&cx.params));
        ensure_in_one_piece(&self.world)
    }

    fn draw(&self, cx: &Context<Self>, canvas: &mut Canvas) {
        let color = |index| if index < self.built() { E::color(&cx.params, index) } else { Some(figure::STEEL) };
        figure::draw_bodies(&self.world, &color, canvas);
        E::decorate(&self.world, &cx.params, canvas);
        Hand::draw(&self.world, canvas);
    }

    fn readouts(&self, cx: &Context<Self>, out: &mut Readouts) {
        E::readouts(self, &cx.params, out);
        out.add("kinetic", self.world.kinetic_energy());
        out.add("contacts", self.world.contact_count() as f64);
        out.add("asleep", self.world.solids.iter().filter(|solid| solid.is_asleep).count() as f64);
    }

    fn plots(_: &Context<Self>) -> Vec<Plot> {
        E::plots()
    }

    fn pointer(&mut self, _: &mut Context<Self>, pointer: &Pointer) -> bool {
        self.hand.pointer(&mut self.world, pointer)
    }

    fn key(&mut self, cx: &mut Context<Self>, key: &Key) -> bool {
        if key.name == "b" {
            self.hand.throw_from(&mut self.world, &E::camera(&cx.params));
        }
        key.name == "b"
    }

    fn panel(&mut self, _: &mut Context<Self>, panel: &mut Panel) {
        if panel.button("Throw a ball") {
            self.hand.throw_from(&mut self.world, &panel.camera());
        }
    }

    fn mesh(&self, _: &Context<Self>) -> Option<Mesh> {
        Some(figure::mesh(self.world.solids.iter().filter(|solid| !solid.is_fixed())))
    }

    fn ghost(&self, _: &Context<Self>) -> Vec<f64> {
        figure::ghost(&self.world.solids[..self.built()])
    }

    fn draw_ghost(ghost: &[f64], _: &Context<Self>, canvas: &mut Canvas) {
        figure::draw_ghost(ghost, &E::build(&E::Params::default()).solids, canvas);
    }
}
