//! The scenes, one a file, and what they share.

mod bunny;
mod chain_drawing;
mod double_pendulum;
pub(crate) mod double_pendulum_3d;
mod elastic;
mod elastic_floor;
mod elastic_implicit;
mod figure;
mod flat_mesh;
mod guard;
pub(crate) mod i_bar;
mod keyframe;
mod labels;
mod single_pendulum;
mod suggestion;
pub(crate) mod swing;
mod vertex_drag;

pub use bunny::Bunny;
pub use double_pendulum::DoublePendulum;
pub use double_pendulum_3d::DoublePendulum3d;
pub use elastic::Elastic;
pub use elastic_floor::ElasticFloor;
pub use elastic_implicit::ElasticImplicit;
pub use keyframe::Keyframe;
pub use single_pendulum::SinglePendulum;
