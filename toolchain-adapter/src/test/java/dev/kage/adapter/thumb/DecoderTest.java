package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.bit;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.adapter.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The decoder against objdump: length, registers, flags, addressing and branch targets. */
class DecoderTest {
  /** {@code -Dkage.hal='.*'} takes the whole HAL, which needs a minute to compile. */
  private static final String HAL = System.getProperty("kage.hal", ".*_(uart|dma|rcc)\\.c");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"libc.a", "libc_nano.a", "libm.a", "libgcc.a"})
  void agreesOnALibrary(String name) throws IOException {
    List<Disassembled> all = disassemble(Tools.library(name));
    // The unwinder saves coprocessors that no Cortex-M has.
    all.removeIf(d -> d.is("f(ld|st)miax|(ld|st)(f.|c2)") || d.operands().contains("d16"));
    assertAgrees(all, 10_000);
  }

  @Test
  void agreesOnTheHal() throws IOException {
    Path script = Path.of("../workflow/payload/packages.py").toAbsolutePath();
    String output = Tools.run("python3", script, Path.of("stm32l4-drivers"));
    Path drivers = Path.of(output.lines().reduce("", (first, last) -> last));
    Path hal = drivers.resolve("STM32L4xx_HAL_Driver");
    Path configuration = Path.of("../workflow/src/main/resources/dev/kage/workflow/create");
    List<Path> words = new ArrayList<>();
    for (Path include :
        List.of(
            configuration.resolve("b-l475e-iot01a/Core/Inc").toAbsolutePath(),
            hal.resolve("Inc"),
            drivers.resolve("CMSIS/Include"),
            drivers.resolve("CMSIS/Device/ST/STM32L4xx/Include"))) {
      words.add(Path.of("-I" + include));
    }
    try (Stream<Path> sources = Files.list(hal.resolve("Src"))) {
      sources.filter(source -> source.toString().matches(HAL)).forEach(words::add);
    }
    words.add(0, folder.resolve("hal.o"));
    Tools.run(
        Tools.GCC + Tools.CPU + " -O2 -DSTM32L475xx -r -nostdlib -o", words.toArray(Path[]::new));
    assertAgrees(disassemble(words.get(0)), 3_000);
  }

  /** Whatever the decoder accepts, it must read as objdump does. */
  @Test
  void agreesOnRandomEncodings() throws IOException {
    var random = new Random(1);
    var source = new StringBuilder();
    for (int i = 0; i < 60_000; i++) {
      int bits = i % 6 == 0 ? random.nextInt(0xe800) : random.nextInt(0x18000000) + 0xe8000000;
      Op op = Instruction.decode(bits, false).op();
      if (op != Op.Simple.UNDEFINED && !(op instanceof Op.IfThen)) {
        source.append(".inst 0x").append(Integer.toHexString(bits)).append("; ");
      }
    }
    List<Disassembled> all = disassemble(Tools.assemble(source.toString(), folder));
    // Unpredictable in Armv7-M, or given a meaning by later versions. The scanner refuses them.
    all.removeIf(
        d ->
            d.is("|undefined|hlt|crc.*|bxaut|m(rc|cr|rrc|crr)|rbit|rev.*|clz")
                || d.operands().contains("r15"));
    assertAgrees(all, 20_000);
  }

  /** With relocations, objdump would show a branch's symbol and not its encoding. */
  private List<Disassembled> disassemble(Path file) throws IOException {
    Path bare = folder.resolve("bare");
    Tools.run("arm-none-eabi-objcopy -g --remove-relocations=*", file, bare);
    return Disassembled.parse(Tools.run("arm-none-eabi-objdump -dz -M reg-names-raw", bare));
  }

  private static void assertAgrees(List<Disassembled> all, int atLeast) {
    assertTrue(all.size() > atLeast, "only " + all.size() + " instructions");
    Set<Long> seen = new HashSet<>();
    List<String> differences = new ArrayList<>();
    for (Disassembled d : all) {
      if (seen.add((long) d.bits() << 1 | (d.inItBlock() ? 1 : 0))) {
        String decoded = describe(Instruction.decode(d.bits(), d.inItBlock()));
        if (!decoded.equals(describe(d))) {
          differences.add(
              "%x %s %s: %s, not %s"
                  .formatted(d.bits(), d.mnemonic(), d.operands(), decoded, describe(d)));
        }
      }
    }
    assertEquals("", String.join("\n", differences));
  }

  private static String describe(Instruction instruction) {
    Op op = instruction.op();
    String detail = op == Op.Simple.UNDEFINED ? "undefined" : "";
    if (op instanceof Op.Memory memory) {
      detail = describe(memory);
    } else if (op instanceof Op.Branch branch) {
      detail = "b " + branch.offset();
    } else if (op instanceof Op.CompareBranch branch) {
      detail = "b " + branch.offset();
    } else if (op instanceof Op.Call call) {
      detail = "bl " + call.offset();
    }
    int writes = instruction.writes();
    return describe(instruction.reads() | writes, writes, (writes & FLAGS) != 0, detail);
  }

  private static String describe(Disassembled d) {
    String detail = d.isMemory() ? describe(d.memory()) : "";
    if (d.is("b|b(?!ic|fi|fc|lx)..|cbn?z")) {
      detail = "b " + d.distance();
    } else if (d.is("bl")) {
      detail = "bl " + d.distance();
    }
    return describe(d.registers(), d.written(), d.setsFlags(), detail);
  }

  private static String describe(int used, int written, boolean flags, String detail) {
    int core = bit(PC) - 1;
    return "uses %x, writes %x%s %s"
        .formatted(used & core, written & core, flags ? " and flags" : "", detail);
  }

  private static String describe(Op.Memory m) {
    return List.of(m.access(), m.store(), m.width(), Arrays.toString(m.registers())).toString()
        + List.of(m.base(), m.index(), m.shift(), m.offset(), m.writeback());
  }
}
