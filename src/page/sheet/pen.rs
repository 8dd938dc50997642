//! Paints lines: highlighting, with accents laid over it.

use std::{
    cell::{OnceCell, RefCell},
    ops::Range,
    ptr,
    rc::Rc,
};

use super::classes::{Classes, attach};
use crate::{
    model::{AccentKind, Line, Look},
    page::{
        Row,
        render::{Medium, Renderer, Tag, ansi::RESET, escape_attribute},
    },
    syntax::{
        Language, Scope,
        highlight::{Highlighter, Scopes, Shapes},
        scope::{Scoped, Span},
    },
};

pub(crate) struct Pen {
    pub renderer: Renderer,
    looks: [OnceCell<Tag>; Look::COUNT],
    tinted: OnceCell<Box<Self>>,
    /// The shapes of each language's lines, from one table to the next.
    shapes: Vec<(Language, Shapes)>,
    pub classes: Rc<RefCell<Classes>>,
}

impl Pen {
    pub fn new(renderer: Renderer) -> Self {
        Self {
            renderer,
            looks: <_>::default(),
            tinted: OnceCell::new(),
            shapes: Vec::new(),
            classes: Rc::default(),
        }
    }

    /// Another pen, whose classes agree with this one's.
    pub fn beside(&self, renderer: Renderer) -> Self {
        Self { classes: self.classes.clone(), ..Self::new(renderer) }
    }

    /// The class of the line of source that a row is, or came from.
    pub fn origin_class(&self, row: &Row) -> Option<String> {
        row.origin.map(|key| self.classes.borrow_mut().class('S', key))
    }

    /// The pen for a line that has this look.
    pub fn on(&self, look: Option<Look>) -> &Self {
        match self.renderer.painter().filter(|_| look.is_some()) {
            Some(painter) => self
                .tinted
                .get_or_init(|| self.beside(Renderer::Markup(painter.on_tint().into())).into()),
            None => self,
        }
    }

    pub fn medium(&self) -> Option<Medium> {
        self.renderer.painter().map(|painter| painter.medium)
    }

    pub fn tag(&self, look: Look) -> &Tag {
        self.looks[look as usize].get_or_init(|| {
            self.renderer.painter().map(|painter| look.tag(painter)).unwrap_or_default()
        })
    }

    /// Gives spans to the lines that have none.
    pub fn highlight(&mut self, language: &Language, lines: &mut [&mut Line]) {
        let Some(grammar) = self.renderer.shows_scopes().then(|| language.grammar()).flatten()
        else {
            return;
        };
        let mut text = String::new();
        for line in lines.iter().filter(|line| line.spans.is_none()) {
            let mut copied = 0;
            // A demangled name has brackets and quotes that would mislead the grammar.
            for accent in
                line.accents.iter().filter(|accent| matches!(accent.kind, AccentKind::Symbol(_)))
            {
                text.extend([
                    &line.text[copied..accent.range.start],
                    &"Z".repeat(accent.range.len()),
                ]);
                copied = accent.range.end;
            }
            text.extend([&line.text[copied..], "\n"]);
        }
        let mut highlighter = Highlighter::new(Scopes::Grammar(Some(grammar)));
        let is_same =
            |known: &Language| known.grammar().is_some_and(|known| ptr::eq(known, grammar));
        if let Some(index) = self.shapes.iter().position(|(known, _)| is_same(known)) {
            highlighter.shapes = self.shapes.swap_remove(index).1;
        }
        let spans = highlighter.spans(&text);
        self.shapes.push((language.clone(), highlighter.shapes));
        let mut start = 0;
        for line in lines.iter_mut().filter(|line| line.spans.is_none()) {
            line.spans = Some(Span::within(&spans, start..start + line.text.len(), 0).collect());
            start += line.text.len() + 1;
        }
    }

    /// Appends `range` of a line.
    pub fn line(&self, out: &mut String, line: &Line, range: Range<usize>) {
        let spans = line.spans.as_deref().unwrap_or_default();
        if line.accents.is_empty() && range.len() == line.text.len() {
            return self.renderer.push(out, Scoped { text: &line.text, spans });
        }
        let mut order: Vec<(u64, u64)> = (0..)
            .zip(&line.accents)
            .map(|(index, accent)| (accent.range.start as u64, index))
            .collect();
        order.sort_unstable();
        let mut accents =
            order.into_iter().map(|(_, index)| &line.accents[index as usize]).peekable();
        let (mut at, mut open) = (range.start, Vec::new());
        while at < range.end {
            open.extend(std::iter::from_fn(|| accents.next_if(|accent| accent.range.start <= at)));
            open.retain(|accent| accent.range.end > at);
            let ends = open.iter().map(|accent| accent.range.end);
            let end =
                ends.chain(accents.peek().map(|next| next.range.start)).fold(range.end, usize::min);

            let start = out.len();
            let has =
                |wanted: fn(&AccentKind) -> bool| open.iter().any(|accent| wanted(&accent.kind));
            // Reversed in a terminal, a token's own colour would become its background.
            let is_reversed = matches!(self.medium(), Some(Medium::Terminal(_)))
                && self.tag(Look::AddedLine).open.is_empty()
                && has(|kind| {
                    matches!(kind, AccentKind::Look(Look::AddedToken | Look::RemovedToken))
                });
            let spans: Vec<_> = if is_reversed {
                Vec::new()
            } else if has(|kind| matches!(kind, AccentKind::Symbol(_))) {
                vec![Span { start: 0, end: (end - at) as u32, scope: Scope::Function }]
            } else {
                Span::within(spans, at..end, 0).collect()
            };
            self.renderer.push(out, Scoped { text: &line.text[at..end], spans: &spans });
            if let Some(link) = open.iter().find_map(|own| own.kind.link()) {
                let tags = out.as_bytes()[start..].iter().filter(|byte| **byte == b'<').count();
                let is_element = tags == 2 && out[start..].starts_with('<') && out.ends_with('>');
                let tag = if self.medium() == Some(Medium::Svg) { "tspan" } else { "span" };
                let class = self.classes.borrow_mut().of_link(link);
                attach(out, start, is_element, tag, &[" class=\"", &class, "\""].concat());
            }
            for accent in &open {
                match &accent.kind {
                    AccentKind::Look(look) => self.enclose(out, start, *look),
                    AccentKind::Symbol(other) | AccentKind::Tooltip(other)
                        if self.medium() == Some(Medium::Html) =>
                    {
                        out.insert_str(
                            start,
                            &format!(r#"<span title="{}">"#, escape_attribute(other)),
                        );
                        out.push_str("</span>");
                    }
                    AccentKind::Symbol(_) | AccentKind::Tooltip(_) | AccentKind::Link(_) => {}
                }
            }
            at = end;
        }
    }

    /// Appends words of our own.
    pub fn words(&self, out: &mut String, text: &str, look: Option<Look>) {
        let start = out.len();
        self.renderer.push(out, Scoped::plain(text));
        if let Some(look) = look.filter(|_| !text.is_empty()) {
            self.enclose(out, start, look);
        }
    }

    /// Gives a look to what was appended from `start` on.
    pub fn enclose(&self, out: &mut String, start: usize, look: Look) {
        let Tag { open, close } = self.tag(look);
        if *close == RESET {
            // Terminal styles do not nest: the end of an inner one ends them all.
            let inner = out.split_off(start).replace(RESET, &format!("{RESET}{open}"));
            out.extend([open, &*inner]);
        } else {
            out.insert_str(start, open);
        }
        out.push_str(close);
    }
}
