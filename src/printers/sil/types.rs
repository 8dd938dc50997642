//! Types, and how to build them.

use super::{
    Name, TypeAttribute,
    syntax::{choice, model, record},
};
use crate::printers::tree::Child;

model! {
    /// A type, without the `$` that introduces it in an instruction. Cloning is cheap.
    ///
    /// ```
    /// use irview::sil::{Convention, Type, TypeAttribute};
    ///
    /// let array = Type::named("Array").specialized(["Int"]);
    /// let count = Type::function([array.attributed(TypeAttribute::Guaranteed)], "Builtin.Word")
    ///     .convention(Convention::Thin);
    /// assert_eq!(count, "@convention(thin) (@guaranteed Array<Int>) -> Builtin.Word".parse()?);
    /// # Ok::<(), irview::Error>(())
    /// ```
    pub struct Type(Child<TypeKind>);

    /// The forms of a [`Type`].
    #[non_exhaustive]
    #[allow(missing_docs, reason = "each variant's example shows its fields")]
    pub enum TypeKind {
        /// `Int`, `Builtin.Word` or `Self`
        Named(Name),
        /// `Range<Int>.Type`
        Member(Type, Name),
        /// `Array<Int>`
        Specialized(Type, Vec<Type>),
        /// `*Int`
        Address(Type),
        /// `Int?`
        Optional(Type),
        /// `@owned String`
        Attributed(TypeAttribute, Type),
        /// `any Error`
        Qualified(Qualifier, Type),
        /// `(Int, name: String)`
        Tuple(Vec<TupleElement>),
        /// `(Int) throws -> T for <Int>`
        Function { parameters: Vec<TupleElement>, effects: Vec<Effect>, result: Type, substitutions: Vec<Type> },
        /// `<T where T : Equatable> (T) -> T`
        Generic { parameters: Vec<Name>, requirements: Vec<Requirement>, body: Type },
        /// `{ var T } <Int>`
        Box { fields: Vec<BoxField>, substitutions: Vec<Type> },
        /// A type outside the model, as it was written.
        Unknown(String),
    }

    /// An element of a tuple, or a parameter of a function.
    pub struct TupleElement {
        /// The name before its colon.
        pub label: Option<Name>,
        /// Its type.
        pub ty: Type,
    }
}

choice! {
    /// A keyword before a type.
    Qualifier { Any "any" | Some "some" | Each "each" | Repeat "repeat" | Inout "inout", }
}

choice! {
    /// A keyword before a function's arrow.
    Effect { Async "async" | Throws "throws", }
}

choice! {
    /// A field of a box.
    BoxField { Var "var" | Let "let" => { ty: Type = " {}" }, }
}

record! {
    /// A constraint in a `where` clause.
    Requirement { subject: Type = "{}", relation: Relation = " {}", constraint: Type = " {}" }
}

choice! {
    /// How a [`Requirement`] relates its two types.
    Relation { ConformsTo ":" | Equals "==", }
}

impl Type {
    /// Which form it has.
    pub fn kind(&self) -> &TypeKind {
        &self.0
    }

    /// The type with this name, such as `Int` or `Builtin.Word`.
    pub fn named(name: &str) -> Self {
        TypeKind::Named(name.into()).into()
    }

    /// The type of the token that `begin_apply` gives.
    pub fn coroutine_token() -> Self {
        Self::named("Builtin.SILToken")
    }

    /// `(A, B)`
    pub fn tuple(elements: impl IntoIterator<Item: Into<Type>>) -> Self {
        TypeKind::Tuple(unlabelled(elements)).into()
    }

    /// `(A, B) -> Result`
    pub fn function(
        parameters: impl IntoIterator<Item: Into<Type>>,
        result: impl Into<Type>,
    ) -> Self {
        let (parameters, result) = (unlabelled(parameters), result.into());
        TypeKind::Function { parameters, effects: Vec::new(), result, substitutions: Vec::new() }
            .into()
    }

    /// `*Self`
    pub fn address(&self) -> Self {
        TypeKind::Address(self.clone()).into()
    }

    /// `Self.name`
    pub fn member(&self, name: &str) -> Self {
        match self.kind() {
            TypeKind::Named(path) => Self::named(&format!("{path}.{name}")),
            _ => TypeKind::Member(self.clone(), name.into()).into(),
        }
    }

    /// `Self<A, B>`
    pub fn specialized(&self, arguments: impl IntoIterator<Item: Into<Type>>) -> Self {
        TypeKind::Specialized(self.clone(), arguments.into_iter().map(Into::into).collect()).into()
    }

    /// `@attribute Self`
    pub fn attributed(&self, attribute: TypeAttribute) -> Self {
        TypeKind::Attributed(attribute, self.clone()).into()
    }

    /// `@convention(…) Self`
    pub fn convention(&self, convention: super::Convention) -> Self {
        self.attributed(TypeAttribute::Convention { convention })
    }

    /// `<parameters where requirements> Self`
    pub fn generic(&self, parameters: &[&str], requirements: impl Into<Vec<Requirement>>) -> Self {
        let parameters = parameters.iter().copied().map(Name::from).collect();
        TypeKind::Generic { parameters, requirements: requirements.into(), body: self.clone() }
            .into()
    }

    /// `Self : protocol`
    pub fn conforms_to(&self, protocol: impl Into<Type>) -> Requirement {
        Requirement {
            subject: self.clone(),
            relation: Relation::ConformsTo,
            constraint: protocol.into(),
        }
    }

    /// `Self == other`
    pub fn equals(&self, other: impl Into<Type>) -> Requirement {
        Requirement { relation: Relation::Equals, ..self.conforms_to(other) }
    }
}

fn unlabelled(types: impl IntoIterator<Item: Into<Type>>) -> Vec<TupleElement> {
    types.into_iter().map(|ty| TupleElement { label: None, ty: ty.into() }).collect()
}

impl From<TypeKind> for Type {
    fn from(kind: TypeKind) -> Self {
        Self(kind.into())
    }
}

/// The type with this name.
impl From<&str> for Type {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}

impl From<&Type> for Type {
    fn from(ty: &Type) -> Self {
        ty.clone()
    }
}
