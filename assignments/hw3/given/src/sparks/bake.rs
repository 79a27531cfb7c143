//! The stored frames, and the simulation that fills them.

use std::collections::BTreeSet;

use authoring::{Canvas, Color, Result, bail};
use serde::{Deserialize, Serialize};

use super::{Sparks, World};
use crate::model::Emitter;
use crate::project::{Curve, Project, Settings, Setup};
use crate::{BakedFrame, Particle, Rules};

/// A jump forward of up to this many seconds bakes every frame on the way.
const MAX_CATCH_UP: f64 = 10.0;
/// Past this many stored particles, the frames furthest from the present are forgotten.
const MAX_PARTICLES: usize = 1_000_000;

/// What a bake was made from. The camera is no part of it.
#[derive(PartialEq, Serialize, Deserialize)]
struct Source {
    curves: Vec<Curve>,
    length: f64,
    settings: Settings,
    gravity: f64,
    seed: u64,
    emitters: Vec<Emitter>,
    slerped: BTreeSet<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Bake {
    frames: Vec<BakedFrame>,
    /// The bits of the start of each frame that has been stored since the source last changed.
    fresh: BTreeSet<u64>,
    source: Option<Source>,
    /// The simulation, and the time that it has reached.
    #[serde(skip)]
    running: Option<(Sparks, f64)>,
    /// The particles to draw.
    #[serde(skip)]
    pub shown: Vec<Particle>,
}

impl Bake {
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    pub fn stale_count(&self) -> usize {
        self.frames.iter().filter(|frame| !self.is_fresh(frame)).count()
    }

    pub fn mark_stale(&mut self) {
        (self.running, self.source) = (None, None);
        self.fresh.clear();
    }

    /// Marks the bake stale if anything that moves the particles has changed.
    pub fn compare_with(&mut self, project: &Project, setup: &Setup, world: &World) {
        let World { settings, gravity, seed, .. } = *world;
        let (curves, emitters, slerped) = (project.curves.clone(), setup.emitters.clone(), setup.slerped.clone());
        let source = Some(Source { curves, length: project.length, settings, gravity, seed, emitters, slerped });
        if self.source != source {
            self.mark_stale();
            self.source = source;
        }
    }

    /// Shows the stored frame that holds `time`, if there is one.
    pub fn play(&mut self, time: f64, rules: &Rules) -> Result<()> {
        (self.running, self.shown) = (None, Vec::new());
        let count = self.frames.len();
        if count == 0 {
            return Ok(());
        }
        match rules.look_up(&self.frames, time) {
            Some(index) if index >= count => {
                bail!("the rule `look-up` returned {index}, but the bake has {count} frames")
            }
            Some(index) => self.shown.clone_from(&self.frames[index].particles),
            None => {}
        }
        Ok(())
    }

    /// Simulates as far as `frame`, and shows and stores it.
    pub fn simulate(&mut self, frame: u64, fps: f64, world: &World) {
        let time_of = |frame: u64| frame as f64 / fps;
        let time = time_of(frame);
        let (mut sparks, first) = match self.running.take() {
            Some((sparks, reached)) if (0.0..=MAX_CATCH_UP).contains(&(time - reached)) => {
                (sparks, (reached * fps + 1e-6) as u64 + 1)
            }
            _ => {
                // Particles that are already dead matter only if they have hit those that are alive.
                let past = if world.settings.collide { MAX_CATCH_UP } else { world.settings.lifespan + 0.1 };
                (Sparks::none_at((time - past).max(0.0)), frame)
            }
        };
        for frame in first..=frame {
            let (start, end) = (time_of(frame), time_of(frame + 1));
            sparks.advance_to(start, world);
            self.shown = sparks.particles();
            world.rules.bake(&mut self.frames, BakedFrame { start, end, particles: self.shown.clone() });
            self.fresh.insert(start.to_bits());
        }
        self.running = Some((sparks, time));
        self.keep_within_limit(time);
    }

    /// Colours the baked frames on the timeline.
    pub fn mark(&self, canvas: &mut Canvas, fps: f64) {
        let first_frame_from = |time: f64| (time * fps - 1e-6).ceil() as u64;
        let belong_together = |a: &BakedFrame, b: &BakedFrame| a.end >= b.start && self.is_fresh(a) == self.is_fresh(b);
        for run in self.frames.chunk_by(belong_together) {
            let (first, after) = (first_frame_from(run[0].start), first_frame_from(run[run.len() - 1].end));
            if first < after {
                canvas.mark_frames(first, after - 1, if self.is_fresh(&run[0]) { Color::GREEN } else { Color::ORANGE });
            }
        }
    }

    fn is_fresh(&self, frame: &BakedFrame) -> bool {
        self.fresh.contains(&frame.start.to_bits())
    }

    fn keep_within_limit(&mut self, time: f64) {
        let mut stored: usize = self.frames.iter().map(|frame| frame.particles.len()).sum();
        while stored > MAX_PARTICLES {
            let last = self.frames.len() - 1;
            let furthest = if time - self.frames[0].start > self.frames[last].start - time { 0 } else { last };
            stored -= self.frames.remove(furthest).particles.len();
        }
    }
}
