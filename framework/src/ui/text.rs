//! Wrapped text. imgui's own wrapping breaks a line at any point or comma, and so in the middle of a number.

use imgui::StyleColor;

use super::Pen;
use super::theme::Font;

impl Pen<'_> {
    pub fn wrapped(&self, text: &str, color: [f32; 4]) {
        self.wrapped_to(self.ui.content_region_avail()[0], text, color);
    }

    pub fn wrapped_to(&self, width: f32, text: &str, color: [f32; 4]) {
        self.verbatim(&self.lines(width, text).join("\n"), color);
    }

    pub fn lines(&self, width: f32, text: &str) -> Vec<String> {
        wrap(text, width, &|text| self.ui.calc_text_size(text)[0])
    }

    pub fn verbatim(&self, text: &str, color: [f32; 4]) {
        let _color = self.ui.push_style_color(StyleColor::Text, color);
        self.ui.text(text);
        self.note_text(text);
    }

    /// Prose is wrapped. Lines that are laid out with spaces, such as a matrix, keep their columns.
    pub fn message(&self, text: &str, color: [f32; 4]) {
        let is_laid_out = |line: &str| line.trim_end().contains("  ") || line.starts_with("[ ");
        let lines: Vec<_> = text.lines().collect();
        for block in lines.chunk_by(|a, b| is_laid_out(a) == is_laid_out(b)) {
            if is_laid_out(block[0]) {
                let _font = self.font(Font::Monospace);
                self.verbatim(&block.join("\n"), color);
            } else {
                self.wrapped(&block.join("\n"), color);
            }
        }
    }
}

/// Breaks lines between words. A word that fits on no line is broken too, but never within a number.
fn wrap(text: &str, width: f32, measure: &dyn Fn(&str) -> f32) -> Vec<String> {
    let fits = |text: &str| measure(text.trim_end()) <= width;
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        let words = paragraph.split_inclusive(' ');
        let parts = words.flat_map(|word| if fits(word) { vec![word] } else { word.split_inclusive('/').collect() });
        for piece in parts.flat_map(|part| if fits(part) { vec![part] } else { smallest_pieces(part) }) {
            if !line.trim().is_empty() && !fits(&format!("{line}{piece}")) {
                lines.push(std::mem::take(&mut line).trim_end().into());
            }
            line += piece;
        }
        lines.push(line.trim_end().into());
    }
    lines
}

/// Single letters with their accents, and whole numbers.
fn smallest_pieces(word: &str) -> Vec<&str> {
    let is_numeric = |c: char| c.is_ascii_digit() || ".e+-−".contains(c);
    let is_attached = |c: char| ('\u{300}'..='\u{36f}').contains(&c) || c == ' ';
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (before, (at, after)) in word.chars().zip(word.char_indices().skip(1)) {
        if !(is_attached(after) || is_numeric(before) && is_numeric(after)) {
            pieces.push(&word[start..at]);
            start = at;
        }
    }
    pieces.push(&word[start..]);
    pieces
}

#[cfg(test)]
mod tests {
    use super::wrap;

    fn lines(text: &str, width: usize) -> Vec<String> {
        wrap(text, width as f32, &|text| text.chars().count() as f32)
    }

    #[test]
    fn no_width_breaks_a_number_or_loses_a_character() {
        let text = "`bobs[0].q̈` is (-1.25e-7,−30.0625); expected 1234.5678 ± 0.0001.";
        for width in 0..80 {
            let lines = lines(text, width);
            for whole in ["-1.25e-7", "−30.0625", "1234.5678", "0.0001", "q̈"] {
                assert!(lines.iter().any(|line| line.contains(whole)), "{lines:?}");
            }
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(lines.iter().all(|line| line.chars().count() <= width.max(9)), "{lines:?}");
        }
    }

    #[test]
    fn lines_are_filled_and_a_path_breaks_at_its_folders() {
        assert_eq!(lines("one two three\n\nsrc/rules/a.rs:14", 10), ["one two", "three", "", "src/rules/", "a.rs:14"]);
    }
}
