/* Quicksort, finished by insertion sort. */
int printf(const char *, ...);

static int items[10000];
static unsigned seed = 1;

static int next_random(void) {
    seed = seed * 1103515245 + 12345;
    return seed >> 8;
}

static void swap(int *a, int *b) {
    int held = *a;
    *a = *b;
    *b = held;
}

static void quicksort(int *a, int low, int high) {
    if (high - low < 8) return;
    int pivot = a[(low + high) / 2], i = low, j = high;
    while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) swap(&a[i++], &a[j--]);
    }
    quicksort(a, low, j);
    quicksort(a, i, high);
}

static void insertion_sort(int *a, int count) {
    for (int i = 1; i < count; i++) {
        int item = a[i], j = i;
        for (; j > 0 && a[j - 1] > item; j--) a[j] = a[j - 1];
        a[j] = item;
    }
}

int main(void) {
    unsigned total = 0;
    for (int round = 0; round < 5; round++) {
        for (int i = 0; i < 10000; i++) items[i] = next_random();
        quicksort(items, 0, 9999);
        insertion_sort(items, 10000);
        for (int i = 0; i < 10000; i++) total = total * 31 + items[i];
    }
    printf("%u\n", total);
    return 0;
}
