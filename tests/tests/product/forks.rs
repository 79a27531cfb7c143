//! Forks keep step with the run that they left, whatever is done to it.

use std::time::Duration;

use authoring::draw::picture::View;
use authoring::params::{Domain, Effect, Value};
use authoring::{Input, Phase, Pick, Pointer};
use numerics::Random;
use session::{Fork, ForkPoint, HistoryBudget, OpenOptions, Session, Variation};
use xtask::kit::Kit;

/// A run with one fork, which is renewed as the window renews it.
struct Pair {
    program: base::Program,
    main: Session,
    variation: Variation,
    moment: ForkPoint,
    fork: Fork,
}

impl Pair {
    fn open(homework: &str, scene: &str, settings: &[&str]) -> Self {
        let program = Kit::find().unwrap().homework(homework).unwrap().solution().unwrap();
        let opening = OpenOptions { scene: Some(scene.into()), ..OpenOptions::default() };
        let mut main = Session::open(&program, &opening, HistoryBudget::default()).unwrap();
        main.checkpoint_every(7);
        let variation = Variation { settings: settings.iter().map(ToString::to_string).collect(), swaps: Vec::new() };
        let moment = main.moment().unwrap();
        let fork = main.fork(&moment, &program, &variation).unwrap();
        Self { program, main, variation, moment, fork }
    }

    fn fork_here(&mut self) {
        self.moment = self.main.moment().unwrap();
        self.fork = self.main.fork(&self.moment, &self.program, &self.variation).unwrap();
    }

    fn follow(&mut self) {
        if !self.moment.is_in_past_of(&self.main) {
            self.fork_here();
        }
        assert!(self.fork.follow(&self.main, &self.moment, Duration::MAX));
    }

    /// Does one thing that a lecturer might, and says what.
    fn act(&mut self, random: &mut Random, held: &mut bool) -> String {
        let mut below = |count: usize| (random.bits() % count as u64) as usize;
        let (main, choice) = (&mut self.main, below(20));
        match choice {
            0..=4 => drop(main.seek(main.status().frame + below(9) as u64)),
            5..=7 => drop(main.seek(below(main.end() as usize + 1) as u64)),
            8 => drop(main.seek(main.end())),
            9..=12 => {
                let wanted = |name: &str, effect| if choice < 11 { name == "dt" } else { effect != Effect::Restart };
                let params: Vec<_> =
                    main.info().params.iter().filter(|param| wanted(&param.name, param.effect)).collect();
                let Some(param) = params.get(below(params.len().max(1))).map(|param| (*param).clone()) else {
                    return "nothing".into();
                };
                let value = match (&param.domain, param.default) {
                    (&Domain::Number(least, most), Value::Number(usual)) => {
                        Value::Number((usual * (0.3 + 0.1 * below(9) as f64)).clamp(least, most))
                    }
                    (Domain::Choice(choices), _) => Value::Text(choices[below(choices.len())].clone()),
                    (Domain::Flag, _) => Value::Flag(below(2) == 0),
                    (_, usual) => usual,
                };
                main.set(&param.name, value.clone());
                return format!("set {}={value}", param.name);
            }
            13..=16 => {
                let picture = main.draw(&View::new(main.status().camera, [400.0; 2].into()));
                let phase = if *held { [Phase::Drag, Phase::Release][below(2)] } else { Phase::Press };
                let cursor = [160.0 + below(80) as f64, 160.0 + below(80) as f64];
                let pointer = picture.layers[0].pointer(phase, cursor.into());
                let picked = Some(Pick { id: 0, point: pointer.at_depth_of(main.status().camera.target) });
                *held = main.input(Input::Pointer(Pointer { picked, ..pointer })) && phase != Phase::Release;
                return format!("{phase:?} at {cursor:?}");
            }
            17 if below(2) == 0 => main.reset(),
            17 => main.undo().unwrap(),
            _ => self.fork_here(),
        }
        format!("{choice}, to frame {}", self.main.status().frame)
    }

