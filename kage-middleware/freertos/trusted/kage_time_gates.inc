/* The tick, delays, and suspending the scheduler. */

KERNEL_ANY_GATE(BaseType_t, kage_tick, void) {
  KAGE_REQUIRE(xSchedulerRunning, KAGE_WRONG_CONTEXT, 0);
  return xTaskIncrementTick();
}

TASK_GATE(FAST void, vTaskSuspendAll, void) {
  vTaskSuspendAll();
}

TASK_GATE(BaseType_t, xTaskResumeAll, void) {
  return xTaskResumeAll();
}

KERNEL_TASK_GATE(void, vTaskMissedYield, void) {
  vTaskMissedYield();
}

#if INCLUDE_vTaskDelay
TASK_GATE(void, vTaskDelay, TickType_t ticks) {
  if (ticks != 0)
    check_may_sleep();
  vTaskDelay(ticks);
}
#endif

KAGE_INLINE void put_ticks(TickType_t *to, TickType_t ticks) {
  if (sizeof ticks == sizeof(uint16_t)) {
    kage_put16(to, (uint16_t)ticks);
  } else {
    kage_put32(to, ticks);
  }
}

/* Advances the caller's wake time as the kernel would, and returns the old one. */
KAGE_INLINE TickType_t advance(TickType_t *wake_time, TickType_t period) {
  check_may_sleep();
  KAGE_REQUIRE(period != 0, KAGE_BAD_ARGUMENT, period);
  TickType_t previous = *(volatile TickType_t *)wake_time;
  put_ticks(wake_time, previous + period);
  return previous;
}

#if defined(vTaskDelayUntil) && INCLUDE_xTaskDelayUntil
TASK_GATE(BaseType_t, xTaskDelayUntil, TickType_t *wake_time, TickType_t period) {
  TickType_t previous = advance(wake_time, period);
  return xTaskDelayUntil(&previous, period);
}
#elif !defined(vTaskDelayUntil) && INCLUDE_vTaskDelayUntil
TASK_GATE(void, vTaskDelayUntil, TickType_t *wake_time, TickType_t period) {
  TickType_t previous = advance(wake_time, period);
  vTaskDelayUntil(&previous, period);
}
#endif

#if INCLUDE_xTaskAbortDelay
TASK_GATE(BaseType_t, xTaskAbortDelay, void *handle) {
  return xTaskAbortDelay(live_task(handle));
}

KERNEL_TASK_GATE(void, kage_clear_abort, void) {
  live_task_or_caller(NULL)->ucDelayAborted = pdFALSE;
}
#endif

#if KAGE_KERNEL_SINCE(10, 3)
TASK_GATE(BaseType_t, xTaskCatchUpTicks, TickType_t ticks) {
  KAGE_REQUIRE(xSchedulerRunning, KAGE_WRONG_CONTEXT, 0);
  return xTaskCatchUpTicks(ticks);
}
#endif

#if configUSE_TICKLESS_IDLE
/* The kernel's own check adds first, so it lets a large step wrap past the delayed tasks. */
ANY_GATE(void, vTaskStepTick, TickType_t ticks) {
  KAGE_REQUIRE(ticks <= (TickType_t)(xNextTaskUnblockTime - xTickCount), KAGE_BAD_ARGUMENT, ticks);
  vTaskStepTick(ticks);
}
#endif
