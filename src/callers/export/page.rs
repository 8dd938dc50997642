//! The page around the cells.

use std::thread;

use base64::{Engine, engine::general_purpose::STANDARD};
use maud::{DOCTYPE, Html, html};
use sha2::{Digest, Sha256};

use super::{
    Context, Notebook, Options, cell::Cells, headings::Heading, mathml::Converter, notebook::list,
    unescaped,
};
use crate::{base::text::Text, page::web};

/// A second line of defence, behind the sanitiser.
const POLICY: &str = "default-src 'none'; img-src data:; media-src data:; style-src 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'";

/// The rules for content, which an isolated output needs a copy of.
pub(super) const CONTENT_STYLE: &str = include_str!("content.css");

impl Notebook {
    /// The whole page. The same notebook always gives the same bytes.
    pub fn to_html(&self, options: &Options) -> String {
        self.to_html_reporting(options, |_| {})
    }

    /// The same, telling `report` of each thing that is missing from the page, such as an image.
    pub fn to_html_reporting(&self, options: &Options, report: impl Fn(String)) -> String {
        let (mut cells, math) = (Cells::default(), &Converter::new());
        let body = thread::scope(|scope| {
            // Compiling a published query takes as long as all the rest of a small notebook.
            scope.spawn(|| self.language().grammar().is_some());
            html! {
                @for (number, cell) in (1..).zip(list(&self.json["cells"])) {
                    @let report = &|problem: &str| report(format!("cell {number}: {problem}"));
                    (cells.render(Context { notebook: self, options, cell, math, report }))
                }
            }
            .into_string()
        });

        let name = self.name();
        let first_heading = cells.headings.all.first().map(|heading| &*heading.text);
        let title = self.json["metadata"]["title"].as_str().or(first_heading).unwrap_or(&name);
        let script = web::script_for(&body);
        let page = html! {
            (DOCTYPE)
            html {
                head {
                    meta charset="utf-8";
                    @if !options.trusted { meta http-equiv="Content-Security-Policy" content={ (POLICY) (permission(script).unwrap_or_default()) }; }
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (title) }
                    // Without this, a browser asks the server for an icon.
                    link rel="icon" href="data:,";
                    style { (unescaped(include_str!("page.css"))) (unescaped(CONTENT_STYLE)) }
                }
                body { (contents(&cells.headings.all)) main { (unescaped(body)) } (unescaped(script)) }
            }
        };
        page.into_string() + "\n"
    }
}

/// What a policy must say to let one `script` element run, and no other.
fn permission(script: &str) -> Option<String> {
    let code = script.cut(">")?.1.strip_suffix("</script>")?;
    Some(format!("; script-src 'sha256-{}'", STANDARD.encode(Sha256::digest(code))))
}

fn contents(headings: &[Heading]) -> Html {
    let top = headings.iter().map(|heading| heading.level).min().unwrap_or_default();
    html! {
        @if headings.len() > 1 {
            nav.contents aria-label="Contents" {
                details {
                    summary { "Contents" }
                    @for heading in headings.iter().filter(|heading| heading.level < top + 3) {
                        a.{ "depth-" (heading.level - top) } href={ "#" (heading.id) } { (heading.label) }
                    }
                }
            }
        }
    }
}
