//! Plain hints for the compile errors that trip newcomers to Rust, most of whom know C++ or Python.

/// A hint applies if one of its `messages` occurs in the error, and one of its `code` in the line that it points at.
struct Hint {
    messages: &'static [&'static str],
    /// Written without spaces. If there are none, any line will do.
    code: &'static [&'static str],
    text: &'static str,
}

const SYNTAX: &[&str] = &["expected one of", "expected `;`", "missing `in` in `for` loop"];

const CHOICE: &str = "Rust's `if` has a value, and takes the place of `?:`. Write `if test { a } else { b }`.";

/// The first that applies is given.
const HINTS: &[Hint] = &[
    Hint {
        messages: &[" ^ ", "cannot add", "cannot subtract", "cannot multiply", "cannot divide", "mismatched types"],
        code: &["^"],
        text: "`^` is not a power in Rust. Write `x.powi(2)`, `x.powf(1.5)` or `x * x`.",
    },
    Hint {
        messages: &["cannot be dereferenced"],
        code: &["**"],
        text: "Rust has no `**`. Write `x.powi(2)` or `x.powf(1.5)`.",
    },
    Hint {
        messages: &["expected one of", "expected pattern", "missing `in` in `for` loop"],
        code: &["for("],
        text: "Rust counts over a range: `for i in 0..n { … }` runs from 0 to n − 1, with no parentheses.",
    },
    Hint {
        messages: SYNTAX,
        code: &[
            "\ndouble",
            "\nfloat",
            "\nint",
            "\nauto",
            "\nbool",
            "\nsize_t",
            "\nconstdouble",
            "\nf64",
            "\nVector",
            "\nMatrix",
        ],
        text: "A variable begins with `let`, and its type is worked out: `let x = 1.0;`, or `let mut x` if it will change.",
    },
    Hint { messages: &["found keyword `if`"], code: &["else"], text: CHOICE },
    Hint {
        messages: SYNTAX,
        code: &["(f64)", "(double)", "(float)", "(int)", "(usize)"],
        text: "A cast comes after its value: `n as f64`, or `x as usize`.",
    },
    Hint {
        messages: &["expected `{`"],
        code: &["\nif", "\nelse", "\nwhile"],
        text: "The body of an `if` or a loop always has braces, even for one line: `if x < 0.0 { return 0.0; }`.",
    },
    Hint {
        messages: &["function `max`", "function `min`"],
        code: &[],
        text: "These are methods in Rust: `a.max(b)`, `a.min(b)` and `x.clamp(low, high)`.",
    },
    Hint {
        messages: &["named `x`", "named `y`", "named `z`", "named `w`"],
        code: &[".x()", ".y()", ".z()", ".w()"],
        text: "A vector's parts are fields, so they take no parentheses: `v.x`, not `v.x()`.",
    },
    Hint {
        messages: &["function `pow`", "named `pow`", "call method `pow`"],
        code: &[],
        text: "A float's power is `x.powi(2)` for a whole exponent, and `x.powf(1.5)` for any other.",
    },
    Hint {
        messages: &["named `length`", "named `squaredNorm`", "named `normalized`", "named `size`"],
        code: &[],
        text: "nalgebra calls these `v.norm()`, `v.norm_squared()` and `v.normalize()`. `list.len()` counts entries.",
    },
    Hint { messages: &["value `M_PI`", "value `PI`", "value `pi`"], code: &[], text: "π is `std::f64::consts::PI`." },
    Hint {
        messages: &["found type alias `Vector", "found type alias `Matrix", "found struct `Quaternion"],
        code: &[],
        text: "Make one with `new`, as in `Vector3::new(x, y, z)`.",
    },
    Hint {
        messages: &["ShapeConstraint: DimEq", "ShapeConstraint: AreMultipliable"],
        code: &["*"],
        text: "`*` is the matrix product, so the sizes must fit. For two vectors write `a.dot(&b)`, `a.cross(&b)`, \
               `a.component_mul(&b)`, or `a * b.transpose()` for the outer product.",
    },
    Hint {
        messages: &[
            "cannot add `{float}` to `Matrix",
            "cannot add `f64` to `Matrix",
            "cannot subtract `{float}` from `Matrix",
            "cannot subtract `f64` from `Matrix",
            "`Matrix<f64, Const<3>, Const<1>, ArrayStorage<f64, 3, 1>>` to `f64`",
            "`Matrix<f64, Const<2>, Const<1>, ArrayStorage<f64, 2, 1>>` to `f64`",
        ],
        code: &[],
        text: "A number and a vector cannot be added. Does the number lack a direction to multiply?",
    },
    Hint {
        messages: &["` by `Matrix"],
        code: &["/"],
        text: "Nothing divides by a vector. Divide by a number, such as `v.norm()`, or use `a.component_div(&b)`.",
    },
    Hint {
        messages: &["use of moved value", "borrow of moved value", "cannot move out of"],
        code: &[],
        text: "A `DVector` or a `Vec` is used up by arithmetic, or by being passed on. Lend it with `&`, as in \
               `&a + &b` and `&v * 2.0`, or copy it with `.clone()`.",
    },
    Hint {
        messages: &[
            "`f64` by `usize`",
            "`usize` by `f64`",
            "`usize` to `f64`",
            "`f64` to `usize`",
            "`usize` from `f64`",
            "expected `f64`, found `usize`",
        ],
        code: &[],
        text: "Rust never converts numbers by itself. Turn a count or an index into a float with `as f64`.",
    },
    Hint {
        messages: &[
            "by `{integer}`",
            "`{integer}` by",
            "`{integer}` to",
            "to `{integer}`",
            "`{integer}` from",
            "from `{integer}`",
            "expected `f64`, found integer",
        ],
        code: &[],
        text: "A whole number does not mix with floats or vectors. Write `2.0 * x`, not `2 * x`.",
    },
    Hint {
        messages: &["consider borrowing here"],
        code: &[],
        text: "This function borrows its argument. Put `&` before it, as in `a.dot(&b)`.",
    },
    Hint {
        messages: &[
            "not declared as mutable",
            "cannot assign twice to immutable",
            "cannot assign to immutable argument",
        ],
        code: &[],
        text: "A variable can change only if it is declared with `mut`: `let mut x = …;`. For an argument, begin with `let mut x = x;`.",
    },
    Hint {
        messages: &["behind a `&` reference"],
        code: &[],
        text: "This value is only lent to the rule. Change a copy: `let mut next = value.clone();`.",
    },
    Hint {
        messages: &[
            "function `sqrt`",
            "function `sin`",
            "function `cos`",
            "function `pow`",
            "function `abs`",
            "function `exp`",
            "function `norm`",
        ],
        code: &[],
        text: "Mathematical functions are methods in Rust: `x.sqrt()`, `x.sin()`, `x.powi(2)`, `v.norm()`.",
    },
    Hint {
        messages: &["remove this semicolon", "implicitly returns `()`"],
        code: &[],
        text: "A function's result is its last expression, written with no `;` after it.",
    },
    Hint {
        messages: &[
            "file not found for module",
            "in `super`",
            "in `rules`",
            "in the crate root",
            "in the root",
            "couldn't read",
        ],
        code: &[],
        text: "Put your own module beside the rule files, as `rules/mine.rs`, and call it as `super::mine::name(…)`. It needs no `mod` line. A folder of modules needs a `mod.rs` that lists them.",
    },
];

