//! A messy class with known marks, from the download to the upload.

use std::collections::BTreeMap;

use tests::class::{Files, TRUST, file, moodle, rows, tar_gz, under, zip};
use tests::test_dir::{TestDir, beginning_with, edited};
use xtask::compile::Sources;

/// The solution's files for some tasks. The pendulums are worth 20 each, `elastic` 10, `keyframe` 30 and `bunny` 20.
fn only(dir: &TestDir, stems: &str) -> Sources {
    let mut sources = dir.solution("hw6");
    sources.0.retain(|name, _| stems.split(' ').any(|stem| *name == format!("{stem}.rs")));
    sources
}

fn grades(dir: &TestDir) -> BTreeMap<String, BTreeMap<String, String>> {
    rows(&dir.read("marks/grades.csv")).into_iter().map(|row| (row["student"].clone(), row)).collect()
}

#[track_caller]
fn assert_marks(dir: &TestDir, expected: &[(&str, &str, &str, &str)]) {
    let grades = grades(dir);
    assert_eq!(grades.len(), expected.len(), "{grades:#?}");
    for (student, score, status, note) in expected {
        let row = grades.get(*student).unwrap_or_else(|| panic!("no row for {student}: {grades:#?}"));
        assert!(row["score"] == *score && row["status"] == *status && row["notes"].contains(note), "{row:#?}");
    }
}

fn checkout(dir: &TestDir) -> Files {
    [
        under("noether/assignments/hw6/src/rules/", &only(dir, "keyframe").over(&dir.skeleton("hw6"), |_| true)),
        under("noether/assignments/hw6/skeleton/", &dir.skeleton("hw6")),
        under("noether/assignments/hw5/src/rules/", &dir.solution("hw5")),
        under("noether/solutions/hw6/src/rules/", &dir.solution("hw6")),
        under("noether/target/kit/rules/", &dir.solution("hw6")),
        file("noether/assignments/hw6/build.rs", "fn main() { panic!() }"),
        file("noether/assignments/hw6/written/notes.md", "My derivation"),
        file("noether/assignments/hw6/proof.pdf", "%PDF"),
        file("noether/assignments/hw6/src/rules/keyframe (1).rs", "a backup"),
        file("noether/.git/HEAD", "ref"),
        file("noether/Cargo.toml", "not TOML"),
    ]
    .concat()
}

