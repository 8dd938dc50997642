fn main() {
    irview::cprint(user_crate::Function("from_a_program\x07"));
    irview::cprint(irview::code("llvm", "ret void").theme("drak"));
}
