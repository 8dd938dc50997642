//! The primitives, each listed once: its tag, its spelling and its function in the builder.

#[cfg(feature = "serde")]
use serde::{Deserialize, Serialize};

macro_rules! spelled {
    ($(#[$meta:meta])* $name:ident { $($tag:ident $spelling:literal)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
        pub enum $name {
            $(#[doc = concat!("`", $spelling, "`")] $tag,)*
        }

        impl $name {
            /// How it is printed.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$tag => $spelling,)*
                }
            }
        }
    };
}

macro_rules! primitives {
    (
        constants { $($constant:ident $constant_spelling:literal $constant_function:ident,)* }
        functions { $($tag:ident $spelling:literal $function:ident($($argument:ident),+),)* }
    ) => {
        spelled! {
            /// A primitive constant.
            PrimConst { $($constant $constant_spelling)* }
        }
        spelled! {
            /// A primitive function.
            PrimFun { $($tag $spelling)* }
        }

        pub(super) mod functions {
            use super::{PrimConst, PrimFun};
            use crate::accelerate::{Exp, ast, builder::apply};

            $(
                #[doc = concat!("The constant `", $constant_spelling, "`.")]
                pub fn $constant_function() -> Exp {
                    Exp::closed(ast::Exp::PrimConst(PrimConst::$constant))
                }
            )*
            $(
                #[doc = concat!("The primitive `", $spelling, "`.")]
                pub fn $function($($argument: impl Into<Exp>),+) -> Exp {
                    apply(PrimFun::$tag, vec![$($argument.into()),+])
                }
            )*
        }
    };
}

primitives! {
    constants {
        PrimMinBound "minBound" min_bound,
        PrimMaxBound "maxBound" max_bound,
        PrimPi "pi" pi,
    }
    functions {
        PrimAdd "(+)" add(a, b),
        PrimSub "(-)" sub(a, b),
        PrimMul "(*)" mul(a, b),
        PrimNeg "negate" negate(a),
        PrimAbs "abs" abs(a),
        PrimSig "signum" signum(a),
        PrimQuot "quot" quot(a, b),
        PrimRem "rem" rem(a, b),
        PrimIDiv "div" div(a, b),
        PrimMod "mod" modulo(a, b),
        PrimBAnd "(.&.)" bit_and(a, b),
        PrimBOr "(.|.)" bit_or(a, b),
        PrimBXor "xor" xor(a, b),
        PrimBNot "complement" complement(a),
        PrimBShiftL "shiftL" shift_left(a, b),
        PrimBShiftR "shiftR" shift_right(a, b),
        PrimBRotateL "rotateL" rotate_left(a, b),
        PrimBRotateR "rotateR" rotate_right(a, b),
        PrimFDiv "(/)" divide(a, b),
        PrimRecip "recip" recip(a),
        PrimSin "sin" sin(a),
        PrimCos "cos" cos(a),
        PrimTan "tan" tan(a),
        PrimAsin "asin" asin(a),
        PrimAcos "acos" acos(a),
        PrimAtan "atan" atan(a),
        PrimAsinh "asinh" asinh(a),
        PrimAcosh "acosh" acosh(a),
        PrimAtanh "atanh" atanh(a),
        PrimExpFloating "exp" exp(a),
        PrimSqrt "sqrt" sqrt(a),
        PrimLog "log" log(a),
        PrimFPow "(**)" pow(a, b),
        PrimLogBase "logBase" log_base(a, b),
        PrimAtan2 "atan2" atan2(a, b),
        PrimLt "(<*)" lt(a, b),
        PrimGt "(>*)" gt(a, b),
        PrimLtEq "(<=*)" le(a, b),
        PrimGtEq "(>=*)" ge(a, b),
        PrimEq "(==*)" eq(a, b),
        PrimNEq "(/=*)" ne(a, b),
        PrimMax "max" max(a, b),
        PrimMin "min" min(a, b),
        PrimLAnd "&&*" and(a, b),
        PrimLOr "||*" or(a, b),
        PrimLNot "not" not(a),
        PrimOrd "ord" ord(a),
        PrimChr "chr" chr(a),
        PrimRoundFloatInt "round" round(a),
        PrimTruncFloatInt "trunc" trunc(a),
        PrimIntFloat "intFloat" int_float(a),
        PrimBoolToInt "boolToInt" bool_to_int(a),
    }
}
