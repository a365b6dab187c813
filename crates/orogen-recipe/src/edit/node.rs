//! RON's values, whatever they mean.

use crate::diagnostic::Diagnostic;

/// A value of a recipe.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// What it is.
    pub value: Value,
    /// In an outline, its file if that is not its parent's. Changes ignore it.
    pub origin: Option<Origin>,
}

/// The file that holds a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// Its name, as messages show it.
    pub file: String,
    /// Whether changes to it may be saved.
    pub is_writable: bool,
}

/// The shapes that a value can have. `Some(x)` counts as `x`.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// It is written with at most nine decimals.
    Number(f64),
    /// A string.
    Text(String),
    /// A name by itself, such as `true` or `Fbm`.
    Word(String),
    /// `[a, b]`
    List(Vec<Node>),
    /// `(a, b)` or `Name(a, b)`
    Tuple(Option<String>, Vec<Node>),
    /// `(key: a)` or `Name(key: a)`
    Fields(Option<String>, Vec<(String, Node)>),
    /// `{"key": a}`
    Map(Vec<(String, Node)>),
    /// RON that is to be written as it is. No outline holds it, and JSON cannot give it.
    Verbatim(String),
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self {
            value,
            origin: None,
        }
    }
}

impl Node {
    /// What is directly inside it, with the keys of fields and maps.
    pub(super) fn children(&self) -> Vec<(Option<&str>, &Self)> {
        match &self.value {
            Value::Number(_) | Value::Text(_) | Value::Word(_) | Value::Verbatim(_) => Vec::new(),
            Value::List(items) | Value::Tuple(_, items) => {
                items.iter().map(|item| (None, item)).collect()
            }
            Value::Fields(_, members) | Value::Map(members) => members
                .iter()
                .map(|(key, value)| (Some(key.as_str()), value))
                .collect(),
        }
    }

    /// Fails unless writing it gives this one value and nothing more.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        match &self.value {
            Value::Number(number) if !number.is_finite() => {
                return Err(Diagnostic::error(format!("`{number}` is not a number")));
            }
            Value::Word(name) | Value::Tuple(Some(name), _) => check_identifier(name)?,
            Value::Fields(name, fields) => {
                let keys = fields.iter().map(|(key, _)| key);
                for word in name.iter().chain(keys) {
                    check_identifier(word)?;
                }
            }
            Value::Number(_) | Value::Text(_) | Value::Verbatim(_) => {}
            Value::List(_) | Value::Tuple(None, _) | Value::Map(_) => {}
        }
        let mut children = self.children().into_iter();
        children.try_for_each(|(_, child)| child.check())
    }

    /// Whether it has a field called `path`, a surface's `Files` or a model's `File`, at any depth.
    pub(super) fn names_a_file(&self) -> bool {
        match &self.value {
            Value::Fields(Some(name), _) if name == "Files" => return true,
            Value::Tuple(Some(name), _) if name == "File" => return true,
            _ => {}
        }
        let mut children = self.children().into_iter();
        children.any(|(key, child)| key == Some("path") || child.names_a_file())
    }
}

pub(super) fn check_identifier(word: &str) -> Result<(), Diagnostic> {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let starts_well = word.starts_with(|first: char| !first.is_ascii_digit());
    if starts_well && word.chars().all(is_allowed) {
        return Ok(());
    }
    let error = Diagnostic::error(format!("{word:?} cannot be a name in a recipe"));
    Err(error.with_help("use letters, digits and `_`, and start with a letter"))
}
