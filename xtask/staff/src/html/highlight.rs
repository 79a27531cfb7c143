//! Colours Rust code by the compiler's own tokens, so that even a file that does not build is shown whole.

use minijinja::Value;
use rustc_lexer::{LiteralKind, TokenKind};
use xtask::syntax::KEYWORDS;

use super::escape;

pub fn highlight(code: &str) -> Value {
    let (mut html, mut written, mut start) = (String::new(), 0, 0);
    for token in rustc_lexer::tokenize(code) {
        let end = start + token.len;
        if let Some(style) = style_of(token.kind, &code[start..end]) {
            html += &escape(&code[written..start]);
            html += &format!("<span class=\"{style}\">{}</span>", escape(&code[start..end]));
            written = end;
        }
        start = end;
    }
    Value::from_safe_string(html + &escape(&code[written..]))
}

fn style_of(kind: TokenKind, text: &str) -> Option<&'static str> {
    match kind {
        TokenKind::LineComment | TokenKind::BlockComment { .. } => Some("remark"),
        TokenKind::Literal { kind: LiteralKind::Int { .. } | LiteralKind::Float { .. }, .. } => Some("numeral"),
        TokenKind::Literal { .. } => Some("string"),
        TokenKind::Ident if text.starts_with(char::is_uppercase) => Some("type"),
        TokenKind::Ident if KEYWORDS.contains(&text) => Some("keyword"),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn code_stays_text_even_where_it_is_cut_short() {
        let html = super::highlight("if a<b { \"</pre>é").to_string();
        assert_eq!(
            html,
            "<span class=\"keyword\">if</span> a&lt;b { <span class=\"string\">&quot;&lt;/pre&gt;é</span>"
        );
    }
}
