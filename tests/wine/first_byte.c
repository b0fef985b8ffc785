/* Runs a command, closes the pipe from it after one byte, and exits with the command's status.
 * Wine's own `cmd` cannot do this, since its pipes are files. */
#include <stdio.h>

int main(int argc, char **argv) {
    if (argc != 2) return 100;
    FILE *pipe = _popen(argv[1], "rb");
    if (pipe == NULL || fgetc(pipe) == EOF) return 101;
    return _pclose(pipe);
}
