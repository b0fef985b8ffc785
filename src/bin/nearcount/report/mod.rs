//! What the command tells its caller: exit statuses, results and messages.

pub mod columns;
pub mod console;
mod related;
mod remedy;
mod status;
mod text;
mod trouble;

pub use console::{print, tell};
pub use related::{Formats, tell_notes};
pub use status::Status;
pub use text::{
    count_of_faulty, counted, escape, escape_xml, failed, grouped, name_of, needs_escape,
    with_details,
};
pub use trouble::{Outcome, Trouble, fit_to_time, warn_of_end, warning_on_end};
