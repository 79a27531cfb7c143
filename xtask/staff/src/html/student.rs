//! The report that one student receives. It holds numbers and nudges, and none of the solution's code.

use base::number;
use base::outline::Outline;
use base::report::{CheckResult, Status, out_of, total};

use super::{Plot, bullets, escape, page, prose, section};
use crate::class::{Record, Row, Standing};

pub fn student(course: &str, outline: &Outline, record: &Record, row: &Row) -> String {
    let headline = match (row.score, row.standing) {
        (Some(score), _) => out_of(score, row.max_score),
        (None, Standing::Pending) => "Written work pending".into(),
        (None, _) => "Not graded".into(),
    };
    let parts = [("checks", row.automatic), ("written", row.ta.written), ("adjustment", row.ta.adjustment)];
    let mut parts: Vec<_> =
        parts.iter().filter_map(|(name, points)| Some(format!("{name} {}", number((*points)?, 6)))).collect();
    if parts.len() == 1 && row.score == row.automatic {
        parts.clear();
    }
    parts.extend(
        row.extra_credit.filter(|points| *points > 0.0).map(|points| format!("extra credit {}", number(points, 6))),
    );
    parts.extend(row.late.then(|| "handed in late".into()));
    let mut body = format!(
        "<p>{}</p>\n<p><span class=\"score\">{headline}</span> {}</p>\n",
        escape(&row.identity.name),
        parts.join(" · ")
    );
    if !row.ta.comment.is_empty() {
        body += &format!("<p class=\"note\">{}</p>\n", escape(&row.ta.comment).replace('\n', "<br>"));
    }
    body += &section("About your upload", bullets(record.doubts.iter().chain(&record.notes).map(|note| prose(note))));
    if let Some(graded) = &record.graded {
        let plots = |check: &CheckResult| graded.plots.get(&check.id).into_iter().flatten().map(Plot::to_svg).collect();
        for (title, extra) in [("Required", false), ("Extra credit", true)] {
            let rules = graded.report.by_rule().filter(|checks| checks[0].extra == extra);
            body += &section(title, rules.map(|checks| rule(&outline.id, checks, &plots)).collect());
        }
        let hashes = record
            .hashes
            .iter()
            .map(|(name, hash)| format!("{} <code>{}</code>", escape(name), escape(hash.get(..16).unwrap_or(hash))));
        body += &format!(
            "<details class=\"quiet\"><summary>Graded by kit {}, on other inputs than yours. Files and SHA-256</summary>{}</details>\n",
            escape(&graded.kit_version),
            bullets(hashes)
        );
    }
    page(course, &format!("{}: {}", outline.id, outline.title), &body)
}

fn heading(status: Status, name: &str, points: &str) -> String {
    let class = match status {
        Status::Pass => "pass",
        Status::Todo => "todo",
        _ => "fail",
    };
    format!("<span class=\"{class}\">{} {}</span><span class=\"points\">{points}</span>", status.symbol(), escape(name))
}

fn rule(homework: &str, checks: &[CheckResult], plots: &dyn Fn(&CheckResult) -> String) -> String {
    let status = checks.iter().map(|check| check.status).find(|status| *status != Status::Pass).unwrap_or(Status::Pass);
    let points =
        out_of(total(checks.iter().map(|check| check.score)), total(checks.iter().map(|check| check.max_score)));
    let body = match status {
        Status::BuildError => format!("<pre>{}</pre>", escape(&checks[0].message)),
        _ if checks.iter().all(|check| check.status == Status::Todo) => "<p class=\"check\">Not written.</p>".into(),
        _ => {
            let nudge = checks.iter().find_map(|check| check.mistake.as_ref().zip(check.nudge.as_ref()));
            let nudge = nudge.map(|(name, nudge)| {
                format!(
                    "<p class=\"note check\">Your numbers match a known mistake: <b>{}</b>. {}</p>\n",
                    prose(name),
                    prose(nudge)
                )
            });
            nudge.into_iter().chain(checks.iter().map(|check| one_check(homework, check, &plots(check)))).collect()
        }
    };
    let open = if matches!(status, Status::Pass | Status::Todo) { "" } else { " open" };
    format!("<details{open}><summary>{}</summary>\n{body}</details>\n", heading(status, &checks[0].rule, &points))
}

fn one_check(homework: &str, check: &CheckResult, plots: &str) -> String {
    let mut html = heading(check.status, &check.id, &out_of(check.score, check.max_score));
    html.extend(check.message.lines().map(|line| format!("<p>{}</p>", prose(line))));
    if !plots.is_empty() {
        html += &format!("<div>{plots}</div>");
    }
    if check.status != Status::Pass {
        let place = escape(&check.location.as_ref().map(ToString::to_string).unwrap_or_default());
        html += &format!(
            "<p class=\"quiet\">{place}<br>See it: <code>cargo xtask run {homework} --check {}</code></p>",
            escape(&check.id)
        );
    }
    format!("<div class=\"check\">{html}</div>\n")
}
