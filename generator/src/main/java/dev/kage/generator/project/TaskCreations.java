package dev.kage.generator.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Counts the places where a project creates a task. If there are no more than the .ioc file has
 * tasks, the planner need keep no room for others.
 */
final class TaskCreations {
  private static final Pattern CALL =
      Pattern.compile("\\b(?:xTaskCreate\\w*|osThreadNew|osThreadCreate)\\b");

  /** Large, and free of such calls but for the declarations. */
  private static final Pattern VENDOR_CODE = Pattern.compile("CMSIS|STM32\\w+_HAL_Driver");

  private TaskCreations() {}

  static long count(Project project, Stock stock, Path kernel) throws IOException {
    Set<Path> files = new LinkedHashSet<>(stock.sources());
    for (Path folder : stock.includes()) {
      if (Files.isDirectory(folder)) {
        ProjectFiles.list(folder).stream()
            .filter(file -> ProjectFiles.name(file).matches(".*\\.h(pp)?"))
            .forEach(files::add);
      }
    }
    long count = 0;
    for (Path file : files) {
      boolean own =
          !file.startsWith(kernel)
              && !file.endsWith("FreeRTOSConfig.h")
              && !VENDOR_CODE.matcher(project.relative(file)).find();
      String text = own && Files.isRegularFile(file) ? Files.readString(file, ISO_8859_1) : "";
      if (text.contains("xTaskCreate") || text.contains("osThread")) {
        count += CALL.matcher(Macros.withoutComments(text)).results().count();
      }
    }
    return count;
  }
}
