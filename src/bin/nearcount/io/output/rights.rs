//! Gives a draft the rights of the file that it will replace. Answers are secret, so nobody may
//! gain a right by this.
//!
//! The draft starts private. It stays so if the system refuses a step, as some shares do.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

use xattr::FileExt;

/// Linux keeps a file's access control list in this extended attribute. Other systems have none of this name.
const ACL: &str = "system.posix_acl_access";

/// The mode to make the draft with. It also masks whatever a default ACL of the folder adds.
pub fn private_mode(old: &File) -> io::Result<u32> {
    Ok(old.metadata()?.mode() & 0o600)
}

/// Copies the group, the rights and the owner, each where that is allowed.
pub fn inherit(draft: &File, old: &File) -> io::Result<()> {
    let metadata = old.metadata()?;
    let keeps_group = fchown(draft, None, Some(metadata.gid())).is_ok();
    let _ = copy_rights(draft, old, &metadata, keeps_group);
    // The owner comes last, since only a file's owner may set its rights.
    let _ = fchown(draft, Some(metadata.uid()), None);
    Ok(())
}

fn copy_rights(draft: &File, old: &File, metadata: &Metadata, keeps_group: bool) -> io::Result<()> {
    if let Some(acl) = acl_of(old)? {
        // An ACL sets the mode too. Its entry for the group must not go to another group.
        if keeps_group {
            draft.set_xattr(ACL, &acl)?;
        }
        return Ok(());
    }
    // A wider mode would unmask the entries that the folder gave the draft.
    if acl_of(draft)?.is_some() {
        draft.remove_xattr(ACL)?;
    }
    // The set-ID bits are left out.
    let mut mode = metadata.mode() & 0o777;
    if !keeps_group {
        // People move between the group and the others, so both get only what both had.
        let shared = mode & (mode >> 3) & 0o007;
        mode = (mode & 0o700) | (shared << 3) | shared;
    }
    draft.set_permissions(Permissions::from_mode(mode))
}

fn acl_of(file: &File) -> io::Result<Option<Vec<u8>>> {
    match file.get_xattr(ACL) {
        Err(error) if error.kind() == io::ErrorKind::Unsupported => Ok(None),
        found => found,
    }
}
