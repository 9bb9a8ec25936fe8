#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static inline unsigned roll(unsigned below) { static uint32_t state = 1; state = state * 1664525 + 1013904223; return (state >> 8) % below; }
static inline void fill(int *v, int n) { while (n--) *v++ = roll(100); }
static inline void show(const int *v, int n) { while (n--) printf("%d%c", *v++, n ? ' ' : '\n'); }
static inline void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
//// insertion_sort
int main(void) { int v[20]; fill(v, 20); for (int i = 1, j; i < 20; i++) { int key = v[i]; for (j = i; j && v[j - 1] > key; j--) v[j] = v[j - 1]; v[j] = key; } show(v, 20); }
//// cocktail_sort
int main(void) { int v[15], low = 0, high = 14; fill(v, 15); for (bool moved = true; moved; low++, high--) { moved = false; for (int i = low; i < high; i++) if (v[i] > v[i + 1]) swap(v + i, v + i + 1), moved = true; for (int i = high; i > low; i--) if (v[i] < v[i - 1]) swap(v + i, v + i - 1), moved = true; } show(v, 15); }
//// quicksort
static void sort(int *low, int *high) {
    if (low >= high) return;
    int pivot = low[(high - low) / 2], *i = low, *j = high;
    while (i <= j) { while (*i < pivot) i++; while (*j > pivot) j--; if (i <= j) swap(i++, j--); }
    sort(low, j); sort(i, high);
}
int main(void) { int v[42]; fill(v, 42); sort(v + 1, v + 40); show(v, 42); }
//// merge_sort
static void sort(int *v, int *spare, int n) {
    if (n < 2) return;
    int half = n / 2, i = 0, j = half;
    sort(v, spare, half); sort(v + half, spare, n - half);
    for (int k = 0; k < n; k++) spare[k] = j == n || (i < half && v[i] <= v[j]) ? v[i++] : v[j++];
    memcpy(v, spare, n * sizeof *v);
}
int main(void) { int v[33], spare[33]; fill(v, 33); sort(v, spare, 33); show(v, 33); }
//// heapsort
static void sift(int *v, int at, int n) { for (int child; (child = 2 * at + 1) < n; at = child) { child += child + 1 < n && v[child + 1] > v[child]; if (v[at] >= v[child]) break; swap(&v[at], &v[child]); } }
int main(void) { int v[25]; fill(v, 25); for (int i = 12; i--;) sift(v, i, 25); for (int n = 24; n; n--) swap(v, v + n), sift(v, 0, n); show(v, 25); }
//// radix_sort
int main(void) {
    int v[30], out[30]; for (int i = 0; i < 30; i++) v[i] = roll(65536);
    for (int shift = 0; shift < 16; shift += 4) {
        int start[17] = {0};
        for (int i = 0; i < 30; i++) start[(v[i] >> shift & 15) + 1]++;
        for (int d = 1; d < 17; d++) start[d] += start[d - 1];
        for (int i = 0; i < 30; i++) out[start[v[i] >> shift & 15]++] = v[i];
        memcpy(v, out, sizeof v);
    }
    show(v, 30);
}
//// quickselect_median
static int nth(int *v, int n, int k) { for (;;) { int store = 0; for (int i = 0; i < n - 1; i++) if (v[i] < v[n - 1]) swap(v + i, v + store++); swap(v + store, v + n - 1); if (k == store) return v[k]; if (k < store) n = store; else v += store + 1, n -= store + 1, k -= store + 1; } }
int main(void) { int v[31]; fill(v, 31); for (int k = 0; k < 31; k += 5) printf("%d ", nth(v, 31, k)); }
//// lower_bound
static size_t bound(const short *v, size_t n, int key) { size_t low = 0; while (n) { size_t half = n / 2; if (v[low + half] < key) low += half + 1, n -= half + 1; else n = half; } return low; }
int main(void) { static const short v[] = {-9, -2, 0, 0, 3, 8, 8, 8, 21}; for (int key = -10; key < 25; key += 2) printf("%d ", (int)bound(v, 9, key)); }
//// list_insert_remove_reverse
struct node { int v; struct node *next; };
int main(void) {
    struct node *head = NULL, *back = NULL, **link;
    for (int i = 0; i < 14; i++) { struct node *n = malloc(sizeof *n); n->v = roll(50); for (link = &head; *link && (*link)->v < n->v;) link = &(*link)->next; n->next = *link; *link = n; }
    for (link = &head; *link;) if ((*link)->v % 3) link = &(*link)->next; else { struct node *gone = *link; *link = gone->next; free(gone); }
    while (head) { struct node *next = head->next; head->next = back; back = head; head = next; }
    for (; back; back = back->next) printf("%d ", back->v);
}
//// least_recently_used_cache
static struct entry { int key; struct entry *before, *after; } ring = {0, &ring, &ring}, pool[4]; static int used;
static bool touch(int key) {
    struct entry *e = ring.after; while (e != &ring && e->key != key) e = e->after;
    bool hit = e != &ring;
    if (!hit && used < 4) e = &pool[used++]; else { if (!hit) e = ring.before; e->before->after = e->after; e->after->before = e->before; }
    *e = (struct entry){key, &ring, ring.after}; ring.after->before = e; ring.after = e; return hit;
}
int main(void) { for (int i = 0; i < 50; i++) putchar(touch(roll(7)) ? 'H' : '.'); }
//// ring_buffer
struct ring { uint8_t head, tail; int items[8]; };
static bool push(struct ring *r, int v) { return (uint8_t)(r->head - r->tail) < 8 && (r->items[r->head++ & 7] = v, true); }
static bool pop(struct ring *r, int *v) { return r->head != r->tail && (*v = r->items[r->tail++ & 7], true); }
int main(void) { struct ring r = {250, 250}; int v, sum = 0, refused = 0; for (int i = 0; i < 600; i++) if (roll(5) < 3) refused += !push(&r, i); else if (pop(&r, &v)) sum += v; printf("%d %d\n", sum, refused); }
//// growing_vector
typedef struct { long long *items; size_t length, capacity; } vector;
static void push(vector *v, long long x) { if (v->length == v->capacity) v->items = realloc(v->items, (v->capacity = v->capacity * 2 + 1) * sizeof x); v->items[v->length++] = x; }
int main(void) { vector v = {0}; push(&v, 1); for (int i = 1; i < 300; i++) push(&v, v.items[i / 2] * 3 + v.items[i - 1] % 1000); printf("%lld %d\n", v.items[299], (int)v.capacity); free(v.items); }
//// search_tree_with_deletion
typedef struct node { int key; struct node *child[2]; } node;
static node **find(node **t, int key) { while (*t && (*t)->key != key) t = &(*t)->child[key > (*t)->key]; return t; }
static void erase(node **t) { node *n = *t; if (n->child[0] && n->child[1]) { for (t = &n->child[1]; (*t)->child[0];) t = &(*t)->child[0]; n->key = (*t)->key; n = *t; } *t = n->child[!n->child[0]]; free(n); }
static void walk(const node *t) { if (t) { putchar('('); walk(t->child[0]); printf("%d", t->key); walk(t->child[1]); putchar(')'); } }
int main(void) { node *root = NULL; for (int i = 0; i < 80; i++) { int key = roll(30); node **at = find(&root, key); if (*at) erase(at); else (*at = calloc(1, sizeof **at))->key = key; } walk(root); }
//// avl_tree
typedef struct node { int key, height; struct node *side[2]; } node;
static int height(node *n) { return n ? n->height : 0; }
static node *fix(node *n) { int a = height(n->side[0]), b = height(n->side[1]); n->height = 1 + (a > b ? a : b); return n; }
static node *lift(node *n, int s) { node *c = n->side[s]; n->side[s] = c->side[!s]; c->side[!s] = fix(n); return fix(c); }
static node *insert(node *n, int key) {
    if (!n) { n = calloc(1, sizeof *n); n->key = key; return fix(n); }
    int s = key > n->key; node *c = n->side[s] = insert(n->side[s], key);
    if (c->height - height(n->side[!s]) < 2) return fix(n);
    if (height(c->side[!s]) > height(c->side[s])) n->side[s] = lift(c, !s);
    return lift(n, s);
}
int main(void) { node *root = NULL; for (int i = 0; i < 200; i++) { root = insert(root, i % 2 ? i : (int)roll(999)); if (i % 25 == 0) printf("%d:%d ", root->key, root->height); } }
//// trie_of_words
static struct { short next[26]; bool ends; } nodes[40]; static int count = 1;
static void list(int at, char *word, int n) { if (nodes[at].ends) printf("%.*s ", n, word); for (int c = 0; c < 26; c++) if (nodes[at].next[c]) word[n] = 'a' + c, list(nodes[at].next[c], word, n + 1); }
int main(void) { int at = 0; for (const char *p = "tea ten to inn in a tent "; *p; p++) if (*p == ' ') nodes[at].ends = true, at = 0; else { short *link = &nodes[at].next[*p - 'a']; at = *link ? *link : (*link = count++); } list(0, (char[9]){0}, 0); }
//// word_counts_in_a_hash_table
static struct { char word[8]; int count; } table[16];
int main(void) {
    char text[] = "it was the best of times it was the worst of times it was";
    for (char *w = strtok(text, " "); w; w = strtok(NULL, " ")) { uint32_t h = 5381; for (char *p = w; *p; p++) h = h * 33 ^ *p; while (table[h %= 16].count && strcmp(table[h].word, w)) h++; strcpy(table[h].word, w); table[h].count++; }
    for (int i = 0; i < 16; i++) if (table[i].count) printf("%d %s %d\n", i, table[i].word, table[i].count);
}
//// union_find
static int parent[30]; static int root(int x) { return parent[x] < 0 ? x : (parent[x] = root(parent[x])); }
int main(void) { memset(parent, -1, sizeof parent); for (int i = 0; i < 22; i++) { int a = root(roll(30)); int b = root(roll(30)); if (a == b) continue; if (parent[a] > parent[b]) swap(&a, &b); parent[a] += parent[b]; parent[b] = a; } show(parent, 30); }
//// fenwick_tree_inversions
int main(void) { int v[50], tree[101] = {0}, inversions = 0; fill(v, 50); for (int i = 49; i >= 0; i--) { for (int k = v[i]; k; k -= k & -k) inversions += tree[k]; for (int k = v[i] + 1; k <= 100; k += k & -k) tree[k]++; } printf("%d\n", inversions); }
//// segment_tree_minimum
enum { N = 16 }; static int tree[2 * N]; static int least(int a, int b) { return a < b ? a : b; }
static int query(int l, int r) { int m = 999; for (l += N, r += N; l < r; l /= 2, r /= 2) { if (l & 1) m = least(m, tree[l++]); if (r & 1) m = least(m, tree[--r]); } return m; }
int main(void) { fill(tree + N, N); for (int i = N - 1; i; i--) tree[i] = least(tree[2 * i], tree[2 * i + 1]); for (int l = 0; l < 12; l++) printf("%d ", query(l, l + 1 + l % 5)); }
//// bloom_filter
static uint64_t bits[4]; static unsigned place(unsigned key, int k) { return (key * 2654435761u + k * (key * 40503u | 1)) >> 24; }
int main(void) { int hits = 0; for (unsigned key = 0; key < 40; key++) for (int k = 0; k < 3; k++) bits[place(key * 7, k) / 64] |= 1ULL << place(key * 7, k) % 64; for (unsigned key = 0; key < 500; key++) { int k = 0; while (k < 3 && bits[place(key, k) / 64] >> place(key, k) % 64 & 1) k++; hits += k == 3; } printf("%d\n", hits); }
//// maze_breadth_first
int main(void) {
    char maze[][10] = {"#########", "#S..#...#", "#.#.#.#.#", "#.#...#E#", "#########"}; struct step { signed char x, y; short far; } queue[40] = {{1, 1, 0}}, *head = queue, *tail = queue + 1;
    for (; head < tail; head++) for (int d = 0; d < 4; d++) { struct step s = {head->x + (d == 0) - (d == 1), head->y + (d == 2) - (d == 3), head->far + 1}; char *c = &maze[s.y][s.x]; if (*c == 'E') printf("%d\n", s.far); if (*c == '.') *c = 'a' + s.far, *tail++ = s; }
    for (int y = 0; y < 5; y++) puts(maze[y]);
}
//// dijkstra
int main(void) { enum { N = 12 }; int cost[N][N], far[N]; bool done[N] = {0}; for (int i = 0; i < N; i++) fill(cost[i], N), far[i] = i ? 9999 : 0; for (int round = 0; round < N; round++) { int u = -1; for (int i = 0; i < N; i++) if (!done[i] && (u < 0 || far[i] < far[u])) u = i; done[u] = true; for (int v = 0; v < N; v++) if (far[u] + cost[u][v] < far[v]) far[v] = far[u] + cost[u][v]; } show(far, N); }
//// floyd_warshall
int main(void) { int d[7][7]; for (int i = 0; i < 7; i++) fill(d[i], 7), d[i][i] = 0; for (int k = 0; k < 7; k++) for (int i = 0; i < 7; i++) for (int j = 0; j < 7; j++) if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j]; for (int i = 0; i < 7; i++) show(d[i], 7); }
//// topological_order
static const struct { const char *name; unsigned needs; } tasks[] = {{"link", 6}, {"compile", 24}, {"assemble", 2}, {"fetch", 0}, {"configure", 8}}; static unsigned seen;
static void visit(int t) { if (seen >> t & 1) return; seen |= 1u << t; for (int d = 0; d < 5; d++) if (tasks[t].needs >> d & 1) visit(d); puts(tasks[t].name); }
int main(void) { visit(0); }
//// huffman_code_lengths
int main(void) {
    int weight[15] = {45, 13, 12, 16, 9, 5, 1, 30}, up[15] = {0};
    for (int n = 8; n < 15; n++) for (int pick = 0; pick < 2; pick++) { int best = -1; for (int i = 0; i < n; i++) if (!up[i] && (best < 0 || weight[i] < weight[best])) best = i; up[best] = n; weight[n] += weight[best]; }
    for (int i = 0; i < 8; i++) { int depth = 0; for (int at = i; up[at]; at = up[at]) depth++; printf("%d ", depth); }
}
//// mark_and_sweep
static struct cell { struct cell *car, *cdr; unsigned marked : 1; } heap[24];
static void mark(struct cell *c) { for (; c && !c->marked; c = c->cdr) c->marked = 1, mark(c->car); }
int main(void) { for (int i = 0; i < 24; i++) { heap[i].car = roll(3) ? NULL : &heap[roll(24)]; heap[i].cdr = roll(5) ? &heap[roll(24)] : NULL; } mark(heap); mark(heap + 1); for (int i = 0; i < 24; i++) putchar(".#"[heap[i].marked]); }
//// convex_hull
typedef struct { int x, y; } point;
static int order(const void *a, const void *b) { const point *p = a, *q = b; return p->x != q->x ? p->x - q->x : p->y - q->y; }
static int turn(point o, point a, point b) { return (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x); }
int main(void) { point p[25], hull[25]; int n = 0; for (int i = 0; i < 25; i++) p[i].x = roll(60), p[i].y = roll(60); qsort(p, 25, sizeof *p, order); for (int i = 0; i < 25; hull[n++] = p[i++]) while (n > 1 && turn(hull[n - 2], hull[n - 1], p[i]) <= 0) n--; while (n--) printf("(%d,%d)", hull[n].x, hull[n].y); }
//// sliding_window_maximum
int main(void) { int v[30], deque[30], front = 0, back = 0; fill(v, 30); for (int i = 0; i < 30; i++) { while (back > front && v[deque[back - 1]] <= v[i]) back--; deque[back++] = i; front += deque[front] <= i - 4; printf("%d ", v[deque[front]]); } }
//// next_permutation
static bool next(int *v, int n) { int i = n - 1, j = n - 1; while (i && v[i - 1] >= v[i]) i--; if (!i) return false; while (v[j] <= v[i - 1]) j--; swap(v + i - 1, v + j); for (j = n - 1; i < j;) swap(v + i++, v + j--); return true; }
int main(void) { int v[] = {1, 2, 2, 3}; do show(v, 4); while (next(v, 4)); }
