//! Writes frames as a picture, a folder of pictures or a clip.

use std::io::{BufWriter, Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use image::{ImageFormat, RgbImage};
use tempfile::TempPath;

pub enum Sink {
    Picture(PathBuf),
    Folder {
        folder: PathBuf,
        stem: String,
        digits: usize,
    },
    /// `shown` counts the frames so far, so that delays in whole hundredths of a second do not drift.
    Gif {
        encoder: gif::Encoder<BufWriter<std::fs::File>>,
        rate: f64,
        shown: u32,
        draft: Draft,
    },
    Mp4 {
        ffmpeg: Child,
        draft: Draft,
    },
}

/// A clip is written under a temporary name, and takes its own only when it is whole. An earlier one is kept.
pub struct Draft {
    temporary: TempPath,
    path: PathBuf,
}

impl Draft {
    fn beside(path: &Path) -> Result<(std::fs::File, Self)> {
        let (file, temporary) = base::file::draft_beside(path)?.into_parts();
        Ok((file, Self { temporary, path: path.to_owned() }))
    }

    fn finish(self) -> Result<()> {
        if self.path.is_file() && std::fs::read(&self.path)? != std::fs::read(&self.temporary)? {
            base::file::keep_copy(&self.path)?;
        }
        Ok(base::file::rename(&self.temporary, &self.path)?)
    }
}

impl Sink {
    /// The kind of output follows from the extension. `rate` is a clip's frames a second.
    pub fn open(path: &Path, stem: &str, last_frame: u64, [width, height]: [u32; 2], rate: f64) -> Result<Self> {
        let is_folder = path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let extension =
            path.extension().filter(|_| !is_folder).map(|extension| extension.to_string_lossy().to_lowercase());
        Ok(match extension.as_deref() {
            None => {
                Self::Folder { folder: path.to_owned(), stem: stem.into(), digits: last_frame.to_string().len().max(4) }
            }
            Some("png" | "tga") => Self::Picture(path.to_owned()),
            Some("gif") => {
                let (file, draft) = Draft::beside(path)?;
                let mut encoder = gif::Encoder::new(BufWriter::new(file), width as u16, height as u16, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                Self::Gif { encoder, rate, shown: 0, draft }
            }
            Some("mp4") => {
                let (_, draft) = Draft::beside(path)?;
                let input =
                    format!("-loglevel error -y -f rawvideo -pix_fmt rgb24 -s {width}x{height} -framerate {rate} -i -");
                // Most players need this pixel format, and it needs even sides.
                let output = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -f mp4";
                let mut command = Command::new("ffmpeg");
                command.args(input.split(' ')).args(output.split(' ')).arg(std::path::absolute(&draft.temporary)?);
                Self::Mp4 {
                    ffmpeg: command
                        .stdin(Stdio::piped())
                        .spawn()
                        .context("an .mp4 needs ffmpeg, which could not be started")?,
                    draft,
                }
            }
            Some(other) => {
                bail!("cannot write a .{other} file; choose .png, .tga, .gif, .mp4, or a folder (end its name with /)")
            }
        })
    }

    pub fn is_clip(&self) -> bool {
        matches!(self, Self::Gif { .. } | Self::Mp4 { .. })
    }

    pub fn add(&mut self, frame: u64, picture: RgbImage) -> Result<()> {
        match self {
            Self::Picture(path) => save_picture(path, &picture),
            Self::Folder { folder, stem, digits } => {
                save_picture(&folder.join(format!("{stem}{frame:0digits$}.png", digits = *digits)), &picture)
            }
            Self::Gif { encoder, rate, shown, .. } => {
                let hundredths = |frames: u32| (100.0 * f64::from(frames) / *rate).round();
                let mut frame =
                    gif::Frame::from_rgb_speed(picture.width() as u16, picture.height() as u16, &picture, 20);
                frame.delay = (hundredths(*shown + 1) - hundredths(*shown)) as u16;
                *shown += 1;
                Ok(encoder.write_frame(&frame)?)
            }
            Self::Mp4 { ffmpeg, .. } => {
                ffmpeg.stdin.iter_mut().try_for_each(|input| input.write_all(&picture)).context("ffmpeg stopped")
            }
        }
    }

    pub fn finish(self) -> Result<()> {
        match self {
            Self::Picture(_) | Self::Folder { .. } => Ok(()),
            Self::Gif { encoder, draft, .. } => {
                encoder.into_inner()?.flush()?;
                draft.finish()
            }
            Self::Mp4 { mut ffmpeg, draft } => {
                let status = ffmpeg.wait()?;
                ensure!(status.success(), "ffmpeg failed ({status})");
                draft.finish()
            }
        }
    }
}

/// Writes a PNG or, if the extension says so, a TGA. A different picture of that name is kept.
pub fn save_picture(path: &Path, picture: &RgbImage) -> Result<()> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, ImageFormat::from_path(path)?)?;
    Ok(base::file::write_keeping_old(path, bytes.into_inner())?)
}
