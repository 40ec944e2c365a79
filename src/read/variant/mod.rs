//! What the fields beside a puzzle say about its rules, so that no variant passes for plain sudoku.
//!
//! A field is a JSON key, a column, an XML attribute or element, or a part of a link. It means
//! nothing, or a rule that xsolve has, or a rule that it lacks, and then the record is refused.
//! A [`Variant`] gathers the fields of one puzzle. [`names`] knows the words in them, and
//! [`layout`] reads the regions of a jigsaw.

mod layout;
mod names;

use super::error::FieldFault;
use super::value::{Members, Value};
use super::{Context, ParseError, Parsed, board};
use crate::puzzle::Rule;
use crate::puzzle::record::{Record, Unread};
use names::{FieldKind, Meaning};
pub(super) use names::{is_analysis, mentions_variant, words};

/// The rules that some fields state.
#[derive(Clone, Default)]
pub(super) struct Variant {
    /// Each rule, with the text that stated it.
    rules: Vec<(Rule, String)>,
    /// The layout in a field of its own, with the field's name. It may be just the boxes.
    regions: Option<(Rule, String)>,
    /// The field that calls the puzzle a jigsaw, which then needs regions.
    jigsaw_field: Option<String>,
    /// The field that says that the puzzle has several grids, with its text.
    overlap_field: Option<(String, String)>,
    /// The layout that a field states.
    layout: Option<String>,
    /// Whether the other diagonal has a field of its own, so that `diagonal` is not both.
    has_anti_diagonal_field: bool,
    /// Rules in words, which may or may not say more than the others.
    prose: Vec<Unread>,
    fault: Option<FieldFault>,
}

/// Whether a field of this name can say anything about the rules.
pub(super) fn could_concern(name: &str) -> bool {
    FieldKind::of(name).is_some()
}

/// Whether this field is about the rules, and so holds no puzzle.
pub(super) fn concerns(name: &str, value: &Value) -> bool {
    Variant::default().note_value(name, value)
}

/// Whether `name` alone, with no value, can state a rule.
pub(super) fn is_switch(name: &str) -> bool {
    matches!(FieldKind::of(name), Some(FieldKind::Switch(_)))
}

impl Variant {
    /// The rules of a section, or the cause for which it was refused.
    pub fn of_rules(rules: Result<&[Rule], String>) -> Self {
        match rules {
            Ok(rules) => Self {
                rules: rules.iter().map(|rule| (rule.clone(), String::new())).collect(),
                ..Self::default()
            },
            Err(cause) => Self { fault: Some(FieldFault::new("", cause)), ..Self::default() },
        }
    }

    pub fn unread(part: Unread) -> Self {
        Self { prose: vec![part], ..Self::default() }
    }

    /// Takes in a field whose value is `text`, which may be JSON. Says whether it is about rules.
    pub fn note(&mut self, name: &str, text: &str) -> bool {
        self.note_value(name, &Value::of_text(text))
    }

    /// Takes in a field, and says whether it is about rules.
    pub fn note_value(&mut self, name: &str, value: &Value) -> bool {
        if let Some(layout) = board::of_corners(name, value) {
            self.layout = Some(layout);
            return true;
        }
        let Some(kind) = FieldKind::of(name) else { return false };
        if let (true, Some(text)) = (name.eq_ignore_ascii_case("layout"), value.as_str())
            && board::is_layout(text)
            && !layout::is_size_or_labels(text)
        {
            self.layout = Some(text.to_owned());
            return true;
        }
        self.has_anti_diagonal_field |= kind == FieldKind::Switch("anti-diagonal");
        if is_off(value) {
            return true;
        }
        match kind {
            FieldKind::Rules => self.note_rules(name, value),
            FieldKind::Variant => self.note_variant(name, value),
            FieldKind::Label => return self.note_label(name, value),
            FieldKind::Switch(rule) if is_on(value) => self.add(rule, name),
            FieldKind::Switch(_) => self.refuse(name, format!("`{name}` is not true or false")),
            FieldKind::Lacking => {
                self.refuse(name, format!("`{name}` states a rule that xsolve cannot read"))
            }
            FieldKind::Regions if is_on(value) => self.jigsaw_field = Some(name.to_owned()),
            FieldKind::Regions => match layout::read(value) {
                Ok(rule) => self.regions = Some((rule, name.to_owned())),
                // The name may have another sense, as in `"regions": 9` or `"region": "Europe"`.
                Err(_) if layout::is_too_short(value) => return self.note_label(name, value),
                Err(cause) => self.refuse(name, format!("bad `{name}`: {cause}")),
            },
            FieldKind::Groups => match layout::read(value) {
                Ok(rule) if layout::has_neighbours(&rule) => {
                    self.regions = Some((rule, name.to_owned()));
                }
                // A layout that xsolve lacks must not pass for a plain grid.
                _ if name == "layout" && value.as_str().is_some_and(names::has_lacking) => {
                    return self.note_label(name, value);
                }
                _ => return false,
            },
            FieldKind::LoneX if matches!(value, Value::Bool(true)) => self.add("diagonals", name),
            FieldKind::LoneX => return false,
        }
        true
    }

