//! Parameters. One declaration drives the window's control, `--set`, `list` and everything that stores them.

pub use base::params::{Domain, Effect, ParamInfo, Value, changed, name_in, resolve};

/// Declares a scene's parameters: for each, a doc comment, its [`Effect`], name, type, default and range.
///
/// The panel shows the name as words, with the unit that ends the comment. `as` gives it other words.
///
/// ```
/// # use noether_authoring as authoring;
/// authoring::choice! { pub enum Method { Euler = "euler", Midpoint = "midpoint" } }
/// authoring::params! {
///     pub struct Params {
///         /// Starting height (m).
///         Restart height: f64 = 80.0, 1.0..=500.0;
///         /// How a step is taken.
///         Live method as "Integrator": Method = Method::Midpoint;
///         /// Draw the forces.
///         View arrows: bool = true;
///     }
/// }
/// assert_eq!(Params::default().height, 80.0);
/// ```
#[macro_export]
macro_rules! params {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident {
        $($(#[doc = $doc:literal])+ $effect:ident $field:ident $(as $label:literal)?: $type:ty = $default:expr $(, $range:expr)?;)+
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        $visibility struct $name {
            $($(#[doc = $doc])+ pub $field: $type,)+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $crate::params::Params for $name {
            fn describe() -> Vec<$crate::params::ParamInfo> {
                use $crate::params::ParamType;
                let defaults = Self::default();
                vec![$($crate::params::ParamInfo {
                    name: stringify!($field).into(),
                    help: concat!($($doc),+).trim().into(),
                    effect: $crate::params::Effect::$effect,
                    domain: <$type as ParamType>::domain(($($range,)?)),
                    default: defaults.$field.to_value(),
                },)+]
            }

            const LABELS: &'static [(&'static str, &'static str)] = &[$($((stringify!($field), $label),)?)+];

            fn from_values(values: &[$crate::params::Value]) -> Option<Self> {
                let mut values = values.iter();
                Some(Self { $($field: $crate::params::ParamType::from_value(values.next()?)?,)+ })
            }
        }
    };
}

/// Declares an enum that can be a parameter, with each variant's name on the command line.
#[macro_export]
macro_rules! choice {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[$variant_meta])* $variant,)+
        }

        impl $crate::params::ParamType for $name {
            type Limits = ();

            fn domain((): ()) -> $crate::params::Domain {
                $crate::params::Domain::Choice(vec![$($text.into()),+])
            }

            fn to_value(&self) -> $crate::params::Value {
                $crate::params::Value::Text(match self { $(Self::$variant => $text,)+ }.into())
            }

            fn from_value(value: &$crate::params::Value) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|variant| variant.to_value() == *value)
            }
        }
    };
}

pub trait Params: Sized {
    /// The words that the panel shows in place of some parameters' names.
    const LABELS: &'static [(&'static str, &'static str)] = &[];

    fn describe() -> Vec<ParamInfo>;
    /// Builds the parameters from one value for each, in the order declared.
    fn from_values(values: &[Value]) -> Option<Self>;
}

impl Params for () {
    fn describe() -> Vec<ParamInfo> {
        Vec::new()
    }

    fn from_values(_: &[Value]) -> Option<Self> {
        Some(())
    }
}

/// A type that a parameter or a panel control can have.
pub trait ParamType: Sized {
    /// What follows the default in [`params!`](crate::params!): a range in a 1-tuple, or nothing.
    type Limits;

    fn domain(limits: Self::Limits) -> Domain;
    fn to_value(&self) -> Value;
    fn from_value(value: &Value) -> Option<Self>;
}

macro_rules! param_type {
    ($type:ty, $variant:ident, $limits:pat => $domain:expr, $limits_type:ty) => {
        impl ParamType for $type {
            type Limits = $limits_type;

            fn domain($limits: Self::Limits) -> Domain {
                $domain
            }

            fn to_value(&self) -> Value {
                Value::$variant(self.to_owned() as _)
            }

            fn from_value(value: &Value) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner.to_owned() as _) } else { None }
            }
        }
    };
}

type Within<T> = (std::ops::RangeInclusive<T>,);

param_type!(f64, Number, (range,) => Domain::Number(*range.start(), *range.end()), Within<f64>);
param_type!(u64, Whole, (range,) => Domain::Whole(*range.start(), *range.end()), Within<u64>);
param_type!(usize, Whole, (range,) => Domain::Whole(*range.start() as u64, *range.end() as u64), Within<usize>);
param_type!(bool, Flag, () => Domain::Flag, ());
param_type!(String, Text, () => Domain::Text, ());

#[cfg(test)]
mod tests {
    use super::*;

    crate::choice! { enum Method { Euler = "euler", Midpoint = "midpoint" } }
    crate::params! {
        struct Example {
            /// Length.
            Live rest_length: f64 = 1.0, 0.0..=5.0;
            /// Count.
            Restart count: usize = 3, 1..=1000;
            /// Method.
            Live method: Method = Method::Euler;
        }
    }

    fn read(settings: &[&str]) -> Result<Example, String> {
        let values = resolve(&Example::describe(), settings).map_err(|error| error.to_string())?;
        Ok(Example::from_values(&values).unwrap())
    }

    #[test]
    fn settings_change_the_defaults() {
        assert_eq!(read(&[]), Ok(Example::default()));
        let expected = Example { rest_length: 2.5, count: 1000, method: Method::Midpoint };
        assert_eq!(read(&["rest-length=2.5", "count=1e3", "method=Midpoint"]), Ok(expected));
    }

    #[test]
    fn bad_settings_get_the_valid_choices() {
        let error = |setting| read(&[setting]).unwrap_err();
        assert_eq!(error("count=1e12"), "`count` must be a whole number from 1 to 1000, not `1e12`");
        assert_eq!(error("rest_length=nan"), "`rest_length` must be a number from 0 to 5, not `nan`");
        assert_eq!(error("method=rk"), "`method` must be one of euler, midpoint, not `rk`");
        assert_eq!(error("mass=1"), "there is no parameter `mass`; this scene has rest_length, count, method");
        assert_eq!(error("count"), "a setting is written NAME=VALUE, not `count`");
    }
}
