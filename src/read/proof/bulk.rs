//! Refuses a proof that would swell in memory, before any of it is parsed.

use crate::limits;

/// About the most memory that a list or an object takes, and that each further member does.
const CONTAINER_BYTES: usize = 32;
const MEMBER_BYTES: usize = 4;

/// The offset at which `json` goes past a limit, and which limit that is.
pub(super) fn excess(json: &str) -> Option<(usize, String)> {
    let bytes = json.as_bytes();
    // The commas so far in each open list or object.
    let mut open: Vec<usize> = Vec::new();
    let (mut offset, mut parsed_bytes) = (0, 0);
    while let Some(byte) = bytes.get(offset) {
        match byte {
            b'"' => {
                let length = string_length(&bytes[offset + 1..]);
                if length > limits::PROOF_STRING_BYTES {
                    let limit = limits::PROOF_STRING_BYTES >> 20;
                    return Some((offset, format!("a string is over {limit} MiB")));
                }
                offset += length + 1;
            }
            b'[' | b'{' if open.len() == limits::NESTING => {
                return Some((offset, format!("the JSON is nested over {} deep", limits::NESTING)));
            }
            b'[' | b'{' => {
                open.push(0);
                parsed_bytes += CONTAINER_BYTES;
            }
            b']' | b'}' => _ = open.pop(),
            b',' => {
                let commas = open.last_mut()?;
                *commas += 1;
                if *commas == limits::PROOF_LIST_MEMBERS {
                    return Some((offset, format!("a list has over {commas} members")));
                }
                parsed_bytes += MEMBER_BYTES;
            }
            _ => {}
        }
        if parsed_bytes > limits::PROOF_PARSED_BYTES {
            let limit = limits::PROOF_PARSED_BYTES >> 20;
            return Some((offset, format!("its many small values would take over {limit} MiB")));
        }
        offset += 1;
    }
    None
}

/// The bytes before the quote that ends a string.
fn string_length(rest: &[u8]) -> usize {
    let mut length = 0;
    while let Some(found) = rest.get(length..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
        if rest[length + found] == b'"' {
            return length + found;
        }
        length += found + 2;
    }
    rest.len()
}
