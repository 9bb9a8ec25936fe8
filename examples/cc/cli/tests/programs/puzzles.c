#include <stdint.h>
#include <stdio.h>
#include <string.h>
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
//// sieve_of_eratosthenes
int main(void) { static uint8_t composite[5000 / 8 + 1]; int count = 0, last = 0; for (int n = 2; n < 5000; n++) if (!(composite[n >> 3] & 1 << (n & 7))) { count++, last = n; for (int m = n * n; m < 5000; m += n) composite[m >> 3] |= 1 << (m & 7); } printf("%d %d\n", count, last); }
//// prime_factors
int main(void) { unsigned long long n = 600851475143ULL * 360; for (unsigned p = 2; n > 1; p += 1 + (p > 2)) for (; n % p == 0; n /= p) printf("%u ", p); }
//// extended_euclid
static int solve(int a, int b, int *x, int *y) { if (!b) return *x = 1, *y = 0, a; int g = solve(b, a % b, y, x); *y -= a / b * *x; return g; }
int main(void) { int x, y, g = solve(1071 * 13, 462 * 17, &x, &y); printf("%d %d %d\n", g, x, y); }
//// miller_rabin
static uint32_t power(uint64_t base, uint32_t e, uint32_t m) { uint64_t r = 1; for (; e; e /= 2, base = base * base % m) if (e & 1) r = r * base % m; return r; }
static int prime(uint32_t n) { for (const char *a = "\2\7\75"; *a; a++) { uint32_t d = n - 1, x; while ((x = power(*a, d, n)) == 1 && d % 2 == 0) d /= 2; if (x != 1 && (x != n - 1 || d == n - 1)) return 0; } return 1; }
int main(void) { for (uint32_t n = 4294967295u; n > 4294967180u; n -= 2) if (prime(n)) printf("%u\n", n); }
//// collatz_record
int main(void) { int best = 0, start = 0; for (int n = 1; n < 400; n++) { int steps = 0; for (unsigned long long v = n; v != 1; steps++) v = v & 1 ? 3 * v + 1 : v >> 1; if (steps > best) best = steps, start = n; } printf("%d %d\n", start, best); }
//// hundred_factorial
int main(void) { unsigned limbs[45] = {1}; int n = 1; for (unsigned k = 2; k <= 100; k++) for (unsigned i = 0, carry = 0; (int)i < n || (carry && ++n); i++) { carry += limbs[i] * k; limbs[i] = carry % 10000; carry /= 10000; } printf("%u", limbs[--n]); while (n--) printf("%04u", limbs[n]); }
//// digits_of_e
int main(void) { int a[60]; for (int i = 0; i < 60; i++) a[i] = 1; printf("2."); for (int d = 0; d < 60; d++) { int carry = 0; for (int i = 59; i >= 0; i--) { carry += a[i] * 10; a[i] = carry % (i + 2); carry /= i + 2; } putchar('0' + carry); } }
//// pascals_triangle
int main(void) { unsigned long long row[61] = {1}; for (int n = 1; n <= 60; n++) { for (int k = n; k; k--) row[k] += row[k - 1]; if (n % 12 == 0) printf("%llu\n", row[n / 2]); } }
//// integer_square_root
static uint32_t root(uint64_t n) { uint64_t r = 0; for (uint64_t bit = 1ULL << 62; bit; bit >>= 2) if (n >= r + bit) n -= r + bit, r = r / 2 + bit; else r /= 2; return r; }
int main(void) { printf("%u %u %u %u\n", root(0), root(99), root(1ULL << 41), root(UINT64_MAX)); }
//// amicable_numbers
static int divisors(int n) { int sum = 1; for (int d = 2; d * d <= n; d++) if (n % d == 0) sum += d + (d * d != n) * (n / d); return sum; }
int main(void) { for (int n = 2; n < 1300; n++) { int m = divisors(n); if (m >= n && divisors(m) == n) printf("%d %d\n", n, m); } }
//// eight_queens
static int place(unsigned all, unsigned columns, unsigned left, unsigned right) { int n = columns == all; for (unsigned open = all & ~(columns | left | right), bit; (bit = open & -open); open ^= bit) n += place(all, columns | bit, (left | bit) << 1, (right | bit) >> 1); return n; }
int main(void) { for (int n = 1; n <= 8; n++) printf("%d ", place((1u << n) - 1, 0, 0, 0)); }
//// towers_of_hanoi
static void move(int n, char from, char to, char via) { if (!n) return; move(n - 1, from, via, to); printf("%c%c ", from, to); move(n - 1, via, to, from); }
int main(void) { move(4, 'A', 'C', 'B'); }
//// sudoku
static char grid[] = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
static int allowed(int at, char d) { for (int i = 0; i < 9; i++) if (grid[at / 9 * 9 + i] == d || grid[at % 9 + 9 * i] == d || grid[at / 27 * 27 + at % 9 / 3 * 3 + i / 3 * 9 + i % 3] == d) return 0; return 1; }
static int solve(void) { char *p = strrchr(grid, '.'); if (!p) return 1; for (char d = '9'; d > '0'; d--) if (allowed(p - grid, d) && (*p = d, solve() || !(*p = '.'))) return 1; return 0; }
int main(void) { memcpy(grid + 54, "961537284287419635", 18); solve(); puts(grid); }
//// knights_tour
static int board[6][6]; static const int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};
static int vacant(int x, int y) { return (unsigned)x < 6 && (unsigned)y < 6 && !board[y][x]; }
int main(void) { for (int n = 1, x = 0, y = 0, pick = 0; pick >= 0; n++) { board[y][x] = n; int fewest = 9; pick = -1; for (int m = 0; m < 8; m++) if (vacant(x + dx[m], y + dy[m])) { int ways = 0; for (int k = 0; k < 8; k++) ways += vacant(x + dx[m] + dx[k], y + dy[m] + dy[k]); if (ways < fewest) fewest = ways, pick = m; } if (pick >= 0) x += dx[pick], y += dy[pick]; } for (int i = 0; i < 36; i++) printf("%3d%s", board[i / 6][i % 6], i % 6 == 5 ? "\n" : ""); }
//// game_of_life
typedef struct { char cell[8][8]; } world;
static world step(world w) { world next; for (int y = 0; y < 8; y++) for (int x = 0; x < 8; x++) { int n = 0; for (int d = 0; d < 9; d++) n += w.cell[(y + d / 3 + 7) % 8][(x + d % 3 + 7) % 8]; next.cell[y][x] = n == 3 || (n == 4 && w.cell[y][x]); } return next; }
int main(void) { world w = {{{0, 1}, {0, 0, 1}, {1, 1, 1}}}; for (int i = 0; i < 13; i++) w = step(w); for (int y = 0; y < 8; y++, puts("")) for (int x = 0; x < 8; x++) putchar(w.cell[y][x] ? '#' : '.'); }
//// rule_110
int main(void) { uint64_t row = 2; for (int t = 0; t < 40; t++) { uint64_t next = 0; for (int i = 1; i < 63; i++) next |= (uint64_t)(110 >> (row >> (i - 1) & 7) & 1) << i; row = next; if (t % 8 == 7) printf("%llx\n", (unsigned long long)row); } }
//// tic_tac_toe_minimax
static int won(int m) { static const short lines[] = {7, 070, 0700, 0111, 0222, 0444, 0421, 0124}; for (int i = 0; i < 8; i++) if ((m & lines[i]) == lines[i]) return 1; return 0; }
static int nodes; static int search(int me, int you, int alpha, int beta) { nodes++; if (won(you)) return -1; if ((me | you) == 0777) return 0; for (int b = 1; b < 512 && alpha < beta; b *= 2) if (!((me | you) & b)) { int v = -search(you, me | b, -beta, -alpha); alpha = MAX(alpha, v); } return alpha; }
int main(void) { int a = search(0, 020, -1, 1), b = search(020, 2, -1, 1); printf("%d %d %d\n", a, b, nodes); }
//// knapsack
int main(void) { static const struct { int weight, value; } items[] = {{12, 4}, {2, 2}, {1, 1}, {4, 10}, {1, 2}, {7, 9}}; int best[16] = {0}; for (int i = 0; i < 6; i++) for (int w = 15; w >= items[i].weight; w--) best[w] = MAX(best[w], best[w - items[i].weight] + items[i].value); printf("%d %d\n", best[7], best[15]); }
//// coin_change
int main(void) { long long ways[501] = {1}; for (const int *c = (const int[]){1, 2, 5, 10, 20, 50, 100, 200, 0}; *c; c++) for (int v = *c; v <= 500; v++) ways[v] += ways[v - *c]; printf("%lld %lld\n", ways[200], ways[500]); }
//// edit_distance
static int distance(const char *a, const char *b) { int row[20], n = strlen(b); for (int j = 0; j <= n; j++) row[j] = j; for (; *a; a++) { int diagonal = row[0]++; for (int j = 1; j <= n; j++) { int above = row[j]; row[j] = MIN(MIN(above, row[j - 1]) + 1, diagonal + (*a != b[j - 1])); diagonal = above; } } return row[n]; }
int main(void) { printf("%d %d %d\n", distance("kitten", "sitting"), distance("", "abc"), distance("intention", "execution")); }
//// longest_common_subsequence
int main(void) { const char a[] = "the cat sat on a mat", b[] = "a hat that is not flat"; unsigned char t[sizeof a][sizeof b] = {{0}}; for (int i = sizeof a - 1; i--;) for (int j = sizeof b - 1; j--;) t[i][j] = a[i] == b[j] ? t[i + 1][j + 1] + 1 : MAX(t[i + 1][j], t[i][j + 1]); for (int i = 0, j = 0; t[i][j];) if (a[i] == b[j]) putchar(a[i++]), j++; else if (t[i + 1][j] >= t[i][j + 1]) i++; else j++; }
//// travelling_salesman
enum { N = 7 }; static short memo[1 << N][N];
static int tour(int seen, int at) { short *m = &memo[seen][at]; if (seen == (1 << N) - 1) return at * 3; if (!*m) { *m = 9999; for (int to = 0; to < N; to++) if (~seen >> to & 1) { int c = (at * 7 + to * 13) % 17 + 1 + tour(seen | 1 << to, to); *m = MIN(*m, c); } } return *m; }
int main(void) { printf("%d\n", tour(1, 0)); }
//// josephus
int main(void) { int next[41], at = 40; for (int i = 0; i < 41; i++) next[i] = (i + 1) % 41; while (next[at] != at) { at = next[next[at]]; printf("%d ", next[at] + 1); next[at] = next[next[at]]; } }
//// magic_square
int main(void) { int m[5][5] = {0}; for (int n = 1, r = 0, c = 2; n <= 25; n++) { m[r][c] = n; if (n % 5) r = (r + 4) % 5, c = (c + 1) % 5; else r++; } for (int (*row)[5] = m; row < m + 5; row++) printf("%2d %2d %2d %2d %2d\n", row[0][0], row[0][1], row[0][2], row[0][3], row[0][4]); }
//// day_of_the_week_and_easter
static int weekday(int y, int m, int d) { y -= m < 3; return (y + y / 4 - y / 100 + y / 400 + "032503514624"[m - 1] - '0' + d) % 7; }
int main(void) { for (int y = 1999; y < 2030; y += 6) { int g = y % 19, c = y / 100, h = (c - c / 4 - (8 * c + 13) / 25 + 19 * g + 15) % 30, i = h - h / 28 * (1 - 29 / (h + 1) * ((21 - g) / 11)), l = i - (y + y / 4 + i + 2 - c + c / 4) % 7, m = 3 + (l + 40) / 44, d = l + 28 - 31 * (m / 4); printf("%d-%02d-%02d %d\n", y, m, d, weekday(y, m, d)); } }
//// bresenham_circle
int main(void) { char canvas[13][14] = {{0}}; for (int y = 0; y < 13; y++) memset(canvas[y], ' ', 13); for (int x = 6, y = 0, error = -5; x >= y; y++, error += error < 0 ? 2 * y + 1 : 2 * (y - --x) + 1) for (int o = 0; o < 8; o++) canvas[6 + (o & 4 ? x : y) * (o & 1 ? 1 : -1)][6 + (o & 4 ? y : x) * (o & 2 ? 1 : -1)] = 'o'; for (int y = 0; y < 13; y++) puts(canvas[y]); }
