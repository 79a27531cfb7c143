//! The bytes of a glTF file, and of the buffers and images that it names.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use authoring::{Result, WatchedFile, bail, ensure};
use base::text::quoted;
use base64::Engine;
use gltf::json::Root;
use gltf::{Document, Glb, Gltf, buffer, image};
use serde_json::Value;

/// The most bytes that a file may have, and that its buffers may have together.
const MAX_BYTES: usize = 256 << 20;

/// Reads a `.glb` or `.gltf` file, and refuses one that cannot be shown without an extension.
pub fn parse(path: &Path) -> Result<Gltf> {
    let mut bytes = read_file(path)?;
    if !bytes.starts_with(b"glTF") {
        // Text that was saved again by an editor may have a byte order mark, or another encoding.
        bytes = base::text::decode(&bytes).into();
    }
    ensure!(!bytes.starts_with(b"glTF\x01"), "is glTF 1.0; export it again as glTF 2.0");
    let gltf = Gltf::from_slice_without_validation(&bytes).or_else(|error| with_plain_integers(&bytes).ok_or(error));
    let gltf = gltf.context("is not a glTF 2.0 file")?;
    if let Some(extension) = gltf.extensions_required().next() {
        let (what, remedy) = match extension {
            "KHR_draco_mesh_compression" => ("Draco compression", "without compression"),
            "EXT_meshopt_compression" | "KHR_mesh_quantization" => ("meshopt compression", "without compression"),
            "KHR_texture_basisu" | "EXT_texture_webp" => ("KTX2 or WebP images", "with PNG or JPEG images"),
            _ => ("an extension", "without it"),
        };
        bail!("needs {what} ({}), which is not supported; export it again {remedy}", quoted(extension));
    }
    let document = Document::from_json(gltf.document.into_json()).context("is not valid glTF")?;
    Ok(Gltf { document, blob: gltf.blob })
}

/// The standard lets an integer be written as `2.0`, which the gltf crate refuses.
fn with_plain_integers(bytes: &[u8]) -> Option<Gltf> {
    let (text, blob) = match Glb::from_slice(bytes) {
        Ok(Glb { json, bin, .. }) => (json, bin.map(Vec::from)),
        Err(_) => (bytes.into(), None),
    };
    // The generic `serde_json::from_slice` would compile a parser for all of glTF into this crate, optimised.
    let mut root: Value = str::from_utf8(&text).ok()?.parse().ok()?;
    let mut waiting = vec![&mut root];
    while let Some(value) = waiting.pop() {
        match value {
            Value::Array(items) => waiting.extend(items),
            Value::Object(fields) => waiting.extend(fields.values_mut()),
            _ => {
                if let Some(number) = value.as_f64().filter(|&number| number == f64::from(number as u32)) {
                    *value = Value::from(number as u32);
                }
            }
        }
    }
    let root = Root::from_slice(root.to_string().as_bytes()).ok()?;
    Some(Gltf { document: Document::from_json_without_validation(root), blob })
}

pub struct Sources<'a> {
    buffers: Vec<Vec<u8>>,
    path: &'a Path,
    files: &'a mut Vec<WatchedFile>,
}

impl<'a> Sources<'a> {
    pub fn new(
        document: &Document,
        mut blob: Option<Vec<u8>>,
        path: &'a Path,
        files: &'a mut Vec<WatchedFile>,
    ) -> Result<Self> {
        let (mut this, mut total) = (Self { buffers: Vec::new(), path, files }, 0);
        for buffer in document.buffers() {
            let bytes = match buffer.source() {
                buffer::Source::Bin => blob.take().context("its binary part is missing")?,
                buffer::Source::Uri(uri) => this.fetch(uri)?,
            };
            ensure!(bytes.len() >= buffer.length(), "buffer {} is shorter than the file says", buffer.index());
            total += bytes.len();
            ensure!(total <= MAX_BYTES, "its buffers are larger than the limit of {} MiB", MAX_BYTES >> 20);
            this.buffers.push(bytes);
        }
        Ok(this)
    }

    pub fn buffer(&self, buffer: gltf::Buffer) -> Option<&[u8]> {
        self.buffers.get(buffer.index()).map(Vec::as_slice)
    }

    pub fn image(&mut self, image: &gltf::Image) -> Result<Vec<u8>> {
        match image.source() {
            image::Source::Uri { uri, .. } => self.fetch(uri),
            image::Source::View { view, .. } => {
                let bytes =
                    self.buffer(view.buffer()).and_then(|bytes| bytes.get(view.offset()..)?.get(..view.length()));
                Ok(bytes.context("it lies outside its buffer")?.to_vec())
            }
        }
    }

    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>> {
        if let Some((_, digits)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
            return base64::prelude::BASE64_STANDARD.decode(digits).context("an embedded file is damaged");
        }
        ensure!(!uri.contains("://"), "{} is an address, and only files beside the model are read", quoted(uri));
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = base::file::beside(self.path, Path::new(&*name));
        self.files.push(WatchedFile::new(&path));
        read_file(&path).with_context(|| path.display().to_string())
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    ensure!(path.is_file(), "no such file");
    let mut bytes = Vec::new();
    let file = std::fs::File::open(path).context("cannot be read")?;
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).context("cannot be read")?;
    ensure!(bytes.len() <= MAX_BYTES, "is larger than the limit of {} MiB", MAX_BYTES >> 20);
    Ok(bytes)
}
