/* Conway's Life on a torus, and the edit distance between its first and last rows. */
int printf(const char *, ...);

enum { ROWS = 48, COLUMNS = 60 };

static unsigned char grids[2][ROWS][COLUMNS];

static void step(unsigned char from[ROWS][COLUMNS], unsigned char to[ROWS][COLUMNS]) {
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) {
            int up = y ? y - 1 : ROWS - 1, down = y + 1 < ROWS ? y + 1 : 0;
            int left = x ? x - 1 : COLUMNS - 1, right = x + 1 < COLUMNS ? x + 1 : 0;
            int near = from[up][left] + from[up][x] + from[up][right] + from[y][left] +
                       from[y][right] + from[down][left] + from[down][x] + from[down][right];
            to[y][x] = near == 3 || (near == 2 && from[y][x]);
        }
}

static int least(int a, int b) { return a < b ? a : b; }

static int distance(const unsigned char *a, const unsigned char *b, int length) {
    short costs[COLUMNS + 1][COLUMNS + 1];
    for (int i = 0; i <= length; i++) costs[i][0] = costs[0][i] = i;
    for (int i = 1; i <= length; i++)
        for (int j = 1; j <= length; j++)
            costs[i][j] = least(least(costs[i - 1][j], costs[i][j - 1]) + 1,
                                costs[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
    return costs[length][length];
}

int main(void) {
    unsigned seed = 3, total = 0;
    for (int y = 0; y < ROWS; y++)
        for (int x = 0; x < COLUMNS; x++) grids[0][y][x] = (seed = seed * 69069 + 1) >> 31;
    for (int turn = 0; turn < 30; turn++) {
        step(grids[turn & 1], grids[~turn & 1]);
        total = total * 7 + distance(grids[turn & 1][0], grids[turn & 1][ROWS - 1], COLUMNS);
    }
    printf("%u\n", total);
    return 0;
}
