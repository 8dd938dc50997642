//! How compilers name the files that they dump IR to, and so in what order their passes ran.

use super::structure::{Event, Text};

/// What the name of a file says.
#[derive(Clone)]
pub(crate) struct DumpFile {
    pub path: String,
    order: Vec<Key>,
    pub language: Option<&'static str>,
    pub content: Content,
    pub event: Event,
    pub pass: String,
    /// Whether passes with no dump may have run since the file before.
    pub follows_unseen: bool,
    /// Whether it is of another source file than the one before, and its content does not say so.
    pub starts_input: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Content {
    /// It has a banner of its own.
    Log,
    /// All of the module that has this name.
    Module(String),
    Functions,
    /// A log, a module or anything else.
    Unknown,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Number(u64),
    Text(String),
}

/// Reads one of a compiler's file names, and then notes the passes that left no file.
type Compiler = (fn(DumpFile, &str) -> Option<DumpFile>, fn(&mut [DumpFile]));

/// The dumps among some files, in order. Their paths have `/` between folders. If some are named as a
/// known compiler names its dumps, the rest are left out.
pub(crate) fn arrange(paths: &[String]) -> Vec<DumpFile> {
    let compilers: [Compiler; 6] = [
        (xla, xla_gaps),
        (gcc, gcc_gaps),
        (rustc, rustc_gaps),
        (llvm, |_| {}),
        (mlir, |_| {}),
        (tvm, tvm_gaps),
    ];
    let unknown = || paths.iter().map(|path| DumpFile::unknown(path));
    for (read, find_gaps) in compilers {
        let mut files: Vec<_> =
            unknown().filter_map(|file| read(file.clone(), name(&file.path))).collect();
        if !files.is_empty() {
            files.sort_by(|a, b| a.order.cmp(&b.order));
            find_gaps(&mut files);
            return files;
        }
    }
    let mut files: Vec<_> = unknown().collect();
    // `before.ll after.ll` are in the order that they were given in.
    if files.iter().any(|file| name(&file.path).contains(|c: char| c.is_ascii_digit())) {
        files.sort_by(|a, b| a.order.cmp(&b.order));
    }
    files
}

fn name(path: &str) -> &str {
    let name = path.cut_last("/").map_or(path, |(_, name)| name);
    name.strip_suffix(".gz").unwrap_or(name)
}

/// The runs of digits and of other characters, so that `10` comes after `2`.
fn keys(text: &str) -> Vec<Key> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &str| run.parse().map_or_else(|_| Key::Text(run.into()), Key::Number);
    runs.map(|run| key(&String::from_utf8_lossy(run))).collect()
}

impl DumpFile {
    fn unknown(path: &str) -> Self {
        let stem = name(path).cut_last(".").map_or(name(path), |(stem, _)| stem);
        let unnumbered =
            stem.after_digits().strip_prefix(['-', '_', '.']).filter(|rest| !rest.is_empty());
        Self {
            path: path.into(),
            order: keys(path),
            language: None,
            content: Content::Unknown,
            event: Event::After,
            pass: unnumbered.unwrap_or(stem).into(),
            follows_unseen: false,
            starts_input: false,
        }
    }

    /// The number at this place in its order.
    fn number(&self, place: usize) -> u64 {
        if let Some(Key::Number(number)) = self.order.get(place) { *number } else { 0 }
    }
}

/// `12-a80e29c9-function-7387636b-SROAPass-after.ll`, whose first hash is that of the module.
fn llvm(file: DumpFile, name: &str) -> Option<DumpFile> {
    let [number, module, kind, .., when] =
        name.strip_suffix(".ll")?.split('-').collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let order = vec![
        Key::Text(module.into()),
        Key::Number(number.parse().ok()?),
        Key::Number((when != "before").into()),
    ];
    (module.len() == 16 && kind.is_in("module function scc loop machine")).then_some(DumpFile {
        order,
        content: Content::Log,
        ..file
    })
}

/// `builtin_module_top/func_func_f/2_5_cse.mlir` has a count of dumps for each operation on its path.
fn mlir(file: DumpFile, name: &str) -> Option<DumpFile> {
    let counts: Vec<u64> =
        name.strip_suffix(".mlir")?.split('_').map_while(|count| count.parse().ok()).collect();
    let folders: Vec<_> = file.path.split('/').rev().skip(1).take(counts.len()).collect();
    let is_tree = folders.len() == counts.len() && folders.last()?.starts_with("builtin_module_");
    let order = folders
        .iter()
        .rev()
        .zip(counts)
        .flat_map(|(folder, count)| [Key::Text(folder.to_string()), Key::Number(count)])
        .collect();
    is_tree.then_some(DumpFile { order, content: Content::Log, ..file })
}

