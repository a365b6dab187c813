//! From Rust's types to their descriptions.

use std::any::type_name;

use ron::extensions::Extensions;
use serde::Serialize;

use crate::model::{Field, Number, Schema, Text, Type, Variant};

/// A type that a recipe can spell. Derive it beside `Deserialize`.
pub trait Describe {
    /// Its doc comment.
    const DOC: &'static str = "";
    /// Whether a field of this type can always be left out.
    const IS_OPTIONAL: bool = false;

    /// Its description. The choices in it are added to `choices`.
    fn describe(choices: &mut Choices) -> Type;
}

/// The choices that have been met so far, each with the name of its type.
#[derive(Debug, Default)]
pub struct Choices(Vec<(&'static str, Vec<Variant>)>);

impl Choices {
    /// Refers to the choice `T`, whose `variants` are asked for only the first time.
    pub fn declare<T>(
        &mut self,
        name: &'static str,
        variants: impl FnOnce(&mut Self) -> Vec<Variant>,
    ) -> Type {
        let key = type_name::<T>();
        let known = self.0.iter().position(|(known, _)| *known == key);
        let index = known.unwrap_or(self.0.len());
        if known.is_none() {
            self.0.push((key, Vec::new()));
            self.0[index].1 = variants(self);
        }
        Type::Choice { name, index }
    }

    /// The variants of `T`. There are none unless it is a choice.
    pub fn variants_of<T: Describe>(&mut self) -> Vec<Variant> {
        match T::describe(self) {
            Type::Choice { index, .. } => self.0[index].1.clone(),
            _ => Vec::new(),
        }
    }
}

impl Schema {
    /// That of a type.
    pub fn of<T: Describe>() -> Self {
        let mut choices = Choices::default();
        let root = T::describe(&mut choices);
        let choices = choices.0.into_iter().map(|(_, variants)| variants);
        Self {
            root,
            choices: choices.collect(),
        }
    }
}

impl Type {
    /// The record of those fields that can take a value.
    pub fn record(fields: impl IntoIterator<Item = Field>) -> Self {
        let can_be_given = |field: &Field| !matches!(field.value, Self::Nothing);
        let fields = fields.into_iter().filter(can_be_given).collect();
        Self::Record { fields }
    }

    fn tuple(items: Vec<Self>) -> Self {
        Self::Tuple {
            items,
            parts: &[],
            role: None,
        }
    }
}

impl Field {
    /// A field of the type `T`.
    pub fn new<T: Describe>(name: &'static str, doc: &'static str, choices: &mut Choices) -> Self {
        Self {
            name,
            doc,
            value: T::describe(choices),
            is_required: !T::IS_OPTIONAL,
            is_suggested: false,
            replaces: &[],
            default: None,
            unset: None,
        }
    }

    /// The same field, which has this value if it is left out.
    #[must_use]
    pub fn with_default(self, value: &impl Serialize) -> Self {
        let is_one_value = matches!(
            self.value,
            Type::Number(_) | Type::Flag | Type::Tuple { .. } | Type::Choice { .. }
        );
        let default = match spelling(value) {
            text if text == "None" => None,
            _ if matches!(self.value, Type::Record { .. }) => Some("()".into()),
            text => is_one_value.then_some(text),
        };
        Self {
            is_required: false,
            default,
            ..self
        }
    }
}

/// A value as a designer would write it, such as `FourPoint(omega: 0.0625, lambda: 1)`.
pub(crate) fn spelling(value: &impl Serialize) -> String {
    let extensions = Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES;
    let options = ron::Options::default().with_default_extension(extensions);
    let text = options.to_string(value).expect("RON can write any value");
    let text = text.replace(".0,", ",").replace(".0)", ")");
    let text = text.strip_suffix(".0").unwrap_or(&text);
    text.replace(',', ", ").replace(':', ": ")
}

macro_rules! describe_numbers {
    ($($number:ty => $described:expr,)*) => {$(
        impl Describe for $number {
            fn describe(_: &mut Choices) -> Type {
                Type::Number($described)
            }
        }
    )*};
}

describe_numbers! {
    f32 => Number::default(),
    f64 => Number::default(),
    u8 => whole(),
    u32 => whole(),
    u64 => whole(),
}

fn whole() -> Number {
    Number {
        is_whole: true,
        ..Number::default()
    }
}

impl Describe for bool {
    fn describe(_: &mut Choices) -> Type {
        Type::Flag
    }
}

impl Describe for String {
    fn describe(_: &mut Choices) -> Type {
        Type::Text(Text::default())
    }
}

impl<T: Describe> Describe for Option<T> {
    const IS_OPTIONAL: bool = true;

    fn describe(choices: &mut Choices) -> Type {
        T::describe(choices)
    }
}

impl<T: Describe> Describe for Box<T> {
    const DOC: &'static str = T::DOC;

    fn describe(choices: &mut Choices) -> Type {
        T::describe(choices)
    }
}

impl<T: Describe> Describe for Vec<T> {
    fn describe(choices: &mut Choices) -> Type {
        let item = Box::new(T::describe(choices));
        Type::List { item, fewest: 0 }
    }
}

impl<T: Describe> Describe for (T, T) {
    fn describe(choices: &mut Choices) -> Type {
        Type::tuple(vec![T::describe(choices); 2])
    }
}

impl<T: Describe> Describe for (T, T, T) {
    fn describe(choices: &mut Choices) -> Type {
        Type::tuple(vec![T::describe(choices); 3])
    }
}
