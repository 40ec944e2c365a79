//! Writes rows of fields as CSV, so that every kind of table is read by the same code.

/// Adds a line for `fields` to `csv`. A lone field is plain text, such as a title or a drawn grid.
pub(super) fn push_row(csv: &mut String, fields: &[impl AsRef<str>]) {
    for (column, field) in fields.iter().enumerate() {
        let field = field.as_ref().trim();
        if column > 0 {
            csv.push(',');
        }
        if fields.len() > 1 && field.contains([',', '"', '\n', '\r']) {
            csv.extend(["\"", &field.replace('"', "\"\""), "\""]);
        } else {
            csv.push_str(field);
        }
    }
    csv.push('\n');
}

/// Whether `field` is short enough to be a digit or a blank.
pub(super) fn is_short(field: &str) -> bool {
    field.trim().chars().nth(2).is_none()
}
