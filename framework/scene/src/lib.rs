//! The paths of the first release's `noether-scene`, so that programs written against it still build.
//!
//! New code uses `noether-authoring` to write a scene, and `noether-host` and `noether-session` to run one.

pub use authoring::*;
pub use base::process;

pub mod host {
    pub use ::host::{Host, Limits};
    pub use base::Program;
    pub use base::text::printable;
}

pub mod playlist {
    pub use ::session::playlist::{MAX_FORKS as MOST_FORKS, *};
}

pub mod session {
    pub use ::session::{ForkPoint as Moment, HistoryBudget as Memory, OpenOptions as Opening, *};
}

pub mod worker {
    pub use authoring::worker::*;
    pub use base::process::note::VARIABLE as NOTE_VARIABLE;
}
