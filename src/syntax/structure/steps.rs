//! What a language says about code that runs from one line on to the next, as assembly does. Its
//! blocks are not written down, but follow from its labels and jumps.

use super::{Branch, Text};

pub(crate) trait Steps {
    /// What the line `lines[at]` does.
    fn step<'a>(&self, lines: &[&'a str], at: usize) -> Step<'a>;

    fn block_name(&self, label: &str) -> String {
        label.into()
    }

    /// Whether a block with no instructions is one that runs. In assembly it may be only a jump table,
    /// or what is left of one that is never reached.
    fn has_empty_blocks(&self) -> bool {
        false
    }

    /// What an instruction writes and reads, by which a jump is traced to its table.
    fn transfer(&self, _code: &str) -> Transfer {
        Transfer::default()
    }
}

#[derive(Default, Clone)]
pub(crate) struct Step<'a> {
    /// What jumps call this place.
    pub label: Option<&'a str>,
    /// Whether the compiler says that a block starts here, even if nothing jumps to it.
    pub starts_block: bool,
    /// The part of the line that a block shows. It is empty for a directive.
    pub code: &'a str,
    pub action: Action<'a>,
}

#[derive(Clone, Default)]
pub(crate) enum Action<'a> {
    /// It is no instruction.
    #[default]
    Nothing,
    Plain,
    /// A call that may return.
    Call,
    /// With no branches, it leaves the function.
    Jump {
        branches: Vec<Branch<'a>>,
        may_go_on: bool,
    },
    /// A jump to an address that has been computed.
    Computed {
        may_go_on: bool,
    },
    /// The address of each of these labels, less that of the `base`.
    Data {
        labels: Vec<&'a str>,
        base: &'a str,
    },
}

/// Its places are registers, slots on the stack and labels.
#[derive(Default)]
pub(crate) struct Transfer {
    pub to: String,
    pub from: Vec<String>,
}

impl<'a> Step<'a> {
    /// LLVM names a block that nothing jumps to in a comment: `# %bb.3:`.
    pub fn of_comment(comment: &'a str) -> Self {
        let label = comment
            .cut(" ")
            .map(|(_, text)| text.until(":"))
            .filter(|name| name.is_numbered("%bb."));
        Self { label, starts_block: label.is_some(), ..Self::default() }
    }
}

impl<'a> Action<'a> {
    pub fn jump(target: &'a str, is_conditional: bool) -> Self {
        let label = if is_conditional { "true" } else { "" };
        Self::Jump { branches: vec![Branch::to(target, label)], may_go_on: is_conditional }
    }

    pub fn leave(is_conditional: bool) -> Self {
        Self::Jump { branches: Vec::new(), may_go_on: is_conditional }
    }

    /// A call, unless it is of something in the runtimes of C, C++ and Rust that never returns.
    pub fn call(callee: &str) -> Self {
        const C: &str = "abort exit _exit assert_fail assert_rtn stack_chk_fail longjmp \
            builtin_unreachable builtin_trap builtin_abort builtin_unwind_resume cxa_throw cxa_rethrow \
            cxa_bad_cast cxa_throw_bad_array_new_length clang_call_terminate Unwind_Resume ZSt9terminatev";
        const RUST: [&str; 7] = [
            "4core9panicking",
            "13unwrap_failed",
            "13expect_failed",
            "18handle_alloc_error",
            "7raw_vec12handle_error",
            "16slice_index_fail",
            "16slice_error_fail",
        ];
        let name = callee.trim_start_matches(['*', '_']).until("@( ");
        let diverges = name.is_in(C)
            || name.has_any(&RUST)
            || name.starts_with("ZSt")
                && name["ZSt".len()..].after_digits().starts_with("__throw_");
        if diverges { Self::leave(false) } else { Self::Call }
    }
}
