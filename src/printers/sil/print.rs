//! Prints the structure of a module, laid out as the compiler does.

use super::{
    syntax::{print_field, printable},
    *,
};
use crate::{Scope, doc::*};

impl Print for Module {
    fn print(&self, doc: &mut Doc) {
        for (index, item) in self.items.iter().enumerate() {
            let is_in_a_run = matches!(
                self.items[..=index],
                [_] | [.., Item::Scope(_), Item::Scope(_)]
                    | [.., Item::Instruction(_), Item::Instruction(_)]
            );
            doc.put(((!is_in_a_run).then(line), item, line()));
        }
    }
}

impl Print for Item {
    fn print(&self, doc: &mut Doc) {
        match self {
            Self::Function(function) => function.print(doc),
            Self::Scope(scope) => scope.print(doc),
            Self::Instruction(instruction) => instruction.print(doc),
            Self::Text(text) => quote("", text).print(doc),
        }
    }
}

impl Print for Function {
    fn print(&self, doc: &mut Doc) {
        doc.put(self.comments.lines_above());
        let content = from_fn(|doc| self.print_content(doc));
        if self.blocks.is_empty() {
            doc.put(content)
        } else {
            doc.put(function_def(&self.name.0, content))
        }
    }
}

impl Function {
    fn print_content(&self, doc: &mut Doc) {
        doc.put(keyword("sil"));
        print_field!(&self.linkage, " {}", doc);
        for attribute in &self.attributes {
            doc.put((" ", token(Scope::Attribute, attribute)));
        }
        print_field!(&self.name, " {}", doc);
        print_field!(&self.ty, " : ${}", doc);
        if self.blocks.is_empty() && self.effects.is_empty() {
            return doc.put(self.comments.line_end());
        }
        doc.put((" {", self.comments.line_end(), line()));
        for effect in &self.effects {
            doc.put((quote("", effect), line()));
        }
        let closing = &self.closing_comments;
        let blocks = join(self.blocks.iter().map(|block| (block, line())), line());
        doc.put((blocks, closing.lines_above(), "}", closing.line_end()));
    }
}

impl Print for Block {
    fn print(&self, doc: &mut Doc) {
        let Some(label) = &self.label else {
            return doc.put(("  ", indent(2, lines(&self.instructions))));
        };
        doc.put((self.comments.lines_above(), block_def(label)));
        doc.put((!self.arguments.is_empty()).then(|| parens(join(&self.arguments, ", "))));
        doc.put((":", self.comments.line_end()));
        doc.put(indent(
            2,
            join(self.instructions.iter().map(|instruction| (line(), instruction)), ""),
        ));
    }
}

impl Print for Argument {
    fn print(&self, doc: &mut Doc) {
        doc.put((value_def(&self.value), " :"));
        print_field!(&self.ownership, " { }?", doc);
        print_field!(&self.ty, " ${}", doc);
    }
}

impl Print for Instruction {
    fn print(&self, doc: &mut Doc) {
        self.comments.lines_above().print(doc);
        match (&self.results[..], self.has_parentheses) {
            ([], false) => {}
            ([result], false) => doc.put((value_def(result), " = ")),
            (results, _) => doc.put((parens(join(results.iter().map(value_def), ", ")), " = ")),
        }
        let scope =
            self.scope.map(|scope| (self.location.is_some().then_some(", "), "scope ", scope));
        let comma = (self.location.is_some() || self.scope.is_some()).then_some(", ");
        let origin = scoped(Scope::Metadata, (&self.location, scope));
        (&self.operation, comma, origin, self.comments.line_end()).print(doc);
    }
}

impl Print for DebugScope {
    fn print(&self, doc: &mut Doc) {
        doc.put((keyword("sil_scope"), " ", number(self.number), " { ", &self.location, " "));
        doc.put((keyword("parent"), " "));
        match &self.parent {
            ScopeParent::Function(name, ty) => doc.put((name, " : ", type_name("$"), ty)),
            ScopeParent::Scope(scope) => doc.put(number(scope)),
        }
        let inlined_at =
            self.inlined_at.map(|scope| (" ", keyword("inlined_at"), " ", number(scope)));
        doc.put((inlined_at, " }"));
    }
}

impl Comments {
    fn lines_above(&self) -> impl Print {
        join(self.above.iter().map(|text| (as_written(text), line())), "")
    }

    fn line_end(&self) -> impl Print {
        self.after.as_deref().map(|text| {
            let (gap, text) = text.split_at(text.len() - text.trim_start().len());
            (if gap.is_empty() { " " } else { gap }, as_written(text))
        })
    }
}

/// The later lines of a block comment must not gain indentation each time it is printed.
fn as_written(text: &str) -> impl Print {
    from_fn(move |doc| match text.starts_with("//") {
        true => comment(text).print(doc),
        false => quote("", text).print(doc),
    })
}

printable!(Module, Item, Function, Block, Argument, Instruction, DebugScope);
