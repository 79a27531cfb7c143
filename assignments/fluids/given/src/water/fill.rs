//! How full of water each cell is. That places the free surface between cells, and measures the volume.

use serde::{Deserialize, Serialize};

use crate::grid::{Domain, Footprint, Material};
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
}

impl Fill {
    pub fn of(particles: &[Particle], particle_area: f64, obstacle: Option<&Obstacle>, cells: &Field) -> Self {
        let mut shares = smear(particles, particle_area, cells);
        if let Some(obstacle) = obstacle {
            for (i, j) in cells.samples_near(obstacle.centre, obstacle.radius + cells.dx) {
                shares[(i, j)] /= open_share(obstacle, cells.position(i, j), cells.dx).max(0.1);
            }
        }
        shares.copy_to_sides();
        shares.copy_to_ends();
        Self { shares, particle_area }
    }

    /// The area that the water takes up (m²).
    ///
    /// Deep cells count as full however many particles they hold. So crowding shows as a loss of volume.
    pub fn volume(&self, obstacle: Option<&Obstacle>) -> f64 {
        let shares = &self.shares;
        let open = |(i, j)| obstacle.map_or(1.0, |obstacle| open_share(obstacle, shares.position(i, j), shares.dx));
        let full_cells = parallel::map(shares.bands(), |rows| {
            let mut sum = 0.0;
            for j in rows.filter(|&j| shares.is_inner(1, j)) {
                for (i, share) in (1..shares.columns - 1).zip(&shares.row(j)[1..]).filter(|(_, share)| **share > 0.0) {
                    let is_deep = block(i, j).all(|cell| shares[cell] > SURFACE || open(cell) < 0.5);
                    sum += open((i, j)) * if is_deep { 1.0 } else { share.min(1.0) };
                }
            }
            sum
        });
        full_cells.iter().sum::<f64>() * shares.dx * shares.dx
    }

    /// Sorts the cells into water, air and solid. `pressure` is the last that was found.
    pub fn domain(&self, obstacle: Option<&Obstacle>, pressure: &Field) -> Domain {
        let shares = &self.shares;
        let (lid, right) = (shares.rows - 1, shares.columns - 1);
        let material_of = |share: &f64| if *share > SURFACE { Material::Fluid } else { Material::Air };
        let mut materials = shares.with_list(shares.values.iter().map(material_of).collect());
        if let Some(obstacle) = obstacle {
            let near = shares.samples_near(obstacle.centre, obstacle.radius + shares.dx);
            near.filter(|&(i, j)| obstacle.holds(shares.position(i, j)))
                .for_each(|cell| materials[cell] = Material::Obstacle);
        }
        for j in 0..lid {
            (materials[(0, j)], materials[(right, j)]) = (Material::Wall, Material::Wall);
        }
        for i in 0..=right {
            // A lid can stop water from rising, but cannot hold it up. So it lets air in where the water pulls on it.
            let top = if pressure[(i, lid - 1)] < 0.0 { Material::Air } else { Material::Wall };
            (materials[(i, 0)], materials[(i, lid)]) = (Material::Wall, top);
        }
        let mut domain = Domain::new(materials);
        domain.obstacle_velocity = obstacle.map_or(Vector2::zeros(), |obstacle| obstacle.velocity);
        domain.depths = Some(self.depths(domain.footprint()));
        domain
    }

    /// How far beneath the surface each centre is, in and around the water. The rest are taken to be a cell above it.
    fn depths(&self, water: &Footprint) -> Field {
        let mut depths = self.shares.with_all(-1.0);
        for j in 1..water.height().min(depths.rows - 1) {
            let spans = [j - 1, j, j + 1].map(|row| water.span(row)).into_iter().filter(|span| !span.is_empty());
            let around = spans.reduce(|all, span| all.start.min(span.start)..all.end.max(span.end));
            for i in around.map_or(0..0, |span| span.start - 1..span.end + 1) {
                depths[(i, j)] = depth_at(self.shares[(i, j)]);
            }
        }
        depths
    }

    /// How much too full each cell of water is. Near the surface a cell is rightly less than full.
    pub fn crowding(&self, domain: &Domain) -> Field {
        const LIMIT: f64 = 1.0;
        let mut crowding = self.shares.with_all(0.0);
        for j in 0..domain.footprint().height() {
            for i in domain.footprint().span(j).filter(|&i| domain.is_fluid((i, j))) {
                let excess = (self.shares[(i, j)] - 1.0).min(LIMIT);
                if excess >= 0.0 || block(i, j).all(|cell| domain.materials()[cell] != Material::Air) {
                    crowding[(i, j)] = excess;
                }
            }
        }
        crowding
    }
}

/// Spreads each particle's area over the nearest centres. What would fall in a wall is reflected back.
fn smear(particles: &[Particle], particle_area: f64, cells: &Field) -> Field {
    let mut shares = cells.with_all(0.0);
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
