//! The fonts, and the characters that they hold.

use imgui::{FontAtlas, FontConfig, FontGlyphRanges, FontSource};

use super::Theme;

const TEXT: &[u8] = include_bytes!("../../fonts/Roboto-Regular.ttf");
const MONOSPACE: &[u8] = include_bytes!("../../fonts/DejaVuSansMono.ttf");

/// Latin, Greek and Cyrillic letters, then punctuation, scripts, arrows, mathematics, shapes and brackets.
const GLYPHS: &[u32] = &[
    0x20, 0x24f, 0x2b0, 0x2e4, 0x370, 0x45f, 0x1d2c, 0x1d6a, 0x1d9b, 0x1dbf, 0x1e00, 0x1e9e, 0x2009, 0x230b, 0x25a0,
    0x25ff, 0x2713, 0x2717, 0x27c2, 0x27c2, 0x27e6, 0x27e9, 0x27f5, 0x27f7, 0x2c7c, 0x2c7c, 0xfffd, 0xfffd, 0,
];

/// The accents that stand over the letter before them, as in C̈ and q̂.
const ACCENTS: &[u32] = &[0x300, 0x30c, 0];
/// imgui draws an accent at one height, whatever the letter. At its own size it would be lost in the top of a capital.
const ACCENT_SIZE: f32 = 1.3;

/// The fonts, in the order in which they are added.
#[derive(Clone, Copy)]
pub enum Font {
    Normal,
    Small,
    Monospace,
    Large,
    /// The small font at the size that scenes expect, which lecture mode does not enlarge.
    Tiny,
}

pub fn load(atlas: &mut FontAtlas, theme: Theme) {
    atlas.clear();
    let faces =
        [(TEXT, 16.0), (TEXT, 13.0), (MONOSPACE, 14.0), (TEXT, 22.0)].map(|(data, size)| (data, theme.px(size)));
    for (data, size) in faces.into_iter().chain([(TEXT, (14.0 * theme.scale).round())]) {
        let source = |data, size_pixels, ranges, glyph_offset| {
            let (glyph_ranges, default) = (FontGlyphRanges::from_slice(ranges), FontConfig::default());
            let config = FontConfig { glyph_ranges, glyph_offset, oversample_h: 1, pixel_snap_h: true, ..default };
            FontSource::TtfData { data, size_pixels, config: Some(config) }
        };
        // Each face supplies the symbols that the other lacks. Only the text face's accents take no room of their own.
        atlas.add_font(&[
            source(data, size, GLYPHS, [0.0; 2]),
            source(if data == TEXT { MONOSPACE } else { TEXT }, size, GLYPHS, [0.0; 2]),
            source(TEXT, ACCENT_SIZE * size, ACCENTS, [(0.1 * size).round(), 0.0]),
        ]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::path::{Path, PathBuf};

    use super::*;

    /// Every character beyond ASCII that the window could be asked to show, with a file that has it.
    fn characters_in_use() -> BTreeMap<char, PathBuf> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let mut found = BTreeMap::new();
        for folder in ["framework", "assignments", "solutions", "tests/snapshots", "xtask/src", "xtask/staff/template"]
        {
            for file in walkdir::WalkDir::new(root.join(folder)).into_iter().flatten().map(|entry| entry.into_path()) {
                if ["rs", "snap", "json", "playlist"].contains(&crate::paths::extension(&file).as_str()) {
                    let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).replace('\u{feff}', "");
                    found.extend(text.chars().filter(|c| !c.is_ascii()).map(|c| (c, file.clone())));
                }
            }
        }
        found
    }

    /// The corners of each glyph that imgui draws for `text`: on the screen, and in the font's texture.
    fn drawn(imgui: &mut imgui::Context, font: Font, text: &str) -> Vec<imgui::DrawVert> {
        let ui = imgui.new_frame();
        let font = ui.push_font(ui.fonts().fonts()[font as usize]);
        ui.get_background_draw_list().add_text([50.0; 2], [1.0; 4], text);
        font.pop();
        let drawing = imgui.render();
        let lists = (drawing.draw_lists_count() > 0).then(|| drawing.draw_lists());
        lists.into_iter().flatten().flat_map(|list| list.vtx_buffer().to_vec()).collect()
    }

    #[test]
    fn every_character_in_the_kit_is_drawn_and_accents_clear_their_letters() {
        let mut imgui = imgui::Context::create();
        imgui.set_ini_filename(None);
        imgui.io_mut().display_size = [200.0; 2];
        load(imgui.fonts(), Theme { scale: 1.0, lecture: true });
        imgui.fonts().build_alpha8_texture();
        let characters = characters_in_use();
        assert!(characters.contains_key(&'\u{308}') && characters.len() > 40);
        for font in [Font::Normal, Font::Small, Font::Monospace, Font::Large, Font::Tiny] {
            let stand_in = drawn(&mut imgui, font, "\u{4e2d}");
            for (character, file) in characters.iter().filter(|(c, _)| **c != '\u{fffd}') {
                let is_missing = drawn(&mut imgui, font, &character.to_string()) == stand_in;
                assert!(!is_missing, "the font lacks {character} ({character:?}), which is in {}", file.display());
            }
            for text in ["C\u{308}", "J\u{307}", "q\u{307}"] {
                let corners: Vec<_> = drawn(&mut imgui, font, text).iter().map(|corner| corner.pos).collect();
                let ([left, top], [right, _], accent) = (corners[0], corners[2], [corners[4], corners[6]]);
                // Each box has up to a pixel of margin.
                assert!(accent[1][1] <= top + 1.0, "{text}: {corners:?}");
                assert!((left..right).contains(&accent[0][0].midpoint(accent[1][0])), "{text}: {corners:?}");
            }
        }
    }
}
