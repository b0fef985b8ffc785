/* Preloaded, this acts as another user's file or a network share does. The call that $REFUSED names
 * fails, and the one that $IGNORED names succeeds and does nothing.
 *
 * Once a file has been emptied, the disk is full after $FULL_AFTER bytes, or $SIGNAL arrives. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

static int names(const char *variable, const char *call) {
    return getenv(variable) && !strcmp(getenv(variable), call);
}

static int fail(int cause) {
    errno = cause;
    return -1;
}

int fchown(int file, uid_t owner, gid_t group) {
    return names("REFUSED", "fchown") ? fail(EPERM) : syscall(SYS_fchown, file, owner, group);
}

int fchmod(int file, mode_t mode) {
    if (names("IGNORED", "fchmod")) return 0;
    return names("REFUSED", "fchmod") ? fail(EPERM) : syscall(SYS_fchmod, file, mode);
}

int rename(const char *from, const char *to) {
    return names("REFUSED", "rename") ? fail(EBUSY) : renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int ftruncate64(int file, off64_t len) {
    int result = syscall(SYS_ftruncate, file, len);
    if (getenv("FULL_AFTER")) {
        rlim_t bytes = atoi(getenv("FULL_AFTER"));
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, bytes});
    }
    if (getenv("SIGNAL")) {
        raise(atoi(getenv("SIGNAL")));
        for (;;) pause();
    }
    return result;
}

/* The command makes this system call without the C library, so the kernel is told to refuse it. */
__attribute__((constructor)) static void refuse_fgetxattr(void) {
    if (!names("REFUSED", "fgetxattr")) return;
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_fgetxattr, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EOPNOTSUPP),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) abort();
}