/// A changed signature is noticed where the rules are collected, in code that the student never sees.
const CHANGED_SIGNATURE: Hint = Hint {
    messages: &["expected fn pointer", "cannot find value", "is private"],
    code: &[],
    text: "Keep each rule's `pub fn` line as the skeleton has it. `cargo xtask reset` puts it back, and keeps a backup.",
};

/// The hint for a rendered `error` that points at this `line` of code.
pub fn hint_for(error: &str, line: &str) -> Option<&'static str> {
    // A line break stands for the start of a statement.
    let code = format!("\n{}", line.replace(char::is_whitespace, "")).replace([';', '{'], "\n");
    if has_ternary(line) && SYNTAX.iter().chain(&["ternary", "`?`", "expected"]).any(|phrase| error.contains(phrase)) {
        return Some(CHOICE);
    }
    let applies = |hint: &&Hint| {
        hint.messages.iter().any(|phrase| error.contains(phrase))
            && (hint.code.is_empty() || hint.code.iter().any(|piece| code.contains(piece)))
    };
    let hints = if error.contains("rule_table") { &[CHANGED_SIGNATURE] } else { HINTS };
    hints.iter().find(applies).map(|hint| hint.text)
}

/// Whether a line has C's `test ? a : b`. Rust's own `?` has no space before it, or else an end after it.
fn has_ternary(line: &str) -> bool {
    let outside_strings: String = line.split('"').step_by(2).collect();
    let Some((test, rest)) = outside_strings.split_once('?') else { return false };
    let is_rusts_own = !test.ends_with(' ') && rest.trim_start().starts_with([';', '.', ',', ')', '}']);
    !is_rusts_own && rest.replace("::", "").contains(':')
}
