/* Preloaded into the test laptop's logind: answers evdev's questions about a named pipe as a lid switch would. */
#define _GNU_SOURCE
#include <linux/input.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool is_pipe(int descriptor) {
  struct stat status;
  return fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
}

/* Whatever is not named here reads as zero: no keys, and the lid starts open. */
static void describe_lid(unsigned long request, void *answer) {
  size_t size = _IOC_SIZE(request);
  memset(answer, 0, size);
  if (request == EVIOCGNAME(size)) snprintf(answer, size, "Lid Switch");
  if (request == EVIOCGBIT(0, size)) *(unsigned long *)answer = 1UL << EV_SW;
  if (request == EVIOCGBIT(EV_SW, size)) *(unsigned long *)answer = 1UL << SW_LID;
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *argument = va_arg(rest, void *);
  va_end(rest);

  bool is_evdev_request = _IOC_TYPE(request) == _IOC_TYPE(EVIOCGVERSION);
  if (!is_evdev_request || !is_pipe(descriptor)) return (int)syscall(SYS_ioctl, descriptor, request, argument);
  if (_IOC_DIR(request) == _IOC_READ) describe_lid(request, argument);
  return 0;
}
