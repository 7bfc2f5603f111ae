// Gives the accounts in /etc/laptop/directory/passwd to the C library, as a directory server would.
// It takes the name of systemd's module, because every profile of authselect lists that one in nsswitch.conf.

#include <errno.h>
#include <nss.h>
#include <pwd.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Finds the account by its name, or by its uid if the name is NULL.
static enum nss_status find(const char *name, uid_t uid, struct passwd *account, char *text, size_t size, int *error) {
  FILE *file = fopen("/etc/laptop/directory/passwd", "re");
  if (file == NULL) return NSS_STATUS_UNAVAIL;
  struct passwd *read;
  int status;
  while ((status = fgetpwent_r(file, account, text, size, &read)) == 0) {
    if (name == NULL ? account->pw_uid == uid : strcmp(account->pw_name, name) == 0) break;
  }
  fclose(file);
  if (status == 0) return NSS_STATUS_SUCCESS;
  *error = status;
  return status == ERANGE ? NSS_STATUS_TRYAGAIN : NSS_STATUS_NOTFOUND;
}

enum nss_status _nss_systemd_getpwnam_r(const char *name, struct passwd *account, char *text, size_t size, int *error) {
  return find(name, 0, account, text, size, error);
}

enum nss_status _nss_systemd_getpwuid_r(uid_t uid, struct passwd *account, char *text, size_t size, int *error) {
  return find(NULL, uid, account, text, size, error);
}

// systemd refuses to look up any user if a module of this name lacks this function.
int _nss_systemd_block(bool block) { return 0; }
