/* Tickless idle on SysTick. It runs in the idle task, with the scheduler suspended. */
#include "kage_port.h"

#if configUSE_TICKLESS_IDLE == 1

#define SYSTICK_MOST_COUNTS 0xffffffu
#define ICSR_SYSTICK_PENDING (1u << 26)

/* Runs SysTick for `counts`, and for whole ticks after that. */
static void count_down(uint32_t counts, uint32_t per_tick) {
  SYSTICK_RELOAD = counts > 1 ? counts - 1 : 1;
  SYSTICK_CURRENT = 0;
  SYSTICK_CONTROL = SYSTICK_RUNNING;
  /* The counter takes the reload value on its next clock, which may be slower than the core's. */
  while (SYSTICK_CURRENT == 0) {
  }
  SYSTICK_RELOAD = per_tick - 1;
}

/* Stops SysTick and returns the counts that it had left. */
static uint32_t stop(uint32_t per_tick) {
  SYSTICK_CONTROL = SYSTICK_STOPPED;
  uint32_t left = SYSTICK_CURRENT;
  return left != 0 ? left : per_tick;
}

static bool tick_is_pending(void) {
  return portNVIC_INT_CTRL_REG & ICSR_SYSTICK_PENDING;
}

static void wait_for_interrupt(TickType_t idle_ticks) {
  /* The hook clears its argument if it has slept by itself. */
  TickType_t still_to_sleep = idle_ticks;
  configPRE_SLEEP_PROCESSING(still_to_sleep);
  if (still_to_sleep > 0)
    __asm__ volatile("dsb\n wfi\n isb" ::: "memory");
  configPOST_SLEEP_PROCESSING(idle_ticks);
}

static void sleep_for(TickType_t idle_ticks, uint32_t per_tick) {
  uint32_t left = stop(per_tick);
  if (tick_is_pending()) {
    count_down(left, per_tick);
    return;
  }

  count_down(left + (idle_ticks - 1) * per_tick, per_tick);
  wait_for_interrupt(idle_ticks);
  left = stop(per_tick);

  /* Ticks fall where the count is a multiple of per_tick. The last one is the interrupt itself. */
  uint32_t ticks_ahead = tick_is_pending() ? 0 : (left - 1) / per_tick;
  count_down(left - ticks_ahead * per_tick, per_tick);
  vTaskStepTick(idle_ticks - 1 - ticks_ahead);
}

__attribute__((weak)) void vPortSuppressTicksAndSleep(TickType_t idle_ticks) {
  uint32_t per_tick = COUNTS_PER_TICK;
  uint32_t most_ticks = SYSTICK_MOST_COUNTS / per_tick;

  /* Unlike BASEPRI, PRIMASK lets a masked interrupt end the sleep. */
  __asm__ volatile("cpsid i" ::: "memory");
  if (eTaskConfirmSleepModeStatus() != eAbortSleep) {
    sleep_for(idle_ticks < most_ticks ? idle_ticks : most_ticks, per_tick);
  }
  __asm__ volatile("cpsie i" ::: "memory");
}

#endif
