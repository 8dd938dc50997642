//! Each feature through each interface, at the usual size and at ten times it.

use std::{fs, path::Path, process::Command};

use anyhow::Result;
use irview::{
    Error, View,
    cells::{Header, Host, Ran, Role, Session, Tool},
};

use crate::{
    generate,
    kernels::time_cells,
    measure::{figure, irview, seconds, stdout_of, table},
    peers, python,
};

struct Feature {
    name: &'static str,
    file: &'static str,
    /// The command's arguments before the file, and a cell's options.
    command: &'static str,
    cell: &'static str,
    /// An expression of `text` and `old`.
    python: &'static str,
    /// A shell command that does the nearest thing. `$1` is the file, and `$bat` is bat, with colours.
    peer: Option<&'static str>,
}

const fn listing(
    name: &'static str,
    file: &'static str,
    options: &'static str,
    python: &'static str,
    peer: Option<&'static str>,
) -> Feature {
    Feature { name, file, command: options, cell: options, python, peer }
}

const DELTA: Option<&str> = Some("git diff --no-index old.ll $1 | delta");

const FEATURES: [Feature; 17] = [
    listing("LLVM IR", "debug.ll", "", "view(text)", Some("$bat $1")),
    listing("Machine IR", "machine.mir", "", "view(text)", None),
    listing("MIR", "rust.mir", "", "view(text)", None),
    listing("MLIR", "lowered.mlir", "", "view(text)", None),
    listing(
        "`--function`",
        "debug.ll",
        "--function step3",
        "view(text, function='step3')",
        Some("$bat $1"),
    ),
    listing(
        "`--lines`",
        "debug.ll",
        "--lines 900:1000",
        "view(text, lines=(900, 1000))",
        Some("$bat -r 900:1000 $1"),
    ),
    listing(
        "`--number`",
        "debug.ll",
        "--number",
        "view(text, number=True)",
        Some("$bat --style=numbers $1"),
    ),
    listing("`--outline`", "debug.ll", "--outline", "view(text, outline=True)", None),
    listing(
        "Marks",
        "debug.ll",
        "--underline %1 --note 9:here --context 2",
        "view(text, underline='%1', note=(9, 'here'), context=2)",
        Some("grep -C2 -w %1 $1 | $bat"),
    ),
    listing(
        "`--demangle`",
        "debug.ll",
        "--demangle",
        "view(text, demangle=True)",
        Some("c++filt < $1 | $bat"),
    ),
    listing(
        "`--no-debug`",
        "debug.ll",
        "--no-debug",
        "view(text, no_debug=True)",
        Some("opt -strip-debug -S $1 | $bat"),
    ),
    Feature {
        name: "Diff",
        file: "new.ll",
        command: "diff old.ll",
        cell: "--diff old",
        python: "diff(old, text)",
        peer: DELTA,
    },
    Feature {
        name: "Diff, exact",
        file: "new.ll",
        command: "diff --exact old.ll",
        cell: "--diff old --exact",
        python: "diff(old, text, exact=True)",
        peer: DELTA,
    },
    Feature {
        name: "Diff, side by side",
        file: "new.ll",
        command: "diff -y old.ll",
        cell: "--diff old -y",
        python: "diff(old, text, side_by_side=True)",
        peer: Some("git diff --no-index old.ll $1 | delta -s -w 160"),
    },
    Feature {
        name: "Passes, LLVM",
        file: "opt.log",
        command: "passes",
        cell: "--passes",
        python: "passes(text)",
        peer: Some("$bat $1"),
    },
    Feature {
        name: "Passes, MLIR",
        file: "mlir.log",
        command: "passes",
        cell: "--passes",
        python: "passes(text)",
        peer: None,
    },
    Feature {
        name: "Graph",
        file: "one.ll",
        command: "cfg",
        cell: "--cfg",
        python: "view(text).cfg()",
        peer: Some("opt -passes=dot-cfg -disable-output $1 && dot -Tsvg .*.dot"),
    },
];

pub fn run() -> Result<()> {
    table(
        "Each feature, in ms",
        "Feature | Input, KB | Library | Python | Cell | Command | Peer | Ratio",
    );
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    generate::inputs(folders[0].path(), 1)?;
    generate::inputs(folders[1].path(), 10)?;
    FEATURES
        .iter()
        .try_for_each(|feature| folders.iter().try_for_each(|folder| feature.time(folder.path())))
}

/// Has the text of the one file already, and renders whole views to HTML.
#[derive(Default)]
struct InMemory(String);

impl Host for InMemory {
    fn read(&mut self, _: &Path) -> Result<String, Error> {
        Ok(self.0.clone())
    }

    fn run(&mut self, tool: &Tool, _: Vec<u8>) -> Ran {
        Ran { failure: Some(tool.error("is not run here")), ..Ran::default() }
    }

    fn show(&mut self, view: View, _: Role) -> Result<(), Error> {
        // Python keeps the HTML too.
        view.write(irview::Format::Html, &mut Vec::new())
    }

    fn notify(&mut self, _: String) {}
}

impl Feature {
    fn time(&self, folder: &Path) -> Result<()> {
        let (path, old_path) = (folder.join(self.file), folder.join("old.ll"));
        let line =
            format!("{} --file {path:?} {}", irview::open(&path).language().name(), self.cell);
        let (header, mut session) = (Header::from_line(&line)?, Session::default());
        session.run(
            &Header::from_line("llvm --name old")?,
            &fs::read_to_string(&old_path)?,
            &mut InMemory::default(),
        )?;
        let mut host = InMemory(fs::read_to_string(&path)?);
        let library = seconds(|| Ok(session.run(&header, "", &mut host)?))?;

        let python = python::time_view(self.python, &path, &old_path)?;

        let cells =
            [&*format!("%%llvm --name old --outline --file {old_path:?}"), &format!("%%{line}")];
        let [_, _, cell] = time_cells("irview", 7, &cells, folder)?;

        let format = if self.command == "cfg" { "svg" } else { "ansi" };
        let mut ours = irview()?;
        ours.args(self.command.split_whitespace())
            .args([self.file, "--to", format])
            .current_dir(folder);
        // A diff's exit status is 1.
        let command =
            seconds(|| Ok(ours.output().map(|output| assert!(output.stderr.is_empty()))?))?;

        let time_peer = |script| {
            let mut shell = Command::new("sh");
            shell.args(["-c", script, "sh", self.file]).current_dir(folder);
            shell.env(
                "bat",
                format!("{} --color=always --paging=never --plain -l llvm", peers::bat_program()),
            );
            seconds(|| stdout_of(&mut shell))
        };
        let peer = self.peer.map(time_peer).transpose()?;
        let times = [Some(library), Some(python), Some(cell), Some(command), peer]
            .map(|time| figure(time.map(|time| time * 1e3), 1));
        let size = fs::metadata(path)?.len() / 1000;
        println!(
            "| {} | {size} | {} | {} |",
            self.name,
            times.join(" | "),
            figure(peer.map(|peer| peer / command), 1)
        );
        Ok(())
    }
}
