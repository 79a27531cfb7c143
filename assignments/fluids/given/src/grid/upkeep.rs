//! What the scenes, and not the rules, do with a field.

use crate::{Field, Vector2};

impl<T> Field<T> {
    #[inline]
    pub(crate) fn row(&self, j: usize) -> &[T] {
        &self.values[j * self.columns..][..self.columns]
    }

    /// A new field with its samples in the same places, all of one `value`.
    pub(crate) fn with_all<U: Clone>(&self, value: U) -> Field<U> {
        self.with_list(vec![value; self.values.len()])
    }

    /// A new field with these `values` in the same places.
    pub(crate) fn with_list<U>(&self, values: Vec<U>) -> Field<U> {
        Field { stagger: self.stagger, dx: self.dx, columns: self.columns, rows: self.rows, values }
    }

    /// The samples in a square that reaches `reach` from a `point` on each side.
    #[inline]
    pub(crate) fn samples_near(
        &self,
        point: Vector2<f64>,
        reach: f64,
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        self.samples_within(point, Vector2::repeat(reach))
    }

    /// The samples in a rectangle with this `centre`, which reaches so far along each axis.
    #[inline]
    pub(crate) fn samples_within(
        &self,
        centre: Vector2<f64>,
        reach: Vector2<f64>,
    ) -> impl Iterator<Item = (usize, usize)> + use<T> {
        let span = |axis: usize, count: usize| {
            let index = |place: f64| ((place / self.dx - self.stagger.offset()[axis] + 1.0) as usize).min(count);
            index(centre[axis] - reach[axis])..index(centre[axis] + reach[axis])
        };
        let (columns, rows) = (span(0, self.columns), span(1, self.rows));
        rows.flat_map(move |j| columns.clone().map(move |i| (i, j)))
    }
}

impl Field {
    /// The size of the largest sample.
    pub(crate) fn largest(&self) -> f64 {
        super::largest(&self.values)
    }

    /// Gives each sample on the left and right edges the value of its inner neighbour.
    pub(crate) fn copy_to_sides(&mut self) {
        let last = self.columns - 1;
        for row in self.values.chunks_exact_mut(self.columns) {
            (row[0], row[last]) = (row[1], row[last - 1]);
        }
    }

    /// Gives each sample on the bottom and top edges the value of its inner neighbour.
    pub(crate) fn copy_to_ends(&mut self) {
        let (width, top) = (self.columns, self.values.len() - self.columns);
        self.values.copy_within(width..2 * width, 0);
        self.values.copy_within(top - width..top, top);
    }

    /// Refuses a rule's result that does not have this field's samples.
    pub(crate) fn same_shape(&self, result: Field, rule: &str) -> authoring::Result<Field> {
        let shape = |field: &Field| (field.stagger, field.dx, field.columns, field.rows, field.values.len());
        authoring::ensure!(
            shape(self) == shape(&result),
            "`{rule}` must return a field with its samples in the same places as the one that it was given"
        );
        Ok(result)
    }
}
