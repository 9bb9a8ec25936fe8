#include "common.h"

int main(void) {
    FILE *file = fopen("Pump log.csv", "w");
    for (int row = 0; row < 200; row++) fprintf(file, "%d,%.2f\n", row, row * 0.25);
    SHOW(fclose(file));
    file = fopen("Pump log.csv", "r");
    int row, rows = 0;
    double value, sum = 0;
    while (fscanf(file, "%d,%lf", &row, &value) == 2) rows++, sum += value;
    printf("%d rows, last %d, sum %.2f\n", rows, row, sum);
    SHOW(feof(file) != 0);
    SHOW(ferror(file));
    rewind(file);
    SHOW(fscanf(file, "%d", &row));
    SHOW(ftell(file));
    SHOW(fseek(file, 1, SEEK_CUR));
    SHOW(getc(file));
}
