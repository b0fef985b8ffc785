/* A Minesweeper solution that is right, unless it is built with one of these faults:
 * EMPTY_LINE, SWAPPED_SIDES, ONE_COLUMN, LEFTOVERS, SMALL_BUFFER, SMALL_COUNTER, HANG, BLIND_AT=column,
 * BAD_WIDTH=columns.
 * With MAPPED it is still right, but maps its input. */
#include <stdio.h>
#include <string.h>

#ifdef MAPPED
#include <sys/mman.h>
#include <sys/stat.h>
#endif

#ifdef SMALL_BUFFER
enum { WIDEST = 99 };
#else
enum { WIDEST = 600 };
#endif

#ifdef SMALL_COUNTER
typedef signed char counter;
#else
typedef int counter;
#endif

static char grid[102][602];

static int mines_around(int row, int column, int columns) {
    int count = 0;
    for (int r = row - 1; r <= row + 1; r++)
        for (int c = column - 1; c <= column + 1; c++) count += grid[r][c] == '*';
#ifdef ONE_COLUMN
    /* In a flat array, one past the right edge is the start of the next row. */
    if (columns == 1) count += grid[row + 1][1] == '*';
#endif
#ifdef BLIND_AT
    /* A register's first cell does not see the one before it. */
    if (column == BLIND_AT) count -= grid[row][column - 1] == '*';
#endif
#ifdef BAD_WIDTH
    if (columns == BAD_WIDTH && column == columns) count = 0;
#endif
    return count;
}

int main(void) {
    FILE *input = stdin;
#ifdef MAPPED
    struct stat file;
    if (fstat(0, &file) != 0) return 1;
    void *text = mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    if (text == MAP_FAILED) return 1;
    input = fmemopen(text, file.st_size, "r");
#endif
    int rows, columns;
    for (counter field = 1; fscanf(input, "%d %d", &rows, &columns) == 2 && rows; field++) {
#ifdef SWAPPED_SIDES
        int first = rows;
        rows = columns;
        columns = first;
#endif
#ifndef LEFTOVERS
        memset(grid, 0, sizeof grid);
#endif
#ifdef HANG
        for (volatile int stuck = rows > 40; stuck;) {}
#endif
        for (int row = 1; row <= rows; row++) {
            char line[601] = {0};
            if (fscanf(input, "%600s", line) != 1) return 1;
            memcpy(&grid[row][1], line, columns < WIDEST ? columns : WIDEST);
        }
        printf("%sField #%d:\n", field > 1 ? "\n" : "", field);
        for (int row = 1; row <= rows; row++, putchar('\n'))
            for (int column = 1; column <= columns; column++)
                putchar(grid[row][column] == '*' ? '*' : '0' + mines_around(row, column, columns));
    }
#ifdef EMPTY_LINE
    putchar('\n');
#endif
    return 0;
}
