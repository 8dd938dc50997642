//! A kernel's own folders in the user's cache: one for its session, and one where evcxr's builds
//! outlast a restart.
//!
//! A folder serves one kernel at a time. So the cache has numbered slots, and a kernel holds a lock
//! on each that it uses. The system releases that lock even if the kernel is killed.

use std::{
    cell::OnceCell,
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::TempDir;
use walkdir::WalkDir;

const DEFAULT_LIMIT_MB: u64 = 4000;

/// The folders of the cache that hold each kind of slot.
const SESSIONS: &str = "sessions";
const BUILDS: &str = "kernels";

pub struct Workspace {
    /// Names this kernel, and is the same after a restart.
    owner: String,
    session: Slot,
    /// Taken at the first Rust cell, so that a notebook with none leaves the warm builds to others.
    builds: OnceCell<Slot>,
}

struct Slot {
    folder: PathBuf,
    _lock: Option<File>,
    /// Stands in for a cache that cannot be written.
    _temporary: Option<TempDir>,
}

impl Slot {
    fn acquire(kind: &str, owner: &str) -> io::Result<Self> {
        match cache(kind).and_then(|cache| free_slot(&cache, owner)) {
            Ok((folder, lock)) => Ok(Self { folder, _lock: Some(lock), _temporary: None }),
            Err(error) => {
                eprintln!(
                    "irview: a temporary folder stands in for the cache, which cannot be used: {error}"
                );
                let temporary = TempDir::new()?;
                Ok(Self {
                    folder: temporary.path().into(),
                    _lock: None,
                    _temporary: Some(temporary),
                })
            }
        }
    }
}

impl Workspace {
    pub fn acquire(connection_file: &Path) -> Result<Self> {
        let owner = connection_file.display().to_string();
        let workspace =
            Self { session: Slot::acquire(SESSIONS, &owner)?, owner, builds: OnceCell::new() };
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
        self.session.folder.join("session")
    }

    pub fn results(&self) -> PathBuf {
        self.private().join("results")
    }

    /// Whether this is a restart of a kernel that ran Rust.
    pub fn has_built(&self) -> bool {
        cache(BUILDS)
            .is_ok_and(|cache| slots(&cache).iter().any(|slot| is_owned_by(slot, &self.owner)))
    }

    /// Readies the folder for evcxr to build in, with the tools that `toolchain` describes.
    pub fn builds(&self, toolchain: &str) -> io::Result<PathBuf> {
        let Slot { folder, .. } = match self.builds.get() {
            Some(slot) => slot,
            None => {
                Slot::acquire(BUILDS, &self.owner).map(|slot| self.builds.get_or_init(|| slot))?
            }
        };
        let (builds, stamp) = (folder.join("builds"), folder.join("toolchain"));
        let entries = WalkDir::new(&builds).into_iter().flatten();
        for library in entries.filter(|entry| is_cell_library(&entry.file_name().to_string_lossy()))
        {
            fs::remove_file(library.path())?;
        }
        if !Self::make_room(folder) || fs::read_to_string(&stamp).ok().as_deref() != Some(toolchain)
        {
            let _ = fs::remove_dir_all(&builds);
        }
        fs::create_dir_all(&builds)?;
        fs::write(stamp, toolchain)?;
        fs::write(folder.join("owner"), &self.owner)?;
        Ok(builds)
    }

    /// Empties idle slots, least recently used first, until the cache is within its limit.
    /// Returns whether our own builds fit.
    fn make_room(ours: &Path) -> bool {
        let limit = env::var("IRVIEW_CACHE_MB").ok().and_then(|limit| limit.parse().ok());
        let limit = limit.unwrap_or(DEFAULT_LIMIT_MB).saturating_mul(1_000_000);
        let mut others = cache(BUILDS).map(|cache| slots(&cache)).unwrap_or_default();
        others.retain(|slot| slot != ours);
        others.sort_by_key(|slot| {
            fs::metadata(slot.join("owner")).and_then(|file| file.modified()).ok()
        });

        let own = size(ours);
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

fn cache(kind: &str) -> io::Result<PathBuf> {
    let root = env::var_os("IRVIEW_CACHE")
        .map(PathBuf::from)
        .or_else(|| Some(dirs::cache_dir()?.join("irview")));
    std::path::absolute(root.ok_or(io::ErrorKind::NotFound)?.join(kind))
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
