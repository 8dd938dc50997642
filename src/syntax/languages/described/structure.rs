//! What the patterns of a language file say about a text.

use std::{cmp::Reverse, ops::Range};

use super::file::{File, Pattern};
use crate::syntax::{Scope, scope::Span, structure::*};

pub(super) struct Described {
    file: File,
    lexicon: Lexicon,
}

fn matches(pattern: &Option<Pattern>, line: &str) -> bool {
    pattern.as_ref().is_some_and(|pattern| pattern.0.is_match(line))
}

impl Described {
    pub fn new(file: File) -> Self {
        // Lexicons are otherwise constants, and this is a few bytes.
        Self { lexicon: Lexicon::new(file.comment.clone().leak(), ""), file }
    }

    /// What the patterns for words find in some `code`, in order. Of two that overlap, the first
    /// wins, then the longer, and then the one that is listed first. None is in a string, or is a part of a longer word.
    fn words<'a>(&self, code: &'a str) -> Vec<(&'a str, Scope)> {
        let File { ignore, value, label, symbol, type_name, keyword, .. } = &self.file;
        let mut found = Vec::<(Range<usize>, Scope)>::new();
        for token in self
            .lexicon
            .tokens(if code.has("\"") { code } else { "" })
            .filter(|token| token.kind == TokenKind::String)
        {
            found.push((
                code.offset_of(token.text)..code.offset_of(token.text) + token.text.len(),
                Scope::String,
            ));
        }
        let is_in_word = |at: usize| {
            let is_letter = |at: usize| {
                code.as_bytes()
                    .get(at)
                    .is_some_and(|byte| self.lexicon.continues_word[*byte as usize])
            };
            is_letter(at.wrapping_sub(1)) && is_letter(at)
        };
        for (pattern, scope) in [
            (ignore, Scope::Metadata),
            (keyword, Scope::Keyword),
            (type_name, Scope::Type),
            (label, Scope::Label),
            (symbol, Scope::Function),
            (value, Scope::Variable),
        ] {
            let own = pattern.iter().flat_map(|pattern| pattern.words(code));
            found.extend(
                own.filter(|own| !own.is_empty() && !is_in_word(own.start) && !is_in_word(own.end))
                    .map(|own| (own, scope)),
            );
        }
        found.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        let mut end = 0;
        found.retain(|(range, _)| {
            let is_free = range.start >= end;
            end = if is_free { range.end } else { end };
            is_free
        });
        found.into_iter().map(|(range, scope)| (&code[range], scope)).collect()
    }

    /// The part of some `code` in which values are defined.
    fn results<'a>(&self, code: &'a str) -> &'a str {
        match &self.file.definition {
            Some(pattern) => pattern.find(code),
            None => code
                .cut(" =")
                .filter(|(_, rest)| !rest.starts_with('='))
                .map(|(results, _)| results),
        }
        .unwrap_or(&code[..0])
    }

    fn header<'a>(&self, code: &'a str) -> Option<&'a str> {
        self.file.function.as_ref()?.find(code)
    }

    /// The first word after the results that is no name, or else the first sign.
    fn opcode<'a>(&self, code: &'a str, words: &[(&'a str, Scope)]) -> Option<&'a str> {
        let own = code.around(self.results(code)).1;
        let is_free = |token: &&str| {
            let next = words
                .partition_point(|(word, _)| word.as_bytes().as_ptr_range().end <= token.as_ptr());
            words.get(next).is_none_or(|(word, scope)| {
                word.as_ptr() > token.as_ptr() || *scope == Scope::Keyword
            })
        };
        let free: Vec<_> = self.lexicon.split(own).into_iter().filter(is_free).collect();
        let word = free.iter().find(|token| token.starts_with(char::is_alphabetic));
        let word = word.map(|word| own[own.offset_of(word)..].until(" \t(,;[<"));
        word.or(free.into_iter().find(|token| token.is_in("+ - * / % < > & | ^")))
    }

    /// Appends the spans of a `line` that starts at `offset`.
    pub fn paint(&self, line: &str, offset: usize, spans: &mut Vec<Span>) {
        let code = self.lexicon.code(line).trimmed();
        let mut words = self.words(code);
        let name = self.header(code).map(|name| (name, Scope::Function));
        let opcode = || self.opcode(code, &words).filter(|_| !matches(&self.file.block, code));
        words.extend(name.or_else(|| Some((opcode()?, Scope::Keyword))));
        for token in self.lexicon.tokens(line) {
            if token.kind == TokenKind::Comment {
                words.push((token.text, Scope::Comment));
            } else if token.text.starts_with(|c: char| c.is_ascii_digit()) {
                words.push((token.text, Scope::Number));
            }
        }
        words.sort_by_key(|(word, _)| word.as_ptr());
        let mut end = 0;
        for (word, scope) in words {
            let start = offset + line.offset_of(word);
            if start >= end && !word.is_empty() {
                end = start + word.len();
                spans.push(Span { start: start as u32, end: end as u32, scope });
            }
        }
    }
}

impl Structure for Described {
    fn lexicon(&self) -> &Lexicon {
        &self.lexicon
    }

    /// With no pattern for its end, a function has the lines that are indented further than its header.
    fn functions(&self, text: &str) -> Vec<Function> {
        // The indentation of the header of the function that is being read.
        let (mut functions, mut open) = (Vec::<Function>::new(), None);
        for (number, line) in text.whole_lines().enumerate() {
            let (start, code) = (text.offset_of(line), self.lexicon.code(line).trimmed());
            if let Some(name) = self.header(code) {
                let function = Function::at(name.into(), start..start + line.len(), number);
                functions.push(Function { is_complete: self.file.end.is_none(), ..function });
                open = Some(line.indentation());
            } else if let (Some(indent), Some(last), false) =
                (open, functions.last_mut(), code.is_empty())
            {
                let is_outdented = line.indentation() <= indent;
                if self.file.end.is_none() && is_outdented {
                    open = None;
                    continue;
                }
                (last.bytes.end, last.lines.end) = (start + line.len(), number + 1);
                if is_outdented && matches(&self.file.end, code) {
                    (last.is_complete, open) = (true, None);
                }
            }
        }
        functions
    }

    fn essence<'a>(&self, line: &'a str) -> &'a str {
        let code = line.trimmed();
        let ignored = self.file.ignore.as_ref().and_then(|pattern| pattern.0.find(code));
        if ignored.is_some_and(|ignored| ignored.len() == code.len()) { &line[..0] } else { line }
    }

    fn read(&self, line: &mut Facts) {
        let code = self.lexicon.code(line.line).trimmed();
        let mut starts_block = matches(&self.file.block, code);
        let defining = if starts_block || line.position == Position::Header {
            code
        } else {
            self.results(code)
        };
        for (word, scope) in self.words(code) {
            let is_defined = defining.as_bytes().as_ptr_range().contains(&word.as_ptr());
            match scope {
                Scope::Metadata => line.derived(word),
                Scope::Variable => line.local(word, Kind::Value, Role::defining_if(is_defined)),
                Scope::Label => line.local(
                    word,
                    Kind::Block,
                    Role::defining_if(std::mem::take(&mut starts_block)),
                ),
                Scope::Function => line.symbol(word, Role::defining_if(is_defined)),
                _ => {}
            }
        }
        line.split_at_names(&self.lexicon);
    }

    fn operation<'a>(&self, code: &'a str) -> Option<Operation<'a>> {
        let words = self.words(code);
        let has_values = words.iter().any(|(_, scope)| *scope == Scope::Variable);
        let opcode = self.opcode(code, &words).or(has_values.then(|| &code[..0]));
        opcode
            .filter(|_| !matches(&self.file.block, code) && !matches(&self.file.end, code))
            .map(Operation::named)
    }

    /// It follows the name, unless the line's first type comes before its first value.
    fn type_of<'a>(&self, line: &'a str, name: &'a str) -> Option<&'a str> {
        let mut words = self.words(self.lexicon.code(line).trimmed());
        words.retain(|(_, scope)| matches!(scope, Scope::Type | Scope::Variable));
        let at = words.iter().position(|(word, _)| word.as_ptr() == name.as_ptr())?;
        let next = if words[0].1 == Scope::Type { at - 1 } else { at + 1 };
        words.get(next).filter(|(_, scope)| *scope == Scope::Type).map(|(word, _)| *word)
    }

    fn hide(&self, line: &str, hiding: &mut Hiding) {
        if hiding.hides_clutter() {
            let ignored = self
                .words(self.lexicon.code(line).trimmed())
                .into_iter()
                .filter(|(_, scope)| *scope == Scope::Metadata);
            hiding.parts.extend(
                ignored.map(|(word, _)| line.offset_of(word)..line.offset_of(word) + word.len()),
            );
            hiding.is_whole_line = !hiding.parts.is_empty() && self.essence(line).is_empty();
        }
    }

    fn flow(&self) -> Option<&dyn Flow> {
        self.file.block.as_ref().map(|_| self as _)
    }

    fn log(&self) -> Option<&dyn LogFormat> {
        self.file.before_pass.as_ref().or(self.file.after_pass.as_ref()).map(|_| self as _)
    }
}

