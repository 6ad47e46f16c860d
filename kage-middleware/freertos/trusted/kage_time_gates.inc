/* The tick, delays, and suspending the scheduler. */

KERNEL_ANY_GATE(BaseType_t, kage_tick, void) {
  KAGE_REQUIRE(xSchedulerRunning, KAGE_WRONG_CONTEXT, 0);
  return xTaskIncrementTick();
}

TASK_GATE(void, vTaskSuspendAll, void) {
  vTaskSuspendAll();
}

TASK_GATE(BaseType_t, xTaskResumeAll, void) {
  return xTaskResumeAll();
}

/* The untrusted copies of vTaskDelay and its kin call this. */
KERNEL_TASK_GATE(void, prvAddCurrentTaskToDelayedList, TickType_t ticks, BaseType_t for_ever) {
  check_may_block();
  prvAddCurrentTaskToDelayedList(ticks, for_ever);
}

#if INCLUDE_xTaskAbortDelay
TASK_GATE(BaseType_t, xTaskAbortDelay, void *handle) {
  return xTaskAbortDelay(live_task(handle));
}

KERNEL_TASK_GATE(void, kage_clear_abort, void) {
  live_task_or_caller(NULL)->ucDelayAborted = pdFALSE;
}
#endif

#if configUSE_TICKLESS_IDLE
/* The kernel's own check adds first, so it lets a large step wrap past the delayed tasks. */
ANY_GATE(void, vTaskStepTick, TickType_t ticks) {
  KAGE_REQUIRE(ticks <= (TickType_t)(xNextTaskUnblockTime - xTickCount), KAGE_BAD_ARGUMENT, ticks);
  vTaskStepTick(ticks);
}
#endif
