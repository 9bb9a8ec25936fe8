/* The types of <dirent.h>, which both libraries leave to the system. */
#ifndef FREESTD_DIRENT_H
#define FREESTD_DIRENT_H

#include <sys/types.h>

#define DT_UNKNOWN 0
#define DT_DIR 4
#define DT_REG 8

typedef struct freestd_directory DIR;

struct dirent {
    ino_t d_ino;
    unsigned char d_type;
    char d_name[3 * 255 + 1]; /* FAT's longest name, in UTF-8. */
};

#endif
