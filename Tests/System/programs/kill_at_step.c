// Preloaded into every program, it kills `fingerkey setup` and authselect just before a chosen change to a file.
// The size of /run/steps-left is the number of changes that may still be made. Without that file it does nothing.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char counter[] = "/run/steps-left";

static bool is_named(const char *name) {
  return strcmp(program_invocation_short_name, name) == 0;
}

static void take_step(const char *path) {
  if (!is_named("fingerkey") && !is_named("authselect")) return;
  // A missing file does not change, and the scratch copies are no part of the system.
  struct stat status;
  if (lstat(path, &status) != 0 || strncmp(path, "/run/", strlen("/run/")) == 0) return;
  if (stat(counter, &status) != 0) return;
  // The test gives setup a process group of its own.
  if (status.st_size == 0) kill(0, SIGKILL);
  if (truncate(counter, status.st_size - 1) != 0) _exit(1);
}

int rename(const char *from, const char *to) {
  take_step(from);
  int (*real)(const char *, const char *) = dlsym(RTLD_NEXT, "rename");
  return real(from, to);
}

int unlink(const char *path) {
  take_step(path);
  int (*real)(const char *) = dlsym(RTLD_NEXT, "unlink");
  return real(path);
}
