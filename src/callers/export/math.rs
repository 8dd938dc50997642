//! LaTeX, found as Jupyter finds it, and turned into MathML.

use std::{collections::HashSet, ops::Range, sync::LazyLock};

use maud::html;
use pulldown_latex::{Parser, RenderConfig, Storage, config::DisplayMode, push_mathml};
use regex::Regex;

/// Goes around a formula's number, in the place of the formula.
const MARK: char = '\u{e0f0}';

/// The converter recurses, and a real formula is nowhere near this long.
const LONGEST_FORMULA: usize = 20_000;

pub(super) struct Formulas<'a>(Vec<Formula<'a>>);

struct Formula<'a> {
    /// With its delimiters.
    source: &'a str,
    latex: &'a str,
    is_display: bool,
    /// Whether its later lines start with Markdown's `>`.
    is_quoted: bool,
}

impl<'a> Formulas<'a> {
    /// Replaces each formula in `text` with a placeholder, except in the ordered `literal` ranges.
    pub fn extract(text: &'a str, literal: impl Iterator<Item = Range<usize>>) -> (String, Self) {
        let (mut out, mut formulas) = (String::new(), Vec::new());
        let mut at = 0;
        for range in literal.chain(std::iter::once(text.len()..text.len())) {
            if range.start >= at {
                extract_from(&text[at..range.start], &mut out, &mut formulas);
                out += &text[range.clone()];
                at = range.end;
            }
        }
        (out, Self(formulas))
    }

    /// Puts MathML in for the placeholders in `html`.
    pub fn insert(&self, html: &str) -> String {
        self.replace(html, Formula::to_html)
    }

    /// Puts the formulas back as they were written.
    pub fn restore(&self, text: &str) -> String {
        self.replace(text, |formula| formula.source.into())
    }

    fn replace(&self, text: &str, with: impl Fn(&Formula<'a>) -> String) -> String {
        let parts = text.split(MARK).enumerate().map(|(index, part)| {
            let formula = part
                .parse()
                .ok()
                .filter(|_| index % 2 == 1)
                .and_then(|number: usize| self.0.get(number));
            formula.map_or_else(|| part.into(), &with)
        });
        parts.collect()
    }
}

fn extract_from<'a>(mut text: &'a str, out: &mut String, formulas: &mut Vec<Formula<'a>>) {
    // A closer that was not found once will not be found later, so it is not searched for again.
    let mut missing = HashSet::new();
    while let Some(start) = text.find(['$', '\\']) {
        *out += &text[..start];
        text = &text[start..];
        let length = match Formula::starting(text, &mut missing) {
            Some(formula) => {
                let line = &out[out.floor_char_boundary(out.len().saturating_sub(200))..];
                let is_quoted =
                    line.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('>'));
                *out += &format!("{MARK}{}{MARK}", formulas.len());
                formulas.push(Formula { is_quoted, ..formula });
                formulas[formulas.len() - 1].source.len()
            }
            None => {
                let length = if text.starts_with("\\$") { 2 } else { 1 };
                *out += &text[..length];
                length
            }
        };
        text = &text[length..];
    }
    *out += text;
}

/// The HTML of a `text/latex` output: text with formulas in it, or one bare formula.
pub(super) fn in_text(text: &str) -> String {
    let (rest, formulas) = Formulas::extract(text, std::iter::empty());
    match formulas.0.is_empty() {
        true => Formula { source: text, latex: text, is_display: true, is_quoted: false }.to_html(),
        false => formulas.insert(&html! { (rest) }.0),
    }
}

