//! The everyday commands, and what they say to bad input.

use tests::test_dir::{Ran, TestDir, beginning_with};

#[test]
fn every_skeleton_scores_nothing_and_every_solution_everything() {
    let dir = TestDir::default();
    for homework in dir.kit.homeworks().unwrap() {
        dir.put(&homework.id, &dir.skeleton(&homework.id));
        let blank = dir.run(&format!("grade {0} --rules {0} --json", homework.id)).exits(1).json();
        assert_eq!((&blank["assignment"], &blank["score"]), (&homework.id.as_str().into(), &0.0.into()));
        assert!(blank["checks"].as_array().unwrap().iter().all(|check| check["status"] == "todo"));
        let solved = dir.run(&format!("grade {} --solution --json", homework.id)).exits(0).json();
        assert_eq!((&solved["score"], &solved["extra_credit"]), (&solved["max_score"], &solved["max_extra_credit"]));
    }
}

#[test]
fn a_trace_has_every_step_at_full_precision() {
    let trace = TestDir::default().run("trace hw6 single-pendulum --solution --steps 100 --every 30").exits(0);
    assert!(trace.out.starts_with("step,t,x,y,px,py,kinetic,potential,total"));
    assert_eq!(trace.column("step"), [0.0, 30.0, 60.0, 90.0, 100.0]);
    assert!((trace.column("total")[0] - 100.957281).abs() < 1e-6);
    assert!((trace.column("x")[4] + 3.296041805).abs() < 1e-9 && (trace.column("y")[4] + 0.155070384).abs() < 1e-9);
}

#[test]
fn printing_in_a_rule_leaves_the_trace_alone() {
    let dir = TestDir::default();
    dir.put(
        "rules",
        &beginning_with(dir.solution("hw6"), "single_pendulum.rs", "single-pendulum", "println!(\"hello\");"),
    );
    let own = dir.run("trace hw6 single-pendulum --rules rules --steps 3").exits(0);
    assert_eq!(own.out, dir.run("trace hw6 single-pendulum --solution --steps 3").out);
    assert_eq!(own.err.matches("hello").count(), 3);
}

#[test]
fn a_nan_that_is_written_through_a_reference_is_laid_to_its_writer() {
    let dir = TestDir::default();
    let spoiled = |id, file, rule, code| beginning_with(dir.solution(id), file, rule, code);
    dir.put("stacks", &spoiled("stacks", "bodies.rs", "apply-impulse", "b.angular_velocity.x = f64::NAN;"));
    dir.run("trace stacks slope --rules stacks --steps 50").exits(1).says("the rule `apply-impulse` returned NaN");
    dir.put("hw0", &spoiled("hw0", "lists.rs", "squash", "points[0].x = f64::NAN;"));
    dir.run("render hw0 bounce --rules hw0 --out ball.png").exits(1).says("the rule `squash` returned NaN");
}

#[test]
fn an_unwritten_rule_is_named_with_its_line() {
    let dir = TestDir::default();
    dir.put("rules", &dir.skeleton("hw6"));
    let line = dir.read("rules/single_pendulum.rs").lines().position(|line| line.contains("todo!")).unwrap() + 1;
    dir.run("trace hw6 single-pendulum --rules rules --steps 3").exits(1).says(&format!(
        "assignments/hw6/src/rules/single_pendulum.rs:{line}: the rule `single-pendulum` is not written yet"
    ));
}

#[test]
fn suggested_commands_keep_to_the_folder_of_rules() {
    let dir = TestDir::default();
    let sources = beginning_with(dir.solution("hw6"), "single_pendulum.rs", "single-pendulum", "assert!(dt < 0.0);");
    for (folder, typed) in [("first", "first"), ("my work", "\"my work\"")] {
        dir.put(folder, &sources);
        let graded = Ran::of(dir.command("grade hw6 --rules").arg(format!("{folder}/"))).exits(1);
        let graded = graded.says(&format!("assignments/hw6/src/rules stands for {folder}"));
        let said = graded.out + &graded.err;
        for hint in ["See it:", "Step through it:", "Make it a test:"] {
            let command = said.lines().find(|line| line.contains(hint)).unwrap();
            assert!(command.ends_with(&format!(" --rules {typed}")), "{command}");
        }
    }
}

