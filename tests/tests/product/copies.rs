//! What is done to a whole copy of the kit: a new homework, its release, its autograder, and a crate that uses the kit.
//!
//! These steps share one copy and its builds, which is why they are one test.

use tests::class::rows;
use tests::desk::{Desk, Ran};

struct Copy {
    desk: Desk,
}

impl Copy {
    /// A checkout with no homework yet, and with the libraries that this one has built.
    fn new() -> Self {
        let copy = Self { desk: Desk::default() };
        copy.desk.copy_checkout("staff", &["solutions/README.md"]);
        copy.desk.write("staff/assignments/README.md", "");
        copy.desk.copy_builds("staff");
        copy
    }

    fn run(&self, folder: &str, line: &str) -> Ran {
        let mut words = line.split_whitespace();
        let mut command = self.desk.program(words.next().unwrap());
        command
            .args(words.map(|word| word.replace('~', " ")))
            .current_dir(self.desk.path(folder))
            .env_remove("CARGO_TARGET_DIR");
        if folder != "staff" {
            command.env("CARGO_TARGET_DIR", self.desk.path("staff/target/kit/noether/release/target"));
        }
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
        let mut find = self.desk.program("find");
        find.current_dir(checkout).args("framework xtask -type f -exec touch -t 200001010000 {} +".split(' '));
        Ran::of(&mut find).exits(0);
    }

    fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.desk.read(name).contains(from), "{name}");
        self.desk.write(name, self.desk.read(name).replacen(from, to, 1));
    }
}

const RULES: &str = "assignments/hw7/src/rules/puck.rs";

#[test]
fn a_course_from_a_new_homework_to_its_marks() {
    let copy = Copy::new();
    a_new_homework_is_sound(&copy);
    a_leak_stops_the_release(&copy);
    a_student_pulls_a_fix_and_hands_in(&copy);
    written_work_is_pending_until_it_is_marked(&copy);
    the_autograder_marks_that_submission(&copy);
    the_solution_is_released_later(&copy);
    an_outside_crate_shows_its_scene(&copy);
}

fn a_new_homework_is_sound(copy: &Copy) {
    copy.run("staff", "cargo xtask new hw7").exits(0);
    copy.run("staff", "cargo xtask selfcheck hw7").exits(0).says("hw7: sound");
    copy.run("staff", "cargo fmt --check -p hw7 -p hw7-given -p hw7-solution").exits(0);
    copy.run(
        "staff",
        "cargo clippy --locked --profile=kit --all-targets -p hw7 -p hw7-given -p hw7-solution -- -D warnings",
    )
    .exits(0);
    copy.desk.write(
        "staff/course.toml",
        "version = 1\nname = \"CS 1\"\n[homework.hw7]\nwritten = 10\npoints = { glide = 50 }\n",
    );
    copy.desk.write("staff/solutions/seed.txt", "8812345678901234\n");
}

fn a_leak_stops_the_release(copy: &Copy) {
    let answer = copy.desk.read("staff/solutions/hw7/src/rules/puck.rs");
    let line = answer.lines().find(|line| line.contains(".exp()")).unwrap().replace(" * ", "\n> *");
    for (text, owner) in [(line.as_str(), "the answer to hw7's `glide`"), ("8812345678901234", "the secret seed")] {
        copy.desk.write("staff/docs/notes.md", format!("Notes\n{text}\n"));
        copy.run("staff", "cargo xtask release ../course")
            .exits(2)
            .says(&format!("docs/notes.md:2: holds part of {owner}"));
        assert!(!copy.desk.path("course").exists());
    }
    std::fs::remove_file(copy.desk.path("staff/docs/notes.md")).unwrap();
    // The instructor has tried the homework in the students' own file.
    copy.desk.write(&format!("staff/{RULES}"), answer);
}

fn a_student_pulls_a_fix_and_hands_in(copy: &Copy) {
    let desk = &copy.desk;
    copy.run("staff", "cargo xtask release ../course").exits(0).says("Released hw7");
    assert!(
        desk.read(&format!("course/{RULES}")).contains("todo!") && desk.read("course/README.md").starts_with("# CS 1")
    );
    assert!(desk.read("course/assignments/hw7/README.md").contains("`glide` is worth 50 points"));
    for absent in ["solutions/hw7", "solutions/seed.txt", "tests/src", "xtask/staff/template", "docs/tas.md", "target"]
    {
        assert!(!desk.path("course").join(absent).exists(), "{absent}");
    }
    copy.commit("course");
    copy.run("", "git clone --quiet course student").exits(0);
    copy.reuse_builds(&desk.path("student"));
    let work = desk.read("staff/solutions/hw7/src/rules/puck.rs");
    desk.write(&format!("student/{RULES}"), &work);

    copy.edit("staff/solutions/hw7/src/rules/puck.rs", "is positive", "is above zero");
    copy.run("staff", "cargo xtask release ../course").exits(2).says("out of step");
    copy.run("staff", "cargo xtask sync").exits(0);
    copy.run("staff", "cargo xtask release ../course").exits(0).says("puck.rs stays as it was released");
    copy.commit("course");
    copy.run("student", "git pull --quiet").exits(0);
    assert_eq!(desk.read(&format!("student/{RULES}")), work);

    desk.write("student/assignments/hw7/written/README.md", "My derivation");
    copy.run("student", "cargo xtask submit hw7 --name Zoë~Li --out ..")
        .exits(0)
        .says("hw7: 50 / 50")
        .says("li_zoë_hw7.zip, with README.md");
    copy.run("student", "cargo xtask run hw7 --solution").exits(2).says("this copy has no solution");
    copy.run("student", "cargo xtask reset hw7").exits(0);
    assert!(
        desk.read(&format!("student/{RULES}")).contains("is above zero")
            && desk.read("state/backups/hw7-1/puck.rs") == work
    );
    assert!(!copy.run("student", "git status --porcelain").out.contains("Cargo.lock"));
}

