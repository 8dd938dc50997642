pub struct Function(pub &'static str);

impl irview::IrDisplay for Function {
    fn view(&self) -> irview::View {
        irview::code("llvm", format_args!("declare void @{}()", self.0))
    }
}
