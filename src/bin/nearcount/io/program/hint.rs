//! Advice for a program that cannot be started. Beginners name the source, leave out `./`, or
//! quote the whole command.

use std::io;
use std::path::Path;

use crate::report::name_of;

pub fn added_to(error: io::Error, program: &Path) -> io::Error {
    match hint(&error, program) {
        Some(hint) => io::Error::new(error.kind(), format!("{error}; {hint}")),
        None => error,
    }
}

fn hint(error: &io::Error, program: &Path) -> Option<String> {
    let name = name_of(program);
    let interpret = |interpreter: &str| Some(format!("end with '-- {interpreter} {name}'"));
    let compile = |compiler: &str| {
        Some(format!(
            "compile it first, as in '{compiler} -o solution {name}', and end with '-- ./solution'"
        ))
    };
    let is_bare_name = program.components().count() == 1;
    let lacks_folder = is_bare_name && program.is_file() && error.kind() == io::ErrorKind::NotFound;

    if name.contains(' ') && !program.exists() {
        return Some(format!(
            "a command must not be quoted as one word: if this is one, end with '-- {name}'"
        ));
    }
    match program.extension().and_then(|extension| extension.to_str()) {
        Some("c") => compile("cc"),
        Some("cpp" | "cc" | "cxx") => compile("c++"),
        Some("rs") => compile("rustc"),
        Some("go") => compile("go build"),
        Some("py") => interpret("python3"),
        Some("js") => interpret("node"),
        Some("java") => interpret("java"),
        _ if lacks_folder => Some(format!("a program in this folder is named './{name}'")),
        _ => None,
    }
}
