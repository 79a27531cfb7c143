//! Works out, once for each pattern of J, which entries of J W Jᵀ and its factors are not zero.
//!
//! Two rows of J meet in J W Jᵀ only if they share a particle. Eliminating a row makes all its neighbours meet, so the
//! row with the fewest neighbours goes first. Along a chain that adds no entries at all, and the cost is linear.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use anyhow::{Result, ensure};

use crate::SparseMatrix;

/// The most multiplications that forming and factorising the matrix may take.
const MAX_WORK: usize = 1_000_000;

/// Entries are numbered as they are stored: first the diagonal, by row, and then the rest, column after column.
#[derive(Debug, Default)]
pub struct Plan {
    /// How many blocks J had. It can only gain blocks, so the same count means the same pattern.
    pub blocks: usize,
    /// The terms of J W Jᵀ.
    pub products: Vec<Product>,
    /// In order of elimination.
    pub columns: Vec<Column>,
    /// The row of each entry.
    pub rows: Vec<usize>,
    /// For each column in turn, and each pair of its entries: the entry that their product is taken from.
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
    /// Its entries in the rows that are eliminated later.
    pub below: Range<usize>,
}

impl Plan {
    pub fn new(j: &SparseMatrix) -> Result<Self> {
        let blocks = j.blocks();
        let mut by_particle = vec![Vec::new(); j.columns() / 3];
        blocks.iter().enumerate().for_each(|(index, block)| by_particle[block.particle].push(index));
        let mut work = 0;
        by_particle.iter().try_for_each(|shared| spend(&mut work, shared.len()))?;
        let meetings = || by_particle.iter().flat_map(|shared| pairs(shared));

        let mut neighbours = vec![BTreeSet::new(); j.rows()];
        meetings().for_each(|pair| connect(&mut neighbours, pair.map(|block| blocks[block].row)));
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
fn eliminate(mut neighbours: Vec<BTreeSet<usize>>, mut work: usize) -> Result<(Vec<Column>, Vec<usize>)> {
    let mut waiting: BTreeSet<_> = neighbours.iter().map(BTreeSet::len).zip(0..).collect();
    let (mut columns, mut rows) = (Vec::new(), Vec::from_iter(0..neighbours.len()));
    while let Some((_, pivot)) = waiting.pop_first() {
        let later = Vec::from_iter(std::mem::take(&mut neighbours[pivot]));
        spend(&mut work, later.len())?;
        for &row in &later {
            waiting.remove(&(neighbours[row].len(), row));
            neighbours[row].remove(&pivot);
        }
        pairs(&later).for_each(|pair| connect(&mut neighbours, pair));
        waiting.extend(later.iter().map(|&row| (neighbours[row].len(), row)));
        columns.push(Column { pivot, below: rows.len()..rows.len() + later.len() });
        rows.extend(later);
    }
    Ok((columns, rows))
}

/// Each item with itself and with every later one.
fn pairs(items: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    items.iter().enumerate().flat_map(|(index, &a)| items[index..].iter().map(move |&b| [a, b]))
}

fn connect(neighbours: &mut [BTreeSet<usize>], [a, b]: [usize; 2]) {
    if a != b {
        neighbours[a].insert(b);
        neighbours[b].insert(a);
    }
}

/// Counts the pairs among `items` things.
fn spend(work: &mut usize, items: usize) -> Result<()> {
    *work += items * (items + 1) / 2;
    ensure!(
        *work <= MAX_WORK,
        "the toy is too densely connected: one solve would take more than {MAX_WORK} multiplications. Tie fewer \
         constraints to each particle"
    );
    Ok(())
}
