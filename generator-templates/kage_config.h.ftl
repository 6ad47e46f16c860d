<#macro table name rows>
#define ${name}(X)<#list rows as row> \
  ${row}</#list>
</#macro>
/* Kage generated this file from the plan for ${device}. C and assembly both include it. */
#ifndef KAGE_CONFIG_H
#define KAGE_CONFIG_H

#define KAGE_CORTEX_M ${cortexM}
#define KAGE_IRQ_COUNT ${irqCount}
#define KAGE_FLASH_START ${flashStart}
#define KAGE_FLASH_SIZE ${flashSize}
#define KAGE_FLASH_BANK_SIZE ${erasure.bankSize}
#define KAGE_FLASH_PAGE_SIZE ${erasure.pageSize}
#define KAGE_FLASH_BANK_OPTION ${erasure.bankOption}
#define KAGE_DUAL_BOOT_MASK ${erasure.dualBootMask}
#define KAGE_DUAL_BOOT_VALUE ${erasure.dualBootValue}
#define KAGE_CLOCK_CONTROL ${clockControl}

#define KAGE_MPU_REGIONS ${mpuRegions}
#define KAGE_GUARD_REGION ${guardRegion}
#define KAGE_TASK_REGIONS ${taskRegions}
#define KAGE_USER_MPU ${userMpu?then(1, 0)}

#define KAGE_SHADOW_OFFSET (${shadowOffset})
#define KAGE_TRUSTED_STACK ${trustedStack}
#define KAGE_MAX_TASKS ${maxTasks}
<#if heapShrinks>
#define KAGE_HEAP_SIZE ${heapSize}
</#if>

#define KAGE_ON_VIOLATION KAGE_${onViolation}
#define KAGE_DMA_INTO_STACKS ${dmaIntoStacks?then(1, 0)}
#define KAGE_ETHERNET_ISOLATED ${ethernetIsolated?then(1, 0)}

/* X(address) of each vector table that the firmware may leave for */
<@table "KAGE_BOOTLOADERS" bootloaders/>

/* X(interrupt), where SysTick is -1 */
<@table "KAGE_TRUSTED_HANDLERS" trustedHandlers/>

/* X(start, size) */
<@table "KAGE_UNTRUSTED_RAM" untrustedRam/>

/* X(start, size, policy, argument). The first that holds an address decides. */
<@table "KAGE_MEDIATED_RANGES" mediated/>

/* X(number, base, RASR) for the project's own MPU regions, whose attributes the table has already */
<@table "KAGE_USER_REGIONS" userRegions/>

#endif
