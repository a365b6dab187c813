//! A value as bytes that no other value has, for hashing. Nothing reads them back.
//!
//! Binary formats leave out the names of types, by which two layers with the same fields differ.
//! RON keeps them, but spelling out its numbers would be a third of a rebuild.

use serde::Serialize;
use serde::de::value::Error;
use serde::ser;

/// The bytes of `value`.
pub(super) fn encode(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    let mut encoder = Encoder(Vec::with_capacity(256));
    value
        .serialize(&mut encoder)
        .expect("any value can be hashed");
    encoder.0
}

/// Each item starts with its kind, so that no bytes can be split into items in two ways.
#[derive(Clone, Copy)]
enum Tag {
    Signed,
    Unsigned,
    Float,
    Text,
    Bytes,
    None,
    Some,
    Name,
    Start,
    End,
}

struct Encoder(Vec<u8>);

type Encoded = Result<(), Error>;

impl Encoder {
    #[inline]
    fn item(&mut self, kind: Tag, bytes: &[u8]) -> Encoded {
        self.0.push(kind as u8);
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn counted(&mut self, kind: Tag, bytes: &[u8]) -> Encoded {
        self.item(kind, &(bytes.len() as u32).to_le_bytes())?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    /// Starts a group of items under the names of its type and its variant.
    #[inline]
    fn start(&mut self, names: &[&str]) -> Result<&mut Self, Error> {
        self.item(Tag::Start, &[])?;
        for name in names {
            self.counted(Tag::Name, name.as_bytes())?;
        }
        Ok(self)
    }

    #[inline]
    fn end(&mut self) -> Encoded {
        self.item(Tag::End, &[])
    }
}

macro_rules! numbers {
    ($kind:ident as $wide:ty: $($method:ident($narrow:ty)),+) => {$(
        fn $method(self, value: $narrow) -> Encoded {
            self.item(Tag::$kind, &<$wide>::from(value).to_le_bytes())
        }
    )+};
}

impl ser::Serializer for &mut Encoder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    numbers!(Signed as i64: serialize_i8(i8), serialize_i16(i16));
    numbers!(Signed as i64: serialize_i32(i32), serialize_i64(i64));
    numbers!(Unsigned as u64: serialize_bool(bool), serialize_char(char), serialize_u8(u8));
    numbers!(Unsigned as u64: serialize_u16(u16), serialize_u32(u32), serialize_u64(u64));
    numbers!(Float as f64: serialize_f32(f32), serialize_f64(f64));

    fn serialize_str(self, text: &str) -> Encoded {
        self.counted(Tag::Text, text.as_bytes())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Encoded {
        self.counted(Tag::Bytes, bytes)
    }

    fn serialize_none(self) -> Encoded {
        self.item(Tag::None, &[])
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Encoded {
        self.item(Tag::Some, &[])?;
        value.serialize(self)
    }

    fn serialize_unit(self) -> Encoded {
        self.start(&[])?.end()
    }

    fn serialize_unit_struct(self, name: &str) -> Encoded {
        self.start(&[name])?.end()
    }

    fn serialize_unit_variant(self, name: &str, _: u32, variant: &str) -> Encoded {
        self.start(&[name, variant])?.end()
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Encoded {
        value.serialize(self.start(&[name])?)?;
        self.end()
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &str,
        _: u32,
        variant: &str,
        value: &T,
    ) -> Encoded {
        value.serialize(self.start(&[name, variant])?)?;
        self.end()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Self, Error> {
        self.start(&[])
    }

    fn serialize_tuple(self, _: usize) -> Result<Self, Error> {
        self.start(&[])
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Result<Self, Error> {
        self.start(&[name])
    }

    fn serialize_tuple_variant(
        self,
        name: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, Error> {
        self.start(&[name, variant])
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self, Error> {
        self.start(&[])
    }

    fn serialize_struct(self, name: &str, _: usize) -> Result<Self, Error> {
        self.start(&[name])
    }

    fn serialize_struct_variant(
        self,
        name: &str,
        _: u32,
        variant: &str,
        _: usize,
    ) -> Result<Self, Error> {
        self.start(&[name, variant])
    }
}

/// Each of a group's `methods` adds a value, after the name of its field if it has one.
macro_rules! group {
    ($group:ident: $($method:ident($($field:ident)?)),+) => {
        impl ser::$group for &mut Encoder {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($field: &str,)? value: &T) -> Encoded {
                $(self.counted(Tag::Name, $field.as_bytes())?;)?
                value.serialize(&mut **self)
            })+

            fn end(self) -> Encoded {
                Encoder::end(self)
            }
        }
    };
}

group!(SerializeSeq: serialize_element());
group!(SerializeTuple: serialize_element());
group!(SerializeTupleStruct: serialize_field());
group!(SerializeTupleVariant: serialize_field());
group!(SerializeMap: serialize_key(), serialize_value());
group!(SerializeStruct: serialize_field(field));
group!(SerializeStructVariant: serialize_field(field));
