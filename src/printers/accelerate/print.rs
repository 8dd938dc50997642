//! The layout of computations, expressions and functions.

use super::{
    ast::{Acc, Array, Boundary, Exp, Fun, PrimFun, Program, Value},
    literal::{self, builtin_constant, constructor},
};
use crate::{Error, Scope, doc::*, printers::tree::display_by_doc};

/// How many variables of each kind are in scope. The tree counts from the innermost binder, and
/// the names count from the outermost.
#[derive(Clone, Copy, Default)]
struct InScope {
    arrays: usize,
    scalars: usize,
}

trait Node {
    fn print_bare(&self, scope: InScope, doc: &mut Doc);

    /// Whether it needs parentheses as an argument.
    fn is_compound(&self) -> bool;
}

impl InScope {
    fn bare(self, node: &dyn Node) -> impl Print {
        from_fn(move |doc| node.print_bare(self, doc))
    }

    fn argument(self, node: &dyn Node) -> impl Print {
        let is_compound = node.is_compound();
        (is_compound.then_some("("), self.bare(node), is_compound.then_some(")"))
    }

    fn call(self, name: &str, arguments: &[&dyn Node], doc: &mut Doc) {
        doc.put(hang(keyword(name), sep(arguments.iter().map(|node| self.argument(*node)))));
    }

    fn prefix(self, head: impl Print, argument: &dyn Node, doc: &mut Doc) {
        doc.put((head, " ", self.argument(argument)));
    }

    fn bind(self, pattern: impl Print, count: usize, bound: &Acc, body: &Acc, doc: &mut Doc) {
        let head = (keyword("let"), " ", pattern, " ", operator("="));
        let inner = Self { arrays: self.arrays + count, ..self };
        doc.put(sep((hang(head, self.bare(bound)), (keyword("in"), " ", inner.bare(body)))));
    }
}

fn name(letter: &str, level: usize) -> impl Print {
    variable((letter, level))
}

fn print_variable(kind: &str, letter: &str, index: usize, count: usize, doc: &mut Doc) {
    if index < count {
        doc.put(name(letter, count - 1 - index));
    } else {
        doc.fail(Error::InvalidTree(format!(
            "{kind} variable {index} is out of scope: the binders here number {count}"
        )));
    }
}

fn builtin(name: &str) -> impl Print {
    scoped(Scope::BuiltinFunction, name)
}

impl Node for Acc {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        let scope = InScope { scalars: 0, ..scope };
        let next = scope.arrays;
        let mut call = |name, arguments: &[&dyn Node]| scope.call(name, arguments, doc);
        match self {
            Self::Let(bound, body) => scope.bind(name("a", next), 1, bound, body, doc),
            Self::Let2(bound, body) => {
                let pattern = parens((name("a", next), ", ", name("a", next + 1)));
                scope.bind(pattern, 2, bound, body, doc);
            }
            Self::Avar(index) => print_variable("array", "a", *index, scope.arrays, doc),
            Self::Index(a, e) => {
                doc.put(sep((scope.argument(a), operator("!"), scope.argument(e))))
            }
            Self::Use(array) => call("use", &[array]),
            Self::Unit(e) => call("unit", &[e]),
            Self::Generate(e, f) => call("generate", &[e, f]),
            Self::Reshape(e, a) => call("reshape", &[e, a]),
            Self::Replicate(e, a) => call("replicate", &[e, a]),
            Self::Map(f, a) => call("map", &[f, a]),
            Self::ZipWith(f, a, b) => call("zipWith", &[f, a, b]),
            Self::Fold(f, e, a) => call("fold", &[f, e, a]),
            Self::Fold1(f, a) => call("fold1", &[f, a]),
            Self::FoldSeg(f, e, a, b) => call("foldSeg", &[f, e, a, b]),
            Self::Fold1Seg(f, a, b) => call("fold1Seg", &[f, a, b]),
            Self::Scanl(f, e, a) => call("scanl", &[f, e, a]),
            Self::ScanlPrime(f, e, a) => call("scanl'", &[f, e, a]),
            Self::Scanl1(f, a) => call("scanl1", &[f, a]),
            Self::Scanr(f, e, a) => call("scanr", &[f, e, a]),
            Self::ScanrPrime(f, e, a) => call("scanr'", &[f, e, a]),
            Self::Scanr1(f, a) => call("scanr1", &[f, a]),
            Self::Permute(f, a, g, b) => call("permute", &[f, a, g, b]),
            Self::Backpermute(e, f, a) => call("backpermute", &[e, f, a]),
            Self::Stencil(f, p, a) => call("stencil", &[f, p, a]),
            Self::Stencil2(f, p, a, q, b) => call("stencil2", &[f, p, a, q, b]),
        }
    }

    fn is_compound(&self) -> bool {
        !matches!(self, Self::Avar(_))
    }
}

