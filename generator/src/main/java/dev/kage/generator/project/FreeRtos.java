package dev.kage.generator.project;

import dev.kage.generator.Refusal;
import dev.kage.generator.plan.PlanRequest.Rtos;
import dev.kage.generator.plan.PlanRequest.Task;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The project's kernel. Its sources need not be there: a project may keep generated code out of
 * version control, and then the .ioc file stands in for FreeRTOSConfig.h.
 *
 * @param folder the one that holds tasks.c
 * @param sources those of the project's sources that lie in it or below
 * @param headers the files from which the version and the configuration come
 */
public record FreeRtos(Path folder, List<Path> sources, Rtos rtos, List<Path> headers) {
  private static final int OLDEST_MAJOR = 10;
  private static final int CMSIS_V2_PRIORITIES = 56;
  private static final int WORD = 4;
  private static final int MAX_COUNT = 1 << 28;

  public static FreeRtos read(Project project, Stock stock) throws IOException {
    Optional<Path> compiled =
        stock.sources().stream()
            .filter(source -> source.endsWith("tasks.c"))
            .filter(source -> stock.sources().contains(source.resolveSibling("list.c")))
            .map(Path::getParent)
            .findFirst();
    if (compiled.isEmpty() && !project.ioc().hasFreeRtos(project.core())) {
      throw missing(project.ioc());
    }
    Path folder = compiled.orElseGet(() -> expectedFolder(project, stock));
    Path taskHeader =
        stock
            .headers("task.h")
            .filter(header -> header.startsWith(folder))
            .findFirst()
            .orElse(folder.resolve("include/task.h"));
    Optional<Path> config = stock.headers("FreeRTOSConfig.h").findFirst();
    if (Files.exists(taskHeader)) {
      requireRecent(taskHeader);
    }
    List<Path> sources = stock.sources().stream().filter(s -> s.startsWith(folder)).toList();
    Macros macros = macros(project, stock, config);
    OwnSources own = new OwnSources(project, stock, folder, macros);
    TaskCreations creations = new TaskCreations(own);
    List<Task> found = new ArrayList<>(creations.tasks());
    List<Task> listed = asInSources(listedTasks(project, macros), found);
    Rtos rtos =
        new Rtos(
            heapBytes(macros, sources),
            Stream.concat(listed.stream(), kernelTasks(macros).stream()).toList(),
            List.copyOf(found),
            !found.isEmpty() || creations.count() > listed.size(),
            scaled(macros, "configMAX_PRIORITIES", 1).orElse(CMSIS_V2_PRIORITIES),
            creations.stackBuffers(),
            NamedAddresses.in(own));
    return new FreeRtos(
        folder, sources, rtos, Stream.concat(Stream.of(taskHeader), config.stream()).toList());
  }

  static Refusal missing(Ioc ioc) {
    return new Refusal(
        "FreeRTOS is not enabled in " + ioc.path() + ", and Kage protects FreeRTOS firmware only.",
        "In CubeMX, enable FREERTOS under Middleware and generate the code.");
  }

  private static Path expectedFolder(Project project, Stock stock) {
    return stock.includes().stream()
        .filter(include -> include.endsWith("FreeRTOS/Source/include"))
        .map(Path::getParent)
        .findFirst()
        .orElse(project.ioc().path().resolveSibling("Middlewares/Third_Party/FreeRTOS/Source"));
  }

  private static void requireRecent(Path taskHeader) throws IOException {
    Macros macros = Macros.of(Map.of(), ProjectFiles.text(taskHeader));
    long major = macros.value("tskKERNEL_VERSION_MAJOR").orElse(0);
    if (major < OLDEST_MAJOR) {
      throw new Refusal(
          "%s belongs to FreeRTOS %s, and Kage needs FreeRTOS %d or later."
              .formatted(taskHeader, major == 0 ? "older than 8" : major, OLDEST_MAJOR),
          "In CubeMX, migrate the project to the current firmware package and generate the code.");
    }
  }

