package dev.kage.workflow.tools;

import java.util.List;
import java.util.Locale;

/** A program that Kage runs but does not ship. */
public enum Tool {
  GCC(
      "assembles and links",
      "Install STM32CubeIDE, the Arm GNU Toolchain, or Debian's gcc-arm-none-eabi.",
      "arm-none-eabi-gcc"),
  CLANG(
      "compiles, unless a project chooses GCC",
      "Install LLVM 9 or later, ST Arm Clang, or Debian's clang-19.",
      "clang-19",
      "clang",
      "starm-clang"),
  PYTHON(
      "runs the scanner and downloads packages",
      "Install Python 3.9 or later, from python.org or as Debian's python3.",
      // On Windows, python3 is usually a stub that opens the Store.
      Toolbox.WINDOWS ? new String[] {"py", "python"} : new String[] {"python3", "python"}),
  QEMU(
      "runs an image without a board",
      "Install QEMU 9.1 or later. Debian 12 has it in bookworm-backports, as qemu-system-arm.",
      "qemu-system-arm"),
  GDB(
      "debugs an image in QEMU",
      "Install STM32CubeIDE, the Arm GNU Toolchain, or Debian's gdb-multiarch.",
      "arm-none-eabi-gdb",
      "gdb-multiarch"),
  CARGO(
      "downloads FreeRTOS for `kage new`",
      "Install Rust 1.82 or later or Debian's cargo-web, or let CubeMX download STM32CubeL4.",
      "cargo");

  public final String purpose;
  public final String remedy;
  final List<String> names;

  Tool(String purpose, String remedy, String... names) {
    this.purpose = purpose;
    this.remedy = remedy;
    this.names = List.of(names);
  }

  /** The environment variable that overrides the search. */
  public String variable() {
    return "KAGE_" + name();
  }

  /** The key in {@code Kage/local.properties}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
