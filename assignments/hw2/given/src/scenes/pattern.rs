//! The live picture of J.

use authoring::prelude::*;

use super::pieces::trouble_color;
use crate::dynamics::Report;
use crate::toy::Toy;

/// More blocks than this could not be told apart, so only a sample of them is sent.
const MAX_BLOCKS: usize = 1300;

/// Each entry that `assemble` wrote is a cell, the brighter the larger it is within its block.
pub fn show(panel: &mut Panel, toy: &Toy, report: Option<&Report>) {
    panel.section("Sparsity of J", true, |panel| {
        let Some(Report { blocks, owners, troubles, .. }) = report else {
            return panel.text("It appears once your rules can assemble it.");
        };
        let (rows, columns) = (owners.len(), 3 * toy.particles.len());
        let mut cells = Vec::new();
        for block in blocks.iter().step_by(blocks.len().div_ceil(MAX_BLOCKS).max(1)) {
            let color = troubles[owners[block.row]].map_or(Color::SKY, trouble_color);
            let shares = block.value.abs() / block.value.amax().max(f64::MIN_POSITIVE);
            let cell =
                |axis: usize| (block.row, 3 * block.particle + axis, color.faded(0.15 + 0.85 * shares[axis].sqrt()));
            cells.extend([0, 1, 2].map(cell));
        }
        panel.pattern(rows, columns, cells);
        panel.text(format!("{rows} × {columns}, with {} entries stored", 3 * blocks.len()));
    });
}
