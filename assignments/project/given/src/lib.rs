//! The final project. `use given::*;` brings in what a scene usually needs, and the kit's libraries by name.

use authoring::worker::Worker;
pub use authoring::{self, ColorMap, ColorScale, Grip, MouseDrag, Raster, SceneEntry, choice, params, prelude::*};
pub use numerics::nalgebra::{self, Matrix2, Matrix3, UnitQuaternion};
pub use numerics::{self, Mesh, Random};
pub use {obj, particles};

/// One scene for the list that [`serve`] takes.
pub fn scene<S: Scene<Rules = ()>>() -> SceneEntry<()> {
    SceneEntry::of::<S>()
}

/// The whole of a project's `main`. `run` opens the first of the `scenes`.
pub fn serve(scenes: Vec<SceneEntry<()>>) {
    Worker { rules: (), variants: Vec::new(), scenes, probe: None }.serve()
}
