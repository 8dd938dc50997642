//! The options that make a compiler dump an exact history.

use std::path::Path;

use tempfile::TempDir;

use super::{Ran, Tool};
use crate::{
    base::{Error, text::Text},
    callers::files::Dumps,
};

/// A tool that is ready to dump its passes. Dropping this removes the files that it dumped them to.
pub struct Dumping {
    /// The tool, with any options that were added.
    pub tool: Tool,
    /// Whether it is known to write no dumps to its standard output.
    pub is_known: bool,
    folder: Option<TempDir>,
}

/// With dumps on both sides of each pass, hardly any change is left unattributed.
const MLIR: [&str; 2] = ["--mlir-print-ir-before-all", "--mlir-print-ir-after-all"];

impl Dumping {
    /// A tool that runs just as it is.
    pub fn as_given(tool: &Tool) -> Self {
        Self { tool: tool.clone(), is_known: false, folder: None }
    }

    /// Adds the options for a compiler that is known by its name. Where it has been told already
    /// which passes to dump, that stands. `run` may be used to ask it for its version.
    pub fn of(tool: &Tool, run: &mut dyn FnMut(&Tool) -> Ran) -> Result<Self, Error> {
        let stem = Path::new(&tool.program).file_name().unwrap_or_default().to_string_lossy();
        // `x86_64-linux-gnu-gcc-12` is `gcc`.
        let name = stem
            .trim_end_matches(".exe")
            .trim_end_matches(|c: char| c.is_ascii_digit() || "-.".contains(c));
        let is = |names: &str| name.rsplit('-').next().is_some_and(|last| last.is_in(names));
        let has =
            |options: &[&str]| tool.arguments.iter().any(|argument| argument.has_any(options));
        let is_told = has(&[
            "print-before",
            "print-after",
            "print-changed",
            "print-ir-before",
            "print-ir-after",
        ]);
        let mut llvm = |question: &str| {
            if is_told {
                return Vec::new();
            }
            let answer =
                run(&Tool { program: tool.program.clone(), arguments: vec![question.into()] })
                    .output;
            llvm_options(&String::from_utf8_lossy(&answer))
        };
        let (mut added, mut folder) = (Vec::<String>::new(), None);
        let mut new_folder = || {
            let own = TempDir::with_prefix("irview-").map_err(Error::write)?;
            Ok::<_, Error>(folder.insert(own).path().display().to_string())
        };
        if is("clang clang++") {
            added.extend(
                llvm("--version").into_iter().flat_map(|option| ["-mllvm".into(), option.into()]),
            );
        } else if name.is_in("opt llc") {
            added.extend(llvm("--version").into_iter().map(String::from));
        } else if name == "rustc" && has(&["dump-mir="]) && !has(&["dump-mir-dir"]) {
            added.push(format!("-Zdump-mir-dir={}", new_folder()?));
        } else if name == "rustc" {
            added.extend(llvm("-vV").into_iter().map(|option| format!("-Cllvm-args={option}")));
            // Threads would interleave the dumps.
            added.extend((!has(&["codegen-units=1"])).then(|| "-Ccodegen-units=1".into()));
        } else if is("gcc g++ gfortran") {
            added.extend((!has(&["-fdump-tree-"])).then(|| "-fdump-tree-all".into()));
            added.extend(["-dumpdir".into(), new_folder()? + "/"]);
        } else if name.is_in(
            "mlir-opt iree-compile iree-opt triton-opt circt-opt torch-mlir-opt stablehlo-opt",
        ) {
            added.extend(MLIR.into_iter().filter(|_| !is_told).map(String::from));
            added.extend(
                (!has(&["mlir-disable-threading"])).then(|| "--mlir-disable-threading".into()),
            );
        } else if name == "swiftc" {
            added.extend(
                ["-Xllvm", "-sil-print-all"]
                    .into_iter()
                    .filter(|_| !has(&["-sil-print"]))
                    .map(String::from),
            );
        } else {
            return Ok(Self::as_given(tool));
        }
        let mut tool = tool.clone();
        let end = tool
            .arguments
            .iter()
            .position(|argument| argument == "--")
            .unwrap_or(tool.arguments.len());
        tool.arguments.splice(end..end, added);
        Ok(Self { tool, is_known: true, folder })
    }

    /// What it dumped to files, if anything. Otherwise its dumps are in its output.
    pub fn into_dumps(self) -> Option<Dumps> {
        Dumps::open(&[self.folder?.path()]).ok()
    }
}

/// Since LLVM 20, a loop pass can dump all of its function. `version` is what the compiler says of itself.
fn llvm_options(version: &str) -> Vec<&'static str> {
    let number = version
        .cut_last("version")
        .and_then(|(_, rest)| rest.trim_start_matches([':', ' ']).until(".").parse::<u32>().ok());
    let mut options = vec!["-print-before-all", "-print-after-all"];
    options.extend((number >= Some(20)).then_some("-print-loop-func-scope"));
    options
}
