//! The library, through its public API.

mod accelerate;
mod detection;
mod doc;
mod export;
mod files;
mod headers;
mod highlighting;
mod output;
mod properties;
mod sil;
mod themes;
mod views;

#[path = "../support.rs"]
mod support;
