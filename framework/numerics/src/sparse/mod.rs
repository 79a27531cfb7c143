//! Sparse matrices, and solvers for sparse linear systems.

mod conjugate_gradient;
mod dissection;
mod ldl;
mod matrix;
mod operators;
mod ordering;
mod supernode;
mod symbolic;

pub use conjugate_gradient::{InnerProduct, Solution, conjugate_gradient};
pub use ldl::{ConstraintSolver, INDEPENDENT, MIN_INDEPENDENCE};
pub use matrix::{Block, SparseMatrix};
pub use operators::Transposed;
pub use symbolic::TooDense;
