//! The library, through its public API.

mod detection;
mod files;
mod highlighting;
mod output;
mod properties;
mod themes;
mod views;

#[path = "../support.rs"]
mod support;
