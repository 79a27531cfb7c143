//! Finds a function in a file of Rust, however it is laid out. Unlike a compiler, it reads files that are half written.

use std::ops::Range;

pub const KEYWORDS: [&str; 36] = [
    "as", "async", "break", "const", "continue", "crate", "dyn", "else", "enum", "extern", "false", "fn", "for", "if",
    "impl", "in", "let", "loop", "match", "mod", "move", "mut", "pub", "ref", "return", "self", "static", "struct",
    "super", "trait", "true", "type", "unsafe", "use", "where", "while",
];

/// A word, a literal or one mark of punctuation.
struct Token<'a> {
    text: &'a str,
    start: usize,
    /// How many brackets are open around it.
    depth: isize,
}

/// Where a function lies in its file, in bytes.
#[derive(Debug, PartialEq, Eq)]
pub struct Function {
    /// Where its `pub` begins.
    pub start: usize,
    /// Where its doc comment and attributes begin.
    pub lead: usize,
    /// Just after its closing brace, if it has one.
    pub end: Option<usize>,
}

impl Function {
    /// The outermost function called `name` that is not a method, a test's helper or the like.
    pub fn find(source: &str, name: &str) -> Option<Self> {
        let tokens = tokens(source);
        // Where brackets are missing, depth says less.
        let deepest = if is_balanced(source) { 0 } else { isize::MAX };
        let is_it = |&index: &usize| {
            let (keyword, word) = (&tokens[index], tokens[index + 1].text);
            keyword.text == "fn" && word.trim_start_matches("r#") == name && keyword.depth <= deepest
        };
        let keyword = (0..tokens.len().saturating_sub(1)).filter(is_it).min_by_key(|&index| tokens[index].depth)?;
        let depth = tokens[keyword].depth;
        let is_qualifier = |token: &&Token| {
            ["pub", "(", "crate", "super", "in", ")", "const", "unsafe", "async"].contains(&token.text)
        };
        let before = tokens[..keyword].iter().rev().take_while(is_qualifier);
        let first = before.filter(|token| ["pub", "const", "unsafe", "async"].contains(&token.text)).last();
        let start = first.unwrap_or(&tokens[keyword]).start;
        let closing = tokens[keyword..].iter().find(|token| token.text == "}" && token.depth <= depth);
        Some(Self { start, lead: lead_of(source, start), end: closing.map(|brace| brace.start + 1) })
    }

    pub fn range(&self) -> Option<Range<usize>> {
        Some(self.start..self.end?)
    }
}

/// Goes back from `start` over the lines of comments and attributes that lie directly above it.
fn lead_of(source: &str, start: usize) -> usize {
    let before = source[..start].trim_end_matches([' ', '\t']);
    let is_lead = |line: &&str| line.ends_with('\n') && ["//", "#["].iter().any(|mark| line.trim().starts_with(mark));
    before.len() - before.split_inclusive('\n').rev().take_while(is_lead).map(str::len).sum::<usize>()
}

/// Whether every bracket is closed by one of its own kind.
pub fn is_balanced(source: &str) -> bool {
    let mut open = Vec::new();
    for token in tokens(source) {
        match token.text {
            "(" => open.push(")"),
            "[" => open.push("]"),
            "{" => open.push("}"),
            ")" | "]" | "}" if open.pop() != Some(token.text) => return false,
            text if text.starts_with('"') && (text.len() == 1 || !text.ends_with('"')) => return false,
            _ => {}
        }
    }
    open.is_empty()
}

/// Whether the file has a `#[test]`.
pub fn has_tests(source: &str) -> bool {
    tokens(source).windows(4).any(|four| four.iter().map(|token| token.text).eq(["#", "[", "test", "]"]))
}

fn tokens(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start, mut depth) = (Vec::new(), 0, 0);
    while start < source.len() {
        let text = &source[start..start + length_of_first(&source[start..])];
        depth -= isize::from(matches!(text, ")" | "]" | "}"));
        if !(text.starts_with("//") || text.starts_with("/*") || text.trim().is_empty()) {
            tokens.push(Token { text, start, depth });
        }
        depth += isize::from(matches!(text, "(" | "[" | "{"));
        start += text.len();
    }
    tokens
}

/// The bytes of the token or comment with which `rest` begins. One that never ends takes all the rest.
fn length_of_first(rest: &str) -> usize {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let word = |from: usize| rest[from..].find(|letter| !is_word(letter)).map_or(rest.len(), |length| from + length);
    let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    let mut letters = rest.chars();
    match [letters.next(), letters.next(), letters.next()] {
        [Some('/'), Some('/'), _] => through(2, "\n"),
        [Some('/'), Some('*'), _] => block_comment(rest.as_bytes()),
        [Some('"'), ..] => string(rest.as_bytes()),
        [Some('\''), Some('\\'), Some(escaped)] => through(2 + escaped.len_utf8(), "'"),
        [Some('\''), Some(letter), Some('\'')] => 2 + letter.len_utf8(),
        [Some('r'), Some('#'), Some(letter)] if is_word(letter) => word(2),
        [Some(letter), ..] if is_word(letter) => {
            let end = word(0);
            let quote = rest.len() - rest[end..].trim_start_matches('#').len();
            let is_raw_string = ["r", "br", "cr"].contains(&&rest[..end]) && rest[quote..].starts_with('"');
            if is_raw_string { through(quote + 1, &format!("\"{}", &rest[end..quote])) } else { end }
        }
        [first, ..] => first.map_or(0, char::len_utf8),
    }
}

fn string(bytes: &[u8]) -> usize {
    let mut index = 1;
    while index < bytes.len() && bytes[index] != b'"' {
        index += if bytes[index] == b'\\' { 2 } else { 1 };
    }
    bytes.len().min(index + 1)
}

/// Such comments nest.
fn block_comment(bytes: &[u8]) -> usize {
    let (mut index, mut depth) = (2, 1);
    while index < bytes.len() && depth > 0 {
        let change = i32::from(bytes[index..].starts_with(b"/*")) - i32::from(bytes[index..].starts_with(b"*/"));
        depth += change;
        index += if change == 0 { 1 } else { 2 };
    }
    index
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_found_in_any_layout_and_among_any_decoys() {
        let decoys = "// pub fn f() {}\n/* /* */ fn f() { */\nconst S: &str = \"\\\" fn f() {\";\n\
                      impl A { pub fn f() {} }\nmod tests {\npub fn f() {\n}\n}\npub fn ff() {}\n";
        for function in [
            "pub fn f() {\nif a {\nb\n}\nc\n}",
            "pub fn f(x: [f64; 2]) -> f64 { x[0] }",
            "pub(crate)\nconst fn\tf <'a> (x: &'a str) {\n\tfn inner() {\n}\n  }",
            "fn r#f() { ('}', b'{', '\\'', '\"', 'é', \"}\\\\\", r#\"\"}\"#, br\"\\\"); /* } */ // }\n}",
        ] {
            let source = format!("{decoys}  {function} fn g() {{}}\n{decoys}");
            assert_eq!(&source[Function::find(&source, "f").unwrap().range().unwrap()], function);
        }
        assert_eq!(Function::find(decoys, "f"), None);
    }

    #[test]
    fn text_that_stops_anywhere_can_be_read() {
        let source = "/// é\n#[a]\npub fn f() { ('é', '\\u{e9}', \"é\\\"\", r#\"é\"#); /* é /* é */ */ }";
        for (end, _) in source.char_indices() {
            assert!(Function::find(&source[..end], "f").is_none_or(|found| (found.lead, found.end) == (0, None)));
        }
    }
}
