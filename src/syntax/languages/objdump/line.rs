//! The parts of a line of disassembly.

use crate::syntax::structure::*;

/// `  1c:\t7e 4a \tjle 58 <sum+0x58>`, or gdb's `=> 0x11d3 <+3>:\tja 0x1258 <sw+136>`.
pub(super) struct Instruction<'a> {
    /// Without `0x` or leading zeros, so as a jump spells it.
    pub address: &'a str,
    /// What follows the bytes. It is empty if the line only has more of those.
    pub code: &'a str,
}

pub(super) fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The digits that tell an address from others, if `word` is one.
pub(super) fn address(word: &str) -> Option<&str> {
    let digits = Some(word.strip_prefix("0x").unwrap_or(word)).filter(|digits| is_hex(digits))?;
    Some(&digits[(digits.len() - digits.trim_start_matches('0').len()).min(digits.len() - 1)..])
}

impl<'a> Instruction<'a> {
    pub fn of(line: &'a str) -> Option<Self> {
        let line = line.trim_ascii_start().trim_start_matches("=> ");
        let word = line.until(" :");
        let (address, rest) = (address(word)?, &line[word.len()..]);
        let rest = match rest.strip_prefix(':') {
            None if word.starts_with("0x") => rest.cut(">:")?.1,
            rest => rest?,
        };
        // Bytes come in groups of one size. Only `fadd` and `dadd` are opcodes that look like one.
        let (mut code, size) = (rest.trimmed(), rest.trimmed().until(" \t").len());
        while let group = code.until(" \t")
            && matches!(size, 2 | 4 | 8)
            && group.len() == size
            && is_hex(group)
            && !group.ends_with("add")
        {
            code = code[size..].trim_ascii_start();
        }
        rest.starts_with([' ', '\t']).then_some(Self { address, code })
    }

    /// The symbol, if this line is a relocation of the instruction above.
    pub fn relocation(&self) -> Option<&'a str> {
        let kind = self.code.until(" \t");
        let is_one = kind.starts_with_any(&["R_", "IMAGE_REL_"]) || kind.has("_RELOC_");
        is_one.then(|| self.code[kind.len()..].trimmed())
    }

    /// Whether it only fills the room up to an aligned address.
    pub fn is_padding(&self) -> bool {
        let code = self.code.trim_start_matches("data16 ").trim_start_matches("cs ");
        code.starts_with("nop") && code.len() > 4
            || code.starts_with("xchg") && code.ends_with_any(&["%ax,%ax", " ax,ax"])
    }
}

/// The name in `0000000000401000 <main>:`, or in gdb's `Dump of assembler code for function main:`.
pub(super) fn header(line: &str) -> Option<&str> {
    let line = line.strip_suffix(':')?;
    line.strip_prefix("Dump of assembler code for function ").or_else(|| {
        let (start, name) = line.strip_suffix('>')?.cut("<")?;
        let is_label =
            name.starts_with_any(&[".L", "$x", "$d", "$t", "$a"]) || name.is_numbered("L");
        ((start.is_empty() || is_hex(start.trimmed())) && !is_label).then_some(name)
    })
}

/// The address in an operand such as `58 <sum+0x58>`, and what stands between its brackets.
pub(super) fn reference(code: &str) -> Option<(&str, &str)> {
    let (before, symbol) = code.strip_suffix('>')?.cut(" <")?;
    let word = before.rsplit([' ', '\t', ',', '#']).next()?;
    address(word).map(|_| (word, symbol))
}
