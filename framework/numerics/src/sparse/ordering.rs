//! Chooses the order in which the rows are eliminated.
//!
//! Two rows of J meet in J W Jᵀ only if they share a particle. Eliminating a row makes all its neighbours meet, so the
//! row with the fewest neighbours goes first. Along a chain that adds no entries at all, and the cost is linear.
//! A large net does better by nested dissection.

use std::collections::BTreeSet;

use super::symbolic::{Column, TooDense};
use super::{SparseMatrix, dissection};

/// Up to this much work for each row, no better order is looked for.
const CHEAP: usize = 50;

/// An order of elimination, with the fields that it gives a [`Plan`](super::symbolic::Plan).
pub struct Order {
    pub columns: Vec<Column>,
    pub rows: Vec<usize>,
    pub work: usize,
}

impl Order {
    /// The better of minimum degree and nested dissection. Forming the matrix has already taken some `work`.
    pub fn cheapest(j: &SparseMatrix, rows_by_particle: &[Vec<usize>], work: usize) -> Result<Self, TooDense> {
        let mut neighbours = Neighbours::new(j.rows());
        for shared in rows_by_particle {
            neighbours.connect(shared);
        }
        let greedy = eliminate(neighbours.clone(), &vec![0; j.rows()], work);
        if greedy.as_ref().is_ok_and(|order| order.work <= CHEAP * j.rows()) {
            return greedy;
        }
        let dissected = eliminate(neighbours, &dissection::stages(j, rows_by_particle), work);
        greedy.into_iter().chain(dissected).min_by_key(|order| order.work).ok_or(TooDense)
    }
}

/// For each row, the other rows that it meets, in no order.
#[derive(Clone)]
struct Neighbours {
    lists: Vec<Vec<usize>>,
    /// Marks the rows of one list while more are added to it.
    is_listed: Vec<bool>,
}

impl Neighbours {
    fn new(rows: usize) -> Self {
        Self { lists: vec![Vec::new(); rows], is_listed: vec![false; rows] }
    }

    /// Makes each of `rows` meet all the others.
    fn connect(&mut self, rows: &[usize]) {
        for &row in rows {
            let list = &mut self.lists[row];
            for &known in list.iter() {
                self.is_listed[known] = true;
            }
            list.extend(rows.iter().filter(|&&other| other != row && !self.is_listed[other]));
            for &known in list.iter() {
                self.is_listed[known] = false;
            }
        }
    }
}

/// Orders the rows by their `stages`, and within a stage by minimum degree.
fn eliminate(mut neighbours: Neighbours, stages: &[usize], mut work: usize) -> Result<Order, TooDense> {
    let key = |neighbours: &Neighbours, row: usize| (stages[row], neighbours.lists[row].len(), row);
    let mut waiting: BTreeSet<_> = (0..stages.len()).map(|row| key(&neighbours, row)).collect();
    let (mut columns, mut rows) = (Vec::new(), Vec::from_iter(0..waiting.len()));
    while let Some((_, _, pivot)) = waiting.pop_first() {
        let mut later = std::mem::take(&mut neighbours.lists[pivot]);
        later.sort_unstable();
        spend(&mut work, later.len())?;
        for &row in &later {
            waiting.remove(&key(&neighbours, row));
            neighbours.lists[row].retain(|&other| other != pivot);
        }
        // Within a supernode, the column before has already made these rows meet.
        if !columns.last().is_some_and(|last: &Column| is_alike(&rows[last.below.clone()], pivot, later.len())) {
            neighbours.connect(&later);
        }
        waiting.extend(later.iter().map(|&row| key(&neighbours, row)));
        columns.push(Column { pivot, below: rows.len()..rows.len() + later.len(), joins_next: false });
        rows.extend(later);
    }
    Ok(Order { columns, rows, work })
}

/// Whether a column's `rows` are just the next column's pivot and rows. Elimination has given that column all of them, so
/// it is enough to count.
pub fn is_alike(rows: &[usize], next_pivot: usize, next_length: usize) -> bool {
    rows.len() == next_length + 1 && rows.contains(&next_pivot)
}

/// Adds the pairs among some `rows` that all meet to the `work`.
pub fn spend(work: &mut usize, rows: usize) -> Result<(), TooDense> {
    *work += rows * (rows + 1) / 2;
    // Eliminating those rows will take at least this much, so a hopeless matrix is refused at once.
    let still_to_come = rows.saturating_sub(1).saturating_pow(3) / 6;
    if *work + still_to_come <= TooDense::MAX_WORK { Ok(()) } else { Err(TooDense) }
}
