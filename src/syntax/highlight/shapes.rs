//! Parses each shape of line once.
//!
//! IR repeats itself: most lines differ from an earlier one only in their numbers and their
//! indentation. A line's *shape* has each run of spaces cut to one, and each run of digits cut
//! to `0` or `1`, so `  %27 = load i32, ptr %2` becomes ` %1 = load i1, ptr %1`. The grammar
//! sees only new shapes, and their spans are stretched back over every line that has them.

use std::ops::Range;

use foldhash::HashMap;

use super::{Parser, records::Records};
use crate::syntax::scope::{Span, push_lines};

/// The shapes are forgotten when they pass this size, which bounds memory on any input.
const CAPACITY_BYTES: usize = 4 << 20;

/// How much is parsed at once. Small trees stay in the cache.
const BATCH_BYTES: usize = 8 << 10;

#[derive(Default)]
pub(crate) struct Shapes {
    known: HashMap<Box<[u8]>, ShapeId>,
    known_bytes: usize,
    /// For each shape, where its spans end in `spans`. They count from the start of the shape.
    span_ends: Vec<usize>,
    spans: Vec<Span>,
    /// The shapes that are known but not yet parsed, one to a line.
    batch: Vec<u8>,
    outline: Outline,
}

type ShapeId = usize;

impl Shapes {
    /// Adds the spans of each of the `records` of `text` to `out`.
    pub(super) fn highlight(
        &mut self,
        parser: &mut Parser,
        text: &str,
        records: Records,
        out: &mut Vec<Span>,
    ) {
        if self.known_bytes > CAPACITY_BYTES {
            *self = Self::default();
        }
        self.outline.reset(text.len());
        let lines: Vec<_> = records.map(|record| self.look_up(parser, text, record)).collect();
        self.parse_batch(parser);

        for line in lines {
            let origins = &self.outline.origins[line.offset..];
            let first = line.shape.checked_sub(1).map_or(0, |previous| self.span_ends[previous]);
            let stretched = self.spans[first..self.span_ends[line.shape]].iter().map(|span| Span {
                start: origins[span.start as usize],
                end: origins[span.end as usize],
                scope: span.scope,
            });
            if line.is_joined {
                for span in stretched {
                    push_lines(out, text, span.range(), span.scope);
                }
            } else {
                out.extend(stretched);
            }
        }
    }

    fn look_up(&mut self, parser: &mut Parser, text: &str, record: Range<usize>) -> Line {
        let source = &text[record.clone()];
        let source = source.strip_suffix('\n').unwrap_or(source);
        let source = source.strip_suffix('\r').unwrap_or(source).as_bytes();
        let offset = self.outline.len;
        let shape = self.outline.push(source, record.start);
        let is_joined = memchr::memchr(b'\r', shape).is_some();
        if let Some(&shape) = self.known.get(shape) {
            return Line { shape, offset, is_joined };
        }

        let id = self.known.len();
        self.known.insert(shape.into(), id);
        self.known_bytes += shape.len() + size_of::<(Box<[u8]>, ShapeId)>();
        self.batch.extend_from_slice(shape);
        self.batch.push(b'\n');
        if self.batch.len() >= BATCH_BYTES {
            self.parse_batch(parser);
        }
        Line { shape: id, offset, is_joined }
    }

    fn parse_batch(&mut self, parser: &mut Parser) {
        if self.batch.is_empty() {
            return;
        }
        let mut line_ends = memchr::memchr_iter(b'\n', &self.batch).peekable();
        let mut line_start = 0;
        parser.run(&self.batch, &mut |range, scope| {
            while let Some(end) = line_ends.next_if(|end| *end < range.start) {
                self.span_ends.push(self.spans.len());
                line_start = end + 1;
            }
            let [start, end] = [range.start, range.end].map(|i| (i - line_start) as u32);
            self.spans.push(Span { start, end, scope });
        });
        self.span_ends.resize(self.known.len(), self.spans.len());
        self.batch.clear();
    }
}

struct Line {
    shape: ShapeId,
    /// Where the shape lies in the outline.
    offset: usize,
    /// Whether the record has line breaks inside it.
    is_joined: bool,
}

