package dev.kage.workflow.report;

import dev.kage.generator.render.Templates;
import java.util.List;
import java.util.Map;

/**
 * What there is to know about one protected image. Sizes are in bytes.
 *
 * @param mpu each region for data, in words, lowest first; the code's and the guard's follow them
 * @param sizes of this image, then of its stock twin if that has been built
 * @param bootloaders the vector tables that the firmware may leave for
 * @param findings the scanner's errors and warnings, suppressed ones included
 */
public record Report(
    String image,
    String device,
    List<Memory> memories,
    List<String> mpu,
    List<Stack> stacks,
    List<Trusted> trusted,
    RamCost ramCost,
    List<Size> sizes,
    Gadgets gadgets,
    List<Finding> findings,
    List<String> acceptedRisks,
    List<Long> bootloaders) {

  /** A bank of flash or RAM, and what the image puts there, lowest first. */
  public record Memory(String name, long start, long size, List<Area> areas) {
    public long used() {
      return areas.stream().mapToLong(Area::size).sum();
    }
  }

  /** A section of the image, or flash's copy of one. */
  public record Area(String name, long start, long size, Kind kind) {}

  public enum Kind {
    TRUSTED_CODE,
    HARDENED_CODE,
    CONSTANTS,
    PADDING,
    PROTECTED_DATA,
    SHADOW_STACKS,
    STACKS,
    UNTRUSTED_DATA
  }

  /**
   * @param size 0 for a handler, which runs on the main stack
   * @param leftOut what the depth doesn't count; it is a bound if there is nothing
   */
  public record Stack(
      String name, long depth, Long size, List<String> leftOut, List<String> chain) {
    public Stack {
      size = size == null ? 0 : size;
    }
  }

  public record Trusted(String source, long code, long data) {}

  /**
   * @param released what the kernel's heap and the linker script no longer hold for stacks
   */
  public record RamCost(long stacks, long shadow, long protectedData, long released) {
    public long net() {
      return stacks + shadow + protectedData - released;
    }
  }

  public record Size(String configuration, long code, long flash, long ram) {}

  public record Gadgets(
      int found, int reachable, int privilegedStore, int stitchable, int shadowReturns) {}

  /**
   * @param file null, as is the line, if there is no source
   * @param suppressed the user's reason, or null
   */
  public record Finding(
      String rule,
      String severity,
      String message,
      String remedy,
      String file,
      Integer line,
      String suppressed) {}

  /** One page, which needs no other file. FreeMarker escapes each value in an .ftlh template. */
  public String html() {
    return Templates.render("report.ftlh", Map.of("report", this));
  }

  public long errors() {
    return findings.stream().filter(finding -> finding.severity().equals("error")).count();
  }
}
