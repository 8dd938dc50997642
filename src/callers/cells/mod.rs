//! IR cells, and the options that they share with the command.
//!
//! A [`Session`] is the one way to run a cell. Whatever differs between a kernel, an exporter and
//! a test, such as how a tool is run, is passed in as a [`Host`].

mod binaries;
mod compilers;
mod header;
mod options;
mod pipeline;
mod recording;
mod session;
mod tool;

pub use self::{
    binaries::Binary,
    compilers::Dumping,
    header::{Header, language},
    options::{Summary, ViewOptions},
    recording::Recording,
    session::{Host, Role, Session},
    tool::{Ran, Tool},
};
pub use crate::{base::stop::stoppable, view::Kind};
