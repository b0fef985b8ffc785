//! What only the `nearcount` command and the Python package need of the library. None of it is
//! promised to users.

pub mod threads {
    pub use crate::threads::{for_each, helpers, run};
}
