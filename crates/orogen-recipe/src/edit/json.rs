//! Nodes as the live view sends and receives them.

use std::fmt;

use serde::de::{self, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::node::{Node, Value};

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        if let Value::Tuple(Some(name), _) | Value::Fields(Some(name), _) = &self.value {
            object.serialize_entry("name", name)?;
        }
        match &self.value {
            Value::Number(number) => object.serialize_entry("number", number)?,
            Value::Text(text) => object.serialize_entry("text", text)?,
            Value::Word(word) | Value::Verbatim(word) => object.serialize_entry("word", word)?,
            Value::List(items) => object.serialize_entry("list", items)?,
            Value::Tuple(_, items) => object.serialize_entry("tuple", items)?,
            Value::Fields(_, fields) => object.serialize_entry("fields", &InOrder(fields))?,
            Value::Map(members) => object.serialize_entry("map", &InOrder(members))?,
        }
        if let Some(origin) = &self.origin {
            object.serialize_entry("file", &origin.file)?;
            object.serialize_entry("writable", &origin.is_writable)?;
        }
        object.end()
    }
}

struct InOrder<'a>(&'a [(String, Node)]);

impl Serialize for InOrder<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Object::deserialize(deserializer)?.into_value();
        value.map(Self::from).map_err(de::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Object {
    name: Option<String>,
    number: Option<f64>,
    text: Option<String>,
    word: Option<String>,
    list: Option<Vec<Node>>,
    tuple: Option<Vec<Node>>,
    fields: Option<Members>,
    map: Option<Members>,
    // A part of an outline can be sent back as it came.
    #[serde(rename = "file")]
    _file: Option<String>,
    #[serde(rename = "writable")]
    _writable: Option<bool>,
}

impl Object {
    fn into_value(self) -> Result<Value, &'static str> {
        let name = self.name;
        if name.is_some() && self.tuple.is_none() && self.fields.is_none() {
            return Err("only a `tuple` or `fields` can have a `name`");
        }
        let shapes = [
            self.number.map(Value::Number),
            self.text.map(Value::Text),
            self.word.map(Value::Word),
            self.list.map(Value::List),
            self.tuple.map(|items| Value::Tuple(name.clone(), items)),
            self.fields.map(|fields| Value::Fields(name, fields.0)),
            self.map.map(|members| Value::Map(members.0)),
        ];
        let mut given = shapes.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some(value), None) => Ok(value),
            _ => Err("a value has one shape, such as `number`, `list` or `fields`"),
        }
    }
}

/// An object's members, in their order.
struct Members(Vec<(String, Node)>);

impl<'de> Deserialize<'de> for Members {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Members {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
