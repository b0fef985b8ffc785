//! Nobody gains or loses a right when a file is replaced.
#![cfg(target_os = "linux")]

use std::os::unix::fs::MetadataExt;

use super::*;

const ACL: &str = "system.posix_acl_access";
const DEFAULT_ACL: &str = "system.posix_acl_default";

/// The ACL that `setfacl -m u:nobody:rw` gives a file of mode 600, in the form that Linux stores.
fn acl_that_lets_in_one_user() -> Vec<u8> {
    const VERSION: u32 = 2;
    const NO_ID: u32 = u32::MAX;
    let owner = (0x01_u16, 0o6_u16, NO_ID);
    let one_user = (0x02, 0o6, 65534);
    let group = (0x04, 0o0, NO_ID);
    let mask = (0x10, 0o6, NO_ID);
    let others = (0x20, 0o0, NO_ID);

    let mut acl = VERSION.to_le_bytes().to_vec();
    for (tag, rights, id) in [owner, one_user, group, mask, others] {
        acl.extend(tag.to_le_bytes());
        acl.extend(rights.to_le_bytes());
        acl.extend(id.to_le_bytes());
    }
    acl
}

fn mode(folder: &Folder, name: &str) -> u32 {
    folder.path(name).metadata().unwrap().mode() & 0o777
}

#[test]
fn a_replaced_file_keeps_its_acl() {
    let folder = Folder::new();
    let path = folder.write("out", "old").path("out");
    let acl = acl_that_lets_in_one_user();
    xattr::set(&path, ACL, &acl).unwrap();
    folder.expect(0, "nearcount solve a.in -o out");
    assert_eq!(folder.read("out"), ANSWER);
    assert_eq!(xattr::get(&path, ACL).unwrap(), Some(acl));
}

#[test]
fn a_default_acl_goes_to_a_new_file_but_not_to_a_replaced_one_or_its_draft() {
    let folder = Folder::new();
    folder.write("out", "old").expect(0, "chmod 640 out");
    xattr::set(folder.path("."), DEFAULT_ACL, &acl_that_lets_in_one_user()).unwrap();
    let has_acl = |name: &str| xattr::get(folder.path(name), ACL).unwrap().is_some();

    let mut child = folder.start("exec nearcount solve -o out");
    wait_until(|| folder.file_count() == 5);
    let draft = folder.expect(0, "printf %s *.partial").out;
    // The group's bits are the mask of any ACL, so until they are set it lets nobody in.
    wait_until(|| mode(&folder, &draft) == 0o640);
    assert!(!has_acl(&draft));
    let stdin = child.stdin.as_mut().unwrap();
    stdin.write_all(INPUT.as_bytes()).unwrap();
    assert_eq!(finish(child).status, 0);
    assert!(!has_acl("out"));
    assert_eq!(mode(&folder, "out"), 0o640);

    folder.expect(0, "nearcount solve a.in -o new");
    assert!(has_acl("new"));
}

/// Each of these keeps a draft from being renamed with the old file's rights.
const OBSTACLES: [&str; 5] = [
    "REFUSED=fchown",
    "REFUSED=fchmod",
    "REFUSED=fgetxattr",
    "REFUSED=rename",
    "IGNORED=fchmod",
];

/// It holds an old `out`, and the library that puts obstacles in the way.
fn shared_folder() -> Folder {
    let folder = Folder::new();
    folder.write("share.c", include_str!("share.c"));
    folder.write(
        "out",
        "an old text that is longer than the answer\n".repeat(9),
    );
    folder.expect(0, "cc -shared -fPIC share.c -o share.so && chmod 664 out");
    folder
}

fn solve_with(settings: &str) -> String {
    format!("exec env {settings} LD_PRELOAD=./share.so nearcount solve a.in -o out")
}

fn inode(folder: &Folder, name: &str) -> u64 {
    folder.path(name).metadata().unwrap().ino()
}

#[test]
fn a_draft_is_renamed_if_it_can_have_the_old_rights_and_else_is_copied() {
    let folder = shared_folder();
    let old_text = folder.read("out");
    let old_inode = inode(&folder, "out");
    let files = folder.file_count();
    for obstacle in OBSTACLES {
        folder.write("out", &old_text);
        let ran = folder.expect(0, &solve_with(obstacle));
        assert_eq!(ran.err, "", "{obstacle}");
        assert_eq!(folder.read("out"), ANSWER, "{obstacle}");
        assert_eq!(inode(&folder, "out"), old_inode, "{obstacle}");
        assert_eq!(mode(&folder, "out"), 0o664, "{obstacle}");
        assert_eq!(folder.file_count(), files, "{obstacle}");
    }
    folder.expect(0, &solve_with(""));
    assert_ne!(inode(&folder, "out"), old_inode);
    assert_eq!(mode(&folder, "out"), 0o664);
}

#[test]
fn an_acl_is_kept_whatever_is_refused() {
    let folder = shared_folder();
    let path = folder.path("out");
    let acl = acl_that_lets_in_one_user();
    xattr::set(&path, ACL, &acl).unwrap();
    for obstacle in OBSTACLES {
        folder.write("out", "old").expect(0, &solve_with(obstacle));
        assert_eq!(folder.read("out"), ANSWER, "{obstacle}");
        let kept = xattr::get(&path, ACL).unwrap();
        assert_eq!(kept.as_ref(), Some(&acl), "{obstacle}");
    }
}

#[test]
fn a_bad_input_leaves_a_file_that_would_be_copied_into() {
    let folder = shared_folder();
    let files = folder.file_count();
    folder.write("out", "old");
    folder.expect(2, &format!("{} bad.in", solve_with("REFUSED=fchown")));
    assert_eq!(folder.read("out"), "old");
    assert_eq!(folder.file_count(), files);
}

#[test]
fn a_full_disk_or_a_signal_during_the_copy_leaves_the_draft_and_names_it() {
    for (mishap, status, opening, copied) in [
        ("FULL_AFTER=10", 2, "nearcount: out: cannot write: ", 10),
        ("SIGNAL=2", -1, "nearcount: out: interrupted ", 0),
        ("SIGNAL=15", -1, "nearcount: out: interrupted ", 0),
    ] {
        let folder = shared_folder();
        let ran = folder.expect(status, &solve_with(&format!("REFUSED=fchown {mishap}")));
        assert!(ran.err.starts_with(opening), "{ran:?}");
        assert_eq!(folder.read("out"), ANSWER[..copied]);

        let (_, draft) = ran.err.trim_end().split_once("text is in ").unwrap();
        assert_eq!(folder.read(draft), ANSWER);
        assert_eq!(mode(&folder, draft), 0o600);
    }
}
