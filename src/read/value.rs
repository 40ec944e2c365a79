//! The value of a field, from whichever container: JSON, XML, a table or a link.
//!
//! Objects keep the order of their keys, so that puzzles come out as they were written.
//! `serde_json::Value` does that only with a feature that would change it for every crate in the
//! caller's program.

use std::fmt;

use indexmap::IndexMap;
use serde::de::value::{self, MapDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Number;

/// The key of the rules, in any case.
pub(super) const RULES: &str = "rules";

pub(super) type Members = IndexMap<String, Value>;

#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(super) enum Value {
    Null,
    Bool(bool),
    Number(Number),
    String(String),
    Array(Vec<Value>),
    Object(Members),
}

impl Value {
    /// The value of a field of a table or a link, whose text may be JSON.
    pub fn of_text(text: &str) -> Self {
        let text = text.trim();
        let json = text.starts_with(['[', '{', '"']).then(|| serde_json::from_str(text).ok());
        json.flatten().unwrap_or_else(|| Self::String(text.to_owned()))
    }

    pub fn as_u64(&self) -> Option<u64> {
        if let Self::Number(number) = self { number.as_u64() } else { None }
    }

    pub fn as_f64(&self) -> Option<f64> {
        if let Self::Number(number) = self { number.as_f64() } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Self::String(text) = self { Some(text) } else { None }
    }

    pub fn as_array(&self) -> Option<&[Self]> {
        if let Self::Array(list) = self { Some(list) } else { None }
    }

    /// The elements of a list, or else the value itself.
    pub fn elements(&self) -> &[Self] {
        self.as_array().unwrap_or(std::slice::from_ref(self))
    }

    /// What an object has under the first of `keys` that it has.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Object(object) = self else { return None };
        keys.iter().find_map(|&key| object.get(key))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(Value::Bool(value))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Number::from_f64(number).map_or(Value::Null, Value::Number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::String(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Value, A::Error> {
        let mut list = Vec::new();
        while let Some(element) = elements.next_element()? {
            list.push(element);
        }
        Ok(Value::Array(list))
    }

    /// Of two members with one key the later stands, unless that would lose rules.
    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut members = Members::new();
        while let Some((mut key, value)) = entries.next_entry::<String, Value>()? {
            if let Some(number) = precise_number(&key, &value) {
                return Ok(Value::Number(number));
            }
            if key.eq_ignore_ascii_case(RULES) {
                key.make_ascii_lowercase();
                if members.contains_key(RULES) {
                    return Err(Error::duplicate_field(RULES));
                }
            }
            members.insert(key, value);
        }
        Ok(Value::Object(members))
    }
}

/// The number that a map of this one member stands for. Numbers come so where another crate turns
/// on serde_json's `arbitrary_precision`.
fn precise_number(key: &str, value: &Value) -> Option<Number> {
    let digits = value.as_str().filter(|_| key.starts_with('$'))?;
    Number::deserialize(MapDeserializer::<_, value::Error>::new([(key, digits)].into_iter())).ok()
}
