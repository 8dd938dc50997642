//! Finds functions by their first lines, and by how their bodies end.

use std::ops::Range;

use super::{Lexicon, Text};

#[derive(Clone)]
pub(crate) struct Function {
    /// Without a sigil, quotes or escapes.
    pub name: String,
    /// Whole lines, from any that lead up to the header.
    pub bytes: Range<usize>,
    /// The same lines, counted from 0.
    pub lines: Range<usize>,
    /// The bytes of the lines of its signature.
    pub header: Range<usize>,
    /// False if the text stops, or another function starts, before its end.
    pub is_complete: bool,
    /// Whether the number in its name may change.
    pub is_numbered: bool,
    pub kind: FunctionKind,
}

impl Function {
    /// One that so far has only its `header`, which is on the `line` with this index.
    pub fn at(name: String, header: Range<usize>, line: usize) -> Self {
        let (bytes, lines, kind) = (header.clone(), line..line + 1, FunctionKind::Code);
        Self { name, bytes, lines, header, is_complete: true, is_numbered: false, kind }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum FunctionKind {
    Code,
    /// The value of this symbol, which is a part of the meaning of whatever names it.
    Value(String),
    /// A part of the function of this name.
    PartOf(String),
    /// Another form of the function before it.
    Copy,
}

/// The rules by which a language's functions are found.
pub(crate) struct Functions {
    pub lexicon: &'static Lexicon,
    /// The name of the function that a line opens. The line has no indentation, and the second
    /// text goes on from it to the end.
    pub header: for<'a> fn(&'a str, &'a str) -> Option<&'a str>,
    /// Whether a line right above a header belongs to it, as a decorator does.
    pub leads: fn(&str) -> bool,
    pub extent: Extent,
    /// Whether a header may have no body, with no `;` to say so.
    pub may_declare: bool,
}

/// Where a function ends.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    /// At the `}` that closes it. No other brace spans lines, unless it is indented.
    Brace,
    /// Where these brackets balance, for text whose indentation cannot be trusted.
    Balanced([u8; 2]),
    /// Before a line that is indented no further than the header, outside `"""` strings.
    Indented,
    /// At a line of this kind, which has no indentation.
    Through(fn(&str) -> bool),
}

/// What a line means for the function that is being read.
#[derive(PartialEq)]
enum Verdict {
    Inside,
    Last,
    After,
    /// There is no body.
    Declaration,
}

struct Reading {
    function: Function,
    indent: usize,
    has_body: bool,
    depth: isize,
    /// How many parentheses of the signature are open.
    parentheses: isize,
    /// An offset up to which every brace has been counted, and the depth there.
    counted: (usize, isize),
}

impl Functions {
    pub const fn new(
        lexicon: &'static Lexicon,
        header: for<'a> fn(&'a str, &'a str) -> Option<&'a str>,
        extent: Extent,
    ) -> Self {
        Self { lexicon, header, leads: |_| false, extent, may_declare: false }
    }

    pub fn find(&self, text: &str) -> Vec<Function> {
        let mut found = Vec::new();
        let mut reading: Option<Reading> = None;
        // The byte and the line at which a run of leading lines began.
        let mut lead = None;
        for (number, line) in text.whole_lines().enumerate() {
            let start = text.offset_of(line);
            let end = start + line.len();
            // Nearly every line is the inside of a function, so that case comes first.
            if let (Some(current), Extent::Brace, [b' ', .., last, b'\n']) =
                (&mut reading, self.extent, line.as_bytes())
                && current.has_body
                && current.indent == 0
                && !matches!(last, b'{' | b'}' | b'\r')
            {
                (current.function.bytes.end, current.function.lines.end) = (end, number + 1);
                continue;
            }
            let (trimmed, indent) = (line.trimmed(), line.indentation());
            let is_nested = reading.as_ref().is_some_and(|r| r.has_body && indent > r.indent);
            let name = if is_nested { None } else { (self.header)(trimmed, &text[start..]) };
            if let Some(name) = name {
                found.extend(self.interrupt(reading.take()));
                let (first, first_line) = lead.unwrap_or((start, number));
                let function = Function {
                    bytes: first..first,
                    lines: first_line..first_line,
                    ..Function::at(bare_name(name), start..start, number)
                };
                reading = Some(Reading {
                    function,
                    indent,
                    has_body: false,
                    depth: 0,
                    parentheses: 0,
                    counted: (start, 0),
                });
            }
            if let Some(current) = &mut reading {
                if !current.has_body {
                    current.function.header.end = end;
                }
                let is_dedented = name.is_none() && indent <= current.indent;
                // A line that was passed over above may have had a brace before a comment.
                if matches!(self.extent, Extent::Brace)
                    && current.has_body
                    && !is_dedented
                    && current.depth <= 1
                    && trimmed.starts_with('}')
                {
                    let (from, depth) = current.counted;
                    let changes = text[from..start]
                        .whole_lines()
                        .map(|line| self.lexicon.depth_change(line, *b"{}"));
                    current.depth = depth + changes.sum::<isize>();
                    current.counted = (start, current.depth);
                }
                let verdict = self.judge(current, trimmed, is_dedented);
                if matches!(verdict, Verdict::Inside | Verdict::Last) && !trimmed.is_empty() {
                    (current.function.bytes.end, current.function.lines.end) = (end, number + 1);
                }
                if verdict != Verdict::Inside
                    && let Some(ended) = reading.take().filter(|_| verdict != Verdict::Declaration)
                {
                    found.push(ended.function);
                }
            }
            let leads = reading.is_none() && (self.leads)(trimmed);
            lead = leads.then(|| lead.unwrap_or((start, number)));
        }
        found.extend(self.interrupt(reading));
        found
    }

