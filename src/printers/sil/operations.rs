//! The instruction set. An entry here is all that an instruction needs: its variant, its parser
//! and its printer come from it. `template.rs` explains the strings.

use super::{
    cursor::Cursor,
    syntax::{Syntax, choice, model, printable},
    *,
};
use crate::doc::{Doc, Print, quote};

choice! {
    /// What an instruction does.
    Operation {
        // Literals and references.
        IntegerLiteral "integer_literal" | FloatLiteral "float_literal"
            => { ty: Type = " ${}", value: Number = ", {}" },
        StringLiteral "string_literal" => { encoding: Encoding = " {}", value: StringLiteral = " {}" },
        FunctionRef "function_ref" | DynamicFunctionRef "dynamic_function_ref"
        | GlobalAddr "global_addr" | GlobalValue "global_value"
            => { name: Symbol = " {}", ty: Type = " : ${}" },
        Metatype "metatype" => { ty: Type = " ${}" },
        ValueMetatype "value_metatype" | ExistentialMetatype "existential_metatype"
            => { ty: Type = " ${}", operand: Operand = ", {}" },

        // Calls.
        Apply "apply" | BeginApply "begin_apply" => { nothrow: bool = " [nothrow]", call: Call = " {}" },
        PartialApply "partial_apply" => {
            callee_guaranteed: bool = " [callee_guaranteed]",
            on_stack: bool = " [on_stack]",
            call: Call = " {}",
        },
        EndApply "end_apply" | AbortApply "abort_apply"
            => { token: Value = " {}", ty: Option<Type> = " as ${}" },
        Builtin "builtin" => {
            name: StringLiteral = " {}",
            substitutions: Vec<Type> = "<{, }>?",
            operands: Vec<Operand> = "({, })",
            ty: Type = " : ${}",
        },
        WitnessMethod "witness_method" => {
            conforming: Type = " ${}",
            method: DeclRef = ", {}",
            formal_type: Option<Type> = " : {}",
            opened: Option<Operand> = ", {}",
            ty: Type = " : ${}",
        },
        ClassMethod "class_method" | SuperMethod "super_method" | ObjcMethod "objc_method"
        | ObjcSuperMethod "objc_super_method" => {
            operand: Operand = " {}",
            method: DeclRef = ", {}",
            formal_type: Option<Type> = " : {}",
            ty: Type = ", ${}",
        },

        // Memory.
        AllocStack "alloc_stack" | AllocBox "alloc_box" => {
            flags: Vec<Flag> = " { }?",
            ty: Type = " ${}",
            attributes: Vec<DebugAttribute> = ", {, }?",
        },
        AllocRef "alloc_ref" => { flags: Vec<Flag> = " { }?", ty: Type = " ${}" },
        AllocRefDynamic "alloc_ref_dynamic" | RefTailAddr "ref_tail_addr"
            => { flags: Vec<Flag> = " { }?", operand: Operand = " {}", ty: Type = ", ${}" },
        AllocGlobal "alloc_global" => { name: Symbol = " {}" },
        Load "load" => { ownership: Option<LoadOwnership> = " {}", address: Operand = " {}" },
        Store "store" | Assign "assign" | StoreBorrow "store_borrow" => {
            value: Value = " {} to",
            ownership: Option<StoreOwnership> = " {}",
            address: Operand = " {}",
        },
        CopyAddr "copy_addr" => {
            take: bool = " [take]",
            source: Value = " {} to",
            initialization: Option<Initialization> = " {}",
            destination: Operand = " {}",
        },
        BeginAccess "begin_access" => {
            access: Access = " {}",
            enforcement: Enforcement = " {}",
            no_nested_conflict: bool = " [no_nested_conflict]",
            builtin: bool = " [builtin]",
            address: Operand = " {}",
        },
        EndAccess "end_access" => { abort: bool = " [abort]", address: Operand = " {}" },
        IndexAddr "index_addr" | IndexRawPointer "index_raw_pointer"
            => { flags: Vec<Flag> = " { }?", base: Operand = " {}", index: Operand = ", {}" },

        // Ownership and lifetimes.
        CopyValue "copy_value" | RetainValue "retain_value" | ReleaseValue "release_value"
        | StrongRetain "strong_retain" | StrongRelease "strong_release" | LoadBorrow "load_borrow"
        | EndBorrow "end_borrow" | EndLifetime "end_lifetime" | FixLifetime "fix_lifetime"
        | DestroyAddr "destroy_addr" | DeallocStack "dealloc_stack" | DeallocRef "dealloc_ref"
        | DeallocStackRef "dealloc_stack_ref" | DeallocBox "dealloc_box" | IsUnique "is_unique"
        | DestructureTuple "destructure_tuple" | DestructureStruct "destructure_struct"
            => { operand: Operand = " {}" },
        DestroyValue "destroy_value" | BeginBorrow "begin_borrow" | MoveValue "move_value"
        | BeginCowMutation "begin_cow_mutation" | EndCowMutation "end_cow_mutation"
        | MarkUninitialized "mark_uninitialized"
            => { flags: Vec<Flag> = " { }?", operand: Operand = " {}" },
        MarkDependence "mark_dependence"
            => { flags: Vec<Flag> = " { }?", value: Operand = " {}", base: Operand = " on {}" },
        UncheckedOwnershipConversion "unchecked_ownership_conversion"
            => { operand: Operand = " {}", from: TypeAttribute = ", {}", to: TypeAttribute = " to {}" },

        // Aggregates.
        Struct "struct" => { ty: Type = " ${}", operands: Vec<Operand> = " ({, })" },
        Tuple "tuple" => { ty: Option<Type> = " ${}", operands: Vec<Operand> = " ({, })" },
        Enum "enum" => { ty: Type = " ${}", case: DeclRef = ", {}", payload: Option<Operand> = ", {}" },
        StructExtract "struct_extract" | StructElementAddr "struct_element_addr"
        | UncheckedEnumData "unchecked_enum_data" | InitEnumDataAddr "init_enum_data_addr"
        | InjectEnumAddr "inject_enum_addr" | UncheckedTakeEnumDataAddr "unchecked_take_enum_data_addr"
            => { operand: Operand = " {}", member: DeclRef = ", {}" },
        RefElementAddr "ref_element_addr"
            => { flags: Vec<Flag> = " { }?", operand: Operand = " {}", member: DeclRef = ", {}" },
        TupleExtract "tuple_extract" | TupleElementAddr "tuple_element_addr" | ProjectBox "project_box"
            => { operand: Operand = " {}", index: Number = ", {}" },
        SelectEnum "select_enum" | SelectEnumAddr "select_enum_addr"
            => { operand: Operand = " {}", cases: Vec<SelectCase> = ", {, }?", ty: Type = " : ${}" },
        InitExistentialAddr "init_existential_addr" | InitExistentialMetatype "init_existential_metatype"
            => { operand: Operand = " {}", ty: Type = ", ${}" },

        // Conversions.
        Upcast "upcast" | ThinToThickFunction "thin_to_thick_function"
        | AddressToPointer "address_to_pointer" | UncheckedRefCast "unchecked_ref_cast"
        | UncheckedAddrCast "unchecked_addr_cast" | UncheckedBitwiseCast "unchecked_bitwise_cast"
        | UncheckedTrivialBitCast "unchecked_trivial_bit_cast"
        | RefToRawPointer "ref_to_raw_pointer" | RawPointerToRef "raw_pointer_to_ref"
        | RefToUnmanaged "ref_to_unmanaged" | UnmanagedToRef "unmanaged_to_ref"
        | BridgeObjectToRef "bridge_object_to_ref" | OpenExistentialRef "open_existential_ref"
        | ThickToObjcMetatype "thick_to_objc_metatype" | ObjcToThickMetatype "objc_to_thick_metatype"
            => { operand: Operand = " {}", ty: Type = " to ${}" },
        PointerToAddress "pointer_to_address"
            => { operand: Operand = " {} to", strict: bool = " [strict]", ty: Type = " ${}" },
        ConvertFunction "convert_function" => {
            operand: Operand = " {} to",
            without_actually_escaping: bool = " [without_actually_escaping]",
            ty: Type = " ${}",
        },
        ConvertEscapeToNoescape "convert_escape_to_noescape" => {
            not_guaranteed: bool = " [not_guaranteed]",
            escaped: bool = " [escaped]",
            operand: Operand = " {}",
            ty: Type = " to ${}",
        },

        // Checks and debug information.
        CondFail "cond_fail" => { condition: Operand = " {}", message: Option<StringLiteral> = ", {}" },
        DebugValue "debug_value" | DebugValueAddr "debug_value_addr"
            => { operand: Operand = " {}", attributes: Vec<DebugAttribute> = ", {, }?" },

        Terminator "" => { terminator: Terminator = "{}" },
        Unknown "" => { text: Unparsed = "{}" },
    }
}

