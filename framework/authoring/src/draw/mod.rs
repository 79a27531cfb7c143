//! Drawing without OpenGL: a scene paints on a [`Canvas`], and the [`Picture`] goes to whoever can show it.

mod canvas;
mod color;
mod color_map;
mod figures;
mod ghost_curves;
mod images;
mod meshes;
pub(crate) mod painter;
pub mod picture;
mod scenery;
mod shapes;
mod solids;
mod trail;

pub use canvas::{Canvas, Point};
pub use color::Color;
pub use color_map::{ColorMap, ColorScale};
pub use figures::{tick_label, tick_spacing, ticks};
pub use images::Raster;
pub use meshes::Surface;
pub use picture::{Align, Picture};
pub use scenery::Scenery;
pub use shapes::Shape;
pub use trail::Trail;
