//! A view as a notebook output: HTML with plain text beside it, small enough for a browser.

use std::io::Write;

use super::{
    Format,
    render::html::notice,
    sheet::{Cut, Progress},
    web,
};
use crate::base::Error;

/// Past this, JupyterLab takes seconds to paint an output and notebooks get slow to save.
pub(crate) const MAX_HTML: usize = 2_000_000;

/// A view as a notebook output, cut at about 2 MB of HTML.
#[derive(Default)]
pub struct Bundle {
    /// For `text/html`.
    pub html: String,
    /// For `text/plain`. It holds no control characters.
    pub text: String,
    /// Whether it ran out of room, and a notice was added.
    pub is_cut: bool,
}

/// Draws a view in a format, within a budget of bytes.
type Draw<'a> = dyn Fn(Format, usize, &mut dyn Write) -> Result<Progress, Error> + 'a;

impl Bundle {
    /// As much as fits in about `budget` bytes of HTML, of an input that ends at `last_line`.
    pub(crate) fn draw(
        budget: usize,
        last_line: &dyn Fn() -> usize,
        draw: &Draw,
    ) -> Result<Self, Error> {
        let render = |format, budget| {
            let mut out = Vec::new();
            let progress = draw(format, budget, &mut out)?;
            Ok::<_, Error>((String::from_utf8(out).expect("renderers write strings"), progress))
        };
        let (mut html, shown) = render(Format::Html, budget)?;
        // The text goes as far as the HTML. It is the longer only where it has no folds to leave shut.
        let text_budget = shown.cut.map_or(html.len().max(budget / 4), |_| shown.text_bytes);
        let (mut text, in_text) = render(Format::Monochrome, text_budget)?;
        if shown.is_live {
            html = [web::LIVE, &html, "</div>"].concat();
        }
        html.extend(shown.cut.map(|cut| notice(&left_out(cut, last_line()))));
        if let Some(cut) = in_text.cut {
            text = with_last_line(&text, &left_out(cut, last_line()));
        }
        Ok(Self { html, text, is_cut: shown.cut.is_some() })
    }

    /// With the script that answers clicks, if there is anything to click on.
    pub(crate) fn with_script(mut self) -> Self {
        self.html += web::script_for(&self.html);
        self
    }

    /// An output of only a `message` that says what is missing.
    pub(crate) fn of_notice(message: &str) -> Self {
        Self { html: notice(message), text: message.into(), is_cut: true }
    }
}

fn with_last_line(text: &str, line: &str) -> String {
    text.lines().chain([line]).collect::<Vec<_>>().join("\n")
}

fn left_out(Cut { line, is_mid_line }: Cut, last_line: usize) -> String {
    let rest_of = if is_mid_line { "the rest of " } else { "" };
    let place = match line {
        _ if line == 0 || last_line == 0 => "here".into(),
        _ if line == last_line => format!("before {rest_of}line {line}"),
        _ => format!("before {rest_of}line {line} to line {last_line}"),
    };
    format!(
        "irview: a notebook output holds 2 MB of HTML, so it ends {place}. Pick a part, as with \
         --function. To see everything, write `view.to_html()` to a file, or use the `irview` command."
    )
}
