//! Markdown, as Jupyter shows it.

use linkify::{LinkFinder, LinkKind, Span};
use maud::{Html, html};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd, TextMergeStream};

use super::{Context, foreign, headings::Headings, input::listing, math::Formulas};
use crate::{Language, base::text::Text};

const OPTIONS: Options =
    Options::ENABLE_TABLES.union(Options::ENABLE_STRIKETHROUGH).union(Options::ENABLE_TASKLISTS);

pub(super) fn render(context: Context, source: &str, headings: &mut Headings) -> Html {
    // Maths comes out first, or its `_` and `*` would be taken for emphasis.
    let (mut code, mut addresses) = (Vec::new(), Vec::new());
    for (event, range) in Parser::new_ext(source, OPTIONS).into_offset_iter() {
        match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => code.push(range),
            Event::End(TagEnd::Link | TagEnd::Image) => {
                addresses
                    .push(range.start + source[range.clone()].rfind("](").unwrap_or(0)..range.end);
            }
            _ => {}
        }
    }
    let (source, formulas) = Formulas::extract(source, &code, &addresses);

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
                events.push(Event::Html(code.into_string().into()));
            }
            // An image's description is an attribute, so its formulas stay as they were written.
            Event::Start(image @ Tag::Image { .. }) => {
                let description = formulas.restore(&plain_text(&until(TagEnd::Image, &mut parser)));
                events.extend([
                    Event::Start(image),
                    Event::Text(description.into()),
                    Event::End(TagEnd::Image),
                ]);
            }
            Event::InlineHtml(tag) if swallows_the_rest(&tag, &source) => {
                events.push(Event::Text(tag))
            }
            Event::Text(text) if link_depth == 0 && text.has_any(&["://", "www.", "@"]) => {
                events.push(Event::InlineHtml(link_bare_urls(&text).into_string().into()));
            }
            event => {
                link_depth += match &event {
                    Event::Start(Tag::Link { .. }) => 1,
                    Event::End(TagEnd::Link) => -1,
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
    foreign::prose(context, &formulas.insert(context, &headings.add_all(context, &html, &formulas)))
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

fn link_bare_urls(text: &str) -> Html {
    let address = |part: &Span| match (part.kind()?, part.as_str()) {
        (LinkKind::Email, address) => Some(format!("mailto:{address}")),
        (_, url) if url.starts_with("www.") => Some(format!("http://{url}")),
        (_, url) => url.contains("://").then(|| url.into()),
    };
    html! {
        @for part in LinkFinder::new().url_must_have_scheme(false).spans(text) {
            @if let Some(address) = address(&part) { a href=(address) { (part.as_str()) } } @else { (part.as_str()) }
        }
    }
}
