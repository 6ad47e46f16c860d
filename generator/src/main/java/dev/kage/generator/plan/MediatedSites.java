package dev.kage.generator.plan;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The drivers whose every store the hardener announces, so that theirs need not fault to reach a
 * policy. A miss here costs time, never protection.
 *
 * @param sources globs on a source file's stem
 */
public record MediatedSites(Set<String> sources, Set<String> functions) {
  private static final List<String> PROCESSOR_FUNCTIONS =
      List.of("ARM_MPU_*", "LL_MPU_*", "LL_LPM_*", "NVIC_*", "SCB_*", "SysTick_Config", "__NVIC_*");

  /** The drivers that are not named after their peripheral. */
  private static final Map<String, List<String>> DRIVERS =
      Map.ofEntries(
          Map.entry("USART", List.of("uart", "usart")),
          Map.entry("LPUART", List.of("uart")),
          Map.entry("BDMA", List.of("dma")),
          Map.entry("DMAMUX", List.of("dma")),
          Map.entry("QUADSPI", List.of("qspi")),
          Map.entry("OCTOSPI", List.of("ospi")),
          Map.entry("SDIO", List.of("sd", "mmc", "sdmmc")),
          Map.entry("SDMMC", List.of("sd", "mmc", "sdmmc")),
          Map.entry("USB_OTG_FS", List.of("usb", "pcd", "hcd")),
          Map.entry("USB_OTG_HS", List.of("usb", "pcd", "hcd")),
          Map.entry("USB", List.of("usb", "pcd")),
          Map.entry("SYSCFG", List.of("exti")));

  /** Functions outside a peripheral's driver that keep its address across calls or index it. */
  private static final Map<String, List<String>> OTHER_WRITERS =
      Map.of(
          "RCC",
              List.of(
                  "*_MspInit",
                  "*_MspDeInit",
                  "MX_DMA_Init",
                  "MX_GPIO_Init",
                  "SystemInit",
                  "SystemClock_Config"),
          "SYSCFG", List.of("HAL_GPIO_Init", "HAL_GPIO_DeInit"),
          "EXTI", List.of("HAL_GPIO_Init", "HAL_GPIO_DeInit"));

  /** {@code closed} names the peripherals that an unprivileged store can't reach all of. */
  static MediatedSites of(List<String> closed, Peripherals peripherals) {
    Set<String> sources = new TreeSet<>(List.of("stm32*_hal_cortex"));
    Set<String> functions = new TreeSet<>(PROCESSOR_FUNCTIONS);
    for (String name : closed) {
      String kind = name.replaceAll("(?<=GPIO).$|\\d+$", "");
      if (peripherals.isEnabled(name) || Peripherals.isSystem(name) || kind.equals("DMA")) {
        for (String driver : DRIVERS.getOrDefault(kind, List.of(kind.toLowerCase(Locale.ROOT)))) {
          sources.addAll(
              List.of(
                  "stm32*_hal_" + driver, "stm32*_hal_" + driver + "_*", "stm32*_ll_" + driver));
        }
        functions.add("LL_" + kind + "_*");
        functions.addAll(OTHER_WRITERS.getOrDefault(kind, List.of()));
      }
    }
    return new MediatedSites(sources, functions);
  }
}
