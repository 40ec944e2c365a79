//! How links pack their text: lz-string, which is LZW in base 64, inside percent-encoding.
//!
//! The crate `lz-str` packs. It cannot stop unpacking at a limit, and a text can be as long as the
//! square of its packed form, so the unpacking is done here. sudoku.coach has zlib in base 32.

use std::io::Read;
use std::ops::Range;

use flate2::read::ZlibDecoder;
use percent_encoding::{AsciiSet, percent_decode_str, utf8_percent_encode};

use crate::base::limits::RECORD_BYTES;

/// The characters for 0 to 61 in every form of base 64. The forms differ in the last two.
const BASE_62: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

/// The codes below this stand for a new character of 8 bits, one of 16 bits, and the end.
const FIRST_PHRASE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum UnpackError {
    #[error("the puzzle in this link is damaged or cut short")]
    Damaged,
    #[error("this link unpacks to over 1 MiB, the limit for one record")]
    TooLong,
}

/// `text` as part of a link. Some sites make one slash of two, and some a space of a plus, so
/// neither is left bare.
pub(crate) fn pack(text: &str) -> String {
    const FRAGILE: &AsciiSet = &AsciiSet::EMPTY.add(b'/').add(b'+');
    utf8_percent_encode(lz_str::compress_to_base64(text).trim_end_matches('='), FRAGILE).to_string()
}

/// The text in `payload`, which may be in either of the alphabets that links use.
pub(crate) fn unpack(payload: &str) -> Result<String, UnpackError> {
    let sextet = |byte| match byte {
        b'+' | b' ' => Ok(62),
        b'/' | b'-' => Ok(63),
        _ => BASE_62.iter().position(|&own| own == byte).ok_or(UnpackError::Damaged),
    };
    let payload = percent_decode_str(payload).decode_utf8_lossy();
    let sextets: Vec<_> =
        payload.trim_end_matches('=').bytes().map(sextet).collect::<Result<_, _>>()?;
    let bits = sextets.into_iter().flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1));
    Ok(String::from_utf16_lossy(&expand(bits)?))
}

fn expand(mut bits: impl Iterator<Item = usize>) -> Result<Vec<u16>, UnpackError> {
    let mut number = |width: u32| -> Result<usize, UnpackError> {
        (0..width).map(|place| Ok(bits.next().ok_or(UnpackError::Damaged)? << place)).sum()
    };
    let mut text = Vec::new();
    // Each phrase of the dictionary is a stretch of the text so far.
    let mut phrases: Vec<Range<usize>> = Vec::new();
    let mut last: Option<Range<usize>> = None;
    loop {
        let start = text.len();
        // The last phrase with the first character of the next, which may be this very phrase.
        let pending = last.map(|last| last.start..last.end + 1);
        match number((FIRST_PHRASE + phrases.len()).ilog2() + 1)? {
            code @ (0 | 1) => {
                text.push(number(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(text),
            code => {
                let known = phrases.iter().chain(&pending).nth(code - FIRST_PHRASE);
                for at in known.ok_or(UnpackError::Damaged)?.clone() {
                    text.push(text[at]);
                }
            }
        }
        if text.len() > RECORD_BYTES {
            return Err(UnpackError::TooLong);
        }
        phrases.extend(pending);
        last = Some(start..text.len());
    }
}

/// The text in `payload`, which is zlib in base 32.
pub(crate) fn inflate(payload: &str) -> Result<String, UnpackError> {
    let (mut bytes, mut bits, mut width) = (Vec::new(), 0, 0);
    for sign in payload.chars() {
        bits = bits << 5 | sign.to_digit(32).ok_or(UnpackError::Damaged)?;
        width += 5;
        if width >= 8 {
            width -= 8;
            bytes.push((bits >> width) as u8);
        }
    }
    let mut text = Vec::new();
    match ZlibDecoder::new(&bytes[..]).take(RECORD_BYTES as u64 + 1).read_to_end(&mut text) {
        Ok(length) if length > RECORD_BYTES => Err(UnpackError::TooLong),
        Ok(_) => String::from_utf8(text).map_err(|_| UnpackError::Damaged),
        Err(_) => Err(UnpackError::Damaged),
    }
}

/// The characters of the base 64 in which ISS writes a relation.
fn url_base_64() -> impl Iterator<Item = char> {
    BASE_62.iter().chain(b"-_").map(|&byte| char::from(byte))
}

/// The bits of `bytes`, each from its highest.
pub(crate) fn bits_of(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |place| byte >> place & 1 == 1))
}

/// `bits` in ISS's base 64, six to a character, from the highest.
pub(crate) fn to_url_base_64(mut bits: Vec<bool>) -> String {
    bits.resize(bits.len().next_multiple_of(6), false);
    let value = |six: &[bool]| six.iter().fold(0, |value, &bit| 2 * value + usize::from(bit));
    bits.chunks(6).filter_map(|six| url_base_64().nth(value(six))).collect()
}

/// The bytes that `text` holds in ISS's base 64.
pub(crate) fn from_url_base_64(text: &str) -> Option<Vec<u8>> {
    let (mut bytes, mut bits, mut width) = (Vec::new(), 0, 0);
    for sign in text.trim_end_matches('=').chars() {
        bits = bits << 6 | url_base_64().position(|own| own == sign)?;
        width += 6;
        if width >= 8 {
            width -= 8;
            bytes.push((bits >> width) as u8);
        }
    }
    Some(bytes)
}

/// A set of numbers as ISS writes it: a bit for each, six to a character, from the lowest.
pub(crate) fn set_key(bits: &[bool]) -> String {
    let value = |six: &[bool]| six.iter().rfold(0, |value, &bit| 2 * value + usize::from(bit));
    let key = String::from_iter(bits.chunks(6).filter_map(|six| url_base_64().nth(value(six))));
    key[..key.trim_end_matches('A').len().max(1)].to_owned()
}

/// The numbers in the set that [`set_key`] writes as `key`.
pub(crate) fn set_of_key(key: &str) -> Option<Vec<usize>> {
    let mut set = Vec::new();
    for (at, sign) in key.chars().enumerate() {
        let bits = url_base_64().position(|own| own == sign)?;
        set.extend((0..6).filter(|bit| bits >> bit & 1 == 1).map(|bit| 6 * at + bit));
    }
    Some(set)
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn what_is_packed_unpacks_from_either_alphabet() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for _ in 0..100 {
            let letters = &['a', 'b', '"', 'π', '🙂'][..random.random_range(1..=5)];
            let length = random.random_range(0..400);
            let text: String = (0..length).map(|_| letters.choose(&mut random).unwrap()).collect();
            assert_eq!(unpack(&pack(&text)).as_ref(), Ok(&text));
            assert_eq!(unpack(&lz_str::compress_to_encoded_uri_component(&*text)), Ok(text));
        }
    }

    #[test]
    fn a_short_payload_cannot_fill_the_memory() {
        // Every code is that of the phrase being defined, so each phrase is longer than the last.
        let field = |value: usize, width: u32| (0..width).map(move |place| value >> place & 1);
        let codes = (FIRST_PHRASE + 1..).flat_map(|code| field(code, code.ilog2() + 1));
        assert_eq!(expand(field(0, 2).chain(field(97, 8)).chain(codes)), Err(UnpackError::TooLong));
    }

    #[test]
    fn a_payload_that_is_cut_short_is_refused() {
        assert_eq!(unpack(&pack("a puzzle of some length")[..12]), Err(UnpackError::Damaged));
    }
}
