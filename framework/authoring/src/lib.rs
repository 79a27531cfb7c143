//! What the author of a scene writes against. Nothing here links OpenGL.
//!
//! To write a scene, implement [`Scene`]: declare its parameters with [`params!`], draw on a [`Canvas`], and add
//! controls to a [`Panel`]. A [`worker`] program serves scenes to the rest of the kit.

mod camera;
pub mod case;
mod drag;
pub mod draw;
pub mod ghost;
mod input;
pub mod panel;
pub mod params;
mod plot;
pub mod protocol;
pub mod rules;
mod run;
mod scene;
pub mod sketch;
mod watch;
mod words;
pub mod worker;

pub use anyhow::{Result, bail, ensure};
pub use base::blame::{attempt, catch};
pub use base::{Fault, FaultKind, Location};
pub use camera::{Camera, Lens};
pub use drag::{DragEvent, Grip, MouseDrag, Tether};
pub use draw::{Align, Canvas, Color, ColorMap, ColorScale, Raster, Shape, Surface, Trail};
pub use input::{Button, Input, Key, Modifiers, Phase, Pick, Pointer};
pub use panel::Panel;
pub use plot::{Plot, Readouts};
pub use rules::{RuleTable, Variant};
pub use run::Run;
pub use scene::{About, Command, Context, Document, Scene, Timing, Tracked, at_most_one};
pub use watch::WatchedFile;
pub use words::{Wording, Words};
pub use worker::SceneEntry;

/// The macros that [`rules!`] passes on to a student's rule files.
pub mod student_macros {
    pub use crate::{assert_case, debug_case, draw_arrow, draw_line, draw_point, plot};
}

/// What a file that holds a scene usually needs.
pub mod prelude {
    pub use numerics::nalgebra::{Matrix4, Vector2, Vector3};
    pub use serde::{Deserialize, Serialize};

    pub use crate::{
        About, Align, Button, Camera, Canvas, Color, Context, Document, Panel, Phase, Plot, Pointer, Readouts, Result,
        Scene, Shape, Surface, Timing, Trail, bail, ensure,
    };
}
