//! A view as a notebook output: HTML with plain text beside it, small enough for a browser.

use crate::{Format, View, render::html::notice};

/// Past this, JupyterLab takes seconds to paint an output and notebooks get slow to save.
pub(crate) const MAX_HTML: usize = 2_000_000;

/// A view as a notebook output, cut at about 2 MB of HTML.
#[derive(Default)]
pub struct Bundle {
    /// For `text/html`.
    pub html: String,
    /// For `text/plain`. It holds no control characters.
    pub text: String,
    /// Whether some was left out, and a notice added.
    pub is_cut: bool,
}

impl Bundle {
    /// As much of `view` as fits in about `budget` bytes of HTML.
    pub(crate) fn of(view: &View, budget: usize) -> Self {
        let view = view.or_its_error(Format::Html);
        let whole = view.text();
        // HTML is never shorter than its text, so this is the most that can fit.
        let mut shown = head(whole, budget);
        loop {
            let part = view.with_text(shown);
            let html = part.to_html();
            if html.len() <= budget || shown.is_empty() {
                let bundle = Self { html, text: part.render(Format::Monochrome), is_cut: false };
                return if shown.len() < whole.len() {
                    bundle.cut(&left_out(shown, whole))
                } else {
                    bundle
                };
            }
            let share = 0.98 * budget as f64 / html.len() as f64;
            shown = head(shown, (shown.len() as f64 * share) as usize);
        }
    }

    /// Ends the output with a `message` that says what is missing.
    pub(crate) fn cut(self, message: &str) -> Self {
        let text = self.text.lines().chain([message]).collect::<Vec<_>>().join("\n");
        Self { html: self.html + &notice(message), text, is_cut: true }
    }
}

/// The start of `text`, at most `bytes` long. It ends with a line unless that would halve it.
pub(crate) fn head(text: &str, bytes: usize) -> &str {
    let head = &text[..text.floor_char_boundary(bytes)];
    match head.rfind('\n') {
        Some(end) if head.len() < text.len() && end >= bytes / 2 => &head[..=end],
        _ => head,
    }
}

fn left_out(shown: &str, whole: &str) -> String {
    let first = shown.matches('\n').count() + 1;
    let last = whole.lines().count().max(first);
    let rest_of = if shown.is_empty() || shown.ends_with('\n') { "" } else { "the rest of " };
    let lines = match last - first {
        0 => format!("{rest_of}line {first}"),
        _ => format!("{rest_of}line {first} to line {last}"),
    };
    format!(
        "irview: a notebook output holds 2 MB of HTML, so it ends before {lines} \
         ({} bytes). To see everything, write `view.to_html()` to a file, \
         or use the `irview` command.",
        whole.len() - shown.len(),
    )
}
