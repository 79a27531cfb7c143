//! Names that a released version had, and that programs written against it still use.

use crate::compile::Sources;
use crate::compile::modules::Modules;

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
