//! A first look over a proof, which refuses one that would swell in memory before any is parsed.

use crate::base::limits;

/// About the most memory that a list or an object takes, and that each further member does.
const CONTAINER_BYTES: usize = 32;
const MEMBER_BYTES: usize = 4;

/// The text of each outermost field of `json`, as `"name": value`. An error has the offset at which
/// `json` goes past a limit, and which limit that is.
pub(super) fn survey(json: &str) -> Result<Vec<&str>, (usize, String)> {
    let bytes = json.as_bytes();
    // The commas so far in each open list or object.
    let mut open: Vec<usize> = Vec::new();
    let (mut offset, mut parsed_bytes) = (0, 0);
    let (mut fields, mut field_start) = (Vec::new(), json.find('{').map_or(0, |brace| brace + 1));
    while let Some(byte) = bytes.get(offset) {
        if open.len() == 1 && matches!(byte, b',' | b'}') {
            fields.push(&json[field_start..offset]);
            field_start = offset + 1;
        }
        match byte {
            b'"' => {
                let length = string_length(&bytes[offset + 1..]);
                if length > limits::PROOF_STRING_BYTES {
                    let limit = limits::PROOF_STRING_BYTES >> 20;
                    return Err((offset, format!("a string is over {limit} MiB")));
                }
                offset += length + 1;
            }
            b'[' | b'{' if open.len() == limits::NESTING => {
                return Err((offset, format!("the JSON is nested over {} deep", limits::NESTING)));
            }
            b'[' | b'{' => {
                open.push(0);
                parsed_bytes += CONTAINER_BYTES;
            }
            b']' | b'}' if open.len() == 1 => break,
            b']' | b'}' => _ = open.pop(),
            b',' => {
                let Some(commas) = open.last_mut() else { break };
                *commas += 1;
                if *commas == limits::PROOF_LIST_MEMBERS {
                    return Err((offset, format!("a list has over {commas} members")));
                }
                parsed_bytes += MEMBER_BYTES;
            }
            _ => {}
        }
        if parsed_bytes > limits::PROOF_PARSED_BYTES {
            let limit = limits::PROOF_PARSED_BYTES >> 20;
            return Err((offset, format!("its many small values would take over {limit} MiB")));
        }
        offset += 1;
    }
    Ok(fields)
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
