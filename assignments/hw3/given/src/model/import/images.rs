//! The pixels of a texture.

use std::io::Cursor;

use anyhow::Context;
use authoring::{Result, bail, ensure};
use gltf::texture::WrappingMode;
use numerics::nalgebra::{Vector2, Vector3};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// The most texels that an image may have on a side.
const MAX_SIDE: usize = 8192;

pub struct Pixels {
    /// The width and the height.
    pub size: [usize; 2],
    /// One or two bytes a texel for grey, and three or four for colour.
    bytes: Vec<u8>,
    channels: usize,
}

impl Pixels {
    pub fn decode(file: &[u8]) -> Result<Self> {
        let (size, bytes) = if file.starts_with(b"\x89PNG") {
            let mut decoder = png::Decoder::new(Cursor::new(file));
            decoder.set_transformations(png::Transformations::normalize_to_color8());
            let mut reader = decoder.read_info()?;
            let size = [reader.info().width as usize, reader.info().height as usize];
            ensure!(size[0].max(size[1]) <= MAX_SIDE, "it has more than {MAX_SIDE} texels on a side");
            let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
            reader.next_frame(&mut bytes)?;
            (size, bytes)
        } else if file.starts_with(b"\xff\xd8") {
            let options = DecoderOptions::default().set_max_width(MAX_SIDE).set_max_height(MAX_SIDE);
            let options = options.jpeg_set_out_colorspace(ColorSpace::RGB);
            let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
            let bytes = decoder.decode()?;
            let info = decoder.info().context("it has no size")?;
            ([info.width.into(), info.height.into()], bytes)
        } else {
            bail!("it is neither PNG nor JPEG")
        };
        let channels = bytes.len().checked_div(size[0] * size[1]).filter(|&count| count > 0).context("it is empty")?;
        Ok(Self { size, bytes, channels })
    }

    /// Red, green and blue from 0 to 255, blended from the four nearest texels. The image spans 0 to 1, from its top left.
    pub fn sample(&self, place: Vector2<f64>, wrap: [WrappingMode; 2]) -> Vector3<f64> {
        let [(columns, across), (rows, down)] = [0, 1].map(|axis| {
            let (count, at) = (self.size[axis] as i64, (place[axis] * self.size[axis] as f64 - 0.5).clamp(-1e9, 1e9));
            let inside = |index: i64| match wrap[axis] {
                WrappingMode::Repeat => index.rem_euclid(count),
                WrappingMode::ClampToEdge => index.clamp(0, count - 1),
                WrappingMode::MirroredRepeat => index.rem_euclid(2 * count).min((-1 - index).rem_euclid(2 * count)),
            };
            ([0, 1].map(|ahead| inside(at.floor() as i64 + ahead) as usize), at - at.floor())
        });
        let [upper, lower] = rows.map(|row| self.texel(columns[0], row).lerp(&self.texel(columns[1], row), across));
        upper.lerp(&lower, down)
    }

    fn texel(&self, column: usize, row: usize) -> Vector3<f64> {
        let texel = &self.bytes[(row * self.size[0] + column) * self.channels..];
        Vector3::from_fn(|part, _| f64::from(texel[if self.channels < 3 { 0 } else { part }]))
    }
}
