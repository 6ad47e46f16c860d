package dev.kage.generator.plan;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/**
 * All that the planner needs to know about a project.
 *
 * @param peripherals the enabled peripherals by CubeMX's names, such as {@code ETH}
 */
public record PlanRequest(
    Device device,
    Script linkerScript,
    Rtos rtos,
    Measured measured,
    Set<String> peripherals,
    List<UserRegion> userRegions,
    Trust trust,
    Choices choices) {

  /** The project's own linker script, with its path relative to the project. */
  public record Script(String path, String text) {}

  /**
   * The kernel's configuration, and what the sources do with tasks and RAM.
   *
   * @param heapBytes {@code configTOTAL_HEAP_SIZE}, or 0 where the heap is not an array of that
   *     size
   * @param tasks the tasks known before the build, the idle and timer tasks included
   * @param foundTasks further tasks that the sources create, once, often or never
   * @param createsOtherTasks false only if the sources are known to create no task beyond those
   * @param priorities {@code configMAX_PRIORITIES}
   * @param namedAddresses where the sources seem to use RAM without the linker
   */
  public record Rtos(
      int heapBytes,
      List<Task> tasks,
      List<Task> foundTasks,
      boolean createsOtherTasks,
      int priorities,
      List<Buffer> stackBuffers,
      List<Long> namedAddresses) {}

  /**
   * What links have found, in bytes; 0 until one overflows.
   *
   * @param data the project's variables, by the script's name for their region
   * @param protectedData the protected data beyond the planner's estimate
   */
  public record Measured(Map<String, Long> data, long protectedData) {
    public long dataIn(Range region) {
      return data.getOrDefault(region.name(), 0L);
    }
  }

  /** An array that the project offers as a stack, and that lies idle when the arena serves. */
  public record Buffer(String name, int bytes) {}

  /** A task. The stock kernel takes the stack of a {@code dynamic} one from its heap. */
  public record Task(String name, String entry, int stackBytes, boolean dynamic) {}

  /** An MPU region that the project sets up itself, as the values of its registers. */
  public record UserRegion(int number, long base, int rasr) {}

  /**
   * The trust split. Paths are relative to the project, with forward slashes.
   *
   * @param trusted the middleware's trusted sources
   * @param kernel the untrusted sources that may call kernel-only gates
   * @param userTrusted the project's sources that the user trusts
   * @param trustedHandlers the interrupt handlers that run with no dispatcher
   */
  public record Trust(
      List<String> trusted,
      List<String> kernel,
      List<String> userTrusted,
      List<String> trustedHandlers) {}

  /**
   * The user's settings. The planner chooses a value for each one that is empty.
   *
   * @param stackBudget bytes for the stacks of tasks that are not in {@link Rtos#tasks}
   * @param protectedData bytes to add to the planner's estimate of protected data
   * @param taskRegions MPU regions to leave free
   * @param onViolation {@code reset} or {@code halt}
   * @param bootloaders the vector tables that the firmware may leave for
   */
  public record Choices(
      OptionalInt stackBudget,
      OptionalInt mainStack,
      OptionalInt maxTasks,
      OptionalInt protectedData,
      int taskRegions,
      Banks banks,
      String onViolation,
      List<Long> bootloaders,
      List<String> acceptedRisks,
      List<Suppression> suppressions) {}

  /** Which RAM holds the stacks and their shadow. */
  public enum Banks {
    /** The planner's choice. */
    AUTO,
    /** Both in the project's main RAM. */
    MAIN,
    /** Stacks in main RAM, the shadow in the chip's spare bank. */
    SPLIT,
    /** Both in the spare bank. */
    SPARE
  }

  /** A scanner finding that the user has judged harmless. */
  public record Suppression(String rule, String where, String reason) {}
}
