package dev.kage.generator.plan;

import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.ldscript.LinkerScript;
import dev.kage.generator.plan.PlanRequest.Buffer;
import dev.kage.generator.plan.mpu.Attributes;
import dev.kage.generator.plan.mpu.Table;
import java.util.List;
import java.util.Map;

/**
 * How one project is protected. Every generated file is rendered from this.
 *
 * @param roomForData what is left of each region of RAM for the project's variables
 * @param mpu the regions for data; the code's follows them, and the tasks' guard is the highest
 * @param untrustedRam the RAM that untrusted code, and a DMA on its behalf, may write
 * @param trustedInterrupts the numbers of the interrupts whose handlers are trusted
 */
public record Plan(
    PlanRequest request,
    Device device,
    LinkerScript script,
    Placement placement,
    Map<Range, Long> roomForData,
    Table mpu,
    Attributes codeAttributes,
    Mediation mediation,
    boolean ethernetIsolated,
    List<Range> flash,
    List<Range> untrustedRam,
    List<Integer> trustedInterrupts,
    List<String> warnings) {

  /**
   * Bytes of RAM.
   *
   * @param protectedData the core's and the kernel's data, and the rounding to the MPU's grid
   * @param released what the kernel's heap, static buffers and the linker script no longer hold for
   *     stacks
   */
  public record Cost(long stacks, long shadow, long protectedData, long released) {
    public long net() {
      return stacks + shadow + protectedData - released;
    }
  }

  public Cost cost() {
    long stacks = placement.arena().size();
    long released =
        request.rtos().heapBytes()
            - placement.budget().heapBytes()
            + placement.budget().releasedBuffers().stream().mapToLong(Buffer::bytes).sum()
            + script.value("_Min_Stack_Size").orElse(0);
    return new Cost(stacks, stacks, placement.protectedBlock().size() - stacks, released);
  }

  public Range mainRam() {
    return script.regionOf(script.holding(".bss"));
  }

  public int codeRegion() {
    return mpu.regions().size();
  }

  public int guardRegion() {
    return device.mpuRegions() - 1;
  }

  /** The script's regions, less the memory that Kage takes at any of its addresses. */
  public List<Range> scriptRegions() {
    return script.regions().stream().map(region -> placement.remainder(region, device)).toList();
  }
}
