/* LZ77 with hash chains, packed into bits, unpacked again and checked with a CRC. */
int printf(const char *, ...);

enum { SIZE = 30000, WINDOW = 4096, LONGEST = 18 };

struct bits {
    unsigned char *next;
    unsigned held;
    int count;
};

static unsigned char plain[SIZE + LONGEST], packed[2 * SIZE], unpacked[SIZE + LONGEST];
static short heads[1024], chain[SIZE];

static void put(struct bits *out, unsigned value, int width) {
    out->held |= value << out->count;
    for (out->count += width; out->count >= 8; out->count -= 8) {
        *out->next++ = out->held;
        out->held >>= 8;
    }
}

static unsigned get(struct bits *in, int width) {
    for (; in->count < width; in->count += 8) in->held |= *in->next++ << in->count;
    unsigned value = in->held & ((1u << width) - 1);
    in->held >>= width;
    in->count -= width;
    return value;
}

static void pack(void) {
    struct bits out = {packed, 0, 0};
    for (int at = 0; at < SIZE;) {
        int key = (plain[at] * 97 + plain[at + 1] * 13 + plain[at + 2]) & 1023, best = 0, from = 0;
        for (int old = heads[key]; old && at - old < WINDOW; old = chain[old]) {
            int length = 0;
            while (length < LONGEST && plain[old + length] == plain[at + length]) length++;
            if (length > best) best = length, from = old;
        }
        chain[at] = heads[key];
        heads[key] = at;
        if (best < 3) put(&out, plain[at++] << 1, 9);
        else put(&out, (at - from) << 5 | (best - 3) << 1 | 1, 17), at += best;
    }
    put(&out, 0, 7);
}

static void unpack(void) {
    struct bits in = {packed, 0, 0};
    for (unsigned char *to = unpacked; to < unpacked + SIZE;) {
        if (!get(&in, 1)) {
            *to++ = get(&in, 8);
            continue;
        }
        int length = get(&in, 4) + 3, distance = get(&in, 12);
        for (; length--; to++) *to = to[-distance];
    }
}

int main(void) {
    unsigned seed = 5, crc = ~0u;
    for (int i = 0; i < SIZE; i++) plain[i] = (seed = seed * 22695477 + 1) >> 16 & 3;
    pack();
    unpack();
    for (int i = 0; i < SIZE; i++) {
        crc ^= unpacked[i];
        for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xedb88320 : crc >> 1;
    }
    printf("%u\n", crc);
    return 0;
}
