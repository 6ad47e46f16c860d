package dev.kage.generator.project;

import dev.kage.generator.plan.PlanRequest.Buffer;
import dev.kage.generator.plan.PlanRequest.Task;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds where the sources create tasks, which tells the planner how much stack they will want. */
record TaskCreations(OwnSources sources) {
  private static final int WORD = 4;
  private static final int MAX_STACK = 1 << 20;

  /** Looks ahead, so that a statement without its semicolon doesn't hide the next. */
  private static final String ARGUMENTS = "\\s*+\\((?=([^;]{0,1000}))";

  private static final Pattern ARRAY =
      Pattern.compile("\\s*(?:\\([^()]*\\))?\\s*&?\\s*(\\w+)\\s*(?:\\[\\s*0\\s*])?\\s*");

  /** A function or macro that creates a task, by the places of its arguments. */
  private record Creator(String function, int name, int entry, int depth, int unit) {
    boolean dynamic() {
      return !function.contains("Static");
    }
  }

  private static final List<Creator> CREATORS =
      List.of(
          new Creator("xTaskCreate", 1, 0, 2, WORD),
          new Creator("xTaskCreateStatic", 1, 0, 2, WORD),
          new Creator("osThreadDef", 0, 1, 4, WORD),
          new Creator("osThreadStaticDef", 0, 1, 4, WORD),
          // lwIP's. It counts words on CMSIS-RTOS v1, and fewer bytes on v2.
          new Creator("sys_thread_new", 0, 1, 3, WORD));

  /** Both static creators take the stack's buffer in this place. */
  private static final int BUFFER = 5;

  /** If there are no more than the .ioc file has tasks, the planner keeps no room for others. */
  int count() {
    return sources.find("xTaskCreate", "\\bxTaskCreate\\w*").size()
        + sources.find("osThread", "\\bosThread(?:New|Create)\\b").size();
  }

  /** The tasks whose stack size can be worked out. */
  List<Task> tasks() {
    List<Task> tasks = new ArrayList<>();
    for (Creator creator : CREATORS) {
      for (List<String> words : calls(creator, creator.depth)) {
        String name = words.get(creator.name).replaceAll("\\(.*\\)|\"", "").strip();
        boolean fromHeap = creator.dynamic() && !creator.function.startsWith("sys_");
        stack(creator.unit + "*(" + words.get(creator.depth) + ")")
            .ifPresent(
                bytes -> tasks.add(new Task(name, words.get(creator.entry), bytes, fromHeap)));
      }
    }
    String attributes =
        "\\b(\\w+?)(?:_attributes)?\\s*+=\\s*+\\{([^{}]{0,500}?\\.stack_size\\s*=([^,}]++)[^{}]{0,500})}";
    for (MatchResult found : sources.find(".stack_size", attributes)) {
      boolean dynamic = !found.group(2).contains(".stack_mem");
      stack(found.group(3))
          .ifPresent(bytes -> tasks.add(new Task(found.group(1), "", bytes, dynamic)));
    }
    return distinct(tasks);
  }

  /** Places with one name tend to exclude each other, so it is not known which the heap holds. */
  private static List<Task> distinct(List<Task> tasks) {
    Map<String, Task> byName = new LinkedHashMap<>();
    for (Task task : tasks) {
      byName.merge(
          task.name() + " " + task.entry(),
          task,
          (a, b) -> new Task(a.name(), a.entry(), Math.max(a.stackBytes(), b.stackBytes()), false));
    }
    return List.copyOf(byName.values());
  }

  /** The arrays that are offered as a task's stack and named nowhere else. */
  List<Buffer> stackBuffers() {
    List<String> offered = new ArrayList<>();
    CREATORS.stream()
        .filter(creator -> !creator.dynamic())
        .forEach(
            creator -> calls(creator, BUFFER).forEach(words -> offered.add(words.get(BUFFER))));
    for (String target : List.of(".stack_mem", "TaskStackBuffer")) {
      sources
          .find(target, Pattern.quote(target) + "\\s*=([^,;}]++)")
          .forEach(found -> offered.add(found.group(1)));
    }
    List<Buffer> buffers = new ArrayList<>();
    for (String expression : offered) {
      Matcher array = ARRAY.matcher(expression);
      if (array.matches() && uses(array.group(1)) == 2) { // its definition and the offer
        stack("sizeof(" + array.group(1) + ")")
            .ifPresent(bytes -> buffers.add(new Buffer(array.group(1), bytes)));
      }
    }
    return buffers;
  }

  private int uses(String name) {
    return sources.find(name, "\\b" + name + "\\b").size()
        - sources.find(name, "sizeof\\s*\\(\\s*" + name + "\\b").size();
  }

  private Optional<Integer> stack(String bytes) {
    long value = sources.value(bytes).orElse(0);
    return value > 0 && value <= MAX_STACK ? Optional.of((int) value) : Optional.empty();
  }

  /** The arguments of each call that has one at {@code place}. */
  private List<List<String>> calls(Creator creator, int place) {
    return sources.find(creator.function, "\\b" + creator.function + ARGUMENTS).stream()
        .map(found -> split(found.group(1)))
        .filter(words -> words.size() > place)
        .toList();
  }

  private static List<String> split(String rest) {
    List<String> words = new ArrayList<>();
    for (int at = 0, start = 0, depth = 0; at < rest.length() && depth >= 0; at++) {
      char c = rest.charAt(at);
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
      if (depth < 0 || depth == 0 && c == ',') {
        words.add(rest.substring(start, at).strip());
        start = at + 1;
      }
    }
    return words;
  }
}
