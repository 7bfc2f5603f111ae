#include <linux/fs.h>
#include <security/pam_appl.h>
#include <security/pam_ext.h>
#include <security/pam_modules.h>
#include <shadow.h>

// Swift cannot import this macro, because it is built from other macros that take arguments.
static const unsigned long FINGERKEY_FS_IOC_GETFLAGS = FS_IOC_GETFLAGS;
