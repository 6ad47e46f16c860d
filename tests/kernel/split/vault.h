/* A secure API of the program's own. */
#ifndef VAULT_H
#define VAULT_H

#include <stddef.h>
#include <stdint.h>

extern volatile uint32_t vault_total, vault_interrupts;

uint64_t vault_add(uint32_t amount);
void vault_read(uint32_t *total);
void vault_fill(void *to, size_t bytes);
uint32_t vault_visit(uint32_t (*visitor)(uint32_t total));

#endif
