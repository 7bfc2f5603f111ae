// Preloaded into a client, it makes the plain files /dev/hidrawN of fake_uhid.py behave as hidraw devices.
// The client gets a socket. The file stays open beside it, because the service looks in /proc for who holds the device.

#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/hidraw.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

enum { DESCRIPTOR_LIMIT = 4096 };

// The index is the socket's descriptor.
static struct device {
  bool is_open;
  int number;
  int file;
} devices[DESCRIPTOR_LIMIT];

static struct device *find_device(int descriptor) {
  if (descriptor < 0 || descriptor >= DESCRIPTOR_LIMIT || !devices[descriptor].is_open) return NULL;
  return &devices[descriptor];
}

static int connect_to_device(int number, int file, int flags) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  snprintf(address.sun_path, sizeof address.sun_path, "/run/hidraw/%d", number);
  int descriptor = socket(AF_UNIX, SOCK_SEQPACKET | (flags & (O_CLOEXEC | O_NONBLOCK)), 0);
  if (descriptor >= DESCRIPTOR_LIMIT || connect(descriptor, (struct sockaddr *)&address, sizeof address) != 0) {
    close(descriptor);
    close(file);
    return -1;
  }
  devices[descriptor] = (struct device){.is_open = true, .number = number, .file = file};
  return descriptor;
}

int open(const char *path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  mode_t mode = va_arg(rest, mode_t);
  va_end(rest);

  int file = (int)syscall(SYS_openat, AT_FDCWD, path, flags, mode);
  int number;
  if (file < 0 || sscanf(path, "/dev/hidraw%d", &number) != 1) return file;
  return connect_to_device(number, file, flags);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));

int close(int descriptor) {
  struct device *device = find_device(descriptor);
  if (device) {
    device->is_open = false;
    syscall(SYS_close, device->file);
  }
  return (int)syscall(SYS_close, descriptor);
}

int fstat(int descriptor, struct stat *status) {
  int result = (int)syscall(SYS_fstat, descriptor, status);
  if (result == 0 && find_device(descriptor)) status->st_mode = S_IFCHR | 0600;
  return result;
}

int fstat64(int descriptor, struct stat64 *status) {
  return fstat(descriptor, (struct stat *)status);
}

static struct hidraw_report_descriptor read_report_descriptor(int number) {
  char path[64];
  snprintf(path, sizeof path, "/sys/class/hidraw/hidraw%d/device/report_descriptor", number);
  struct hidraw_report_descriptor description;
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = read(file, description.value, sizeof description.value);
  description.size = size > 0 ? (__u32)size : 0;
  close(file);
  return description;
}

int ioctl(int descriptor, unsigned long request, ...) {
  va_list rest;
  va_start(rest, request);
  void *answer = va_arg(rest, void *);
  va_end(rest);

  struct device *device = find_device(descriptor);
  bool is_hidraw_request = _IOC_TYPE(request) == _IOC_TYPE(HIDIOCGRDESC);
  if (!device || !is_hidraw_request) return (int)syscall(SYS_ioctl, descriptor, request, answer);

  // Some callers widen the request with its sign. Whatever is not named here, such as the device's name, is empty.
  unsigned code = (unsigned)request;
  struct hidraw_report_descriptor description = read_report_descriptor(device->number);
  if (code == HIDIOCGRAWINFO) *(struct hidraw_devinfo *)answer = (struct hidraw_devinfo){.bustype = BUS_USB};
  if (code == HIDIOCGRDESCSIZE) *(int *)answer = (int)description.size;
  if (code == HIDIOCGRDESC) memcpy(answer, &description, sizeof description.size + description.size);
  return 0;
}
