//! Bookmarks, and the text file that holds a lecture's worth of them. `docs/formats.md` describes it.

use std::path::Path;

use base::InputError;
use base::text::{self, quoted};

use crate::{OpenOptions, Variation};
use authoring::Camera;
use authoring::rules::Swap;

const HEADER: &str = "noether playlist";
const VERSION: &str = "1";
pub const EXTENSION: &str = "playlist";
pub const MAX_FORKS: usize = 3;
const MAX_BOOKMARKS: usize = 10_000;
const LAST_FRAME: f64 = 1e8;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Bookmark {
    pub caption: String,
    /// The line on which the bookmark begins in its file.
    pub line: usize,
    pub opening: OpenOptions,
    /// Whether it runs the student's rules rather than the solution.
    pub mine: bool,
    /// The target's x, y and z, the azimuth and elevation in degrees, and the distance.
    pub view: Option<[f64; 6]>,
    pub frame: u64,
    pub paused: bool,
    pub forks: Vec<Variation>,
    pub fork_frame: u64,
    pub overlaid: bool,
}

impl Bookmark {
    pub fn view_of(camera: &Camera) -> [f64; 6] {
        let Camera { target, azimuth, elevation, distance, .. } = *camera;
        [target.x, target.y, target.z, azimuth.to_degrees(), elevation.to_degrees(), distance]
    }

    /// The scene's own camera, moved to the bookmark's view.
    pub fn camera(&self, own: Camera) -> Camera {
        let Some([x, y, z, azimuth, elevation, distance]) = self.view else { return own };
        let moved = Camera { target: [x, y, z].into(), distance, ..own };
        if own.is_flat() { moved } else { moved.seen_from(azimuth, elevation) }
    }

    /// The bookmark's lines in the playlist at `path`.
    pub fn to_text(&self, path: &Path) -> String {
        let mut lines = format!("bookmark {}\n", self.caption.replace(['\n', '\r'], " "));
        let mut line = |line: String| lines += &(line + "\n");
        let changes = |settings: &[String], swaps: &[Swap]| -> Vec<String> {
            let settings = settings.iter().map(|setting| format!("set {setting}"));
            settings.chain(swaps.iter().map(|swap| format!("rule {swap}"))).collect()
        };
        if let Some(scene) = &self.opening.scene {
            line(format!("scene {scene}"));
        }
        for file in &self.opening.files {
            line(format!("file {}", base::file::seen_from(path, file).display()));
        }
        changes(&self.opening.settings, &self.opening.swaps).into_iter().for_each(&mut line);
        if let Some(view) = &self.view {
            line(format!("camera {}", view.map(|part| part.to_string()).join(" ")));
        }
        if self.frame > 0 {
            line(format!("frame {}", self.frame));
        }
        for (word, _) in
            [("mine", self.mine), ("paused", self.paused), ("overlay", self.overlaid)].iter().filter(|flag| flag.1)
        {
            line(word.to_string());
        }
        for fork in &self.forks {
            line(format!("fork {}", self.fork_frame));
            for change in changes(&fork.settings, &fork.swaps).iter() {
                line(format!("  {change}"));
            }
        }
        lines
    }

    fn read(&mut self, keyword: &str, rest: &str, path: &Path) -> Result<(), String> {
        let (settings, swaps) = match self.forks.last_mut() {
            Some(fork) => (&mut fork.settings, &mut fork.swaps),
            None => (&mut self.opening.settings, &mut self.opening.swaps),
        };
        let frame = || match text::number(rest)? {
            frame if frame.fract() == 0.0 && (0.0..=LAST_FRAME).contains(&frame) => Ok(frame as u64),
            _ => Err(format!("a frame is a whole number from 0 to {LAST_FRAME}, not {}", quoted(rest))),
        };
        match keyword {
            "mine" | "paused" | "overlay" if !rest.is_empty() => {
                return Err(format!("`{keyword}` stands alone on its line"));
            }
            "scene" | "file" | "set" | "rule" | "frame" if rest.is_empty() => {
                return Err(format!("`{keyword}` needs a value"));
            }
            "mine" => self.mine = true,
            "paused" => self.paused = true,
            "overlay" => self.overlaid = true,
            "scene" if self.opening.scene.is_some() => {
                return Err("this bookmark has a scene already; is a `bookmark` line missing?".into());
            }
            "scene" => self.opening.scene = Some(rest.to_lowercase()),
            "file" => {
                self.opening.files.push(base::file::beside(path, rest.trim_matches('"').replace('\\', "/").as_ref()))
            }
            "set" => settings.push(rest.into()),
            "rule" => swaps.push(rest.parse()?),
            "frame" => self.frame = frame()?,
            "camera" => {
                let numbers = rest.split_whitespace().map(text::number).collect::<Result<Vec<_>, _>>()?;
                let view = <[f64; 6]>::try_from(numbers).ok().filter(|view| view[5] > 0.0);
                self.view =
                    Some(view.ok_or("`camera` takes x, y, z, azimuth, elevation and a positive distance (6 numbers)")?);
            }
            "fork" if self.forks.len() == MAX_FORKS => {
                return Err(format!("a bookmark may have at most {MAX_FORKS} forks"));
            }
            "fork" => {
                let frame = if rest.is_empty() { self.fork_frame } else { frame()? };
                if !self.forks.is_empty() && frame != self.fork_frame {
                    return Err("a bookmark's forks all begin at the same frame".into());
                }
                self.fork_frame = frame;
                self.forks.push(Variation::default());
            }
            _ => {
                let known = "bookmark, scene, file, set, rule, camera, frame, mine, paused, overlay, fork";
                return Err(format!("{} is not one of {known}", quoted(keyword)));
            }
        }
        Ok(())
    }
}