fn written_work_is_pending_until_it_is_marked(copy: &Copy) {
    let grade = || {
        copy.run("staff", "cargo xtask grade hw7 ../li_zoë_hw7.zip --out ../marks").exits(0);
        let row = rows(&copy.desk.read("marks/grades.csv")).remove(0);
        ["status", "score", "max_score"].map(|column| row[column].clone())
    };
    assert_eq!(grade(), ["pending", "", "60"]);
    copy.edit("marks/ta-marks.csv", "li_zoë,,", "li_zoë,7,");
    assert_eq!(grade(), ["graded", "57", "60"]);
}

fn the_autograder_marks_that_submission(copy: &Copy) {
    copy.run("staff", "cargo xtask gradescope hw7 --out ../autograder.zip").exits(0);
    // The students' user must be able to reach it, which rules out the desk.
    let root =
        tempfile::Builder::new().permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755)).tempdir().unwrap();
    for (archive, folder) in [("autograder.zip", "source"), ("li_zoë_hw7.zip", "submission")] {
        zip::ZipArchive::new(std::fs::File::open(copy.desk.path(archive)).unwrap())
            .unwrap()
            .extract(root.path().join(folder))
            .unwrap();
    }
    assert!(
        root.path().join("source/run_autograder").exists() && !root.path().join("source/kit/solutions/hw7").exists()
    );
    if !scene::process::is_root() {
        return eprintln!("skipped: an autograder's scripts run as root");
    }
    let at = root.path().display().to_string().replace(' ', "~");
    copy.reuse_builds(&root.path().join("source/kit"));
    copy.run("", &format!("{at}/source/setup.sh")).exits(0);
    std::fs::copy(root.path().join("source/run_autograder"), root.path().join("run_autograder")).unwrap();
    let results = || {
        copy.run("", &format!("prlimit --data=805306368 {at}/run_autograder")).exits(0);
        serde_json::from_str::<serde_json::Value>(&sim::text::read(&root.path().join("results/results.json")).unwrap())
            .unwrap()
    };
    let solved = results();
    assert!(
        solved["score"] == 50.0 && solved["tests"][1]["status"] == "passed" && solved["tests"][1]["number"] == "2",
        "{solved}"
    );

    let rules = root.path().join("submission/rules/puck.rs");
    let peek = format!("std::fs::read({:?}).unwrap(); //", root.path().join("source/setup.json"));
    std::fs::write(&rules, sim::text::read(&rules).unwrap().replace("// SOLUTION", &peek)).unwrap();
    let refused = results();
    assert!(
        refused["score"] == 0.0 && refused["tests"][0]["output"].as_str().unwrap().contains("PermissionDenied"),
        "{refused}"
    );
}

fn the_solution_is_released_later(copy: &Copy) {
    copy.run("staff", "cargo xtask new hw8").exits(0);
    copy.run("staff", "cargo xtask release ../course --with-solutions hw7")
        .exits(0)
        .says("hw7's `glide` may give away the answer to hw8's `glide`");
    let exists = |name: &str| copy.desk.path("course").join(name).exists();
    assert!(
        exists("solutions/hw7/src/rules/puck.rs")
            && !exists("solutions/hw7/src/variants.rs")
            && !exists("assignments/hw8")
    );
}

fn an_outside_crate_shows_its_scene(copy: &Copy) {
    let desk = &copy.desk;
    let example = desk.read("staff/framework/examples/orbit.rs");
    assert!(example.lines().count() < 40);
    desk.write("orbit/src/main.rs", example);
    // With the kit's profile and versions, the libraries that are built already serve.
    let manifest = desk.read("staff/Cargo.toml");
    let profile = &manifest[manifest.find("[profile.dev]").unwrap()..];
    let show = |framework: &str| {
        let package = "[package]\nname = \"orbit\"\nedition = \"2024\"\n[dependencies]\nserde = { version = \"1\", features = [\"derive\"] }";
        desk.write("orbit/Cargo.toml", format!("{package}\n{framework}\n{profile}"));
        desk.write("orbit/Cargo.lock", desk.read("staff/Cargo.lock"));
        copy.run("orbit", "cargo run --profile=kit -- --out a.png --size 160x90").exits(0);
        let picture = image::open(desk.path("orbit/a.png")).unwrap().into_rgb8();
        std::fs::remove_file(desk.path("orbit/a.png")).unwrap();
        let [red, _, blue] = picture.get_pixel(80, 45).0;
        assert!(red > blue.saturating_add(60), "the planet is orange");
    };
    let url = desk.path("course").display().to_string().replace(' ', "%20");
    show(&format!("framework = {{ git = \"file://{url}\" }}"));

    let names = ["noether-sim", "noether-scene", "noether-check", "framework"];
    let packages = names.map(|name| format!("-p {name}")).join(" ");
    copy.run("staff", &format!("cargo package --no-verify --exclude-lockfile --allow-dirty {packages}")).exits(0);
    let mut patch = format!("framework = \"{}\"\n[patch.crates-io]\n", env!("CARGO_PKG_VERSION"));
    for name in names {
        let stem = format!("{name}-{}", env!("CARGO_PKG_VERSION"));
        let file = std::fs::File::open(desk.path(&format!("staff/target/package/{stem}.crate"))).unwrap();
        tar::Archive::new(flate2::read::GzDecoder::new(file)).unpack(desk.path("packages")).unwrap();
        patch += &format!("{name} = {{ path = \"../packages/{stem}\" }}\n");
    }
    show(&patch);
}
