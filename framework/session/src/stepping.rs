//! Stepping by one frame, which shows everything that the rules print on the way to it.

use std::time::Duration;

use host::Printing;

use super::Session;

impl Session {
    /// Goes to a neighbouring `frame` by computing it. Printing is whole for that step and for the next picture.
    pub fn step_to(&mut self, frame: u64) {
        if !self.status.timing.is_animation && frame > self.first_frame && frame <= self.status.frame {
            self.host.set_printing(Printing::Hidden);
            self.seek_for(frame - 1, Duration::MAX);
        }
        self.host.set_printing(Printing::Whole(frame));
        self.seek_for(frame, Duration::MAX);
    }
}
