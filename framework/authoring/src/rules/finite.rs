//! Looks for NaN and infinity in any value, by walking it as a serialiser would.

use std::fmt::Error as NotFinite;

use serde::ser::{self, Serialize};

#[inline]
pub fn is_finite(value: &impl Serialize) -> bool {
    value.serialize(Walk).is_ok()
}

struct Walk;

type Walked = Result<(), NotFinite>;

macro_rules! methods {
    (-> $result:ty = $value:expr; $($name:ident($($type:ty),*))+) => {
        $(#[inline]
        fn $name(self, $(_: $type),*) -> Result<$result, NotFinite> {
            Ok($value)
        })+
    };
}

type Name = &'static str;

impl ser::Serializer for Walk {
    type Ok = ();
    type Error = NotFinite;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    #[inline]
    fn serialize_f64(self, number: f64) -> Walked {
        if number.is_finite() { Ok(()) } else { Err(NotFinite) }
    }

    #[inline]
    fn serialize_f32(self, number: f32) -> Walked {
        self.serialize_f64(number.into())
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Walked {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Walked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, _: Name, value: &T) -> Walked {
        value.serialize(self)
    }

    methods! { -> () = ();
        serialize_bool(bool) serialize_char(char) serialize_str(&str) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64) serialize_i128(i128)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64) serialize_u128(u128)
        serialize_none() serialize_unit() serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
    }

    methods! { -> Self = Walk;
        serialize_seq(Option<usize>) serialize_map(Option<usize>) serialize_tuple(usize)
        serialize_struct(Name, usize) serialize_tuple_struct(Name, usize)
        serialize_struct_variant(Name, u32, Name, usize) serialize_tuple_variant(Name, u32, Name, usize)
    }
}

macro_rules! containers {
    ($($container:ident: $($method:ident($($name:ty)?))+;)+) => {
        $(impl ser::$container for Walk {
            type Ok = ();
            type Error = NotFinite;

            $(#[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $(_: $name,)? value: &T) -> Walked {
                value.serialize(Walk)
            })+

            methods! { -> () = (); end() }
        })+
    };
}

containers! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}

#[cfg(test)]
mod tests {
    use numerics::nalgebra::Vector2;

    use super::is_finite;

    #[test]
    fn a_bad_number_is_found_at_any_depth() {
        let nested = |y: f64| ("name", vec![None, Some([Vector2::new(1.0, y)])]);
        assert!(is_finite(&nested(2.0)));
        assert!(!is_finite(&nested(f64::NAN)));
        assert!(!is_finite(&nested(f64::NEG_INFINITY)));
    }
}
