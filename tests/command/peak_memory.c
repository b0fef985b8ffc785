/* Runs a command, and prints the most bytes of memory that it held on standard error. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (fork() == 0) return execvp(argv[1], argv + 1);
    int status;
    struct rusage usage;
    wait4(-1, &status, 0, &usage);
    fprintf(stderr, "%ld\n", usage.ru_maxrss * 1024);
    return status != 0;
}
