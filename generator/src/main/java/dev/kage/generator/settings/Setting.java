package dev.kage.generator.settings;

import java.util.List;
import java.util.stream.Stream;

/** Every setting. The settings file, the pack's parameters and their checks all come from here. */
public enum Setting {
  COMPILER("compiler", "Compiler", "Compiles C and C++ in Kage configurations.", "clang", "gcc"),
  STACK_BUDGET(
      "stackBudget",
      "Stack budget",
      Form.NUMBER,
      "Bytes for the stacks of tasks that the .ioc file does not list."),
  MAIN_STACK("mainStack", "Main stack", Form.NUMBER, "Bytes of stack for main and all handlers."),
  MAX_TASKS(
      "maxTasks",
      "Most tasks",
      Form.NUMBER,
      "How many tasks may exist at once, the idle and timer tasks included."),
  PROTECTED_DATA(
      "protectedData",
      "Protected data",
      Form.NUMBER,
      "Bytes of protected data beyond the estimate, for trusted files."),
  TASK_REGIONS(
      "taskRegions",
      "Task regions",
      Form.NUMBER,
      "MPU regions to keep free for the tasks that xTaskCreateRestricted creates."),
  BANKS(
      "banks",
      "RAM banks",
      "Where the stacks and their shadow go: see the memory plan.",
      "auto",
      "main",
      "split",
      "spare"),
  ON_VIOLATION(
      "onViolation",
      "Response to a violation",
      "What follows a violation when no debugger is attached.",
      "reset",
      "halt"),
  TRUSTED_FILES(
      "trustedFiles",
      "Trusted files",
      Form.PATHS,
      "Sources to leave unhardened, with commas between. A bug in one can undo every guarantee."),
  TRUSTED_HANDLERS(
      "trustedHandlers",
      "Trusted handlers",
      Form.NAMES,
      "Interrupt handlers in trusted files that run with no dispatcher, with commas between."),
  BOOTLOADERS(
      "bootloaders",
      "Bootloaders",
      Form.NAMES,
      "Addresses of the vector tables that the firmware may leave for, with commas between."),
  ACCEPTED_RISKS(
      "acceptedRisks",
      "Accepted risks",
      Form.NAMES,
      "Risks that you accept, by the names that Kage's refusals give, with commas between.");

  /** The shape of a value. */
  public enum Form {
    CHOICE,
    NUMBER,
    PATHS,
    NAMES
  }

  /** The largest number that a setting takes. */
  public static final int MAX_NUMBER = 1 << 24;

  private final String key;
  private final String label;
  private final Form form;
  private final String description;
  private final List<String> choices;

  Setting(String key, String label, String description, String... choices) {
    this(key, label, Form.CHOICE, description, choices);
  }

  Setting(String key, String label, Form form, String description, String... choices) {
    this.key = key;
    this.label = label;
    this.form = form;
    this.description = description;
    this.choices = List.of(choices);
  }

  public String key() {
    return key;
  }

  public String label() {
    return label;
  }

  public Form form() {
    return form;
  }

  public String description() {
    return description;
  }

  public List<String> choices() {
    return choices;
  }

  boolean accepts(String value) {
    if (this == BOOTLOADERS) {
      return Stream.of(value.split(","))
          .allMatch(one -> one.strip().matches("0x\\p{XDigit}{0,6}[08]0"));
    }
    return switch (form) {
      case CHOICE -> choices.contains(value);
      case NUMBER ->
          value.matches("0|[1-9]\\d{0,8}|0x\\p{XDigit}{1,7}")
              && Integer.decode(value) <= MAX_NUMBER;
      case PATHS -> value.matches("[^\\p{Cntrl}]*");
      case NAMES -> value.matches("[\\w, -]*");
    };
  }

  /** What {@link #accepts} wants, to complete "Give ...". */
  String expected() {
    if (this == BOOTLOADERS) {
      return "hexadecimal multiples of 128, such as 0x1FFF0000, with commas between them";
    }
    return switch (form) {
      case CHOICE -> String.join(" or ", choices);
      case NUMBER -> "a whole number from 0 to " + MAX_NUMBER;
      case PATHS -> "paths with forward slashes, and commas between them";
      case NAMES -> "names with commas between them";
    };
  }
}
