//! The messages between a host and its worker. Both ends are built from the same source, so these are never stored.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

pub use base::outline::SceneInfo;
use numerics::Mesh;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::draw::picture::{Picture, View};
use crate::ghost::Ghost;
use crate::params::Value;
pub use crate::plot::Row;
use crate::rules::{RuleInfo, Swap, VariantInfo};
use crate::{Camera, Command, Fault, Input, Plot, Timing, WatchedFile, Wording};

/// A scene's state or document, which only a worker can read.
pub type Opaque = ByteBuf;

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Asks what the worker offers, and always comes first. It is answered by [`Reply::Catalog`].
    Describe,
    /// Chooses versions of rules, for everything that follows.
    Swap(Vec<Swap>),
    /// Runs a check's probe on one input, as JSON. Answered by [`Reply::Probed`].
    Probe {
        check: String,
        input: String,
    },
    /// Reads a scene's files. Answered by [`Reply::Bytes`].
    ReadDocument {
        scene: String,
        files: Vec<PathBuf>,
    },
    /// Makes `scene` the current one, without starting it. Answered by [`Reply::Progress`].
    Load {
        scene: String,
        document: Opaque,
        params: Vec<Value>,
    },
    Scene(SceneRequest),
    /// Runs a scene with its defaults. Answered by [`Reply::Ghost`].
    RecordGhost {
        scene: String,
    },
    /// Prints this after whatever the rules have printed. Answered by [`Reply::Done`].
    Echo(String),
}

/// A request to the current scene. Unless it says otherwise, it is answered by [`Reply::Progress`].
#[derive(Debug, Serialize, Deserialize)]
pub enum SceneRequest {
    Start,
    /// Asks for the scene's state. It is answered by [`Reply::Bytes`].
    SaveState,
    Restore {
        state: Opaque,
        rules_changed: bool,
    },
    SetParams(Vec<Value>),
    /// Steps towards `frame` until `budget` is spent, with a row of readouts at each multiple of `stride`.
    Advance {
        frame: u64,
        stride: u64,
        budget: Duration,
    },
    /// Shows any frame of an animation.
    Jump(u64),
    Input(Input),
    /// Asks for a picture. It is answered by [`Reply::Picture`].
    Draw {
        view: View,
        call_rules: bool,
    },
    /// Asks for the mesh to export. It is answered by [`Reply::Mesh`].
    Mesh,
    /// Asks for a binary glTF file. It is answered by [`Reply::Bytes`], or by [`Reply::Done`] if the scene has none.
    Gltf {
        first: u64,
        last: u64,
    },
    SaveDocument(PathBuf),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Done,
    Catalog(Catalog),
    Probed(String),
    Bytes(Opaque),
    Progress(Box<Progress>),
    Picture(Picture),
    Mesh(Option<Mesh>),
    Ghost(Ghost),
}

pub type Answer = Result<Reply, Fault>;

/// What a worker offers.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub scenes: Vec<SceneInfo>,
    pub rules: Vec<RuleInfo>,
    pub variants: Vec<VariantInfo>,
    /// The words of each of the `scenes`, in the same order.
    pub wordings: Vec<Wording>,
}

impl Catalog {
    /// The scene called `id`, or the first one.
    pub fn scene(&self, id: Option<&str>) -> Result<&SceneInfo, Fault> {
        SceneInfo::find(&self.scenes, id)
    }

    /// What the window calls the parameters and readouts of the scene `id`.
    pub fn wording(&self, id: &str) -> Wording {
        let index = self.scenes.iter().position(|scene| scene.id == id);
        index.and_then(|index| self.wordings.get(index)).cloned().unwrap_or_default()
    }
}

/// Where a scene stands.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub frame: u64,
    pub time: f64,
    pub timing: Timing,
    /// The scene's own first view.
    pub camera: Camera,
    pub columns: Vec<String>,
    pub readouts: Vec<f64>,
    /// How many of the last `columns` hold what the rules plot. A row may lack those, or have NaN in them.
    pub sketched: usize,
    pub plots: Vec<Plot>,
    /// Extra-credit rules that the scene has done without.
    pub skipped: Vec<String>,
    pub starts_paused: bool,
    pub stored_params: Vec<(String, Value)>,
    pub watched: Vec<WatchedFile>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Progress {
    pub status: Status,
    pub rows: Vec<Row>,
    /// Why the request stopped short. The state may then be half updated.
    pub fault: Option<Fault>,
    /// Whether the scene used the input.
    pub used: bool,
    /// The document, if the input changed it.
    pub edited: Option<Opaque>,
    pub commands: Vec<Command>,
}

pub fn send(channel: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut bytes = postcard::to_extend(message, vec![0; 8]).map_err(io::Error::other)?;
    let length = bytes.len() as u64 - 8;
    bytes[..8].copy_from_slice(&length.to_le_bytes());
    channel.write_all(&bytes)?;
    channel.flush()
}

/// Reads one message of at most `limit` bytes.
pub fn receive<T: DeserializeOwned>(channel: &mut impl Read, limit: u64) -> io::Result<T> {
    let mut length = [0; 8];
    channel.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    if length > limit {
        return Err(io::Error::new(io::ErrorKind::InvalidData, "the message is too long"));
    }
    let mut bytes = vec![0; length as usize];
    channel.read_exact(&mut bytes)?;
    postcard::from_bytes(&bytes).map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}
