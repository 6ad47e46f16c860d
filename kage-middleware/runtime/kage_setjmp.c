/* setjmp and longjmp, in place of the C library's, which load SP and PC from writable memory. */
#include <setjmp.h>
#include <stdint.h>

#define CORE_WORDS 16
#define FLOATING_WORDS 16

/* Older newlibs have no room for d8 to d15, and their own setjmp doesn't save them either. */
#define HAS_ROOM (sizeof(jmp_buf) >= (CORE_WORDS + FLOATING_WORDS) * sizeof(uint32_t))

void __kage_unwind(const uint32_t *registers);

/* Under names of their own, so that the compiler treats them as ordinary functions. */
int kage_setjmp(uint32_t *registers) __asm__("setjmp");
void kage_longjmp(uint32_t *registers, int value) __asm__("longjmp");

__attribute__((used)) static int save_floating(uint32_t *registers) {
#ifdef __ARM_FP
  if (HAS_ROOM) {
    __asm__ volatile("vstm %0, {d8-d15}" ::"r"(registers + CORE_WORDS) : "memory");
  }
#endif
  (void)registers;
  return 0;
}

__attribute__((weak, naked)) int kage_setjmp(__attribute__((unused)) uint32_t *registers) {
  __asm__("add r1, r0, #4 * 4\n"
          "stm r1, {r4-r11}\n"
          "str sp, [r0, #13 * 4]\n"
          "str lr, [r0, #15 * 4]\n"
          "b.w save_floating");
}

__attribute__((weak)) void kage_longjmp(uint32_t *registers, int value) {
#ifdef __ARM_FP
  if (HAS_ROOM) {
    __asm__ volatile("vldm %0, {d8-d15}" ::"r"(registers + CORE_WORDS) : "memory");
  }
#endif
  registers[0] = value ? (uint32_t)value : 1u;
  __kage_unwind(registers);
}
