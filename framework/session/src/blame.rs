//! Says where in a scene a fault came, when there is no rule to name.

use authoring::protocol::SceneRequest;
use authoring::{Fault, FaultKind};

use super::Session;

/// A method of `Scene`.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Start,
    Step,
    Draw,
}

impl Method {
    pub fn called_by(request: &SceneRequest) -> Option<Self> {
        match request {
            SceneRequest::Start => Some(Self::Start),
            SceneRequest::Advance { .. } | SceneRequest::Jump(_) => Some(Self::Step),
            _ => None,
        }
    }
}

impl Session {
    /// Adds the `method` that has just failed, and its frame, to a fault that names no rule.
    pub(super) fn blame(&self, fault: Fault, method: Method) -> Fault {
        if fault.rule.is_some() {
            return fault;
        }
        let place = match method {
            Method::Start => "in `start`, at frame 0".into(),
            Method::Step => format!("in `step`, at frame {}", self.host.noted_frame()),
            Method::Draw => format!("in `draw`, at frame {}", self.status.frame),
        };
        // Each is worded to fit the sentence that `Fault::summary` makes of it.
        let detail = match fault.kind {
            FaultKind::Timeout => format!("{} {place}", fault.detail),
            FaultKind::Crash => format!("{place}, {}", fault.detail),
            FaultKind::Panic => format!("{} ({place})", fault.detail),
            // A homework's scene explains its own stops, to a student who did not write it.
            FaultKind::Stopped if self.catalog().rules.is_empty() => format!("{} ({place})", fault.detail),
            _ => return fault,
        };
        Fault { detail, ..fault }
    }
}
