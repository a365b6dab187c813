//! `#[derive(Describe)]`, which `orogen-schema` explains.

use proc_macro2::TokenStream;
use quote::quote;
use serde_derive_internals::ast::{Container, Data, Field, Style, Variant};
use serde_derive_internals::{Ctxt, Derive, attr};
use syn::{Attribute, DeriveInput, Expr, ExprLit, Lit, parse_macro_input, parse_quote};

/// Describes a type as serde reads it, with its doc comments and its `#[schema(…)]` hints.
#[proc_macro_derive(Describe, attributes(schema, serde))]
pub fn derive_describe(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let context = Ctxt::new();
    let private = parse_quote!(__private);
    let container = Container::from_ast(&context, &input, Derive::Deserialize, &private);
    let expanded = match context.check() {
        Ok(()) => implementation(&container.expect("serde has accepted it")),
        Err(error) => error.into_compile_error(),
    };
    expanded.into()
}

fn implementation(container: &Container) -> TokenStream {
    let name = &container.ident;
    let doc = doc_of(&container.original.attrs);
    let hints = hints_of(&container.original.attrs);
    let described = match &container.data {
        Data::Enum(variants) => choice(container, variants),
        Data::Struct(_, fields) if container.attrs.transparent() => type_of(&fields[0]),
        Data::Struct(_, fields) => record(fields, container.attrs.default()),
    };
    let mut generics = container.generics.clone();
    for parameter in generics.type_params_mut() {
        let bound = parse_quote!(::orogen_schema::Describe);
        parameter.bounds.push(bound);
    }
    let (parameters, arguments, _) = generics.split_for_impl();
    quote! {
        impl #parameters ::orogen_schema::Describe for #name #arguments {
            const DOC: &'static str = #doc;

            fn describe(choices: &mut ::orogen_schema::Choices) -> ::orogen_schema::Type {
                #described #hints
            }
        }
    }
}

fn choice(container: &Container, variants: &[Variant]) -> TokenStream {
    let name = &container.attrs.name().deserialize_name().value;
    let variants = variants.iter().map(variant);
    quote!(choices.declare::<Self>(#name, |choices| vec![#(#variants),*]))
}

/// One without a doc comment has that of the type inside it.
fn variant(variant: &Variant) -> TokenStream {
    let name = variant.ident.to_string();
    let doc = match (doc_of(&variant.original.attrs), &variant.fields[..]) {
        (doc, [Field { ty, .. }]) if doc.is_empty() => {
            quote!(<#ty as ::orogen_schema::Describe>::DOC)
        }
        (doc, _) => quote!(#doc),
    };
    let hints = hints_of(&variant.original.attrs);
    let contents = match variant.style {
        Style::Unit => None,
        Style::Newtype | Style::Tuple => Some(type_of(&variant.fields[0])),
        Style::Struct => Some(record(&variant.fields, &attr::Default::None)),
    };
    let contents = contents.map_or(quote!(None), |contents| quote!(Some(#contents #hints)));
    quote!(::orogen_schema::Variant { name: #name, doc: #doc, contents: #contents })
}

fn record(fields: &[Field], of_all: &attr::Default) -> TokenStream {
    let read = fields.iter().filter(|it| !it.attrs.skip_deserializing());
    let fields = read.map(|it| field(it, of_all));
    quote!(::orogen_schema::Type::record([#(#fields),*]))
}

fn field(field: &Field, of_all: &attr::Default) -> TokenStream {
    let Field { member, ty, .. } = field;
    let name = quote!(#member).to_string();
    let doc = doc_of(&field.original.attrs);
    let default = match (field.attrs.default(), of_all) {
        (attr::Default::None, attr::Default::None) => None,
        _ if field.attrs.skip_serializing() => Some(quote!(None::<()>)),
        (attr::Default::Path(function), _) => Some(quote!(#function())),
        (attr::Default::Default, _) => Some(quote!(<#ty>::default())),
        (attr::Default::None, _) => Some(quote!(Self::default().#member)),
    };
    let default = default.map(|value| quote!(.with_default(&#value)));
    let hints = hints_of(&field.original.attrs);
    quote!(::orogen_schema::Field::new::<#ty>(#name, #doc, choices) #default #hints)
}

fn type_of(Field { ty, .. }: &Field) -> TokenStream {
    quote!(<#ty as ::orogen_schema::Describe>::describe(choices))
}

/// A call of `with` for each `#[schema(…)]`.
fn hints_of(attributes: &[Attribute]) -> TokenStream {
    let own = attributes.iter().filter(|it| it.path().is_ident("schema"));
    let lists = own.map(|attribute| match attribute.meta.require_list() {
        Ok(list) => list.tokens.clone(),
        Err(error) => error.into_compile_error(),
    });
    quote!(#(.with(&{ use ::orogen_schema::hint::*; [#lists] }))*)
}

/// Its lines, joined into one.
fn doc_of(attributes: &[Attribute]) -> String {
    let docs = attributes.iter().filter(|it| it.path().is_ident("doc"));
    let lines =
        docs.filter_map(
            |attribute| match &attribute.meta.require_name_value().ok()?.value {
                Expr::Lit(ExprLit {
                    lit: Lit::Str(line),
                    ..
                }) => Some(line.value().trim().to_owned()),
                _ => None,
            },
        );
    lines.collect::<Vec<_>>().join(" ")
}
