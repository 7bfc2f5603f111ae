#include <linux/uhid.h>
#include <string.h>

// Swift cannot import arrays as large as those in struct uhid_event. These functions read and write them.

enum { FINGERKEY_UHID_EVENT_SIZE = sizeof(struct uhid_event) };

// The caller gives a zeroed buffer of FINGERKEY_UHID_EVENT_SIZE bytes, and no size above UHID_DATA_MAX.

static inline void fingerkey_uhid_set_create(void *buffer, const char *name, const char *phys,
                                             const unsigned char *descriptor, unsigned short size) {
  struct uhid_event *event = buffer;
  event->type = UHID_CREATE2;
  strncpy((char *)event->u.create2.name, name, sizeof event->u.create2.name - 1);
  strncpy((char *)event->u.create2.phys, phys, sizeof event->u.create2.phys - 1);
  // libfido2 passes over a device on any other bus.
  event->u.create2.bus = BUS_USB;
  event->u.create2.rd_size = size;
  memcpy(event->u.create2.rd_data, descriptor, size);
}

static inline void fingerkey_uhid_set_destroy(void *buffer) { ((struct uhid_event *)buffer)->type = UHID_DESTROY; }

static inline void fingerkey_uhid_set_input(void *buffer, const unsigned char *report, unsigned short size) {
  struct uhid_event *event = buffer;
  event->type = UHID_INPUT2;
  event->u.input2.size = size;
  memcpy(event->u.input2.data, report, size);
}

// Answers UHID_GET_REPORT or UHID_SET_REPORT. Both requests, and both replies, begin with the same fields.
static inline void fingerkey_uhid_set_refusal(void *buffer, const void *request, unsigned short error) {
  const struct uhid_event *asked = request;
  struct uhid_event *event = buffer;
  event->type = asked->type == UHID_GET_REPORT ? UHID_GET_REPORT_REPLY : UHID_SET_REPORT_REPLY;
  event->u.set_report_reply.id = asked->u.set_report.id;
  event->u.set_report_reply.err = error;
}

static inline unsigned int fingerkey_uhid_type(const void *buffer) { return ((const struct uhid_event *)buffer)->type; }

static inline const unsigned char *fingerkey_uhid_output(const void *buffer) {
  return ((const struct uhid_event *)buffer)->u.output.data;
}

static inline unsigned short fingerkey_uhid_output_size(const void *buffer) {
  unsigned short size = ((const struct uhid_event *)buffer)->u.output.size;
  return size < UHID_DATA_MAX ? size : UHID_DATA_MAX;
}