    /// Calls `compare` after most actions. The fork misses the others, as it does those within one frame of a window.
    fn exercise(&mut self, seed: u64, actions: usize, compare: impl Fn(&Session, &Session) -> bool) {
        let (mut random, mut held, mut done) = (Random::named(seed, &self.main.info().id), false, Vec::new());
        let mut compared = 0;
        for _ in 0..actions {
            done.push(self.act(&mut random, &mut held));
            if !random.bits().is_multiple_of(3) {
                self.follow();
                let (main, fork) = (&self.main, &self.fork.session);
                let has_left = main.status().frame >= self.moment.frame && main.fault().is_none();
                let shown = (&main.info().id, main.status(), fork.status(), fork.fault());
                assert!(!has_left || compare(main, fork), "seed {seed}, after {done:#?}: {shown:?}");
                compared += usize::from(has_left);
            }
        }
        assert!(compared > actions / 8, "{} was compared only {compared} times", self.main.info().id);
    }
}

fn are_equal(main: &Session, fork: &Session) -> bool {
    let state = |run: &Session| (run.status().frame, run.status().time, run.status().readouts.clone());
    state(main) == state(fork) && main.params() == fork.params()
}

/// An animation's bake counts the frames that it has been to, and its rounding depends on the way there.
fn show_the_same(main: &Session, fork: &Session) -> bool {
    let (main, fork) = (main.status(), fork.status());
    let mut readouts = main.columns.iter().zip(main.readouts.iter().zip(&fork.readouts));
    main.frame == fork.frame
        && readouts.all(|(name, (a, b))| name == "baked" || name == "stale" || (a - b).abs() < 1e-9)
}

#[test]
fn a_fork_from_before_a_change_of_step_ends_where_its_parent_does() {
    let mut pair = Pair::open("hw6", "single-pendulum", &[]);
    pair.main.seek(100).unwrap();
    pair.main.set("dt", Value::Number(0.002));
    pair.main.seek(1490).unwrap();
    pair.main.seek(5).unwrap();
    pair.fork_here();
    pair.main.seek(1490).unwrap();
    pair.follow();
    assert!((pair.fork.session.status().time - 3.78).abs() < 1e-12 && are_equal(&pair.main, &pair.fork.session));
}

#[test]
fn an_unchanged_fork_always_equals_its_parent() {
    for (homework, scene) in [("hw6", "single-pendulum"), ("hw6", "keyframe"), ("hw2", "tinkertoy")] {
        (0..3).for_each(|seed| Pair::open(homework, scene, &[]).exercise(seed, 150, are_equal));
    }
}

#[test]
#[ignore = "slow"]
fn slow_an_unchanged_fork_equals_its_parent_in_every_scene() {
    for homework in Kit::find().unwrap().homeworks().unwrap() {
        for scene in xtask::outline::without_building(&homework).unwrap().scenes {
            Pair::open(&homework.id, &scene.id, &[]).exercise(0, 40, |main, fork| {
                if main.status().timing.is_animation { show_the_same(main, fork) } else { are_equal(main, fork) }
            });
        }
    }
}

#[test]
fn a_changed_fork_always_keeps_its_parents_time() {
    for (seed, setting) in (0..).zip(["dt=0.003", "dt=0.025", "stiffness=30"]) {
        Pair::open("hw6", "single-pendulum", &[setting]).exercise(seed, 150, |main, fork| {
            let allowed = if setting.starts_with("dt") { fork.status().timing.dt / 2.0 } else { 0.0 };
            (main.status().time - fork.status().time).abs() <= allowed + 1e-9
        });
    }
}

#[test]
fn the_search_finds_a_scenes_rules_and_no_others() {
    let rules_of = |homework, scene| {
        let mut rules = Vec::from_iter(Pair::open(homework, scene, &[]).main.search_for_rules());
        rules.sort();
        rules
    };
    assert_eq!(rules_of("hw6", "single-pendulum"), ["single-pendulum"]);
    assert_eq!(rules_of("hw6", "bunny"), ["bunny-blend", "bunny-segment", "catmull-rom"]);
    // The block calls for `impulse` only once it has fallen to the floor.
    let (drop, spin) = (rules_of("hw5", "drop"), rules_of("hw5", "spin"));
    assert!(drop.contains(&"impulse".into()) && !spin.contains(&"impulse".into()), "{drop:?} {spin:?}");
}
