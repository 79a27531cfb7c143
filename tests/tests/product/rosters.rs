//! Each LMS's download and gradebook, and the sheets that must be refused.

use tests::class::{TRUST, columns, file, hw1_solving, mark_by_hand, under, zip};
use tests::test_dir::{Ran, TestDir};

fn grade(dir: &TestDir) -> Ran {
    dir.run(&format!("grade hw1 download.zip --out marks --roster roster.csv {TRUST}"))
}

#[test]
fn blackboard_goes_back_as_it_came() {
    let dir = TestDir::default();
    let prefix = "HW_1_jo_k_attempt_2026-03-01-22-23-44";
    let receipt = file(&format!("{prefix}.txt"), "Name: Jo Kim (jo_k)\nAssignment: HW_1\n");
    dir.write("download.zip", zip(&[receipt, under(&format!("{prefix}_"), &hw1_solving(&dir, "walls"))].concat()));
    let wide = |rows: &[&str]| {
        let text: String = rows.iter().map(|row| format!("\"{}\"\r\n", row.replace(',', "\"\t\""))).collect();
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()
    };
    let (names, ours) = ("Last Name,First Name,Username", "HW 1 [Total Pts: 20 Score] |8");
    let header = format!("{names},Quiz [Total Pts: 5 Score] |7,{ours}");
    dir.write("roster.csv", wide(&[&header, "Kim,Jo,jo_k,4,Needs Grading", "Kay,Zoë,k,3,"]));
    grade(&dir).exits(0).says("Roster: Blackboard").says("Zoë Kay: handed nothing in");
    let filled = std::fs::read(dir.path("marks/roster-filled.csv")).unwrap();
    assert_eq!(filled, wide(&[&format!("{names},{ours}"), "Kim,Jo,jo_k,9.00", "Kay,Zoë,k,"]));
}

#[test]
fn brightspace_namesakes_wait_for_their_logins() {
    let dir = TestDir::default();
    let entries = ["1-9 - Wei Li - Mar 2, 2026 120 AM/", "2-9 - Wei Li - Mar 2, 2026 120 PM/"];
    let download = [under(entries[0], &hw1_solving(&dir, "walls")), under(entries[1], &hw1_solving(&dir, "gravity"))];
    dir.write("download.zip", zip(&[download.concat(), file("index.html", "<p>")].concat()));
    let column = "HW1 Points Grade <Numeric MaxPoints:100 Weight:10>";
    dir.write(
        "roster.csv",
        format!("Username,Last Name,First Name,{column},End-of-Line Indicator\n#wl1,Li,Wei,,#\n#wl2,Li,Wei,,#\n"),
    );
    grade(&dir)
        .exits(0)
        .says("Matched 0 of 2")
        .says("2 students on the roster have this name")
        .says("Wei Li (wl2): an upload under this name needs its `login`");
    mark_by_hand(&dir, "Wei_Li_1", &[("login", "wl2")]);
    mark_by_hand(&dir, "Wei_Li_2", &[("login", "wl1")]);
    grade(&dir).exits(0);
    assert_eq!(columns(&dir, "marks/roster-filled.csv", column), "10.00; 45.00");
}

#[test]
fn a_worksheet_in_an_unlisted_language_is_read_by_its_shape() {
    let dir = TestDir::default();
    let work = |folder: &str| under(&format!("{folder}_assignsubmission_file/"), &hw1_solving(&dir, "walls"));
    dir.write("download.zip", zip(&[work("José Núñez_1"), work("Jo Kim_2")].concat()));
    let sheet = "Id;Naam;Toestand;Groep;Cijfer;Hoogste;Wijzigbaar;Gewijzigd;Opmerking\n\
                 Deelnemer 1;José Núñez;Ingestuurd;3;;20,00;Ja;-;\nDeelnemer 2;Jo Kim;Beoordeeld;3;17,00;20,00;Nee;-;\nTotal;;;;17;;;;\n";
    let latin = |text: &str| text.chars().map(|letter| letter as u8).collect::<Vec<_>>();
    dir.write("roster.csv", latin(sheet));
    grade(&dir).exits(0).says("maximum 20. Matched 2 of 2").says("Jo Kim: the grade is locked");
    let expected = sheet.replace(";;20,00;Ja;-;", ";9,00;20,00;Ja;-;[hw1: 45 / 100.]");
    assert_eq!(std::fs::read(dir.path("marks/roster-filled.csv")).unwrap(), latin(&expected));
    assert!(std::fs::read(dir.path("marks/ta-marks.csv")).unwrap().starts_with("\u{feff}id,".as_bytes()));
}

