//! The format `csv`: the input's own columns, and then the plain fields of each answer's JSON.

use std::collections::HashMap;

use serde_json::value::RawValue;

use crate::cli::message;
use crate::puzzle::record::Record;
use crate::report::{Answer, Question, Refusal, TextFormat, fields};
use crate::write::csv;

/// The fields of the JSON of `command` that fit a column.
pub(super) fn columns(command: &str) -> Vec<&'static str> {
    let is_plain = |field: &fields::Field| !field.1.starts_with('[');
    let plain = fields::of_command(command).into_iter().filter(is_plain).map(|field| field.0);
    ["status"].into_iter().chain(plain).chain(["error"]).collect()
}

/// One answer, before its place under the header is known.
pub(super) struct Row {
    /// The input's own fields, with their names.
    own: Vec<(String, String)>,
    /// The text for each of the [`columns`].
    found: Vec<String>,
    /// Whether the record was so bad that its fields are unknown.
    is_blind: bool,
}

impl Row {
    /// The row of an `answer`, unless its `json` was not written.
    pub fn new<T>(answer: &Answer<T>, json: &[u8], columns: &[&str]) -> Option<Self> {
        let fields: HashMap<&str, &RawValue> = serde_json::from_slice(json).ok()?;
        let text = |name| {
            let raw = fields.get(name).map_or("", |value| value.get());
            serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned())
        };
        let own = match answer {
            Ok(report) => own_fields(report.question()),
            Err(refusal) => match (refusal.question(), refusal.parse_error()) {
                (Some(question), _) => own_fields(question),
                (_, Some(error)) if !error.fields.is_empty() => error.fields.to_vec(),
                (_, error) => named("", error.map_or("", |error| &error.text)),
            },
        };
        let error = answer.as_ref().err().and_then(Refusal::parse_error);
        let is_blind = error.is_some_and(|error| error.fields.is_empty());
        Some(Self { own, found: columns.iter().map(text).collect(), is_blind })
    }

    pub fn heap_bytes(&self) -> usize {
        let own = self.own.iter().flat_map(|(name, text)| [name, text]);
        own.chain(&self.found).map(|text| size_of::<String>() + text.capacity()).sum()
    }
}

/// The fields of the record. One that had none gets its name, and its puzzle in a form that reads
/// back.
fn own_fields(question: Question) -> Vec<(String, String)> {
    if !question.record().fields().is_empty() {
        return question.record().fields().to_vec();
    }
    let mut text = Vec::new();
    let record = &Record { extras: None, ..question.record().clone() };
    let bare = Question { record, ..question };
    TextFormat::Line.or_wider(bare).write_named(&mut text, bare, bare.puzzle(), None);
    named(question.record().name().unwrap_or_default(), String::from_utf8_lossy(&text).trim_end())
}

fn named(name: &str, puzzle: &str) -> Vec<(String, String)> {
    vec![("name".to_owned(), name.to_owned()), ("puzzle".to_owned(), puzzle.to_owned())]
}

/// So many bad records at the start may wait for one that shows the header.
const MOST_WAITING: usize = 1000;

/// Writes rows in order. The first whose fields are known decides the header.
pub(super) struct Table {
    columns: Vec<&'static str>,
    own_names: Option<Vec<String>>,
    waiting: Vec<Row>,
    /// The fields of later rows that the header lacks.
    left_out: Vec<String>,
}

impl Table {
    pub fn new(command: &str) -> Self {
        Self {
            columns: columns(command),
            own_names: None,
            waiting: Vec::new(),
            left_out: Vec::new(),
        }
    }

    pub fn add(&mut self, row: Row, out: &mut Vec<u8>, messages: &mut String) {
        let must_wait =
            row.is_blind && self.own_names.is_none() && self.waiting.len() < MOST_WAITING;
        self.waiting.push(row);
        if !must_wait {
            self.flush(out, messages);
        }
    }

    pub fn flush(&mut self, out: &mut Vec<u8>, messages: &mut String) {
        let rows = std::mem::take(&mut self.waiting);
        for row in &rows {
            self.write(row, &rows[rows.len() - 1], out, messages);
        }
    }

    /// If there is no header yet, the fields of `model` make it.
    fn write(&mut self, row: &Row, model: &Row, out: &mut Vec<u8>, messages: &mut String) {
        let names = self.own_names.get_or_insert_with(|| {
            let own = Vec::from_iter(model.own.iter().map(|(name, _)| name.clone()));
            let added = Vec::from_iter(self.columns.iter().map(|&column| {
                let mut name = column.to_owned();
                while own.contains(&name) {
                    name.insert_str(0, "xsolve_");
                }
                name
            }));
            csv::row(out, &mut own.iter().chain(&added).map(String::as_str));
            own
        });
        // Two columns may share a name, so a field that is in its place is taken first.
        let text = |(place, name): (usize, &String)| {
            let mut fields = row.own.get(place).into_iter().chain(&row.own);
            fields.find(|field| field.0 == *name).map_or("", |field| &*field.1)
        };
        let found = row.found.iter().map(String::as_str);
        csv::row(out, &mut names.iter().enumerate().map(text).chain(found));
        for (name, text) in row.own.iter().filter(|_| !row.is_blind) {
            if !text.is_empty() && !names.contains(name) && !self.left_out.contains(name) {
                let words = format!("the first record has no field {name:?}, so no column has it");
                *messages += &message::warning(words);
                self.left_out.push(name.clone());
            }
        }
    }
}
