//! What the built-in IR models share.

use std::{fmt, ops::Deref, sync::Arc};

use crate::base::stack::with_room;

/// A shared pointer to a subtree. Unlike a `Box`, it lets a tree of any depth be dropped,
/// compared and formatted without overflowing the stack. Make one with `.into()`.
pub struct Child<T>(Option<Arc<T>>);

impl<T> From<T> for Child<T> {
    fn from(node: T) -> Self {
        Self(Some(Arc::new(node)))
    }
}

impl<T> Deref for Child<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0.as_ref().expect("only `drop` takes the node")
    }
}

impl<T> Drop for Child<T> {
    fn drop(&mut self) {
        with_room(|| self.0 = None);
    }
}

impl<T> Clone for Child<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: PartialEq> PartialEq for Child<T> {
    fn eq(&self, other: &Self) -> bool {
        with_room(|| **self == **other)
    }
}

impl<T: fmt::Debug> fmt::Debug for Child<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_room(|| (**self).fmt(f))
    }
}

#[cfg(feature = "serde")]
mod serialization {
    use std::cell::Cell;

    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::{Child, with_room};

    /// A printed tree is indented by its depth, so its text can grow with the square of this.
    const MAX_DEPTH: usize = 10_000;

    impl<T: Serialize> Serialize for Child<T> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            with_room(|| (**self).serialize(serializer))
        }
    }

    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Child<T> {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            thread_local!(static DEPTH: Cell<usize> = const { Cell::new(0) });
            let depth = DEPTH.get();
            if depth == MAX_DEPTH {
                let message = format!("nested deeper than the limit of {MAX_DEPTH} levels");
                return Err(de::Error::custom(message));
            }
            DEPTH.set(depth + 1);
            let node = with_room(|| T::deserialize(deserializer));
            DEPTH.set(depth);
            node.map(Self::from)
        }
    }
}

/// Gives types that have a `doc` method `Display`, `IrDisplay` and `evcxr_display`.
macro_rules! display_by_doc {
    ($($type:ty),*) => {$(
        impl $type {
            /// Shows this. evcxr calls it on a cell's last expression.
            pub fn evcxr_display(&self) {
                self.doc().evcxr_display();
            }
        }

        impl $crate::IrDisplay for $type {
            fn view(&self) -> $crate::View {
                $crate::IrDisplay::view(&self.doc())
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.doc(), f)
            }
        }
    )*};
}
pub(crate) use display_by_doc;
