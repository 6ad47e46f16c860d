package dev.kage.adapter.analysis;

import static dev.kage.adapter.thumb.Registers.FLAGS;
import static dev.kage.adapter.thumb.Registers.IP;
import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.thumb.Op;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/**
 * Register liveness over the whole program. The ABI is no safe guide: GCC keeps values in r0 to r3
 * across calls to functions that it knows, libgcc returns results in the flags, and nested
 * functions take an argument in ip. So r0 to r11 count as live at every call and return, and ip and
 * the flags are followed from section to section.
 */
public final class RegisterLiveness {
  private static final int R0_TO_R11 = 0x0fff;
  private static final int FOLLOWED = bit(IP) | FLAGS;

  /** What is known of one section. */
  private static final class Summary {
    final Listing listing;
    final Set<Summary> callers = new LinkedHashSet<>();
    Liveness liveness;
    int atEntries;
    int atReturns;

    Summary(Listing listing) {
      this.listing = listing;
    }
  }

  private final Program program;
  private final Map<Section, Summary> summaries = new HashMap<>();
  private final Set<Summary> pending = new LinkedHashSet<>();

  public RegisterLiveness(Program program, Collection<Listing> listings) {
    this.program = program;
    for (Listing listing : listings) {
      Summary summary = new Summary(listing);
      summaries.put(listing.section, summary);
      pending.add(summary);
    }
    while (!pending.isEmpty()) {
      Summary summary = pending.iterator().next();
      pending.remove(summary);
      update(summary);
    }
  }

  public Liveness of(Listing listing) {
    return summaries.get(listing.section).liveness;
  }

  private void update(Summary summary) {
    summary.liveness = new Liveness(summary.listing, n -> reads(summary, n), this::writes);
    for (Node node : summary.listing.nodes) {
      Summary callee = callee(summary, node);
      if (callee != null) {
        callee.callers.add(summary);
        int after = node.role == Role.CALL ? summary.liveness.after(node) : summary.atReturns;
        int needed = after & (isPrivate(node) ? FOLLOWED : FLAGS);
        if ((needed & ~callee.atReturns) != 0) {
          callee.atReturns |= needed;
          pending.add(callee);
        }
      } else if (node.role == Role.ENTRY
          && (summary.liveness.before(node) & FOLLOWED & ~summary.atEntries) != 0) {
        summary.atEntries |= summary.liveness.before(node) & FOLLOWED;
        pending.addAll(summary.callers);
        pending.add(summary);
      }
    }
  }

  private int reads(Summary summary, Node node) {
    Summary callee = callee(summary, node);
    int arguments = R0_TO_R11 | (callee != null && isPrivate(node) ? callee.atEntries : 0);
    return node.reads()
        | switch (node.role) {
          case CALL -> arguments;
          case TAIL_CALL, COMPUTED_GOTO -> arguments | bit(LR);
          case EXIT ->
              (R0_TO_R11 | summary.atReturns | (pops(node) ? 0 : bit(LR))) & ~node.writes();
          default -> 0;
        };
  }

  private static boolean pops(Node node) {
    return node.op() instanceof Op.Memory m && m.writeback() > 0;
  }

  private int writes(Node node) {
    return node.writes() | (node.role == Role.CALL ? FOLLOWED : 0);
  }

  private Summary callee(Summary caller, Node node) {
    if (node.role != Role.CALL && node.role != Role.TAIL_CALL) {
      return null;
    }
    if (node.relocation == null) {
      return node.target == null ? null : caller;
    }
    return summaries.get(program.definition(node.relocation.symbol()).section);
  }

  /** On the way to a global symbol, the ABI lets a linker's veneer change ip and the flags. */
  private static boolean isPrivate(Node call) {
    return call.relocation == null || call.relocation.symbol().binding == Symbol.LOCAL;
  }
}
