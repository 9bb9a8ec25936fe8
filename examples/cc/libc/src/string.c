/* Strings. The system supplies memcpy, memmove and memset. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef const unsigned char *bytes;

int memcmp(const void *left, const void *right, size_t count) {
    for (bytes a = left, b = right; count > 0; count--, a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}

void *memchr(const void *block, int c, size_t count) {
    for (bytes at = block; count > 0; count--, at++)
        if (*at == (unsigned char)c) return (void *)at;
    return NULL;
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (((bytes)text)[length]) length++;
    return length;
}

size_t strnlen(const char *text, size_t most) {
    const char *end = memchr(text, 0, most);
    return end ? (size_t)(end - text) : most;
}

char *strcpy(char *to, const char *from) {
    for (size_t i = 0; (to[i] = from[i]) != 0; i++) continue;
    return to;
}

char *strncpy(char *to, const char *from, size_t size) {
    size_t length = strnlen(from, size);
    memset(to + length, 0, size - length);
    return memcpy(to, from, length);
}

char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}

char *strncat(char *to, const char *from, size_t most) {
    size_t length = strnlen(from, most);
    ((char *)memcpy(to + strlen(to), from, length))[length] = 0;
    return to;
}

int strcmp(const char *left, const char *right) {
    bytes a = (bytes)left, b = (bytes)right;
    size_t i = 0;
    while (a[i] == b[i] && a[i]) i++;
    return a[i] - b[i];
}

int strncmp(const char *left, const char *right, size_t most) {
    for (bytes a = (bytes)left, b = (bytes)right; most > 0; most--, a++, b++)
        if (*a != *b || !*a) return *a - *b;
    return 0;
}

int strncasecmp(const char *left, const char *right, size_t most) {
    for (bytes a = (bytes)left, b = (bytes)right; most > 0; most--, a++, b++) {
        int order = tolower(*a) - tolower(*b);
        if (order || !*a) return order;
    }
    return 0;
}

int strcasecmp(const char *left, const char *right) { return strncasecmp(left, right, (size_t)-1); }
int strcoll(const char *left, const char *right) { return strcmp(left, right); }

char *strchr(const char *text, int c) {
    for (; *text != (char)c; text++)
        if (!*text) return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int c) {
    const char *last = NULL;
    do {
        if (*text == (char)c) last = text;
    } while (*text++);
    return (char *)last;
}

char *strstr(const char *text, const char *part) {
    size_t length = strlen(part);
    if (length == 0) return (char *)text;
    for (; (text = strchr(text, *part)) != NULL; text++)
        if (strncmp(text, part, length) == 0) break;
    return (char *)text;
}

size_t strspn(const char *text, const char *set) {
    size_t length = 0;
    while (text[length] && strchr(set, text[length])) length++;
    return length;
}

size_t strcspn(const char *text, const char *set) {
    size_t length = 0;
    while (!strchr(set, text[length])) length++;
    return length;
}

char *strpbrk(const char *text, const char *set) {
    text += strcspn(text, set);
    return *text ? (char *)text : NULL;
}

char *strtok_r(char *text, const char *separators, char **rest) {
    char *token = text ? text : *rest;
    if (!token) return NULL;
    token += strspn(token, separators);
    *rest = strpbrk(token, separators);
    if (*rest) *(*rest)++ = 0;
    return *token ? token : NULL;
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}

char *strndup(const char *text, size_t most) {
    size_t length = strnlen(text, most);
    char *copy = calloc(length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *strdup(const char *text) { return strndup(text, strlen(text)); }
