//! The view of dataflow.

use super::{Options, graph::candidates};
use crate::{
    analysis::dataflow::{Dataflow, Role},
    base::{Error, words::counted},
    model::{
        Module,
        symbols::{Symbols, caption_name},
    },
    page::DataflowPicture,
    syntax::structure::FunctionKind,
};

pub(super) struct Flow<'a> {
    function: &'a str,
    flow: Dataflow,
}

/// How many wires a neighbourhood reaches, unless `--context` says.
const REACH: usize = 2;

impl<'a> Flow<'a> {
    pub fn new(module: &'a Module, options: &Options) -> Result<Self, Error> {
        let mut functions = candidates(module, options)?;
        // A program for machine learning has one entry, and the rest are its parts.
        if options.functions.is_empty() {
            let code: Vec<_> = functions
                .iter()
                .filter(|id| module.function(**id).kind == FunctionKind::Code)
                .copied()
                .collect();
            let main =
                code.iter().find(|id| module.function(**id).name == "main").map(|id| vec![*id]);
            functions = main.unwrap_or(if code.is_empty() { functions } else { code });
        }
        let id = module
            .only_function(&functions, options.functions.first().map_or("", String::as_str))?;
        let mut flow = Dataflow::new(module, id, options.reading().hides)?;
        if let Some(value) = &options.around {
            flow.keep_around(value, options.context.unwrap_or(REACH))?;
        }
        let mut symbols = Symbols::default();
        for node in flow.nodes.iter_mut().filter(|_| options.demangle) {
            node.detail = symbols.replace_all(&node.detail).into();
        }
        Ok(Self { function: &module.function(id).name, flow })
    }

    pub fn picture(&self) -> DataflowPicture<'_> {
        let count = |role| self.flow.nodes.iter().filter(|node| node.role == role).count();
        let mut description = format!(
            "{}: {}, {}",
            caption_name(self.function),
            counted(count(Role::Operation), "operation"),
            counted(self.flow.wires.len(), "edge")
        );
        if let variables @ 1.. = count(Role::Variable) {
            description += &format!(", {} assigned more than once", counted(variables, "variable"));
        }
        DataflowPicture { flow: &self.flow, function: self.function, description }
    }
}
