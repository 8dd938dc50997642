//! What the library and irview's kernel agree on. The kernel runs evcxr with these variables set.

use std::{
    env, fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    base::Error,
    page::{Bundle, MAX_HTML},
    syntax::Language,
    view::{View, code},
};

/// A secret of the session, which tells a frame from printed text.
pub const TOKEN_VARIABLE: &str = "IRVIEW_KERNEL_TOKEN";
/// The folder that holds the results that cells have named.
pub const RESULTS_VARIABLE: &str = "IRVIEW_KERNEL_RESULTS";
/// The type of the evcxr block that names a cell's last frame. Unlike a line of output, a block
/// cannot be overtaken by the end of the cell, so it tells the kernel what to wait for.
pub const LAST_FRAME_TYPE: &str = "application/x-irview-last-frame";

/// A display, sent to the kernel as one line of standard output.
pub struct Frame {
    /// Tells it from other frames.
    pub id: String,
    /// What to show.
    pub bundle: Bundle,
}

#[cfg(feature = "cells")]
impl Frame {
    /// Splits a line into the text that `print!` left before a frame, and the frame.
    pub fn find<'a>(line: &'a str, token: &str) -> Option<(&'a str, Self)> {
        let (before, json) = line.split_once(&marker(token))?;
        let (id, html, text) = serde_json::from_str(json).ok()?;
        Some((before, Self { id, bundle: Bundle { html, text, is_cut: false } }))
    }
}

/// Printing the environment shows the token, but not this.
fn marker(token: &str) -> String {
    format!("\x1e{token}\x1e")
}

/// Sends `view` as a frame. Returns `None` if the kernel is not ours.
pub(super) fn send(view: &View) -> Option<io::Result<()>> {
    let marker = marker(&env::var(TOKEN_VARIABLE).ok()?);
    let Bundle { html, text, .. } = view.bundle_or_error(MAX_HTML).with_script();
    let mut out = io::stdout().lock();
    let id = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos().to_string();
    let json = serde_json::Value::from_iter([id.clone(), html, text])
        .to_string()
        .replace("EVCXR_", "EVCXR\\u005f");
    Some(write!(
        out,
        "{marker}{json}\nEVCXR_BEGIN_CONTENT {LAST_FRAME_TYPE}\n{id}\nEVCXR_END_CONTENT\n"
    ))
}

/// Whether a result can have this name, which is also that of its file.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.len() <= 100
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

/// Keeps a view's language and text in `folder`, for [`cell`].
pub fn save(folder: &Path, name: &str, view: &View) -> io::Result<()> {
    let draft = folder.join(".draft");
    fs::write(&draft, format!("{}\n{view}", view.language().name()))?;
    fs::rename(draft, folder.join(name))
}

/// The result of the IR cell that has `--name NAME`, in a notebook on irview's kernel.
///
/// ```no_run
/// let text = irview::cell("optimised").to_string();
/// ```
pub fn cell(name: &str) -> View {
    let folder = env::var_os(RESULTS_VARIABLE).map(PathBuf::from);
    let stored = folder
        .filter(|_| is_name(name))
        .and_then(|folder| fs::read_to_string(folder.join(name)).ok());
    match stored.as_ref().and_then(|stored| stored.split_once('\n')) {
        // The kernel may know languages that this copy of the library was built without.
        Some((language, text)) => code(Language::named(language).unwrap_or(Language::TEXT), text),
        None => View::failed(Error::UnknownResult(name.into())),
    }
}
