//! What is done to a whole copy of the kit: a new homework, its release, and a crate that uses the kit.
//!
//! These steps share one copy and its builds, which is why they are one test.

use tests::class::rows;
use tests::test_dir::{Ran, TestDir};

struct Copy {
    dir: TestDir,
}

impl Copy {
    /// A checkout with no homework yet, and with the libraries that this one has built.
    fn new() -> Self {
        let copy = Self { dir: TestDir::default() };
        copy.dir.copy_checkout("staff", &["solutions/README.md", "assignments/project"]);
        copy.dir.write("staff/assignments/README.md", "");
        copy.dir.copy_builds("staff");
        copy
    }

    fn run(&self, folder: &str, line: &str) -> Ran {
        let mut words = line.split_whitespace();
        let mut command = self.dir.program(words.next().unwrap());
        command.args(words.map(|word| word.replace('~', " "))).current_dir(self.dir.path(folder));
        // Students' copies are built where the release was proven, which saves building them afresh.
        let target =
            self.dir.path(if folder == "staff" { "staff/target" } else { "staff/target/kit/noether/release/target" });
        command.env("CARGO_TARGET_DIR", &target).env("CARGO_BUILD_BUILD_DIR", &target);
        for role in ["AUTHOR", "COMMITTER"] {
            command.env(format!("GIT_{role}_NAME"), "Test").env(format!("GIT_{role}_EMAIL"), "test@example.invalid");
        }
        Ran::of(&mut command)
    }

    fn commit(&self, folder: &str) {
        for line in ["git init --quiet", "git add --all", "git commit --quiet --message=Release"] {
            self.run(folder, line).exits(0);
        }
    }

    /// Makes a copy's framework look older than the release's build of the same files.
    fn reuse_builds(&self, checkout: &std::path::Path) {
        let mut find = self.dir.program("find");
        find.current_dir(checkout).args("framework xtask -type f -exec touch -t 200001010000 {} +".split(' '));
        Ran::of(&mut find).exits(0);
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.dir.read(name).contains(from), "{name}");
        self.dir.write(name, self.dir.read(name).replacen(from, to, 1));
    }
}

const RULES: &str = "assignments/hw7/src/rules/puck.rs";

#[test]
#[ignore = "slow"]
fn slow_a_course_from_a_new_homework_to_its_marks() {
    let copy = Copy::new();
    a_new_homework_is_sound(&copy);
    a_leak_stops_the_release(&copy);
    stale_snapshots_stop_the_release(&copy);
    a_student_pulls_a_fix_and_hands_in(&copy);
    written_work_is_pending_until_it_is_marked(&copy);
    the_solution_is_released_later(&copy);
    an_outside_crate_shows_its_scene(&copy);
}

fn a_new_homework_is_sound(copy: &Copy) {
    copy.run("staff", "cargo xtask new hw7").exits(0);
    // What follows is proved with a table that `sync` has written.
    let library = "staff/assignments/hw7/given/src/lib.rs";
    let declared = copy.dir.read(library);
    copy.edit(library, declared.lines().find(|line| line.contains("\"glide\" glide")).unwrap(), "");
    copy.run("staff", "cargo xtask sync").exits(0).says("hw7: 1 file updated");
    assert_eq!(copy.dir.read(library), declared);
    copy.run("staff", "cargo xtask selfcheck hw7").exits(0).says("hw7: sound");
    copy.run("staff", "cargo fmt --check -p hw7 -p hw7-given -p hw7-solution").exits(0);
    let clippy = "cargo clippy --locked --profile=kit --all-targets -p hw7 -p hw7-given -p hw7-solution --";
    copy.run("staff", &format!("{clippy} {}", xtask::system::clippy_flag())).exits(0);
    a_stale_ghost_is_found(copy);
    copy.dir.write(
        "staff/course.toml",
        "version = 1\nname = \"CS 1\"\n[homework.hw7]\nwritten = 10\npoints = { glide = 50 }\n",
    );
    copy.dir.write("staff/solutions/seed.txt", "8812345678901234\n");
}

fn a_stale_ghost_is_found(copy: &Copy) {
    let scene = "staff/assignments/hw7/given/src/slide.rs";
    copy.edit(scene, "speed: f64 = 5.0", "speed: f64 = 4.0");
    let playlist = "staff/solutions/hw7/lecture.playlist";
    let bookmarks = copy.dir.read(playlist);
    copy.dir.write(playlist, bookmarks.replace("scene slide", "scene gone"));
    copy.run("staff", "cargo xtask selfcheck hw7 --seeds 1")
        .exits(1)
        .says("the ghost of `slide` is stale")
        .says("the recorded outline is out of date")
        .says("there is no scene `gone`");
    copy.dir.write(playlist, bookmarks);
    copy.edit(scene, "speed: f64 = 4.0", "speed: f64 = 5.0");
}