pub fn load(path: &Path) -> Result<Vec<Bookmark>, InputError> {
    parse(&text::read(path)?, path)
}

pub fn parse(text: &str, path: &Path) -> Result<Vec<Bookmark>, InputError> {
    let mut lines =
        (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let (number, first) = lines.next().unwrap_or((1, ""));
    let header = uncommented(first).to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    match header.strip_prefix(HEADER).map(str::trim) {
        Some(VERSION) => {}
        Some(other) if !other.is_empty() => {
            let cause = format!("this playlist is version {}, and this kit reads version {VERSION}", quoted(other));
            return Err(InputError::at_line(path, number, cause));
        }
        _ => return Err(InputError::at_line(path, number, format!("a playlist begins with `{HEADER} {VERSION}`"))),
    }
    let mut bookmarks: Vec<Bookmark> = Vec::new();
    for (line, content) in lines {
        let (keyword, rest) = content.split_once(char::is_whitespace).unwrap_or((content, ""));
        let (keyword, is_full) = (keyword.to_lowercase(), bookmarks.len() == MAX_BOOKMARKS);
        let read = match bookmarks.last_mut() {
            _ if keyword == "bookmark" && is_full => {
                Err(format!("a playlist may have at most {MAX_BOOKMARKS} bookmarks"))
            }
            _ if keyword == "bookmark" => {
                bookmarks.push(Bookmark { caption: rest.trim().into(), line, ..Bookmark::default() });
                Ok(())
            }
            Some(bookmark) => bookmark.read(&keyword, uncommented(rest), path),
            None => Err("a `bookmark` line must come first".into()),
        };
        read.map_err(|cause| InputError::at_line(path, line, cause))?;
    }
    Ok(bookmarks)
}

/// The whole of a playlist that is to lie at `path`.
pub fn to_text(bookmarks: &[Bookmark], path: &Path) -> String {
    bookmarks.iter().fold(format!("{HEADER} {VERSION}\n"), |text, bookmark| text + "\n" + &bookmark.to_text(path))
}

/// Adds a bookmark to the end of a playlist, or starts one. The rest of the file keeps its comments.
pub fn append(path: &Path, bookmark: &Bookmark) -> anyhow::Result<()> {
    let old = if path.exists() { text::read(path)? } else { to_text(&[], path) };
    let new = format!("{}\n\n{}", old.trim_end(), bookmark.to_text(path));
    parse(&new, path)?;
    Ok(base::file::write_whole(path, new)?)
}

/// A `#` begins a comment only at the start of a word, so that a file's name may hold one.
fn uncommented(text: &str) -> &str {
    let begins_word = |at: &usize| text[..*at].chars().next_back().is_none_or(char::is_whitespace);
    text[..text.match_indices('#').map(|(at, _)| at).find(begins_word).unwrap_or(text.len())].trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A playlist as the first release writes it, which must stay readable.
    const VERSION_1: &str = "noether playlist 1\nbookmark Mistake #1\nscene keyframe\nfile c#/a b.script\nset dt=0.02\n\
        rule step=explicit Euler\ncamera 1 2 3 40 -5 6.5\nframe 120\npaused\noverlay\nfork 20\n  set dt=0.1\n  rule step=unwritten\n";

    fn read(text: &str) -> Result<Vec<Bookmark>, String> {
        parse(text, Path::new("talks/a.playlist")).map_err(|error| error.to_string())
    }

    #[test]
    fn a_bookmark_is_written_as_it_was_read() {
        let [bookmark] = &read(VERSION_1).unwrap()[..] else { panic!("one bookmark") };
        assert_eq!((bookmark.caption.as_str(), bookmark.frame, bookmark.fork_frame), ("Mistake #1", 120, 20));
        assert_eq!(bookmark.opening.files, [Path::new("talks/c#/a b.script")]);
        assert_eq!(bookmark.forks[0].swaps, [Swap { rule: "step".into(), variant: None }]);
        assert_eq!(format!("noether playlist 1\n{}", bookmark.to_text(Path::new("talks/a.playlist"))), VERSION_1);
    }

    #[test]
    fn case_tabs_and_comments_change_nothing() {
        let loose = VERSION_1.replace("frame 120", "\tFRAME\t120  # here ").replace("paused", "Paused # note");
        assert_eq!(read(&loose), read(VERSION_1));
    }

    #[test]
    fn errors_give_the_line_and_the_cause() {
        let error = |from, to| read(&VERSION_1.replace(from, to)).unwrap_err();
        assert!(error("playlist 1", "playlist 2").contains(":1: this playlist is version `2`"));
        assert!(error("6.5", "6,5").contains(":7: `6,5` is not a number"));
        assert!(error("frame 120", "frame 1e12").contains(":8: a frame is a whole number"));
        assert!(error("paused", "pause").contains(":9: `pause` is not one of"));
        assert!(error("bookmark", "# bookmark").contains(":3: a `bookmark` line must come first"));
    }
}
