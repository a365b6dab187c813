//! The lists of what a recipe can choose from.

/// Declares an enum with one variant for each kind of something, which dereferences to the trait
/// that all of them implement. So a new kind is one line, and no `match` can forget it.
///
/// ```
/// pub trait Shape {
///     fn corners(&self) -> u32;
/// }
/// pub struct Square;
/// impl Shape for Square {
///     fn corners(&self) -> u32 {
///         4
///     }
/// }
/// orogen_core::kinds! {
///     pub enum AnyShape: dyn Shape {
///         Square(Square),
///     }
/// }
/// assert_eq!(AnyShape::Square(Square).corners(), 4);
/// ```
#[macro_export]
macro_rules! kinds {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident: dyn $shared:path {
            $($variant:ident($kind:ty),)*
        }
    ) => {
        $(#[$attribute])*
        #[allow(missing_docs, reason = "each variant's type describes it")]
        pub enum $name {
            $($variant($kind),)*
        }

        impl ::std::ops::Deref for $name {
            type Target = dyn $shared;

            fn deref(&self) -> &Self::Target {
                match self {
                    $(Self::$variant(kind) => kind,)*
                }
            }
        }
    };
}
