//! The checks that `grade` runs, and the hints that `hint` gives.

mod hops;
mod lists;

use grading::Task;

use crate::Rules;

pub fn tasks() -> Vec<Task<Rules>> {
    vec![hops::hang_time(), hops::arc(), hops::next_hop(), lists::nearest_cone(), lists::squash(), lists::path_length()]
}
