//! What the running notebook cell has displayed so far.
//!
//! evcxr links a fresh copy of irview into each cell, so a static would nearly do. But a boxed
//! closure or trait object from an earlier cell calls that cell's copy, whose static is stale.
//! So where we can see which cell is running, which is on Linux, all copies share a file in
//! evcxr's build folder. Elsewhere the static has to serve.

use std::{
    fs::{self, File},
    io::Write,
    path::PathBuf,
    process,
    sync::{LazyLock, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use crate::page::Bundle;

/// These end the parts of the file. Displays hold no control characters.
const ENTRY_END: char = '\0';
const FIELD_END: char = '\x1f';

/// No cell compiles this fast, so a loop of displays need not ask each time which is running.
const SAME_CELL: Duration = Duration::from_millis(10);

#[derive(Default)]
pub(super) struct Journal {
    /// All the displays, end to end.
    pub all: Bundle,
    pub count: usize,
    cell: Option<Cell>,
    checked_at: Option<Instant>,
    /// How much of the file this accounts for. Any more was added by another copy.
    stored_bytes: u64,
}

#[derive(PartialEq)]
struct Cell {
    name: String,
    file: PathBuf,
}

impl Journal {
    pub fn of_this_cell() -> MutexGuard<'static, Self> {
        static JOURNAL: LazyLock<Mutex<Journal>> = LazyLock::new(<_>::default);
        let mut journal = JOURNAL.lock().unwrap_or_else(PoisonError::into_inner);
        if journal.checked_at.is_none_or(|checked_at| checked_at.elapsed() > SAME_CELL) {
            let cell = Cell::running();
            if cell != journal.cell {
                *journal = Self { cell, ..Self::default() };
            }
            journal.checked_at = Some(Instant::now());
        }
        if journal.cell.as_ref().is_some_and(|cell| cell.stored_bytes() != journal.stored_bytes) {
            journal.load();
        }
        journal
    }

    pub fn append(&mut self, Bundle { html, text, is_cut }: Bundle) {
        if let Some(cell) = &self.cell {
            let entry = format!("{html}{FIELD_END}{text}{FIELD_END}{is_cut}{ENTRY_END}");
            // If this fails, the entry is still in memory, and only other copies miss it.
            let _ = match self.count {
                0 => fs::write(&cell.file, format!("{}{ENTRY_END}{entry}", cell.name)),
                _ => File::options()
                    .append(true)
                    .open(&cell.file)
                    .and_then(|mut file| file.write_all(entry.as_bytes())),
            };
            self.stored_bytes = cell.stored_bytes();
        }
        self.add(&html, &text, is_cut);
    }

    fn add(&mut self, html: &str, text: &str, is_cut: bool) {
        self.all.html += html;
        self.all.text += text;
        self.all.is_cut = is_cut;
        self.count += 1;
    }

    fn load(&mut self) {
        let Some(cell) = &self.cell else { return };
        let stored = fs::read_to_string(&cell.file).unwrap_or_default();
        let mut entries = stored.split(ENTRY_END);
        if entries.next() == Some(&cell.name) {
            (self.all, self.count, self.stored_bytes) = (Bundle::default(), 0, stored.len() as u64);
            for entry in entries {
                if let [html, text, is_cut] = entry.split(FIELD_END).collect::<Vec<_>>()[..] {
                    self.add(html, text, is_cut == "true");
                }
            }
        }
    }
}

impl Cell {
    /// evcxr loads the cells as `libcode_1.so`, `libcode_2.so` and so on, and never unloads one.
    fn running() -> Option<Self> {
        let maps = fs::read_to_string("/proc/self/maps").ok()?;
        let cells = maps.lines().filter_map(|mapping| {
            let (place, file) = mapping.rsplit_once("/libcode_")?;
            Some((file.strip_suffix(".so")?.parse::<u32>().ok()?, place))
        });
        let (number, place) = cells.max()?;
        Some(Self {
            // The addresses and the inode in `place` tell this run from one in the same folder.
            name: format!("{} {number} {place}", process::id()),
            file: PathBuf::from(&place[place.find('/')?..]).join("irview-journal"),
        })
    }

    fn stored_bytes(&self) -> u64 {
        fs::metadata(&self.file).map_or(0, |file| file.len())
    }
}
