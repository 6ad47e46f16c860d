/* What a case may use, and what the bench generates for the runner. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* These add to the running case's result. */
void digest(uint64_t value);
void digest_bytes(const volatile void *bytes, size_t count);

/* Ends with a null pointer. */
extern void (*const cases[])(void);

/* The ticks after which a case is abandoned. */
extern const unsigned patience;
