//! Teams are marked once, whoever says who is in them.

use tests::class::{TRUST, columns, file, hw1_solving, mark_by_hand, moodle, packed, zip};
use tests::test_dir::TestDir;

#[test]
fn a_moodle_group_is_marked_once_with_room_for_one_member() {
    let dir = TestDir::default();
    let work = |stems| file("a.zip", packed(&hw1_solving(&dir, stems), &["Some One"], 1000));
    // Each group's id is that of a member of the other.
    dir.write("download.zip", zip(&[moodle("Red", 3, work("walls")), moodle("Blue", 1, work("gravity"))].concat()));
    let sheet = "Identifier,Full name,Group,Grade,Maximum Grade\n\
                 Participant 1,Al Ash,Red,,100\nParticipant 2,Bea Birch,Red,,100\nParticipant 3,Col Cedar,Blue,,100\n";
    dir.write("sheet.csv", sheet.replace("Group", "Other").replace("Red", "").replace("Blue", ""));
    let command = format!("grade hw1 download.zip --out marks --roster sheet.csv {TRUST}");
    dir.run(&command).exits(0).says("Matched 0 of 3").says("lack the column of groups");
    dir.write("sheet.csv", sheet);
    dir.run(&command).exits(0).says("Matched 3 of 3");
    mark_by_hand(&dir, "Red_3", &[("adjustment", "5")]);
    mark_by_hand(&dir, "member_Bea_Birch_2", &[("adjustment", "-20"), ("comment", "Did not take part")]);
    dir.run(&command).exits(0);
    assert_eq!(columns(&dir, "marks/sheet-filled.csv", "Grade"), "50.00; 30.00; 10.00");
    assert!(!dir.read("marks/students/Red_3/report.html").contains("Did not take part"));
    assert!(dir.read("marks/students/Red_3/report-member_Bea_Birch_2.html").contains("Did not take part"));
}

#[test]
fn a_list_or_submit_names_the_members() {
    let dir = TestDir::default();
    dir.put("rules", &hw1_solving(&dir, "walls"));
    dir.run("submit hw1 --name Al~Ash --name Bea~Birch --rules rules").exits(1).says("for Al Ash and Bea Birch");
    let pair = std::fs::read(dir.path("ash_al_hw1.zip")).unwrap();
    let alone = packed(&hw1_solving(&dir, "gravity"), &["Col Cedar"], 1000);
    let download =
        [file("ashal_1_11_a.zip", pair.clone()), file("birchbea_2_12_a.zip", pair), file("cedarcol_3_13_a.zip", alone)];
    dir.write("download.zip", zip(&download.concat()));
    let people = "\"Ash, Al\",1,aa,\n\"Birch, Bea\",2,bb,\n\"Cedar, Col\",3,cc,\n\"Date, Di\",4,dd,\n";
    dir.write("book.csv", format!("Student,ID,SIS Login ID,HW1 (5)\nPoints Possible,,,100\n{people}"));
    dir.write("teams.csv", "team,student\nGreen,Col Cedar\nGreen,dd\n");
    dir.run(&format!("grade hw1 download.zip --out marks --roster book.csv --teams teams.csv {TRUST}")).exits(0);
    assert_eq!(columns(&dir, "marks/book-filled.csv", "HW1 (5)"), "100; 45.00; 45.00; 10.00; 10.00");
    assert_eq!(columns(&dir, "marks/grades.csv", "status"), ["graded"; 4].join("; "));

    // Someone whom a team names has also handed in alone.
    dir.write("date_di_hw1.zip", packed(&hw1_solving(&dir, "walls"), &["Di Date", "Al Ash"], 2000));
    dir.write("teams.csv", "team,student\nGreen,Col Cedar\n");
    dir.run(&format!("grade hw1 date_di_hw1.zip --out marks --roster book.csv --teams teams.csv {TRUST}"))
        .exits(0)
        .says("Ash, Al: held back");
}
