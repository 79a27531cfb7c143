use authoring::{Variant, variants};
use given::*;

use crate::rules::material::{differential, energy, material, stress};

const HALF_A_PRODUCT: &str = "Both columns change: a cross product changes by da × b + a × db.";

pub fn variants() -> Vec<Variant<Rules>> {
    let mut all = variants! { "material", material:
        ("κ taken to be λ", "The term −μ (J − 1) has a part of second order too, which κ must make up for.") =>
            |young, poisson| lambda_for_kappa(material(young, poisson));
        ("the bulk modulus for κ", "This κ is not the bulk modulus. Expand the handout's own energy to second order.") =>
            |young, poisson| Material { kappa: young / (3.0 - 6.0 * poisson), ..material(young, poisson) };
        ("μ and λ exchanged", "μ is the shear modulus. λ is the one that is 0 when Poisson's ratio is.") => |young, poisson| {
            let Material { mu, lambda, kappa } = material(young, poisson);
            Material { mu: lambda, lambda: mu, kappa }
        };
        ("the wrong sign of μ in κ", "Solve for κ again: the term in e² is (μ + κ) / 2, and must equal μ + λ / 2.") => |young, poisson| {
            let right = material(young, poisson);
            Material { kappa: right.lambda - right.mu, ..right }
        };
        ("the κ of another energy", "Smith, de Goes and Kim's 5/6 is for their energy with a logarithm. Expand the handout's own.") =>
            |young, poisson| {
                let right = material(young, poisson);
                Material { kappa: right.lambda + right.mu * 5.0 / 6.0, ..right }
            };
        ("each from the moduli") => |young, poisson| {
            let shared = young / ((1.0 + poisson) * (1.0 - 2.0 * poisson));
            Material { mu: shared * (0.5 - poisson), lambda: shared * poisson, kappa: shared / 2.0 }
        };
    };
    all.extend(variants! { "energy", energy:
        ("λ in place of κ", "This energy's last term has `material.kappa`.") => |f, m| energy(f, lambda_for_kappa(m));
        ("the trace of F itself", "I is the trace of FᵀF. That of F changes when the element only turns.") =>
            |f, m| energy(f, m) + m.mu * (f.trace() - f.norm_squared()) / 2.0;
        ("no term −μ (J − 1)", "Without it, the material shrinks when left alone.") =>
            |f, m| energy(f, m) + m.mu * (f.determinant() - 1.0);
        ("the size of J, without its sign", "An element that is inside out would then be content to stay so.") =>
            |f, m| energy(&(f * 1f64.copysign(f.determinant())), m);
        ("the norm of F, not squared", "I is the sum of the squares of F's entries, with no root: `norm_squared`.") =>
            |f, m| energy(f, m) + m.mu * (f.norm() - f.norm_squared()) / 2.0;
        ("F times F, with no transpose", "I is the trace of FᵀF. For matrices `*` does not multiply entry by entry.") =>
            |f, m| energy(f, m) + m.mu * ((f * f).trace() - f.norm_squared()) / 2.0;
        ("from the trace of FᵀF, with the square completed") => |f, m| {
            let rest_volume = 1.0 + m.mu / m.kappa;
            let square = m.kappa * (f.determinant() - rest_volume).powi(2) - m.mu * m.mu / m.kappa;
            0.5 * (m.mu * ((f.transpose() * f).trace() - 3.0) + square)
        };
        ("J in place of J − 1 in the term with κ", "At rest J is 1, and there is no energy.") =>
            |f, m| energy(f, m) + m.kappa * (f.determinant() - 0.5);
        ("J in place of J − 1", "At rest J is 1, and there is no energy.") =>
            |f, m| energy(f, m) + m.kappa * (f.determinant() - 0.5) - m.mu;
        ("the trace of F taken for J", "J is the ratio of the volumes.") =>
            |f, m| {
                let swelling = f.trace() - 1.0;
                m.mu * ((f.norm_squared() - 3.0) / 2.0 - swelling) + m.kappa * swelling.powi(2) / 2.0
            };
    });
    all.extend(variants! { "stress", stress:
        ("the stress with the sign of a force", "P is plus the derivative of Ψ. The minus sign belongs in `forces`.") =>
            |f, m| -stress(f, m);
        ("λ in place of κ", "This energy's last term has `material.kappa`.") => |f, m| stress(f, lambda_for_kappa(m));
        ("∂J/∂F transposed", "The cross products of F's columns are columns too: it is J F⁻ᵀ, not J F⁻¹.") =>
            |f, m| m.mu * f + weight(f, m) * cofactor(f).transpose();
        ("no term from −μ (J − 1)", "At F = I the stress must be zero.") => |f, m| stress(f, m) + m.mu * cofactor(f);
        ("the inverse of F", "A flat element has none. Build ∂J/∂F from cross products.") =>
            |f, m| m.mu * f + weight(f, m) * f.determinant() * inverse(f).transpose();
        ("the middle cross product backwards", "Keep the cyclic order 0, 1, 2, 0: after f₁ come f₂ and then f₀.") => |f, m| {
            m.mu * f + weight(f, m) * cofactor(f) * Matrix3::from_diagonal(&Vector3::new(1.0, -1.0, 1.0))
        };
        ("by Cayley and Hamilton") => |f, m| m.mu * f + weight(f, m) * cofactor(f);
        ("the columns of ∂J/∂F in the wrong order", "The derivative by one column is made of the other two.") =>
            |f, m| {
                m.mu * f + weight(f, m) * Matrix3::from_columns(&[2, 0, 1].map(|i| cofactor(f).column(i).into_owned()))
            };
        ("F in place of ∂J/∂F", "By the chain rule, each term with J brings the derivative of J.") =>
            |f, m| (m.mu + weight(f, m)) * f;
        ("J in place of J − 1", "At rest J is 1, and there is no stress.") =>
            |f, m| stress(f, m) + m.kappa * cofactor(f);
        ("no term from the norm of F", "The energy has three terms, and each has a derivative.") =>
            |f, m| stress(f, m) - m.mu * f;
        ("every cross product backwards", "At F = I, ∂J/∂F is the identity.") =>
            |f, m| m.mu * f - weight(f, m) * cofactor(f);
    });
    all.extend(variants! { "differential", differential:
        ("∂J/∂F held fixed", "That matrix depends on F too. The product rule gives one more term.") =>
            |f, df, m| m.mu * df + m.kappa * cofactor(f).dot(df) * cofactor(f);
        ("J held fixed", "The number in front of ∂J/∂F changes as well, by κ dJ.") =>
            |f, df, m| differential(f, df, m) - m.kappa * cofactor(f).dot(df) * cofactor(f);
        ("the cofactors of dF", "A cross product changes by da × b + a × db, and not by da × db.") =>
            |f, df, m| m.mu * df + m.kappa * cofactor(f).dot(df) * cofactor(f) + weight(f, m) * cofactor(df);
        ("the sign of a force's differential", "dP is plus the derivative of P.") => |f, df, m| -differential(f, df, m);
        ("the inverse of F", "A flat element has none. Differentiate the cross products instead.") => |f, df, m| {
            let (back, j) = (inverse(f).transpose(), f.determinant());
            let dj = j * back.dot(df);
            m.mu * df + m.kappa * dj * j * back + weight(f, m) * (dj * back - j * back * df.transpose() * back)
        };
        ("only the first factor of each cross product changed", HALF_A_PRODUCT) =>
            |f, df, m| differential(f, df, m) - weight(f, m) * crossed(f, df);
        ("only the second factor of each cross product changed", HALF_A_PRODUCT) =>
            |f, df, m| differential(f, df, m) - weight(f, m) * crossed(df, f);
        ("the determinant of dF for dJ", "J is not linear in F. It changes by ∂J/∂F : dF.") =>
            |f, df, m| differential(f, df, m) + m.kappa * (df.determinant() - cofactor(f).dot(df)) * cofactor(f);
        ("a matrix product for dJ", "dJ = ∂J/∂F : dF is one number. The colon is `dot`, and not `*`.") =>
            |f, df, m| differential(f, df, m) + m.kappa * (cofactor(f) * df * cofactor(f) - cofactor(f).dot(df) * cofactor(f));
        ("by polarising the cofactors") => |f, df, m| {
            let change = (cofactor(&(f + df)) - cofactor(&(f - df))) / 2.0;
            m.mu * df + m.kappa * (cofactor(f).transpose() * df).trace() * cofactor(f) + weight(f, m) * change
        };
        ("no μ beside the change in ∂J/∂F", "That change is multiplied by all that ∂J/∂F is in the stress.") =>
            |f, df, m| differential(f, df, m) + m.mu * (crossed(f, df) + crossed(df, f));
        ("the trace of dF for dJ", "That holds only at F = I. Use ∂J/∂F.") =>
            |f, df, m| differential(f, df, m) + m.kappa * (df.trace() - cofactor(f).dot(df)) * cofactor(f);
        ("F in place of dF in the first term", "Every term of a differential is linear in dF.") =>
            |f, df, m| differential(f, df, m) + m.mu * (f - df);
        ("dJ from ∂J/∂F transposed", "dJ pairs each entry of ∂J/∂F with the same entry of dF.") =>
            |f, df, m| {
                differential(f, df, m) + m.kappa * ((cofactor(f) * df).trace() - cofactor(f).dot(df)) * cofactor(f)
            };
    });
    all
}

fn lambda_for_kappa(material: Material) -> Material {
    Material { kappa: material.lambda, ..material }
}

/// ∂Ψ/∂J.
fn weight(f: &Matrix3<f64>, material: Material) -> f64 {
    material.kappa * (f.determinant() - 1.0) - material.mu
}

/// ∂J/∂F, by Cayley and Hamilton's theorem.
fn cofactor(f: &Matrix3<f64>) -> Matrix3<f64> {
    let second_invariant = (f.trace().powi(2) - (f * f).trace()) / 2.0;
    (f * f - f.trace() * f + second_invariant * Matrix3::identity()).transpose()
}

/// The cross products of ∂J/∂F, with their first factors from one matrix and their second from another.
fn crossed(first: &Matrix3<f64>, second: &Matrix3<f64>) -> Matrix3<f64> {
    Matrix3::from_columns(&[0, 1, 2].map(|i| first.column((i + 1) % 3).cross(&second.column((i + 2) % 3))))
}

fn inverse(f: &Matrix3<f64>) -> Matrix3<f64> {
    f.try_inverse().unwrap_or(Matrix3::repeat(f64::NAN))
}
