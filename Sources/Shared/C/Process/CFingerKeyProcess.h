#include <sys/pidfd.h>
#include <sys/prctl.h>

// glibc declares this only with _GNU_SOURCE, which Swift does not define.
int memfd_create(const char *name, unsigned int flags);

// Swift cannot call prctl, because it takes a variable number of arguments.
static inline void fingerkey_set_process_name(const char *name) { prctl(PR_SET_NAME, name); }
