package dev.kage.generator.plan;

import dev.kage.generator.Refusal;
import dev.kage.generator.device.Device;
import dev.kage.generator.device.Range;
import dev.kage.generator.ldscript.LinkerScript;
import dev.kage.generator.ldscript.LinkerScript.Section;
import dev.kage.generator.plan.mpu.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * How the project uses the chip's memory, as its linker script and its MPU regions show.
 *
 * @param code the script's region for code
 * @param mainRam the script's region for {@code .bss}
 * @param flash the chip's flash, and the region for code if that is external
 * @param pinned what the project expects at a fixed address, so that Kage can't take or move it
 */
record ProjectMemory(
    LinkerScript script, Range code, Range mainRam, List<Range> flash, List<Range> pinned) {
  static final List<Range> EXTERNAL =
      List.of(
          new Range("external memory", 0x60000000L, 0x20000000),
          new Range("external memory", 0x80000000L, 0x20000000),
          new Range("external SDRAM", 0xC0000000L, 0x20000000));

  private static final Range SYSTEM_MEMORY = new Range("system memory", 0x1FF00000L, 0x100000);

  static ProjectMemory of(PlanRequest request, Device device, LinkerScript script) {
    Range code = script.regionOf(script.holding(".text"));
    Range mainRam = script.regionOf(script.holding(".bss"));
    Section data = script.holding(".data");
    if (data.loadsAtExpression()) {
      throw script
          .source()
          .refusal(
              data.whole().start(),
              data.name() + " is loaded AT(...) an address that Kage's own sections may take.",
              "End the section with >RAM AT>FLASH, and take its load address with LOADADDR.");
    }
    if (device.ram().stream()
        .flatMap(bank -> device.views(bank.range()).stream())
        .noneMatch(bank -> bank.contains(mainRam.start()))) {
      throw new Refusal(
          "%s puts .bss at 0x%08X, where %s has no RAM of its own."
              .formatted(script.source().path(), mainRam.start(), device.name()),
          "Keep .bss in internal RAM, and give what belongs elsewhere a section of its own.");
    }
    return new ProjectMemory(
        script,
        code,
        mainRam,
        flash(request, device, script, code),
        pinned(request, script, mainRam));
  }

  private static List<Range> flash(
      PlanRequest request, Device device, LinkerScript script, Range code) {
    List<Range> flash = new ArrayList<>(device.flash());
    String where = "%s puts the code at 0x%08X".formatted(script.source().path(), code.start());
    if (isExternal(code)) {
      Risks.require(
          request,
          Risks.EXTERNAL_CODE,
          where + ", in external memory, which untrusted code can rewrite through its controller.",
          "Link the code into the chip's flash");
      flash.add(code);
    } else if (flash.stream().noneMatch(range -> range.contains(code.start()))) {
      throw new Refusal(
          where + ", which is not in the flash of " + device.name() + ".",
          "Use the script that links into flash, at 0x%08X or above."
              .formatted(flash.get(0).start()));
    }
    return flash;
  }

  private static List<Range> pinned(PlanRequest request, LinkerScript script, Range mainRam) {
    List<Range> pinned = new ArrayList<>();
    for (Section section : script.sections()) {
      section
          .fixedAddresses()
          .forEach(address -> pinned.add(new Range(section.name(), address, 1)));
    }
    // A section ahead of .data is often shared with a bootloader.
    script.sections().stream()
        .filter(section -> section.region().equals(mainRam.name()))
        .findFirst()
        .filter(first -> first != script.holding(".data") && first != script.holding(".bss"))
        .ifPresent(first -> pinned.add(new Range(first.name(), mainRam.start(), 1)));
    // A small region of the project's own marks buffers, where a large one sets a policy for all.
    for (PlanRequest.UserRegion region : request.userRegions()) {
      Region.ranges(region.base(), region.rasr()).stream()
          .filter(range -> range.size() <= Math.min(mainRam.size() / 2, 64 * 1024))
          .forEach(range -> pinned.add(range.named("MPU region " + region.number())));
    }
    return pinned;
  }

  /** A vector table that untrusted code could write would let it choose where to leave for. */
  void requireBootloader(PlanRequest request, long vectors) {
    if (!SYSTEM_MEMORY.contains(vectors) && flash.stream().noneMatch(f -> f.contains(vectors))) {
      throw new Refusal(
          "The setting bootloaders names 0x%08X, which is neither flash nor system memory."
              .formatted(vectors),
          "Give the address of the bootloader's vector table.");
    }
    if (!SYSTEM_MEMORY.contains(vectors) && vectors > code.start()) {
      Risks.require(
          request,
          Risks.NEW_IMAGE,
          "The setting bootloaders names 0x%08X, above the image, where untrusted code can program the flash."
              .formatted(vectors),
          "Leave for a bootloader below the image that checks what it starts");
    }
  }

  /**
   * The addresses that the sources name and a placement takes. Each is held to reach the end of its
   * bank, or the script's next region. The start of the main RAM is only ever a bound.
   */
  List<Long> namedAndTaken(Placement placement) {
    Budget budget = placement.budget();
    List<Range> taken = placement.taken(budget.device());
    return budget.request().rtos().namedAddresses().stream()
        .filter(address -> address != mainRam.start())
        .filter(address -> taken.stream().anyMatch(reach(address, budget.device())::overlaps))
        .toList();
  }

  private Range reach(long address, Device device) {
    LongStream bankEnds =
        device.ram().stream()
            .flatMap(bank -> device.views(bank.range()).stream())
            .filter(bank -> bank.contains(address))
            .mapToLong(Range::end);
    LongStream nextRegions =
        script.regions().stream().mapToLong(Range::start).filter(start -> start > address);
    long end = bankEnds.max().orElse(address + 1);
    return Range.between("", address, Math.min(end, nextRegions.min().orElse(end)));
  }

  /** What the script reserves for main and the handlers. */
  long mainStack() {
    return script.value("_Min_Stack_Size").orElse(1024);
  }

  /** The kernel's heap and the least that the C library's gets. */
  long heaps(Budget budget) {
    return budget.heapBytes() + script.value("_Min_Heap_Size").orElse(0);
  }

  /** What a placement and the heaps leave of a region for the project's variables. */
  long roomForData(Range region, Placement placement) {
    Budget budget = placement.budget();
    long taken = region.equals(mainRam) ? heaps(budget) : 0;
    return placement.remainder(region, budget.device()).size() - taken;
  }

  static boolean isExternal(Range range) {
    return EXTERNAL.stream().anyMatch(range::overlaps);
  }

  /** The script's regions that lie in RAM or external memory and hold a section. */
  List<Range> usedRam() {
    return script.regions().stream()
        .filter(
            region -> script.hasSectionsIn(region) && flash.stream().noneMatch(region::overlaps))
        .toList();
  }
}
