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
