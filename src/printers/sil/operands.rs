//! What instructions are made of.

use super::{
    Label, Name, StringLiteral, Type, Value,
    cursor::Cursor,
    syntax::{Syntax, choice, model, nodes, record},
};
use crate::{Scope, doc::*};

record! {
    /// A value and its type. Since 2025 the type may be left out.
    Operand { value: Value = "{}", ty: Option<Type> = " : ${}" }
}

impl Operand {
    /// A value with its type.
    pub fn new(value: impl Into<Value>, ty: impl Into<Type>) -> Self {
        Self { value: value.into(), ty: Some(ty.into()) }
    }
}

/// A value without its type.
impl From<&str> for Operand {
    fn from(value: &str) -> Self {
        Self { value: value.into(), ty: None }
    }
}

record! {
    /// A function value, applied.
    Call {
        callee: Value = "{}",
        substitutions: Vec<Type> = "<{, }>?",
        arguments: Vec<Value> = "({, })",
        ty: Type = " : ${}",
    }
}

impl Call {
    /// A call, with no substitutions, of a function of type `ty`.
    pub fn new(
        callee: impl Into<Value>,
        arguments: impl IntoIterator<Item: Into<Value>>,
        ty: impl Into<Type>,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { callee: callee.into(), substitutions: Vec::new(), arguments, ty: ty.into() }
    }
}

record! {
    /// A block to branch to, and its arguments.
    Successor { label: Label = "{}", arguments: Vec<Operand> = "({, })?" }
}

impl From<&str> for Successor {
    fn from(label: &str) -> Self {
        Self { label: label.into(), arguments: Vec::new() }
    }
}

choice! {
    /// An arm of `switch_enum`.
    SwitchCase {
        Case "case" => { case: DeclRef = " {}", target: Label = ": {}" },
        Default "default" => { target: Label = " {}" },
    }
}

choice! {
    /// An arm of `select_enum`.
    SelectCase {
        Case "case" => { case: DeclRef = " {}", value: Value = ": {}" },
        Default "default" => { value: Value = " {}" },
    }
}

choice! {
    /// Which part of a declaration is meant.
    DeclKind {
        Allocator "allocator" | Initializer "initializer" | EnumElement "enumelt"
        | Deallocator "deallocator" | Destroyer "destroyer" | GlobalAccessor "globalaccessor"
        | IvarInitializer "ivarinitializer" | IvarDestroyer "ivardestroyer"
        | Getter "getter" | Setter "setter" | Modify "modify" | Read "read",
    }
}

model! {
    /// A reference to a Swift declaration, such as `#Optional.some!enumelt.1`.
    #[derive(Default)]
    pub struct DeclRef {
        /// Its names from the outside in. An operator's has its quotes.
        pub path: Vec<Name>,
        /// Which part of it.
        pub kind: Option<DeclKind>,
        /// The uncurry level, which compilers wrote until 2020.
        pub level: Option<u32>,
        /// Whether this is its Objective-C entry point.
        pub is_foreign: bool,
    }

    /// A place in Swift source.
    pub struct Location {
        /// The file.
        pub path: StringLiteral,
        /// Counted from 1.
        pub line: u32,
        /// Counted from 1.
        pub column: u32,
    }
}

impl DeclRef {
    /// The declaration at `path`, such as `["Int", "_value"]` or `["Comparable", "<="]`.
    pub fn new<'a>(path: impl IntoIterator<Item = &'a str>) -> Self {
        let name = |name: &str| match Cursor::new(name).run(b"$") {
            Some(word) if word == name => name.into(),
            _ => StringLiteral::from(name).to_string().into(),
        };
        Self { path: path.into_iter().map(name).collect(), ..Self::default() }
    }

    /// One part of this declaration.
    pub fn kind(self, kind: DeclKind) -> Self {
        Self { kind: Some(kind), ..self }
    }
}

impl Print for DeclRef {
    fn print(&self, doc: &mut Doc) {
        let path = join(self.path.iter().map(Name::as_str), ".");
        let parts: [Option<&dyn Print>; 3] = [
            self.kind.as_ref().map(|kind| kind as _),
            self.level.as_ref().map(|level| level as _),
            self.is_foreign.then_some(&"foreign"),
        ];
        let parts = parts.iter().flatten().enumerate();
        let suffix =
            join(parts.map(|(index, part)| (if index == 0 { "!" } else { "." }, part)), "");
        token(Scope::Property, ("#", path, suffix)).print(doc);
    }
}

impl Syntax for DeclRef {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        cursor.eat("#")?;
        let path = cursor.separated(".", |cursor| {
            let is_operator = cursor.peek() == b'"';
            let start = cursor.at;
            if is_operator { cursor.quoted() } else { cursor.run(b"$") }?;
            Some(cursor.text[start..cursor.at].into())
        });

        let mut separator = "!";
        let mut part = |cursor: &mut Cursor, parse: &mut dyn FnMut(&mut Cursor) -> Option<()>| {
            if cursor.attempt(|cursor| cursor.eat(separator).and_then(|()| parse(cursor))).is_some()
            {
                separator = ".";
            }
        };
        let mut this = Self { path, ..Self::default() };
        part(cursor, &mut |cursor| DeclKind::parse(cursor).map(|kind| this.kind = Some(kind)));
        part(cursor, &mut |cursor| u32::parse(cursor).map(|level| this.level = Some(level)));
        part(cursor, &mut |cursor| cursor.eat("foreign").map(|()| this.is_foreign = true));
        (!this.path.is_empty()).then_some(this)
    }
}

impl Location {
    /// A line and a column in a file.
    pub fn new(path: &str, line: u32, column: u32) -> Self {
        Self { path: path.into(), line, column }
    }
}

impl Print for Location {
    fn print(&self, doc: &mut Doc) {
        token(Scope::Metadata, ("loc ", &self.path, ":", self.line, ":", self.column)).print(doc);
    }
}

impl Syntax for Location {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        let path = cursor.eat("loc").and_then(|()| StringLiteral::parse(cursor))?;
        let line = cursor.eat(":").and_then(|()| u32::parse(cursor))?;
        let column = cursor.eat(":").and_then(|()| u32::parse(cursor))?;
        Some(Self { path, line, column })
    }
}

nodes!(DeclRef, Location);
