//! What evcxr's builds depend on.

use std::{env, ffi::OsString, fs, path::Path};

use anyhow::{Context, Result};
use tokio::process::Command;

pub const LIBRARY_PATH: &str =
    if cfg!(target_os = "macos") { "DYLD_FALLBACK_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };

pub struct Toolchain {
    /// Changes when rustc or evcxr does.
    pub identity: String,
    /// The value for [`LIBRARY_PATH`], with the standard libraries added.
    pub library_path: OsString,
}

impl Toolchain {
    pub async fn find(evcxr: &Path) -> Result<Self> {
        let (version, folders) = tokio::try_join!(
            rustc(&["-vV"]),
            rustc(&["--print=sysroot", "--print=target-libdir"])
        )?;
        let identity = format!("{version}{:?}", fs::metadata(evcxr)?.modified()?);

        // evcxr moves each cell's library up a folder, which breaks its relative path to the
        // standard library unless that path climbs to the root. From a cache in the home folder
        // it does not. The toolchains beside ours are for `:toolchain`.
        let (sysroot, libraries) =
            folders.trim().split_once('\n').context("rustc has no sysroot")?;
        let within = Path::new(libraries).strip_prefix(sysroot).unwrap_or(Path::new(libraries));
        let toolchains =
            Path::new(sysroot).parent().into_iter().flat_map(fs::read_dir).flatten().flatten();
        let added = toolchains
            .map(|toolchain| toolchain.path().join(within))
            .filter(|folder| folder.is_dir());
        let own = env::var_os(LIBRARY_PATH).filter(|own| !own.is_empty());
        let library_path = env::join_paths(own.iter().flat_map(env::split_paths).chain(added))?;
        Ok(Self { identity, library_path })
    }
}

async fn rustc(arguments: &[&str]) -> Result<String> {
    let output =
        Command::new("rustc").args(arguments).output().await.context("Rust cells need `rustc`")?;
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
