//! Reads from a file's tokens which other files it may need. Comments and strings name nothing.
//!
//! This never recurses, because it runs on submissions in the TA's own process.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// What one Rust file refers to.
#[derive(Debug, Default)]
pub struct References {
    pub declarations: Vec<Declaration>,
    /// The paths given to `include!` and its like.
    pub included: Vec<String>,
    /// The names that it looks up in the `rules` module, as `super::mine` does in a rule file.
    pub from_rules: BTreeSet<String>,
    /// Whether it imports all of `rules`, or gives it another name. Any of its `path_names` may then come from there.
    pub imports_rules: bool,
    /// Every name that stands beside `::` or after `use`.
    pub path_names: BTreeSet<String>,
}

/// A `mod name;` item.
#[derive(Debug)]
pub struct Declaration {
    pub name: String,
    /// The value of its `#[path]` attribute.
    pub path: Option<String>,
    /// The inline modules around it, outermost first.
    pub within: Vec<String>,
}

/// Tokens that have yet to be read, and where they stand.
struct Scope {
    tokens: TokenStream,
    within: Vec<String>,
    /// Where the path leads that stands before these tokens, if they are in the braces of a `use`.
    prefix: Option<Place>,
}

/// Where a path has led so far.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// A module of this depth that holds the file. The crate is 0, `rules` is 1 and a rule file is 2.
    Ancestor(usize),
    Elsewhere,
}

/// The depth of the `rules` module.
pub const RULES_DEPTH: usize = 1;
/// Inline modules that lie deeper than this are taken to be their parent.
const MAX_NESTING: usize = 32;

impl References {
    /// `depth` counts the modules from the crate down to the file. Text that is not Rust refers to nothing.
    pub fn of(text: &str, depth: usize) -> Self {
        let mut found = Self::default();
        let mut scopes = vec![Scope { tokens: text.parse().unwrap_or_default(), within: Vec::new(), prefix: None }];
        while let Some(scope) = scopes.pop() {
            found.read(scope, depth, &mut scopes);
        }
        found
    }

    fn read(&mut self, Scope { tokens, within, prefix }: Scope, file_depth: usize, scopes: &mut Vec<Scope>) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let words: Vec<_> = tokens.iter().map(word_of).collect();
        let word = |index: usize| words.get(index).map_or("", String::as_str);
        let depth = file_depth + within.len();
        let (mut place, mut path_attribute) = (prefix, None);
        for (index, token) in tokens.iter().enumerate() {
            let (second_last, last, name) = (word(index.wrapping_sub(2)), word(index.wrapping_sub(1)), word(index));
            match token {
                TokenTree::Group(group) => {
                    let mut within = within.clone();
                    if last == "#" {
                        path_attribute = path_in(group.stream()).or(path_attribute);
                    } else if last == "!" && second_last.starts_with("include") {
                        self.included.extend(group.stream().into_iter().next().as_ref().and_then(string_of));
                    } else if second_last == "mod" && within.len() < MAX_NESTING {
                        within.push(path_attribute.take().unwrap_or(last.into()));
                    }
                    let prefix = place.take().filter(|_| last == ":" && group.delimiter() == Delimiter::Brace);
                    scopes.push(Scope { tokens: group.stream(), within, prefix });
                }
                TokenTree::Ident(_) if last == "mod" && word(index + 1) == ";" => {
                    let path = path_attribute.take();
                    self.declarations.push(Declaration { name: name.into(), path, within: within.clone() });
                }
                TokenTree::Ident(_) => {
                    let continues = word(index + 1) == ":" && word(index + 2) == ":";
                    let reached = self.follow(place, name, depth);
                    self.imports_rules |= word(index + 1) == "as" && reached == Place::Ancestor(RULES_DEPTH);
                    if continues || place.is_some() || last == "use" {
                        self.path_names.insert(name.into());
                    }
                    place = continues.then_some(reached);
                }
                _ if name == ":" => {}
                _ => {
                    self.imports_rules |= name == "*" && matches!(place, Some(Place::Ancestor(0..=RULES_DEPTH)));
                    place = if name == "," { prefix } else { None };
                }
            }
        }
    }

    /// Takes a path one name further.
    fn follow(&mut self, from: Option<Place>, name: &str, depth: usize) -> Place {
        match (from, name) {
            (None, "crate") => Place::Ancestor(0),
            (None, "self") => Place::Ancestor(depth),
            (None, "super") => Place::Ancestor(depth.saturating_sub(1)),
            (Some(place), "self") => place,
            (Some(Place::Ancestor(depth)), "super") => Place::Ancestor(depth.saturating_sub(1)),
            (None | Some(Place::Ancestor(0)), "rules") => Place::Ancestor(RULES_DEPTH),
            (Some(Place::Ancestor(0..=RULES_DEPTH)), _) => {
                self.from_rules.insert(name.into());
                Place::Elsewhere
            }
            _ => Place::Elsewhere,
        }
    }
}

/// An identifier or a punctuation mark as it is written, and nothing for other tokens.
fn word_of(token: &TokenTree) -> String {
    match token {
        TokenTree::Ident(name) => name.to_string().trim_start_matches("r#").into(),
        TokenTree::Punct(mark) => mark.to_string(),
        TokenTree::Group(_) | TokenTree::Literal(_) => String::new(),
    }
}

fn string_of(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    let written = literal.to_string();
    Some(written[written.find('"')? + 1..written.rfind('"')?].into())
}

/// The value of a `path = "…"` attribute.
fn path_in(attribute: TokenStream) -> Option<String> {
    match &attribute.into_iter().collect::<Vec<_>>()[..] {
        [name, _, value] if word_of(name) == "path" => string_of(value),
        _ => None,
    }
}
