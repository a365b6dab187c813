//! A file's bytes as text, and back again.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The bytes after `change` has worked on their text, in the same encoding and with the same byte
/// order mark. `None` if they are not sound UTF-8 or UTF-16, since some would then be lost.
pub(super) fn recode(bytes: &[u8], change: impl FnOnce(&str) -> String) -> Option<Vec<u8>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (mark, body) = bytes.split_at(mark_length);
    let text = encoding.decode_without_bom_handling_and_without_replacement(body)?;
    let text = change(&text);

    let mut recoded = mark.to_vec();
    if encoding == UTF_16LE {
        recoded.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        recoded.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        recoded.extend(text.bytes());
    }
    Some(recoded)
}
