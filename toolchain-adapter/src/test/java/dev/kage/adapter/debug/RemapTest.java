package dev.kage.adapter.debug;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.adapter.Tools;
import dev.kage.adapter.elf.ElfObject;
import dev.kage.adapter.elf.MalformedObjectException;
import dev.kage.adapter.layout.OffsetMap;
import dev.kage.adapter.layout.OffsetMap.FrameNote;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stretches compiled code, and has independent readers confirm that each address followed. */
class RemapTest {
  private static final Pattern ADDRESS = Pattern.compile("(?<=0x0{1,9}|\\b0)8[0-9a-f]{6}\\b");
  private static final Pattern EMPTY_RANGE = Pattern.compile("\\[(\\w+), \\1\\)");

  @TempDir Path folder;

  static List<String> commands() {
    List<String> commands = new ArrayList<>();
    for (String compiler : List.of(Tools.GCC, Tools.CLANG)) {
      for (int version = 2; version <= 5; version++) {
        String command = compiler + " -g3 -gdwarf-" + version;
        commands.add(command + " -O2 program.c");
        commands.add(command + " -Os -ffunction-sections program.c");
        commands.add(command + " assembly.s");
      }
      commands.add(compiler + " -g -O0 program.c");
      commands.add(compiler + " -g -gz -O1 program.c");
      commands.add(compiler + " -g -O2 -x c++ -fdebug-types-section program.c");
    }
    commands.add(Tools.GCC + " -g -O2 -gno-as-loc-support -fno-dwarf2-cfi-asm program.c");
    return commands;
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyAddressFollowsItsCode(String command) throws IOException {
    assertFollows(Tools.compile(command, folder));
  }

  static void assertFollows(Path object) throws IOException {
    Dump original = Dump.original(object);
    Dump stretched = Dump.stretched(object);
    OffsetMap map = new Stretch(original.functions(), List.of());
    assertFalse(original.places().isEmpty());
    assertIterableEquals(expectedPlaces(original.places(), map), stretched.places());
    assertIterableEquals(expectedFrames(original.frames(), map), stretched.frames());
  }

  @Test
  void notesOverrideTheUnwindRules() throws IOException {
    Path object = Tools.compile(Tools.GCC + " -g assembly.s", folder);
    var overPush = new FrameNote(4, 12, false, 4, -1);
    var borrowed = new FrameNote(100, 110, false, 8, -1);
    var popped = new FrameNote(250, 256, true, 0, -1);
    assertEquals(
        List.of(
            "pc=08000004..08000100",
            "08000004 r13+4 u u",
            "08000006 r13+12 c-8 c-4",
            "0800000c r13+8 c-8 c-4",
            "08000064 r13+16 c-8 c-4",
            "0800006e r13+8 c-8 c-4",
            "080000fa r13+0 u c-4",
            "pc=08000104..08000200",
            "08000106 r13+8 c-8 c-4"),
        Dump.stretched(object, overPush, borrowed, popped).frames());
  }

  @ParameterizedTest
  @ValueSource(strings = {"-gsplit-dwarf", "-gdwarf-4 -gsplit-dwarf", "-gdwarf64"})
  void namesTheOptionThatItCannotFollow(String options) throws IOException {
    ElfObject object = Tools.read(Tools.compile(Tools.GCC + " -g program.c " + options, folder));
    var refusal =
        assertThrows(
            MalformedObjectException.class,
            () -> DebugInfo.remap(object, Stretch.of(object, List.of())));
    String option = options.substring(options.lastIndexOf(" ") + 1);
    assertTrue(refusal.getMessage().endsWith("compile without " + option), refusal.getMessage());
  }

  private static List<String> expectedPlaces(List<String> lines, OffsetMap map) {
    List<String> expected = new ArrayList<>();
    boolean inCallSite = false;
    for (String line : lines) {
      inCallSite = line.contains("DW_TAG") ? line.contains("GNU_call_site") : inCallSite;
      boolean isEnd = inCallSite || line.matches(".*(high_pc|return_pc|end_sequence).*");
      IntUnaryOperator first = isEnd ? map::end : map::start;
      expected.add(moved(line, first, EMPTY_RANGE.matcher(line).find() ? first : map::end));
    }
    return expected;
  }

  private static List<String> expectedFrames(List<String> lines, OffsetMap map) {
    List<String> expected = new ArrayList<>();
    for (String line : lines) {
      expected.add(moved(line, line.startsWith("pc=") ? map::start : map::effect, map::end));
    }
    return expected;
  }

  /** Moves the addresses in a line. An odd one is a Thumb function's, or a call's last byte. */
  private static String moved(String line, IntUnaryOperator first, IntUnaryOperator later) {
    var result = new StringBuilder();
    Matcher matcher = ADDRESS.matcher(line);
    for (IntUnaryOperator move = first; matcher.find(); move = later) {
      int old = Integer.parseInt(matcher.group(), 16) - Dump.BASE;
      boolean lastByte = old % 2 == 1 && !line.contains("_pc");
      int now = lastByte ? Stretch.FACTOR * (old + 1) - 1 : move.applyAsInt(old & ~1) + old % 2;
      matcher.appendReplacement(result, Integer.toHexString(Dump.BASE + now));
    }
    return matcher.appendTail(result).toString();
  }
}
