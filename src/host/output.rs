//! A view in each format, with the theme and the colours that the environment gives.

use std::{
    fmt::{self, Display},
    io::Write,
};

use crate::{
    base::{Error, controls::visible, text::Text},
    page::{Bundle, Format, MAX_HTML, Theme},
    syntax::Language,
    view::View,
};

/// # Output
impl View {
    /// HTML with inline styles. Unlike a notebook output, it is never cut short.
    pub fn to_html(&self) -> String {
        self.render(Format::Html)
    }

    /// The text with ANSI colours, at the depth that `COLORTERM` and `TERM` allow.
    pub fn to_ansi(&self) -> String {
        self.render(Format::Ansi)
    }

    /// The view as a notebook output, or the reason why it cannot be shown.
    pub fn to_bundle(&self) -> Result<Bundle, Error> {
        self.bundle(MAX_HTML).map(Bundle::with_script)
    }

    /// The view in any format, or its error as a message.
    pub fn render(&self, format: Format) -> String {
        let mut out = Vec::new();
        // Memory takes every write, and a view of an error leaves nothing else to fail.
        let _ = self
            .write(format, &mut out)
            .or_else(|error| Self::of_error(&error).write(format.for_text(), &mut out));
        String::from_utf8(out).expect("renderers write strings")
    }

    /// Writes the view as it is rendered. If it cannot be shown, writes nothing and says why.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        self.write_with(format, format.renderer(self.theme.as_deref())?, out)
    }

    /// Shows the view. evcxr calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        super::show(self);
    }

    /// The error as a view that cannot fail.
    pub(crate) fn of_error(error: &Error) -> Self {
        Self::new(Some(Language::TEXT), visible(&format!("irview: error: {error}")))
            .theme(Theme::default())
    }

    /// A [`bundle`](Self::bundle) of the view, or else of its error.
    pub(crate) fn bundle_or_error(&self, budget: usize) -> Bundle {
        self.bundle(budget)
            .or_else(|error| Self::of_error(&error).bundle(budget))
            .unwrap_or_default()
    }

    /// As much as fits in about `budget` bytes of HTML, with no script.
    pub(crate) fn bundle(&self, budget: usize) -> Result<Bundle, Error> {
        let plan = self.plan()?;
        let last_line = || self.module().map_or(0, |module| module.text().line_count());
        Bundle::draw(budget, &last_line, &|format, budget, out| {
            plan.link(format == Format::Html);
            plan.write(format.renderer(self.theme.as_deref())?, Some(budget), out)
        })
    }
}

/// The view as plain text. For [`code`](crate::code) with no options, that is exactly what was given.
impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole_text() {
            Some(module) => f.write_str(module.text()),
            None => f.write_str(&self.render(Format::Text)),
        }
    }
}

/// Keeps `Debug` output to a size that a notebook can hold.
const MAX_DEBUG: usize = 500_000;

/// evcxr shows a `Vec` of views this way. The indent keeps the text from being taken as protocol.
impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (format, mut text) = (super::prepare_debug(self), Vec::new());
        let mut draw = |view: &Self| {
            view.plan()?.write(format.renderer(view.theme.as_deref())?, Some(MAX_DEBUG), &mut text)
        };
        let progress =
            draw(self).or_else(|error| draw(&Self::of_error(&error))).unwrap_or_default();
        writeln!(f, "View({}) {{", visible(self.language().name()))?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(f, "    {line}")?;
        }
        if progress.cut.is_some() {
            let rest = self
                .whole_text()
                .map(|module| format!("{} more bytes", module.text().len() - progress.text_bytes));
            writeln!(f, "    … and {}, which `cprint` shows", rest.as_deref().unwrap_or("more"))?;
        }
        f.write_str("}")
    }
}
