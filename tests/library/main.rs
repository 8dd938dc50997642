//! The library, through its public API.

mod accelerate;
mod cells;
mod detection;
mod diffs;
mod doc;
mod export;
mod files;
mod graphs;
mod highlighting;
mod layers;
mod listings;
mod mutations;
mod output;
mod own_ir;
mod pages;
mod passes;
mod programs;
mod properties;
mod sil;
mod stress;
mod themes;
mod views;
mod why;

#[path = "../support.rs"]
mod support;