#[test]
fn a_tas_own_rows_stay_out_of_the_upload_and_an_older_upload_is_named() {
    let dir = TestDir::default();
    dir.write("download.zip", zip(&under("1-9 - Max Sum - Mar 2, 2026 120 AM/", &hw1_solving(&dir, "walls"))));
    let column = "HW1 Points Grade <Numeric MaxPoints:100>";
    let header = format!("Username,Last Name,First Name,{column},End-of-Line Indicator\n");
    dir.write("roster.csv", format!("{header}Average,,,50,\n#ms,Sum,Max,,#\nask Jo about this,,,,\n"));
    grade(&dir).exits(0).says("Matched 1 of 1");
    assert_eq!(dir.read("marks/roster-filled.csv"), format!("{header}#ms,Sum,Max,45.00,#\n"));

    dir.write("canvas.csv", "Student,ID,HW1 (4)\nPoints Possible,,100\nMax Sum,1,\n,,=SUM(C3:C3)\n");
    dir.run(&format!("grade hw1 --out marks --roster canvas.csv {TRUST}"))
        .exits(0)
        .says("roster-filled.csv is from an earlier roster");
    assert_eq!(dir.read("marks/canvas-filled.csv"), "Student,ID,HW1 (4)\nPoints Possible,,100\nMax Sum,1,45.00\n");
}

#[test]
fn a_sheet_that_would_need_a_guess_is_refused() {
    let dir = TestDir::default();
    dir.write("download.zip", "");
    for (sheet, cause) in [
        (
            "Student,ID,Test 1 (4)\nPoints Possible,,30\nA,1,\n",
            "no column for hw1; say which column is hw1's with --column",
        ),
        ("Student,ID,HW1 (4),Homework 1 (5)\nPoints Possible,,30,30\nA,1,,\n", "several columns for hw1"),
        ("Student,ID,HW1 (4)\nPoints Possible,,0\nA,1,\n", "roster.csv:2: the maximum grade is `0`"),
        ("Identifier,Group,Grade,Scale\nParticipant 1,3,,\"Fail\nPass\"\n", "uses a scale"),
        ("Username,HW1 [Total Pts: 10 Letter] |4\nab,\n", "set it to show a score"),
        ("SID,Name,Points,Year\ns1,A B,,2026\ns2,C D,,2026\n", "neither a Moodle worksheet"),
    ] {
        dir.write("roster.csv", sheet);
        grade(&dir).exits(2).says(cause);
        assert!(!dir.path("marks").exists());
    }
}

#[test]
#[ignore = "needs NOETHER_REAL_DATA"]
fn real_data_downloads_and_rosters_give_their_stated_results() {
    let teams = Ok(("Grade", "100.00; 100.00; 55.00; 55.00"));
    for (case, expected) in [
        ("moodle-teams", teams),
        ("moodle-team-id-meets-participant-id", teams),
        ("moodle-german-locked", Ok(("Bewertung", "20,00; 17,00"))),
        (
            "moodle-german-no-submission-date",
            Ok(("Feedback als Kommentar", "[hw1: 100 / 100, extra credit 15.]; [hw1: 55 / 100.]")),
        ),
        ("moodle-blind", Ok(("Grade", "100.00; 55.00; "))),
        ("moodle-scale", Err("uses a scale")),
        ("moodle-scale-one-numbered-group", Err("uses a scale")),
        ("canvas-split-names", Ok(("HW1 (4001)", "50.00; 57.50; 27.50"))),
        ("canvas-lower-case-late", Ok(("HW1 (4001)", "50.00; 57.50; 27.50; "))),
        ("canvas-other-homework-only", Err("--column")),
        ("brightspace-folders", Ok(("student|score", "Ada Quill|100; Bo Marsh|55"))),
        ("brightspace-flat", Ok(("HW1 Points Grade <Numeric MaxPoints:50>", "57.50; 27.50"))),
        ("brightspace-gradebook", Err("no column for hw1")),
        ("blackboard", Ok(("score|status", "100|graded; 55|graded; |unreadable"))),
        ("blackboard-gradebook", Ok(("Homework 1 [Total Pts: 50 Score] #123456", "57.50; 27.50"))),
    ] {
        let (dir, folder) = (TestDir::default(), testing::real_data(&format!("lms/{case}")));
        let mut half = dir.solution("hw1");
        half.0.retain(|name, _| ["gravity.rs", "integrators.rs"].contains(&name.as_str()));
        let entry = |line: &str| match line.split_once('\t').unwrap() {
            (name, "full") => file(name, zip(&under("", &dir.solution("hw1")))),
            (name, "half") => file(name, zip(&under("", &half))),
            (name, _) => file(name, "A line of text.\n"),
        };
        dir.write(
            "download.zip",
            zip(&base::text::read(&folder.join("download.txt")).unwrap().lines().flat_map(entry).collect()),
        );
        let (ran, result) = if let Ok(roster) = std::fs::read(folder.join("roster.csv")) {
            dir.write("roster.csv", roster);
            (grade(&dir), "marks/roster-filled.csv")
        } else {
            (dir.run(&format!("grade hw1 download.zip --out marks {TRUST}")), "marks/grades.csv")
        };
        match expected {
            Ok((headers, cells)) => {
                ran.exits(0);
                dir.write("result.csv", dir.read(result).replace('\t', ",").replace('|', "#"));
                assert_eq!(columns(&dir, "result.csv", headers), cells, "{case}");
            }
            Err(cause) => assert!(ran.exits(2).err.contains(cause) && !dir.path(result).exists(), "{case}"),
        }
    }
}
