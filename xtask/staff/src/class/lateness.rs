//! How late an attempt is, and what that costs. It is worked out afresh on every run.

use anyhow::{Context, Result, bail};
use base::text::quoted;
use jiff::civil::DateTime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, Unit, ZonedDateTime};
use xtask::course::{DateText, Extension, LatePolicy, Section};

use super::record::{Arrival, Route};

/// How far ahead a student's clock may run before its stamp contradicts the LMS, in seconds.
const CLOCK_SLACK: i64 = 600;
const ADVICE: &str = "give `days_late`";

pub struct Deadline {
    pub due: ZonedDateTime,
    policy: LatePolicy,
    /// The due date of each student or team that has an extension.
    pub extensions: Vec<(String, ZonedDateTime)>,
}

#[derive(Debug, Clone, Default)]
pub struct Lateness {
    pub is_late: bool,
    /// The number of days begun, if a policy needs it and it is known.
    pub days: Option<u32>,
    pub note: Option<String>,
    pub doubt: Option<String>,
}

impl Deadline {
    /// `None` unless the course has both a due date and a policy.
    pub fn of(section: &Section) -> Result<Option<Self>> {
        let (Some(due), Some(policy)) = (&section.due, section.late) else { return Ok(None) };
        let zone = section.time_zone.as_deref().map(zone_called).transpose()?;
        let due = parse(due, zone.as_ref())?;
        let mut extensions = Vec::new();
        for (student, extension) in &section.extensions {
            let own = match extension {
                Extension::Days(days) => due.checked_add(Span::new().try_days(*days)?)?,
                Extension::Until(time) => parse(time, Some(due.time_zone()))?,
            };
            extensions.push((student.clone(), own));
        }
        Ok(Some(Self { due, policy, extensions }))
    }

    /// Refuses a date or a zone that means nothing, even if no policy depends on it yet.
    pub fn validate(section: &Section) -> Result<()> {
        let zone = section.time_zone.as_deref().map_or(Ok(TimeZone::UTC), zone_called)?;
        section.due.as_ref().map(|due| parse(due, Some(&zone))).transpose()?;
        Self::of(section).map(drop)
    }

    /// The share of the points that is lost.
    pub fn penalty(&self, days: u32) -> f64 {
        if self.is_past_cutoff(days) { 1.0 } else { (self.policy.per_day.0 * f64::from(days)).min(1.0) }
    }

    pub fn is_past_cutoff(&self, days: u32) -> bool {
        self.policy.cutoff_days.is_some_and(|cutoff| days > cutoff)
    }

    /// Goes by the LMS's clock. The student's own serves only where there is no other.
    pub fn judge(&self, arrival: &Arrival, gives_late_flags: bool, due: &ZonedDateTime) -> Lateness {
        let packed = i64::try_from(arrival.packed).ok().filter(|seconds| *seconds > 0);
        let packed = packed.and_then(|seconds| Timestamp::from_second(seconds).ok());
        let submitted = arrival.submitted.and_then(|time| time.to_zoned_datetime(self.due.time_zone().clone()).ok());
        if let Some(time) = submitted.map(|time| time.timestamp()) {
            let mut lateness = self.at(time, due, "handed in");
            // A time that came with the download is the attempt's own, but a roster's may be an earlier upload's.
            let later =
                packed.filter(|packed| arrival.order == 0 && packed.as_second() > time.as_second() + CLOCK_SLACK);
            if later.is_some_and(|packed| self.at(packed, due, "").days > lateness.days) {
                lateness.doubt = Some(format!("it was packed after the roster's time; give a new roster, or {ADVICE}"));
            }
            return lateness;
        }
        if gives_late_flags && arrival.route == Route::Lms && !arrival.late {
            return Lateness { days: Some(0), ..Lateness::default() };
        }
        match packed.map(|time| self.at(time, due, "packed, by the student's clock,")) {
            Some(lateness) if lateness.is_late => {
                Lateness { doubt: Some(format!("only the student's clock says how late it is; {ADVICE}")), ..lateness }
            }
            Some(lateness) if !arrival.late => lateness,
            _ if arrival.late => {
                let doubt = Some(format!("the LMS calls it late, and does not say by how much; {ADVICE}"));
                Lateness { is_late: true, doubt, ..Lateness::default() }
            }
            _ => {
                let remedy = match arrival.route {
                    Route::Lms => "give a roster that is as new as the download",
                    _ => "lay a correction over its attempt with --patch",
                };
                let doubt = Some(format!("nothing says when it was handed in; {remedy}, or {ADVICE}"));
                Lateness { doubt, ..Lateness::default() }
            }
        }
    }

