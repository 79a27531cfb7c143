//! Every public path of the first release's libraries.

#![allow(unused_imports)]

mod numerics {
    use sim::file::{beside, keep_copy, seen_from, unused_name, write_keeping_old, write_whole};
    use sim::mesh::{Mesh as _, bounds};
    use sim::obj::{MAX_FACE_CORNERS, load, parse, save, to_text};
    use sim::ode::{EULER, Integrator, Linear, MIDPOINT, RUNGE_KUTTA_4, Tableau};
    use sim::particles::forces::{Attraction, Drag, Force as _, Friction, Gravity, Interaction as _, Spring as _, Wind};
    use sim::particles::{Contact, Element, Emitter, Environment, Fixed, Force, Grid, Hit, Interaction, Motion};
    use sim::particles::{Obstacle, Shape, Spring, State, Step, System, TriangleMesh, Visitor};
    use sim::smoothing::smooth;
    use sim::text::{InputError as _, MAX_FILE_SIZE, content_lines, decode, number, quoted, read};
    use sim::{InputError, Mesh, Random, Ray, nalgebra, nalgebra::vector};
}

mod scenes {
    use scene::draw::picture::{Align as _, Batch, Ground, Instance, Label, Layer, Mark, Segment, Sprite, Vertex, View};
    use scene::draw::{Picture, Point, tick_label, tick_spacing, ticks};
    use scene::ghost::{Ghost, Sample, VERSION};
    use scene::host::{Host, Limits, Program, printable};
    use scene::panel::Widget;
    use scene::params::{Domain, Effect, ParamInfo, ParamType, Params, Value, changed, name_in, resolve};
    use scene::playlist::{Bookmark, EXTENSION, MOST_FORKS, append, load, parse, to_text};
    use scene::prelude::*;
    use scene::process::{Stopwatch, is_root, isolate, kill_tree};
    use scene::protocol::{Answer, Catalog, Opaque, Progress, Reply, Request, Row, SceneInfo, SceneRequest, Status};
    use scene::protocol::{receive, send};
    use scene::rules::{Rule, RuleInfo, Swap, VariantInfo, swapped};
    use scene::session::{Event, Fork, History, Memory, Moment, Opening, Recording, Session, Variation};
    use scene::worker::{NOTE_VARIABLE, Probe, Worker, is_worker};
    use scene::{About, Align, Button, Camera, Canvas, Color, Command, Context, Document, Fault, FaultKind, Input, Key};
    use scene::{Lens, Location, Modifiers, Panel, Phase, Pick, Plot, Pointer, Readouts, Result, RuleTable, Run, Scene};
    use scene::{SceneEntry, Shape, Surface, Timing, Tracked, Trail, Variant, at_most_one, attempt, bail, catch};
    use scene::{choice, ensure, params, rules};
}

mod checks {
    use check::case_view::{CaseFile, Json, SCENE};
    use check::compare::{describe, leaves, matches, rows};
    use check::job::{Grading, Job, judge_main as _};
    use check::launch::{BUNDLE_INDEX, Film, LECTURE, Launch, Update, frames, size};
    use check::laws::{NUDGE, conserved, continuous, converges, derivative, hamiltonian_flow, interpolates, jacobian};
    use check::laws::{moves, no_drift, nudged, symmetric, symplectic, unit_quaternion};
    use check::prelude::*;
    use check::record::assert_snapshots;
    use check::report::{CheckResult, Evidence, Report, Status, out_of, total};
    use check::snapshot::{Case, KnownMistake, PUBLIC_SEED, Snapshot, Snapshots, VERSION};
    use check::snapshot::{check_name, ghost_name, load, load_ghost, save};
    use check::{Check, Draw, Homework, Margin, Outline, Proof, Task, TaskOutline, Tolerance, Verdict};
    use check::{judge_main, number, serve, several};
}

fn main() {
    let outline = check::Outline::of::<hw11_given::Hw1>();
    let opening = scene::session::Opening { scene: Some(outline.scenes[0].id.clone()), ..Default::default() };
    let _ = check::launch::Launch { opening, ..Default::default() };
}
