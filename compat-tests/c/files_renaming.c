#include "common.h"

int main(void) {
    put_file("old", "old");
    put_file("taken", "taken");
    mkdir("folder", 0755);
    SHOW(rename("old", "taken"));
    SHOW(access("old", F_OK));
    SHOW(rename("taken", "folder/moved"));
    SHOW(rename("absent", "other"));
    SHOW(rename("folder", "folder/inside"));
    SHOW(rename("folder", "renamed"));
    show_file("renamed/moved");
    SHOW(access("renamed/moved", R_OK | W_OK));
    SHOW(unlink("renamed/moved"));
    SHOW(unlink("renamed/moved"));
}
