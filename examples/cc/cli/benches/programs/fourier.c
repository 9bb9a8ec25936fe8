/* A fast Fourier transform and back, in single precision. */
int printf(const char *, ...);

enum { POINTS = 1024 };

static float real[POINTS], imaginary[POINTS], cosines[POINTS / 2], sines[POINTS / 2];

static void exchange(float *values, int i, int j) {
    float held = values[i];
    values[i] = values[j];
    values[j] = held;
}

static void transform(float *x, float *y, int count) {
    for (int i = 1, j = 0; i < count; i++) {
        int bit = count / 2;
        for (; j & bit; bit /= 2) j ^= bit;
        j |= bit;
        if (i < j) exchange(x, i, j), exchange(y, i, j);
    }
    for (int half = 1; half < count; half *= 2)
        for (int start = 0, stride = count / (2 * half); start < count; start += 2 * half)
            for (int k = 0; k < half; k++) {
                int low = start + k, high = low + half;
                float c = cosines[k * stride], s = sines[k * stride];
                float u = x[high] * c - y[high] * s, v = x[high] * s + y[high] * c;
                x[high] = x[low] - u, y[high] = y[low] - v;
                x[low] += u, y[low] += v;
            }
}

int main(void) {
    double c = 1, s = 0;
    unsigned total = 0;
    for (int i = 0; i < POINTS / 2; i++) {
        double next = c * 0.9999811752826011 - s * 0.006135884649154475;
        cosines[i] = c, sines[i] = s;
        s = s * 0.9999811752826011 + c * 0.006135884649154475;
        c = next;
    }
    for (int round = 0; round < 4; round++) {
        for (int i = 0; i < POINTS; i++) real[i] = i * (round + 3) % 17, imaginary[i] = 0;
        transform(real, imaginary, POINTS);
        transform(imaginary, real, POINTS);
        for (int i = 0; i < POINTS; i++) total = total * 5 + (int)(real[i] / POINTS + 0.5f);
    }
    printf("%u\n", total);
    return 0;
}
