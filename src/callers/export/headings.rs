//! Gives headings their ids and links, whether they were written in Markdown or in HTML.

use std::{collections::HashMap, sync::LazyLock};

use maud::{Html, html};
use regex::{Captures, Regex};

use super::{Context, foreign, math::Formulas, unescaped};

pub(super) struct Heading {
    pub level: usize,
    pub text: String,
    /// The text, with its formulas drawn.
    pub label: Html,
    pub id: String,
}

#[derive(Default)]
pub(super) struct Headings {
    pub all: Vec<Heading>,
    /// Each id that is taken, and the last number that was tried after it.
    ids: HashMap<String, usize>,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

impl Headings {
    /// Takes note of the headings in `html`, and returns it with their ids and links.
    pub fn add_all(&mut self, context: Context, html: &str, formulas: &Formulas) -> String {
        static HEADING: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"(?s)<[hH]([1-6])( [^<>]*)?>(.*?)</[hH][1-6]>"));
        static OWN_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r#" id=["']?([^"' ]+)"#));
        static TAG: LazyLock<Regex> = LazyLock::new(|| pattern("<[^<>]*>"));
        if !html.contains("</h") && !html.contains("</H") {
            return html.into();
        }
        let add = |found: &Captures| {
            let (level, attributes, content) =
                (&found[1], found.get(2).map_or("", |own| own.as_str()), &found[3]);
            let escaped = TAG.replace_all(content.trim(), "");
            let text = formulas.restore(&unescape(&escaped));
            let id = self
                .unique(OWN_ID.captures(attributes).map_or(&text, |own| own.extract::<1>().1[0]));
            // The heading itself reports any formula that fails.
            let quiet = Context { report: &|_| {}, ..context };
            let label = foreign::prose(quiet, &formulas.insert(quiet, &escaped));
            let heading = html! {
                (unescaped(format!("<h{level} id=\""))) (id) (unescaped(format!("\"{attributes}>{content}")))
                a.anchor href={ "#" (id) } title="Link to this section" {}
                (unescaped(format!("</h{level}>")))
            };
            self.all.push(Heading { level: level.parse().unwrap_or(1), text, label, id });
            heading.into_string()
        };
        HEADING.replace_all(html, add).into()
    }

    /// Jupyter's links to a heading are its text with hyphens for spaces.
    fn unique(&mut self, text: &str) -> String {
        let plain = text.split_whitespace().collect::<Vec<_>>().join("-");
        let mut id = plain.clone();
        while id.is_empty() || self.ids.contains_key(&id) {
            let number =
                self.ids.entry(plain.clone()).and_modify(|number| *number += 1).or_insert(1);
            id = format!("{plain}-{number}");
        }
        self.ids.insert(id.clone(), 1);
        id
    }
}

fn unescape(html: &str) -> String {
    let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")];
    entities.iter().fold(html.into(), |text, (entity, c)| text.replace(entity, c))
}
