/* What picolibc needs of a board, in place of syscalls.c. */
#include "main.h"

#include <picotls.h>
#include <stdio.h>
#include <unistd.h>

static int put(char c, FILE *file) {
  (void)file;
  while (!(USART1->ISR & USART_ISR_TXE)) {
  }
  USART1->TDR = (uint8_t)c;
  return 0;
}

static int get(FILE *file) {
  (void)file;
  while (!(USART1->ISR & USART_ISR_RXNE)) {
  }
  return (uint8_t)USART1->RDR;
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);
FILE *const stdin = &console;
FILE *const stdout = &console;

ssize_t write(int file, const void *bytes, size_t count) {
  (void)file;
  return fwrite(bytes, 1, count, stdout);
}

/* errno is thread-local. */
__attribute__((constructor)) static void give_errno_a_home(void) {
  static uint64_t block[8];
  _set_tls(block);
}

void _exit(int status) {
  uint32_t reason[] = {0x20026, status};
  __asm__ volatile("mov r1, %0; movs r0, #0x20; bkpt 0xab" ::"r"(reason) : "r0", "r1", "memory");
  for (;;) {
  }
}