    /// Takes in the fields of an object that stands beside the puzzle, such as its `options`.
    pub fn note_within(&mut self, name: &str, value: &Value) {
        if let Value::Object(object) = value
            && !could_concern(name)
            && !names::is_analysis(name)
        {
            for (name, value) in object {
                self.note_value(name, value);
                self.note_within(name, value);
            }
        }
    }

    /// xsolve's own rules. The name of a variant can stand for some.
    fn note_rules(&mut self, name: &str, value: &Value) {
        for element in value.elements() {
            let Some(text) = element.as_str() else {
                return self.refuse(name, format!("`{name}` is not a list of strings"));
            };
            match text.parse::<Rule>() {
                Ok(rule) => self.rules.push((rule, text.to_owned())),
                Err(_) if names::meanings(text).iter().all(Meaning::is_supported) => {
                    self.note_name(name, text);
                }
                Err(_)
                    if is_prose(text)
                        && !(Rule::starts_enclosing(text) && text.contains(['"', '('])) =>
                {
                    self.prose.push(Unread { name: name.to_owned(), text: text.to_owned() });
                }
                Err(error) => self.refuse(text, error.to_string()),
            }
        }
    }

    /// The names of variants, of which none may be unknown.
    fn note_variant(&mut self, name: &str, value: &Value) {
        match value {
            _ if is_off(value) => {}
            Value::String(text) => match text.parse::<Rule>() {
                Ok(rule) if rule.to_string().contains(' ') => self.rules.push((rule, text.clone())),
                _ => self.note_name(name, text),
            },
            Value::Array(list) => list.iter().for_each(|element| self.note_variant(name, element)),
            Value::Object(object) => self.note_parts(name, object),
            _ => self.refuse_name(name, &value.to_string()),
        }
    }

    /// A variant that is spelt out, as in `{"type": "classic"}` or `{"diagonals": true}`.
    fn note_parts(&mut self, name: &str, parts: &Members) {
        for (part, value) in parts {
            if names::is_label(part) {
                self.note_variant(name, value);
            } else if !self.note_value(part, value) && !is_off(value) {
                self.note_name(name, part);
            }
        }
    }

    /// A field such as `type`, which counts only where it has the name of a variant.
    fn note_label(&mut self, name: &str, value: &Value) -> bool {
        let mut is_named = false;
        for text in value.elements().iter().filter_map(Value::as_str) {
            if names::mentions_variant(text) {
                self.note_name(name, text);
                is_named = true;
            }
        }
        is_named
    }

    fn note_name(&mut self, name: &str, text: &str) {
        if let Some(layout) = board::layout_name(text) {
            self.layout.get_or_insert_with(|| layout.to_owned());
            self.overlap_field = Some((name.to_owned(), layout.to_owned()));
            return;
        }
        for meaning in names::meanings(text) {
            match meaning {
                Meaning::Rule(rule) => self.add(rule, text),
                Meaning::Jigsaw => self.jigsaw_field = Some(name.to_owned()),
                Meaning::Overlap(layout) => {
                    self.overlap_field = Some((name.to_owned(), layout.to_owned()));
                }
                Meaning::Lacking | Meaning::Unknown => self.refuse_name(name, text),
            }
        }
    }

    fn add(&mut self, rule: &str, text: &str) {
        self.rules.push((bare_rule(rule), text.to_owned()));
    }

    fn refuse_name(&mut self, name: &str, text: &str) {
        let shown: String = text.chars().take(40).collect();
        self.refuse(name, format!("`{name}` names a variant that xsolve cannot read: {shown:?}"));
    }

    fn refuse(&mut self, text: &str, cause: String) {
        self.fault.get_or_insert(FieldFault::new(text, cause));
    }

    /// Whether the fields so far leave the puzzle a plain sudoku.
    pub fn is_plain(&self) -> bool {
        self.rules.is_empty()
            && self.regions.is_none()
            && self.jigsaw_field.is_none()
            && self.overlap_field.is_none()
            && self.layout.is_none()
            && self.prose.is_empty()
            && self.fault.is_none()
    }

