/* Never ends. While it lives, others may write the file `old`, but not rename or delete it. */
#include <windows.h>

int main(void) {
    CreateFileA("old", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    CreateFileA("held", GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, NULL);
    Sleep(INFINITE);
}
