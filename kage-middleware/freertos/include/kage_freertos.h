/* What Kage adds to task.h. */
#ifndef KAGE_FREERTOS_H
#define KAGE_FREERTOS_H

#include "FreeRTOS.h"
#include "task.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Ends task creation until the next reset. Call it before or after the scheduler starts. */
void vTaskFinishInit(void);

/* A region's ulParameters: one access and, at will, a memory type. No region is executable. */
#define portMPU_REGION_READ_WRITE (0x03UL << 24)
#define portMPU_REGION_READ_ONLY (0x06UL << 24)
#define portMPU_REGION_CACHEABLE_BUFFERABLE (0x07UL << 16)
#define portMPU_REGION_EXECUTE_NEVER (0x01UL << 28)

BaseType_t xTaskCreateRestricted(const TaskParameters_t *definition, TaskHandle_t *created);
void vTaskAllocateMPURegions(TaskHandle_t task, const MemoryRegion_t *const regions);

#ifdef __cplusplus
}
#endif

#endif
