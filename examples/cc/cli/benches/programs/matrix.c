/* Multiplies matrices of integers. */
int printf(const char *, ...);

static unsigned left[45 * 45], right[45 * 45], product[45 * 45];

void multiply(const unsigned *a, const unsigned *b, unsigned *c, int n) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            unsigned sum = 0;
            for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
            c[i * n + j] = sum;
        }
}

int main(void) {
    unsigned total = 0;
    for (int n = 36; n <= 45; n++) {
        for (int i = 0; i < n * n; i++) {
            left[i] = i * 7 + total;
            right[i] = i ^ n;
        }
        multiply(left, right, product, n);
        for (int i = 0; i < n * n; i++) total = total * 3 + product[i];
    }
    printf("%u\n", total);
    return 0;
}
