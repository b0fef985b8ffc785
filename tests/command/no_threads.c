/* Preloaded, this refuses every thread, as a limit on processes does. Root is exempt from such a limit. */
#include <errno.h>
#include <pthread.h>

int pthread_create(pthread_t *thread, const pthread_attr_t *options, void *(*work)(void *), void *argument) {
    return EAGAIN;
}
