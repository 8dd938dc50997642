//! Passes interrupts on to a compiler, so that it cleans up, and we can still show what it dumped.

pub use self::system::Relay;

#[cfg(unix)]
mod system {
    use std::{
        io,
        os::unix::process::CommandExt,
        process::{Child, Command},
        sync::{
            Arc,
            atomic::{AtomicBool, AtomicI32, Ordering::SeqCst},
        },
        thread,
    };

    use rustix::process::{Pid, Signal, kill_process_group};
    use signal_hook::{
        consts::{SIGHUP, SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };

    /// Once this is dropped, a signal ends this process as usual.
    pub struct Relay(Arc<State>);

    #[derive(Default)]
    struct State {
        /// 0 until the compiler has started.
        group: AtomicI32,
        was_interrupted: AtomicBool,
        is_over: AtomicBool,
    }

    impl State {
        fn stop(&self, signal: Signal) {
            if let Some(group) = Pid::from_raw(self.group.load(SeqCst)) {
                _ = kill_process_group(group, signal);
            }
        }
    }

    impl Relay {
        pub fn start() -> io::Result<Self> {
            let (mut signals, state) =
                (Signals::new([SIGINT, SIGTERM, SIGHUP])?, Arc::new(State::default()));
            let shared = state.clone();
            thread::spawn(move || {
                for signal in &mut signals {
                    if shared.is_over.load(SeqCst) {
                        _ = emulate_default_handler(signal);
                    }
                    // A second interrupt does not ask.
                    shared.stop(if shared.was_interrupted.swap(true, SeqCst) {
                        Signal::KILL
                    } else {
                        Signal::TERM
                    });
                }
            });
            Ok(Self(state))
        }

        /// A group of its own lets a signal reach all that a compiler starts.
        pub fn prepare(command: &mut Command) {
            command.process_group(0);
        }

        pub fn send_to(&self, child: &Child) {
            self.0.group.store(child.id() as i32, SeqCst);
            if self.was_interrupted() {
                self.0.stop(Signal::TERM);
            }
        }

        pub fn was_interrupted(&self) -> bool {
            self.0.was_interrupted.load(SeqCst)
        }
    }

    impl Drop for Relay {
        fn drop(&mut self) {
            self.0.is_over.store(true, SeqCst);
        }
    }
}

/// Elsewhere an interrupt ends both processes.
#[cfg(not(unix))]
mod system {
    pub struct Relay;

    impl Relay {
        pub fn start() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub fn prepare(_: &mut std::process::Command) {}

        pub fn send_to(&self, _: &std::process::Child) {}

        pub fn was_interrupted(&self) -> bool {
            false
        }
    }
}
