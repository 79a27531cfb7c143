//! Which attempt counts, and what the TA's own cells do to it.

use std::io::{Cursor, Write};

use tests::class::{TRUST, columns, file, hw1_solving, mark_by_hand, moodle, packed, under, zip};
use tests::test_dir::{Ran, TestDir};
use zip::write::SimpleFileOptions;

const WORKSHEET: &str = "Identifier,Full name,Grade,Maximum Grade,Feedback comments\n\
                         Participant 7,Jo Kim,,100,About hw1: extension granted\n";

fn grade(dir: &TestDir, arguments: &str) -> Ran {
    dir.run(&format!("grade hw1 {arguments} --out marks {TRUST}")).exits(0)
}

fn download(dir: &TestDir, name: &str, stems: &str, seconds: u64) {
    dir.write(name, zip(&moodle("Jo Kim", 7, file("a.zip", packed(&hw1_solving(dir, stems), &["Jo Kim"], seconds)))));
}

#[test]
#[ignore = "slow"]
fn slow_the_newest_attempt_counts_until_the_ta_says_otherwise() {
    let dir = TestDir::default();
    download(&dir, "first.zip", "integrators walls", 1000);
    download(&dir, "late.zip", "gravity integrators walls extra_credit", 2000);
    dir.write("sheet.csv", WORKSHEET);
    grade(&dir, "first.zip --roster sheet.csv").says("Roster: Moodle, column `Grade`, maximum 100. Matched 1 of 1");
    grade(&dir, "late.zip").says("Jo Kim: 90 → 100 + 15").says("give a fresh worksheet");
    grade(&dir, "first.zip");
    assert_eq!(columns(&dir, "marks/grades.csv", "score|status|attempt"), "100|graded|2");

    mark_by_hand(&dir, "Jo_Kim_7", &[("score", "0"), ("comment", "Copied")]);
    grade(&dir, "").says("check that the 0 arrives");
    let uploaded = || columns(&dir, "marks/sheet-filled.csv", "Grade|Feedback comments");
    assert_eq!(uploaded(), "0.00|About hw1: extension granted [hw1: 0 / 100. Copied]");

    // The next worksheet has the kit's comment in it already.
    dir.write("sheet.csv", dir.read("marks/sheet-filled.csv"));
    mark_by_hand(&dir, "Jo_Kim_7", &[("score", ""), ("comment", ""), ("extra_credit", "0"), ("adjustment", "-5")]);
    grade(&dir, "--roster sheet.csv");
    assert_eq!(uploaded(), "95.00|About hw1: extension granted [hw1: 95 / 100.]");
    mark_by_hand(&dir, "Jo_Kim_7", &[("attempt", "1")]);
    grade(&dir, "").says("Jo Kim: 95 → 85");
    mark_by_hand(&dir, "Jo_Kim_7", &[("attempt", "3")]);
    dir.run(&format!("grade hw1 --out marks {TRUST}")).exits(2).says("ta-marks.csv:2: Jo_Kim_7 has attempts 1 to 2");
}

#[test]
#[ignore = "slow"]
fn slow_one_corrected_file_is_held_back_until_it_is_laid_over_the_attempt() {
    let dir = TestDir::default();
    download(&dir, "first.zip", "integrators walls", 1000);
    dir.write("sheet.csv", WORKSHEET);
    dir.write("Jo_Kim_7/gravity.rs", &dir.solution("hw1").0["gravity.rs"]);
    grade(&dir, "first.zip Jo_Kim_7 --roster sheet.csv").says("lacks integrators.rs, walls.rs").says("--patch");
    assert_eq!(columns(&dir, "marks/grades.csv", "score|status|held"), "10|review|held");
    assert_eq!(columns(&dir, "marks/sheet-filled.csv", "Grade"), "");
    for arguments in ["first.zip Jo_Kim_7 --patch", "Jo_Kim_7 first.zip"] {
        grade(&dir, arguments);
        assert_eq!(columns(&dir, "marks/grades.csv", "score|status|attempt"), "100|graded|3");
    }
}

#[test]
fn code_among_the_written_work_never_replaces_the_rules() {
    let dir = TestDir::default();
    let (rules, draft) = (hw1_solving(&dir, "walls"), hw1_solving(&dir, "gravity"));
    for (student, written) in [
        ("ash", file("written/code.zip", zip(&under("src/rules/", &draft)))),
        ("birch", file("written/birch_hw1-2.zip", packed(&draft, &["Birch"], 2000))),
        ("cedar", under("written/first try/", &draft)),
    ] {
        dir.write(&format!("subs/{student}_hw1.zip"), zip(&[under("rules/", &rules), written].concat()));
    }
    // Here nothing else has been edited, so the rules were only put in the wrong folder.
    dir.write("subs/elm_hw1.zip", zip(&[under("rules/", &dir.skeleton("hw1")), under("written/", &rules)].concat()));
    grade(&dir, "subs");
    let expected = "ash|45|graded; birch|45|graded; cedar|45|graded; elm|45|graded";
    assert_eq!(columns(&dir, "marks/grades.csv", "student|score|status"), expected);
}

