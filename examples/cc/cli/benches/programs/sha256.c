/* SHA-256's compression function, with made-up round constants. */
int printf(const char *, ...);

typedef unsigned word;

static word constants[64];
static unsigned char message[4096];

static word rotate(word x, int n) { return x >> n | x << (32 - n); }

static void compress(word state[8], const unsigned char *block) {
    word w[64];
    for (int i = 0; i < 16; i++, block += 4)
        w[i] = (word)block[0] << 24 | block[1] << 16 | block[2] << 8 | block[3];
    for (int i = 16; i < 64; i++) {
        word s0 = rotate(w[i - 15], 7) ^ rotate(w[i - 15], 18) ^ w[i - 15] >> 3;
        word s1 = rotate(w[i - 2], 17) ^ rotate(w[i - 2], 19) ^ w[i - 2] >> 10;
        w[i] = w[i - 16] + s0 + w[i - 7] + s1;
    }
    word a = state[0], b = state[1], c = state[2], d = state[3];
    word e = state[4], f = state[5], g = state[6], h = state[7];
    for (int i = 0; i < 64; i++) {
        word t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g));
        word t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        t1 += constants[i] + w[i];
        h = g, g = f, f = e, e = d + t1, d = c, c = b, b = a, a = t1 + t2;
    }
    state[0] += a, state[1] += b, state[2] += c, state[3] += d;
    state[4] += e, state[5] += f, state[6] += g, state[7] += h;
}

int main(void) {
    word state[8] = {1, 2, 3, 4, 5, 6, 7, 8};
    for (int i = 0; i < 64; i++) constants[i] = 0x9e3779b9u * (i + 1);
    for (int i = 0; i < 4096; i++) message[i] = i * i >> 3;
    for (int round = 0; round < 24; round++)
        for (int at = 0; at < 4096; at += 64) compress(state, message + at);
    printf("%u\n", state[0]);
    return 0;
}
