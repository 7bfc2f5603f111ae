#include <libintl.h>
#include <locale.h>
#include <stddef.h>

// glibc declares this only with _XOPEN_SOURCE, which Swift does not define.
int wcwidth(wchar_t character);
