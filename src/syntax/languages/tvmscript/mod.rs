//! TVMScript: the Python that TVM prints for TensorIR and Relax.

mod log;
pub(super) mod structure;

use super::{Definition, Enclosure, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "tvmscript",
    title: "TVMScript",
    aliases: &["tvm", "tir", "tirx", "relax"],
    extensions: &["py"],
    evidence,
    structure: &structure::TvmScript,
    syntax: syntax!(tree_sitter_irview_tvmscript, Some(DOCSTRING)),
};

const DOCSTRING: Enclosure = Enclosure { open: "\"\"\"", close: "\"\"\"" };

fn evidence(line: &str) -> Evidence {
    let header = ["@T.", "@Tx.", "@R.", "@I.", "@tvm.", "# from tvm", "from tvm", "import tvm"];
    let statements = ["def ", "class ", "for ", "with ", "if ", "while "];
    if line.starts_with_any(&header) {
        CERTAIN
    } else if calls_intrinsic(line) {
        STRONG
    } else if line.starts_with_any(&statements) && line.ends_with(':') {
        WEAK
    } else {
        NONE
    }
}

/// `T.grid(…` or `R.nn.relu(…`.
fn calls_intrinsic(line: &str) -> bool {
    !line.starts_with_any(&["//", ";"])
        && line.split([' ', '[']).any(|word| {
            let (name, rest) = split_name(word);
            name.starts_with_any(&["T.", "R."]) && rest.starts_with('(')
        })
}
