//! A file's bytes as text, and back again.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The bytes after `change` has worked on their text, in the same encoding and with the same byte
/// order mark. Without a mark they are taken for `unmarked`. `None` if some would be lost.
pub(crate) fn recode(
    bytes: &[u8],
    unmarked: &'static Encoding,
    change: impl FnOnce(&str) -> String,
) -> Option<Vec<u8>> {
    let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
    let (mark, body) = bytes.split_at(mark_length);
    let text = encoding.decode_without_bom_handling_and_without_replacement(body)?;
    let text = change(&text);

    let mut recoded = mark.to_vec();
    if encoding == UTF_16LE {
        recoded.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
    } else if encoding == UTF_16BE {
        recoded.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
    } else {
        recoded.extend_from_slice(&encoding.encode(&text).0);
    }
    Some(recoded)
}
