//! What is known of some IR. It is built from a language's facts, and every view reads it.
//!
//! A [`Module`] finds its functions and places when it is first asked. A [`Resolver`] reads one
//! function at a time into a [`Body`], of instructions that mention names, and a body has [`Blocks`].

mod blocks;
mod body;
mod interval;
mod jumps;
mod line;
mod links;
mod module;
mod names;
mod origins;
mod part;
mod pick;
mod places;
mod reader;
mod resolver;
mod shape;
pub(crate) mod symbols;

pub(crate) use self::{
    blocks::{Block, Blocks, Edge, Exit},
    body::{Body, Instruction},
    interval::Interval,
    line::{Accent, AccentKind, Line, Look},
    links::{Keys, Link},
    module::{FunctionId, Module},
    names::{Mention, Name, NameId, Names},
    origins::{Location, SourceLine},
    part::Part,
    pick::{Picked, pick, pick_names},
    places::Places,
    reader::Reader,
    resolver::{Reading, Resolver},
};