    /// The first field that states a rule which cannot be applied to any grid.
    pub fn fault(&self) -> Option<&FieldFault> {
        self.fault.as_ref()
    }

    /// The layout that the fields state.
    pub fn layout(&self) -> Option<String> {
        self.layout.clone()
    }

    /// The size of the grid that the regions lay out.
    pub fn regions_size(&self) -> Option<usize> {
        self.rules.iter().chain(&self.regions).find_map(|(rule, _)| rule.grid_size())
    }

    /// `entry` with these rules, or else refused at its line.
    pub fn apply(&self, entry: Parsed, context: &mut Context) -> Parsed {
        let refuse = |line, fault: &FieldFault| ParseError::new(line, 1, &fault.cause, "");
        match (entry, self.fault()) {
            (Ok(mut record), _) => match self.add_to(&mut record, context) {
                Ok(()) => Ok(record),
                Err(fault) => Err(refuse(record.line, &fault)),
            },
            // An unknown variant often explains why its grid is unreadable, so it is named first.
            (Err(error), Some(fault)) => Err(refuse(error.line, fault)),
            (Err(error), None) => Err(error),
        }
    }

    /// Gives `record` these rules.
    pub fn add_to(&self, record: &mut Record, context: &mut Context) -> Result<(), FieldFault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        if !self.prose.is_empty() {
            let texts = Vec::from_iter(self.prose.iter().map(|part| part.text.as_str()));
            let (name, text) = (self.prose[0].name.clone(), texts.join("\n"));
            let extras = record.extras_mut();
            if name != "title" {
                extras.wording = Some(text.clone());
            }
            extras.unread.push(Unread { name, text });
        }
        let has_regions = self.regions_size().or(context.hints.regions_size).is_some()
            || record.puzzle.rules().iter().any(|rule| rule.grid_size().is_some());
        if let (Some(name), false) = (&self.jigsaw_field, has_regions) {
            let cause = format!("`{name}` names a jigsaw, but xsolve finds no regions for it");
            return Err(FieldFault::new(name, cause));
        }
        let shape = record.puzzle.shape();
        if let (Some((name, layout)), true) = (&self.overlap_field, shape.has_one_grid()) {
            let cause =
                format!("`{name}` names a {layout}, but the puzzle is {}", shape.in_words());
            return Err(FieldFault::new(name, cause));
        }
        let regions = self.regions.iter().filter(|(rule, _)| !layout::is_boxes(rule, shape));
        let (mut rules, texts): (Vec<_>, Vec<_>) =
            self.rules.iter().chain(regions).cloned().unzip();
        for (rule, text) in rules.iter_mut().zip(&texts) {
            if self.has_anti_diagonal_field && text.eq_ignore_ascii_case("diagonal") {
                *rule = bare_rule("diagonal");
            }
        }
        record.box_guessed &= self.regions.is_none();
        if rules.is_empty() {
            return Ok(());
        }
        context.rulebook.add_stated(record, &rules).map_err(|misfit| FieldFault {
            text: misfit.position.map_or_else(String::new, |position| texts[position].clone()),
            cause: misfit.cause,
        })
    }
}

/// Whether `text` starts with plain words, where a rule, even a misspelt one, has its arguments.
fn is_prose(text: &str) -> bool {
    let is_plain =
        |word: &&str| word.starts_with(char::is_alphabetic) && !word.contains(char::is_numeric);
    text.split_whitespace().take(8).filter(is_plain).count() >= 4
}

fn bare_rule(name: &str) -> Rule {
    Rule::new(name, &[], &[]).expect("the rule takes no arguments")
}

fn is_off(value: &Value) -> bool {
    const OFF: [&str; 11] =
        ["", "0", "0.0", "-", "false", "no", "off", "none", "null", "n/a", "nan"];
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::Bool(true) => false,
        Value::Number(_) => value.as_f64() == Some(0.0),
        Value::String(text) => OFF.iter().any(|off| text.trim().eq_ignore_ascii_case(off)),
        Value::Array(list) => {
            list.iter().all(|element| element.as_f64().is_none() && is_off(element))
        }
        Value::Object(object) => object.values().all(is_off),
    }
}

fn is_on(value: &Value) -> bool {
    const ON: [&str; 6] = ["1", "true", "yes", "y", "on", "both"];
    match value {
        Value::String(text) => ON.iter().any(|on| text.trim().eq_ignore_ascii_case(on)),
        _ => matches!(value, Value::Bool(true)) || value.as_u64() == Some(1),
    }
}
