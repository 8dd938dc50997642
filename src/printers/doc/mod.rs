//! A toolkit for printing IR from a tree, in colour and within a line width.
//!
//! Implement [`Print`] by putting words, tuples and the layouts of this module into a [`Doc`].
//! A tuple is its parts side by side, and a string is plain text.
//!
//! ```
//! use irview::doc::*;
//!
//! let call = (function("max"), list("(", [variable("first"), variable("second")], ")"));
//! let doc = Doc::of(hang((keyword("let"), " ", variable("x"), " ="), call));
//! assert_eq!(doc.to_string(), "let x = max(first, second)");
//! assert_eq!(doc.width(20).to_string(), "let x =\n  max(first,\n      second)");
//! ```
//!
//! Nothing here builds a tree. Each word is appended to one buffer, as it would look if no line
//! broke, and [`Doc`] only notes where lines may break. Layout is then one pass over the notes.

mod layout;
mod print;
mod structure;
mod vocabulary;

use std::{fmt, ops::Range};

use unicode_width::UnicodeWidthStr;

pub use self::{
    print::{Items, Print},
    structure::*,
    vocabulary::*,
};
use crate::{
    Error, IntoLanguage, IrDisplay, Language, MAX_INPUT, Scope, View,
    base::stack,
    syntax::{scope::Span, structure::Tag},
};

/// Scoped words, and the places where lines may break between them.
#[derive(Clone)]
pub struct Doc {
    text: String,
    spans: Vec<Span>,
    marks: Vec<Mark>,
    quotes: Vec<Quote>,
    tags: Vec<Tag>,
    /// The scope of the words being put now.
    scope: Option<Scope>,
    is_in_token: bool,
    /// Groups that have ended since the last break, and so do not know their reach yet.
    ended: Vec<usize>,
    hard_lines: usize,
    width: usize,
    ribbon: Option<usize>,
    language: Language,
    error: Option<Error>,
}

/// Something for the layout to act on, at a place in the text.
#[derive(Clone, Copy)]
struct Mark {
    offset: u32,
    /// The display width of all the text before it.
    position: u32,
    kind: MarkKind,
}

#[derive(Clone, Copy)]
enum MarkKind {
    /// Starts a group. `end` is the index of its `End`, and `reach` is the position of the next
    /// break after that, or [`NEVER_FLAT`].
    Group {
        end: u32,
        reach: u32,
    },
    Indent(u32),
    End,
    /// A new line, unless its group is flat. The next `skip` bytes stand for it in that case.
    Break {
        skip: u8,
    },
}

/// The reach of a group that holds a hard line.
const NEVER_FLAT: u32 = u32::MAX;
/// The reach of a group that no break follows.
const TO_THE_END: u32 = u32::MAX - 1;

/// Text that a printer does not understand, which the grammar of the language will highlight.
#[derive(Clone)]
struct Quote {
    /// What the grammar must see first, to be in the right state.
    context: &'static str,
    range: Range<usize>,
}

impl Default for Doc {
    fn default() -> Self {
        Self {
            text: String::new(),
            spans: Vec::new(),
            marks: Vec::new(),
            quotes: Vec::new(),
            tags: Vec::new(),
            scope: None,
            is_in_token: false,
            ended: Vec::new(),
            hard_lines: 0,
            width: 100,
            ribbon: None,
            language: Language::TEXT,
            error: None,
        }
    }
}

impl Doc {
    /// A document that holds `content`.
    pub fn of(content: impl Print) -> Self {
        let mut doc = Self::default();
        doc.put(content);
        doc
    }

    /// Appends `content`. A printer that recurses through this cannot overflow the stack.
    pub fn put(&mut self, content: impl Print) {
        if self.error.is_none() {
            stack::with_room(|| content.print(self));
        }
    }

    /// Gives up: the document will carry `error`, and ignore what follows.
    pub fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Sets the line width, in display columns. It is 100 by default.
    pub fn width(self, columns: usize) -> Self {
        Self { width: columns, ..self }
    }

