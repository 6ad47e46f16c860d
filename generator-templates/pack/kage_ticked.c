/*
 * CubeMX adds this file to every configuration of a project in which Kage is ticked. A pack can't
 * change the compiler or the linker script, so this is what keeps the tick from going unheeded.
 * Only a Kage configuration has kage_config.h on its include path.
 */
// clang-format off
#if !__has_include("FreeRTOS.h")
#error "Kage protects FreeRTOS firmware only. In CubeMX, enable FREERTOS or untick Kage FreeRTOS."
#elif !__has_include("kage_config.h") && !defined(KAGE_ALLOW_UNPROTECTED)
#error "Kage is ticked in CubeMX, but this build is not protected. Run 'kage enable' on the project (the command is in STM32Cube/Repository/Packs/Kage/Kage-FreeRTOS/<version>/tools), then build Kage-Debug or Kage-Release. To build unprotected on purpose, define KAGE_ALLOW_UNPROTECTED."
#endif
// clang-format on

/* C wants a declaration in every file. */
typedef int kage_ticked;
