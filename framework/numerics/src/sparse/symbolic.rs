//! Symbolic factorisation: finds, once for each pattern of J, which entries of J W Jᵀ and its factors are not zero.
//!
//! Two rows of J meet in J W Jᵀ only if they share a particle. Eliminating a row makes all its neighbours meet, so the
//! row with the fewest neighbours goes first. Along a chain that adds no entries at all, and the cost is linear.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::ops::Range;

use super::SparseMatrix;

/// The error for a matrix that would take too long to factorise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooDense;

impl TooDense {
    /// The most multiplications that forming and factorising a matrix may take.
    pub const MAX_WORK: usize = 1_000_000;
}

impl fmt::Display for TooDense {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "one solve would take more than {} multiplications", Self::MAX_WORK)
    }
}

impl std::error::Error for TooDense {}

/// Entries are numbered as they are stored: first the diagonal, by row, and then the rest, column after column.
#[derive(Debug, Default)]
pub struct Plan {
    /// How many blocks J had. It can only gain blocks, so the same count means the same pattern.
    pub blocks: usize,
    /// The terms of J W Jᵀ.
    pub products: Vec<Product>,
    /// The columns of the factor, in order of elimination.
    pub columns: Vec<Column>,
    /// The row of each entry.
    pub rows: Vec<usize>,
    /// The entry that each product is taken from: column by column, and within one for each pair of its entries.
    pub updates: Vec<u32>,
}

/// Two blocks of J that belong to the same particle, and the entry that they add to.
#[derive(Debug)]
pub struct Product {
    pub blocks: [u32; 2],
    pub entry: u32,
}

#[derive(Debug)]
pub struct Column {
    /// The row on its diagonal.
    pub pivot: usize,
    /// The column's entries in the rows that are eliminated later.
    pub below: Range<usize>,
}

impl Plan {
    #[inline]
    pub fn new(j: &SparseMatrix) -> Result<Self, TooDense> {
        let blocks = j.blocks();
        let mut by_particle = vec![Vec::new(); j.columns() / 3];
        for (index, block) in blocks.iter().enumerate() {
            by_particle[block.particle].push(index);
        }
        let mut work = 0;
        for shared in &by_particle {
            spend(&mut work, shared.len())?;
        }
        let meetings = || by_particle.iter().flat_map(|shared| pairs(shared));

        let mut neighbours = vec![BTreeSet::new(); j.rows()];
        for pair in meetings() {
            connect(&mut neighbours, pair.map(|block| blocks[block].row));
        }
        let (columns, rows) = eliminate(neighbours, work)?;

        let key = |[a, b]: [usize; 2]| (a.min(b), a.max(b));
        let mut entries = HashMap::with_capacity(rows.len());
        for Column { pivot, below } in &columns {
            entries.extend(below.clone().chain([*pivot]).map(|entry| (key([*pivot, rows[entry]]), entry as u32)));
        }
        let product = |pair: [usize; 2]| Product {
            blocks: pair.map(|block| block as u32),
            entry: entries[&key(pair.map(|block| blocks[block].row))],
        };
        let updates = columns.iter().flat_map(|column| pairs(&rows[column.below.clone()]));
        let updates = updates.map(|pair| entries[&key(pair)]).collect();
        Ok(Self { blocks: blocks.len(), products: meetings().map(product).collect(), columns, rows, updates })
    }
}

/// Orders the rows by minimum degree. Returns the columns of the factor, and the row of each entry.
#[inline]
fn eliminate(mut neighbours: Vec<BTreeSet<usize>>, mut work: usize) -> Result<(Vec<Column>, Vec<usize>), TooDense> {
    let mut waiting: BTreeSet<_> = neighbours.iter().map(BTreeSet::len).zip(0..).collect();
    let (mut columns, mut rows) = (Vec::new(), Vec::from_iter(0..neighbours.len()));
    while let Some((_, pivot)) = waiting.pop_first() {
        let later = Vec::from_iter(std::mem::take(&mut neighbours[pivot]));
        spend(&mut work, later.len())?;
        for &row in &later {
            waiting.remove(&(neighbours[row].len(), row));
            neighbours[row].remove(&pivot);
        }
        for pair in pairs(&later) {
            connect(&mut neighbours, pair);
        }
        waiting.extend(later.iter().map(|&row| (neighbours[row].len(), row)));
        columns.push(Column { pivot, below: rows.len()..rows.len() + later.len() });
        rows.extend(later);
    }
    Ok((columns, rows))
}

/// Each item with itself and with every later one.
#[inline]
fn pairs(items: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    items.iter().enumerate().flat_map(|(index, &a)| items[index..].iter().map(move |&b| [a, b]))
}

#[inline]
fn connect(neighbours: &mut [BTreeSet<usize>], [a, b]: [usize; 2]) {
    if a != b {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
}

/// Adds the pairs among `items` things to the `work`.
#[inline]
fn spend(work: &mut usize, items: usize) -> Result<(), TooDense> {
    *work += items * (items + 1) / 2;
    if *work <= TooDense::MAX_WORK { Ok(()) } else { Err(TooDense) }
}
