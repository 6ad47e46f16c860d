package dev.kage.adapter.flow;

import dev.kage.adapter.flow.Node.Role;
import dev.kage.adapter.program.CallSites;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.Refusal;
import java.util.List;

/** Gives each call the place where an exception from it lands, as one more way on. */
final class LandingPads {
  private LandingPads() {}

  static void find(Listing listing, Program program) {
    for (CallSites sites : CallSites.of(program.owner(listing.section).object(), listing.section)) {
      int function = sites.function().offset();
      for (CallSites.Range range : sites.ranges()) {
        if (range.landing() != 0) {
          int start = function + range.start();
          link(listing, start, start + range.size(), function + range.landing());
        }
      }
    }
  }

  private static void link(Listing listing, int start, int end, int landing) {
    Node pad = listing.codeAt(landing);
    if (pad == null || listing.at(start) == null || listing.at(end) == null) {
      throw Refusal.unsupported(listing.section, start, "An exception table doesn't fit its code");
    }
    pad.isJumpTarget = true;
    for (Node node = listing.at(start); node.offset < end; node = listing.next(node)) {
      if (node.role == Role.CALL) {
        node.cases = List.of(pad);
      }
    }
  }
}
