use std::collections::BTreeMap;

use authoring::protocol::Row;

/// Past readouts, for plots. When they outgrow their room, every second row is dropped.
#[derive(Debug)]
pub struct History {
    rows: BTreeMap<u64, Row>,
    first_stride: u64,
    stride: u64,
    room: usize,
}

impl History {
    /// Keeps a row at each multiple of `stride`, in about `room` bytes.
    pub fn new(stride: u64, room: usize) -> Self {
        Self { rows: BTreeMap::new(), first_stride: stride, stride, room }
    }

    /// The rows of frames `first` to `last`, in order.
    pub fn between(&self, first: u64, last: u64) -> impl DoubleEndedIterator<Item = &Row> + Clone {
        self.rows.range(first..=last.max(first)).map(|(_, row)| row)
    }

    /// Removes and returns every row.
    pub fn take(&mut self) -> impl Iterator<Item = Row> + use<> {
        std::mem::take(&mut self.rows).into_values()
    }

    pub(super) fn stride(&self) -> u64 {
        self.stride
    }

    pub(super) fn add(&mut self, row: Row) {
        let row_size = 2 * size_of::<Row>() + size_of_val(row.values.as_slice());
        if row.frame.is_multiple_of(self.stride) {
            self.rows.insert(row.frame, row);
        }
        if self.rows.len() > (self.room / row_size).max(1) {
            self.stride *= 2;
            self.rows.retain(|frame, _| frame.is_multiple_of(self.stride));
        }
    }

    pub(super) fn forget_after(&mut self, frame: u64) {
        self.rows.split_off(&(frame + 1));
    }

    pub(super) fn clear(&mut self) {
        *self = Self::new(self.first_stride, self.room);
    }
}
