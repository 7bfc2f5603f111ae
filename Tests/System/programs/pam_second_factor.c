// Stands in for pam_u2f. It asks nothing, and passes unless /run/deny exists.

#include <security/pam_modules.h>
#include <unistd.h>

int pam_sm_authenticate(pam_handle_t *handle, int flags, int count, const char **arguments) {
  return access("/run/deny", F_OK) == 0 ? PAM_AUTH_ERR : PAM_SUCCESS;
}

int pam_sm_setcred(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_SUCCESS; }
