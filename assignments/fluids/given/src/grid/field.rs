//! Values at the centres or the faces of a grid's cells.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Vector2;

/// Where in each cell a field has its sample. Cell (0, 0) has its bottom left corner at the origin.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stagger {
    /// The centre, for pressure, dye and temperature.
    Centre,
    /// The middle of the left face, for the velocity along x.
    XFace,
    /// The middle of the bottom face, for the velocity along y.
    YFace,
}

impl Stagger {
    /// The sample's place within its cell, in cells.
    #[inline]
    pub fn offset(self) -> Vector2<f64> {
        const OFFSETS: [Vector2<f64>; 3] = [Vector2::new(0.5, 0.5), Vector2::new(0.0, 0.5), Vector2::new(0.5, 0.0)];
        OFFSETS[self as usize]
    }

    /// The component of velocity that these faces hold: 0 for x and 1 for y.
    ///
    /// # Panics
    /// For `Centre`.
    #[inline]
    #[track_caller]
    pub fn axis(self) -> usize {
        match self {
            Self::XFace => 0,
            Self::YFace => 1,
            Self::Centre => panic!("the centres of cells hold no component of velocity"),
        }
    }
}

/// A value for each sample. Write `field[(i, j)]` for the one in column `i` and row `j`, counted from the bottom left.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field<T = f64> {
    pub stagger: Stagger,
    /// The side of a cell (m).
    pub dx: f64,
    /// The number of samples along x. It is at least 2.
    pub columns: usize,
    /// The number of samples along y. It is at least 2.
    pub rows: usize,
    /// Every sample, a row at a time from the bottom.
    pub values: Vec<T>,
}

impl<T: Clone> Field<T> {
    /// The same `value` everywhere, on a grid with so many `cells` along x and y. There is one more face than cells.
    pub fn filled(stagger: Stagger, cells: [usize; 2], dx: f64, value: T) -> Self {
        let columns = cells[0] + usize::from(stagger == Stagger::XFace);
        let rows = cells[1] + usize::from(stagger == Stagger::YFace);
        Self { stagger, dx, columns, rows, values: vec![value; columns * rows] }
    }
}

impl<T> Field<T> {
    /// Where sample (`i`, `j`) is (m).
    #[inline]
    pub fn position(&self, i: usize, j: usize) -> Vector2<f64> {
        let offset = self.stagger.offset();
        // A signed number becomes a float in one instruction, and an unsigned one in several.
        Vector2::new((i as isize as f64 + offset.x) * self.dx, (j as isize as f64 + offset.y) * self.dx)
    }

    /// A new field with its samples in the same places, where each is `value_at(i, j)`.
    #[inline]
    pub fn with_values<U>(&self, mut value_at: impl FnMut(usize, usize) -> U) -> Field<U> {
        let mut values = Vec::with_capacity(self.values.len());
        for j in 0..self.rows {
            values.extend((0..self.columns).map(|i| value_at(i, j)));
        }
        Field { stagger: self.stagger, dx: self.dx, columns: self.columns, rows: self.rows, values }
    }

    /// Whether sample (`i`, `j`) has a neighbour on all four sides.
    #[inline]
    pub fn is_inner(&self, i: usize, j: usize) -> bool {
        i > 0 && j > 0 && i < self.columns.saturating_sub(1) && j < self.rows.saturating_sub(1)
    }

    /// The samples (i, j), (i + 1, j), (i, j + 1) and (i + 1, j + 1). This is quicker than asking for each.
    #[inline]
    #[track_caller]
    pub fn square(&self, i: usize, j: usize) -> [T; 4]
    where
        T: Copy,
    {
        let first = j.wrapping_mul(self.columns).wrapping_add(i);
        let above = first.wrapping_add(self.columns);
        // These two are equally long, so one test of an index serves for both.
        if let ([lefts @ .., _], [_, rights @ ..]) = (&self.values[..], &self.values[..])
            && i < self.columns.wrapping_sub(1)
            && first < lefts.len()
            && above < lefts.len()
        {
            return [lefts[first], rights[first], lefts[above], rights[above]];
        }
        no_such_sample(i.saturating_add(1), j.saturating_add(1), self.columns, self.rows)
    }

    #[inline]
    #[track_caller]
    fn index_of(&self, i: usize, j: usize) -> usize {
        let index = j.wrapping_mul(self.columns).wrapping_add(i);
        if i >= self.columns || index >= self.values.len() {
            no_such_sample(i, j, self.columns, self.rows);
        }
        index
    }
}

#[cold]
#[track_caller]
fn no_such_sample(i: usize, j: usize, columns: usize, rows: usize) -> ! {
    panic!("there is no sample ({i}, {j}) in a field of {columns} columns and {rows} rows")
}

impl<T> Index<(usize, usize)> for Field<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, (i, j): (usize, usize)) -> &T {
        &self.values[self.index_of(i, j)]
    }
}

impl<T> IndexMut<(usize, usize)> for Field<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, (i, j): (usize, usize)) -> &mut T {
        let index = self.index_of(i, j);
        &mut self.values[index]
    }
}