/// `lib.gcd.3-2-012.GVN.after.mir`. The dump at the start of a phase has a name in lower case.
fn rustc(file: DumpFile, name: &str) -> Option<DumpFile> {
    let (rest, when) = name.strip_suffix(".mir")?.cut_last(".")?;
    let (rest, pass) = rest.cut_last(".")?;
    let (item, place) = rest.cut_last(".")?;
    let event = [("before", Event::Before), ("after", Event::After)]
        .iter()
        .find(|(own, _)| *own == when)?
        .1;
    let mut order = vec![Key::Text(item.into())];
    order.extend(keys(place));
    order.extend([
        Key::Number(pass.starts_with(char::is_uppercase).into()),
        Key::Text(pass.into()),
        Key::Number((when == "after").into()),
    ]);
    let (language, content) = (Some("mir"), Content::Functions);
    place.starts_with(|c: char| c.is_ascii_digit()).then(|| DumpFile {
        order,
        language,
        content,
        event,
        pass: pass.into(),
        ..file
    })
}

/// A dump after a pass is its work alone only if there is one before it too.
fn rustc_gaps(files: &mut [DumpFile]) {
    for at in 1..files.len() {
        files[at].follows_unseen = files[at].event == Event::After
            && (files[at - 1].event != Event::Before || files[at - 1].pass != files[at].pass);
    }
}

/// `main.c.034t.ccp1`
fn gcc(file: DumpFile, name: &str) -> Option<DumpFile> {
    let (rest, pass) = name.cut_last(".")?;
    let (unit, number) = rest.cut_last(".")?;
    let order = vec![Key::Text(unit.into()), Key::Number(number.strip_suffix('t')?.parse().ok()?)];
    Some(DumpFile {
        order,
        language: Some("gimple"),
        content: Content::Functions,
        pass: pass.into(),
        ..file
    })
}

/// Nobody asks for the dump of `lower` by name, so it is a sign of `-fdump-tree-all`. Even that has
/// none for the passes over the whole program, such as the inliner, which come before `fixup_cfg`.
fn gcc_gaps(files: &mut [DumpFile]) {
    let has_all = files.iter().any(|file| file.pass == "lower");
    for at in 1..files.len() {
        files[at].starts_input = files[at].order[0] != files[at - 1].order[0];
        let gap = files[at].number(1).abs_diff(files[at - 1].number(1));
        files[at].follows_unseen = gap > 1 && (!has_all || files[at].pass.starts_with("fixup_cfg"));
    }
}

/// `module_0008.jit_f.0012.simplification.after_algsimp.before_dce.txt`, between
/// `module_0008.jit_f.before_optimizations.txt` and `module_0008.jit_f.cpu_after_optimizations.txt`.
fn xla(file: DumpFile, name: &str) -> Option<DumpFile> {
    let stem = name.strip_suffix(".txt")?;
    let module = stem.split('.').find(|part| part.is_numbered("module_"))?;
    let (number, pass) = match stem.cut_last(".")?.1 {
        "before_optimizations" => (0, "input".into()),
        last if last.ends_with("after_optimizations") => (u64::MAX, "after_optimizations".into()),
        _ => {
            let (before, pass) = stem.cut_last(".after_")?;
            let (before, pipeline) = before.cut_last(".")?;
            let pass = pass.cut(".before_").map_or(pass, |(pass, _)| pass);
            let number = before.cut_last(".")?.1.parse::<u64>().ok()?.saturating_add(1);
            (
                number,
                if pass == "pipeline-start" { format!("start of {pipeline}") } else { pass.into() },
            )
        }
    };
    let mut order = keys(module);
    order.push(Key::Number(number));
    Some(DumpFile {
        order,
        language: Some("hlo"),
        content: Content::Module(module.into()),
        pass,
        ..file
    })
}

/// Asked for all passes, XLA dumps after those that change something. Asked for some, it dumps before
/// and after each, so every file has a neighbour that names the same pass.
fn xla_gaps(files: &mut [DumpFile]) {
    let follows: Vec<_> = (0..=files.len())
        .map(|at| {
            files.get(at).is_some_and(|file| {
                at > 0 && name(&files[at - 1].path).ends_with(&format!(".before_{}.txt", file.pass))
            })
        })
        .collect();
    let has_all = (0..files.len()).any(|at| {
        files[at].path.has(".before_")
            && files[at].path.has(".after_")
            && !follows[at]
            && !follows[at + 1]
    });
    for at in 1..files.len() {
        let is_next = files[at].number(2) == files[at - 1].number(2).wrapping_add(1);
        files[at].follows_unseen =
            !is_next || !(has_all || follows[at]) || files[at].pass.starts_with("start of ");
    }
}

/// `012_s_tir.StmtSimplify.py`
fn tvm(file: DumpFile, name: &str) -> Option<DumpFile> {
    let number = name.strip_suffix(".py")?.cut("_")?.0;
    let order = vec![Key::Number(number.parse().ok().filter(|_| number.len() >= 3)?)];
    Some(DumpFile {
        order,
        language: Some("tvmscript"),
        content: Content::Module(String::new()),
        ..file
    })
}

fn tvm_gaps(files: &mut [DumpFile]) {
    for at in 1..files.len() {
        files[at].follows_unseen = files[at].number(0).abs_diff(files[at - 1].number(0)) > 1;
    }
}