    fn at(&self, time: Timestamp, due: &ZonedDateTime, verb: &str) -> Lateness {
        // Work that is due at 23:59 is on time for the whole of that minute.
        let time = time.to_zoned_datetime(due.time_zone().clone()).with().second(0).build().unwrap_or(due.clone());
        let is_late = time.duration_since(due).as_secs() > 60 * i64::from(self.policy.grace_minutes);
        // These are the calendar's days, so a change of the clocks costs nobody an hour.
        let elapsed = due.until((Unit::Day, &time)).unwrap_or_default();
        let is_whole_days = elapsed.days(0).is_zero();
        let days = if is_late { elapsed.get_days().unsigned_abs() + u32::from(!is_whole_days) } else { 0 };
        let note = format!("{verb} {}, and due {}", shown(time.datetime()), due.strftime("%Y-%m-%d %H:%M %Z"));
        Lateness { is_late, days: Some(days), note: (is_late || *due != self.due).then_some(note), doubt: None }
    }
}

pub fn shown(time: DateTime) -> String {
    time.strftime("%Y-%m-%d %H:%M").to_string()
}

fn zone_called(name: &str) -> Result<TimeZone> {
    TimeZone::get(name).ok().with_context(|| format!("{} is not a time zone such as Europe/Berlin", quoted(name)))
}

/// Reads `2026-03-02 23:59`, which may end in an offset or a zone's name. A date alone means the end of that day.
fn parse(DateText(text): &DateText, course_zone: Option<&TimeZone>) -> Result<ZonedDateTime> {
    let (time, named_zone) = match text.trim().rsplit_once(' ') {
        Some((time, zone)) if zone.starts_with(char::is_alphabetic) => (time, Some(zone)),
        _ => (text.trim(), None),
    };
    let pieces = Pieces::parse(time).ok();
    let pieces = pieces.with_context(|| format!("{} is not a date such as 2026-03-02 23:59", quoted(text)))?;
    let civil = pieces.date().to_datetime(pieces.time().unwrap_or(jiff::civil::time(23, 59, 0, 0)));
    let zone = named_zone.map(zone_called).transpose()?.or(pieces.to_time_zone()?).or(course_zone.cloned());
    Ok(match (pieces.to_numeric_offset(), zone) {
        (Some(offset), zone) => offset.to_timestamp(civil)?.to_zoned_datetime(zone.unwrap_or(offset.to_time_zone())),
        (None, Some(zone)) => civil.to_zoned_datetime(zone)?,
        (None, None) => bail!("{} has no time zone; add one such as time_zone = \"Europe/Berlin\"", quoted(text)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_validated_without_a_policy() {
        let verdict = |due: &str, zone: Option<&str>| {
            let mut section = Section::default();
            (section.due, section.time_zone) = (Some(DateText(due.into())), zone.map(String::from));
            Deadline::validate(&section).map_or_else(|error| error.to_string(), |()| "valid".into())
        };
        assert_eq!(verdict("2026-02-20", None), "valid");
        assert!(verdict("2026-02-30", None).contains("is not a date"));
        assert!(verdict("next friday", None).contains("is not a date"));
        assert!(verdict("2026-02-20", Some("America/LosAngeles")).contains("is not a time zone"));
    }

    #[test]
    fn days_are_counted_on_the_calendar_after_the_grace() {
        // The clocks go forward in the night after this due date.
        let due = parse(&DateText("2026-03-07 America/Los_Angeles".into()), None).unwrap();
        let policy = LatePolicy { per_day: 0.1.try_into().unwrap(), grace_minutes: 15, cutoff_days: Some(2) };
        let deadline = Deadline { due: due.clone(), policy, extensions: Vec::new() };
        for (time, penalty) in [
            ("2026-03-01 10:00", 0.0),
            ("2026-03-08 00:14:59", 0.0),
            ("2026-03-08 00:15", 0.1),
            ("2026-03-08 23:59:30", 0.1),
            ("2026-03-09 00:00", 0.2),
            ("2026-03-10 00:00", 1.0),
        ] {
            let arrival = Arrival { submitted: Some(time.parse().unwrap()), ..Arrival::default() };
            assert_eq!(deadline.penalty(deadline.judge(&arrival, false, &due).days.unwrap()), penalty, "{time}");
        }
    }

    #[test]
    fn a_due_date_needs_its_zone() {
        let read = |text: &str| parse(&DateText(text.into()), None).map(|time| time.timestamp().to_string());
        for text in ["2026-03-02T23:59:00+01:00", "2026-03-02 23:59 Europe/Berlin", "2026-03-02T23:59[Europe/Berlin]"] {
            assert_eq!(read(text).unwrap(), "2026-03-02T22:59:00Z");
        }
        assert!(read("2026-03-02 23:59").unwrap_err().to_string().contains("no time zone"));
        assert!(read("3/2/2026").unwrap_err().to_string().contains("not a date"));
    }
}
