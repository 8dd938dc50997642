//! Output under evcxr, which reads our standard output and takes some lines as commands.

use std::{
    env,
    fs::File,
    io::{self, Write},
};

use super::journal::Journal;
use crate::{
    base::Error,
    page::{Bundle, Format, MAX_HTML, web},
    view::View,
};

const BEGIN: &str = "EVCXR_BEGIN_CONTENT";
const END: &str = "EVCXR_END_CONTENT";
/// How every line of the protocol starts.
const PROTOCOL: &str = "EVCXR_";

/// Each display repeats those before it, so the time grows with the square of their number.
const MAX_DISPLAYS: usize = 2000;

pub(super) enum Frontend {
    Notebook,
    Repl,
}

impl Frontend {
    /// The variable alone is not enough, since programs that a cell starts inherit it. But a
    /// cell's own code always runs in the frontend's executable.
    pub fn detect() -> Option<Self> {
        env::var_os("EVCXR_IS_RUNTIME")?;
        let executable = env::current_exe().ok()?;
        match executable.file_name()?.to_string_lossy() {
            name if name.contains("evcxr_jupyter") => Some(Self::Notebook),
            name if name.contains("evcxr") => Some(Self::Repl),
            _ => None,
        }
    }

    pub fn show(self, view: &View) -> Result<(), Error> {
        match self {
            Self::Notebook => show_in_notebook(view).map_err(Error::write),
            Self::Repl => show_in_repl(view),
        }
    }
}

/// evcxr keeps only a cell's last block of each type, so each display repeats those before it.
fn show_in_notebook(view: &View) -> io::Result<()> {
    // The lock also gives displays from several threads one order.
    let stdout = io::stdout().lock();
    let mut journal = Journal::of_this_cell();
    if journal.all.is_cut {
        return Ok(());
    }
    let bundle = match journal.count {
        ..MAX_DISPLAYS => view.bundle_or_error(MAX_HTML.saturating_sub(journal.all.html.len())),
        _ => Bundle::of_notice(&format!(
            "irview: a cell shows {MAX_DISPLAYS} displays, so the rest are left out. To see \
             them, join their texts in one view, or spread them over several cells."
        )),
    };
    journal.append(Bundle {
        html: defuse_html(&bundle.html),
        text: defuse_text(&bundle.text),
        ..bundle
    });

    let mut out = unbuffered(&stdout)?;
    let Bundle { html, text, .. } = &journal.all;
    for (mime, content, script) in
        [("text/html", html, web::script_for(html)), ("text/plain", text, "")]
    {
        out.write_all(format!("{BEGIN} {mime}\n").as_bytes())?;
        out.write_all(content.strip_suffix('\n').unwrap_or(content).as_bytes())?;
        out.write_all(format!("{script}\n{END}\n").as_bytes())?;
    }
    Ok(())
}

/// Goes past `print!`'s buffer. A partial line in it would join our first line, and be lost.
fn unbuffered(stdout: &io::StdoutLock) -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(stdout);
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(stdout);
    Ok(handle.try_clone_to_owned()?.into())
}

/// Inside a block, a whole line of protocol would end it. This is the same text to a browser.
fn defuse_html(html: &str) -> String {
    html.replace(&format!("\n{PROTOCOL}"), "\nEVCXR&#95;")
}

/// A trailing space keeps a line from being protocol, and keeps a first blank line from being
/// dropped.
fn defuse_text(text: &str) -> String {
    let defuse = |(number, line): (usize, &str)| {
        let is_at_risk =
            [END, "EVCXR_PANIC_NOTIFICATION"].contains(&line) || (number, line) == (0, "");
        [line, if is_at_risk { " \n" } else { "\n" }].concat()
    };
    text.lines().enumerate().map(defuse).collect()
}

/// The REPL passes ordinary lines on at once, so displays stay in order with `println!`.
fn show_in_repl(view: &View) -> Result<(), Error> {
    let format = Format::for_stream(true);
    let mut text = Vec::new();
    super::print(view, format, &mut text)?;
    // Outside a block, protocol is matched even mid-line. These split it without showing: the
    // code for "not concealed", and a word joiner.
    let defused = if format == Format::Ansi { "EVCXR\x1b[28m_" } else { "EVCXR\u{2060}_" };
    let text = String::from_utf8_lossy(&text).replace(PROTOCOL, defused);
    io::stdout().write_all(text.as_bytes()).map_err(Error::write)
}
