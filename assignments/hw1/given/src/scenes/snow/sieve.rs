//! Picks out the items that pass a test, with no branch for the processor to guess at each one.

/// The most items that are sifted at once.
pub const WIDTH: usize = u64::BITS as usize;

/// The places of the items that passed, in ascending order.
pub struct Passed(u64);

/// Tests every place below `count`, which is at most [`WIDTH`], before the first is given out.
#[inline(always)]
pub fn sift(count: usize, passes: impl Fn(usize) -> bool) -> Passed {
    assert!(count <= WIDTH);
    Passed((0..count).rev().fold(0, |bits, place| bits << 1 | u64::from(passes(place))))
}

impl Iterator for Passed {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then_some(self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}
