/* Preloaded into one program of the test laptop: moves its date by WRONG_DAYS. A container shares the machine's clock. */
#include <stdlib.h>
#include <time.h>

time_t time(time_t *result) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  const char *days = getenv("WRONG_DAYS");
  time_t date = now.tv_sec + (days ? atol(days) * 86400 : 0);
  if (result) *result = date;
  return date;
}
