//! The description of a type.

use serde::Serialize;

/// A type with all the choices that occur in it.
#[derive(Clone, Debug, Serialize)]
pub struct Schema {
    /// The type.
    pub root: Type,
    /// The variants of each [`Type::Choice`]. They stand apart since a mask can hold a mask.
    pub choices: Vec<Vec<Variant>>,
}

/// What can be written in some place.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Type {
    /// `1.5`
    Number(Number),
    /// `true` or `false`
    Flag,
    /// `"text"`
    Text(Text),
    /// `(a, b)`, with a word for each of the `parts`.
    Tuple {
        items: Vec<Type>,
        parts: &'static [&'static str],
        role: Option<Role>,
    },
    /// `[a, b]`. A new one has the `fewest` items that are of any use.
    List { item: Box<Type>, fewest: usize },
    /// `{"name": a}`, whose keys are names in a namespace.
    Map { item: Box<Type>, keys: Namespace },
    /// `(field: a)`
    Record { fields: Vec<Field> },
    /// `Variant` or `Variant(…)`, by its `index` among [`Schema::choices`].
    Choice { name: &'static str, index: usize },
    /// No value will do, so a field of this type is left out of its record.
    Nothing,
}

/// A number.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Number {
    /// Whether it has no fraction.
    pub is_whole: bool,
    /// Such as `m`.
    pub unit: Option<&'static str>,
    /// The least and the greatest. Other fields may narrow that.
    pub range: Option<(f64, f64)>,
    /// What it is on the terrain.
    pub role: Option<Role>,
    /// A value to start from.
    pub example: Option<f64>,
}

/// A string.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Text {
    /// The namespace in which it names the item that has it.
    pub declares: Option<Namespace>,
    /// The namespaces in which it is another item's name.
    pub refers_to: &'static [Namespace],
    /// Whether its item is still what it was without that other.
    pub is_dispensable: bool,
    /// Whether it is a path from the folder of its recipe.
    pub is_path: bool,
}

/// What a number or a tuple is on the terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// A place on the ground.
    Position,
    /// A height over the origin.
    Elevation,
    /// Metres up or down, which are few beside those along the ground.
    Rise,
    /// A colour in sRGB.
    Color,
}

/// The names of one kind of item, by which other items refer to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "their names say it all")]
pub enum Namespace {
    Mask,
    Material,
    Scatter,
    Cover,
    Road,
    River,
    Cave,
}

/// One field of a record.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    /// As a recipe spells it.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
    /// What it takes.
    pub value: Type,
    /// Whether it cannot be left out.
    pub is_required: bool,
    /// Whether a new record has it all the same.
    pub is_suggested: bool,
    /// The fields of its record that no longer suit once it has a new value.
    pub replaces: &'static [&'static str],
    /// The RON that it stands for if it is left out.
    pub default: Option<String>,
    /// What holds if it is left out, in words, where that is no one value.
    pub unset: Option<&'static str>,
}

/// One alternative of a choice.
#[derive(Clone, Debug, Serialize)]
pub struct Variant {
    /// As a recipe spells it.
    pub name: &'static str,
    /// What it means.
    pub doc: &'static str,
    /// What stands in its brackets. The fields of a record have no brackets of their own there.
    pub contents: Option<Type>,
}

impl Schema {
    /// The variants of a type. There are none unless it is a choice.
    pub fn variants(&self, of: &Type) -> &[Variant] {
        match of {
            Type::Choice { index, .. } => &self.choices[*index],
            _ => &[],
        }
    }
}

impl Type {
    /// Its fields. There are none unless it is a record.
    pub fn fields(&self) -> &[Field] {
        match self {
            Self::Record { fields } => fields,
            _ => &[],
        }
    }

    /// One of its fields.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields().iter().find(|field| field.name == name)
    }

    /// Visits itself and all that is in it, down to the choices.
    pub(crate) fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        let inner = match self {
            Self::Tuple { items, .. } => items.iter_mut().collect(),
            Self::List { item, .. } | Self::Map { item, .. } => vec![&mut **item],
            Self::Record { fields } => fields.iter_mut().map(|it| &mut it.value).collect(),
            _ => Vec::new(),
        };
        for part in inner {
            part.visit_mut(visit);
        }
    }
}
