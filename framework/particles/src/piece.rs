//! A system cut into pieces that can be stepped apart, on as many threads as the caller has.

use crate::{Element, System};

/// Consecutive elements of a system, for [`Step::run_piece`](crate::Step::run_piece).
pub struct Piece<'a, X = ()> {
    pub elements: &'a mut [Element<X>],
    /// The index in the system of the first of them.
    pub first: usize,
    /// The system's time at the start of the step (s).
    pub time: f64,
}

/// The elements of one piece whose lives ran out in a step.
#[must_use = "the dead stay in the system until they are given to `finish_step`"]
#[derive(Debug)]
pub struct Deaths {
    /// Their indices in the system, in ascending order.
    pub(crate) indices: Vec<usize>,
}

impl<X> System<X> {
    /// Cuts the elements into pieces of `size`, which must be positive. The last piece may be shorter.
    pub fn pieces(&mut self, size: usize) -> impl ExactSizeIterator<Item = Piece<'_, X>> {
        let time = self.time;
        let chunks = self.elements.chunks_mut(size).enumerate();
        chunks.map(move |(number, elements)| Piece { elements, first: number * size, time })
    }

    /// Ends a step of `dt` seconds that every piece has taken: removes the dead, and advances the clock. The `deaths`
    /// may come in any order, and the survivors are left as [`Step::run`](crate::Step::run) leaves them.
    pub fn finish_step(&mut self, dt: f64, deaths: impl IntoIterator<Item = Deaths>) {
        let mut dead: Vec<_> = deaths.into_iter().flat_map(|deaths| deaths.indices).collect();
        dead.sort_unstable();
        for index in dead.into_iter().rev() {
            self.elements.swap_remove(index);
        }
        self.time += dt;
    }

    /// All the elements, as one piece.
    pub(crate) fn whole(&mut self) -> Piece<'_, X> {
        Piece { elements: &mut self.elements, first: 0, time: self.time }
    }
}