  private static Macros macros(Project project, Stock stock, Optional<Path> config)
      throws IOException {
    Map<String, String> predefined = new HashMap<>(Map.of("__GNUC__", "1"));
    for (String constant : project.ioc().get("Mcu.UserConstants").split(";")) {
      String[] parts = constant.split(",", 2);
      predefined.put(parts[0], parts[parts.length - 1]);
    }
    for (String define : stock.defines()) {
      String[] parts = define.split("=", 2);
      predefined.put(parts[0], parts.length == 1 ? "1" : parts[1]);
    }
    if (config.isPresent()) {
      return Macros.of(predefined, ProjectFiles.text(config.get()));
    }
    // CubeMX leaves its defaults out of the .ioc file. CMSIS-RTOS v2 needs timers.
    boolean v2 = project.ioc().under("VP_FREERTOS").containsValue("CMSIS_V2");
    predefined.put("configUSE_TIMERS", v2 ? "1" : "0");
    predefined.putAll(project.ioc().freeRtos(project.core()));
    return Macros.of(predefined, "");
  }

  /** Only heap_1, heap_2 and heap_4 declare an array of configTOTAL_HEAP_SIZE bytes. */
  private static int heapBytes(Macros macros, List<Path> sources) {
    boolean array =
        sources.isEmpty()
            || sources.stream().anyMatch(s -> ProjectFiles.name(s).matches("heap_[124]\\.c"));
    boolean own = macros.value("configAPPLICATION_ALLOCATED_HEAP").orElse(0) != 0;
    return array && !own ? scaled(macros, "configTOTAL_HEAP_SIZE", 1).orElse(0) : 0;
  }

  private static List<Task> listedTasks(Project project, Macros macros) {
    List<Task> tasks = new ArrayList<>();
    for (String task :
        project.ioc().freeRtos(project.core()).getOrDefault("Tasks01", "").split(";")) {
      if (!task.isBlank()) {
        tasks.add(task(task, macros, project.ioc()));
      }
    }
    return tasks;
  }

  /**
   * Users edit generated code, so it outranks the .ioc file, and the heap keeps the stack of a task
   * that it lacks. Takes the listed tasks out of {@code found}.
   */
  private static List<Task> asInSources(List<Task> listed, List<Task> found) {
    boolean unread = found.isEmpty();
    List<Task> tasks = new ArrayList<>();
    for (Task task : listed) {
      Optional<Task> same = found.stream().filter(t -> t.name().equals(task.name())).findFirst();
      same.ifPresent(found::remove);
      Task actual = same.orElse(task);
      boolean dynamic = actual.dynamic() && (unread || same.isPresent());
      tasks.add(new Task(task.name(), task.entry(), actual.stackBytes(), dynamic));
    }
    return tasks;
  }

  private static List<Task> kernelTasks(Macros macros) {
    List<Task> tasks = new ArrayList<>();
    boolean dynamic = macros.value("configSUPPORT_STATIC_ALLOCATION").orElse(0) == 0;
    int minimal = scaled(macros, "configMINIMAL_STACK_SIZE", WORD).orElse(128 * WORD);
    tasks.add(new Task("IDLE", "prvIdleTask", minimal, dynamic));
    if (macros.value("configUSE_TIMERS").orElse(0) != 0) {
      int stack = scaled(macros, "configTIMER_TASK_STACK_DEPTH", WORD).orElse(2 * minimal);
      tasks.add(new Task("Tmr Svc", "prvTimerTask", stack, dynamic));
    }
    return tasks;
  }

  /** The fields are name, priority, words of stack, entry, two for code generation, allocation. */
  private static Task task(String text, Macros macros, Ioc ioc) {
    List<String> fields = List.of(text.split(","));
    Optional<Integer> stack =
        fields.size() < 4 ? Optional.empty() : scaled(macros, fields.get(2), WORD);
    if (stack.isEmpty()) {
      throw new Refusal(
          ioc.path()
              + ": Kage can't work out the stack size of the task \""
              + text
              + "\" in Tasks01.",
          "In CubeMX, give it as a number of words or as a user constant.");
    }
    return new Task(fields.get(0), fields.get(3), stack.get(), !fields.contains("Static"));
  }

  private static Optional<Integer> scaled(Macros macros, String expression, int unit) {
    long count = macros.value(expression).orElse(0);
    return count > 0 && count < MAX_COUNT ? Optional.of((int) count * unit) : Optional.empty();
  }
}
