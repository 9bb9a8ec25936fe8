/* From Linux's error numbers, which the Rust half gives, to the library's. */
#include "system.h"

static const uint8_t ERRORS[] = {
    [1] = EPERM,       [2] = ENOENT,        [9] = EBADF,   [11] = EAGAIN,    [12] = ENOMEM,
    [13] = EACCES,     [14] = EFAULT,       [16] = EBUSY,  [17] = EEXIST,    [19] = ENODEV,
    [20] = ENOTDIR,    [21] = EISDIR,       [22] = EINVAL, [24] = EMFILE,    [27] = EFBIG,
    [28] = ENOSPC,     [29] = ESPIPE,       [30] = EROFS,  [32] = EPIPE,     [34] = ERANGE,
    [35] = EDEADLK,    [36] = ENAMETOOLONG, [38] = ENOSYS, [39] = ENOTEMPTY, [75] = EOVERFLOW,
    [110] = ETIMEDOUT, [116] = ESTALE,
};

int freestd_libc_error(result outcome) {
    if (outcome >= 0) return 0;
    unsigned code = -outcome;
    return code < sizeof ERRORS && ERRORS[code] ? ERRORS[code] : EIO;
}

int freestd_libc_check(result outcome) {
    return outcome < 0 ? fail(freestd_libc_error(outcome)) : outcome;
}
