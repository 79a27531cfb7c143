//! The steady flow in a lid-driven cavity at a Reynolds number of 100.
//!
//! From U. Ghia, K. N. Ghia and C. T. Shin, "High-Re solutions for incompressible flow using the Navier-Stokes
//! equations and a multigrid method", Journal of Computational Physics 48 (1982), by way of a transcription.

pub const REYNOLDS: f64 = 100.0;

/// Pairs of y and u, on the line x = 0.5.
pub const U: [[f64; 2]; 17] = [
    [0.0, 0.0],
    [0.0547, -0.03717],
    [0.0625, -0.04192],
    [0.0703, -0.04775],
    [0.1016, -0.06434],
    [0.1719, -0.1015],
    [0.2813, -0.15662],
    [0.4531, -0.2109],
    [0.5, -0.20581],
    [0.6172, -0.13641],
    [0.7344, 0.00332],
    [0.8516, 0.23151],
    [0.9531, 0.68717],
    [0.9609, 0.73722],
    [0.9688, 0.78871],
    [0.9766, 0.84123],
    [1.0, 1.0],
];

/// Pairs of x and v, on the line y = 0.5.
pub const V: [[f64; 2]; 17] = [
    [0.0, 0.0],
    [0.0625, 0.09233],
    [0.0703, 0.10091],
    [0.0781, 0.1089],
    [0.0938, 0.12317],
    [0.1563, 0.16077],
    [0.2266, 0.17507],
    [0.2344, 0.17527],
    [0.5, 0.05454],
    [0.8047, -0.24533],
    [0.8594, -0.22445],
    [0.9063, -0.16914],
    [0.9453, -0.10313],
    [0.9531, -0.08864],
    [0.9609, -0.07391],
    [0.9688, -0.05906],
    [1.0, 0.0],
];
