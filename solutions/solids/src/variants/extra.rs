use authoring::{Variant, variants};
use given::*;

use crate::rules::extra_bdf2::bdf2;
use crate::rules::extra_corotated::{differential, energy, polar, stress};
use crate::rules::extra_hash::close_pairs;

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "polar", polar:
        ("a reflection for an inverted element", "U Vᵀ has the sign of det F. An inverted element would then feel no need to recover.") =>
            |f| if f.determinant() < 0.0 { -polar(&-f) } else { polar(f) };
        ("the inverse rotation", "F = R S, so R is U Vᵀ, in that order. `v_t` is transposed already.") => |f| polar(f).transpose();
        ("from the eigenvectors of FᵀF") => |f| {
            let eigen = (f.transpose() * f).symmetric_eigen();
            let [a, b] = [1, 2].map(|ahead| eigen.eigenvectors.column((eigen.eigenvalues.imin() + ahead) % 3).into_owned());
            let frame = |a: Vector3<f64>, b: Vector3<f64>| Matrix3::from_columns(&[a, b, a.cross(&b)]);
            frame((f * a).normalize(), (f * b).normalize()) * frame(a, b).transpose()
        };
        ("the whole reflection negated", "That is a rotation, but not the nearest. Turn only one axis round.") =>
            |f| if f.determinant() < 0.0 { polar(&-f) } else { polar(f) };
        ("the wrong axis turned round", "nalgebra puts the largest singular value first.") =>
            |f| {
                let svd = f.svd(true, true);
                let signs = Vector3::new(f.determinant().signum(), 1.0, 1.0);
                svd.u.unwrap_or_default() * Matrix3::from_diagonal(&signs) * svd.v_t.unwrap_or_default()
            };
    };
    all.extend(variants! { "corotated-energy", corotated_energy:
        ("κ in place of λ", "κ belongs to the neo-Hookean energy. This one is linear elasticity's own.") =>
            |f, r, m| energy(f, r, Material { lambda: m.kappa, ..m });
        ("from F − R") => |f, r, m| m.mu * (f - r).norm_squared() + 0.5 * m.lambda * (r.dot(f) - 3.0).powi(2);
        ("no term with λ", "A change of volume costs energy of its own.") =>
            |f, r, m| energy(f, r, Material { lambda: 0.0, ..m });
        ("no term with μ", "A change of shape costs energy too.") =>
            |f, r, m| energy(f, r, Material { mu: 0.0, ..m });
        ("R in place of Rᵀ", "The stretch is what is left of F when the turn is undone.") =>
            |f, r, m| energy(f, &r.transpose(), m);
        ("the trace of F in place of that of S", "A turn alone must cost nothing.") =>
            |f, r, m| m.mu * (f - r).norm_squared() + 0.5 * m.lambda * (f.trace() - 3.0).powi(2);
        ("a norm that is not squared", "The energy is quadratic in the strain.") =>
            |f, r, m| energy(f, r, m) + m.mu * ((f - r).norm() - (f - r).norm_squared());
        ("the stretch taken for the strain", "At rest there is no strain.") =>
            |f, r, m| m.mu * f.norm_squared() + 0.5 * m.lambda * r.dot(f).powi(2);
    });
    all.extend(variants! { "corotated-stress", corotated_stress:
        ("a stress that is not turned back", "That is the stress in the element's own frame. P acts in the world's.") =>
            |f, r, m| r.transpose() * stress(f, r, m);
        ("Hooke's law, turned back") => |f, r, m| r * hooke(r.transpose() * f - Matrix3::identity(), m);
        ("no term with λ", "Both terms of the energy have a derivative.") =>
            |f, r, m| stress(f, r, Material { lambda: 0.0, ..m });
        ("R in place of Rᵀ in the trace", "The stretch is what is left of F when the turn is undone.") =>
            |f, r, m| stress(f, r, m) + m.lambda * ((r * f).trace() - r.dot(f)) * r;
        ("the term with λ along F", "What is the derivative of the trace of Rᵀ F?") =>
            |f, r, m| stress(f, r, m) + m.lambda * (r.dot(f) - 3.0) * (f - r);
        ("the term with λ not turned back", "What is the derivative of the trace of Rᵀ F?") =>
            |f, r, m| stress(f, r, m) + m.lambda * (r.dot(f) - 3.0) * (Matrix3::identity() - r);
        ("F − I in place of F − R", "A turn alone must cause no stress.") =>
            |f, r, m| stress(f, r, m) + 2.0 * m.mu * (r - Matrix3::identity());
        ("the trace of F in place of that of S", "A turn alone must cause no stress.") =>
            |f, r, m| stress(f, r, m) + m.lambda * (f.trace() - r.dot(f)) * r;
    });
    all.extend(variants! { "corotated-differential", corotated_differential:
        ("R held fixed", "That is the common shortcut, and makes turning look stiff. R changes with F.") =>
            |_, r, df, m| r * hooke(r.transpose() * df, m);
        ("by central differences") => |f, _, df, m| {
            let at = |f: Matrix3<f64>| stress(&f, &polar(&f), m);
            (at(f + 1e-5 * df) - at(f - 1e-5 * df)) / 2e-5
        };
        ("the turn of R left out of the term with λ", "Both terms of the stress hold R.") =>
            |f, r, df, m| differential(f, r, df, Material { lambda: 0.0, ..m }) + m.lambda * r.dot(df) * r;
        ("[w]× R in place of R [w]×", "w is in the axes of the element at rest, so it acts first.") =>
            |f, r, df, m| {
                let held = r * hooke(r.transpose() * df, m);
                held + r.transpose() * (differential(f, r, df, m) - held) * r
            };
        ("the turn of R left out of the term with μ", "Both terms of the stress hold R.") =>
            |f, r, df, m| differential(f, r, df, Material { mu: 0.0, ..m }) + 2.0 * m.mu * df;
        ("[w]× taken for the change in R", "The change in a rotation has that rotation in it.") =>
            |f, r, df, m| {
                let held = r * hooke(r.transpose() * df, m);
                held + r.transpose() * (differential(f, r, df, m) - held)
            };
    });
    all.extend(variants! { "bdf2", bdf2:
        ("the whole step", "Divide through by the coefficient of the new value. What then multiplies the rate?") =>
            |before, now| Step { dt: now.dt, ..bdf2(before, now) };
        ("velocities not blended", "BDF2 is applied to the velocities as well as to the positions.") =>
            |before, now| Step { velocities: now.velocities.clone(), ..bdf2(before, now) };
        ("by extrapolating a third of a step") => |before, now| {
            let mut step = Step { dt: now.dt / 1.5, ..now.clone() };
            for i in 0..step.masses.len() {
                step.positions[i] += (now.positions[i] - before.positions[i]) / 3.0;
                step.velocities[i] += (now.velocities[i] - before.velocities[i]) / 3.0;
            }
            step
        };
    });
    all.extend(variants! { "cell", cell:
        ("rounded towards zero", "`as i64` alone makes −0.5 into 0. Round down first.") =>
            |point, size| point.map(|along| (along / size) as i64).into();
        ("rounded to the nearest", "Cell 0 runs from 0 to `size`, and is not centred on 0.") =>
            |point, size| point.map(|along| (along / size).round() as i64).into();
        ("by Euclidean division") => |point, size| point.map(|along| along.div_euclid(size) as i64).into();
    });
    all.extend(variants! { "close-pairs", close_pairs:
        ("only a point's own cell", "Two points can be close with a cell's wall between them.") =>
            |cells, are_close| close_pairs(cells, &|a, b| cells[a] == cells[b] && are_close(a, b));
        ("only the cells that share a face", "A close point may lie beyond an edge or a corner: there are 27 cells.") =>
            |cells, are_close| {
                let steps = |a: usize, b: usize| (0..3).map(|axis| cells[a][axis].abs_diff(cells[b][axis])).sum::<u64>();
                close_pairs(cells, &|a, b| steps(a, b) <= 1 && are_close(a, b))
            };
        ("each pair from both ends", "Each of the two points finds the other. Keep one order only.") =>
            |cells, are_close| close_pairs(cells, are_close).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        ("every pair tried", "That takes time as the square of the points. Try only those in the cells around.") =>
            |cells, are_close| (0..cells.len()).flat_map(|b| (0..b).map(move |a| [a, b])).filter(|&[a, b]| are_close(a, b)).collect();
        ("with a table of buckets") => in_buckets;
    });
    all
}

fn hooke(strain: Matrix3<f64>, material: Material) -> Matrix3<f64> {
    2.0 * material.mu * strain + material.lambda * strain.trace() * Matrix3::identity()
}

/// Teschner's hash, in which cells that are far apart may share a bucket. Each point meets those before it.
fn in_buckets(cells: &[Cell], are_close: AreClose) -> Vec<[usize; 2]> {
    let bucket = |[x, y, z]: Cell| {
        ((x * 73_856_093) ^ (y * 19_349_663) ^ (z * 83_492_791)).rem_euclid(2 * cells.len() as i64 + 1) as usize
    };
    let (mut buckets, mut pairs) = (vec![Vec::new(); 2 * cells.len() + 1], Vec::new());
    for (point, &[x, y, z]) in cells.iter().enumerate() {
        let mut around: Vec<_> = (0..27).map(|n| bucket([x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1])).collect();
        around.sort_unstable();
        around.dedup();
        let earlier = around.iter().flat_map(|&index| &buckets[index]);
        pairs.extend(earlier.filter(|&&other| are_close(point, other)).map(|&other| [point, other]));
        buckets[bucket([x, y, z])].push(point);
    }
    pairs
}
