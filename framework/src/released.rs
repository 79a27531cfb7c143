//! Paths that a released version had, and that programs written against it still use.

#[doc(hidden)]
pub use {scene, sim};
