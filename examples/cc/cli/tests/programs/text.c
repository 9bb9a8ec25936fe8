#include <ctype.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
//// crc32_by_table
int main(void) { static uint32_t table[256]; uint32_t crc = ~0u; for (uint32_t n = 0; n < 256; n++) { uint32_t c = n; for (int k = 0; k < 8; k++) c = c >> 1 ^ (0xedb88320 & -(c & 1)); table[n] = c; } for (const char *p = "123456789"; *p; p++) crc = table[(crc ^ *p) & 255] ^ crc >> 8; printf("%08x\n", ~crc); }
//// adler_and_fnv
int main(void) { uint32_t a = 1, b = 0; uint64_t h = 0xcbf29ce484222325; for (const unsigned char *p = (const unsigned char *)"Wikipedia \xff"; *p; p++) a = (a + *p) % 65521, b = (b + a) % 65521, h = (h ^ *p) * 0x100000001b3; printf("%x %llx\n", b << 16 | a, (unsigned long long)h); }
//// sha1_of_one_block
#define ROL(v, n) ((v) << (n) | (v) >> (32 - (n)))
int main(void) {
    uint32_t w[80] = {0x61626380, [15] = 24}, h[] = {0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476, 0xc3d2e1f0}, a = h[0], b = h[1], c = h[2], d = h[3], e = h[4];
    for (int i = 0; i < 80; i++) {
        if (i >= 16) w[i] = ROL(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
        uint32_t t = ROL(a, 5) + e + w[i] + (i < 20 ? (b & c | ~b & d) + 0x5a827999 : i < 40 ? (b ^ c ^ d) + 0x6ed9eba1 : i < 60 ? (b & c | b & d | c & d) + 0x8f1bbcdc : (b ^ c ^ d) + 0xca62c1d6);
        e = d, d = c, c = ROL(b, 30), b = a, a = t;
    }
    printf("%08x%08x%08x%08x%08x\n", h[0] + a, h[1] + b, h[2] + c, h[3] + d, h[4] + e);
}
//// tea_cipher
static void crypt(uint32_t v[2], const uint32_t k[4], int forward) { for (uint32_t i = 0, sum = forward ? 0 : 0xc6ef3720; i < 32; i++) if (forward) { sum += 0x9e3779b9; for (int h = 0; h < 2; h++) v[h] += (v[!h] << 4) + k[2 * h] ^ v[!h] + sum ^ (v[!h] >> 5) + k[2 * h + 1]; } else { for (int h = 2; h--;) v[h] -= (v[!h] << 4) + k[2 * h] ^ v[!h] + sum ^ (v[!h] >> 5) + k[2 * h + 1]; sum -= 0x9e3779b9; } }
int main(void) { uint32_t v[] = {1, 2}, key[] = {3, 4, 5, 6}; for (int forward = 1; forward >= 0; forward--) crypt(v, key, forward), printf("%x %x\n", v[0], v[1]); }
//// rc4_stream
int main(void) { uint8_t s[256], i = 0, j = 0, t; do s[i] = i; while (++i); do j += s[i] + "Key"[i % 3], t = s[i], s[i] = s[j], s[j] = t; while (++i); j = 0; for (const char *p = "Plaintext"; *p; p++) { j += s[++i]; t = s[i], s[i] = s[j], s[j] = t; printf("%02X", *p ^ s[(uint8_t)(s[i] + s[j])]); } }
//// galois_field_inverse
static uint8_t times(uint8_t a, uint8_t b) { uint8_t p = 0; for (; b; b >>= 1, a = a << 1 ^ (a & 0x80 ? 0x1b : 0)) if (b & 1) p ^= a; return p; }
int main(void) { for (int a = 1; a < 256; a += 37) { uint8_t b = 1; while (times(a, b) != 1) b++; printf("%02x ", b); } }
//// base64_both_ways
static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
int main(void) { char out[40], *o = out; unsigned pool = 0; int bits = 0; for (const char *p = "Many hands, light work"; *p; p++) for (pool = pool << 8 | *p, bits += 8; bits >= 6;) *o++ = digits[pool >> (bits -= 6) & 63]; if (bits) *o++ = digits[pool << (6 - bits) & 63]; *o = 0; puts(out); for (o = out, bits = 0; *o; o++) { pool = pool << 6 | (strchr(digits, *o) - digits); if ((bits += 6) >= 8) putchar(pool >> (bits -= 8) & 255); } }
//// utf8_decoding
int main(void) { for (const unsigned char *p = (const unsigned char *)"aß€😀"; *p;) { int more = (*p >= 0xc0) + (*p >= 0xe0) + (*p >= 0xf0); uint32_t c = *p++ & (more ? 0x3f >> more : 0x7f); while (more--) c = c << 6 | (*p++ & 0x3f); printf("U+%04X ", c); } }
//// run_length_coding
int main(void) { char packed[40], *o = packed; for (const char *p = "aaaaaaaaaaaabccddddde", *q; *p; p = q) { for (q = p; *q == *p;) q++; o += sprintf(o, "%d%c", (int)(q - p), *p); } puts(packed); for (o = packed; *o; o++) for (long n = strtol(o, &o, 10); n--;) putchar(*o); }
//// lz77_matches
int main(void) { const char *s = "abracadabra abracadabra abraaaaaaa"; for (int at = 0; s[at];) { int best = 0, from = 0; for (int i = 0; i < at; i++) { int n = 0; while (s[at + n] && s[i + n] == s[at + n]) n++; if (n > best) best = n, from = at - i; } if (best > 2) printf("<%d,%d>", from, best), at += best; else putchar(s[at++]); } }
//// burrows_wheeler
static const char text[] = "banana_bandana$"; enum { N = sizeof text - 1 };
static int order(const void *a, const void *b) { return strcmp(*(const char *const *)a, *(const char *const *)b); }
int main(void) { const char *suffixes[N]; for (int i = 0; i < N; i++) suffixes[i] = text + i; qsort(suffixes, N, sizeof *suffixes, order); for (int i = 0; i < N; i++) putchar(text[(suffixes[i] - text + N - 1) % N]); }
//// knuth_morris_pratt
int main(void) { const char *word = "abab", *text = "abababcabababab"; int fail[5] = {-1}; for (int i = 0, k = -1; word[i]; fail[++i] = ++k) while (k >= 0 && word[k] != word[i]) k = fail[k]; for (int i = 0, k = 0; text[i]; i++) { while (k >= 0 && word[k] != text[i]) k = fail[k]; if (!word[++k]) printf("%d ", i - 3), k = fail[k]; } }
//// wildcard_matching
static int match(const char *p, const char *s) { switch (*p) { case 0: return !*s; case '*': return match(p + 1, s) || (*s && match(p, s + 1)); case '?': return *s && match(p + 1, s + 1); default: return *p == *s && match(p + 1, s + 1); } }
int main(void) { const char *patterns[] = {"*.c", "a?c*", "*a*b*", ""}, *names[] = {"main.c", "abc", "cabbage.h", ""}; for (int i = 0; i < 16; i++) printf("%d", match(patterns[i / 4], names[i % 4])); }
//// expression_calculator
static const char *at; static double sum(void);
static double atom(void) { if (*at == '-') return at++, -atom(); if (*at == '(') { at++; double v = sum(); at++; return v; } char *end; double v = strtod(at, &end); at = end; return v; }
static double product(void) { double v = atom(); while (*at == '*' || *at == '/') if (*at++ == '*') v *= atom(); else v /= atom(); return v; }
static double sum(void) { double v = product(); while (*at == '+' || *at == '-') v += *at++ == '+' ? product() : -product(); return v; }
int main(void) { at = "2*(3.5+-1)/4-1e1*(2-(7/8))"; printf("%g\n", sum()); }
//// shunting_yard
static int rank(char op) { return op == '^' ? 3 : op == '*' || op == '/' ? 2 : op != '('; }
int main(void) { char stack[16], *top = stack; for (const char *p = "a+b*(c-d)^e^f/g"; *p; p++) if (isalpha(*p)) putchar(*p); else if (*p == ')') while (*--top != '(') putchar(*top); else { while (*p != '(' && top > stack && rank(top[-1]) >= rank(*p) + (*p == '^')) putchar(*--top); *top++ = *p; } while (top > stack) putchar(*--top); }
//// stack_machine
enum op { PUSH, ADD, MUL, DUP, SWAP, OVER, DROP, JNZ, PRINT, HALT };
int main(void) {
    static const signed char code[] = {PUSH, 1, PUSH, 10, SWAP, OVER, MUL, DUP, PRINT, SWAP, PUSH, -1, ADD, DUP, JNZ, -12, DROP, HALT}; int stack[8], *sp = stack, t;
    for (const signed char *pc = code;;) switch ((enum op)*pc++) {
        case PUSH: *sp++ = *pc++; break; case ADD: sp--; sp[-1] += *sp; break; case MUL: sp--; sp[-1] *= *sp; break;
        case DUP: *sp = sp[-1]; sp++; break; case OVER: *sp = sp[-2]; sp++; break; case SWAP: t = sp[-1]; sp[-1] = sp[-2]; sp[-2] = t; break;
        case DROP: sp--; break; case JNZ: t = *pc++; if (*--sp) pc += t; break; case PRINT: printf("%d ", *--sp); break; case HALT: return sp - stack;
    }
}
//// tape_machine
int main(void) { unsigned char tape[8] = {0}, *cell = tape; for (const char *p = "++++++++[>++++++++<-]>+>+++++[<.+>-]"; *p; p++) { cell += (*p == '>') - (*p == '<'); *cell += (*p == '+') - (*p == '-'); if (*p == '.') putchar(*cell); if (*p == ']' && *cell) for (int depth = 1; depth;) --p, depth += (*p == ']') - (*p == '['); } }
//// json_pretty_printer
int main(void) { int depth = 0, quoted = 0; for (const char *p = "{\"a\":[1,{\"b\":\"x,\\\"}\"}],\"c\":null}"; *p; p++) { if (quoted) { putchar(*p); if (*p == '\\') putchar(*++p); else quoted = *p != '"'; continue; } if (strchr("]}", *p)) printf("\n%*s", 2 * --depth, ""); putchar(*p); quoted = *p == '"'; if (strchr("[{,", *p)) printf("\n%*s", 2 * (depth += *p != ','), ""); } }
//// csv_fields
int main(void) { enum { START, PLAIN, QUOTED, QUOTE } state = START; for (const char *p = "a,\"b,\"\"c\"\"\",,d\n\"x\ny\",z\n"; *p; p++) if (state == QUOTED) *p == '"' ? (void)(state = QUOTE) : (void)putchar(*p); else if (*p == '"' && state != PLAIN) { if (state == QUOTE) putchar('"'); state = QUOTED; } else if (*p == ',' || *p == '\n') fputs(*p == ',' ? "|" : "$\n", stdout), state = START; else putchar(*p), state = PLAIN; }
//// word_wrap
int main(void) { const char *p = "It is a truth that a line of text must end somewhere near the right margin"; for (int column = 0, n; *p; p += n + (p[n] == ' ')) { n = strcspn(p, " "); if (column + n > 22) column = !putchar('\n'); column += printf("%.*s ", n, p); } }
//// roman_numerals
int main(void) { static const struct { short value; char text[3]; } parts[] = {1000, "M", 900, "CM", 500, "D", 400, "CD", 100, "C", 90, "XC", 50, "L", 40, "XL", 10, "X", 9, "IX", 5, "V", 4, "IV", 1, "I"}; for (int n = 4; n < 4000; n = n * 3 + 7, puts("")) for (int i = 0, rest = n; rest; ) rest >= parts[i].value ? rest -= parts[i].value, fputs(parts[i].text, stdout) : i++; }
//// numbers_in_words
static void say(int n) { static const char *const small[] = {"", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}; if (n >= 1000) say(n / 1000), printf("thousand "), say(n % 1000); else if (n >= 100) say(n / 100), printf("hundred "), say(n % 100); else if (n >= 10) printf("%s-tens ", small[n / 10]), say(n % 10); else if (n) printf("%s ", small[n]); }
int main(void) { say(907341); }
//// vigenere_cipher
int main(void) { char text[] = "Attack at Dawn, 5 a.m."; for (int sign = 1; sign >= -1; sign -= 2, puts(text)) for (int i = 0, k = 0; text[i]; i++) if (isalpha(text[i])) { char base = isupper(text[i]) ? 'A' : 'a'; text[i] = base + (text[i] - base + 26 + sign * ("lemon"[k++ % 5] - 'a')) % 26; } }
//// luhn_check
static int valid(const char *s) { int sum = 0, second = 0; for (const char *p = s + strlen(s); p-- > s;) if (isdigit(*p)) { int d = (*p - '0') << second; sum += d - 9 * (d > 9); second ^= 1; } return sum % 10 == 0; }
int main(void) { printf("%d %d\n", valid("7992 7398 713"), valid("7992 7398 710")); }
//// hex_dump
int main(void) { const char data[] = "freecc\0\1\2\377 dumps its bytes"; for (size_t at = 0; at < sizeof data; at += 8, puts("|")) { printf("%04zx ", at); for (size_t i = at; i < at + 8; i++) i < sizeof data ? printf(" %02hhx", data[i]) : printf("   "); printf(" |"); for (size_t i = at; i < at + 8 && i < sizeof data; i++) putchar(isprint((unsigned char)data[i]) ? data[i] : '.'); } }
//// path_normalising
int main(void) { char path[] = "/usr/./lib/../../etc//ssl/certs/..", *parts[8]; int n = 0; for (char *p = strtok(path, "/"); p; p = strtok(NULL, "/")) if (!strcmp(p, "..")) n -= n > 0; else if (strcmp(p, ".")) parts[n++] = p; for (int i = 0; i < n; i++) printf("/%s", parts[i]); }