/// The shapes of a chunk's records, end to end, and where in the chunk each byte came from.
#[derive(Default)]
struct Outline {
    bytes: Vec<u8>,
    origins: Vec<u32>,
    len: usize,
}

impl Outline {
    fn reset(&mut self, text_len: usize) {
        // Each record has one more origin, for its end, in the place of its line break.
        self.bytes.resize(text_len + 1, 0);
        self.origins.resize(text_len + 1, 0);
        self.len = 0;
    }

    /// Adds the shape of `source`, which starts at `origin` in the chunk.
    fn push(&mut self, source: &[u8], origin: usize) -> &[u8] {
        let bytes = &mut self.bytes[self.len..][..=source.len()];
        let origins = &mut self.origins[self.len..][..=source.len()];
        let mut len = 0;
        let mut previous_run = NO_RUN;
        // This loop sees every byte of the input, so it has no branch to mispredict: it always
        // writes, and moves on only if the byte does not continue a run.
        for (&byte, origin) in source.iter().zip(origin as u32..) {
            let (stand_in, run) = STAND_INS[byte as usize];
            bytes[len] = stand_in;
            origins[len] = origin;
            len += usize::from(run & previous_run == NO_RUN);
            previous_run = run;
        }
        origins[len] = (origin + source.len()) as u32;
        self.len += len + 1;
        &bytes[..len]
    }
}

const NO_RUN: u8 = 0;
const DIGITS: u8 = 1;
const SPACES: u8 = 2;

/// For each byte, what the grammar sees in its place, and the kind of run that it belongs to.
const STAND_INS: [(u8, u8); 256] = {
    let mut table = [(0, NO_RUN); 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            // `0x` starts a number where `4x` starts a dimension.
            b'0' => (b'0', DIGITS),
            b'1'..=b'9' => (b'1', DIGITS),
            b' ' => (b' ', SPACES),
            // "\n" is kept for the ends of records, so that no token can run into the next.
            b'\n' => (b'\r', NO_RUN),
            // tree-sitter's lexers take NUL for the end of the input.
            0 => (1, NO_RUN),
            other => (other, NO_RUN),
        };
        byte += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use crate::syntax::{
        Language,
        highlight::{Chunk, Highlighter, Scopes, Unit},
    };

    /// Bits of tokens from every language, dense in the digits and spaces that shapes cut.
    const LINES: &str = "((i|f|bf|x|bb|0x|e|E|M|_fp|T\\.int|loc |scope |label|[0-9]{1,4}| {1,3}\
                         |[-+%@$#!^:=.,;\"'<>()\\[\\]{}\\\\\n\té]){0,12}\n){1,8}";

    fn is_by_line(language: &Language) -> bool {
        language.grammar().is_some_and(|grammar| matches!(grammar.unit, Unit::Line(_)))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..<_>::default()
        })]

        /// The rules in `common.js` hold: parsing the text itself gives the same spans, and no error.
        #[test]
        fn shapes_change_no_span(text in LINES.prop_filter("one line each", |t| !t.contains("\"\"\""))) {
            let chunk = Chunk { text, offset: 0, is_overflow: false };
            for language in Language::all().filter(is_by_line) {
                let mut highlighter = Highlighter::new(Scopes::Grammar(language.grammar()));
                let spans = highlighter.highlight(&chunk).spans.iter();
                let from_shapes: Vec<_> = spans.map(|span| (span.range(), span.scope)).collect();

                let parser = highlighter.parser.as_mut().unwrap();
                let mut direct = Vec::new();
                for line in chunk.text.split_inclusive('\n') {
                    let at = line.as_ptr().addr() - chunk.text.as_ptr().addr();
                    parser.run(line.as_bytes(), &mut |r, scope| direct.push((at + r.start..at + r.end, scope)));
                    prop_assert!(!parser.engine.parse(line, None).unwrap().root_node().has_error());
                }
                prop_assert_eq!(from_shapes, direct, "{:?}", language);
            }
        }
    }
}
