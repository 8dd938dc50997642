//! The only layer that reads the environment or writes to standard output.

mod display;
mod evcxr;
mod fallback;
mod journal;
#[cfg(feature = "language-files")]
mod languages;
mod lines;
mod output;
pub mod session;
mod sources;
#[cfg(feature = "pages")]
mod web_page;

use std::{
    env,
    io::{self, IsTerminal, Write},
    sync::{Mutex, PoisonError},
};

#[cfg(feature = "reports")]
pub use self::sources::{newly_missed, remarks};
#[cfg(feature = "pages")]
pub use self::web_page::WebPage;
pub use self::{
    display::{IrDisplay, cprint},
    lines::Lines,
};
#[cfg(feature = "cells")]
pub(crate) use self::{languages::is_language_file, sources::Folders};
use crate::{
    base::{Error, controls::visible},
    page::{
        Format, Theme,
        render::{ColorDepth, Medium, Renderer},
    },
    view::View,
};

const THEME_VARIABLE: &str = "IRVIEW_THEME";

/// Shows `view` as an output of its own, if the host can do that.
pub(crate) fn show_now(view: &View) {
    let is_notebook = matches!(evcxr::Frontend::detect(), Some(evcxr::Frontend::Notebook));
    if !is_notebook || session::send(view).is_none() {
        show(view);
    }
}

/// Shows `view` in the form that suits where we are running. In a notebook, that is as the
/// cell's result.
pub(crate) fn show(view: &View) {
    // A failure to write means that nobody is listening, and so there is nobody to tell.
    let _ = match evcxr::Frontend::detect() {
        Some(frontend) => frontend.show(view),
        None => print(view, Format::for_stdout(), &mut io::stdout().lock()),
    };
}

/// The format for the text in a view's `Debug` output. If evcxr is using that in place of
/// `evcxr_display`, a notebook gets its display all the same, and the REPL its colours.
pub(crate) fn prepare_debug(view: &View) -> Format {
    match evcxr::Frontend::detect().filter(|_| fallback::is_running()) {
        Some(evcxr::Frontend::Repl) => return Format::for_stream(true),
        Some(evcxr::Frontend::Notebook) => show(view),
        None => {}
    }
    Format::Monochrome
}

/// Writes the view, or its error, and ends the last line.
fn print(view: &View, format: Format, out: &mut dyn Write) -> Result<(), Error> {
    let mut out = Lines::new(out);
    match view.write(format, &mut out) {
        Err(error) if !matches!(error, Error::Write(_)) => {
            View::of_error(&error).write(format, &mut out)?
        }
        written => written?,
    }
    out.end_line().map_err(Error::write)?;
    out.flush().map_err(Error::write)
}

/// Prints `message` to standard error, unless it was printed before.
pub(crate) fn warn_once(message: String) {
    static GIVEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let line = format!("irview: warning: {}\n", visible(&message));
    let mut given = GIVEN.lock().unwrap_or_else(PoisonError::into_inner);
    if !given.contains(&message) {
        given.push(message);
        let _ = io::stderr().write_all(line.as_bytes());
    }
}

impl Format {
    /// What standard output wants: colour in a terminal, the plain text in a pipe.
    /// Honours `NO_COLOR`, `CLICOLOR_FORCE`, `CLICOLOR` and a `TERM` with no colours.
    pub fn for_stdout() -> Self {
        Self::for_stream(io::stdout().is_terminal())
    }

    /// The same for a stream that may or may not end in a terminal.
    pub fn for_stream(is_terminal: bool) -> Self {
        let is_forced = env::var_os("CLICOLOR_FORCE").is_some_and(|on| !on.is_empty() && on != "0");
        let is_able = || {
            anstyle_query::clicolor() != Some(false)
                && !is_monochrome(&env::var("TERM").unwrap_or_default())
                && anstyle_query::windows::enable_ansi_colors() != Some(false)
        };
        if !anstyle_query::no_color() && (is_forced || is_terminal && is_able()) {
            Self::Ansi
        } else if is_terminal {
            Self::Monochrome
        } else {
            Self::Text
        }
    }

    /// Settles the theme and the colour depth, from the environment where none was `chosen`.
    pub(crate) fn renderer(self, chosen: Option<&Theme>) -> Result<Renderer, Error> {
        let theme = |default| match (chosen, env::var(THEME_VARIABLE)) {
            (Some(theme), _) => Ok(theme.clone()),
            (None, Ok(choice)) if !choice.is_empty() => {
                Theme::load(&choice).map_err(|error| error.at(THEME_VARIABLE))
            }
            _ => Theme::named(default),
        };
        Ok(match self {
            Self::Html => Renderer::markup(theme("notebook")?, Medium::Html),
            Self::Svg => Renderer::markup(theme("notebook")?, Medium::Svg),
            Self::Ansi => Renderer::markup(theme("ansi")?, Medium::Terminal(color_depth())),
            Self::Monochrome => {
                Renderer::markup(Theme::default(), Medium::Terminal(ColorDepth::Sixteen))
            }
            Self::Text | Self::Dot | Self::Json => Renderer::Text,
            Self::Spans => Renderer::Spans,
        })
    }
}

/// By terminfo's names. DEC's terminals had no colours before the VT525.
fn is_monochrome(term: &str) -> bool {
    let model =
        term.strip_prefix("vt").and_then(|rest| rest.split('-').next()?.parse::<u32>().ok());
    term == "dumb"
        || model.is_some_and(|model| model < 525)
        || term.ends_with("-mono")
        || term.ends_with("-m")
}

fn color_depth() -> ColorDepth {
    let term = env::var("TERM").unwrap_or_default();
    let has_sixteen = ["ansi", "linux", "rxvt", "screen", "xterm", "xterm-color"].contains(&&*term)
        || is_monochrome(&term)
        || term.ends_with("-16color");
    if anstyle_query::truecolor() || term.ends_with("-direct") {
        ColorDepth::True
    } else if has_sixteen {
        ColorDepth::Sixteen
    } else {
        ColorDepth::Indexed
    }
}
