// Everything that the PAM module calls. Embedded Swift has no Glibc module.
#include <errno.h>
#include <fcntl.h>
#include <libintl.h>
#include <poll.h>
#include <security/pam_ext.h>
#include <security/pam_modules.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <systemd/sd-bus.h>
#include <systemd/sd-journal.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

// Swift cannot call the variadic open(). This is glibc's own two-argument form, which fortified C programs use.
extern int __open_2(const char *path, int flags);

// What SO_PEERCRED returns. glibc declares the same layout as `struct ucred`, but only with _GNU_SOURCE.
struct fingerkey_ucred {
  uint32_t pid;
  uint32_t uid;
  uint32_t gid;
};
