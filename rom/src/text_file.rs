//! Text files as editors save them.

use std::borrow::Cow;

/// Decodes a text file: UTF-8, or whatever its byte-order mark says.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