choice! {
    /// What ends a block.
    Terminator {
        Return "return" | Throw "throw" => { operand: Operand = " {}" },
        Br "br" => { target: Successor = " {}" },
        CondBr "cond_br"
            => { condition: Value = " {}", if_true: Successor = ", {}", if_false: Successor = ", {}" },
        SwitchEnum "switch_enum" | SwitchEnumAddr "switch_enum_addr"
            => { operand: Operand = " {}", cases: Vec<SwitchCase> = ", {, }?" },
        TryApply "try_apply"
            => { call: Call = " {}", normal: Label = ", normal {}", error: Label = ", error {}" },
        Yield "yield"
            => { operand: Operand = " {}", resume: Label = ", resume {}", unwind: Label = ", unwind {}" },
        Unreachable "unreachable" | Unwind "unwind",
    }
}

impl From<Terminator> for Operation {
    fn from(terminator: Terminator) -> Self {
        Self::Terminator { terminator }
    }
}

model! {
    /// An instruction outside the model, from its opcode on, as it was written.
    pub struct Unparsed(pub String);
}

impl Print for Unparsed {
    fn print(&self, doc: &mut Doc) {
        quote("= ", &self.0).print(doc);
    }
}

/// Only the parser of whole instructions makes one, once every typed form has failed.
impl Syntax for Unparsed {
    fn parse(_: &mut Cursor) -> Option<Self> {
        None
    }
}

printable!(Unparsed);
