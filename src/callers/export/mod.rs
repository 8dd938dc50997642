//! Turns a Jupyter notebook into one HTML file that opens offline. It runs nothing.
//!
//! ```no_run
//! use irview::export::{Notebook, Options};
//!
//! let html = Notebook::open("lesson.ipynb")?.to_html(&Options::default());
//! # Ok::<(), irview::Error>(())
//! ```

mod cell;
mod foreign;
mod headings;
mod images;
mod input;
mod markdown;
mod math;
mod mathml;
mod notebook;
mod outputs;
mod page;
mod print;
mod terminal;

use maud::{Html, html};

pub use self::notebook::{Notebook, has_tag, text};

/// How to export.
#[derive(clap::Args, Clone, Debug, Default)]
#[group(id = "export")]
pub struct Options {
    /// Keep the notebook's scripts, and let it fetch what it likes
    #[arg(long)]
    pub trusted: bool,

    /// Leave out the code, and show only text and outputs
    #[arg(long)]
    pub no_input: bool,
}

/// What every part of a page needs to know.
#[derive(Clone, Copy)]
struct Context<'a> {
    notebook: &'a Notebook,
    options: &'a Options,
    /// The cell being rendered.
    cell: &'a serde_json::Value,
    math: &'a mathml::Converter,
    /// Is told what the page lacks.
    report: &'a dyn Fn(&str),
}

impl Context<'_> {
    /// Stands for something that should be on the page, and reports it.
    fn problem(self, problem: &dyn std::fmt::Display) -> Html {
        let problem = problem.to_string();
        (self.report)(&problem);
        let is_sentence = problem.ends_with(['.', '?']);
        note(format!("Not shown: {problem}{}", if is_sentence { "" } else { "." }))
    }
}

/// Stands for something that is not shown.
fn note(message: impl maud::ToHtml) -> Html {
    html! { span.note { (message) } }
}

/// For text that is HTML already.
fn unescaped(html: impl Into<String>) -> Html {
    Html::from_already_escaped(html.into())
}
