package dev.kage.generator.plan;

import static dev.kage.generator.device.Range.alignDown;
import static dev.kage.generator.device.Range.alignUp;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Device;
import dev.kage.generator.plan.PlanRequest.Buffer;
import dev.kage.generator.plan.PlanRequest.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.LongStream;

/**
 * How much RAM the stacks and the protected data need. The figures follow the middleware's layout
 * (kage_layout.h), and the link checks the protected data against them.
 *
 * @param spareStacks bytes of the arena for tasks that the project's settings don't list
 */
public record Budget(PlanRequest request, Device device, long mainStack, long spareStacks) {
  /** The most that a gate's frames may take; the scanner checks it. */
  public static final int TRUSTED_STACK = 284;

  public static final int GUARD = 64;

  /**
   * A return slot lies at the shadow of the stack pointer, so one can be just above the arena's.
   */
  static final int ABOVE_SHADOW = 8;

  private static final int K = 1024;
  private static final int USUAL_SPARE_TASKS = 14;

  /** What the stock heap spends on a task beside its stack, headers included. */
  private static final int LEAST_CONTROL_BLOCK = 80;

  /** Stock firmware lets the main stack grow past its minimum, and often relies on that. */
  static Budget of(PlanRequest request, Device device, long scriptMainStack, long ramSize) {
    PlanRequest.Choices choices = request.choices();
    requireWithin("mainStack", choices.mainStack(), 512, 1 << 20);
    requireWithin("stackBudget", choices.stackBudget(), 0, 1 << 20);
    requireWithin("protectedData", choices.protectedData(), 0, 1 << 20);
    requireWithin("taskRegions", OptionalInt.of(choices.taskRegions()), 0, device.mpuRegions() - 5);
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

  /**
   * For want of RAM, ever smaller: the script's own minimum, unless that is far larger than any
   * that is used, and then what CubeMX reserves by default.
   */
  List<Budget> withSmallerMainStacks(long scriptMainStack) {
    long modest = alignUp(Math.max(K / 2, Math.min(scriptMainStack, 4 * K)), GUARD);
    return LongStream.of(modest, Math.min(modest, K))
        .distinct()
        .filter(bytes -> bytes < mainStack && request.choices().mainStack().isEmpty())
        .mapToObj(bytes -> new Budget(request, device, bytes, spareStacks))
        .toList();
  }

  /** Room for each task found in the sources to run once. The user's own figure outranks it. */
  long neededSpareStacks() {
    boolean chosen = request.choices().stackBudget().isPresent();
    return chosen ? spareStacks : inArena(request.rtos().foundTasks());
  }

  /** A loop may create more, and the stock kernel would have fitted them into its heap. */
  long wantedSpareStacks() {
    if (request.choices().stackBudget().isPresent()) {
      return spareStacks;
    }
    long usual = Math.max(8 * K, Math.min(alignUp(heapBytes() / 2, K), 20 * K));
    return neededSpareStacks() + (request.rtos().createsOtherTasks() ? usual : 2 * K);
  }

  /**
   * The bytes below each stack whose shadow holds a gate's frames. The guard is the top of them.
   */
  public long reserve() {
    return alignUp(56 + TRUSTED_STACK + (device.mayHaveFpu() ? 108 : 36), GUARD);
  }

  private long inArena(List<Task> tasks) {
    return tasks.stream().mapToLong(t -> alignUp(t.stackBytes(), GUARD) + reserve()).sum();
  }

  public long arena() {
    return reserve() + mainStack + inArena(tasks()) + spareStacks;
  }

  public int maxTasks() {
    long room = spareStacks / (reserve() + K / 2);
    int most = Math.min(Math.max(USUAL_SPARE_TASKS, request.rtos().foundTasks().size() + 4), 100);
    return request.choices().maxTasks().orElse(tasks().size() + (int) Math.min(room, most));
  }

  /** The kernel's heap, less the stacks and control blocks that it no longer holds. */
  public long heapBytes() {
    long heap = request.rtos().heapBytes();
    long rest = heap - onHeap(tasks());
    // A task that the sources create may never run, so those take half of the heap at most.
    long found = Math.min(onHeap(request.rtos().foundTasks()), Math.min(spareStacks, rest / 2));
    return Math.max(rest - alignDown(found, 8), Math.min(heap, K));
  }

  private static long onHeap(List<Task> tasks) {
    return tasks.stream()
        .filter(Task::dynamic)
        .mapToLong(t -> t.stackBytes() + LEAST_CONTROL_BLOCK)
        .sum();
  }

  /** The offered buffers that take no RAM, because they fit into the addresses of the shadow. */
  public List<Buffer> releasedBuffers() {
    List<Buffer> released = new ArrayList<>();
    long room = arena();
    for (Buffer buffer : request.rtos().stackBuffers()) {
      room -= alignUp(buffer.bytes(), GUARD);
      if (room >= 0) {
        released.add(buffer);
      }
    }
    return released;
  }

  /**
   * The shadow of the arena, then the data of the core, the kernel and the user's trusted files.
   */
  long protectedBytes() {
    long forEachTask = 168 + 8L * request.choices().taskRegions();
    return arena()
        + ABOVE_SHADOW
        + 400
        + 20L * request.rtos().priorities()
        + forEachTask * maxTasks()
        + (long) K * request.trust().userTrusted().size()
        + request.measured().protectedData()
        + request.choices().protectedData().orElse(0);
  }

  private List<Task> tasks() {
    return request.rtos().tasks();
  }
}
