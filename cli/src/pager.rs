//! Sends to the user's pager what would not fit on the screen.

use std::{
    env,
    io::{self, Write},
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Duration,
};

/// Output that is held back this long is from a slow pipe, whose reader wants to see it come.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Pager {
    state: Arc<Mutex<State>>,
    /// Tells the watch that output has begun.
    begun: Option<mpsc::Sender<()>>,
}

enum State {
    /// All that was written, and how many more lines fit on the screen.
    Holding(Vec<u8>, usize),
    Paging(Child),
    Direct,
}

impl Pager {
    pub fn new() -> Self {
        let height = terminal_size::terminal_size().map(|(_, height)| usize::from(height.0));
        let state = Arc::new(Mutex::new(
            height.map_or(State::Direct, |lines| State::Holding(Vec::new(), lines)),
        ));
        let ((begun, watch), watched) = (mpsc::channel(), state.clone());
        thread::spawn(move || {
            if watch.recv().is_ok() {
                thread::sleep(PATIENCE);
                _ = lock(&watched).release(|| None);
            }
        });
        Self { state, begun: Some(begun) }
    }
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Starts the user's pager, unless they want none or it is not installed.
fn start() -> Option<Child> {
    let command = env::var("IRVIEW_PAGER").or(env::var("PAGER")).unwrap_or("less".into());
    let words = shlex::split(&command)?;
    let mut pager = Command::new(words.first()?);
    pager.args(&words[1..]).stdin(Stdio::piped());
    // Whatever else the user tells less, it must let colours through.
    pager.env("LESS", format!("-R {}", env::var("LESS").unwrap_or("-FX".into())));
    let child = pager.spawn().ok()?;
    // Ctrl-C is the pager's from now on. If it ended us, the shell and the pager would share the terminal.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default());
    Some(child)
}

impl State {
    /// Stops holding output back.
    fn release(&mut self, pager: fn() -> Option<Child>) -> io::Result<()> {
        let Self::Holding(held, _) = self else { return Ok(()) };
        let held = std::mem::take(held);
        *self = pager().map_or(Self::Direct, Self::Paging);
        self.write(&held)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Holding(held, room) => {
                held.extend(bytes);
                *room = room.saturating_sub(bytes.iter().filter(|byte| **byte == b'\n').count());
                if *room == 0 { self.release(start) } else { Ok(()) }
            }
            Self::Paging(pager) => {
                pager.stdin.iter_mut().try_for_each(|input| input.write_all(bytes))
            }
            Self::Direct => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        }
    }
}

impl Write for Pager {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(begun) = self.begun.take() {
            _ = begun.send(());
        }
        lock(&self.state).write(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Drop for Pager {
    fn drop(&mut self) {
        let mut state = lock(&self.state);
        _ = state.release(|| None);
        if let State::Paging(pager) = &mut *state {
            _ = pager.wait();
        }
    }
}
