package dev.kage.adapter.harden;

import static dev.kage.adapter.thumb.Registers.LR;
import static dev.kage.adapter.thumb.Registers.bit;

import dev.kage.adapter.analysis.Liveness;
import dev.kage.adapter.analysis.RegisterLiveness;
import dev.kage.adapter.analysis.Unwindable;
import dev.kage.adapter.analysis.Values;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.flow.Flow;
import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Layout;
import dev.kage.adapter.layout.Patches;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Plan;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.References;
import dev.kage.adapter.program.Refusal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Works out the hardened form of every live code section of the untrusted objects. */
public final class Hardener {
  /** Where two passes patch the same side of one instruction, the earlier one's code runs first. */
  private static final List<Consumer<Subject>> PASSES =
      List.of(
          Admission::run,
          Returns::run,
          StackPointer::run,
          DynamicFrames::run,
          Stores::run,
          Switches::run,
          Subroutines::run,
          Calls::run,
          Departures::run,
          Unwinding::run,
          DeadEnds::run,
          Loops::run);

  /** If there are refusals, the layouts are incomplete. */
  public record Result(Map<Input, List<Layout>> layouts, List<Refusal> refusals) {}

  private Hardener() {}

  /** Leaves the objects' code as it is, so that a refusal can still be traced to its source. */
  public static Result harden(Program program, List<Input> untrusted, Plan plan, int label) {
    var references = new References(program);
    var result = new Result(new IdentityHashMap<>(), new ArrayList<>());
    List<Listing> listings = new ArrayList<>();
    for (Input input : untrusted) {
      result.layouts.put(input, new ArrayList<>());
      for (Section section : input.live()) {
        try {
          if (section.isCode()) {
            listings.add(Flow.of(section, program, references));
          }
        } catch (Refusal refusal) {
          result.refusals.add(refusal);
        }
      }
    }
    var registers = new RegisterLiveness(program, listings);
    Set<Section> unwound = Unwindable.find(program, listings);
    for (Listing listing : listings) {
      try {
        Liveness liveness = registers.of(listing);
        var values =
            new Values(listing, liveness, references.startUp(listing.section), plan::isMediated);
        liveness.add(
            new Liveness(listing, n -> Pops.keepsLink(values, n) ? bit(LR) : 0, Node::writes));
        var patches = new Patches(listing);
        List<Node> reachable = reachable(listing, values);
        var subject =
            new Subject(
                program,
                plan,
                label,
                listing,
                reachable,
                liveness,
                values,
                patches,
                unwound.contains(listing.section));
        PASSES.forEach(pass -> pass.accept(subject));
        result.layouts.get(program.owner(listing.section)).add(new Layout(patches));
      } catch (Refusal refusal) {
        result.refusals.add(refusal);
      }
    }
    return result;
  }

  private static List<Node> reachable(Listing listing, Values values) {
    List<Node> nodes = new ArrayList<>();
    for (Node node : listing.nodes) {
      if (values.before(node) != null) {
        nodes.add(node);
      }
    }
    return nodes;
  }
}
