//! A view in each format, and what programs can ask of it.

use std::{
    fmt::{self, Display},
    io::Write,
};

use super::{Code, Options, Subject, View};
use crate::{
    Error, Format, Language, Stat, Step, Theme,
    bundle::{Bundle, MAX_HTML},
    diff::Diff,
    graph::Graph,
    highlight::pieces,
    host,
    listing::Listing,
    parallel,
    passes::Report,
    render::visible,
    sheet::{Look, Progress, Sheet},
};

/// A view with everything settled that could fail. What is left is to draw it.
enum Plan<'a> {
    Listing(Listing<'a>),
    Graph(Graph<'a>),
    Diff(Box<Diff<'a>>),
    Passes(Report<'a>),
}

/// # Output
impl View {
    /// Why this view cannot be shown, if it cannot.
    ///
    /// ```
    /// let error = irview::code("llvm", "ret void").theme("monokay").check().unwrap_err();
    /// assert_eq!(error.to_string(), "unknown theme `monokay`; did you mean `monokai`?");
    /// ```
    pub fn check(&self) -> Result<(), Error> {
        self.plan().map(drop)
    }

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
        self.bundle(MAX_HTML)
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
        if format != format.for_text() {
            let Plan::Graph(graph) = self.plan()? else { return Err(Error::not_a_graph()) };
            let text = match format {
                Format::Dot => graph.to_dot(),
                _ => {
                    graph
                        .to_svg(
                            format.renderer(self.theme.as_deref())?,
                            self.options.common.title.as_deref(),
                        )?
                        .markup
                }
            };
            return out.write_all(text.as_bytes()).map_err(Error::write);
        }
        let Some(code) = self.whole_text() else {
            return self.draw(&self.plan()?, format, None, out).map(drop);
        };
        let (renderer, workers) =
            (format.renderer(self.theme.as_deref())?, parallel::worker_count(code.text.len()));
        renderer.write(
            &code.language,
            code.spans.as_deref().map(Vec::as_slice),
            pieces(&code.text),
            workers,
            out,
        )
    }

    /// How many lines a diff adds and removes.
    pub fn stat(&self) -> Result<Stat, Error> {
        if self.stat.get().is_none() {
            self.check()?;
        }
        self.stat
            .get()
            .copied()
            .ok_or_else(|| Error::Unsuitable("only a diff has counts of lines".into()))
    }

    /// The passes that a view of passes lists.
    pub fn steps(&self) -> Result<Vec<Step>, Error> {
        match self.plan()? {
            Plan::Passes(report) => Ok(report.steps()),
            _ => Err(Error::Unsuitable("only a view of passes has steps".into())),
        }
    }

    /// For a view of passes, a sentence on where its log ends, if that leaves something unknown.
    pub fn ending(&self) -> Option<&str> {
        let Subject::Passes(history) = &self.subject else { return None };
        history.ending.as_deref()
    }

    /// Shows the view. evcxr calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        host::show(self);
    }

    /// The error as a view that cannot fail.
    pub(crate) fn of_error(error: &Error) -> Self {
        Self::new(Some(Language::TEXT), visible(&format!("irview: error: {error}")))
            .theme(Theme::default())
    }

    /// As much as fits in about `budget` bytes of HTML, or else the error.
    pub(crate) fn bundle_or_error(&self, budget: usize) -> Bundle {
        self.bundle(budget)
            .or_else(|error| Self::of_error(&error).bundle(budget))
            .unwrap_or_default()
    }

    fn bundle(&self, budget: usize) -> Result<Bundle, Error> {
        let plan = self.plan()?;
        let last_line = || self.code().map_or(0, |code| code.text.lines().count());
        Bundle::draw(budget, last_line, &|format, budget, out| {
            self.draw(&plan, format, Some(budget), out)
        })
    }

    /// The code, if it is all to be shown just as it is. That streams, and takes every core.
    fn whole_text(&self) -> Option<&Code> {
        match &self.subject {
            Subject::Listing(code) if *self.options == Options::default() => Some(code),
            _ => None,
        }
    }

    fn plan(&self) -> Result<Plan<'_>, Error> {
        let options = &*self.options;
        Ok(match &self.subject {
            Subject::Listing(code) => Plan::Listing(Listing::new(code, options)?),
            Subject::Graph(code) => Plan::Graph(Graph::new(code, options)?),
            Subject::Passes(history) => Plan::Passes(Report::new(history, options)?),
            Subject::Diff(sides) => {
                let diff = Diff::new(sides.each_ref().map(|(code, own)| (code, &**own)), options)?;
                self.stat.get_or_init(|| diff.stat());
                Plan::Diff(diff.into())
            }
            Subject::Failed(error) => return Err(error.clone()),
        })
    }

    fn draw(
        &self,
        plan: &Plan,
        format: Format,
        budget: Option<usize>,
        out: &mut dyn Write,
    ) -> Result<Progress, Error> {
        let mut sheet =
            Sheet::new(format.renderer(self.theme.as_deref())?, self.language(), budget, out);
        let picture = match plan {
            Plan::Graph(graph) if sheet.is_html() => {
                Some(graph.to_svg(Format::Svg.renderer(self.theme.as_deref())?, None)?)
            }
            _ => None,
        };
        let draw = |sheet: &mut _| match plan {
            Plan::Listing(listing) => listing.draw(sheet),
            Plan::Graph(graph) => graph.draw(sheet, picture.as_ref()),
            Plan::Diff(diff) => diff.draw(sheet),
            Plan::Passes(report) => report.draw(sheet),
        };
        match &self.options.common.title {
            None => draw(&mut sheet),
            Some(title) => sheet.frame(|sheet| {
                // As a comment, it leaves a piped listing valid.
                let is_comment = !sheet.is_html() && matches!(plan, Plan::Listing(_));
                for line in title.lines() {
                    sheet.remark(
                        if is_comment {
                            self.language().structure().comment(line)
                        } else {
                            line.into()
                        },
                        Look::Strong,
                    );
                }
                draw(sheet);
            }),
        }
        sheet.finish()
    }
}

/// The view as plain text. For [`code`](crate::code) with no options, that is exactly what was given.
impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.whole_text() {
            Some(code) => f.write_str(&code.text),
            None => f.write_str(&self.render(Format::Text)),
        }
    }
}

/// Keeps `Debug` output to a size that a notebook can hold.
const MAX_DEBUG: usize = 500_000;

/// evcxr shows a `Vec` of views this way. The indent keeps the text from being taken as protocol.
impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (format, mut text) = (host::prepare_debug(self), Vec::new());
        let mut draw = |view: &Self| view.draw(&view.plan()?, format, Some(MAX_DEBUG), &mut text);
        let progress =
            draw(self).or_else(|error| draw(&Self::of_error(&error))).unwrap_or_default();
        writeln!(f, "View({}) {{", visible(self.language().name()))?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(f, "    {line}")?;
        }
        if progress.cut.is_some() {
            let rest = self
                .whole_text()
                .map(|code| format!("{} more bytes", code.text.len() - progress.text_bytes));
            writeln!(f, "    … and {}, which `cprint` shows", rest.as_deref().unwrap_or("more"))?;
        }
        f.write_str("}")
    }
}
