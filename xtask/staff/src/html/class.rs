//! The report on a whole class, for its staff.

use std::collections::BTreeMap;

use base::number;
use base::outline::Outline;
use base::report::{Report, Status};

use super::{bullets, escape, page, prose, section};
use crate::class::Row;

const MISTAKES_SHOWN: usize = 12;

/// Counts of students.
#[derive(Default)]
pub struct Tally {
    graded: usize,
    /// By rule: those who pass every check, and those who wrote it at all.
    rules: BTreeMap<String, [usize; 2]>,
    /// By rule, name and nudge.
    mistakes: BTreeMap<[String; 3], usize>,
}

impl Tally {
    pub fn add(&mut self, report: &Report) {
        self.graded += 1;
        for checks in report.by_rule() {
            let [passed, written] = self.rules.entry(checks[0].rule.clone()).or_default();
            *passed += usize::from(checks.iter().all(|check| check.status == Status::Pass));
            *written += usize::from(checks.iter().any(|check| check.status != Status::Todo));
            if let Some((name, nudge)) = checks.iter().find_map(|check| check.mistake.clone().zip(check.nudge.clone()))
            {
                *self.mistakes.entry([checks[0].rule.clone(), name, nudge]).or_default() += 1;
            }
        }
    }
}

pub fn class(course: &str, outline: &Outline, rows: &[Row], tally: &Tally, roster_remarks: &[String]) -> String {
    let link =
        |row: &Row| format!("<a href=\"students/{}/report.html\">{}</a>", escape(&row.id), escape(&row.identity.name));
    let looks = rows
        .iter()
        .filter(|row| row.needs_a_look())
        .map(|row| format!("{}: {}", link(row), prose(&row.doubts.join("; "))));
    let everyone = rows.iter().map(|row| {
        let [score, extra] =
            [row.score, row.extra_credit].map(|points| points.map(|points| number(points, 6)).unwrap_or_default());
        let (standing, late) = (row.standing.word(), if row.late { ", late" } else { "" });
        format!("<td>{}<td class=\"number\">{score}<td class=\"number\">{extra}<td>{standing}{late}", link(row))
    });
    let body = [
        spread(rows),
        section("Need a look", bullets(looks)),
        section("Commonest mistakes", mistakes(tally)),
        section("Pass rate of each rule", pass_rates(outline, tally)),
        section("On the roster", bullets(roster_remarks.iter().map(|remark| escape(remark)))),
        section(
            "Everyone",
            table("<th>student<th class=\"number\">score<th class=\"number\">extra credit<th>status", everyone),
        ),
    ];
    page(course, &format!("{}: {}", outline.id, outline.title), &body.concat())
}

fn table(headers: &str, rows: impl Iterator<Item = String>) -> String {
    let rows: String = rows.map(|cells| format!("<tr>{cells}\n")).collect();
    if rows.is_empty() { rows } else { format!("<table>\n<tr>{headers}\n{rows}</table>\n") }
}

/// The checks' points stand in for a score that awaits written marks.
fn spread(rows: &[Row]) -> String {
    let mut scores: Vec<_> = rows.iter().filter_map(|row| row.score.or(row.automatic)).collect();
    scores.sort_by(f64::total_cmp);
    let (count, Some(most)) = (scores.len(), rows.first().map(|row| row.max_score).filter(|_| !scores.is_empty()))
    else {
        return format!("<p>{} submissions, and none has a score.</p>\n", rows.len());
    };
    let (mean, median) =
        (scores.iter().sum::<f64>() / count as f64, (scores[count / 2] + scores[(count - 1) / 2]) / 2.0);
    let mut bins = [0; 11];
    scores.iter().for_each(|score| bins[((10.0 * score / most + 1e-9) as usize).min(10)] += 1);
    let tallest = f64::from(bins.into_iter().max().unwrap_or(1));
    let bars = bins.iter().enumerate().map(|(bin, &count)| {
        let (x, height) = (10 + 70 * bin, 130.0 * f64::from(count) / tallest);
        let range = if bin == 10 { "100%".into() } else { format!("{}–{}%", 10 * bin, 10 * bin + 9) };
        format!(
            "<rect x=\"{x}\" y=\"{:.1}\" width=\"60\" height=\"{height:.1}\" fill=\"#2a7fd4\"/><g text-anchor=\"middle\">\
             <text x=\"{middle}\" y=\"{:.1}\">{count}</text><text x=\"{middle}\" y=\"168\">{range}</text></g>",
            150.0 - height,
            144.0 - height,
            middle = x + 30
        )
    });
    let caveat = match rows.iter().filter(|row| row.score.is_none() && row.automatic.is_some()).count() {
        0 => String::new(),
        pending => format!(" Written work is still to be added to {pending} of the scores."),
    };
    format!(
        "<p>{} submissions, {count} with a score. Mean {}, median {}, out of {}.{caveat}</p>\n\
         <svg width=\"790\" height=\"175\" viewBox=\"0 0 790 175\" role=\"img\" aria-label=\"Students by score\">{}</svg>\n",
        rows.len(),
        number(mean, 3),
        number(median, 4),
        number(most, 6),
        bars.collect::<String>()
    )
}

fn mistakes(tally: &Tally) -> String {
    let mut mistakes: Vec<_> = tally.mistakes.iter().collect();
    mistakes.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let rows = mistakes.into_iter().take(MISTAKES_SHOWN).map(|([rule, name, nudge], count)| {
        format!(
            "<td class=\"number\">{count}<td>{}<td><b>{}</b><br><span class=\"quiet\">{}</span>",
            escape(rule),
            prose(name),
            prose(nudge)
        )
    });
    table("<th class=\"number\">students<th>rule<th>mistake", rows)
}

fn pass_rates(outline: &Outline, tally: &Tally) -> String {
    let rows = outline.tasks.iter().filter_map(|task| {
        let [passed, written] = *tally.rules.get(&task.rule)?;
        let (percent, kind) = (
            100.0 * passed as f64 / tally.graded as f64,
            if task.extra { " <span class=\"quiet\">extra</span>" } else { "" },
        );
        Some(format!(
            "<td>{}{kind}<td><span class=\"bar\"><span style=\"width:{percent:.0}%\"></span></span>\
             <td class=\"number\">{percent:.0}%<td class=\"number\">{passed}<td class=\"number\">{written}",
            escape(&task.rule)
        ))
    });
    table("<th>rule<th><th class=\"number\">rate<th class=\"number\">passed<th class=\"number\">wrote it", rows)
}
