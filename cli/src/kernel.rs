//! `irview kernel …`

use std::{ffi::OsString, path::PathBuf};

use anyhow::Result;
use clap::Subcommand;
use irview_kernel::Kernelspec;

use crate::Launcher;

/// The words that run the kernel, before the connection file.
pub fn start(launcher: Launcher) -> Result<Vec<OsString>> {
    Ok([launcher()?, vec!["kernel".into(), "start".into()]].concat())
}

#[derive(Subcommand)]
pub enum Kernel {
    /// Register the kernel with Jupyter, under the name `irview`
    Install {
        /// Install into DIR/share/jupyter, as for a virtual environment [default: for this user]
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Remove what `install` wrote
    Uninstall {
        /// The prefix that it was installed with
        #[arg(long, value_name = "DIR")]
        prefix: Option<PathBuf>,
    },
    /// Run the kernel. Jupyter does this
    #[command(hide = true)]
    Start {
        connection_file: PathBuf,
        /// `jupyter run` adds its own arguments
        #[arg(allow_hyphen_values = true)]
        ignored: Vec<OsString>,
    },
}

impl Kernel {
    pub fn run(self, launcher: Launcher) -> Result<()> {
        match self {
            Self::Install { prefix } => {
                let spec = Kernelspec::locate(prefix.as_deref())?;
                spec.install(&start(launcher)?)?;
                eprintln!("Installed the kernel in {}", spec.folder.display());
            }
            Self::Uninstall { prefix } => {
                let spec = Kernelspec::locate(prefix.as_deref())?;
                spec.uninstall()?;
                eprintln!("Removed {}", spec.folder.display());
            }
            Self::Start { connection_file, .. } => irview_kernel::run(&connection_file)?,
        }
        Ok(())
    }
}
