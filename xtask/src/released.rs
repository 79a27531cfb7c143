//! Names that a released version had, and that programs written against it still use.

use crate::compile::Sources;
use crate::compile::modules::Modules;
use crate::judge::Judge;

/// Each released check whose id has changed, with the check that took its place.
const RENAMED_CHECKS: [(&str, &str); 4] = [
    ("circle-jacobian/differences", "circle-jacobian/direction"),
    ("circle-jacobian-dot/differences", "circle-jacobian-dot/direction"),
    ("multiplier/no-feedback", "multiplier/forces"),
    ("right-side/no-feedback", "right-side/forces"),
];

impl Judge {
    /// An instructor's copy of a released homework keeps the old ids, so the homework itself is asked.
    pub(crate) fn present_id<'a>(&self, check: &'a str) -> &'a str {
        let exists = |id: &str| {
            self.outline().is_ok_and(|outline| outline.tasks.iter().flat_map(|task| &task.checks).any(|own| own == id))
        };
        RENAMED_CHECKS.iter().find(|(old, new)| *old == check && exists(new)).map_or(check, |(_, new)| new)
    }
}

#[doc(hidden)]
impl Sources {
    #[deprecated = "use `Modules::resolve`"]
    pub fn mentions_module(&self, name: &str) -> bool {
        let mut others = self.clone();
        others.0.remove(name);
        Modules::resolve(others, |file| Ok((file == name).then(String::new)))
            .is_ok_and(|found| found.files.0.contains_key(name))
    }

    #[deprecated = "use `linked_to`"]
    pub fn declared_in(&self, main: &str) -> String {
        self.linked_to(main).map_or_else(|_| main.into(), |(_, main)| main)
    }
}

pub use base::process::has_display;

pub use crate::course::GradingPolicy as Terms;
