//! Nobody gains a right when a file is replaced.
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

#[test]
fn where_rights_cannot_be_set_the_file_is_replaced_and_private() {
    let folder = Folder::new();
    folder.write("late.c", include_str!("late_failure.c"));
    folder.expect(0, "cc -shared -fPIC late.c -o late.so");
    folder.write("out", "old").expect(0, "chmod 644 out");
    let refusing = "FAILING=fchmod LD_PRELOAD=./late.so";
    folder.expect(0, &format!("{refusing} nearcount solve a.in -o out"));
    assert_eq!(folder.read("out"), ANSWER);
    assert_eq!(mode(&folder, "out"), 0o600);
}

#[test]
fn a_group_that_cannot_be_kept_gives_nobody_its_rights() {
    let folder = Folder::new();
    folder.write("late.c", include_str!("late_failure.c"));
    folder.expect(0, "cc -shared -fPIC late.c -o late.so");
    let solve = "FAILING=fchown LD_PRELOAD=./late.so nearcount solve a.in -o a.ans";
    for (before, after) in [("660", 0o600), ("604", 0o600), ("664", 0o644)] {
        folder.expect(0, &format!("chmod {before} a.ans && {solve}"));
        assert_eq!(mode(&folder, "a.ans"), after, "{before}");
    }
    xattr::set(folder.path("a.ans"), ACL, &acl_that_lets_in_one_user()).unwrap();
    folder.expect(0, solve);
    assert_eq!(mode(&folder, "a.ans"), 0o600);
}
