/* Makes random gate calls, and checks the kernel's invariants after each. Whatever runs makes the
 * next call: main, a worker, the idle task or a handler, at times with PendSV masked, so that tasks
 * go on calling after they have blocked or died. The input is the seed and the number of calls. */
#include "fuzz.h"
#include "support.h"

#include <unistd.h>

#define CALLS_BEFORE_START 300

uint32_t attempt(void (*run)(const call *, uint32_t), const call *chosen, uint32_t mask);

static uint32_t state, wanted, made, from_handlers;
static uint32_t accepted[64], refused[64];

uint32_t random_below(uint32_t bound) {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return (uint32_t)((uint64_t)state * bound >> 32);
}

/* printf could allocate, and so call the kernel. */
static void print(const char *text, uint32_t number) {
  char digits[12];
  write(STDOUT_FILENO, text, strlen(text));
  write(STDOUT_FILENO, digits, strlen(utoa(number, digits, 10)));
}

static void finish(void) {
  for (uint32_t i = 0; i < call_count; i++) {
    write(STDOUT_FILENO, calls[i].name, strlen(calls[i].name));
    print(" accepted=", accepted[i]);
    print(" refused=", refused[i]);
    write(STDOUT_FILENO, "\n", 1);
  }
  print("handlers=", from_handlers);
  print(" calls=", made);
  _exit(0);
}

static void check_after(const call *chosen) {
  uint32_t found = __get_PRIMASK();
  __disable_irq();
  const char *broken = broken_invariant();
  if (broken != NULL) {
    write(STDOUT_FILENO, broken, strlen(broken));
    print(" fails after call ", made);
    print(", of kind ", chosen - calls);
    _exit(1);
  }
  __set_PRIMASK(found);
}

/* The gate `attempt` has raised BASEPRI, so this puts the caller's own mask back for the call. */
static void run(const call *chosen, uint32_t mask) {
  __set_BASEPRI(mask);
  chosen->make();
  __set_BASEPRI(configMAX_SYSCALL_INTERRUPT_PRIORITY);
}

static void step(void) {
  bool in_a_handler = __get_IPSR() != 0;
  const call *chosen;
  do {
    chosen = &calls[random_below(call_count)];
  } while (random_below(8) >= chosen->weight || (in_a_handler && !chosen->from_handler));

  uint32_t kind = attempt(run, chosen, __get_BASEPRI());
  check_after(chosen);
  (kind != 0 ? refused : accepted)[chosen - calls]++;
  from_handlers += in_a_handler;
  if (++made >= wanted) {
    __disable_irq();
    finish();
  }
}

static void burst(void) {
  __set_BASEPRI(random_below(3) == 0 ? configMAX_SYSCALL_INTERRUPT_PRIORITY : 0);
  for (uint32_t left = 1 + random_below(6); left > 0; left--)
    step();
  __set_BASEPRI(0);
  if (random_below(3) == 0)
    (random_below(8) == 0 ? in_urgent_handler : in_handler)(step);
  if (random_below(2) == 0)
    taskYIELD();
}

void worker(void *unused) {
  (void)unused;
  for (;;)
    burst();
}

void vApplicationIdleHook(void) {
  burst();
}

void app_start(void) {
  if (scanf("%lu %lu", &state, &wanted) != 2)
    exit(2);
  print("null=", attempt(run, &wait_on_null, 0));
  write(STDOUT_FILENO, "\n", 1);
  spawn(worker, LOW, NULL);
  while (made < CALLS_BEFORE_START)
    step();
  make_room_to_start();
}
