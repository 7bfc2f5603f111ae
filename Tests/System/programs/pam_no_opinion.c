// Stands in for modules that decide nothing in these tests, such as pam_cap and pam_kwallet5.

#include <security/pam_modules.h>

int pam_sm_authenticate(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_IGNORE; }
int pam_sm_setcred(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_IGNORE; }
int pam_sm_acct_mgmt(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_IGNORE; }
int pam_sm_chauthtok(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_IGNORE; }
int pam_sm_open_session(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_IGNORE; }
int pam_sm_close_session(pam_handle_t *handle, int flags, int count, const char **arguments) { return PAM_IGNORE; }
