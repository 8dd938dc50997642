//! The small vocabularies: linkage, attributes, ownership and the like.

use super::{
    Name, Number, StringLiteral, Type,
    cursor::Cursor,
    syntax::{Syntax, choice, model, nodes},
};
use crate::doc::*;

choice! {
    /// Where a function or a global can be seen from.
    Linkage {
        Public "public" | PublicExternal "public_external" | PublicNonAbi "non_abi"
        | Package "package" | PackageExternal "package_external"
        | Hidden "hidden" | HiddenExternal "hidden_external"
        | Shared "shared" | SharedExternal "shared_external"
        | Private "private" | PrivateExternal "private_external",
    }
}

choice! {
    /// An attribute of a function.
    FunctionAttribute {
        AlwaysInline "[always_inline]" | NoInline "[noinline]" | Ossa "[ossa]"
        | DynamicallyReplacable "[dynamically_replacable]" | GlobalInit "[global_init]"
        | Readonly "[readonly]" | Readnone "[readnone]" | Serialized "[serialized]"
        | Serializable "[serializable]" | Thunk "[thunk]" | Transparent "[transparent]",
        Semantics "[_semantics" => { name: StringLiteral = " {}]" },
        Differentiable "[differentiable" => { specification: Specification = " {}]" },
        Other "" => { flag: Flag = "{}" },
    }
}

choice! {
    /// What an access may do.
    Access { Init "[init]" | Read "[read]" | Modify "[modify]" | Deinit "[deinit]", }
}

choice! {
    /// How exclusive access is enforced.
    Enforcement {
        Unknown "[unknown]" | Static "[static]" | Dynamic "[dynamic]" | Unsafe "[unsafe]"
        | Signed "[signed]",
    }
}

choice! {
    /// What a load does to the value in memory.
    LoadOwnership { Copy "[copy]" | Take "[take]" | Trivial "[trivial]", }
}

choice! {
    /// What a store does to the value in memory.
    StoreOwnership { Init "[init]" | Assign "[assign]" | Trivial "[trivial]", }
}

choice! {
    /// Says that a destination holds no value yet. Older compilers spell it in full.
    Initialization { Init "[init]" | Initialization "[initialization]", }
}

choice! {
    /// How a string literal is stored.
    Encoding { Utf8 "utf8" | Utf16 "utf16" | ObjcSelector "objc_selector" | Bytes "bytes", }
}

choice! {
    /// What the debugger is told of a variable.
    DebugAttribute {
        Let "let" | Var "var" | Implicit "implicit",
        Name "name" => { name: StringLiteral = " {}" },
        Argno "argno" => { number: Number = " {}" },
    }
}

choice! {
    /// An attribute of a type, or the ownership of a block's argument.
    TypeAttribute {
        Owned "@owned" | Guaranteed "@guaranteed" | Unowned "@unowned" | Reborrow "@reborrow"
        | In "@in" | InGuaranteed "@in_guaranteed" | Inout "@inout" | Out "@out" | Error "@error"
        | Thin "@thin" | Thick "@thick" | ObjcMetatype "@objc_metatype"
        | CalleeGuaranteed "@callee_guaranteed" | CalleeOwned "@callee_owned"
        | Noescape "@noescape" | Escaping "@escaping" | Async "@async"
        | YieldOnce "@yield_once" | Yields "@yields",
        Convention "@convention" => { convention: Convention = "({})" },
        Other "" => { attribute: OtherAttribute = "{}" },
    }
}

choice! {
    /// A calling convention.
    Convention {
        C "c" | Thin "thin" | Thick "thick" | Block "block" | Method "method"
        | ObjcMethod "objc_method",
        WitnessMethod "witness_method" => { protocol: Type = ": {}" },
    }
}

model! {
    /// Any option in square brackets, such as `[lexical]`, without them.
    pub struct Flag(pub Name);

    /// What a function is differentiable with respect to, such as `source 0 wrt 0, 1`.
    pub struct Specification(pub Name);

    /// A type attribute that has no variant of its own, such as `@opened("…", any P)`.
    pub struct OtherAttribute {
        /// Without its `@`.
        pub name: Name,
        /// The text in its parentheses.
        pub arguments: Option<Name>,
    }
}

impl From<&str> for Flag {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl Print for Flag {
    fn print(&self, doc: &mut Doc) {
        attribute(("[", &*self.0, "]")).print(doc);
    }
}

impl Syntax for Flag {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        cursor.eat("[")?;
        Some(cursor.balanced(b'[', b']')?.trim().into())
    }
}

impl Print for Specification {
    fn print(&self, doc: &mut Doc) {
        self.0.as_str().print(doc);
    }
}

impl Syntax for Specification {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        cursor.peek();
        Some(Self(cursor.run(b" ,")?.trim_end().into()))
    }
}

impl Print for OtherAttribute {
    fn print(&self, doc: &mut Doc) {
        let arguments = self.arguments.as_ref().map(|arguments| parens(quote("0 ", arguments)));
        (attribute(("@", &*self.name)), arguments).print(doc);
    }
}

impl Syntax for OtherAttribute {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        cursor.eat("@")?;
        let name = cursor.run(b"")?.into();
        // After a space, the parenthesis starts the type.
        let arguments = match cursor.byte() {
            b'(' => Some(cursor.eat("(").and_then(|()| cursor.balanced(b'(', b')'))?.into()),
            _ => None,
        };
        Some(Self { name, arguments })
    }
}

nodes!(Flag, Specification, OtherAttribute);
