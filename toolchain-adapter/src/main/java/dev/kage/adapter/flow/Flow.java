package dev.kage.adapter.flow;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.References;
import dev.kage.adapter.program.Refusal;
import dev.kage.adapter.thumb.Op;
import java.util.BitSet;

/**
 * Builds a section's flow graph. The unit is the section and not the function, because hand-written
 * code falls from one function into the next and branches into the middle of others.
 */
public final class Flow {
  private Flow() {}

  public static Listing of(Section section, Program program, References references) {
    BitSet entries = references.called(section);
    for (Symbol symbol : program.symbolsIn(section)) {
      if (symbol.type == Symbol.FUNC && symbol.offset() >= 0 && symbol.offset() < section.size()) {
        entries.set(symbol.offset());
      }
    }
    while (true) {
      Listing listing = new Listing(section, program.symbolsIn(section), entries);
      JumpTables.find(listing, program);
      Targets.resolve(listing, program);
      markTaken(listing, references.taken(section));
      ComputedGotos.find(listing);
      LandingPads.find(listing, program);
      FlowGraph.link(listing);
      BitSet functions = LocalCalls.resolve(listing);
      functions.andNot(entries);
      if (functions.isEmpty()) {
        checkEntries(listing, references.called(section));
        FlowGraph.link(listing);
        return listing;
      }
      entries.or(functions);
    }
  }

  private static void markTaken(Listing listing, BitSet taken) {
    for (Node node : listing.nodes) {
      if (node.op() instanceof Op.Address && !node.target.isData()) {
        taken.set(node.target.offset);
      }
    }
    for (Node node : listing.nodes) {
      if (node.role == Role.DISPATCH && !(node.op() instanceof Op.Table)) {
        for (Node target : node.cases) {
          taken.clear(target.offset);
        }
      }
    }
    for (int at = taken.nextSetBit(0); at >= 0; at = taken.nextSetBit(at + 1)) {
      Node node = listing.at(at);
      node.isAddressTaken |= node.offset == at && !node.isData() && node.role != Role.END;
    }
  }

  private static void checkEntries(Listing listing, BitSet called) {
    for (int at = called.nextSetBit(0); at >= 0; at = called.nextSetBit(at + 1)) {
      Node node = listing.at(at);
      if (node.role != Role.ENTRY && node.role != Role.END) {
        throw Refusal.unsupported(
            listing.section, at, "A call leads into data or the middle of an instruction");
      }
    }
  }
}
