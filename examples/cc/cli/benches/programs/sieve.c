/* Counts primes with the sieve of Eratosthenes. */
int printf(const char *, ...);

static char composite[40000];

static int count_primes(int limit) {
    int count = 0;
    for (int i = 0; i < limit; i++) composite[i] = i < 2;
    for (int i = 2; i < limit; i++) {
        if (composite[i]) continue;
        count++;
        for (int j = 2 * i; j < limit; j += i) composite[j] = 1;
    }
    return count;
}

int main(void) {
    unsigned total = 0;
    for (int limit = 39990; limit < 40000; limit++) total += count_primes(limit);
    printf("%u\n", total);
    return 0;
}
