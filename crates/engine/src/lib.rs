//! Opens cases and loads them: it joins the formats, which know files, to the store, which knows
//! memory. Programs use it through the `blockyard` crate.
//!
//! A load has three stages. A [`Case`] scans the selected steps into a plan, the store turns the
//! plan's arrays into shared memory, and the checked blocks become a [`Lease`].

mod block;
mod case;
mod error;
mod ids;
mod lease;
mod load;
mod plan;
mod scope;
mod stats;
mod survey;

pub use blockyard_formats::write;
pub use blockyard_mesh as mesh;
pub use blockyard_store as store;

pub use self::block::Block;
pub use self::case::Case;
pub use self::error::{Error, Result};
pub use self::lease::{Lease, Step};
pub use self::scope::Scope;
pub use self::stats::{ArrayStats, StepStats};
pub use self::survey::{Cost, Depth, ElementSurvey, Survey};