fn messy_download(dir: &TestDir) -> Vec<u8> {
    let (bunny, elastic) = (only(dir, "bunny"), only(dir, "elastic"));
    let wide = format!("\u{feff}{}", bunny.0["bunny.rs"].replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let mut helped =
        beginning_with(elastic.clone(), "elastic.rs", "elastic", "let dt = super::helpers::deep::same(dt);");
    helped.0.extend(
        [("helpers.rs", "pub mod deep;"), ("helpers/deep.rs", "pub fn same(x: f64) -> f64 { x }")]
            .map(|(name, text)| (name.into(), text.into())),
    );
    let broken = edited(only(dir, "bunny elastic"), "elastic.rs", "vertices.clone();", "<script>alert(1)</script>");
    let euler =
        edited(only(dir, "single_pendulum bunny"), "single_pendulum.rs", "dt * momentum /", "dt * bob.momentum /");
    let nested = (0..4).fold(under("", &bunny), |files, _| file("a.zip", zip(&files)));
    let students = [
        ("Zoë Full", file("full_zoë_hw6.zip", zip(&under("rules/", &dir.solution("hw6"))))),
        ("Whole Checkout", file("work.tar.gz", tar_gz(&checkout(dir)))),
        (
            "Windows User",
            file(
                "HW6.ZIP",
                zip(&[file("My Work\\Rules\\Bunny.RS", wide), file("__MACOSX/._elastic.rs", "x")].concat()),
            ),
        ),
        ("Two Tries", [file("a.zip", zip(&under("", &bunny))), file("a-1.zip", zip(&under("", &elastic)))].concat()),
        (
            "=Loose+Files",
            [under("", &bunny), file("elastic-1.rs", elastic.0["elastic.rs"].clone()), file("proof.pdf", "%PDF")]
                .concat(),
        ),
        ("Own Modules", file("a.zip", zip(&under("../../rules/", &helped)))),
        ("<i>No Build", under("", &broken)),
        ("Explicit Euler", under("", &euler)),
        ("Just Skeleton", file("a.zip", zip(&under("", &dir.skeleton("hw6"))))),
        ("Two Copies", file("a.zip", zip(&[under("old/", &only(dir, "elastic")), under("new/", &broken)].concat()))),
        ("Wrong Homework", file("a.zip", zip(&under("rules/", &dir.solution("hw5"))))),
        ("Cut Short", file("a.zip", &zip(&under("", &bunny))[..300])),
        ("No Bytes", file("a.zip", "")),
        ("Only Words", file("essay.docx", "words")),
        ("Too Deep", nested),
    ];
    zip(&students.into_iter().enumerate().flat_map(|(id, (name, files))| moodle(name, id + 1, files)).collect())
}

#[test]
#[ignore = "slow"]
fn slow_a_moodle_class_is_graded_regraded_and_ready_to_upload() {
    let dir = TestDir::default();
    dir.write("download.zip", messy_download(&dir));
    let header = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\r\n";
    let people = ["1,Zoë Full,", "2,Whole Checkout,Submitted - 2 hours late", "12,Cut Short,", "99,P99,"];
    let sheet: String = people.map(|person| format!("Participant {person},,10.00,\r\n")).concat();
    dir.write("sheet.csv", format!("\u{feff}{header}{sheet}"));
    let command = format!("grade hw6 download.zip --out marks --roster sheet.csv {TRUST}");
    dir.run(&command).exits(0).says("15 graded, 0 unchanged").says("P99: handed nothing in");

    dir.put(
        "euler",
        &edited(only(&dir, "single_pendulum bunny"), "single_pendulum.rs", "dt * momentum /", "dt * bob.momentum /"),
    );
    let euler = dir.run("grade hw6 --rules euler --json").json()["score"].as_f64().unwrap().to_string();
    let mut expected = [
        ("Cut Short", "", "unreadable", "damaged"),
        ("Zoë Full", "100", "graded", ""),
        ("Whole Checkout", "30", "graded", ""),
        ("Windows User", "20", "graded", "missing, so counted as unwritten"),
        ("Two Tries", "10", "graded", "the newest attempt counts, not `a.zip`"),
        ("'=Loose+Files", "30", "graded", ""),
        ("Own Modules", "10", "graded", ""),
        ("<i>No Build", "20", "review", "does not compile: elastic"),
        ("Explicit Euler", &euler, "graded", ""),
        ("Just Skeleton", "0", "review", "no rule is written"),
        ("Two Copies", "", "unreadable", "different copies of elastic.rs"),
        ("Wrong Homework", "", "unreadable", "looks like work for hw5"),
        ("No Bytes", "", "unreadable", "empty"),
        ("Only Words", "", "unreadable", "`essay.docx`"),
        ("Too Deep", "", "unreadable", "nested at most 3 deep"),
    ];
    assert_marks(&dir, &expected);
    assert_eq!(grades(&dir)["Whole Checkout"]["late"], "late");
    assert!(
        std::fs::read(dir.path("marks/sheet-filled.csv")).unwrap().starts_with(format!("\u{feff}{header}").as_bytes())
    );
    let filled: Vec<_> =
        rows(&dir.read("marks/sheet-filled.csv")).into_iter().map(|row| row["Grade"].clone()).collect();
    assert_eq!(filled, ["10.00", "3.00", "", ""]);

    let feedback = zip::ZipArchive::new(std::fs::File::open(dir.path("marks/feedback.zip")).unwrap()).unwrap();
    assert!(
        feedback.len() == 15 && feedback.index_for_name("Zoë Full_1_assignsubmission_file/hw6-report.html").is_some()
    );
    let (class, hostile) = (dir.read("marks/class.html"), dir.read("marks/students/i_No_Build_7/report.html"));
    assert!(class.contains("explicit Euler") && class.contains("&lt;i&gt;No Build") && !class.contains("<i>"));
    assert!(hostile.contains("&lt;script&gt;") && !hostile.contains("<script>"));
    assert!(dir.read("marks/students/Explicit_Euler_8/report.html").contains("<svg"));
    assert_eq!(dir.read("marks/students/Whole_Checkout_2/written/notes.md"), "My derivation");
    assert_eq!(dir.read("marks/students/Whole_Checkout_2/written/proof.pdf"), "%PDF");
    assert_eq!(Sources::read(&dir.path("marks/code/Whole_Checkout_2")).unwrap(), only(&dir, "keyframe"));
    assert_eq!(Sources::read(&dir.path("marks/code-base")).unwrap(), dir.skeleton("hw6"));

    // One student sends their work again by e-mail, and the TA adjusts another's mark.
    dir.put("bunny", &only(&dir, "bunny"));
    dir.run("submit hw6 --name Cut~Short --rules bunny")
        .exits(1)
        .says("warning: these rules are not written: single-pendulum");
    dir.write(
        "marks/ta-marks.csv",
        dir.read("marks/ta-marks.csv")
            .replace("Two Tries,,,,", "Two Tries,,\"2,5\",,Nice <b>")
            .replace(',', ";")
            .replace("2;5", "2,5"),
    );
    dir.run(&format!("grade hw6 short_cut_hw6.zip --out marks {TRUST}"))
        .exits(0)
        .says("1 graded, 14 unchanged")
        .says("Cut Short: no mark → 20")
        .says("The roster is the one given earlier");
    assert_eq!(rows(&dir.read("marks/sheet-filled.csv"))[2]["Grade"], "2.00");
    assert_eq!(grades(&dir)["Whole Checkout"]["late"], "late");
    dir.run(&command).exits(0).says("0 graded, 15 unchanged");
    (expected[0], expected[4].1) = (("Cut Short", "20", "review", "may be older"), "12.5");
    assert_marks(&dir, &expected);
    assert!(dir.read("marks/students/Two_Tries_4/report.html").contains("Nice &lt;b&gt;"));

    let inspect = format!(
        "run hw6 --submission marks/students/Explicit_Euler_8 --check single-pendulum/symplectic --size 160x90 {TRUST}"
    );
    if cfg!(target_os = "linux") {
        dir.run(&inspect).exits(0).says("captures/hw6-check-1.gif");
    }
}

#[test]
fn canvas_files_and_plain_folders_are_told_apart() {
    let dir = TestDir::default();
    let [bunny, elastic] = ["bunny", "elastic"].map(|stem| only(&dir, stem));
    let download = [
        file("lizoe_7_100_li_zoe_hw6.zip", zip(&under("", &bunny))),
        file("lizoe_LATE_7_205_li_zoe_hw6-1.zip", zip(&under("", &elastic))),
        file("kimjo_8_101_bunny.rs", "old"),
        file("kimjo_8_102_bunny-1.rs", bunny.0["bunny.rs"].clone()),
        file("oduya_9_link.html", "<a>"),
    ];
    dir.write("submissions.zip", zip(&download.concat()));
    dir.put("others/ngata_mere/hw6/src/rules", &bunny);
    std::fs::create_dir(dir.path("others/nothing")).unwrap();
    let book = "Student;ID;Section;HW6 (31);Quiz (32)\nPoints Possible;;;50,00;5\nLi, Zoë;7;a;;4\nKim, Jo;8;a;EX;3\nNgata, Mere;10;a;;\n";
    dir.write("book.csv", book);
    dir.run(&format!("grade hw6 submissions.zip others --out marks --roster book.csv --seed 7 {TRUST}")).exits(0);
    assert_marks(
        &dir,
        &[
            ("Li, Zoë", "10", "review", "lowers the mark from 20 to 10"),
            ("Kim, Jo", "20", "graded", "newest"),
            ("oduya", "", "unreadable", "`link.html`"),
            ("Ngata, Mere", "20", "graded", ""),
            ("nothing", "", "unreadable", "empty"),
        ],
    );
    assert_eq!(grades(&dir)["Li, Zoë"]["late"], "late");
    assert_eq!(
        dir.read("marks/book-filled.csv"),
        "Student;ID;Section;HW6 (31)\nPoints Possible;;;50,00\nLi, Zoë;7;a;5,00\nKim, Jo;8;a;EX\nNgata, Mere;10;a;10,00\n"
    );
    dir.run(&format!("grade hw5 others --out marks {TRUST}")).exits(2).says("holds the marks of hw6");
}

#[test]
fn answers_memorised_from_the_snapshots_fail_on_the_secret_seed() {
    let dir = TestDir::default();
    let snapshots = dir.kit.homework("hw6").unwrap().snapshots();
    let mut table = String::new();
    for entry in std::fs::read_dir(&snapshots).unwrap().flatten() {
        let Some(check) =
            entry.file_name().to_str().unwrap().strip_prefix("model-matrix.").map(|name| name.replace(".snap", ""))
        else {
            continue;
        };
        for case in grading::snapshot::load(&snapshots, &format!("model-matrix/{check}")).unwrap().cases {
            table += &format!("{},", case.input["translation"][0]);
        }
    }
    let code = format!("if ![{table}].contains(&translation.x) {{ return Matrix4::identity(); }}");
    dir.put("memo", &beginning_with(only(&dir, "keyframe"), "keyframe.rs", "model-matrix", &code));
    assert_eq!(dir.run("grade hw6 --rules memo --json").json()["score"], 30.0);
    dir.run(&format!("grade hw6 memo --out marks {TRUST}")).exits(0);
    assert!(grades(&dir)["memo"]["score"].parse::<f64>().unwrap() < 30.0);
}

#[test]
fn no_layout_merges_or_drops_students() {
    let dir = TestDir::default();
    // Nothing here can be built, so only the rows matter.
    let upload = || zip(&file("notes.txt", "x"));
    for name in ["subs/alice/submission/a.txt", "subs/bob/submission/a.txt", "subs/dan/mine.zip", "subs/eve/mine.zip"] {
        dir.write(name, upload());
    }
    std::fs::create_dir(dir.path("subs/carol")).unwrap();
    for name in [
        "one/a_f_hw6.zip",
        "one/b_g_hw6.zip",
        "two/c_h_hw6.zip",
        "two/d_i_hw6.zip",
        "x_2026_12_a.zip",
        "y_2026_12_a.zip",
    ] {
        dir.write(&format!("sections/{name}"), upload());
    }
    dir.write(
        "class_2026_10_03.zip",
        zip(&[moodle(". Sari", 1, file("a.zip", upload())), moodle("Jo Kim", 2, file("a.zip", upload()))].concat()),
    );
    let arguments = "subs/alice subs/bob subs/carol subs/dan subs/eve sections class_2026_10_03.zip";
    dir.run(&format!("grade hw6 {arguments} --out marks {TRUST}")).exits(0);
    let students: Vec<_> = grades(&dir).into_keys().collect();
    assert_eq!(students.join(", "), ". Sari, Jo Kim, a_f, alice, b_g, bob, c_h, carol, d_i, dan, eve, x, y");
}

#[test]
fn an_upload_by_e_mail_outlasts_the_download() {
    let dir = TestDir::default();
    dir.write("download.zip", zip(&moodle("Jo Kim", 2, file("first.txt", "x"))));
    dir.write("Jo_Kim_2/second.txt", "x");
    for arguments in ["download.zip Jo_Kim_2", "download.zip"] {
        dir.run(&format!("grade hw6 {arguments} --out marks {TRUST}")).exits(0);
        assert_marks(&dir, &[("Jo Kim", "", "unreadable", "`second.txt`")]);
    }
}