impl<'a> Formula<'a> {
    fn starting(text: &'a str, missing: &mut HashSet<String>) -> Option<Self> {
        let delimiters = [("$$", "$$"), ("$", "$"), (r"\\[", r"\\]"), (r"\\(", r"\\)")];
        let (open, close) = match delimiters.into_iter().find(|(open, _)| text.starts_with(open)) {
            Some((open, close)) => (open, close.to_owned()),
            None => {
                let rest = text.strip_prefix(r"\begin{")?;
                (
                    "",
                    format!(r"\end{{{}}}", rest[..rest.floor_char_boundary(30)].split_once('}')?.0),
                )
            }
        };
        if missing.contains(&close) {
            return None;
        }
        let body = &text[open.len()..];
        let body = &body[..body.floor_char_boundary(LONGEST_FORMULA)];
        let Some(end) = find_closer(body, &close) else {
            missing.extend((body.len() + open.len() == text.len()).then_some(close));
            return None;
        };
        let source = &text[..open.len() + end + close.len()];
        let latex = if open.is_empty() { source } else { &body[..end] };
        let is_display = open != "$" && open != r"\\(";
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let is_two_prices = starts_with_digit(latex) && starts_with_digit(&text[source.len()..]);
        let is_formula =
            !latex.is_empty() && (is_display || !latex.contains("\n\n") && !is_two_prices);
        is_formula.then_some(Self { source, latex, is_display, is_quoted: false })
    }

    /// MathML, or the source if that cannot be made.
    fn to_html(&self) -> String {
        let lines = self.latex.split_inclusive('\n').enumerate().map(|(number, line)| {
            if self.is_quoted && number > 0 { line.trim_start_matches(['>', ' ']) } else { line }
        });
        let latex: String = lines.collect();
        let mathml = to_mathml(&latex, self.is_display)
            .or_else(|| to_mathml(&simplify(&latex), self.is_display));
        mathml.unwrap_or_else(|| html! { code { (self.source) } }.0)
    }
}

/// Where `close` first stands outside braces, since `\text{if $x$}` has dollars of its own.
fn find_closer(body: &str, close: &str) -> Option<usize> {
    let (mut depth, mut is_escaped) = (0, false);
    let outside_braces = body.char_indices().find(|&(at, c)| {
        let was_escaped = std::mem::take(&mut is_escaped);
        match c {
            _ if was_escaped => {}
            _ if depth <= 0 && body[at..].starts_with(close) => return true,
            '\\' => is_escaped = true,
            '{' => depth += 1,
            '}' => depth -= 1,
            _ => {}
        }
        false
    });
    outside_braces.map(|(at, _)| at)
}

fn to_mathml(latex: &str, is_display: bool) -> Option<String> {
    let convert = || {
        let storage = Storage::new();
        let events = Parser::new(latex, &storage).collect::<Result<Vec<_>, _>>().ok()?;
        let display_mode = if is_display { DisplayMode::Block } else { DisplayMode::Inline };
        let config = RenderConfig { display_mode, ..RenderConfig::default() };
        let mut mathml = String::new();
        push_mathml(&mut mathml, events.into_iter().map(Ok::<_, std::fmt::Error>), config).ok()?;
        Some(mathml)
    };
    // One odd formula must not cost the whole page.
    let guarded = || stacker::grow(64 << 20, || std::panic::catch_unwind(convert));
    (latex.len() <= LONGEST_FORMULA).then(guarded)?.ok()?
}

/// Rewrites what MathJax takes and our converter does not.
fn simplify(latex: &str) -> String {
    static REWRITES: LazyLock<[(Regex, &str); 6]> = LazyLock::new(|| {
        [
            (r"\\label\{[^}]*\}", ""),
            (r"\\tag\{([^}]*)\}", r"\qquad\text{($1)}"),
            (r"\\mbox\b", r"\text"),
            (r"\{eqnarray\*?\}", "{align*}"),
            (r"(\\newcommand\{\\\w+\})\{", "$1[0]{"),
            (r"\{([^{}]*)\\over\b([^{}]*)\}", r"{\frac{$1}{$2}}"),
        ]
        .map(|(from, to)| (Regex::new(from).expect("the pattern is valid"), to))
    });
    REWRITES.iter().fold(latex.into(), |latex, (from, to)| from.replace_all(&latex, *to).into())
}
