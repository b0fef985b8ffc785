/* Never ends. While it lives, the file `held` is open, and so cannot be deleted. */
#include <windows.h>

int main(void) {
    CreateFileA("held", GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    Sleep(INFINITE);
}
