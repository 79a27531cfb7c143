//! The table of functions that a student writes, and the other versions of them that staff keep.

mod finite;

use anyhow::{Result, bail, ensure};
use base::FaultKind;
use base::blame::{self, set_running};
use base::rules::UNWRITTEN;
pub use base::rules::{Rule, RuleInfo, Swap, VariantInfo};
use base::text::quoted;
use serde::Serialize;

/// Declares a homework's rules: for each, its id, its method on the table, and the student's function.
///
/// ```ignore
/// authoring::rules! {
///     pub struct Rules {
///         "single-pendulum" single_pendulum = single_pendulum::step(bob: Bob, pendulum: &Pendulum, dt: f64) -> Bob;
///     }
/// }
/// ```
///
/// Scenes then call `rules.single_pendulum(bob, &pendulum, dt)`, which names the rule if it panics, hangs or returns a
/// number that is not finite. A result must implement `Serialize`, which is how its numbers are found. The macro also
/// defines `rule_table!()`, with which a worker's `main` collects the functions of its `rules` module, and
/// exports the [macros for students](crate::student_macros).
#[macro_export]
macro_rules! rules {
    ($(#[$meta:meta])* pub struct $table:ident {
        $($id:literal $name:ident = $file:ident::$function:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default)]
        #[allow(clippy::type_complexity, reason = "each field spells out one rule's signature")]
        pub struct $table {
            $(pub $name: Option<fn($($type),*) $(-> $result)?>,)*
        }

        impl $table {
            $(
                #[inline]
                #[allow(clippy::too_many_arguments, reason = "the table itself is one of them")]
                pub fn $name(&self, $($argument: $type),*) $(-> $result)? {
                    let index = const { $crate::rules::index_of($id, <$table as $crate::RuleTable>::RULES) };
                    $crate::rules::call(index, self.$name, |rule| rule($($argument),*))
                }
            )*
        }

        impl $crate::RuleTable for $table {
            const RULES: &'static [$crate::rules::Rule] =
                &[$($crate::rules::Rule { id: $id, module: stringify!($file), function: stringify!($function) }),*];

            #[allow(unused_variables, reason = "a new table has no rules yet")]
            fn erase(&mut self, id: &str) {
                $(if id == $id {
                    self.$name = None;
                })*
            }
        }

        #[allow(unused_imports, reason = "they are for the student's crate")]
        pub use $crate::student_macros::*;

        /// The table of the functions in the calling crate's `rules` module.
        #[macro_export]
        macro_rules! rule_table {
            () => {
                given::$table { $($name: Some(rules::$file::$function)),* }
            };
        }
    };
}

/// Lists other versions of one rule: known mistakes, each with its name and nudge, and correct answers, with a name.
///
/// ```ignore
/// variants! { "glide", glide:
///     ("explicit Euler", "The velocity changes during the step too.") => euler;
///     ("from the share that is lost") => from_loss;
/// }
/// ```
#[macro_export]
macro_rules! variants {
    ($id:literal, $method:ident: $(($name:expr $(, $nudge:expr)?) => $function:expr;)+) => {
        vec![$($crate::Variant::<given::Rules>::listed($id, $name, &[$($nudge)?], |rules| rules.$method = Some($function))),+]
    };
}

/// A table of rules, as [`rules!`](crate::rules!) declares it. In the default table every rule is unwritten.
pub trait RuleTable: Copy + Default + 'static {
    const RULES: &'static [Rule];

    /// Makes one rule unwritten.
    fn erase(&mut self, id: &str);

    /// Lends the `rule` with this `id` to a `sweep`, and counts all that the sweep does as one call of it.
    ///
    /// This is for rules so short that the note of each call would take as long as they do. The rule is still named if
    /// it is unwritten, panics or hangs. `sweep` returns something that is finite only if all that the rule gave is,
    /// such as their sum. Keep it short, or a slow rule will be taken for an endless one.
    #[inline]
    fn in_one_call<F, T: Serialize>(id: &str, rule: Option<F>, sweep: impl FnOnce(F) -> T) {
        call(index_of(id, Self::RULES), rule, sweep);
    }
}

impl RuleTable for () {
    const RULES: &'static [Rule] = &[];

    fn erase(&mut self, _: &str) {}
}

/// Another version of one rule: a known mistake, or a correct answer written differently.
pub struct Variant<R> {
    pub info: VariantInfo,
    pub install: fn(&mut R),
}

impl<R> Variant<R> {
    pub fn mistake(rule: &str, name: &str, nudge: &str, install: fn(&mut R)) -> Self {
        Self { info: VariantInfo { rule: rule.into(), name: name.into(), nudge: Some(nudge.into()) }, install }
    }

    #[doc(hidden)]
    pub fn listed(rule: &str, name: &str, nudge: &[&str], install: fn(&mut R)) -> Self {
        match nudge {
            [nudge] => Self::mistake(rule, name, nudge, install),
            _ => Self::correct(rule, name, install),
        }
    }

    pub fn correct(rule: &str, name: &str, install: fn(&mut R)) -> Self {
        Self { info: VariantInfo { rule: rule.into(), name: name.into(), nudge: None }, install }
    }
}

pub fn swapped<R: RuleTable>(mut rules: R, variants: &[Variant<R>], swaps: &[Swap]) -> Result<R> {
    for Swap { rule, variant } in swaps {
        let ids: Vec<_> = R::RULES.iter().map(|known| known.id).collect();
        ensure!(ids.contains(&rule.as_str()), "there is no rule {}; choose one of {}", quoted(rule), ids.join(", "));
        let Some(name) = variant else {
            rules.erase(rule);
            continue;
        };
        let versions = || variants.iter().filter(|variant| variant.info.rule == *rule);
        let Some(found) = versions().find(|variant| variant.info.name.eq_ignore_ascii_case(name)) else {
            let names: Vec<_> = versions().map(|variant| variant.info.name.as_str()).chain([UNWRITTEN]).collect();
            let others = if variants.is_empty() { " (known mistakes need `--solution`)" } else { "" };
            bail!("the rule `{rule}` has no version {}; it has: {}{others}", quoted(name), names.join("; "));
        };
        (found.install)(&mut rules);
    }
    Ok(rules)
}

#[doc(hidden)]
#[inline]
pub fn call<F, T: Serialize>(index: u16, rule: Option<F>, apply: impl FnOnce(F) -> T) -> T {
    // Unwinding skips the last line, so the innermost rule is still on record when a fault is caught.
    let outer = set_running(Some(index));
    let Some(rule) = rule else { blame::raise(FaultKind::Unwritten) };
    let result = apply(rule);
    if !finite::is_finite(&result) {
        blame::raise(FaultKind::NotFinite);
    }
    set_running(outer);
    result
}

#[doc(hidden)]
#[inline]
pub const fn index_of(id: &str, rules: &[Rule]) -> u16 {
    let mut index = 0;
    while !rules[index].id.as_bytes().eq_ignore_ascii_case(id.as_bytes()) {
        index += 1;
    }
    index as u16
}
