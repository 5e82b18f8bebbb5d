//! IDs. Each kind is its own type, so that one cannot stand in for another.

use serde::{Deserialize, Serialize};

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// A physical part of a case, such as a blade or an inlet.
    ElementId
}
id! {
    /// A named field with one [`Association`](crate::Association).
    ValueId
}
id! {
    /// An output time. Steps count from 0 in time order.
    StepId
}
id! {
    /// A piece of an element's mesh. Blocks count from 0 within each element and step.
    BlockId
}
