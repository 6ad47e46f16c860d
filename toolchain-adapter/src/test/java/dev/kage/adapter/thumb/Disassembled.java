package dev.kage.adapter.thumb;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.PC;
import static dev.kage.adapter.thumb.Registers.SP;
import static dev.kage.adapter.thumb.Registers.bit;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What objdump says of one instruction, put in the decoder's terms. */
record Disassembled(int address, int bits, boolean inItBlock, String mnemonic, String operands) {
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^ *(\\p{XDigit}+):\t(\\p{XDigit}{4}) (\\p{XDigit}{4})? *\t(\\S*)\t?([^@\n]*)");
  private static final Pattern CORE = Pattern.compile("\\br(\\d+)\\b");
  private static final Pattern FLOATING = Pattern.compile("([sd])(\\d+)(?:-[sd](\\d+))?");
  private static final Pattern ADDRESS =
      Pattern.compile("\\[r(\\d+)(?:, #(-?\\d+)|, r(\\d+)(?:, lsl #(\\d))?)?](!)?(?:, #(-?\\d+))?");

  /** Parses the output of {@code objdump -d -M reg-names-raw}. */
  static List<Disassembled> parse(String dump) {
    List<Disassembled> all = new ArrayList<>();
    int conditional = 0;
    for (Matcher m = LINE.matcher(dump); m.find(); ) {
      String name = m.group(4).replaceFirst("\\..*", "");
      boolean inBlock = conditional-- > 0;
      if (inBlock) {
        name = name.replaceFirst("(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le|al)$", "");
      }
      conditional = name.matches("it[te]*") ? name.length() - 1 : conditional;
      int bits = Integer.parseUnsignedInt(m.group(2) + (m.group(3) == null ? "" : m.group(3)), 16);
      String operands = m.group(5).replaceFirst(" <.*", "").strip();
      operands = operands.replace("pc", "r15").replace("lr", "r14").replaceAll("\\bsp\\b", "r13");
      if (!m.group(4).startsWith(".")) {
        all.add(new Disassembled(Integer.parseInt(m.group(1), 16), bits, inBlock, name, operands));
      }
    }
    return all;
  }

  boolean is(String pattern) {
    return mnemonic.matches(pattern);
  }

  boolean setsFlags() {
    return is("cmp|cmn|tst|teq")
        || is("[^v].*s") && !is("mls|mrs|smmls|b(cs|vs|ls)")
        || operands.startsWith("APSR_nzcv")
        || is("msr") && operands.startsWith("CPSR_f");
  }

  /** The core registers that it names or implies, but for a branch's PC. */
  int registers() {
    int mask = is("v?push|v?pop") ? bit(SP) : is("blx?") ? bit(LR) : 0;
    mask |= is("bkpt") ? Registers.mask(0, 1) : 0; // semihosting
    return mask | Registers.mask(numbers(operands));
  }

  /** The core registers that it writes. */
  int written() {
    int[] named = numbers(operands);
    if (isMemory()) {
      Op.Memory m = memory();
      int status = is("strex.?") ? bit(named[0]) : 0;
      return status | (m.store() ? 0 : m.transferred()) | (m.writeback() != 0 ? bit(m.base()) : 0);
    }
    if (is("[su]m(ul|la)l.*|umaal|smlsld.?") || is("vmov") && operands.matches("r\\d+, r.*")) {
      return Registers.mask(named[0], named[1]);
    }
    boolean none = is("cmp|cmn|tst|teq|cbn?z|bl?x|tb[bh]|pl[di]") || !operands.startsWith("r");
    return is("blx?") ? bit(LR) : none ? 0 : bit(named[0]) & ~bit(PC);
  }

  int distance() {
    return (int) Long.parseLong(operands.replaceFirst(".* ", "").replace("0x", ""), 16)
        - address
        - 4;
  }

  boolean isMemory() {
    return is("v?(ldr|str|ldm|stm|push|pop).*");
  }

  Op.Memory memory() {
    boolean store = is("v?(st|push).*");
    Op.Access access =
        is("v.*")
            ? Op.Access.FLOATING
            : is("...ex.?")
                ? Op.Access.EXCLUSIVE
                : is(".*t") ? Op.Access.UNPRIVILEGED : Op.Access.PLAIN;
    int width = is("(ld|st)r.*bt?") ? 1 : is("(ld|st)r.*ht?") ? 2 : 4;
    Matcher at = ADDRESS.matcher(operands);
    if (!at.find()) {
      int[] list = transferred(operands.substring(operands.indexOf('{')));
      boolean stack = is("v?push|v?pop");
      int step = (is("v?push|.*db") ? -4 : 4) * list.length;
      int base = stack ? SP : numbers(operands)[0];
      int writeback = stack || operands.contains("!") ? step : 0;
      return new Op.Memory(
          access, store, 4, list, base, Registers.NONE, 0, Math.min(step, 0), writeback);
    }
    int[] list = transferred(operands.substring(is("strex.?") ? 3 : 0, at.start()));
    int offset = number(at, 2, 0);
    int writeback = at.group(5) != null ? offset : number(at, 6, 0);
    int index = number(at, 3, Registers.NONE);
    return new Op.Memory(
        access, store, width, list, number(at, 1, 0), index, number(at, 4, 0), offset, writeback);
  }

  private int[] transferred(String text) {
    Matcher m = FLOATING.matcher(text);
    if (!is("v.*") || !m.find()) {
      return numbers(text);
    }
    int words = m.group(1).equals("d") ? 2 : 1;
    int first = number(m, 2, 0);
    return IntStream.range(first * words, (number(m, 3, first) + 1) * words).toArray();
  }

  private static int[] numbers(String text) {
    return CORE.matcher(text).results().mapToInt(m -> number(m, 1, 0)).toArray();
  }

  private static int number(MatchResult match, int group, int absent) {
    return match.group(group) == null ? absent : Integer.parseInt(match.group(group));
  }
}
