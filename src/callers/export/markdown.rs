//! Markdown, as Jupyter shows it.

use std::collections::HashMap;

use maud::{Markup, html};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::{Context, foreign, input::listing, math::Formulas};
use crate::Language;

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);

pub(super) struct Heading {
    pub level: usize,
    pub text: String,
    pub id: String,
}

#[derive(Default)]
pub(super) struct Headings {
    pub all: Vec<Heading>,
    uses: HashMap<String, usize>,
}

impl Headings {
    /// Jupyter's links to a heading are its text with hyphens for spaces.
    fn add(&mut self, level: usize, text: String) -> &Heading {
        let id = text.split_whitespace().collect::<Vec<_>>().join("-");
        let uses = self.uses.entry(id.clone()).and_modify(|uses| *uses += 1).or_insert(1);
        let id = if *uses == 1 && !id.is_empty() { id } else { format!("{id}-{uses}") };
        self.all.push(Heading { level, text, id });
        &self.all[self.all.len() - 1]
    }
}

pub(super) fn render(context: Context, source: &str, headings: &mut Headings) -> Markup {
    // Maths comes out first, or its `_` and `*` would be taken for emphasis.
    let literal = Parser::new_ext(source, OPTIONS).into_offset_iter().filter_map(
        |(event, range)| match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_) | Tag::Image { .. }) => Some(range),
            // A link's text can hold maths, but its address cannot.
            Event::End(TagEnd::Link) => {
                Some(range.start + source[range.clone()].rfind("](").unwrap_or(0)..range.end)
            }
            _ => None,
        },
    );
    let (source, formulas) = Formulas::extract(source, literal);

    let mut parser = TextMergeStream::new(Parser::new_ext(&source, OPTIONS));
    let mut events = Vec::new();
    let mut link_depth = 0;
    while let Some(event) = parser.next() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let code = plain_text(&until(TagEnd::CodeBlock, &mut parser));
                let language = match &kind {
                    CodeBlockKind::Fenced(info) => {
                        info.split([' ', ',']).next().and_then(Language::named)
                    }
                    CodeBlockKind::Indented => None,
                };
                let code =
                    listing(code.trim_end_matches('\n'), &language.unwrap_or(Language::TEXT));
                events.push(Event::Html(code.0.into()));
            }
            Event::Start(Tag::Heading { level, .. }) => {
                let content = until(TagEnd::Heading(level), &mut parser);
                let id =
                    &headings.add(level as usize, formulas.restore(plain_text(&content).trim())).id;
                let anchor = html! { a.anchor href={ "#" (id) } title="Link to this section" {} };
                events.push(Event::Start(Tag::Heading {
                    level,
                    id: Some(id.clone().into()),
                    classes: vec![],
                    attrs: vec![],
                }));
                events.extend(content);
                events.extend([
                    Event::InlineHtml(anchor.0.into()),
                    Event::End(TagEnd::Heading(level)),
                ]);
            }
            Event::InlineHtml(tag) if swallows_the_rest(&tag, &source) => {
                events.push(Event::Text(tag))
            }
            Event::Text(text) if link_depth == 0 && text.contains("://") => {
                events.push(Event::InlineHtml(link_bare_urls(&text).0.into()));
            }
            event => {
                link_depth += match &event {
                    Event::Start(Tag::Link { .. } | Tag::Image { .. }) => 1,
                    Event::End(TagEnd::Link | TagEnd::Image) => -1,
                    Event::InlineHtml(tag) => {
                        i32::from(tag.starts_with("<a ")) - i32::from(tag.starts_with("</a>"))
                    }
                    _ => 0,
                };
                events.push(event);
            }
        }
    }
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    foreign::prose(context, &formulas.insert(&html))
}

/// Whether `tag` is only mentioned, as in "the <title> tag", and would hide all that follows it.
fn swallows_the_rest(tag: &str, source: &str) -> bool {
    let name = tag.trim_matches(['<', '>']);
    ["title", "textarea", "script", "style", "iframe", "plaintext", "xmp"].contains(&name)
        && !source.contains(&format!("</{name}"))
}

fn until<'a>(end: TagEnd, events: &mut impl Iterator<Item = Event<'a>>) -> Vec<Event<'a>> {
    events.take_while(|event| *event != Event::End(end)).collect()
}

fn plain_text(events: &[Event]) -> String {
    let text = events.iter().map(|event| match event {
        Event::Text(text) | Event::Code(text) => &**text,
        Event::SoftBreak | Event::HardBreak => " ",
        _ => "",
    });
    text.collect()
}

fn link_bare_urls(text: &str) -> Markup {
    html! {
        @for part in linkify::LinkFinder::new().kinds(&[linkify::LinkKind::Url]).spans(text) {
            @if part.kind().is_some() { a href=(part.as_str()) { (part.as_str()) } } @else { (part.as_str()) }
        }
    }
}
