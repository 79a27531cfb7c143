//! Which reader or writer a path calls for.

use std::path::{Path, PathBuf};

use authoring::{Document, Result, bail, ensure};
use base::{file, text};

use super::{MAX_CURVES, Project, Setup, ani, native};

const EXAMPLE: &str = include_str!("../../../../../assets/animations/four-types.anim");
const EXTENSION: &str = "anim";

impl Project {
    /// Reads a project, or an `.ani` file with its camera file. With no files, reads the project text `built_in`.
    pub fn load(files: &[PathBuf], built_in: &str) -> Result<Self> {
        Self::load_with_setup(files, built_in).map(native::without_setup)
    }

    /// The same, with the setup if the file has one.
    pub(crate) fn load_with_setup(files: &[PathBuf], built_in: &str) -> Result<(Self, Option<Setup>)> {
        let (cameras, animations): (Vec<_>, Vec<_>) = files.iter().partition(|path| has_extension(path, "cam"));
        let path = match (&animations[..], &cameras[..]) {
            ([], []) => return Ok(native::parse_with_setup(built_in, Path::new("the built-in project"))?),
            ([], [camera]) => camera.with_extension(""),
            ([animation], [] | [_]) => animation.to_path_buf(),
            _ => bail!(
                "this scene takes one animation and at most one camera file, but {} files were given",
                files.len()
            ),
        };
        let source = text::read(&path)?;
        if native::is_project(&source) || has_extension(&path, EXTENSION) {
            if let Some(camera) = cameras.first() {
                bail!("{} goes with an .ani file; a project holds its own camera keys", camera.display());
            }
            return Ok(native::parse_with_setup(&source, &path)?);
        }
        let mut project = ani::parse(&source, &path)?;
        let beside = || ["cam", "CAM"].map(|suffix| camera_path(&path, suffix)).into_iter().find(|path| path.exists());
        if let Some(camera) = cameras.first().map(|camera| camera.to_path_buf()).or_else(beside) {
            ani::parse_camera(&text::read(&camera)?, &camera, &mut project)?;
        }
        for notice in project.notices.iter() {
            eprintln!("note: {}: {notice}", path.display());
        }
        Ok((project, None))
    }

    pub(crate) fn save_with_setup(&self, path: &Path, setup: Option<&Setup>) -> Result<()> {
        ensure!(self.curves.len() <= MAX_CURVES, "an animation may have at most {MAX_CURVES} curves");
        if has_extension(path, EXTENSION) {
            return Ok(file::write_whole(path, native::to_text_with_setup(self, setup, path))?);
        }
        if !has_extension(path, "ani") {
            bail!("cannot save {}: end the name with .{EXTENSION}, or with .ani for other Animators", path.display());
        }
        file::write_whole(path, ani::to_text(self))?;
        file::write_keeping_old(&camera_path(path, "cam"), ani::camera_text(self))?;
        let mut left_out = ani::left_out(self);
        left_out.extend(setup.filter(|&setup| *setup != Setup::default()).map(|_| "the model and its world"));
        if !left_out.is_empty() {
            eprintln!("note: {} leaves out {}; an .{EXTENSION} file keeps them", path.display(), left_out.join(", "));
        }
        Ok(())
    }
}

impl Document for Project {
    const EXTENSION: Option<&'static str> = Some(EXTENSION);

    fn open(files: &[PathBuf]) -> Result<Self> {
        Self::load(files, EXAMPLE)
    }

    fn save(&self, path: &Path) -> Result<()> {
        self.save_with_setup(path, None)
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn camera_path(animation: &Path, suffix: &str) -> PathBuf {
    let mut name = animation.as_os_str().to_owned();
    name.push(format!(".{suffix}"));
    name.into()
}
