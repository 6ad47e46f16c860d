/* A door lock with a serial console and a DELIBERATE buffer overflow. Do not reuse this code. */
#include "FreeRTOS.h"
#include "task.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t secret[8] = {0x5e, 0xc2, 0xe7, 0x0b, 0xad, 0xc0, 0xff, 0xee};

static struct {
  char name[16];
  void (*on_rename)(const char *name);
} door;

static uint8_t nibble(char digit) {
  return isdigit((unsigned char)digit) ? digit - '0' : tolower((unsigned char)digit) - 'a' + 10;
}

/* The bug: nothing says how much room there is. */
__attribute__((noinline)) static void from_hex(void *bytes, const char *hex) {
  for (uint8_t *next = bytes; hex[0] && hex[1]; hex += 2) {
    *next++ = nibble(hex[0]) << 4 | nibble(hex[1]);
  }
}

__attribute__((noinline)) void open_door(void) {
  puts("THE DOOR IS OPEN");
  exit(0);
}

/* A long key runs over this function's return address. */
__attribute__((noinline)) static bool key_fits(const char *hex) {
  uint8_t key[sizeof secret] = {0};
  from_hex(key, hex);
  return memcmp(key, secret, sizeof secret) == 0;
}

/* A long name runs over the function pointer. */
static void rename_door(const char *hex) {
  memset(door.name, 0, sizeof door.name);
  from_hex(door.name, hex);
  door.on_rename(door.name);
}

static void announce(const char *name) {
  printf("the door is now called %.16s\n", name);
}

static void console(void *unused) {
  static char line[160];
  (void)unused;
  puts("door lock: key HEX, name HEX, quit");
  while (scanf(" %159[^\r\n]", line) == 1 && strcmp(line, "quit") != 0) {
    if (strncmp(line, "name ", 5) == 0) {
      rename_door(line + 5);
    } else if (strncmp(line, "key ", 4) == 0 && key_fits(line + 4)) {
      open_door();
    } else {
      puts("refused");
    }
  }
  puts("the door stays shut");
  exit(0);
}

void app_start(void) {
  door.on_rename = announce;
  xTaskCreate(console, "console", 512, NULL, 1, NULL);
}
