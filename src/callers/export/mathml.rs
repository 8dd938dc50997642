//! LaTeX to MathML. `math-core` writes only what browsers draw, where KaTeX's MathML loses rules,
//! fonts and alignment in Chromium.

use std::{
    cell::{LazyCell, RefCell},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::LazyLock,
};

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex::Regex;

use crate::base::text::Text;

/// The converter recurses, and a real formula is nowhere near this long.
pub(super) const LONGEST_FORMULA: usize = 20_000;

/// Holds the deepest such formula, even unoptimised. Only what is used takes memory.
const STACK_BYTES: usize = 1 << 30;

/// What MathJax has and the converter lacks. Jupyter numbers no equation, so a label has no use.
const MACROS: [(&str, &str); 3] =
    [("mbox", r"\text{#1}"), ("tag", r"\qquad\text{(#1)}"), ("label", r"\vphantom{\text{#1}}")];

/// Where MathJax differs in a way that no macro can make up for.
static REWRITES: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    [
        (
            r"\\(?:re)?newcommand\*?\s*\{?(\\[a-zA-Z]+)\}?",
            r"\providecommand{$1}{}\renewcommand{$1}",
        ),
        (r"\\DeclareMathOperator(\*?)\{(\\\w+)\}\{([^{}]*)\}", r"\def$2{\operatorname$1{$3}}"),
        (r"(\\begin|\\end)\{(align|equation|gather|multline)\}", "$1{$2*}"),
        (r"\\begin\{eqnarray\*?\}", r"\begin{darray}{rcl}"),
        (r"\\end\{eqnarray\*?\}", r"\end{darray}"),
    ]
    .map(|(from, to)| (Regex::new(from).expect("the pattern is valid"), to))
});

/// Keeps a notebook's macros from one formula to the next.
pub(super) struct Converter(LazyCell<RefCell<LatexToMathML>>);

impl Converter {
    pub fn new() -> Self {
        Self(LazyCell::new(|| {
            let config = MathCoreConfig { global_group: true, ..<_>::default() };
            let macros = MACROS.map(|(name, body)| (name.into(), body.into()));
            LatexToMathML::new(config, macros.into()).expect("the macros are valid").into()
        }))
    }

    pub fn convert(&self, latex: &str, is_display: bool) -> Result<String, String> {
        if latex.len() > LONGEST_FORMULA {
            return Err("it is too long".into());
        }
        let latex = REWRITES.iter().fold(without_inner_dollars(latex), |latex, (from, to)| {
            from.replace_all(&latex, *to).into()
        });
        // The converter drops a line break that is in no environment.
        let is_broken = latex.contains(r"\\") && !latex.has_any(&[r"\begin", r"\substack"]);
        let latex =
            if is_broken { format!(r"\begin{{gathered}}{latex}\end{{gathered}}") } else { latex };
        let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
        let convert = AssertUnwindSafe(|| {
            let converted = self.0.borrow_mut().convert_with_global_state(&latex, display);
            converted.map(|converted| converted.mathml).map_err(|error| error.to_string())
        });
        // One odd formula must not cost the whole page.
        stacker::grow(STACK_BYTES, || catch_unwind(convert))
            .unwrap_or_else(|_| Err("the converter failed".into()))
    }
}

/// `\text{if $x$ is odd}` as `\text{if }x\text{ is odd}`.
fn without_inner_dollars(latex: &str) -> String {
    let (mut out, mut is_inside) = (String::new(), false);
    for c in latex.chars() {
        if c == '$' && !out.ends_with('\\') {
            out += if is_inside { r"\text{" } else { "}" };
            is_inside = !is_inside;
        } else {
            out.push(c);
        }
    }
    out
}
