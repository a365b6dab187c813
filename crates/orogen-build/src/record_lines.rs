//! JSON with one record a line, which is small and which Git can still compare.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::{CompactFormatter, Formatter, PrettyFormatter};

/// The top object is this deep with the lists and objects in it. Each of their items is one line.
const INDENTED_DEPTH: usize = 2;

pub(crate) fn to_string(value: &impl Serialize) -> io::Result<String> {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(
        &mut bytes,
        RecordLines::default(),
    ))?;
    String::from_utf8(bytes).map_err(io::Error::other)
}

#[derive(Default)]
struct RecordLines {
    /// The lists and objects that are open.
    depth: usize,
    pretty: PrettyFormatter<'static>,
}

/// Implements each method by the formatter for the present depth, and moves that as stated.
macro_rules! by_depth {
    ($($method:ident($($first:ident)?) $(opens $opened:literal)? $(closes $closed:literal)?;)*) => {$(
        fn $method<W: Write + ?Sized>(&mut self, out: &mut W $(, $first: bool)?) -> io::Result<()> {
            $(self.depth += $opened;)?
            let is_indented = self.depth <= INDENTED_DEPTH;
            $(self.depth -= $closed;)?
            if is_indented {
                self.pretty.$method(out $(, $first)?)
            } else {
                CompactFormatter.$method(out $(, $first)?)
            }
        }
    )*};
}

impl Formatter for RecordLines {
    by_depth! {
        begin_array() opens 1;
        begin_array_value(is_first);
        end_array_value();
        end_array() closes 1;
        begin_object() opens 1;
        begin_object_key(is_first);
        begin_object_value();
        end_object_value();
        end_object() closes 1;
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn each_item_of_a_top_level_field_is_one_line() {
        let value = json!({"a": [{"b": [1, 2], "c": {}}, [[3]]], "d": [], "e": {"f": [4, 5]}});
        let expected = r#"{
  "a": [
    {"b":[1,2],"c":{}},
    [[3]]
  ],
  "d": [],
  "e": {
    "f": [4,5]
  }
}"#;
        assert_eq!(to_string(&value).unwrap(), expected);
    }
}
