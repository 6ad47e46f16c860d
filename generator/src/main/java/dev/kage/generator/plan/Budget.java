package dev.kage.generator.plan;

import static dev.kage.generator.device.Range.alignDown;
import static dev.kage.generator.device.Range.alignUp;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Device;
import dev.kage.generator.plan.PlanRequest.Task;
import java.util.List;
import java.util.OptionalInt;

/**
 * How much RAM the stacks and the protected data need. The figures follow the middleware's layout
 * (kage_layout.h), and the link checks the protected data against them.
 *
 * @param spareStacks bytes of the arena for tasks that the project's settings don't list
 */
public record Budget(PlanRequest request, Device device, long mainStack, long spareStacks) {
  /** The most that a gate's frames may take; the scanner checks it. */
  public static final int TRUSTED_STACK = 208;

  public static final int GUARD = 64;

  /**
   * A return slot lies at the shadow of the stack pointer, so one can be just above the arena's.
   */
  static final int ABOVE_SHADOW = 8;

  private static final int K = 1024;
  private static final int MOST_SPARE_TASKS = 14;

  /** Stock firmware lets the main stack grow past its minimum, and often relies on that. */
  static Budget of(PlanRequest request, Device device, long scriptMainStack, long ramSize) {
    PlanRequest.Choices choices = request.choices();
    requireWithin("mainStack", choices.mainStack(), 512, 1 << 20);
    requireWithin("stackBudget", choices.stackBudget(), 0, 1 << 20);
    requireWithin("protectedData", choices.protectedData(), 0, 1 << 20);
    requireWithin("maxTasks", choices.maxTasks(), request.rtos().tasks().size(), 255);
    long usual = Math.max(scriptMainStack + K / 2, Math.min(3 * K, ramSize / 16));
    long mainStack = choices.mainStack().isPresent() ? choices.mainStack().getAsInt() : usual;
    return new Budget(
        request,
        device,
        alignUp(mainStack, GUARD),
        alignUp(choices.stackBudget().orElse(0), GUARD));
  }

  private static void requireWithin(String setting, OptionalInt value, int least, int most) {
    if (value.isPresent() && (value.getAsInt() < least || value.getAsInt() > most)) {
      throw new Refusal(
          "The setting " + setting + " is " + value.getAsInt() + ".",
          "Give it a value from " + least + " to " + most + ".");
    }
  }

  Budget withSpareStacks(long bytes) {
    return new Budget(request, device, mainStack, alignDown(Math.max(bytes, 0), GUARD));
  }

  /** Any of the heap that the listed tasks leave could have gone to the stacks of other tasks. */
  long wantedSpareStacks() {
    if (request.choices().stackBudget().isPresent()) {
      return spareStacks;
    }
    return request.rtos().createsOtherTasks() ? Math.max(alignUp(heapBytes(), K), 8 * K) : 2 * K;
  }

  /**
   * The bytes below each stack whose shadow holds a gate's frames. The guard is the top of them.
   */
  public long reserve() {
    return alignUp(56 + TRUSTED_STACK + (device.mayHaveFpu() ? 108 : 36), GUARD);
  }

  public long listedStacks() {
    return tasks().stream()
        .mapToLong(task -> alignUp(task.stackBytes() + 8L, GUARD) + reserve())
        .sum();
  }

  public long arena() {
    return reserve() + mainStack + listedStacks() + spareStacks;
  }

  public int maxTasks() {
    long room = spareStacks / (reserve() + K / 2);
    return request
        .choices()
        .maxTasks()
        .orElse(tasks().size() + (int) Math.min(room, MOST_SPARE_TASKS));
  }

  /** The kernel's heap, less the stacks that it no longer holds. */
  public long heapBytes() {
    long heap = request.rtos().heapBytes();
    long stacks = tasks().stream().filter(Task::dynamic).mapToLong(Task::stackBytes).sum();
    return Math.max(heap - stacks, Math.min(heap, K));
  }

  /**
   * The shadow of the arena, then the data of the core, the kernel and the user's trusted files.
   */
  long protectedBytes() {
    long forEachTask = 200 + (device.mayHaveFpu() ? 216 : 84);
    return arena()
        + ABOVE_SHADOW
        + 400
        + 20L * request.rtos().priorities()
        + forEachTask * maxTasks()
        + (long) K * request.trust().userTrusted().size()
        + request.choices().protectedData().orElse(0);
  }

  private List<Task> tasks() {
    return request.rtos().tasks();
  }
}
