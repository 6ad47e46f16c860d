/* Declares the entry points of a trusted source. docs/secure-api.md has the rules. */
#ifndef KAGE_SECURE_API_H
#define KAGE_SECURE_API_H

#include "kage_gate.h"

/* Each starts the definition of a function that untrusted code may call:
 *
 *   KAGE_SECURE_API(void, read_total, uint32_t *total) { kage_put32(total, protected_total); }
 *
 * The first refuses handlers, and the second admits them. Both take up to four words. */
#define KAGE_SECURE_API(type, name, ...)                                                           \
  KAGE_CHECK_RESULT(type);                                                                         \
  KAGE_DEFINE_GATE(KAGE_GATE, KAGE_TASK_GATE, type, name, __VA_ARGS__)
#define KAGE_SECURE_API_FROM_ISR(type, name, ...)                                                  \
  KAGE_CHECK_RESULT(type);                                                                         \
  KAGE_DEFINE_GATE(KAGE_GATE, KAGE_ANY_GATE, type, name, __VA_ARGS__)

/* A larger result would go through a hidden pointer, which the caller chooses. */
#define KAGE_CHECK_RESULT(type)                                                                    \
  _Static_assert(_Generic((type *)0,                                                               \
                     uint64_t *: 1,                                                                \
                     int64_t *: 1,                                                                 \
                     double *: 1,                                                                  \
                     default: __extension__ sizeof(type) <= 4),                                    \
                 "A gate returns one word or a 64-bit number. Hand back more with kage_copy_out.")

#define KAGE_DEFINE_GATE(gate, kind, type, name, ...)                                              \
  gate(name, kage_gate_##name, kind);                                                              \
  static KAGE_GATE_BODY type kage_gate_##name(__VA_ARGS__)

/* Unless `condition` holds, reports a violation that names the call in progress. */
#define KAGE_REQUIRE(condition, kind, value)                                                       \
  do {                                                                                             \
    if (!(condition))                                                                              \
      kage_refuse(kind, (uint32_t)(value));                                                        \
  } while (0)

#endif