impl Node for Exp {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        match self {
            Self::Var(index) => print_variable("scalar", "x", *index, scope.scalars, doc),
            Self::Const(value) => doc.put(value),
            Self::PrimConst(constant) => doc.put(builtin_constant(constant.spelling())),
            Self::Tuple(parts) if parts.len() < 2 => doc.fail(literal::short_tuple(parts.len())),
            Self::Tuple(parts) => doc.put(list("(", parts.iter().map(|e| scope.bare(e)), ")")),
            Self::Prj(index, e) => scope.prefix(number(index), e, doc),
            Self::IndexNil => doc.put((builtin("index"), " ", constructor("Z"))),
            Self::IndexCons(tail, head) => {
                let pair = (scope.argument(tail), " ", operator(":."), " ", scope.argument(head));
                doc.put((builtin("index"), " ", parens(pair)));
            }
            Self::IndexHead(e) => scope.prefix(builtin("indexHead"), e, doc),
            Self::IndexTail(e) => scope.prefix(builtin("indexTail"), e, doc),
            Self::Cond(condition, yes, no) => {
                let branches = parens((scope.bare(yes), ", ", scope.bare(no)));
                doc.put(sep(((scope.argument(condition), " ", operator("?")), branches)));
            }
            Self::PrimApp(primitive, e) => scope.prefix(primitive, e, doc),
            Self::IndexScalar(a, e) => {
                doc.put(cat((scope.argument(a), operator("!"), scope.argument(e))));
            }
            Self::Shape(a) => scope.prefix(builtin("shape"), a, doc),
            Self::Size(a) => scope.prefix(builtin("size"), a, doc),
        }
    }

    fn is_compound(&self) -> bool {
        match self {
            Self::Var(_) | Self::PrimConst(_) | Self::Tuple(_) => false,
            Self::Const(value) => value.is_compound(),
            _ => true,
        }
    }
}

impl Print for PrimFun {
    fn print(&self, doc: &mut Doc) {
        let is_word = self.spelling().starts_with(char::is_alphabetic);
        let scope = if is_word { Scope::BuiltinFunction } else { Scope::Operator };
        doc.put(scoped(scope, self.spelling()));
    }
}

impl Node for Fun {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        let (mut rest, mut scalars) = (self, 0);
        let body = loop {
            match rest {
                Self::Lam(inner) => (rest, scalars) = (inner, scalars + 1),
                Self::Body(body) => break body,
            }
        };
        let parameters = join((0..scalars).map(|level| name("x", level)), " ");
        let body = InScope { scalars, ..scope }.bare(body);
        doc.put((operator("\\"), parameters, " ", operator("->"), " ", body));
    }

    fn is_compound(&self) -> bool {
        true
    }
}

impl Node for Boundary {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        match self {
            Self::Clamp => doc.put(constructor("Clamp")),
            Self::Mirror => doc.put(constructor("Mirror")),
            Self::Wrap => doc.put(constructor("Wrap")),
            Self::Constant(value) => scope.prefix(constructor("Constant"), value, doc),
        }
    }

    fn is_compound(&self) -> bool {
        matches!(self, Self::Constant(_))
    }
}

impl Node for Array {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        let shape = Value::Shape(self.shape.clone());
        doc.put(hang(constructor("Array"), sep((scope.argument(&shape), literal::data(self)))));
    }

    fn is_compound(&self) -> bool {
        true
    }
}

impl Node for Value {
    fn print_bare(&self, _: InScope, doc: &mut Doc) {
        doc.put(self);
    }

    fn is_compound(&self) -> bool {
        literal::is_compound(self)
    }
}

impl Node for Program {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        match self {
            Self::Acc(acc) => acc.print_bare(scope, doc),
            Self::Exp(exp) => exp.print_bare(scope, doc),
            Self::Fun(fun) => fun.print_bare(scope, doc),
        }
    }

    fn is_compound(&self) -> bool {
        true
    }
}

impl<T: Node> Node for crate::printers::tree::Child<T> {
    fn print_bare(&self, scope: InScope, doc: &mut Doc) {
        (**self).print_bare(scope, doc);
    }

    fn is_compound(&self) -> bool {
        (**self).is_compound()
    }
}

macro_rules! whole_documents {
    ($($type:ty),*) => {$(
        impl $type {
            /// This as a document, whose width can be set. If the tree is malformed, the
            /// document carries the error.
            pub fn doc(&self) -> Doc {
                Doc::of(InScope::default().bare(self)).language("accelerate")
            }
        }
        display_by_doc!($type);
    )*};
}

whole_documents!(Program, Acc, Exp, Fun, Boundary, Array, Value);
