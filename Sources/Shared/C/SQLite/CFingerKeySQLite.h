#include <sqlite3.h>

// Swift cannot call sqlite3_db_config, because it takes a variable number of arguments.
static inline int fingerkey_sqlite3_skip_checkpoint_on_close(sqlite3 *database) {
  return sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, (int *)0);
}
