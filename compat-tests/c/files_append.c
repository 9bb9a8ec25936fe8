#include "common.h"

int main(void) {
    put_file("log", "first;");
    FILE *file = fopen("log", "a");
    fputs("second;", file);
    fclose(file);
    int one = open("log", O_WRONLY | O_APPEND), other = open("log", O_RDWR | O_APPEND);
    SHOW(write(one, "a", 1));
    SHOW(lseek(other, 0, SEEK_SET));
    SHOW(write(other, "b", 1));
    SHOW(write(one, "c", 1));
    SHOW(lseek(one, 0, SEEK_CUR));
    show_file("log");
}
