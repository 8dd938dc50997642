//! Terms with named variables, and how they become trees with de Bruijn indices.
//!
//! A term is a function from the binders around it to a tree. So the builder needs no second
//! copy of the syntax, and a term can be used at any depth.

use std::{
    fmt, ops,
    sync::atomic::{AtomicU64, Ordering},
};

use super::{
    ast::{self, PrimFun, Value},
    primitives::functions::*,
    tuple,
};
use crate::{
    Error,
    base::stack::with_room,
    doc::Doc,
    printers::tree::{Child, display_by_doc},
};

/// A term used twice is written out twice, so a short loop can ask for an endless tree.
const MAX_NODES: usize = 10_000_000;

/// An array computation under construction.
pub type Acc = Term<ast::Acc>;
/// A scalar expression under construction. It has Rust's arithmetic and bit operators.
pub type Exp = Term<ast::Exp>;
/// A scalar function under construction.
pub type Fun = Term<ast::Fun>;

/// A piece of a program. Cloning is cheap.
pub struct Term<T>(Child<Box<Build<T>>>);

type Build<T> = dyn Fn(&mut Binders) -> Result<T, Error> + Send + Sync;

/// A function's parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Var(u64);

/// An array that [`let_in`](super::let_in) has bound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ArrayVar(u64);

#[derive(Default)]
pub(super) struct Binders {
    arrays: Vec<ArrayVar>,
    scalars: Vec<Var>,
    nodes: usize,
}

fn fresh() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    // Each notebook cell has its own counter, and terms outlive their cell.
    let this_copy = (&raw const NEXT).addr() as u64;
    (this_copy << 20).wrapping_add(NEXT.fetch_add(1, Ordering::Relaxed))
}

