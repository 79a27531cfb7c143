//! Symbolic factorisation: finds, once for each pattern of J, which entries of J W Jᵀ and its factors are not zero.

use std::fmt;
use std::ops::Range;

use super::SparseMatrix;
use super::ordering::{Order, is_alike, spend};

/// A shorter column begins no supernode.
const MIN_SUPERNODE_ROWS: usize = 6;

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
    /// The entry that each product is taken from: supernode by supernode, for each pair of its last column's entries.
    pub updates: Vec<u32>,
    /// The multiplications in one factorisation.
    pub work: usize,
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
    /// Whether the next column is in the same supernode. Its pivot is then this one's first row, and it has the rest.
    pub joins_next: bool,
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
        let Order { mut columns, mut rows, work } = Order::cheapest(j, &rows_by_particle, work)?;
        let ranks = ranks(&columns);
        find_supernodes(&mut columns, &mut rows, &ranks);

        let mut finder = EntryFinder { columns: &columns, rows: &rows, ranks, entries: vec![0; columns.len()] };
        let (mut entries, mut updates) = (Vec::new(), Vec::new());
        for shared in &rows_by_particle {
            finder.add_pairs(shared, &mut entries);
        }
        for column in columns.iter().filter(|column| !column.joins_next) {
            finder.add_pairs(&rows[column.below.clone()], &mut updates);
        }
        let meetings = by_particle.iter().flat_map(|shared| pairs(shared));
        let products =
            meetings.zip(entries).map(|(pair, entry)| Product { blocks: pair.map(|block| block as u32), entry });
        Ok(Self { blocks: blocks.len(), products: products.collect(), columns, rows, updates, work })
    }

    /// The columns, supernode by supernode. Most of a small toy's stand alone.
    #[inline]
    pub fn supernodes(&self) -> impl DoubleEndedIterator<Item = &[Column]> {
        self.columns.split_inclusive(|column| !column.joins_next)
    }
}

/// Each row's place in the order of elimination.
fn ranks(columns: &[Column]) -> Vec<usize> {
    let mut ranks = vec![0; columns.len()];
    for (rank, column) in columns.iter().enumerate() {
        ranks[column.pivot] = rank;
    }
    ranks
}

/// Joins columns into supernodes, and puts the rows of those in order of elimination, so that their ends line up.
fn find_supernodes(columns: &mut [Column], rows: &mut [usize], ranks: &[usize]) {
    let mut is_joined = false;
    for rank in 0..columns.len() {
        let own = &mut rows[columns[rank].below.clone()];
        let joins_next = (is_joined || own.len() >= MIN_SUPERNODE_ROWS)
            && columns.get(rank + 1).is_some_and(|next| is_alike(own, next.pivot, next.below.len()));
        if is_joined || joins_next {
            own.sort_unstable_by_key(|&row| ranks[row]);
        }
        columns[rank].joins_next = joins_next;
        is_joined = joins_next;
    }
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

impl EntryFinder<'_> {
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
