//! Views as a web page of their own.

use std::io::Write;

use crate::{
    base::Error,
    page::{
        Book, Format, Pen,
        render::escape_html,
        web::{self, LIVE},
    },
    view::View,
};

/// A view of more HTML than this has the rest packed, since a browser would take seconds to read it.
const MOST_STATIC: usize = 12 << 20;

/// A listing of more text than this is certain to, so only its first screens are left as they are.
const MOST_STATIC_TEXT: usize = MOST_STATIC / 5;
const FIRST_SCREENS: usize = 100_000;

/// An explorer comes with a plain report, for paper and for a browser with no script, if that is no larger.
const MOST_REPORT: usize = 600_000;

const NEEDS_SCRIPT: &str =
    "<noscript><p>This page is so large that it needs JavaScript to be shown whole.</p></noscript>";

/// One HTML file that needs no other, with contents and anchors. A view of passes becomes the pass
/// explorer. It is written as views are added.
///
/// ```
/// let mut html = Vec::new();
/// let mut page = irview::WebPage::start("Example", &mut html)?;
/// page.add(&irview::code("llvm", "ret i32 0"))?;
/// page.finish()?;
/// # Ok::<(), irview::Error>(())
/// ```
pub struct WebPage<'w> {
    out: &'w mut dyn Write,
    book: Book,
    has_explorer: bool,
}

impl<'w> WebPage<'w> {
    /// The script that answers clicks in each notebook output that no copy of it has taken yet.
    #[doc(hidden)]
    pub fn output_script() -> &'static str {
        let element = web::script_for(LIVE);
        &element[web::SCRIPT_TAGS[0].len()..element.len() - web::SCRIPT_TAGS[1].len()]
    }

    /// Writes the top of a page.
    pub fn start(title: &str, out: &'w mut dyn Write) -> Result<Self, Error> {
        let mut page = Self { out, book: Book::default(), has_explorer: false };
        page.put(&web::opening(title)).map(|()| page)
    }

    /// Adds a heading, which is in the contents too.
    pub fn heading(&mut self, text: &str) -> Result<(), Error> {
        let id = self.book.enter(text);
        self.put(&format!(r#"<h2 id="{id}">{}</h2>"#, escape_html(text)))
    }

    /// Names the two sides of the diff that comes next.
    pub fn sides(&mut self, old: &str, new: &str) -> Result<(), Error> {
        let [old, new] = [old, new].map(escape_html);
        self.put(&format!(r#"<div class="sides"><del>{old}</del><ins>{new}</ins></div>"#))
    }

    /// Adds a view. If it cannot be shown, adds nothing and says why.
    pub fn add(&mut self, view: &View) -> Result<(), Error> {
        let plan = view.plan()?;
        let renderer = || Format::Html.renderer(view.theme.as_deref());
        let theme = renderer()?.painter().map(|painter| painter.theme.clone()).unwrap_or_default();
        // An explorer takes the whole window, so there can be only one.
        if !self.has_explorer
            && let Some(explorer) = plan.explore(&theme)
        {
            self.has_explorer = true;
            let mut report = Vec::new();
            let progress = plan.write(renderer()?, Some(2 * MOST_REPORT + 20_000), &mut report)?;
            let is_whole =
                !progress.is_abridged && progress.cut.is_none() && report.len() <= MOST_REPORT;
            self.put(if is_whole {
                str::from_utf8(&report).unwrap_or_default()
            } else {
                NEEDS_SCRIPT
            })?;
            return self.put(&explorer.to_html());
        }
        let is_long = plan.bytes_listed() > MOST_STATIC_TEXT;
        self.book.packing = Some((web::pack, if is_long { FIRST_SCREENS } else { MOST_STATIC }));
        self.book.views += usize::from(!plan.has_columns());
        self.put(&[LIVE, if is_long { NEEDS_SCRIPT } else { "" }].concat())?;
        plan.link(true);
        plan.page().write(&mut Pen::new(renderer()?), Some(&mut self.book), None, self.out)?;
        let is_packed = std::mem::take(&mut self.book.has_packed);
        self.put(&[if is_packed && !is_long { NEEDS_SCRIPT } else { "" }, "</div>"].concat())
    }

    /// Writes the contents, and ends the page.
    pub fn finish(mut self) -> Result<(), Error> {
        self.put(&web::closing(&self.book))
    }

    fn put(&mut self, html: &str) -> Result<(), Error> {
        self.out.write_all(html.as_bytes()).map_err(Error::write)
    }
}
