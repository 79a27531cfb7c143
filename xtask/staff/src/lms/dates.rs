//! Reads a date as an LMS writes it for people, such as "Montag, 2. März 2026, 09:54" or "Sep 20, 2024 1035 PM".

use jiff::civil::DateTime;

use crate::identity::plain_words;

/// How each month begins, without accents, in English, German, French, Spanish, Portuguese, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "jan ene gen",
    "feb fev",
    "mar maa mrt",
    "apr avr abr",
    "may mai mag mei",
    "jun juin giu",
    "jul juil lug",
    "aug aou ago",
    "sep set",
    "oct okt out ott",
    "nov",
    "dec dez dic",
];

/// Only a date that names its month is read, because 01/02/2026 could be either of two days.
pub fn parse(text: &str) -> Option<DateTime> {
    let words = plain_words(&text.to_lowercase().replace(".m.", "m").replace(". m.", "m"));
    let year_at = words.iter().position(|word| word.len() == 4 && super::is_number(word))?;
    let (date, clock) = (&words[..year_at], &words[year_at + 1..]);
    // The weekday comes first, and "mardi" or "martes" must not be taken for March.
    let month = date.iter().rev().find_map(|word| month_of(word))?;
    let day = date.iter().rev().find_map(|word| word.parse().ok())?;

    let numbers: Vec<i16> = clock.iter().filter_map(|word| word.parse().ok()).collect();
    let (hour, minute) = match numbers[..] {
        [joined] => (joined / 100, joined % 100),
        [hour, minute] | [hour, minute, _] => (hour, minute),
        _ => return None,
    };
    let hour = match clock.last().map(String::as_str) {
        Some("am") => hour % 12,
        Some("pm") => hour % 12 + 12,
        _ => hour,
    };
    DateTime::new(words[year_at].parse().ok()?, month, day, hour.try_into().ok()?, minute.try_into().ok()?, 0, 0).ok()
}

fn month_of(word: &str) -> Option<i8> {
    let index = MONTHS.iter().position(|stems| stems.split(' ').any(|stem| word.starts_with(stem)))?;
    Some(index as i8 + 1)
}

#[cfg(test)]
mod tests {
    #[test]
    fn dates_read_alike_in_several_languages() {
        for text in [
            "Tuesday, 2 June 2026, 9:04 PM",
            "Tuesday, June 2, 2026, 9:04\u{202f}p.m.",
            "Dienstag, 2. Juni 2026, 21:04",
            "mardi 2 juin 2026, 21:04",
            "martes, 2 de junio de 2026, 21:04",
            "Jun 2, 2026 904 PM",
        ] {
            assert_eq!(super::parse(text), Some(jiff::civil::date(2026, 6, 2).at(21, 4, 0, 0)), "{text}");
        }
        assert_eq!(super::parse("02/06/2026 21:04"), None);
    }
}
