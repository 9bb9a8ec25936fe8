/* Counts the words of a text in a hash table. */
int printf(const char *, ...);

struct entry {
    char word[12];
    int count;
};

static struct entry table[4096];
static char text[120000];

static int is_letter(int c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

static int same(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

static unsigned hash(const char *word) {
    unsigned sum = 2166136261u;
    while (*word) sum = (sum ^ (unsigned char)*word++) * 16777619;
    return sum;
}

static void count(const char *word) {
    unsigned at = hash(word) % 4096;
    while (table[at].count && !same(table[at].word, word)) at = (at + 1) % 4096;
    if (table[at].count++ == 0)
        for (int i = 0; (table[at].word[i] = word[i]); i++) continue;
}

int main(void) {
    unsigned seed = 7, total = 0;
    for (int i = 0, length = 0; i < (int)sizeof text - 1; i++) {
        seed = seed * 1664525 + 1013904223;
        length = length == 5 || seed >> 29 == 0 ? 0 : length + 1;
        text[i] = length ? "etaETAoe"[seed >> 20 & 7] : ' ';
    }
    for (const char *next = text; *next;) {
        char word[12];
        int length = 0;
        for (; is_letter(*next); next++) word[length++] = *next | 32;
        word[length] = 0;
        if (length) count(word);
        else next++;
    }
    for (int i = 0; i < 4096; i++) total += table[i].count * hash(table[i].word);
    printf("%u\n", total);
    return 0;
}