    /// Sets how wide a line may be without its indentation. It is two thirds of the width by
    /// default; `usize::MAX` turns it off.
    pub fn ribbon(self, columns: usize) -> Self {
        Self { ribbon: Some(columns), ..self }
    }

    /// Names the language that the document is in. One that irview knows is read by its own rules,
    /// and not by the words of structure, such as [`value_def`].
    pub fn language(self, language: impl IntoLanguage) -> Self {
        Self { language: language.into_language().unwrap_or(Language::TEXT), ..self }
    }

    /// Shows the document. evcxr calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        self.view().evcxr_display();
    }

    #[inline]
    fn push_text(&mut self, text: &str) {
        if text.bytes().any(|byte| byte == b'\n') {
            self.push_lines(text)
        } else {
            self.push_word(text)
        }
    }

    #[cold]
    fn push_lines(&mut self, text: &str) {
        for line in text.split_inclusive('\n') {
            match line.strip_suffix('\n') {
                Some(line) => {
                    self.push_word(line.strip_suffix('\r').unwrap_or(line));
                    self.push_hard_line();
                }
                None => self.push_word(line),
            }
        }
    }

    #[inline]
    fn push_word(&mut self, word: &str) {
        let start = self.text.len();
        if start + word.len() > MAX_INPUT {
            return self.fail(Error::TooLarge);
        }
        self.text.push_str(word);
        if let Some(scope) = self.scope.filter(|_| !word.is_empty()) {
            let (start, end) = (start as u32, self.text.len() as u32);
            match self.spans.last_mut() {
                Some(last) if last.end == start && last.scope == scope => last.end = end,
                _ => self.spans.push(Span { start, end, scope }),
            }
        }
    }

    /// The display width of all the text so far.
    fn position(&self) -> u32 {
        let (offset, position) = self.marks.last().map_or((0, 0), |m| (m.offset, m.position));
        let new = &self.text[offset as usize..];
        position + if new.is_ascii() { new.len() } else { new.width() } as u32
    }

    fn push_mark(&mut self, kind: MarkKind) -> usize {
        self.marks.push(Mark { offset: self.text.len() as u32, position: self.position(), kind });
        self.marks.len() - 1
    }

    /// A place where a line may break. `flat` is what stands there if it does not.
    fn push_break(&mut self, flat: &'static str) {
        let mark = self.push_mark(MarkKind::Break { skip: flat.len() as u8 });
        let position = self.marks[mark].position;
        for group in self.ended.drain(..) {
            if let MarkKind::Group { reach, .. } = &mut self.marks[group].kind {
                *reach = position;
            }
        }
        self.text.push_str(flat);
    }

    fn push_hard_line(&mut self) {
        self.hard_lines += 1;
        self.push_break("");
    }

    fn push_group(&mut self, content: impl FnOnce(&mut Self)) {
        let hard_lines = self.hard_lines;
        let start = self.push_mark(MarkKind::End);
        content(self);
        let end = self.push_mark(MarkKind::End) as u32;
        let can_be_flat = self.hard_lines == hard_lines;
        self.ended.extend(can_be_flat.then_some(start));
        let reach = if can_be_flat { TO_THE_END } else { NEVER_FLAT };
        self.marks[start].kind = MarkKind::Group { end, reach };
    }
}

/// A document that carries an error.
impl From<Error> for Doc {
    fn from(error: Error) -> Self {
        Self { error: Some(error), ..Self::default() }
    }
}

impl IrDisplay for Doc {
    fn view(&self) -> View {
        let spans = layout::with_quotes_highlighted(self);
        match layout::lay_out(self, &spans, self.tags.clone()) {
            Ok((text, spans, tags)) => View::scoped(self.language.clone(), text, spans, tags),
            Err(error) => View::failed(error),
        }
    }
}

/// The text, laid out.
impl fmt::Display for Doc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match layout::lay_out(self, &[], Vec::new()) {
            Ok((text, ..)) => f.write_str(&text),
            Err(error) => fmt::Display::fmt(&View::failed(error), f),
        }
    }
}

impl fmt::Debug for Doc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.view(), f)
    }
}
