//! The model in use. It is kept between edits and undos, and read again only when one of its files has been saved.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use authoring::WatchedFile;

use super::{Model, import, text};
use crate::project::has_extension;

const ROBOT: &str = include_str!("../../../../../assets/models/robot.model");

#[derive(Clone, Default)]
pub struct Loaded {
    /// The last version that could be read. If there never was one, it is empty.
    pub model: Rc<Model>,
    /// Why the file cannot be read as it is now.
    pub error: Option<String>,
    pub files: Vec<WatchedFile>,
}

thread_local! {
    static LATEST: RefCell<Option<(Option<PathBuf>, Loaded)>> = const { RefCell::new(None) };
}

pub fn is_model(path: &Path) -> bool {
    ["model", "glb", "gltf"].iter().any(|extension| has_extension(path, extension))
}

/// With no path, it is the robot.
pub fn load(path: Option<&Path>) -> Loaded {
    let earlier = LATEST.take().filter(|(known, _)| known.as_deref() == path).map(|(_, loaded)| loaded);
    let loaded = match earlier {
        Some(earlier) if !earlier.files.iter().any(WatchedFile::has_changed) => earlier,
        _ => {
            let mut files = Vec::from_iter(path.map(WatchedFile::new));
            match read(path, &mut files) {
                Ok(model) => Loaded { model: Rc::new(model), error: None, files },
                Err(error) => Loaded { error: Some(error.to_string()), files, ..earlier.unwrap_or_default() },
            }
        }
    };
    LATEST.set(Some((path.map(Path::to_owned), loaded.clone())));
    loaded
}

/// Adds to `files` each other file that the model names.
fn read(path: Option<&Path>, files: &mut Vec<WatchedFile>) -> Result<Model, base::InputError> {
    let mut model = match path {
        None => text::parse(ROBOT, Path::new("the built-in robot"), files)?,
        Some(path) if has_extension(path, "model") => text::parse(&base::text::read(path)?, path, files)?,
        Some(path) => import::read(path, files)?,
    };
    model.measure();
    if model.capsules.is_empty() {
        model.fit_capsules();
    }
    Ok(model)
}
