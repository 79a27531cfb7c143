//! The scenes, one a file.

mod bunny;
mod double_pendulum;
mod elastic;
pub(crate) mod i_bar;
mod keyframe;
mod single_pendulum;
pub(crate) mod swing;

pub use bunny::Bunny;
pub use double_pendulum::DoublePendulum;
pub use elastic::Elastic;
pub use keyframe::Keyframe;
pub use single_pendulum::SinglePendulum;
