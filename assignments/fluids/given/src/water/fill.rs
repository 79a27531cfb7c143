//! How full of water each cell is. That places the free surface between cells, and measures the volume.

use serde::{Deserialize, Serialize};

use crate::grid::{Domain, Material};
use crate::obstacle::Obstacle;
use crate::{Field, Particle, Vector2};

/// The surface runs where cells are this full.
pub const SURFACE: f64 = 0.5;

#[derive(Serialize, Deserialize)]
pub struct Fill {
    /// The share of each cell's open space that is water. It is above 1 where particles are crowded.
    pub shares: Field,
    /// The area of water that one particle stands for (m²).
    pub particle_area: f64,
    /// The area that the water takes up (m²).
    pub volume: f64,
}

impl Fill {
    pub fn of(particles: &[Particle], particle_area: f64, obstacle: Option<&Obstacle>, cells: &Field) -> Self {
        let mut shares = smear(particles, particle_area, cells);
        let open = cells
            .with_values(|i, j| obstacle.map_or(1.0, |obstacle| open_share(obstacle, cells.position(i, j), cells.dx)));
        for (share, open) in shares.values.iter_mut().zip(&open.values).filter(|(_, open)| **open < 1.0) {
            *share /= open.max(0.1);
        }
        shares.copy_to_sides();
        shares.copy_to_ends();

        // Deep cells count as full however many particles they hold. So crowding shows as a loss of volume.
        let mut full_cells = 0.0;
        for j in 1..cells.rows - 1 {
            for i in (1..cells.columns - 1).filter(|&i| shares[(i, j)] > 0.0) {
                let is_deep = block(i, j).all(|cell| shares[cell] > SURFACE || open[cell] < 0.5);
                full_cells += open[(i, j)] * if is_deep { 1.0 } else { shares[(i, j)].min(1.0) };
            }
        }
        Self { shares, particle_area, volume: full_cells * cells.dx * cells.dx }
    }

    /// Sorts the cells into water, air and solid. `pressure` is the last that was found.
    pub fn domain(&self, obstacle: Option<&Obstacle>, pressure: &Field) -> Domain {
        let shares = &self.shares;
        let lid = shares.rows - 1;
        let materials = shares.with_values(|i, j| {
            if !shares.is_inner(i, j) {
                // A lid can stop water from rising, but cannot hold it up. So it lets air in where the water pulls on it.
                if j == lid && pressure[(i, lid - 1)] < 0.0 { Material::Air } else { Material::Wall }
            } else if obstacle.is_some_and(|obstacle| obstacle.holds(shares.position(i, j))) {
                Material::Obstacle
            } else if shares[(i, j)] > SURFACE {
                Material::Fluid
            } else {
                Material::Air
            }
        });
        let depths = shares.with_values(|i, j| if j == lid { -1.0 } else { depth_at(shares[(i, j)]) });
        let obstacle_velocity = obstacle.map_or(Vector2::zeros(), |obstacle| obstacle.velocity);
        Domain { materials, wind: 0.0, obstacle_velocity, depths: Some(depths) }
    }

    /// How much too full each cell of water is. Near the surface a cell is rightly less than full.
    pub fn crowding(&self, domain: &Domain) -> Field {
        const LIMIT: f64 = 1.0;
        self.shares.with_values(|i, j| {
            if !domain.is_fluid((i, j)) {
                return 0.0;
            }
            let excess = (self.shares[(i, j)] - 1.0).min(LIMIT);
            if excess < 0.0 && block(i, j).any(|cell| domain.materials[cell] == Material::Air) { 0.0 } else { excess }
        })
    }
}

/// Spreads each particle's area over the nearest centres. What would fall in a wall is reflected back.
fn smear(particles: &[Particle], particle_area: f64, cells: &Field) -> Field {
    let mut shares = cells.with_values(|_, _| 0.0);
    let (share, scale) = (particle_area / (cells.dx * cells.dx), cells.dx.recip());
    let nearest = |coordinate: f64, count: usize| {
        let place = coordinate * scale - 0.5;
        let (index, beyond) = (place as u32 as usize, place - f64::from(place as u32));
        [(index.max(1), 1.0 - beyond), ((index + 1).min(count - 2), beyond)]
    };
    for Particle { position, .. } in particles {
        for (j, up) in nearest(position.y, cells.rows) {
            for (i, across) in nearest(position.x, cells.columns) {
                shares[(i, j)] += share * across * up;
            }
        }
    }
    shares
}

/// An inner cell and the eight around it.
#[inline]
fn block(i: usize, j: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..9).map(move |index| (i - 1 + index % 3, j - 1 + index / 3))
}

/// How much of the smear around a `point` is outside the obstacle.
#[inline]
fn open_share(obstacle: &Obstacle, point: Vector2<f64>, dx: f64) -> f64 {
    if (point - obstacle.centre).norm_squared() > (obstacle.radius + dx).powi(2) {
        return 1.0;
    }
    let distance = (obstacle.distance(point) / dx).max(-1.0);
    let tail = 0.5 * (1.0 - distance.abs()).powi(2);
    if distance < 0.0 { tail } else { 1.0 - tail }
}

/// How far beneath a flat surface a centre must be for its cell to be this full, in cells.
#[inline]
fn depth_at(share: f64) -> f64 {
    if share > SURFACE { 1.0 - (2.0 * (1.0 - share.min(1.0))).sqrt() } else { (2.0 * share).sqrt() - 1.0 }
}
