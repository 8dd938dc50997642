//! Modules, functions, blocks and instructions.

use super::{syntax::model, *};

model! {
    /// A file of SIL, or any part of one down to single instructions.
    #[derive(Default)]
    pub struct Module {
        /// What it holds, in order.
        pub items: Vec<Item>,
    }

    /// Something at the top level of a [`Module`].
    #[non_exhaustive]
    pub enum Item {
        /// `sil …`
        Function(Function),
        /// `sil_scope …`
        Scope(DebugScope),
        /// An instruction outside any function.
        Instruction(Instruction),
        /// Lines outside the model, as they were written: Swift declarations, globals, tables
        /// and comments.
        Text(String),
    }

    /// A function, or the declaration of one if it has no blocks.
    pub struct Function {
        /// The compiler leaves out the default: public, or external for a declaration.
        pub linkage: Option<Linkage>,
        /// Such as `[ossa]`.
        pub attributes: Vec<FunctionAttribute>,
        /// Its name.
        pub name: Symbol,
        /// Its type.
        pub ty: Type,
        /// Lines before the first block, such as `[global: read]`, as they were written.
        pub effects: Vec<String>,
        /// Its body.
        pub blocks: Vec<Block>,
        /// Those around its first line.
        pub comments: Comments,
        /// Those around its closing brace.
        pub closing_comments: Comments,
    }

    /// A basic block.
    pub struct Block {
        /// A function's first block may have none.
        pub label: Option<Label>,
        /// Its arguments.
        pub arguments: Vec<Argument>,
        /// Its instructions, with the terminator last.
        pub instructions: Vec<Instruction>,
        /// Those around its label.
        pub comments: Comments,
    }

    /// An argument of a block.
    pub struct Argument {
        /// Its name.
        pub value: Value,
        /// Such as `@guaranteed`.
        pub ownership: Vec<TypeAttribute>,
        /// Its type.
        pub ty: Type,
    }

    /// An instruction.
    pub struct Instruction {
        /// The values that it defines.
        pub results: Vec<Value>,
        /// Whether they are in parentheses even if there are fewer than two.
        pub has_parentheses: bool,
        /// What it does.
        pub operation: Operation,
        /// Where it came from.
        pub location: Option<Location>,
        /// The number of its [`DebugScope`].
        pub scope: Option<u32>,
        /// Those around it.
        pub comments: Comments,
    }

    /// A lexical scope, for the debugger.
    pub struct DebugScope {
        /// What instructions refer to it by.
        pub number: u32,
        /// Where it starts.
        pub location: Option<Location>,
        /// What it is in.
        pub parent: ScopeParent,
        /// The scope that it was inlined into.
        pub inlined_at: Option<u32>,
    }

    /// What a [`DebugScope`] is in.
    pub enum ScopeParent {
        /// A function, with its type.
        Function(Symbol, Type),
        /// Another scope.
        Scope(u32),
    }

    /// The comments around a line, each with its `//` or `/* */`.
    #[derive(Default)]
    pub struct Comments {
        /// Those on the lines above.
        pub above: Vec<String>,
        /// The one at the end of the line, with the spaces before it.
        pub after: Option<String>,
    }
}

impl Module {
    /// A module of these functions.
    pub fn new(functions: impl IntoIterator<Item = Function>) -> Self {
        Self { items: functions.into_iter().map(Item::Function).collect() }
    }

    /// Its functions, in order.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.items.iter().filter_map(|item| match item {
            Item::Function(function) => Some(function),
            _ => None,
        })
    }
}

impl Function {
    /// A declaration, to which blocks can be added.
    pub fn new(name: impl Into<Symbol>, ty: impl Into<Type>) -> Self {
        Self {
            linkage: None,
            attributes: Vec::new(),
            name: name.into(),
            ty: ty.into(),
            effects: Vec::new(),
            blocks: Vec::new(),
            comments: Comments::default(),
            closing_comments: Comments::default(),
        }
    }

    /// Sets the linkage.
    pub fn linkage(self, linkage: Linkage) -> Self {
        Self { linkage: Some(linkage), ..self }
    }

    /// Adds an attribute.
    pub fn attribute(mut self, attribute: FunctionAttribute) -> Self {
        self.attributes.push(attribute);
        self
    }

    /// Adds a block.
    pub fn block(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    /// The instructions of all its blocks, in order.
    pub fn instructions(&self) -> impl Iterator<Item = &Instruction> {
        self.blocks.iter().flat_map(|block| &block.instructions)
    }
}

impl Block {
    /// An empty block.
    pub fn new(label: impl Into<Label>) -> Self {
        Self { label: Some(label.into()), ..Self::unlabelled() }
    }

    pub(super) fn unlabelled() -> Self {
        Self {
            label: None,
            arguments: Vec::new(),
            instructions: Vec::new(),
            comments: <_>::default(),
        }
    }

    /// Adds an argument with no ownership.
    pub fn argument(mut self, value: impl Into<Value>, ty: impl Into<Type>) -> Self {
        self.arguments.push(Argument { value: value.into(), ownership: Vec::new(), ty: ty.into() });
        self
    }

    /// Adds an argument with an ownership, such as [`TypeAttribute::Guaranteed`].
    pub fn argument_with(
        mut self,
        value: impl Into<Value>,
        ownership: TypeAttribute,
        ty: impl Into<Type>,
    ) -> Self {
        self.arguments.push(Argument {
            value: value.into(),
            ownership: vec![ownership],
            ty: ty.into(),
        });
        self
    }

    /// Adds an instruction, an operation or a terminator.
    pub fn push(mut self, instruction: impl Into<Instruction>) -> Self {
        self.instructions.push(instruction.into());
        self
    }

    /// Adds an operation that defines `result`.
    pub fn define(self, result: impl Into<Value>, operation: Operation) -> Self {
        self.push(Instruction::from(operation).result(result))
    }

    /// Its last instruction, if that is a terminator of the model.
    pub fn terminator(&self) -> Option<&Terminator> {
        match &self.instructions.last()?.operation {
            Operation::Terminator { terminator } => Some(terminator),
            _ => None,
        }
    }
}

impl Instruction {
    /// Adds a value that it defines.
    pub fn result(mut self, value: impl Into<Value>) -> Self {
        self.results.push(value.into());
        self
    }

    /// Sets its location and its scope.
    pub fn at(self, location: Location, scope: u32) -> Self {
        Self { location: Some(location), scope: Some(scope), ..self }
    }

    /// Whether its operation is in the model, and not kept as text.
    pub fn is_typed(&self) -> bool {
        !matches!(self.operation, Operation::Unknown { .. })
    }
}

impl<O: Into<Operation>> From<O> for Instruction {
    fn from(operation: O) -> Self {
        let (results, has_parentheses, comments) = Default::default();
        Self {
            results,
            has_parentheses,
            operation: operation.into(),
            location: None,
            scope: None,
            comments,
        }
    }
}
