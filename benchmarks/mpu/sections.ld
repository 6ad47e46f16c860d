  /* What the FreeRTOS-MPU port needs. Each of its regions is a power of two, and aligned. */
  __FLASH_segment_start__ = ORIGIN(FLASH);
  __FLASH_segment_end__ = ORIGIN(FLASH) + LENGTH(FLASH);
  __SRAM_segment_start__ = ORIGIN(RAM);
  __SRAM_segment_end__ = ORIGIN(RAM) + LENGTH(RAM);
  __privileged_functions_start__ = ORIGIN(FLASH);
  __privileged_functions_end__ = ORIGIN(FLASH) + 64K;
  __privileged_data_start__ = ORIGIN(RAM);
  __privileged_data_end__ = ORIGIN(RAM) + 64K;
  __shared_start__ = __privileged_data_end__;
  __shared_size__ = 32K;

  .privileged_functions : { *(privileged_functions) } >FLASH

  .system_calls __privileged_functions_end__ :
  {
    __syscalls_flash_start__ = .;
    *(freertos_system_calls)
    __syscalls_flash_end__ = .;
  } >FLASH

  /* QEMU loads this in place, so no start-up code copies it. */
  .privileged_data : { *(privileged_data) } >RAM
  .privileged_end __privileged_data_end__ (NOLOAD) : { . += 4; } >RAM
