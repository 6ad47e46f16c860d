/* The C library's view of the board: a console on USART1, a heap, and a way to stop. */
#include "main.h"

#include "FreeRTOS.h"
#include "task.h"

#include <errno.h>
#include <malloc.h>
#include <stdbool.h>
#include <sys/stat.h>
#include <unistd.h>

static bool in_task(void) {
  return __get_IPSR() == 0 && xTaskGetSchedulerState() != taskSCHEDULER_NOT_STARTED;
}

int _write(int file, const char *bytes, int count) {
  (void)file;
  for (int i = 0; i < count; i++) {
    while (!(USART1->ISR & USART_ISR_TXE)) {
    }
    USART1->TDR = (uint8_t)bytes[i];
  }
  return count;
}

/* Polls, since the UART holds one byte and a sleeping reader would lose the next. */
int _read(int file, char *bytes, int count) {
  (void)file;
  (void)count;
  while (!(USART1->ISR & USART_ISR_RXNE)) {
  }
  bytes[0] = (char)USART1->RDR;
  return 1;
}

int _fstat(int file, struct stat *status) {
  (void)file;
  *status = (struct stat){.st_mode = S_IFCHR};
  return 0;
}

int _isatty(int file) {
  (void)file;
  return 1;
}

void *_sbrk(ptrdiff_t increment) {
  extern char end[], _estack[], _Min_Stack_Size[];
  static char *top = end;
  if (increment > (ptrdiff_t)((uintptr_t)_estack - (uintptr_t)_Min_Stack_Size - (uintptr_t)top)) {
    errno = ENOMEM;
    return (void *)-1;
  }
  top += increment;
  return top - increment;
}

void __malloc_lock(struct _reent *context) {
  (void)context;
  if (in_task()) {
    vTaskSuspendAll();
  }
}

void __malloc_unlock(struct _reent *context) {
  (void)context;
  if (in_task()) {
    xTaskResumeAll();
  }
}

/* Ends an emulator's run by semihosting. A chip, which has a device ID, would fault on that. */
void _exit(int status) {
  enum { SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };
  __disable_irq();
  if (DBGMCU->IDCODE == 0) {
    uint32_t reason[] = {APPLICATION_EXIT, status};
    register uint32_t operation __asm__("r0") = SYS_EXIT_EXTENDED;
    register uint32_t *argument __asm__("r1") = reason;
    __asm__ volatile("bkpt 0xab" : "+r"(operation) : "r"(argument) : "memory");
  }
  for (;;) {
  }
}

static int unsupported(void) {
  errno = ENOSYS;
  return -1;
}

int _close(int file) {
  (void)file;
  return unsupported();
}

off_t _lseek(int file, off_t offset, int whence) {
  (void)file;
  (void)offset;
  (void)whence;
  return unsupported();
}

int _kill(int process, int signal) {
  (void)process;
  _exit(128 + signal);
}

int _getpid(void) {
  return 1;
}
