//! A recipe's text, with the type that the schema gives each value.

use std::sync::LazyLock;

use orogen_schema::{Choices, Describe, Field, Schema, Type, Variant};
use orogen_validate::PathSegment;

use crate::reuse::PART;
use crate::schema::Recipe;
use crate::syntax::{SyntaxNode, tokens};

/// All that a recipe's file can say.
pub fn schema() -> &'static Schema {
    static SCHEMA: LazyLock<Schema> = LazyLock::new(Schema::of::<RecipeFile>);
    &SCHEMA
}

/// The type of a field such as a pad's `area`.
pub(crate) fn type_of_areas() -> &'static Type {
    let mut records = schema().choices.iter().flatten().map(fields_of);
    let area = records.find_map(|fields| fields.iter().find(|field| field.name == "area"));
    &area.expect("a pad has an area").value
}

/// A [`Recipe`] before it is merged with what it extends, or a `Part`.
struct RecipeFile;

/// The fields that merging takes out.
#[derive(Describe)]
#[allow(dead_code, reason = "they are read from the syntax tree")]
struct Inheritance {
    /// The files and built-in parts that it adds to, in order.
    #[schema(path())]
    extends: Option<Vec<String>>,
    /// The names of inherited items that it leaves out.
    drop: Option<Vec<String>>,
}

impl Describe for RecipeFile {
    fn describe(choices: &mut Choices) -> Type {
        choices.declare::<Self>("Recipe", |choices| {
            let inheritance = Inheritance::describe(choices);
            let mut kinds = choices.variants_of::<Recipe>();
            for kind in &mut kinds {
                let fields = inheritance.fields().iter().chain(fields_of(kind));
                kind.contents = Some(Type::record(fields.cloned()));
            }
            kinds.push(part(&kinds));
            kinds
        })
    }
}

fn fields_of(kind: &Variant) -> &[Field] {
    kind.contents.as_ref().map_or(&[], Type::fields)
}

/// It can have the fields of any of the `kinds`, and needs none.
fn part(kinds: &[Variant]) -> Variant {
    let mut fields: Vec<Field> = Vec::new();
    for field in kinds.iter().flat_map(fields_of) {
        if fields.iter().all(|known| known.name != field.name) {
            fields.push(Field {
                is_required: false,
                ..field.clone()
            });
        }
    }
    Variant {
        name: PART,
        doc: "Fields that other recipes extend. It builds nothing by itself.",
        contents: Some(Type::record(fields)),
    }
}

/// A value that stands where the schema has a type. It need not be of that type.
#[derive(Clone, Copy)]
pub(crate) struct TypedNode<'a> {
    /// Without any `Some(…)` around it.
    pub(crate) node: SyntaxNode<'a>,
    pub(crate) expected: &'static Type,
    /// The field whose value it is.
    pub(crate) field: Option<&'static Field>,
}

impl<'a> TypedNode<'a> {
    /// The root of a recipe's file, or of a merged recipe.
    pub(crate) fn root(node: SyntaxNode<'a>) -> Self {
        Self::new(node, &schema().root)
    }

    pub(crate) fn new(node: SyntaxNode<'a>, expected: &'static Type) -> Self {
        Self {
            node: node.unwrapped(),
            expected,
            field: None,
        }
    }

    /// The one that it names, if it is a choice.
    pub(crate) fn variant(self) -> Option<&'static Variant> {
        let variants = schema().variants(self.expected);
        let text = self.node.text().trim_start_matches("r#");
        let name = || tokens(text, 0).next().map(|word| &text[word]);
        variants.iter().find(|variant| Some(variant.name) == name())
    }

    /// The fields that can stand between its brackets.
    pub(crate) fn fields(self) -> &'static [Field] {
        self.variant().map_or(self.expected.fields(), fields_of)
    }

    /// The type of what stands without a field's name at an index between its brackets.
    pub(crate) fn item_type(self, index: usize) -> Option<&'static Type> {
        match self.expected {
            Type::List { item, .. } | Type::Map { item, .. } => Some(item),
            Type::Tuple { items, .. } => items.get(index),
            _ => (self.variant()?.contents.as_ref()).filter(|it| it.fields().is_empty()),
        }
    }

    /// The values directly inside it that the schema knows.
    pub(crate) fn children(self) -> impl Iterator<Item = (PathSegment, Self)> {
        let fields = self.fields();
        let children = self.node.children().enumerate();
        children.filter_map(move |(index, node)| {
            let key = node.key();
            if let Some(field) = fields.iter().find(|it| key.as_deref() == Some(it.name)) {
                let child = Self {
                    field: Some(field),
                    ..Self::new(node, &field.value)
                };
                return Some((PathSegment::Key(field.name.into()), child));
            }
            let segment = key.map(|key| PathSegment::Key(key.into_owned().into()));
            let child = Self::new(node, self.item_type(index)?);
            Some((segment.unwrap_or(PathSegment::Index(index)), child))
        })
    }

    /// Visits itself and the values inside it at any depth, each with its path from here.
    pub(crate) fn walk(self, visit: &mut impl FnMut(&[PathSegment], Self)) {
        self.walk_below(&mut Vec::new(), visit);
    }

    fn walk_below(self, path: &mut Vec<PathSegment>, visit: &mut impl FnMut(&[PathSegment], Self)) {
        visit(path, self);
        for (segment, child) in self.children() {
            path.push(segment);
            child.walk_below(path, visit);
            path.pop();
        }
    }
}
