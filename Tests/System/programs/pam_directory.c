// Stands in for pam_sss, pam_krb5 and pam_systemd_home. Build it with -DNAME='"sss"', or another module's name.
// The module knows a user if the file /etc/laptop/directory/NAME/USER exists. That file holds the password.

#include <security/pam_ext.h>
#include <security/pam_modules.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { TEXT_SIZE = 256 };

static bool find_password(pam_handle_t *handle, char password[TEXT_SIZE]) {
  const char *user;
  if (pam_get_user(handle, &user, NULL) != PAM_SUCCESS) return false;
  char path[TEXT_SIZE];
  snprintf(path, sizeof path, "/etc/laptop/directory/%s/%s", NAME, user);
  FILE *file = fopen(path, "re");
  if (file == NULL) return false;
  bool found = fgets(password, TEXT_SIZE, file) != NULL;
  fclose(file);
  return found;
}

int pam_sm_authenticate(pam_handle_t *handle, int flags, int count, const char **arguments) {
  char password[TEXT_SIZE];
  bool is_known = find_password(handle, password);
  // pam_systemd_home asks only its own users. The other two ask first, and then look the user up.
  if (!is_known && strcmp(NAME, "systemd_home") == 0) return PAM_USER_UNKNOWN;

  const char *answer;
  int status = pam_get_authtok(handle, PAM_AUTHTOK, &answer, NULL);
  if (status != PAM_SUCCESS) return status;
  if (!is_known) return PAM_USER_UNKNOWN;
  return strcmp(answer, password) == 0 ? PAM_SUCCESS : PAM_AUTH_ERR;
}

int pam_sm_acct_mgmt(pam_handle_t *handle, int flags, int count, const char **arguments) {
  char password[TEXT_SIZE];
  if (find_password(handle, password)) return PAM_SUCCESS;
  return strcmp(NAME, "krb5") == 0 ? PAM_IGNORE : PAM_USER_UNKNOWN;
}

// It reports a change, and keeps the old password.
int pam_sm_chauthtok(pam_handle_t *handle, int flags, int count, const char **arguments) {
  char password[TEXT_SIZE];
  return find_password(handle, password) ? PAM_SUCCESS : PAM_USER_UNKNOWN;
}

int pam_sm_setcred(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_SUCCESS; }
int pam_sm_open_session(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_SUCCESS; }
int pam_sm_close_session(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_SUCCESS; }
