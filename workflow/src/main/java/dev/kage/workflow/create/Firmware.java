package dev.kage.workflow.create;

import dev.kage.workflow.tools.Installers;
import dev.kage.workflow.tools.Toolbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * ST's drivers and the FreeRTOS kernel, which a new project gets unedited.
 *
 * @param origin for the user
 */
record Firmware(Path drivers, Path kernel, String origin) {
  private static final String KERNEL = "Middlewares/Third_Party/FreeRTOS/Source";
  private static final String HAL = "STM32L4xx_HAL_Driver";
  private static final String CORE = "CMSIS/Include";
  private static final String DEVICE = "CMSIS/Device/ST/STM32L4xx/Include";

  /** Sources of the modules that stm32l4xx_hal_conf.h enables. */
  private static final String HAL_SOURCES =
      "stm32l4xx_hal{,_cortex,_dma,_exti,_flash,_gpio,_pwr,_rcc,_uart}{,_ex,_ramfunc}.c";

  /** Takes the user's STM32Cube package where there is one, unless she names a kernel version. */
  static Firmware find(Toolbox toolbox, Optional<String> version) throws IOException {
    Optional<Path> cube =
        Installers.matches(
                System.getProperty("user.home") + "/STM32Cube/Repository/STM32Cube_FW_L4_V*")
            .filter(folder -> Files.isDirectory(folder.resolve(KERNEL)))
            .findFirst();
    if (cube.isPresent() && version.isEmpty()) {
      Path folder = cube.get();
      return new Firmware(folder.resolve("Drivers"), folder.resolve(KERNEL), folder.toString());
    }
    String chosen = version.orElse(NewProject.KERNELS.get(0));
    List<Path> folders =
        toolbox
            .python("packages.py", List.of("stm32l4-drivers", "freertos-" + chosen))
            .output("Check the network and `kage doctor`, or let CubeMX download STM32CubeL4.")
            .lines()
            .map(Path::of)
            .toList();
    return new Firmware(folders.get(0), folders.get(1), "the pinned HAL and FreeRTOS " + chosen);
  }

  void copyTo(Path project) throws IOException {
    Path toDrivers = project.resolve("Drivers");
    copy(drivers.resolve(HAL), toDrivers.resolve(HAL), "{Inc/**,LICENSE*}");
    copy(drivers.resolve(HAL), toDrivers.resolve(HAL), "Src/" + HAL_SOURCES);
    copy(drivers.resolve(CORE), toDrivers.resolve(CORE), "*.h");
    copy(drivers.resolve(DEVICE), toDrivers.resolve(DEVICE), "*stm32l4{,75,76}xx.h");
    copy(
        kernel,
        project.resolve(KERNEL),
        "{*.c,LICENSE*,include/*.h,portable/GCC/ARM_CM4F/*,portable/MemMang/heap_4.c}");
  }

  private static void copy(Path from, Path to, String glob) throws IOException {
    var wanted = from.getFileSystem().getPathMatcher("glob:" + glob);
    try (Stream<Path> files = Files.walk(from)) {
      for (Path file : files.filter(Files::isRegularFile).map(from::relativize).toList()) {
        if (wanted.matches(file)) {
          Files.createDirectories(to.resolve(file).getParent());
          // Not Files.copy, which would pass on a package's read-only permissions.
          Files.write(to.resolve(file), Files.readAllBytes(from.resolve(file)));
        }
      }
    }
  }
}
