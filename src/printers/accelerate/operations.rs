//! The builder's array operations and scalar forms, with their arguments in Accelerate's order.

use super::{
    Acc, Array, ArrayVar, Boundary, Exp, Fun, Var, ast,
    builder::{Field, binding, function},
};

/// A function of one parameter.
pub fn lambda<R: Into<Exp>>(body: impl FnOnce(Var) -> R) -> Fun {
    function(|[x]| body(x).into())
}

/// A function of two parameters.
pub fn lambda2<R: Into<Exp>>(body: impl FnOnce(Var, Var) -> R) -> Fun {
    function(|[x, y]| body(x, y).into())
}

/// Names an array, so that `body` can use it more than once.
pub fn let_in<R: Into<Acc>>(bound: impl Into<Acc>, body: impl FnOnce(ArrayVar) -> R) -> Acc {
    binding(ast::Acc::Let, bound.into(), |[a]| body(a).into())
}

/// Names both arrays of a pair, such as [`scanl_prime`] gives.
pub fn let2_in<R: Into<Acc>>(
    bound: impl Into<Acc>,
    body: impl FnOnce(ArrayVar, ArrayVar) -> R,
) -> Acc {
    binding(ast::Acc::Let2, bound.into(), |[a, b]| body(a, b).into())
}

/// Brings an array into a computation.
pub fn use_array(array: Array) -> Acc {
    Acc::closed(ast::Acc::Use(array))
}

/// Brings in an array of one dimension.
pub fn use_vector(elements: impl IntoIterator<Item: ast::Scalar>) -> Acc {
    let array = Array::new(&[], elements);
    use_array(Array { shape: vec![array.data.len() as i64], ..array })
}

/// A tuple of at least two components.
pub fn tuple(components: impl IntoIterator<Item: Into<Exp>>) -> Exp {
    let components: Vec<Exp> = components.into_iter().map(Into::into).collect();
    Exp::new(move |binders| {
        let trees = components.iter().map(|component| component.build_under(binders));
        Ok(ast::Exp::Tuple(trees.collect::<Result<Vec<_>, _>>()?.into()))
    })
}

/// A component of a tuple, counted from the right.
pub fn project(index: usize, tuple: impl Into<Exp>) -> Exp {
    let tuple = tuple.into();
    Exp::new(move |binders| Ok(ast::Exp::Prj(index, tuple.field(binders)?)))
}

/// An index with these coordinates, outermost first.
pub fn index(coordinates: impl IntoIterator<Item: Into<Exp>>) -> Exp {
    coordinates.into_iter().fold(index_nil(), index_cons)
}

/// The index of no dimensions.
pub fn index_nil() -> Exp {
    Exp::closed(ast::Exp::IndexNil)
}

/// Declares functions that build one node each. A parameter is an `Acc`, an `Exp`, a `Boundary`,
/// or a closure of one or two variables whose result type is named in brackets.
macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident($($field:ident: $kind:ident $([$result:ident])?),*) -> $term:ident::$node:ident;)*) => {$(
        $(#[$doc])*
        pub fn $name<$($($result: Into<Exp>,)?)*>($($field: operations!(@type $kind $($result)?)),*) -> $term {
            $(let $field = operations!(@term $kind $field);)*
            $term::new(move |binders| Ok(ast::$term::$node($($field.field(binders)?),*)))
        }
    )*};
    (@type Fn1 $result:ident) => { impl FnOnce(Var) -> $result };
    (@type Fn2 $result:ident) => { impl FnOnce(Var, Var) -> $result };
    (@type $kind:ident) => { impl Into<$kind> };
    (@term Fn1 $field:ident) => { lambda($field) };
    (@term Fn2 $field:ident) => { lambda2($field) };
    (@term $kind:ident $field:ident) => { Into::<$kind>::into($field) };
}

operations! {
    /// An array of one element.
    unit(element: Exp) -> Acc::Unit;
    /// An array whose elements are a function of their index.
    generate(shape: Exp, element: Fn1[R]) -> Acc::Generate;
    /// The same elements in another shape.
    reshape(shape: Exp, array: Acc) -> Acc::Reshape;
    /// Copies an array along new dimensions.
    replicate(slice: Exp, array: Acc) -> Acc::Replicate;
    /// A slice of an array: `array ! slice`.
    slice(array: Acc, slice: Exp) -> Acc::Index;
    /// Applies a function to each element.
    map(f: Fn1[R], array: Acc) -> Acc::Map;
    /// Combines two arrays element by element.
    zip_with(f: Fn2[R], left: Acc, right: Acc) -> Acc::ZipWith;
    /// Reduces the innermost dimension.
    fold(f: Fn2[R], initial: Exp, array: Acc) -> Acc::Fold;
    /// [`fold`] with no initial value.
    fold1(f: Fn2[R], array: Acc) -> Acc::Fold1;
    /// Reduces each segment.
    fold_seg(f: Fn2[R], initial: Exp, array: Acc, segments: Acc) -> Acc::FoldSeg;
    /// [`fold_seg`] with no initial value.
    fold1_seg(f: Fn2[R], array: Acc, segments: Acc) -> Acc::Fold1Seg;
    /// The running results of a reduction from the left.
    scanl(f: Fn2[R], initial: Exp, array: Acc) -> Acc::Scanl;
    /// `scanl'`: a pair of the running results and the total.
    scanl_prime(f: Fn2[R], initial: Exp, array: Acc) -> Acc::ScanlPrime;
    /// [`scanl`] with no initial value.
    scanl1(f: Fn2[R], array: Acc) -> Acc::Scanl1;
    /// The running results of a reduction from the right.
    scanr(f: Fn2[R], initial: Exp, array: Acc) -> Acc::Scanr;
    /// `scanr'`: a pair of the running results and the total.
    scanr_prime(f: Fn2[R], initial: Exp, array: Acc) -> Acc::ScanrPrime;
    /// [`scanr`] with no initial value.
    scanr1(f: Fn2[R], array: Acc) -> Acc::Scanr1;
    /// Sends each element to an index, combining those that meet.
    permute(combine: Fn2[R], defaults: Acc, target: Fn1[S], array: Acc) -> Acc::Permute;
    /// Fetches each element from an index.
    backpermute(shape: Exp, source: Fn1[R], array: Acc) -> Acc::Backpermute;
    /// Applies a function to each element's neighbourhood.
    stencil(f: Fn1[R], boundary: Boundary, array: Acc) -> Acc::Stencil;
    /// [`stencil`] over two arrays.
    stencil2(f: Fn2[R], left_edge: Boundary, left: Acc, right_edge: Boundary, right: Acc) -> Acc::Stencil2;

    /// Adds an innermost dimension to an index.
    index_cons(tail: Exp, head: Exp) -> Exp::IndexCons;
    /// An index's innermost coordinate.
    index_head(index: Exp) -> Exp::IndexHead;
    /// An index without its innermost coordinate.
    index_tail(index: Exp) -> Exp::IndexTail;
    /// `condition ? (yes, no)`.
    cond(condition: Exp, yes: Exp, no: Exp) -> Exp::Cond;
    /// One element of an array: `array!index`.
    at(array: Acc, index: Exp) -> Exp::IndexScalar;
    /// An array's shape.
    shape(array: Acc) -> Exp::Shape;
    /// An array's number of elements.
    size(array: Acc) -> Exp::Size;
}
