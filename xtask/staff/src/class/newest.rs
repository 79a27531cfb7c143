//! Says which of two attempts is newer, from what they carry and not from the order of grading.

use std::cmp::Ordering;

use super::record::{Arrival, Record, Route};

/// How one attempt's age compares with another's. `Greater` is newer.
#[derive(Debug, Clone, Copy)]
pub struct Comparison {
    pub ordering: Ordering,
    pub is_certain: bool,
}

/// The index of the newest among `candidates`.
pub fn newest(record: &Record, candidates: impl Iterator<Item = usize>) -> Option<usize> {
    candidates.reduce(|best, next| if compare(record, next, best).ordering.is_gt() { next } else { best })
}

/// Where nothing else tells, the attempt that grading met later is taken, and the answer is not certain.
pub fn compare(record: &Record, a: usize, b: usize) -> Comparison {
    let (a_upload, b_upload) = (record.unpatched(a), record.unpatched(b));
    if a_upload == b_upload {
        return Comparison { ordering: a.cmp(&b), is_certain: true };
    }
    let (a_attempt, b_attempt) = (&record.attempts[a_upload], &record.attempts[b_upload]);
    let was_replaced = |hash: &String| record.replaced.contains(hash);
    if was_replaced(&a_attempt.hash) != was_replaced(&b_attempt.hash) {
        return Comparison {
            ordering: was_replaced(&b_attempt.hash).cmp(&was_replaced(&a_attempt.hash)),
            is_certain: true,
        };
    }
    compare_arrivals(&a_attempt.arrival, &b_attempt.arrival).unwrap_or_else(|| {
        // A TA who names a folder after a student's id means it to replace what they have seen.
        let later = &record.attempts[a_upload.max(b_upload)];
        Comparison { ordering: a_upload.cmp(&b_upload), is_certain: later.arrival.route == Route::Id }
    })
}

/// `None` if nothing tells them apart.
pub fn compare_arrivals(a: &Arrival, b: &Arrival) -> Option<Comparison> {
    let certain = |ordering| Comparison { ordering, is_certain: true };
    if let Some(ordering) = compare_known(a.order, b.order) {
        return Some(certain(ordering));
    }
    let through_lms = [a, b].map(|arrival| arrival.route == Route::Lms);
    let by_files = compare_known(a.first_modified, b.first_modified);
    if let Some(ordering) = compare_known(a.packed, b.packed) {
        // A student may upload an old archive again, which only the LMS's times would show.
        let is_contradicted = through_lms == [true, true] && by_files == Some(ordering.reverse());
        return Some(Comparison { ordering, is_certain: !is_contradicted });
    }
    match through_lms {
        [false, true] => compare_with_lms(a, b).map(certain),
        [true, false] => compare_with_lms(b, a).map(Ordering::reverse).map(certain),
        _ => {
            let ordering = by_files?;
            Some(Comparison { ordering, is_certain: compare_known(a.last_modified, b.last_modified) == Some(ordering) })
        }
    }
}

/// An LMS upload came after it was packed, and before the time of its file, which may be that of the download.
fn compare_with_lms(by_hand: &Arrival, through_lms: &Arrival) -> Option<Ordering> {
    let time = if by_hand.packed > 0 { by_hand.packed } else { by_hand.first_modified };
    let is_before = compare_known(time, through_lms.packed).filter(|ordering| ordering.is_lt());
    is_before.or(compare_known(time, through_lms.first_modified).filter(|ordering| ordering.is_gt()))
}

fn compare_known(a: u64, b: u64) -> Option<Ordering> {
    (a != 0 && b != 0 && a != b).then(|| a.cmp(&b))
}