#[test]
fn bad_input_gets_its_cause_and_status_2() {
    let dir = TestDir::default();
    dir.write("walk.script", "10\nFrame 0\ntranslation 0 0 0\nscale 1 1 1\nrotation 0 1 0\n");
    dir.write("keys/0.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    dir.write("keys/5.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 3\n");
    dir.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    for (line, cause) in [
        ("grade hw99", "there is no homework `hw99`; choose one of"),
        ("run hw6 pendulum --solution", "there is no scene `pendulum`; choose one of single-pendulum,"),
        ("run hw6 --solution --set weight=2", "there is no parameter `weight`; this scene has"),
        ("run hw6 --solution --set mass=-1", "`mass` must be a number from"),
        ("run hw6 keyframe absent.script --solution", "absent.script: no such file"),
        (
            "run hw6 keyframe walk.script --solution",
            "walk.script:5: `rotation` takes an axis and an angle (4 numbers), found 3",
        ),
        ("run hw6 bunny keys --solution", "5.obj"),
        ("view bad.obj", "bad.obj:2:"),
        ("grade hw6 --solution --check nothing", "there is no check `nothing`; choose one of"),
        ("hint hw6 nothing", "hw6 has no rule `nothing`; choose one of"),
        ("reset project string", "project has no rules"),
        ("render hw6 elastic --solution --out a.jpeg", ".png"),
        ("render hw6 elastic --solution --out a.png --frames 5..2", "the smaller first"),
        ("new hw6", "assignments/hw6 exists already"),
        ("new serde", "the name `serde` is taken"),
        ("new ../x", "a homework's name is"),
    ] {
        assert_eq!(dir.run(line).exits(2).says(cause).out, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_machine_without_opengl_is_told_so() {
    let dir = TestDir::default();
    let mut render = dir.command("render hw6 elastic --solution --out a.png");
    Ran::of(render.env("MESA_GL_VERSION_OVERRIDE", "2.1")).exits(2).says("OpenGL 3.3");
}

#[test]
fn the_solutions_switch_lasts_and_leaves_grading_alone() {
    let dir = TestDir::default();
    let trace = |whose: &str| dir.run(&format!("trace hw6 single-pendulum --steps 1 {whose}")).out;
    dir.run("solutions on hw6").exits(0);
    dir.run("solutions status").says("hw5: off hw6: on");
    assert_eq!(trace(""), trace("--solution"));
    assert_eq!(dir.run("grade hw6 --json").out, dir.run("grade hw6 --json --mine").out);
    dir.run("solutions off").says("hw6: off");
    assert_eq!(trace(""), trace("--mine"));
}

#[test]
fn hints_come_one_at_a_time() {
    let dir = TestDir::default();
    let first = dir.run("hint hw6 quaternion").says("hint 1 of").out;
    let second = dir.run("hint hw6 quaternion").says("hint 2 of").out;
    assert_eq!((first.lines().count(), second.lines().count()), (2, 3));
}

#[test]
fn list_gives_scenes_and_parameters() {
    let list = TestDir::default().run("list hw6 --json").exits(0).json();
    let scenes = list[0]["scenes"].as_array().unwrap();
    let keyframe = scenes.iter().find(|scene| scene["id"] == "keyframe").unwrap();
    let signs = keyframe["parameters"].as_array().unwrap().iter().find(|param| param["name"] == "signs").unwrap();
    assert_eq!(signs["choices"], serde_json::json!(["shortest", "as-written"]));
}

#[test]
fn list_builds_nothing_for_an_untouched_homework() {
    let dir = TestDir::default();
    dir.copy_checkout("kit", &["assignments", "tests/snapshots"]);
    for homework in dir.kit.homeworks().unwrap() {
        std::fs::remove_dir_all(dir.path(&format!("kit/assignments/{}/src/rules", homework.id))).unwrap();
        dir.put(&format!("kit/assignments/{}/src/rules", homework.id), &dir.skeleton(&homework.id));
    }
    let without_cargo = |line: &str| {
        let mut command = dir.command(line);
        command.env("CARGO_MANIFEST_DIR", dir.path("kit/xtask")).env("CARGO", "absent").env("RUSTC", "absent");
        Ran::of(&mut command).exits(0)
    };
    without_cargo("list").says("hw0: 0 / 100").says("hw6: 0 / 100");

    let listed = without_cargo("list hw6 --json").json();
    let graded = dir.run("grade hw6 --rules kit/assignments/hw6/src/rules --json").json();
    let listed_checks =
        listed[0]["rules"].as_array().unwrap().iter().flat_map(|rule| rule["checks"].as_array().unwrap());
    assert!(listed_checks.eq(graded["checks"].as_array().unwrap().iter().map(|check| &check["id"])));
    let todo = graded["checks"][0]["location"].clone();
    without_cargo("list hw6").says(&format!("{}:{}", todo["file"].as_str().unwrap(), todo["line"]));
}

#[test]
fn smoothing_keeps_a_seam_shut_and_says_that_it_joined_it() {
    let dir = TestDir::default();
    let faces = "f 1 3 2\nf 1 2 4\nf 2 3 4\n";
    dir.write("whole.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n{faces}f 3 1 4\n"));
    dir.write("split.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n{faces}v 0 1 0\nv 0 0 0.999999\nf 5 1 6\n"));
    dir.run("smooth whole.obj --out keys").exits(0);
    dir.run("smooth split.obj --out keys").exits(0).says("split.obj: Joined the seams, by merging 2 repeated vertices");
    let [whole, split] = ["whole", "split"].map(|name| obj::load(&dir.path(&format!("keys/{name}20.obj"))).unwrap());
    assert!(whole.vertices[3].z < 0.99);
    assert_eq!(split.vertices, [&whole.vertices[..], &whole.vertices[2..]].concat());
}

#[test]
fn export_passes_through_the_keyframes() {
    let dir = TestDir::default();
    dir.run("export hw6 bunny --solution --out frames").exits(0);
    assert_eq!(std::fs::read_dir(dir.path("frames")).unwrap().count(), 21);
    let [exported, key] = [dir.path("frames/bunny05.obj"), dir.kit.root.join("assets/bunny/bunny05.obj")]
        .map(|path| obj::load(&path).unwrap());
    assert_eq!((exported.vertices, exported.triangles), (key.vertices, key.triangles));
    assert_eq!(dir.run("view frames/bunny07.obj --stats").json()["vertices"], 1839);
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_another_courses_script_plays() {
    let script = testing::real_data("keyframe-scripts/test.script");
    let trace = Ran::of(TestDir::default().command("trace hw6 keyframe --solution --steps 20").arg(script)).exits(0);
    let parts = ["qx", "qy", "qz", "qw"].map(|name| trace.column(name));
    assert!((0..=20).all(|step| (parts.iter().map(|part| part[step].powi(2)).sum::<f64>() - 1.0).abs() < 1e-12));
}

#[test]
fn a_trace_that_ends_in_a_fault_gives_each_step_once() {
    let dir = TestDir::default();
    let crash = "if CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == 100_000 { panic!(); }";
    let crash = format!("static CALLS: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0); {crash}");
    dir.put("rules", &tests::test_dir::beginning_with(dir.solution("hw4"), "steering.rs", "matching", &crash));
    let steps = dir.run("trace hw4 flock --rules rules --set count=2000 --steps 80").exits(1).column("step");
    assert!(steps.len() > 20 && steps.iter().copied().eq((0..steps.len()).map(|step| step as f64)), "{steps:?}");
}

#[test]
fn a_solid_that_is_doubled_to_give_it_a_back_counts_once() {
    let dir = TestDir::default();
    let corners = "v 0 0 0\nv 3 0 0\nv 0 2 0\nv 0 0 1\n";
    let faces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\nf 5 6 7\nf 5 8 6\nf 5 7 8\nf 6 8 7\n";
    dir.write("twice.obj", [corners, corners, faces].concat());
    let ran = dir.run("trace hw5 drop twice.obj --solution --steps 0").exits(0).says("4 repeated triangles");
    assert!((ran.column("mass")[0] - 1.0).abs() < 1e-12);
}
