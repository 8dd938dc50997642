//! Finds formulas as Jupyter does.

use std::{collections::HashSet, ops::Range};

use maud::html;

use super::{Context, mathml::LONGEST_FORMULA};
use crate::base::text::Text;

/// Goes around a formula's number, in the place of the formula.
const MARK: char = '\u{e0f0}';

/// What opens a formula, and what closes it. Markdown takes one backslash for itself.
type Delimiters = [(&'static str, &'static str); 4];
const IN_MARKDOWN: Delimiters = [("$$", "$$"), ("$", "$"), (r"\\[", r"\\]"), (r"\\(", r"\\)")];
const IN_LATEX: Delimiters = [("$$", "$$"), ("$", "$"), (r"\[", r"\]"), (r"\(", r"\)")];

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
    /// Replaces each formula in Markdown with a placeholder. None has any of the `code` in it, and
    /// none starts in one of the `addresses` of links. Both are in order.
    pub fn extract(
        text: &'a str,
        code: &[Range<usize>],
        addresses: &[Range<usize>],
    ) -> (String, Self) {
        let (mut out, mut formulas) = (String::new(), Self(Vec::new()));
        let is_in_address = |rest: &str| {
            let at = text.offset_of(rest);
            addresses
                .get(addresses.partition_point(|address| address.end <= at))
                .is_some_and(|address| address.contains(&at))
        };
        let mut at = 0;
        for range in code.iter().chain([&(text.len()..text.len())]) {
            if range.start >= at {
                formulas.take_from(&text[at..range.start], &IN_MARKDOWN, &is_in_address, &mut out);
                out += &text[range.clone()];
                at = range.end;
            }
        }
        (out, formulas)
    }

    /// Puts MathML in for the placeholders in `html`.
    pub fn insert(&self, context: Context, html: &str) -> String {
        self.replace(html, |formula| formula.to_html(context))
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

    fn take_from(
        &mut self,
        mut text: &'a str,
        delimiters: &Delimiters,
        is_literal: &dyn Fn(&str) -> bool,
        out: &mut String,
    ) {
        let formulas = &mut self.0;
        // A closer that was not found once will not be found later, so it is not searched for again.
        let mut missing = HashSet::new();
        while let Some(start) = text.find(['$', '\\']) {
            *out += &text[..start];
            text = &text[start..];
            let length = match (!is_literal(text))
                .then(|| Formula::starting(text, delimiters, &mut missing))
                .flatten()
            {
                Some(formula) => {
                    let line = &out[out.floor_char_boundary(out.len().saturating_sub(200))..];
                    let is_quoted = line
                        .rsplit('\n')
                        .next()
                        .is_some_and(|line| line.trim_start().starts_with('>'));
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
}

/// The HTML of a `text/latex` output: text with formulas in it, or one bare formula.
pub(super) fn in_text(context: Context, text: &str) -> String {
    let (mut rest, mut formulas) = (String::new(), Formulas(Vec::new()));
    formulas.take_from(text, &IN_LATEX, &|_| false, &mut rest);
    match formulas.0.is_empty() {
        true => Formula { source: text, latex: text, is_display: true, is_quoted: false }
            .to_html(context),
        false => formulas.insert(context, &html! { (rest) }.into_string()),
    }
}

impl<'a> Formula<'a> {
    fn starting(
        text: &'a str,
        delimiters: &Delimiters,
        missing: &mut HashSet<String>,
    ) -> Option<Self> {
        let (open, close) = match delimiters
            .iter()
            .copied()
            .find(|(open, _)| text.starts_with(open))
        {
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
        let is_display = open != "$" && !open.ends_with('(');
        let starts_with_digit = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        let is_two_prices = starts_with_digit(latex) && starts_with_digit(&text[source.len()..]);
        let is_formula =
            !latex.is_empty() && (is_display || !latex.contains("\n\n") && !is_two_prices);
        is_formula.then_some(Self { source, latex, is_display, is_quoted: false })
    }

    /// MathML, or the source if that cannot be made.
    fn to_html(&self, context: Context) -> String {
        let lines = self.latex.split_inclusive('\n').enumerate().map(|(number, line)| {
            if self.is_quoted && number > 0 { line.trim_start_matches(['>', ' ']) } else { line }
        });
        let latex: String = lines.collect();
        context.math.convert(&latex, self.is_display).unwrap_or_else(|cause| {
            (context.report)(&format!("a formula is shown as its source: {cause}"));
            html! { code { (self.source) } }.into_string()
        })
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
