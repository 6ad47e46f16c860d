package dev.kage.adapter.analysis;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.program.Addends;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the code that can be on a stack while {@code longjmp} or an exception unwinds it. */
public final class Unwindable {
  private static final String UNWIND = "__kage_unwind";

  private Unwindable() {}

  /** Empty in most programs, which then pay nothing. */
  public static Set<Section> find(Program program, List<Listing> listings) {
    // The key null stands for every function that a pointer may lead to.
    Map<Section, List<Listing>> callers = new HashMap<>();
    var pending = new ArrayDeque<Listing>();
    for (Listing listing : listings) {
      for (Node node : listing.nodes) {
        if (node.relocation != null && Addends.isBranch(node.relocation)) {
          Symbol callee = program.definition(node.relocation.symbol());
          if (callee.name.equals(UNWIND)) {
            pending.add(listing);
          } else if (callee.section != null) {
            callers.computeIfAbsent(callee.section, s -> new ArrayList<>()).add(listing);
          }
        } else if (node.op() instanceof Op.Indirect jump && jump.register() != Registers.LR) {
          callers.computeIfAbsent(null, s -> new ArrayList<>()).add(listing);
        }
      }
    }
    Set<Section> found = new HashSet<>();
    while (!pending.isEmpty()) {
      Listing listing = pending.pop();
      if (found.add(listing.section)) {
        pending.addAll(callers.getOrDefault(listing.section, List.of()));
        if (callers.containsKey(null) && listing.nodes.stream().anyMatch(n -> n.isAddressTaken)) {
          pending.addAll(callers.remove(null));
        }
      }
    }
    return found;
  }
}
