//! The open assignment: a student's own scenes, from the example to the TA's gallery.

use tests::class::{TRUST, columns, mark_by_hand};
use tests::test_dir::{TestDir, edited};
use xtask::compile::Sources;

const STEP: &str = "let (dt, y) =";

/// The example, with the handout's scene in a folder of its own, and that scene's mesh among the assets.
fn with_cow(dir: &TestDir, folder: &str) -> Sources {
    let handout = base::text::read(&dir.kit.root.join("assignments/project/README.md")).unwrap();
    let cow = handout.split("```rust\n").nth(1).unwrap().split("```").next().unwrap();
    let sources = edited(dir.skeleton("project"), "main.rs", "mod string;", "mod fluids;\nmod string;");
    let mut sources = edited(sources, "main.rs", "()]", "(), given::scene::<fluids::Cow>()]");
    sources.0.insert("fluids/mod.rs".into(), cow.replace("../assets", "../../assets/big meshes"));
    dir.write(&format!("{folder}/assets/big meshes/cow.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    sources
}

fn stepping(dir: &TestDir, statement: &str) -> Sources {
    edited(dir.skeleton("project"), "string.rs", STEP, &format!("{statement}\n{STEP}"))
}

#[test]
fn the_example_has_a_strings_period_and_the_handouts_scene_runs() {
    let dir = TestDir::default();
    let recorded = xtask::outline::recorded(&dir.kit.homework("project").unwrap());
    assert_eq!(recorded, xtask::outline::as_released(&dir.kit.homework("project").unwrap()).ok());

    dir.put("mine/src", &with_cow(&dir, "mine"));
    // By d'Alembert's solution the string is upside down and mirrored after L / c, and back after twice that.
    let middle = dir.run("trace project --rules mine/src --set wave_speed=1 --steps 200 --every 100").exits(0);
    for (actual, sign) in middle.column("middle").into_iter().zip([1.0, -1.0, 1.0]) {
        testing::assert_near(actual, sign * 0.2 * 0.5 / 0.75, 1e-9);
    }
    let cow = dir.run("trace project cow --rules mine/src --steps 50").exits(0);
    testing::assert_near(cow.column("height")[50], 1.5, 1e-9);

    dir.write("mine/assets/big meshes/cow.obj", "v 0 0\n");
    dir.run("trace project cow --rules mine/src --steps 1").exits(2).says("cow.obj:1");
}

#[test]
#[ignore = "slow"]
fn slow_a_scenes_faults_are_named_with_their_place() {
    let dir = TestDir::default();
    dir.put("panics/src", &stepping(&dir, "self.speeds[cx.frame as usize] = 0.0;"));
    let ran = dir
        .run("trace project --rules panics/src --steps 200")
        .exits(1)
        .says("index out of bounds")
        .says("(in `step`, at frame 101)");
    assert_eq!(ran.says("assignments/project/src/string.rs:").column("step").len(), 101);
    dir.run("grade project --rules panics/src").exits(1).says("✗ string does not run").says("at frame 101)");

    dir.put("typo/src", &stepping(&dir, "let _ = 2 * cx.time;"));
    dir.run("trace project --rules typo/src --steps 1").exits(1).says("does not compile").says("2.0 * x");
    dir.put("still/src", &edited(dir.skeleton("project"), "string.rs", "simulation(SPACING)", "simulation(0.0)"));
    dir.run("trace project --rules still/src --steps 1").exits(1).says("the time step must be positive");
    dir.put("lost/src", &stepping(&dir, "let _ = include_str!(\"../../../README.md\");"));
    dir.run("grade project --rules lost/src").exits(1).says("copy the file there");
    dir.run("run project --solution").exits(2).says("has no solution");
}

#[test]
#[ignore = "slow"]
fn slow_projects_are_filmed_and_stay_pending_until_they_are_marked() {
    let dir = TestDir::default();
    // Short scenes keep the filming quick.
    let brief = |sources| edited(sources, "string.rs", "simulation(SPACING)", "simulation(SPACING).until(9)");
    dir.put("ada/src", &edited(brief(with_cow(&dir, "ada")), "fluids/mod.rs", "(0.01)", "(0.01).until(9)"));
    dir.put("bo/src", &stepping(&dir, "println!(\"chatter\"); assert!(cx.frame < 7, \"<b>snapped\");"));
    dir.put("cy/src", &stepping(&dir, "let _ = tension;"));
    dir.write("report.md", "It works.");
    let submit =
        |name: &str| dir.run(&format!("submit project --name {name} --rules {name}/src --with report.md --out class"));
    submit("ada").exits(0).says("✓ cow runs").says("there is no film");
    submit("bo").exits(1).says("snapped");
    submit("cy").exits(1).says("cannot find value `tension`");

    let ran = dir.run(&format!("grade project class --out marks {TRUST}")).exits(0);
    assert!(!ran.says("cy: does not compile: error[E0425]: cannot find value `tension`").err.contains("chatter"));
    assert_eq!(columns(&dir, "marks/grades.csv", "score|max_score|status"), ["|100|pending"; 3].join("; "));
    let gallery = dir.read("marks/gallery.html").replace("&#x2f;", "/");
    let clips: Vec<_> = gallery.split("<img src=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
    assert_eq!(clips.len(), 3, "{gallery}");
    for clip in clips {
        assert!(std::fs::read(dir.path("marks").join(clip)).unwrap().starts_with(b"GIF"));
    }
    assert!(dir.read("marks/students/bo/marking.html").contains("&lt;b&gt;snapped"));

    mark_by_hand(&dir, "ada", &[("simulation", "40"), ("validation", "20"), ("film", "0"), ("report", "15")]);
    dir.run(&format!("grade project --out marks {TRUST}")).exits(0).says("0 graded");
    assert_eq!(columns(&dir, "marks/grades.csv", "score|status"), "75|graded; |pending; |pending");
    let again = "render project cow --submission marks/students/ada --out cow.png --size 160x90";
    dir.run(&format!("{again} {TRUST}")).exits(0);
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn slow_the_window_follows_new_parameters_new_scenes_and_a_crash() {
    let dir = TestDir::default();
    dir.put("mine/src", &stepping(&dir, "let _ = tension;"));
    let mut window = tests::window::Window::open(&dir, "run project --rules mine/src --size 1000x600");
    let added = "pub struct Params {\n/// Its mass (kg).\nLive mass: f64 = 3.0, 1.0..=5.0;";
    dir.put("mine/src", &edited(dir.skeleton("project"), "string.rs", "pub struct Params {", added));
    window.until("the new parameter", |state| state["params"]["mass"] == "3" && state["frame"].as_u64() > Some(5));

    dir.put("mine/src", &stepping(&dir, "if cx.frame == 3 { std::process::abort(); }"));
    window.until("the crash", |state| !state["fault"].is_null() && state["params"]["mass"].is_null());
    dir.put("mine/src", &edited(dir.skeleton("project"), "string.rs", "new(\"string\"", "new(\"wire\""));
    window.until("the renamed scene", |state| state["scene"] == "wire" && state["fault"].is_null());
    assert_eq!(window.quit(), Some(0));
}
