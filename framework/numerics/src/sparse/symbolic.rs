//! Symbolic factorisation: finds, once for each pattern of J, which entries of J W Jᵀ and its factors are not zero.
//!
//! Two rows of J meet in J W Jᵀ only if they share a particle. Eliminating a row makes all its neighbours meet, so the
//! row with the fewest neighbours goes first. Along a chain that adds no entries at all, and the cost is linear.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use super::SparseMatrix;

/// The error for a matrix that would take too long to factorise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct TooDense;

impl TooDense {
    /// The most multiplications that forming and factorising a matrix may take.
    pub const MAX_WORK: usize = 20_000_000;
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
        let rows_by_particle: Vec<Vec<_>> =
            by_particle.iter().map(|shared| shared.iter().map(|&block| blocks[block].row).collect()).collect();
        let mut neighbours = Neighbours::new(j.rows());
        for shared in &rows_by_particle {
            neighbours.connect(shared);
        }
        let (columns, rows) = eliminate(neighbours, work)?;

        let mut finder = EntryFinder::new(&columns, &rows);
        let (mut entries, mut updates) = (Vec::new(), Vec::new());
        for shared in &rows_by_particle {
            finder.add_pairs(shared, &mut entries);
        }
        for column in &columns {
            finder.add_pairs(&rows[column.below.clone()], &mut updates);
        }
        let meetings = by_particle.iter().flat_map(|shared| pairs(shared));
        let products =
            meetings.zip(entries).map(|(pair, entry)| Product { blocks: pair.map(|block| block as u32), entry });
        Ok(Self { blocks: blocks.len(), products: products.collect(), columns, rows, updates })
    }
}

/// For each row, the other rows that it meets, in no order.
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

/// Orders the rows by minimum degree. Returns the columns of the factor, and the row of each entry.
fn eliminate(mut neighbours: Neighbours, mut work: usize) -> Result<(Vec<Column>, Vec<usize>), TooDense> {
    let mut waiting: BTreeSet<_> = neighbours.lists.iter().map(Vec::len).zip(0..).collect();
    let (mut columns, mut rows) = (Vec::new(), Vec::from_iter(0..waiting.len()));
    while let Some((_, pivot)) = waiting.pop_first() {
        let mut later = std::mem::take(&mut neighbours.lists[pivot]);
        later.sort_unstable();
        spend(&mut work, later.len())?;
        for &row in &later {
            waiting.remove(&(neighbours.lists[row].len(), row));
            neighbours.lists[row].retain(|&other| other != pivot);
        }
        neighbours.connect(&later);
        waiting.extend(later.iter().map(|&row| (neighbours.lists[row].len(), row)));
        columns.push(Column { pivot, below: rows.len()..rows.len() + later.len() });
        rows.extend(later);
    }
    Ok((columns, rows))
}

/// Finds the entry in which two rows meet. It lies in the column of whichever is eliminated first.
struct EntryFinder<'a> {
    columns: &'a [Column],
    rows: &'a [usize],
    /// Each row's place in the order of elimination.
    ranks: Vec<usize>,
    /// Each row's entry in the column that was looked at last.
    entries: Vec<u32>,
}

impl<'a> EntryFinder<'a> {
    fn new(columns: &'a [Column], rows: &'a [usize]) -> Self {
        let mut ranks = vec![0; columns.len()];
        for (rank, column) in columns.iter().enumerate() {
            ranks[column.pivot] = rank;
        }
        Self { columns, rows, ranks, entries: vec![0; columns.len()] }
    }

    /// Adds to `found` the entry of each of the [`pairs`] of `group`, whose rows all meet.
    fn add_pairs(&mut self, group: &[usize], found: &mut Vec<u32>) {
        let (start, count) = (found.len(), group.len());
        found.resize(start + count * (count + 1) / 2, 0);
        for (i, &row) in group.iter().enumerate() {
            for entry in self.columns[self.ranks[row]].below.clone().chain([row]) {
                self.entries[self.rows[entry]] = entry as u32;
            }
            for (j, &other) in group.iter().enumerate().filter(|&(_, &other)| self.ranks[other] >= self.ranks[row]) {
                let (first, second) = (i.min(j), i.max(j));
                found[start + first * count - first * (first + 1) / 2 + second] = self.entries[other];
            }
        }
    }
}

/// Each item with itself and with every later one.
fn pairs(items: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    items.iter().enumerate().flat_map(|(index, &a)| items[index..].iter().map(move |&b| [a, b]))
}

/// Adds the pairs among some `rows` that all meet to the `work`.
fn spend(work: &mut usize, rows: usize) -> Result<(), TooDense> {
    *work += rows * (rows + 1) / 2;
    // Eliminating those rows will take at least this much, so a hopeless matrix is refused at once.
    let still_to_come = rows.saturating_sub(1).saturating_pow(3) / 6;
    if *work + still_to_come <= TooDense::MAX_WORK { Ok(()) } else { Err(TooDense) }
}
