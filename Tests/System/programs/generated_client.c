/* Prints the interface's version and a token, through the code that gdbus-codegen makes from the interface file. */
#include <stdio.h>

#include "fingerkey.h"

int main(int argc, char **argv) {
  if (argc != 2) return 2;
  FingerkeyService1 *service = fingerkey_service1_proxy_new_for_bus_sync(
      G_BUS_TYPE_SYSTEM, G_DBUS_PROXY_FLAGS_NONE, "org.fingerkey.Service1", "/org/fingerkey/Service1", NULL, NULL);
  if (!service) return 1;
  GVariant *options = g_variant_new("a{sv}", NULL), *secret = NULL;
  if (!fingerkey_service1_call_get_token_sync(service, argv[1], options, &secret, NULL, NULL, NULL)) return 1;
  printf("%u\n", fingerkey_service1_get_version(service));
  fwrite(g_variant_get_data(secret), 1, g_variant_get_size(secret), stdout);
  return 0;
}
