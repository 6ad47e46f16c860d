package dev.kage.adapter.flow;

import static dev.kage.adapter.thumb.Registers.NONE;
import static dev.kage.adapter.thumb.Registers.PC;

import dev.kage.adapter.elf.Relocation;
import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.thumb.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the cases of the three ways in which compilers write a switch, each with its table right
 * after it: {@code tbb} and {@code tbh}; GCC's {@code ldr pc} from a table of addresses; and
 * clang's {@code mov pc} into a row of branches. Nothing says where a table ends, so it is read for
 * as long as its entries make sense.
 */
final class JumpTables {
  private final Listing listing;
  private final Program program;
  private final BitSet literals = new BitSet();
  private final Map<Integer, Relocation> relocations = new HashMap<>();

  private JumpTables(Listing listing, Program program) {
    this.listing = listing;
    this.program = program;
    for (Node node : listing.nodes) {
      if (Targets.literalOffset(node) >= 0) {
        literals.set(Targets.literalOffset(node));
      }
    }
    for (Relocation relocation : listing.section.relocations) {
      relocations.put(relocation.offset(), relocation);
    }
  }

  /** Runs before {@link Targets}, since it splits data. */
  static void find(Listing listing, Program program) {
    var tables = new JumpTables(listing, program);
    for (Node node : List.copyOf(listing.nodes)) {
      if (node.op() instanceof Op.Table table && table.base() == PC) {
        tables.offsets(node, table.width());
      } else if (node.op() instanceof Op.Memory m && m.transferred() == 1 << PC && !m.store()) {
        if (m.index() != NONE && m.shift() == 2) {
          tables.addresses(node);
        }
      } else if (node.op() instanceof Op.Indirect jump && !jump.link()) {
        tables.branches(node);
      }
    }
  }

  private void offsets(Node node, int width) {
    int start = node.offset + 4;
    Node data = listing.at(start);
    List<Node> cases = new ArrayList<>();
    int at = start;
    // clang can leave behind an unused adr of the table itself.
    int literal = literals.nextSetBit(start + 1);
    for (;
        data.isData() && at + width <= start + data.size && (literal < 0 || at < literal);
        at += width) {
      var bytes = listing.section.bytes();
      int entry = width == 1 ? bytes.get(at) & 0xff : bytes.getChar(at);
      Node target = entry * 2 < data.size ? null : listing.codeAt(start + entry * 2);
      if (target == null) {
        break;
      }
      cases.add(target);
    }
    if (!cases.isEmpty()) {
      dispatch(node, listing.splitTable(data, Math.min(at - start + 1 & ~1, data.size)), cases);
    }
  }

  private void addresses(Node node) {
    int start = node.offset + node.size + 3 & ~3;
    List<Node> cases = new ArrayList<>();
    for (int at = start;
        literals.get(at) == (at == start) && relocations.containsKey(at);
        at += 4) {
      Place place = program.codeTarget(listing.section, relocations.get(at));
      boolean here = place != null && place.section() == listing.section;
      Node target = here && listing.at(at).isData() ? listing.codeAt(place.offset()) : null;
      if (target == null) {
        break;
      }
      cases.add(target);
    }
    if (!cases.isEmpty()) {
      dispatch(node, listing.at(start), cases);
      node.displacement = start - node.target.offset;
    }
  }

  private void branches(Node node) {
    int start = node.offset + node.size + 3 & ~3;
    List<Node> cases = new ArrayList<>();
    for (int at = start; literals.get(start) && isWideJump(listing.at(at)); at += 4) {
      cases.add(listing.at(at));
    }
    if (!cases.isEmpty()) {
      dispatch(node, cases.get(0), cases);
    }
  }

  private static boolean isWideJump(Node node) {
    return node != null && node.size == 4 && node.op() instanceof Op.Branch;
  }

  private static void dispatch(Node node, Node table, List<Node> cases) {
    node.role = Role.DISPATCH;
    node.target = table;
    node.cases = cases;
    for (Node target : cases) {
      target.isJumpTarget = true;
    }
  }
}
