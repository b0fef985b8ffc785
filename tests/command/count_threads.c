/* Preloaded, this adds a byte to the file `threads` for each thread that is started. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>
#include <unistd.h>

int pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*work)(void *), void *argument) {
    int tally = open("threads", O_WRONLY | O_CREAT | O_APPEND, 0600);
    write(tally, "+", 1);
    close(tally);
    __typeof__(pthread_create) *create = dlsym(RTLD_NEXT, "pthread_create");
    return create(thread, options, work, argument);
}