impl<T> Term<T> {
    pub(super) fn new(
        build: impl Fn(&mut Binders) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Self {
        Self(Child::from(Box::new(build) as Box<Build<T>>))
    }

    pub(super) fn closed(tree: T) -> Self
    where
        T: Clone + Send + Sync + 'static,
    {
        Self::new(move |_| Ok(tree.clone()))
    }

    /// The syntax tree. It fails if a variable is used outside its binder.
    pub fn build(&self) -> Result<T, Error> {
        self.build_under(&mut Binders::default())
    }

    pub(super) fn build_under(&self, binders: &mut Binders) -> Result<T, Error> {
        binders.nodes += 1;
        if binders.nodes > MAX_NODES {
            return Err(Error::InvalidTree(format!("the program has over {MAX_NODES} nodes")));
        }
        with_room(|| (self.0)(binders))
    }
}

/// A field of a node, under construction.
pub(super) trait Field<T> {
    fn field(&self, binders: &mut Binders) -> Result<T, Error>;
}

impl Field<Child<ast::Acc>> for Acc {
    /// An array computation sees no scalar variables, even inside an expression.
    fn field(&self, binders: &mut Binders) -> Result<Child<ast::Acc>, Error> {
        let outer = std::mem::take(&mut binders.scalars);
        let tree = self.build_under(binders)?;
        binders.scalars = outer;
        Ok(tree.into())
    }
}

impl Field<Child<ast::Exp>> for Exp {
    fn field(&self, binders: &mut Binders) -> Result<Child<ast::Exp>, Error> {
        self.build_under(binders).map(Child::from)
    }
}

impl Field<Child<ast::Fun>> for Fun {
    fn field(&self, binders: &mut Binders) -> Result<Child<ast::Fun>, Error> {
        self.build_under(binders).map(Child::from)
    }
}

impl Field<ast::Boundary> for ast::Boundary {
    fn field(&self, _: &mut Binders) -> Result<Self, Error> {
        Ok(self.clone())
    }
}

pub(super) fn function<const N: usize>(body: impl FnOnce([Var; N]) -> Exp) -> Fun {
    let parameters = [(); N].map(|()| Var(fresh()));
    let body = body(parameters);
    Fun::new(move |binders| {
        let outer = std::mem::replace(&mut binders.scalars, parameters.into());
        let body = ast::Fun::Body(body.field(binders)?);
        binders.scalars = outer;
        Ok((0..N).fold(body, |inner, _| ast::Fun::Lam(inner.into())))
    })
}

pub(super) fn binding<const N: usize>(
    node: fn(Child<ast::Acc>, Child<ast::Acc>) -> ast::Acc,
    bound: Acc,
    body: impl FnOnce([ArrayVar; N]) -> Acc,
) -> Acc {
    let names = [(); N].map(|()| ArrayVar(fresh()));
    let body = body(names);
    Acc::new(move |binders| {
        let bound = bound.field(binders)?;
        binders.arrays.extend(names);
        let body = body.field(binders)?;
        binders.arrays.truncate(binders.arrays.len() - N);
        Ok(node(bound, body))
    })
}

pub(super) fn apply(primitive: PrimFun, mut arguments: Vec<Exp>) -> Exp {
    let argument = if arguments.len() == 1 { arguments.remove(0) } else { tuple(arguments) };
    Exp::new(move |binders| Ok(ast::Exp::PrimApp(primitive, argument.field(binders)?)))
}

fn index_of<V: PartialEq>(variable: V, binders: &[V], problem: &str) -> Result<usize, Error> {
    let index = binders.iter().rev().position(|binder| *binder == variable);
    index.ok_or_else(|| Error::InvalidTree(problem.into()))
}

impl From<Var> for Exp {
    fn from(variable: Var) -> Self {
        let problem =
            "a parameter is used outside its function, or in an array computation inside it";
        Self::new(move |binders| index_of(variable, &binders.scalars, problem).map(ast::Exp::Var))
    }
}

impl From<ArrayVar> for Acc {
    fn from(variable: ArrayVar) -> Self {
        let problem = "an array variable is used outside its `let`";
        Self::new(move |binders| index_of(variable, &binders.arrays, problem).map(ast::Acc::Avar))
    }
}

impl<V: Into<Value>> From<V> for Exp {
    fn from(value: V) -> Self {
        Self::closed(ast::Exp::Const(value.into()))
    }
}

impl<T> From<&Term<T>> for Term<T> {
    fn from(term: &Self) -> Self {
        term.clone()
    }
}

impl<T> Clone for Term<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $primitive:ident),*) => {$(
        operators!(@left $trait $method $primitive: Exp, &Exp, Var);
        operators!(@literal $trait $method $primitive: i32, f64);
    )*};
    (@left $trait:ident $method:ident $primitive:ident: $($left:ty),*) => {$(
        impl<R: Into<Exp>> ops::$trait<R> for $left {
            type Output = Exp;
            fn $method(self, right: R) -> Exp {
                $primitive(self, right)
            }
        }
    )*};
    (@literal $trait:ident $method:ident $primitive:ident: $($left:ty),*) => {$(
        operators!(@pair $trait $method $primitive: $left, Exp);
        operators!(@pair $trait $method $primitive: $left, Var);
    )*};
    (@pair $trait:ident $method:ident $primitive:ident: $left:ty, $right:ty) => {
        impl ops::$trait<$right> for $left {
            type Output = Exp;
            fn $method(self, right: $right) -> Exp {
                $primitive(self, right)
            }
        }
    };
    (@unary $trait:ident $method:ident $primitive:ident: $($operand:ty),*) => {$(
        impl ops::$trait for $operand {
            type Output = Exp;
            fn $method(self) -> Exp {
                $primitive(self)
            }
        }
    )*};
}

operators!(Add add add, Sub sub sub, Mul mul mul, Div div divide, Rem rem rem);
operators!(BitAnd bitand bit_and, BitOr bitor bit_or, BitXor bitxor xor);
operators!(Shl shl shift_left, Shr shr shift_right);
operators!(@unary Neg neg negate: Exp, &Exp, Var);
operators!(@unary Not not not: Exp, &Exp, Var);

macro_rules! documents {
    ($($type:ty),*) => {$(
        impl $type {
            /// This as a document, whose width can be set. If the term cannot be built, the
            /// document carries the error.
            pub fn doc(&self) -> Doc {
                self.build().map_or_else(Doc::from, |tree| tree.doc())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.doc().fmt(f)
            }
        }

        display_by_doc!($type);
    )*};
}

documents!(Acc, Exp, Fun);
