/* Maps its standard input, and copies it to its standard output. */
#include <windows.h>

int main(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    HANDLE mapping = CreateFileMappingA(input, NULL, PAGE_READONLY, 0, 0, NULL);
    void *text = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
    if (text == NULL) return 1;
    DWORD written;
    return !WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), text, GetFileSize(input, NULL), &written, NULL);
}
