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
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Ends the cell's name and each entry in the file. Displays hold no control characters.
const ENTRY_END: char = '\0';
const FIELD_END: char = '\x1f';

/// What this copy of irview knows, so that the file is read only if another copy added to it.
static KNOWN: Mutex<Entries> = Mutex::new(Entries::new(String::new()));

struct Entries {
    cell: String,
    html: String,
    text: String,
    is_closed: bool,
    /// How much of the file these entries account for.
    stored_bytes: usize,
}

impl Entries {
    const fn new(cell: String) -> Self {
        Self { cell, html: String::new(), text: String::new(), is_closed: false, stored_bytes: 0 }
    }

    fn add(&mut self, html: &str, text: &str, is_last: bool) {
        self.html.push_str(html);
        self.text.push_str(text);
        self.is_closed = is_last;
    }
}

pub(super) struct Journal {
    entries: MutexGuard<'static, Entries>,
    path: Option<PathBuf>,
}

impl Journal {
    pub fn of_this_cell() -> Self {
        let mut entries = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let Some((cell, path)) = running_cell() else {
            return Self { entries, path: None };
        };
        let stored_bytes = fs::metadata(&path).map_or(0, |file| file.len() as usize);
        if entries.cell != cell || entries.stored_bytes != stored_bytes {
            *entries = Entries::new(cell);
            let stored = fs::read_to_string(&path).unwrap_or_default();
            if let Some(rest) = stored.strip_prefix(&format!("{}{ENTRY_END}", entries.cell)) {
                entries.stored_bytes = stored.len();
                for entry in rest.split(ENTRY_END) {
                    if let [html, text, is_last] = entry.split(FIELD_END).collect::<Vec<_>>()[..] {
                        entries.add(html, text, is_last == "true");
                    }
                }
            }
        }
        Self { entries, path: Some(path) }
    }

    pub fn html(&self) -> &str {
        &self.entries.html
    }

    pub fn text(&self) -> &str {
        &self.entries.text
    }

    /// Whether the output is full, and ends with a notice that says so.
    pub fn is_closed(&self) -> bool {
        self.entries.is_closed
    }

    pub fn append(&mut self, html: &str, text: &str, is_last: bool) {
        self.entries.add(html, text, is_last);
        let Some(path) = &self.path else { return };
        let is_first = self.entries.stored_bytes == 0;
        let header = if is_first { format!("{}{ENTRY_END}", self.entries.cell) } else { "".into() };
        let entry = format!("{header}{html}{FIELD_END}{text}{FIELD_END}{is_last}{ENTRY_END}");
        let file =
            if is_first { File::create(path) } else { File::options().append(true).open(path) };
        // If this fails, the entry is still in memory, and only other copies miss it.
        let _ = file.and_then(|mut file| file.write_all(entry.as_bytes()));
        self.entries.stored_bytes = fs::metadata(path).map_or(0, |file| file.len() as usize);
    }
}

/// A name for the running cell, and the path of the shared file. evcxr loads the cells as
/// `libcode_1.so`, `libcode_2.so` and so on, and never unloads one.
fn running_cell() -> Option<(String, PathBuf)> {
    let maps = fs::read_to_string("/proc/self/maps").ok()?;
    let cells = maps.lines().filter_map(|mapping| {
        let (place, file) = mapping.rsplit_once("/libcode_")?;
        Some((file.strip_suffix(".so")?.parse::<u32>().ok()?, place))
    });
    let (number, place) = cells.max()?;
    // The addresses and the inode in `place` tell this run from an earlier one in the same folder.
    let cell = format!("{} {number} {place}", process::id());
    Some((cell, PathBuf::from(&place[place.find('/')?..]).join("irview-journal")))
}
