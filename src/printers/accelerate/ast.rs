//! The syntax tree, with de Bruijn indices: variable 0 is the innermost binder. The constructors
//! are Accelerate's own, and the `serde` feature reads and writes them externally tagged.

#![expect(missing_docs, reason = "the variants are the constructors of Accelerate's AST")]

#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

pub use super::primitives::{PrimConst, PrimFun};
pub use crate::printers::tree::Child;

/// Anything that can be printed whole.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[cfg_attr(feature = "serde", serde(tag = "kind", content = "program", rename_all = "lowercase"))]
pub enum Program {
    Acc(Acc),
    Exp(Exp),
    Fun(Fun),
}

/// An array computation.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub enum Acc {
    /// Binds one array in the second computation.
    Let(Child<Acc>, Child<Acc>),
    /// Binds a pair of arrays, of which the second is variable 0.
    Let2(Child<Acc>, Child<Acc>),
    Avar(usize),
    Use(Array),
    Unit(Child<Exp>),
    Generate(Child<Exp>, Child<Fun>),
    Reshape(Child<Exp>, Child<Acc>),
    Replicate(Child<Exp>, Child<Acc>),
    Index(Child<Acc>, Child<Exp>),
    Map(Child<Fun>, Child<Acc>),
    ZipWith(Child<Fun>, Child<Acc>, Child<Acc>),
    Fold(Child<Fun>, Child<Exp>, Child<Acc>),
    Fold1(Child<Fun>, Child<Acc>),
    FoldSeg(Child<Fun>, Child<Exp>, Child<Acc>, Child<Acc>),
    Fold1Seg(Child<Fun>, Child<Acc>, Child<Acc>),
    Scanl(Child<Fun>, Child<Exp>, Child<Acc>),
    #[cfg_attr(feature = "serde", serde(rename = "Scanl'"))]
    ScanlPrime(Child<Fun>, Child<Exp>, Child<Acc>),
    Scanl1(Child<Fun>, Child<Acc>),
    Scanr(Child<Fun>, Child<Exp>, Child<Acc>),
    #[cfg_attr(feature = "serde", serde(rename = "Scanr'"))]
    ScanrPrime(Child<Fun>, Child<Exp>, Child<Acc>),
    Scanr1(Child<Fun>, Child<Acc>),
    Permute(Child<Fun>, Child<Acc>, Child<Fun>, Child<Acc>),
    Backpermute(Child<Exp>, Child<Fun>, Child<Acc>),
    Stencil(Child<Fun>, Boundary, Child<Acc>),
    Stencil2(Child<Fun>, Boundary, Child<Acc>, Boundary, Child<Acc>),
}

/// A scalar expression.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub enum Exp {
    Var(usize),
    Const(Value),
    PrimConst(PrimConst),
    /// At least two components.
    Tuple(Child<Vec<Exp>>),
    /// A component of a tuple, counted from the right.
    Prj(usize, Child<Exp>),
    IndexNil,
    IndexCons(Child<Exp>, Child<Exp>),
    IndexHead(Child<Exp>),
    IndexTail(Child<Exp>),
    Cond(Child<Exp>, Child<Exp>, Child<Exp>),
    /// A binary primitive takes one pair.
    PrimApp(PrimFun, Child<Exp>),
    IndexScalar(Child<Acc>, Child<Exp>),
    Shape(Child<Acc>),
    Size(Child<Acc>),
}

/// A scalar function. It sees no scalar variables but its own.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub enum Fun {
    Lam(Child<Fun>),
    Body(Child<Exp>),
}

/// What a stencil finds past the edge of its array.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub enum Boundary {
    Clamp,
    Mirror,
    Wrap,
    Constant(Value),
}

/// An array's shape, outermost dimension first, and its elements in row-major order.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Array {
    pub shape: Vec<i64>,
    pub elem: Type,
    pub data: Vec<Value>,
}

/// Declares the scalars once, for values, for types and for conversions from Rust's own.
macro_rules! scalars {
    ($($(#[$meta:meta])* $name:ident($type:ty),)*) => {
        /// A constant. Rust's numbers, `bool` and `char` convert into it.
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
        pub enum Value {
            Int(i64),
            Word(u64),
            $($(#[$meta])* $name($type),)*
            /// No components, or at least two.
            Tuple(Child<Vec<Value>>),
            Shape(Vec<i64>),
            Slice(Vec<SliceEntry>),
        }

        /// The type of an array's elements.
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
        pub enum Type {
            Int,
            Word,
            $($name,)*
            Tuple(Child<Vec<Type>>),
            /// A shape of this rank.
            Shape(usize),
        }

        $(
            impl From<$type> for Value {
                fn from(value: $type) -> Self {
                    Self::$name(value)
                }
            }

            impl Scalar for $type {
                const TYPE: Type = Type::$name;
            }
        )*
    };
}

scalars! {
    Int8(i8), Int16(i16), Int32(i32), Int64(i64),
    Word8(u8), Word16(u16), Word32(u32), Word64(u64),
    #[cfg_attr(feature = "serde", serde(with = "super::json::float"))]
    Float(f32),
    #[cfg_attr(feature = "serde", serde(with = "super::json::float"))]
    Double(f64),
    Bool(bool), Char(char),
}

/// A Rust type that an array can hold.
pub trait Scalar: Into<Value> {
    const TYPE: Type;
}

/// One dimension of a slice.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub enum SliceEntry {
    /// Any number of dimensions. It can only come first.
    Any,
    All,
    Fixed(i64),
}

impl Array {
    /// An array of Rust values.
    pub fn new<T: Scalar>(shape: &[i64], data: impl IntoIterator<Item = T>) -> Self {
        Self { shape: shape.into(), elem: T::TYPE, data: data.into_iter().map(T::into).collect() }
    }
}
