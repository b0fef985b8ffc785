/* Preloaded, this makes the call that $FAILING names fail on files open for writing, as a network
 * file system does when its disk turns out to be full. With $REFUSING set, the call is not supported. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static int call(const char *name, long number, int file) {
    struct stat status;
    int is_output = !fstat(file, &status) && S_ISREG(status.st_mode) && (fcntl(file, F_GETFL) & O_WRONLY);
    int result = syscall(number, file);
    if (!is_output || strcmp(getenv("FAILING"), name)) return result;
    errno = getenv("REFUSING") ? ENOTSUP : ENOSPC;
    return -1;
}

int fsync(int file) { return call("fsync", SYS_fsync, file); }
int close(int file) { return call("close", SYS_close, file); }

/* These two are refused outright, as on a share that keeps no rights. */
static int is_refused(const char *name) {
    errno = EPERM;
    return !strcmp(getenv("FAILING"), name);
}

int fchmod(int file, mode_t mode) { return is_refused("fchmod") ? -1 : syscall(SYS_fchmod, file, mode); }
int fchown(int file, uid_t owner, gid_t group) { return is_refused("fchown") ? -1 : syscall(SYS_fchown, file, owner, group); }