#[test]
fn a_draft_beside_submits_zip_file_is_compared_with_its_stamp() {
    const DRAFTED: u64 = 1_000_000_000;
    const DAY: u64 = 24 * 3600;
    let dir = TestDir::default();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let drafted = zip::DateTime::from_date_and_time(2001, 9, 9, 1, 46, 40).unwrap();
    for (name, bytes) in under("rules/", &hw1_solving(&dir, "gravity")) {
        archive.start_file(name, SimpleFileOptions::default().last_modified_time(drafted)).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    let draft = file("code.zip", archive.finish().unwrap().into_inner());
    let mut download = Vec::new();
    for (id, name, seconds) in [(1, "Al Ash", DRAFTED + DAY), (2, "Bo Birch", DRAFTED), (3, "Cy Cedar", DRAFTED - DAY)]
    {
        let submitted = file("a_hw1.zip", packed(&hw1_solving(&dir, "walls"), &[name], seconds));
        download.extend(moodle(name, id, [submitted, draft.clone()].concat()));
    }
    dir.write("download.zip", zip(&download));
    grade(&dir, "download.zip").says("`code.zip` may be older than `a_hw1.zip`");
    assert_eq!(columns(&dir, "marks/grades.csv", "score|status"), "45|graded; 10|review; 10|graded");
}

#[test]
fn two_uploads_under_one_name_are_never_merged_in_silence() {
    let dir = TestDir::default();
    for (name, stems, seconds) in [
        ("subs/li_wei_hw1.zip", "gravity", 1000),
        ("subs/li_wei_hw1 (1).zip", "walls", 2000),
        ("subs/monday/kim_jo_hw1.zip", "gravity", 1000),
        ("subs/friday/kim_jo_hw1.zip", "walls", 2000),
    ] {
        dir.write(name, packed(&hw1_solving(&dir, stems), &["Some One"], seconds));
    }
    dir.write("subs/monday/a_b_hw1.zip", "");
    dir.write("subs/friday/c_d_hw1.zip", "");
    grade(&dir, "subs").says("`friday/kim_jo_hw1.zip` and `monday/kim_jo_hw1.zip` may be two students' work");
    let expected = "a_b|unreadable|; c_d|unreadable|; kim_jo|review|held; li_wei|review|held";
    assert_eq!(columns(&dir, "marks/grades.csv", "student|status|held"), expected);
    assert!(dir.read("marks/class.html").contains("These figures count 2 held back from the roster"));
}

#[test]
fn the_same_text_is_listed_and_the_work_is_shown() {
    let dir = TestDir::default();
    let mut own = hw1_solving(&dir, "gravity");
    own.0.get_mut("gravity.rs").unwrap().push_str("// My <own> words.\n");
    for folder in ["class/ada", "class/bo", "2025/old"] {
        dir.put(folder, &own);
    }
    dir.put("class/cy", &hw1_solving(&dir, "gravity"));
    for name in ["proof.pdf", "film.mp4", "still.png"] {
        dir.write(&format!("class/ada/written/{name}"), name);
    }
    grade(&dir, "class --earlier 2025");
    assert_eq!(columns(&dir, "marks/grades.csv", "score|status"), ["10|graded"; 3].join("; "));
    let class = dir.read("marks/class.html");
    let has_row = |names: &[&str]| class.lines().any(|line| names.iter().all(|name| line.contains(name)));
    assert!(
        has_row(&[">ada<", ">bo<", "old in 2025"]) && has_row(&[">cy<", "solution"]) && !has_row(&[">ada<", ">cy<"])
    );
    let page = dir.read("marks/students/ada/marking.html");
    for part in ["href=\"written/proof.pdf\"", "<video src=\"written/film.mp4\"", ">fn</span>", "My &lt;own&gt; words"]
    {
        assert!(page.contains(part), "{part}");
    }
    assert!(dir.read("marks/gallery.html").contains("<img src=\"students/ada/written/still.png\""));
    if cfg!(target_os = "linux") {
        dir.run("render hw1 galileo --submission marks/students/ada --out a.png --frames 0..0 --size 160x90").exits(0);
        assert_eq!(image::open(dir.path("a.png")).unwrap().width(), 160);
    }
}
