/* Writes that Kage hands to a register policy. */
#include "main.h"

#include "kernel.h"

/* QEMU has no DMA, so RAM stands in for its registers. bench/projects.py tells Kage the same. */
#define CONTROLLER 0x10007c00u

static DMA_HandleTypeDef dma = {
    .DmaBaseAddress = (DMA_TypeDef *)CONTROLLER,
    .Instance = (DMA_Channel_TypeDef *)(CONTROLLER + DMA1_Channel1_BASE - DMA1_BASE),
    .Init = {.Direction = DMA_PERIPH_TO_MEMORY},
    .State = HAL_DMA_STATE_READY,
};
static uint8_t received[32];

static void time_nvic_enable(void) {
  await_tick();
  EACH_ROUND {
    bench_begin();
    HAL_NVIC_EnableIRQ(EXTI2_IRQn);
    bench_end();
  }
  bench_report("nvic-enable");
}

static void time_dma_start(void) {
  await_tick();
  EACH_ROUND {
    bench_begin();
    HAL_StatusTypeDef status =
        HAL_DMA_Start_IT(&dma, (uint32_t)&USART2->RDR, (uint32_t)received, sizeof received);
    bench_end();
    configASSERT(status == HAL_OK);
    HAL_DMA_Abort(&dma);
  }
  bench_report("dma-start");
}

/* These are the writes of the HAL's handler when a transfer ends. */
static void time_dma_interrupt(void) {
  await_tick();
  EACH_ROUND {
    bench_begin();
    __HAL_DMA_DISABLE_IT(&dma, DMA_IT_TE | DMA_IT_TC);
    dma.DmaBaseAddress->IFCR = DMA_ISR_TCIF1;
    bench_end();
  }
  bench_report("dma-interrupt");
}

void time_mediated_writes(void) {
  dma.Instance->CCR = DMA_MINC_ENABLE;
  time_nvic_enable();
  time_dma_start();
  time_dma_interrupt();
}
