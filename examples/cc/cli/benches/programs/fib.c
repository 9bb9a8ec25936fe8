/* Fibonacci numbers, by plain recursion. */
int printf(const char *, ...);

int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }

int main(void) {
    printf("%u\n", fib(27));
    return 0;
}
