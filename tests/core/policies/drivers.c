/* Calls of ST's drivers as an application makes them. */
#include HAL_HEADER
#include LL_DMA_HEADER

static DMA_HandleTypeDef dma;

uint32_t HAL_GetTick(void) {
  static uint32_t ticks;
  return ticks++;
}

void HAL_Delay(uint32_t milliseconds) {
  (void)milliseconds;
}

uint32_t SystemCoreClock = 16000000;

uint32_t HAL_RCC_GetHCLKFreq(void) {
  return SystemCoreClock;
}

static void done(DMA_HandleTypeDef *handle) {
  (void)handle;
}

int dma_set_up(void *lane, uint32_t direction, uint32_t circular) {
  const uint32_t directions[] = {DMA_PERIPH_TO_MEMORY, DMA_MEMORY_TO_PERIPH, DMA_MEMORY_TO_MEMORY};
  dma = (DMA_HandleTypeDef){
      .Instance = lane,
      .Init = {.Direction = directions[direction],
               .PeriphInc = direction == 2 ? DMA_PINC_ENABLE : DMA_PINC_DISABLE,
               .MemInc = DMA_MINC_ENABLE,
               .PeriphDataAlignment = DMA_PDATAALIGN_HALFWORD,
               .MemDataAlignment = DMA_MDATAALIGN_HALFWORD,
               .Mode = circular ? DMA_CIRCULAR : DMA_NORMAL},
      .XferCpltCallback = done,
      .XferHalfCpltCallback = done,
      .XferErrorCallback = done,
  };
  return HAL_DMA_Init(&dma);
}

int dma_start(uint32_t from, uint32_t to, uint32_t count) {
  return HAL_DMA_Start_IT(&dma, from, to, count);
}

int dma_interrupt(void) {
  HAL_DMA_IRQHandler(&dma);
  return HAL_DMA_GetState(&dma) != HAL_DMA_STATE_READY;
}

int dma_stop(void) {
  return HAL_DMA_Abort(&dma) | HAL_DMA_DeInit(&dma);
}

#ifdef DMA_SxCR_DBM
int dma_start_double(uint32_t from, uint32_t first, uint32_t second, uint32_t count) {
  dma.XferM1CpltCallback = done;
  return HAL_DMAEx_MultiBufferStart_IT(&dma, from, first, second, count);
}

int dma_change_second(uint32_t address) {
  return HAL_DMAEx_ChangeMemory(&dma, address, MEMORY1);
}
#endif

/* On the first lane of DMA1. */
void ll_dma_receive(uint32_t from, uint32_t to, uint32_t count) {
#ifdef LL_DMA_STREAM_0
  const uint32_t lane = LL_DMA_STREAM_0;
#define LL_DMA_EnableChannel LL_DMA_EnableStream
#else
  const uint32_t lane = LL_DMA_CHANNEL_1;
#endif
  LL_DMA_ConfigTransfer(DMA1, lane, LL_DMA_DIRECTION_PERIPH_TO_MEMORY | LL_DMA_MEMORY_INCREMENT);
  LL_DMA_ConfigAddresses(DMA1, lane, from, to, LL_DMA_DIRECTION_PERIPH_TO_MEMORY);
  LL_DMA_SetDataLength(DMA1, lane, count);
  LL_DMA_EnableChannel(DMA1, lane);
  LL_DMA_EnableIT_TC(DMA1, lane);
}

#ifdef STM32F7
int usb_start(uint32_t with_dma) {
  USB_OTG_CfgTypeDef settings = {.dma_enable = with_dma};
  return USB_CoreInit(USB_OTG_HS, settings) | USB_EnableGlobalInt(USB_OTG_HS);
}

int ethernet_start(void) {
  static ETH_DMADescTypeDef sent[ETH_TX_DESC_CNT], received[ETH_RX_DESC_CNT];
  static uint8_t address[6];
  static ETH_HandleTypeDef ethernet = {
      .Instance = ETH,
      .Init = {.MACAddr = address, .TxDesc = sent, .RxDesc = received, .RxBuffLen = 1524}};
  return HAL_ETH_Init(&ethernet) | HAL_ETH_Start(&ethernet);
}
#endif

