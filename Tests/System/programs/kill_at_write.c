// Preloaded into the service, it kills it just before a chosen step of writing its database.
// The size of /run/fingerkey/steps-left is the number of steps that may still be taken. Without it, nothing happens.

#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char counter[] = "/run/fingerkey/steps-left";

static void take_step(void) {
  struct stat status;
  if (stat(counter, &status) != 0) return;
  if (status.st_size == 0) {
    syscall(SYS_unlinkat, AT_FDCWD, counter, 0);
    raise(SIGKILL);
  }
  if (truncate(counter, status.st_size - 1) != 0) _exit(1);
}

ssize_t pwrite64(int descriptor, const void *bytes, size_t count, off64_t offset) {
  take_step();
  return syscall(SYS_pwrite64, descriptor, bytes, count, offset);
}

int fsync(int descriptor) {
  take_step();
  return (int)syscall(SYS_fsync, descriptor);
}

int fdatasync(int descriptor) {
  take_step();
  return (int)syscall(SYS_fdatasync, descriptor);
}

int unlink(const char *path) {
  take_step();
  return (int)syscall(SYS_unlinkat, AT_FDCWD, path, 0);
}
