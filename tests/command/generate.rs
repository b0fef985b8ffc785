//! What `gen --files` does to the files that a folder has already.

use super::*;

const GEN: &str = "nearcount gen -f minesweeper --seed 1 --files 3 --size 300k -o cases";

#[test]
fn a_file_with_other_bytes_is_named_and_nothing_is_written() {
    let folder = Folder::new();
    folder.expect(0, GEN);
    let made = folder.read("cases/02.in");
    folder.expect(0, "rm cases/*");

    let longer = format!("{made}\n");
    let shorter = &made[..made.len() - 1];
    let changed_at_the_end = format!("{shorter} ");
    for other in [INPUT, "", &longer, shorter, &changed_at_the_end] {
        folder.write("cases/02.in", other);
        let message = folder.expect(2, GEN).err;
        assert!(message.contains("cases/02.in: it exists"), "{message}");
        assert!(message.contains("--force"), "{message}");
        assert_eq!(folder.expect(0, "ls -A cases").out, "02.in\n");
        assert!(folder.read("cases/02.in") == other);
    }

    folder.expect(0, &format!("{GEN} --force"));
    assert!(folder.read("cases/02.in") == made);
}

#[test]
fn the_same_command_twice_succeeds_and_fills_any_gap() {
    let folder = Folder::new();
    folder.expect(0, GEN);
    let made = folder.read("cases/02.in");
    folder.expect(0, "mv cases/02.in cases/own.in");
    folder.expect(0, GEN);
    assert!(folder.read("cases/02.in") == made);
    assert!(folder.read("cases/own.in") == made);
}

#[test]
fn a_named_pipe_in_the_way_is_refused_without_waiting() {
    let folder = Folder::new();
    folder.expect(0, "mkdir cases && mkfifo cases/03.in");
    folder.expect(2, GEN);
    assert_eq!(folder.expect(0, "ls -A cases").out, "03.in\n");
}