fn a_leak_stops_the_release(copy: &Copy) {
    let answer = copy.dir.read("staff/solutions/hw7/src/rules/puck.rs");
    let line = answer.lines().find(|line| line.contains(".exp()")).unwrap().replace(" * ", "\n> *");
    for (text, owner) in [(line.as_str(), "the answer to hw7's `glide`"), ("8812345678901234", "the secret seed")] {
        copy.dir.write("staff/docs/notes.md", format!("Notes\n{text}\n"));
        copy.run("staff", "cargo xtask release ../course")
            .exits(2)
            .says(&format!("docs/notes.md:2: holds part of {owner}"));
        assert!(!copy.dir.path("course").exists());
    }
    std::fs::remove_file(copy.dir.path("staff/docs/notes.md")).unwrap();
    // The instructor has tried the homework in the students' own file.
    copy.dir.write(&format!("staff/{RULES}"), answer);
}

fn stale_snapshots_stop_the_release(copy: &Copy) {
    let solution = "staff/solutions/hw7/src/rules/puck.rs";
    copy.edit(solution, ".exp()", ".exp2()");
    copy.run("staff", "cargo xtask release ../course").exits(2).says("your solution fails hw7's `glide/values`");
    assert!(!copy.dir.path("course").exists());
    copy.edit(solution, ".exp2()", ".exp()");
}

fn a_student_pulls_a_fix_and_hands_in(copy: &Copy) {
    let dir = &copy.dir;
    copy.run("staff", "cargo xtask release ../course").exits(0).says("Released hw7");
    assert!(
        dir.read(&format!("course/{RULES}")).contains("todo!") && dir.read("course/README.md").starts_with("# CS 1")
    );
    let tasks: serde_json::Value = serde_json::from_str(&dir.read("course/.vscode/tasks.json")).unwrap();
    assert_eq!(tasks["inputs"][0]["options"], serde_json::json!(["hw7", "project"]));
    assert!(dir.read("course/assignments/hw7/README.md").contains("`glide` is worth 50 points"));
    for absent in ["solutions/hw7", "solutions/seed.txt", "tests/src", "xtask/staff/template", "docs/tas.md", "target"]
    {
        assert!(!dir.path("course").join(absent).exists(), "{absent}");
    }
    let rust = copy.run("staff", "rustc --version").out;
    let version = rust.split([' ', '-']).nth(1).unwrap();
    assert!(
        rust.contains("-nightly")
            || rust.contains("-beta")
            || dir.read("course/rust-toolchain.toml").contains(&format!("channel = \"{version}\""))
    );
    copy.run("staff", "cargo xtask release ../course --rust 1.1.1").exits(2).says("rustup toolchain install 1.1.1");
    copy.commit("course");
    copy.run("", "git clone --quiet course student").exits(0);
    copy.reuse_builds(&dir.path("student"));
    let work = dir.read("staff/solutions/hw7/src/rules/puck.rs");
    dir.write(&format!("student/{RULES}"), &work);

    copy.edit("staff/solutions/hw7/src/rules/puck.rs", "is positive", "is above zero");
    copy.run("staff", "cargo xtask release ../course").exits(2).says("out of step");
    copy.run("staff", "cargo xtask sync").exits(0);
    // A new example must neither change the student's project nor add to it.
    dir.write("student/assignments/project/src/wave.rs", "// Mine");
    copy.edit("student/assignments/project/src/main.rs", "mod string;", "mod string;\nmod wave;");
    dir.write("staff/assignments/project/skeleton/wave.rs", "// Ours");
    copy.edit("staff/assignments/project/skeleton/main.rs", "mod string;", "mod wave;\nmod string;");
    assert!(dir.read("staff/assignments/hw7/skeleton/.replaced/puck-1.rs").contains("is positive"));
    copy.run("staff", "cargo xtask release ../course").exits(0).says("puck.rs stays as it was released");
    copy.commit("course");
    copy.run("student", "git pull --quiet").exits(0);
    assert_eq!(dir.read(&format!("student/{RULES}")), work);
    assert_eq!(dir.read("student/assignments/project/src/wave.rs"), "// Mine");

    // Folders of the student's own must not stop cargo, and a backup is no homework.
    dir.write("student/assignments/notes/week1.md", "My notes");
    for manifest in ["Cargo.toml", "given/Cargo.toml"] {
        let text = dir.read(&format!("student/assignments/hw7/{manifest}"));
        dir.write(&format!("student/assignments/hw7 - Copy/{manifest}"), text);
    }
    assert!(!copy.run("student", "cargo xtask list").exits(0).says("hw7").out.contains("Copy"));

    dir.write("student/assignments/hw7/written/README.md", "My derivation");
    copy.run("student", "cargo xtask submit hw7 --name Zoë~Li --out ..")
        .exits(0)
        .says("hw7: 50 / 50")
        .says("li_zoë_hw7.zip, with README.md");
    let refused = copy.run("student", "cargo xtask run hw7 --solution").exits(2).says("this copy has no solution");
    assert!(!refused.err.contains("warning"), "{}", refused.err);
    copy.run("student", "cargo xtask reset hw7").exits(0);
    assert!(
        dir.read(&format!("student/{RULES}")).contains("is above zero")
            && dir.read("state/backups/hw7-1/puck.rs") == work
    );
    assert!(!copy.run("student", "git status --porcelain").out.contains("Cargo.lock"));
}

