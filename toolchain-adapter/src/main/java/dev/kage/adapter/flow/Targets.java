package dev.kage.adapter.flow;

import static dev.kage.adapter.thumb.Registers.PC;

import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.Place;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.thumb.Op;
import dev.kage.adapter.thumb.Registers;

/** Gives each instruction its role, and finds what it refers to by its distance from PC. */
final class Targets {
  private final Listing listing;
  private final Program program;

  private Targets(Listing listing, Program program) {
    this.listing = listing;
    this.program = program;
  }

  static void resolve(Listing listing, Program program) {
    var targets = new Targets(listing, program);
    for (Node node : listing.nodes) {
      if (node.role == Role.PLAIN) {
        targets.resolve(node);
      }
    }
  }

  /** The offset that a literal load or {@code adr} names, or -1 for any other instruction. */
  static int literalOffset(Node node) {
    int pc = node.offset + 4 & ~3;
    if (node.op() instanceof Op.Address address) {
      return pc + address.offset();
    }
    return node.op() instanceof Op.Memory m && m.base() == PC ? pc + m.offset() : -1;
  }

  private void resolve(Node node) {
    Op op = node.op();
    if (op instanceof Op.Branch branch) {
      direct(node, branch.offset(), Role.JUMP, Role.TAIL_CALL);
    } else if (op instanceof Op.CompareBranch branch) {
      direct(node, branch.offset(), Role.JUMP, Role.TAIL_CALL);
    } else if (op instanceof Op.Call call) {
      direct(node, call.offset(), Role.LOCAL_CALL, Role.CALL);
    } else if (op instanceof Op.Indirect indirect) {
      node.role = indirect.link() ? Role.CALL : Role.EXIT;
    } else if (op instanceof Op.Table || Registers.has(node.writes(), PC)) {
      node.role = Role.EXIT;
    }
    if (op instanceof Op.Address || op instanceof Op.Memory m && m.base() == PC) {
      literal(node, literalOffset(node));
    }
  }

  private void direct(Node node, int distance, Role inside, Role outside) {
    if (node.relocation != null) {
      node.role = outside;
      Place place = program.codeTarget(listing.section, node.relocation);
      if (place != null && place.section() == listing.section) {
        node.target = listing.codeAt(place.offset());
      }
      return;
    }
    node.target = listing.codeAt(node.offset + 4 + distance);
    if (node.target == null) {
      throw listing.unsupported(node, "A branch leads into data or the middle of an instruction");
    }
    node.role = inside == Role.LOCAL_CALL && node.target.role == Role.ENTRY ? Role.CALL : inside;
    node.target.isJumpTarget = true;
  }

  private void literal(Node node, int offset) {
    Node target = listing.at(offset);
    boolean isLoad = node.op() instanceof Op.Memory;
    if (target != null && !target.isData() && !isLoad) {
      target = listing.codeAt(offset & ~1);
    }
    if (target == null
        || node.op() instanceof Op.Memory m
            && (!target.isData() || m.store() || offset + m.size() > target.offset + target.size)) {
      throw listing.unsupported(node, "An instruction reads its own code, or outside its section");
    }
    node.target = target;
    node.displacement = offset - target.offset;
  }
}
