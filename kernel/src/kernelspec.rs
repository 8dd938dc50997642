//! Tells Jupyter how to start the kernel.

use std::{
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;

const DISPLAY_NAME: &str = "Rust and IR (irview)";

/// How a notebook's metadata names the kernel.
pub fn in_notebook() -> serde_json::Value {
    json!({ "name": "irview", "display_name": DISPLAY_NAME, "language": "rust" })
}

/// The place of the kernelspec named `irview`.
pub struct Kernelspec {
    pub folder: PathBuf,
}

impl Kernelspec {
    /// The one under `prefix`, or else the user's.
    pub fn locate(prefix: Option<&Path>) -> Result<Self> {
        let data = match (prefix, env::var_os("JUPYTER_DATA_DIR").filter(|data| !data.is_empty())) {
            (Some(prefix), _) => prefix.join("share/jupyter"),
            (None, Some(data)) => data.into(),
            (None, None) => jupyter_zmq_client::user_data_dir()?,
        };
        Ok(Self { folder: data.join("kernels/irview") })
    }

    /// Has Jupyter run these `words`, and then the connection file.
    pub fn install(&self, words: &[OsString]) -> Result<()> {
        let words = words.iter().map(|word| word.to_str()).chain([Some("{connection_file}")]);
        let spec = json!({
            "argv": words.collect::<Option<Vec<_>>>().context("the path of irview is not UTF-8")?,
            "display_name": DISPLAY_NAME,
            "language": "rust",
            "interrupt_mode": "message",
        });
        let write = || {
            let draft = self.folder.join("kernel.json.draft");
            fs::create_dir_all(&self.folder)?;
            fs::write(&draft, format!("{spec:#}\n"))?;
            fs::rename(draft, self.folder.join("kernel.json"))
        };
        write().with_context(|| self.folder.display().to_string())
    }

    pub fn uninstall(&self) -> Result<()> {
        ensure!(self.folder.is_dir(), "the kernel is not installed in {}", self.folder.display());
        fs::remove_dir_all(&self.folder).with_context(|| self.folder.display().to_string())
    }
}