fn written_work_is_pending_until_it_is_marked(copy: &Copy) {
    let grade = || {
        copy.run("staff", "cargo xtask grade hw7 ../li_zoë_hw7.zip --out ../marks").exits(0);
        let row = rows(&copy.dir.read("marks/grades.csv")).remove(0);
        ["status", "score", "max_score"].map(|column| row[column].clone())
    };
    assert_eq!(grade(), ["pending", "", "60"]);
    copy.edit("marks/ta-marks.csv", "li_zoë,,", "li_zoë,7,");
    assert_eq!(grade(), ["graded", "57", "60"]);
}

fn the_solution_is_released_later(copy: &Copy) {
    copy.run("staff", "cargo xtask new hw8").exits(0);
    copy.run("staff", "cargo xtask new cloth --blank").exits(0);
    copy.run("staff", "cargo fmt --check -p cloth -p cloth-given -p cloth-solution").exits(0);
    copy.run("staff", "cargo xtask list cloth").exits(0).says("0 of 0 rules done");
    copy.run("staff", "cargo xtask release ../course --with-solutions hw7")
        .exits(0)
        .says("hw7's `glide` may give away the answer to hw8's `glide`");
    let exists = |name: &str| copy.dir.path("course").join(name).exists();
    assert!(
        exists("solutions/hw7/src/rules/puck.rs")
            && !exists("solutions/hw7/src/variants")
            && !exists("assignments/hw8")
    );
}

fn an_outside_crate_shows_its_scene(copy: &Copy) {
    let dir = &copy.dir;
    assert!(dir.read("staff/framework/examples/orbit.rs").lines().count() < 40);
    tests::released::unpack(dir);
    dir.write("orbit/src/main.rs", dir.read("released/framework/examples/orbit.rs"));
    // With the kit's profile and versions, the libraries that are built already serve.
    let manifest = dir.read("staff/Cargo.toml");
    let profile = &manifest[manifest.find("[profile.dev]").unwrap()..];
    let show = |framework: &str| {
        let package = "[package]\nname = \"orbit\"\nedition = \"2024\"\n[dependencies]\nserde = { version = \"1\", features = [\"derive\"] }";
        dir.write("orbit/Cargo.toml", format!("{package}\n{framework}\n{profile}"));
        dir.write("orbit/Cargo.lock", dir.read("staff/Cargo.lock"));
        copy.run("orbit", "cargo run --profile=kit -- --out a.png --size 160x90").exits(0);
        let picture = image::open(dir.path("orbit/a.png")).unwrap().into_rgb8();
        std::fs::remove_file(dir.path("orbit/a.png")).unwrap();
        let [red, _, blue] = picture.get_pixel(80, 45).0;
        assert!(red > blue.saturating_add(60), "the planet is orange");
    };
    let url = dir.path("course").display().to_string().replace(' ', "%20");
    show(&format!("framework = {{ git = \"file://{url}\" }}"));

    let members = xtask::cargo::metadata(&dir.kit).unwrap().packages;
    let names: Vec<_> =
        members.iter().filter(|member| member.publish.is_none()).map(|member| member.name.to_string()).collect();
    let packages: String = names.iter().map(|name| format!(" -p {name}")).collect();
    copy.run("staff", &format!("cargo package --no-verify --exclude-lockfile --allow-dirty {packages}")).exits(0);
    let mut patch = format!("framework = \"{}\"\n[patch.crates-io]\n", env!("CARGO_PKG_VERSION"));
    for name in names {
        let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let file = std::fs::File::open(dir.path(&format!("staff/target/package/{stem}.crate"))).unwrap();
        tar::Archive::new(flate2::read::GzDecoder::new(file)).unpack(dir.path("packages")).unwrap();
        patch += &format!("{name} = {{ path = \"../packages/{stem}\" }}\n");
    }
    show(&patch);
}