impl Flow for Described {
    fn entry(&self, _: &str) -> Option<String> {
        Some("entry".into())
    }

    fn leads_label(&self, _: &str) -> bool {
        true
    }

    /// With no `stop`, nothing would go on to the rest of a block that was cut at a branch.
    fn statement(&self, code: &str) -> Statement {
        if code.is_empty() || self.file.stop.is_none() {
            Statement::Continuation
        } else if matches(&self.file.branch, code) || matches(&self.file.stop, code) {
            Statement::Terminator
        } else {
            Statement::Other
        }
    }

    /// `loop+1` and `loop+2` follow `loop`, as in assembly.
    fn unlabelled(&self, previous: &str, _: u64) -> String {
        let counted =
            previous.cut_last("+").and_then(|(name, count)| Some((name, count.parse().ok()?)));
        let (name, count): (_, usize) = counted.unwrap_or((previous, 0));
        format!("{name}+{}", count.saturating_add(1))
    }

    fn is_closing(&self, line: &str) -> bool {
        line.indentation() == 0 && matches(&self.file.end, line.trimmed())
    }

    fn branches<'a>(&self, _: &str, block: &[&'a str]) -> Vec<Branch<'a>> {
        let mut branches = Vec::new();
        for code in block.iter().filter(|code| matches(&self.file.branch, code)) {
            let labels = self.words(code).into_iter().filter(|(_, scope)| *scope == Scope::Label);
            branches.extend(
                labels
                    .skip(usize::from(matches(&self.file.block, code)))
                    .map(|(label, _)| Branch::to(label, "")),
            );
        }
        if self.file.stop.is_some()
            && !block.last().is_some_and(|last| matches(&self.file.stop, last))
        {
            branches.push(Branch { target: None, label: String::new() });
        }
        branches
    }
}

impl LogFormat for Described {
    fn indents_banners(&self) -> bool {
        true
    }

    fn banner<'a>(&self, line: &'a str) -> Option<Banner<'a>> {
        let banners =
            [(&self.file.before_pass, Event::Before), (&self.file.after_pass, Event::After)];
        banners
            .into_iter()
            .find_map(|(pattern, event)| Some(Banner::new(event, pattern.as_ref()?.find(line)?)))
    }

    fn judge(&self, _: &str, _: &str, _: &mut isize) -> Verdict {
        Verdict::Ir
    }

    /// A pass that is dumped with one function is taken to have run on that alone.
    fn form<'a>(&self, dump: &'a str) -> Form<'a> {
        if self.functions(dump).len() == 1 { Form::Functions } else { Form::Module("") }
    }
}
