/* What an application sees of a violation: the record that survives the reset, and the hook. */
#ifndef KAGE_VIOLATION_H
#define KAGE_VIOLATION_H

/* The kinds. docs/violations.md explains each, and tools decode these numbers. */
#define KAGE_PROTECTED_ACCESS 1
#define KAGE_BAD_EXECUTE 2
#define KAGE_BAD_CALL 3
#define KAGE_BAD_JUMP 4
#define KAGE_STACK_OVERFLOW 5
#define KAGE_BAD_STACK_MOVE 6
#define KAGE_DENIED_REGISTER 7
#define KAGE_TRAP 8
#define KAGE_TASK_RETURNED 9
#define KAGE_WRONG_CONTEXT 10
#define KAGE_BAD_HANDLE 11
#define KAGE_BAD_POINTER 12
#define KAGE_BAD_ARGUMENT 13
#define KAGE_ASSERTION 14
#define KAGE_FAULT 15
#define KAGE_NMI 16
#define KAGE_BAD_BOOT 17
#define KAGE_NO_ROOM 18
#define KAGE_NO_REGION 19
#define KAGE_BAD_EXIT 20

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define KAGE_RECORD_MAGIC 0x4547414bu /* "KAGE" */

typedef struct {
  uint32_t magic;
  uint32_t kind;
  uint32_t pc;        /* within the offending instruction or call; 0 if the processor lost it */
  uint32_t address;   /* the address or value that was refused */
  uint32_t detail;    /* the value of a denied store, a fault's CFSR, or where a gate refused */
  uint32_t exception; /* IPSR where it happened: 0 in a task or main, else the handler's number */
  char task[16];      /* the running task's name; empty before the scheduler starts */
} kage_violation_record;

extern kage_violation_record kage_record;

/* The latest violation since power-on or kage_forget_violation, or NULL. */
static inline const kage_violation_record *kage_last_violation(void) {
  return kage_record.magic == KAGE_RECORD_MAGIC ? &kage_record : NULL;
}

void kage_forget_violation(void);

/* Define this to act on a violation before the response. It runs as untrusted code on the main
 * stack, with interrupts masked and the kernel closed. */
void kage_on_violation(const kage_violation_record *violation);

#ifdef __cplusplus
}
#endif

#endif
#endif
