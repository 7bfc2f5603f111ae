#include <linux/stat.h>
#include <sys/inotify.h>
#include <sys/pidfd.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

// glibc declares this only with _GNU_SOURCE, which Swift does not define.
int memfd_create(const char *name, unsigned int flags);

// Swift cannot call prctl, because it takes a variable number of arguments.
static inline void fingerkey_set_process_name(const char *name) { prctl(PR_SET_NAME, name); }

// A statx that never asks a network or FUSE file system, which might not answer. glibc's needs _GNU_SOURCE too.
static inline int fingerkey_statx_cached(int directory, const char *path, struct statx *status) {
  const int dont_sync = 0x4000;  // AT_STATX_DONT_SYNC
  return (int)syscall(SYS_statx, directory, path, dont_sync, STATX_INO, status);
}
