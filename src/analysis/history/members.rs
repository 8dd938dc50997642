//! What one dump shows: a tree of functions and places.

use crate::{
    base::text::{Text, mix},
    model::{FunctionId, Module, Part},
    syntax::structure::Form,
};

/// What a member or a node is called.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Identity {
    /// What sort of place it is. A function has 0, whatever its dialect.
    pub kind: u64,
    /// 0 if it has no name.
    pub name: u64,
}

pub(super) struct Member {
    pub identity: Identity,
    pub function: Option<FunctionId>,
    /// Its lines, without those of its children.
    pub parts: Vec<Part>,
    /// Indices of later members.
    pub children: Vec<usize>,
}

impl Identity {
    /// The kind of a module that is only the whole of its dump.
    pub const WHOLE: u64 = 1;

    pub fn new(kind: u64, name: &str) -> Self {
        Self { kind, name: if name.is_empty() { 0 } else { name.hashed() } }
    }

    pub fn of_function(name: &str) -> Self {
        Self::new(0, name)
    }

    pub fn is_function(self) -> bool {
        self.kind == 0
    }

    pub fn key(self) -> u64 {
        mix(self.kind, self.name)
    }
}

/// The trees that a dump shows, each with its top first.
pub(super) fn members(module: &Module, form: Form) -> Vec<Vec<Member>> {
    let function = |id: FunctionId| Member {
        identity: Identity::of_function(&module.function(id).name),
        function: Some(id),
        parts: vec![Part::of(module.function(id))],
        children: Vec::new(),
    };
    let whole = |name, parts| Member {
        identity: Identity::new(Identity::WHOLE, name),
        function: None,
        parts,
        children: Vec::new(),
    };
    let functions = module.function_ids().into_iter();
    match form {
        Form::Module(name) => {
            let top = Member {
                children: (1..=functions.len()).collect(),
                ..whole(name, module.outside())
            };
            vec![std::iter::once(top).chain(functions.map(function)).collect()]
        }
        Form::Place if !module.places().all.is_empty() => {
            let places = module.places();
            let mut all = vec![whole("", places.loose.clone())];
            for (index, place) in places.all.iter().enumerate() {
                all[place.outer.map_or(0, |outer| outer.0 + 1)].children.push(index + 1);
                all.push(Member {
                    identity: Identity::new(place.kind, &place.name),
                    ..whole("", place.own.clone())
                });
            }
            for id in functions {
                let index = all.len();
                all[places.home(id).map_or(0, |home| home.0 + 1)].children.push(index);
                all.push(function(id));
            }
            // What stands around a single place, as aliases do, belongs to it.
            if all[0].children.len() == 1 {
                let around = all.remove(0).parts;
                all[0].parts.extend(around);
                for child in all.iter_mut().flat_map(|member| &mut member.children) {
                    *child -= 1;
                }
            }
            vec![all]
        }
        _ => functions.map(|id| vec![function(id)]).collect(),
    }
}
