//! A kernel's own folder in the user's cache, where evcxr's builds outlast a restart.
//!
//! A build folder serves one evcxr at a time. So the cache has numbered slots, and a kernel holds
//! a lock on one. The system releases that lock even if the kernel is killed.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

const DEFAULT_LIMIT_MB: u64 = 4000;

pub struct Workspace {
    folder: PathBuf,
    /// Names this kernel, and is the same after a restart.
    owner: String,
    _lock: Option<File>,
    /// Stands in for a cache that cannot be written.
    _temporary: Option<TempDir>,
}

impl Workspace {
    pub fn acquire(connection_file: &Path) -> Result<Self> {
        let owner = connection_file.display().to_string();
        let workspace = match cache().and_then(|cache| free_slot(&cache, &owner)) {
            Ok((folder, lock)) => Self { folder, owner, _lock: Some(lock), _temporary: None },
            Err(error) => {
                eprintln!(
                    "irview: builds will not be kept, because the cache cannot be used: {error}"
                );
                let temporary = TempDir::new()?;
                Self {
                    folder: temporary.path().into(),
                    owner,
                    _lock: None,
                    _temporary: Some(temporary),
                }
            }
        };
        let _ = fs::remove_dir_all(workspace.private());
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        let results = workspace.results();
        builder.recursive(true).create(&results).with_context(|| results.display().to_string())?;
        Ok(workspace)
    }

    /// A folder that only the user can read, and that lasts for this session.
    pub fn private(&self) -> PathBuf {
        self.folder.join("session")
    }

    pub fn results(&self) -> PathBuf {
        self.private().join("results")
    }

    /// Whether this is a restart of a kernel that ran Rust.
    pub fn has_built(&self) -> bool {
        is_owned_by(&self.folder, &self.owner)
    }

    /// Readies the folder for evcxr to build in, with the tools that `toolchain` describes.
    pub fn builds(&self, toolchain: &str) -> io::Result<PathBuf> {
        let (builds, stamp) = (self.folder.join("builds"), self.folder.join("toolchain"));
        let entries = WalkDir::new(&builds).into_iter().flatten();
        for library in entries.filter(|entry| is_cell_library(&entry.file_name().to_string_lossy()))
        {
            fs::remove_file(library.path())?;
        }
        if !self.make_room() || fs::read_to_string(&stamp).ok().as_deref() != Some(toolchain) {
            let _ = fs::remove_dir_all(&builds);
        }
        fs::create_dir_all(&builds)?;
        fs::write(stamp, toolchain)?;
        fs::write(self.folder.join("owner"), &self.owner)?;
        Ok(builds)
    }

    /// Empties idle slots, least recently used first, until the cache is within its limit.
    /// Returns whether our own builds fit.
    fn make_room(&self) -> bool {
        let limit = env::var("IRVIEW_CACHE_MB").ok().and_then(|limit| limit.parse().ok());
        let limit = limit.unwrap_or(DEFAULT_LIMIT_MB).saturating_mul(1_000_000);
        let mut others = cache().map(|cache| slots(&cache)).unwrap_or_default();
        others.retain(|slot| *slot != self.folder);
        others.sort_by_key(|slot| {
            fs::metadata(slot.join("owner")).and_then(|file| file.modified()).ok()
        });

        let own = size(&self.folder);
        let sizes: Vec<_> = others.iter().map(|slot| size(slot)).collect();
        let mut total = own + sizes.iter().sum::<u64>();
        for (slot, size) in others.iter().zip(sizes) {
            if total > limit
                && let Ok(Some(_lock)) = lock(slot)
                && fs::remove_dir_all(slot.join("builds")).is_ok()
            {
                total -= size;
            }
        }
        own <= limit
    }
}

impl Drop for Workspace {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(self.private());
    }
}

fn cache() -> io::Result<PathBuf> {
    let root = env::var_os("IRVIEW_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("irview")));
    std::path::absolute(root.ok_or(io::ErrorKind::NotFound)?.join("kernels"))
}

fn slots(cache: &Path) -> Vec<PathBuf> {
    (0..).map(|number| cache.join(number.to_string())).take_while(|slot| slot.is_dir()).collect()
}

/// The slot that this kernel had before a restart, or else the first that is free.
fn free_slot(cache: &Path, owner: &str) -> io::Result<(PathBuf, File)> {
    let previous = slots(cache).into_iter().filter(|slot| is_owned_by(slot, owner));
    let mut candidates = previous.chain((0..).map(|number: u32| cache.join(number.to_string())));
    let locked =
        candidates.find_map(|slot| lock(&slot).map(|lock| Some((slot, lock?))).transpose());
    locked.expect("the numbers do not end")
}

fn is_owned_by(slot: &Path, owner: &str) -> bool {
    fs::read_to_string(slot.join("owner")).is_ok_and(|stored| stored == owner)
}

/// `None` if another kernel has the slot.
fn lock(slot: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(slot)?;
    let file = File::create(slot.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(fs::TryLockError::WouldBlock) => Ok(None),
        Err(fs::TryLockError::Error(error)) => Err(error),
    }
}

fn size(folder: &Path) -> u64 {
    WalkDir::new(folder)
        .into_iter()
        .flatten()
        .flat_map(|entry| entry.metadata())
        .map(|file| file.len())
        .sum()
}

/// evcxr leaves a `libcode_7.so` for every cell that it has run.
fn is_cell_library(name: &str) -> bool {
    let stem = name
        .strip_prefix(env::consts::DLL_PREFIX)
        .and_then(|name| name.strip_suffix(env::consts::DLL_SUFFIX));
    stem.and_then(|stem| stem.strip_prefix("code_"))
        .is_some_and(|number| number.parse::<u32>().is_ok())
}
