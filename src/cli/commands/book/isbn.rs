//! The check of an International Standard Book Number.

/// `text` as it is printed, or why it is no ISBN of 13 or of 10 digits.
pub(super) fn checked(text: &str) -> Result<String, &'static str> {
    let text = text.to_uppercase().replace(['‐', '‑', '‒', '–', '—'], "-");
    let text = text.trim();
    let unlabelled = ["ISBN-13", "ISBN-10", "ISBN"].iter().find_map(|it| text.strip_prefix(it));
    let text = unlabelled.unwrap_or(text).trim_start_matches([':', ' ']);
    let symbols = text.replace(['-', ' '], "");
    let value = |(place, symbol): (usize, char)| match symbol {
        'X' if place == 9 && symbols.len() == 10 => Some(10),
        _ => symbol.to_digit(10),
    };
    let digits: Vec<u32> =
        symbols.chars().enumerate().map(value).collect::<Option<_>>().unwrap_or_default();
    let sum = |weight: fn(u32) -> u32| -> u32 {
        digits.iter().zip(0..).map(|(digit, place)| digit * weight(place)).sum()
    };
    let remainder = match digits[..] {
        [9, 7, 8 | 9, ..] if digits.len() == 13 => sum(|place| 1 + place % 2 * 2) % 10,
        _ if digits.len() == 10 => sum(|place| 10 - place) % 11,
        _ => return Err("expected 13 digits that start with 978 or 979, or an older ISBN of 10"),
    };
    if remainder != 0 {
        return Err("the check digit does not match, so some digit is mistyped");
    }
    Ok(text.to_owned())
}

#[cfg(test)]
mod tests {
    use super::checked;

    #[test]
    fn a_mistyped_digit_is_found() {
        assert_eq!(checked("isbn 978–0–306–40615–7").unwrap(), "978-0-306-40615-7");
        assert_eq!(checked("ISBN-13: 978-0306406157").unwrap(), "978-0306406157");
        assert!(["ISBN-10 0-306-40615-2", "080442957x"].iter().all(|it| checked(it).is_ok()));
        for wrong in
            ["978-0-306-40615-8", "978-0-360-40615-7", "0-306-40615-X", "4006381333931", ""]
        {
            assert!(checked(wrong).is_err(), "{wrong}");
        }
    }
}