    fn interrupt(&self, reading: Option<Reading>) -> Option<Function> {
        let is_complete = matches!(self.extent, Extent::Indented);
        Some(Function { is_complete, ..reading.filter(|reading| reading.has_body)?.function })
    }

    fn judge(&self, reading: &mut Reading, line: &str, is_dedented: bool) -> Verdict {
        let last_if = |is_last| if is_last { Verdict::Last } else { Verdict::Inside };
        let brackets = match self.extent {
            Extent::Through(is_last) => {
                reading.has_body = true;
                return last_if(is_last(line));
            }
            Extent::Indented => {
                reading.has_body = true;
                let is_in_string = reading.depth % 2 == 1;
                let mut rest = line;
                while let Some((_, after)) = rest.cut("\"\"\"") {
                    (reading.depth, rest) = (reading.depth + 1, after);
                }
                let goes_on = is_in_string || line.is_empty() || line.starts_with_any(&["#", ")"]);
                return if is_dedented && !goes_on { Verdict::After } else { Verdict::Inside };
            }
            Extent::Brace if reading.has_body && is_dedented && line.starts_with('}') => {
                return Verdict::Last;
            }
            Extent::Brace => *b"{}",
            Extent::Balanced(brackets) => brackets,
        };
        reading.depth += self.lexicon.depth_change(line, brackets);
        if reading.has_body || brackets == *b"()" {
            reading.has_body = true;
            return last_if(reading.depth <= 0);
        }

        // The signature is still going on. An attribute's braces have no space inside them.
        let code = self.lexicon.code(line);
        let has_strayed = self.may_declare
            && reading.parentheses <= 0
            && (line.is_empty()
                || is_dedented && !line.starts_with_any(&["(", ")", "{", ".", "->"]));
        if has_strayed || code.ends_with(';') && reading.depth <= 0 {
            return Verdict::Declaration;
        }
        reading.parentheses += self.lexicon.depth_change(line, *b"()");
        reading.has_body = reading.depth > 0;
        let is_closed =
            code.ends_with_any(&[" }", ") {}"]) || !self.may_declare && code.ends_with('}');
        last_if(!reading.has_body && reading.parentheses <= 0 && is_closed)
    }
}

/// A symbol without its sigil or quotes. In quotes, `\C3` is a byte.
pub(crate) fn bare_name(symbol: &str) -> String {
    let symbol = symbol.trim_start_matches(['@', '%']);
    let Some(quoted) = symbol.strip_prefix('"') else { return symbol.into() };
    let (mut rest, mut bytes) = (quoted.strip_suffix('"').unwrap_or(quoted), Vec::new());
    while let Some((before, escape)) = rest.cut("\\") {
        let byte = escape.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.extend_from_slice(before.as_bytes());
        bytes.push(byte.unwrap_or(b'\\'));
        rest = &escape[if byte.is_some() { 2 } else { usize::from(escape.starts_with('\\')) }..];
    }
    bytes.extend_from_slice(rest.as_bytes());
    // LLVM starts a name with this byte to keep the linker's prefix off it.
    String::from_utf8_lossy(bytes.strip_prefix(&[1]).unwrap_or(&bytes)).into()
}
