/* A QEMU plugin that records each instruction run between two calls of the firmware's bench_now.
 *
 * Arguments: the address of bench_now in hexadecimal, and the output file, as "stamp=A,output=F".
 * bench/trace.py describes the words that it writes. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Debian ships no header for the plugin interface, so this declares what is used of version 4. */
typedef struct {
  void *data;
  unsigned length;
} array;
typedef struct {
  void *handle;
  const char *name, *feature;
} register_descriptor;
typedef void on_execution(unsigned cpu, void *argument);
typedef void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *argument);
enum { READS_NO_REGISTERS = 0, READS_REGISTERS = 1, LOADS_AND_STORES = 3 };

void qemu_plugin_register_vcpu_init_cb(uint64_t id, void (*)(uint64_t id, unsigned cpu));
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, void *block));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, on_execution *, int reads, void *);
void qemu_plugin_register_vcpu_insn_exec_cb(void *instruction, on_execution *, int reads, void *);
void qemu_plugin_register_vcpu_mem_cb(void *instruction, on_access *, int reads, int kinds, void *);
size_t qemu_plugin_tb_n_insns(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const void *instruction);
array *qemu_plugin_get_registers(void);
int qemu_plugin_read_register(void *handle, array *bytes);
array *g_byte_array_new(void);

int qemu_plugin_version = 4;

#define SPAN_END 0
#define ACCESSED_MEMORY 1u
#define FLASH_OFFSET 0xffffeu
#define EXCEPTION_SHIFT 20
#define FP_ACTIVE (1u << 29)
#define ALL_MASKED (1u << 30)
#define PRIORITY_MASKED (1u << 31)

enum { XPSR, CONTROL, PRIMASK, FAULTMASK, BASEPRI, REGISTERS };
static const char *const names[REGISTERS] = {"xpsr", "control", "primask", "faultmask", "basepri"};
static void *handles[REGISTERS];
static array *scratch;

static FILE *output;
static uintptr_t stamp;
static bool recording;
static uint32_t mode, word;

static uint32_t read_register(int which) {
  scratch->length = 0;
  qemu_plugin_read_register(handles[which], scratch);
  return *(uint32_t *)scratch->data;
}

/* Whatever changes one of these registers also ends QEMU's block. */
static void enter_block(unsigned cpu, void *unused) {
  mode = (read_register(XPSR) & 0x1ff) << EXCEPTION_SHIFT;
  mode |= read_register(CONTROL) & 4 ? FP_ACTIVE : 0;
  mode |= read_register(PRIMASK) | read_register(FAULTMASK) ? ALL_MASKED : 0;
  mode |= read_register(BASEPRI) ? PRIORITY_MASKED : 0;
}

/* An instruction's word is complete only when the next one starts. */
static void execute(unsigned cpu, void *address) {
  if (recording) {
    fwrite_unlocked(&word, sizeof word, 1, output);
  }
  word = mode | ((uintptr_t)address & FLASH_OFFSET);
  if ((uintptr_t)address == stamp && !(recording = !recording)) {
    fwrite((uint32_t[]){word, SPAN_END}, sizeof word, 2, output);
  }
}

static void access_memory(unsigned cpu, uint32_t kind, uint64_t address, void *unused) {
  word |= ACCESSED_MEMORY;
}

static void translate(uint64_t id, void *block) {
  qemu_plugin_register_vcpu_tb_exec_cb(block, enter_block, READS_REGISTERS, NULL);
  for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
    void *instruction = qemu_plugin_tb_get_insn(block, i);
    void *address = (void *)(uintptr_t)qemu_plugin_insn_vaddr(instruction);
    qemu_plugin_register_vcpu_insn_exec_cb(instruction, execute, READS_NO_REGISTERS, address);
    qemu_plugin_register_vcpu_mem_cb(instruction, access_memory, READS_NO_REGISTERS,
                                     LOADS_AND_STORES, NULL);
  }
}

static void find_registers(uint64_t id, unsigned cpu) {
  array *all = qemu_plugin_get_registers();
  for (register_descriptor *it = all->data; it < (register_descriptor *)all->data + all->length;
       it++) {
    for (int which = 0; which < REGISTERS; which++) {
      if (strcmp(it->name, names[which]) == 0) {
        handles[which] = it->handle;
      }
    }
  }
  scratch = g_byte_array_new();
}

int qemu_plugin_install(uint64_t id, const void *info, int count, char **arguments) {
  if (count != 2) {
    return 1;
  }
  stamp = strtoul(strchr(arguments[0], '=') + 1, NULL, 16);
  output = fopen(strchr(arguments[1], '=') + 1, "wb");
  qemu_plugin_register_vcpu_init_cb(id, find_registers);
  qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
  return output == NULL;
}
