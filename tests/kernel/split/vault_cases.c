/* Honest and hostile callers of the program's own secure API. */
#include "split.h"
#include "vault.h"

static uint32_t seen;
static TaskHandle_t waiter;

static void read_total(void) {
  vault_read(&seen);
}

static uint32_t doubled(uint32_t total) {
  return 2 * total;
}

CASE(use_vault) {
  char text[4] = "";
  report("added", (uint32_t)(vault_add(21) >> 32));
  in_urgent_handler(read_total);
  report("total", seen);
  vault_fill(text, 3);
  report(text, vault_visit(doubled));
}

CASE(write_vault) {
  vault_total = 7;
  report("total", vault_total);
}

CASE(read_into_vault) {
  vault_add(1);
  vault_read((uint32_t *)&vault_interrupts);
  report("interrupts", vault_interrupts);
}

CASE(fill_vault) {
  vault_fill((void *)&vault_total, 1);
  report("total", vault_total);
}

/* The end of this range wraps round to just before its start. */
CASE(fill_past_ram) {
  vault_fill(&seen, UINT32_MAX);
}

__attribute__((noinline)) static uint32_t padded(uint32_t total) {
  __asm__ volatile("nop");
  return total + 5;
}

CASE(forged_visitor) {
  uint32_t (*volatile start)(uint32_t) = padded;
  report("visited", vault_visit((uint32_t (*)(uint32_t))((uintptr_t)start + 2)) != 0xbad);
}

static uint32_t add_again(uint32_t total) {
  return (uint32_t)vault_add(total + 1);
}

CASE(reenter_vault) {
  report("total", vault_visit(add_again));
}

static void add_one(void) {
  vault_add(1);
}

CASE(add_in_handler) {
  in_handler(add_one);
  report("total", vault_total);
}

void TIM5_IRQHandler(void) {
  BaseType_t woken = pdFALSE;
  vTaskNotifyGiveFromISR(waiter, &woken);
  portYIELD_FROM_ISR(woken);
}

/* The trusted handler runs even in a critical section, and the one that it pends runs after. */
CASE(trusted_handler) {
  waiter = xTaskGetCurrentTaskHandle();
  NVIC_SetPriority(TIM5_IRQn, configLIBRARY_LOWEST_INTERRUPT_PRIORITY);
  NVIC_EnableIRQ(TIM5_IRQn);
  NVIC_EnableIRQ(TIM6_DAC_IRQn);
  taskENTER_CRITICAL();
  NVIC_SetPendingIRQ(TIM6_DAC_IRQn);
  __DSB();
  __ISB();
  uint32_t interrupts = vault_interrupts;
  taskEXIT_CRITICAL();
  report("interrupts", interrupts);
  report("notified", ulTaskNotifyTake(pdTRUE, 10));
}
