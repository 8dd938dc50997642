//! Child processes that cannot outlive the kernel.

use std::{env, io, path::PathBuf};

use tokio::process::{Child, Command};

/// A process, with all that it starts. Dropping this kills them.
pub struct Family {
    pub child: Child,
    #[cfg(unix)]
    guard: std::process::Child,
}

impl Family {
    /// A killed kernel runs no destructors. So the family's process group is led by a guard, which
    /// kills the group when its pipe from the kernel closes.
    #[cfg(unix)]
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        use std::{os::unix::process::CommandExt, process::Stdio};

        let mut guard = std::process::Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .process_group(0)
            .spawn()?;
        match command.process_group(guard.id() as i32).spawn() {
            Ok(child) => Ok(Self { child, guard }),
            Err(error) => guard.wait().and(Err(error)),
        }
    }

    #[cfg(not(unix))]
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: command.kill_on_drop(true).spawn()? })
    }
}

#[cfg(unix)]
impl Drop for Family {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.guard.wait();
    }
}

/// Returns once the Jupyter that started the kernel is gone.
pub async fn jupyter_has_died() {
    #[cfg(unix)]
    if env::var_os("JPY_PARENT_PID").is_some() {
        let parent = std::os::unix::process::parent_id();
        while std::os::unix::process::parent_id() == parent {
            tokio::time::sleep(std::time::Duration::from_secs(1)).await;
        }
        return;
    }
    std::future::pending().await
}

/// Everything in the folders of `PATH`.
pub fn programs_on_path() -> impl Iterator<Item = (String, PathBuf)> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let entries = folders.into_iter().flat_map(std::fs::read_dir).flatten().flatten();
    entries.filter_map(|entry| Some((entry.file_name().into_string().ok()?, entry.path())))
}
