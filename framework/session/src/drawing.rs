//! Asking for a picture, from code that may hang or crash while it draws.

use authoring::Fault;
use authoring::draw::picture::{Picture, View};
use authoring::params::Value;
use authoring::protocol::{Reply, Request, SceneRequest};
use host::Printing;

use super::blame::Method;
use super::{STEP_LIMIT, Session};

/// A picture that cost a worker even without the rules. Asking for it again would only cost another.
pub(super) struct Undrawable {
    epoch: u64,
    frame: u64,
    params: Vec<Value>,
    fault: Fault,
}

impl Session {
    /// If the scene's own code hangs or crashes, pictures are empty until the code, the frame or a parameter changes.
    pub fn draw(&mut self, view: &View) -> Picture {
        if let Some(Undrawable { epoch, frame, params, fault }) = &self.undrawable {
            if (*epoch, *frame, params) == (self.epoch, self.status.frame, &self.params) {
                return Picture { fault: Some(fault.clone()), ..Picture::default() };
            }
            self.fault.take_if(|present| present == fault);
            self.undrawable = None;
        }
        // A rule that hangs or crashes while drawing would do so again for every picture.
        let call_rules = !self.fault.as_ref().is_some_and(Fault::is_fatal);
        let drawn = self.try_to_draw(view, call_rules).or_else(|fault| {
            if !call_rules || self.catalog().rules.is_empty() {
                return Err(fault);
            }
            self.fault = Some(fault);
            self.try_to_draw(view, false)
        });
        drawn.unwrap_or_else(|fault| {
            self.fault = Some(fault.clone());
            let (epoch, frame, params) = (self.epoch, self.status.frame, self.params.clone());
            self.undrawable = Some(Undrawable { epoch, frame, params, fault });
            Picture::default()
        })
    }

    fn try_to_draw(&mut self, view: &View, call_rules: bool) -> Result<Picture, Fault> {
        self.revive()?;
        let request = Request::Scene(SceneRequest::Draw { view: view.clone(), call_rules });
        let reply = self.host.ask(&request, STEP_LIMIT).map_err(|fault| self.blame(fault, Method::Draw))?;
        let Reply::Picture(mut picture) = reply else { return Err(self.host.garbled()) };
        self.host.set_printing(Printing::Limited);
        picture.fault =
            picture.fault.filter(|_| call_rules).map(|fault| self.blame(self.host.locate(fault), Method::Draw));
        Ok(picture)
    }
}
