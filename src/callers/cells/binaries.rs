//! Object files and bytecode, which an installed tool turns into text.

use std::{
    fs::File,
    io::{Cursor, Read, Write},
    path::{Path, PathBuf},
};

use tempfile::NamedTempFile;

use super::{Ran, Tool};
use crate::{base::Error, callers::files::Source};

/// A file of machine code, LLVM bitcode, MLIR bytecode, WebAssembly or SPIR-V.
pub struct Binary {
    name: String,
    path: PathBuf,
    kind: &'static Kind,
    /// Holds bytes that came from no file.
    _copy: Option<NamedTempFile>,
}

struct Kind {
    title: &'static str,
    /// What such a file may start with.
    signatures: &'static [&'static [u8]],
    /// In the order of preference.
    readers: &'static [Reader],
}

struct Reader {
    /// Its words. The file comes after them.
    command: &'static str,
    language: &'static str,
    /// The options that add source locations, if it can show any.
    locations: Option<&'static str>,
}

/// LLVM's reads every target's code, and GNU's only its own.
const LLVM_OBJDUMP: Reader = Reader {
    command: "llvm-objdump -d -r --no-show-raw-insn",
    language: "objdump",
    locations: Some("-l"),
};

static KINDS: [Kind; 5] = [
    Kind {
        title: "machine code",
        signatures: &[
            b"\x7fELF",
            b"\xcf\xfa\xed\xfe",
            b"\xce\xfa\xed\xfe",
            b"MZ\x90\0",
            b"MZx\0",
            b"\x64\x86",
            b"\x64\xaa",
            b"!<arch>\n",
        ],
        readers: &[
            LLVM_OBJDUMP,
            Reader { command: "objdump -d -r --no-show-raw-insn", ..LLVM_OBJDUMP },
        ],
    },
    Kind {
        title: "LLVM bitcode",
        signatures: &[b"BC\xc0\xde", b"\xde\xc0\x17\x0b"],
        readers: &[Reader { command: "llvm-dis -o -", language: "llvm", locations: Some("") }],
    },
    Kind {
        title: "MLIR bytecode",
        signatures: &[b"ML\xefR"],
        readers: &[Reader {
            command: "mlir-opt --allow-unregistered-dialect",
            language: "mlir",
            locations: Some("--mlir-print-debuginfo"),
        }],
    },
    Kind {
        title: "WebAssembly",
        signatures: &[b"\0asm"],
        readers: &[
            Reader { command: "wasm-tools print", language: "wat", locations: None },
            Reader { command: "wasm2wat --enable-all", language: "wat", locations: None },
            LLVM_OBJDUMP,
        ],
    },
    Kind {
        title: "SPIR-V",
        signatures: &[b"\x03\x02\x23\x07", b"\x07\x23\x02\x03"],
        readers: &[Reader { command: "spirv-dis", language: "spirv", locations: Some("") }],
    },
];

fn kind_of(start: &[u8]) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.signatures.iter().any(|signature| start.starts_with(signature)))
}

impl Binary {
    /// Whether something that starts with these bytes is one.
    pub fn starts_with(start: &[u8]) -> bool {
        kind_of(start).is_some()
    }

    /// The file, if it is one. A pipe is not read.
    pub fn open(path: &Path) -> Option<Self> {
        let mut start = Vec::new();
        path.is_file().then(|| File::open(path).ok())??.take(8).read_to_end(&mut start).ok()?;
        // A tool would take `-x.o` for an option, and `@x.o` for a file of options.
        let (name, path) = (path.display().to_string(), Path::new(".").join(path));
        Some(Self { name, path, kind: kind_of(&start)?, _copy: None })
    }

    /// The same for some bytes, with the name to give them in errors.
    pub fn of_bytes(name: &str, bytes: &[u8]) -> Option<Result<Self, Error>> {
        let kind = kind_of(bytes)?;
        let copy = NamedTempFile::with_prefix("irview-")
            .and_then(|mut copy| copy.write_all(bytes).map(|()| copy));
        Some(copy.map_err(Error::write).map(|copy| Self {
            name: name.into(),
            path: copy.path().into(),
            kind,
            _copy: Some(copy),
        }))
    }

    /// Its text, from the first of the tools for it that `run` finds.
    pub fn disassemble(
        self,
        wants_locations: bool,
        run: &mut dyn FnMut(&Tool) -> Ran,
    ) -> Result<Source<'static>, Error> {
        let mut missing = Vec::new();
        for reader in
            self.kind.readers.iter().filter(|reader| reader.locations.is_some() || !wants_locations)
        {
            let options = reader.locations.filter(|_| wants_locations).unwrap_or_default();
            let mut words =
                reader.command.split(' ').chain(options.split_whitespace()).map(String::from);
            let mut tool =
                Tool { program: words.next().unwrap_or_default(), arguments: words.collect() };
            tool.arguments.push(self.path.display().to_string());
            let mut ran = run(&tool);
            // Debian has only such names as `llvm-dis-19`.
            if let Some(Error::UnknownTool { near, .. }) = &ran.failure
                && let Some((_, newest)) =
                    near.iter().filter_map(|name| Some((tool.version_in(name)?, name))).max()
            {
                ran = run(&Tool { program: newest.clone(), ..tool });
            }
            match ran.failure {
                None => {
                    return Ok(
                        Source::new(&self.name, Cursor::new(ran.output)).language(reader.language)
                    );
                }
                Some(Error::UnknownTool { name, .. }) => missing.push(name),
                Some(failure) => return Err(failure.at(self.name)),
            }
        }
        Err(Error::NoDisassembler { kind: self.kind.title, tools: missing }.at(self.name))
    }
}