static int erase(FLASH_EraseInitTypeDef request, uint32_t bank) {
  uint32_t failed_unit;
#ifdef FLASH_BANK_1
  request.Banks = bank == 0 ? FLASH_BANK_1 : FLASH_BANK_2;
#endif
  (void)bank;
  return HAL_FLASH_Unlock() | HAL_FLASHEx_Erase(&request, &failed_unit) | HAL_FLASH_Lock();
}

int flash_erase(uint32_t bank, uint32_t unit) {
#ifdef FLASH_TYPEERASE_SECTORS
  return erase((FLASH_EraseInitTypeDef){FLASH_TYPEERASE_SECTORS, .Sector = unit, .NbSectors = 1},
               bank);
#else
  return erase((FLASH_EraseInitTypeDef){FLASH_TYPEERASE_PAGES, .Page = unit, .NbPages = 1}, bank);
#endif
}

int flash_erase_all(void) {
  return erase((FLASH_EraseInitTypeDef){FLASH_TYPEERASE_MASSERASE}, 0);
}

int flash_program(uint32_t address) {
#if defined(STM32H7)
  static const uint32_t row[8];
  return HAL_FLASH_Unlock() |
         HAL_FLASH_Program(FLASH_TYPEPROGRAM_FLASHWORD, address, (uint32_t)row);
#elif defined(STM32F7)
  return HAL_FLASH_Unlock() | HAL_FLASH_Program(FLASH_TYPEPROGRAM_WORD, address, 0);
#else
  return HAL_FLASH_Unlock() | HAL_FLASH_Program(FLASH_TYPEPROGRAM_DOUBLEWORD, address, 0);
#endif
}

int flash_unlock_options(void) {
  return HAL_FLASH_Unlock() | HAL_FLASH_OB_Unlock();
}

int processor_set_up(void) {
  HAL_NVIC_SetPriorityGrouping(NVIC_PRIORITYGROUP_4);
  HAL_NVIC_SetPriority(MemoryManagement_IRQn, 0, 0);
  HAL_NVIC_SetPriority(SVCall_IRQn, 0, 0);
  HAL_NVIC_SetPriority(PendSV_IRQn, 15, 0);
  HAL_NVIC_SetPriority(USART1_IRQn, 5, 0);
  HAL_NVIC_EnableIRQ(USART1_IRQn);
  HAL_NVIC_ClearPendingIRQ(USART1_IRQn);
  HAL_NVIC_DisableIRQ(USART1_IRQn);
  HAL_PWR_EnableSleepOnExit();
  HAL_PWR_EnableSEVOnPend();
  CoreDebug->DEMCR |= CoreDebug_DEMCR_TRCENA_Msk;
  DWT->CTRL |= DWT_CTRL_CYCCNTENA_Msk;
  ITM->TER = 1;
  ITM->PORT[0].u8 = 'a';
  return HAL_SYSTICK_Config(16000);
}

#if __CORTEX_M == 7
void caches_on(void) {
  SCB_EnableICache();
  SCB_EnableDCache();
}

void data_cache_off(void) {
  SCB_DisableDCache();
}

void invalidate(uint32_t *start, int32_t bytes) {
  SCB_InvalidateDCache_by_Addr(start, bytes);
}

void invalidate_all(void) {
  SCB_InvalidateDCache();
}

void uncached_region(uint32_t base, uint32_t size_code) {
  MPU_Region_InitTypeDef region = {.Enable = MPU_REGION_ENABLE,
                                   .BaseAddress = base,
                                   .Size = size_code,
                                   .TypeExtField = MPU_TEX_LEVEL1,
                                   .AccessPermission = MPU_REGION_FULL_ACCESS};
  HAL_MPU_Disable();
  HAL_MPU_ConfigRegion(&region);
  HAL_MPU_Enable(MPU_PRIVILEGED_DEFAULT);
}
#endif
