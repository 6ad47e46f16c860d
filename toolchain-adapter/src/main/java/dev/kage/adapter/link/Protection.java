package dev.kage.adapter.link;

import dev.kage.adapter.elf.MalformedObjectException;
import dev.kage.adapter.harden.Hardener;
import dev.kage.adapter.layout.Rewriter;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Plan;
import dev.kage.adapter.program.Program;
import dev.kage.adapter.program.Refusal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The objects of a link, made ready for a protected image.
 *
 * @param errors if there are any, the objects are of no use
 */
record Protection(List<Input> inputs, int label, List<Diagnostic> errors) {
  static Protection apply(Resolution resolution, Map<String, String> aliases, Plan plan)
      throws IOException {
    List<Input> inputs = new ArrayList<>(resolution.inputs);
    Fragments.join(inputs);
    var split = new Split(inputs, plan);
    inputs.addAll(Clones.make(new Program(inputs, aliases), resolution, split));
    inputs.stream().filter(split::isTrusted).forEach(TrustedSections::rename);

    var stubs = new Stubs(inputs.get(0).object().flags);
    List<Refusal> refusals = Boundary.check(new Program(inputs, aliases), split, stubs);
    inputs.add(stubs.input);

    var program = new Program(inputs, aliases);
    List<Input> untrusted = inputs.stream().filter(input -> !split.isTrusted(input)).toList();
    int label = Label.choose(inputs);
    Hardener.Result hardened = Hardener.harden(program, untrusted, plan, label);
    refusals.addAll(hardened.refusals());
    if (!refusals.isEmpty()) {
      return new Protection(
          inputs, label, refusals.stream().map(r -> Diagnostic.of(r, program)).distinct().toList());
    }

    for (Input input : untrusted) {
      try {
        Rewriter.apply(input.object(), hardened.layouts().get(input));
      } catch (MalformedObjectException e) {
        throw Refusal.badInput(input.name(), e.getMessage());
      }
    }
    stubs.input.object().add(Manifest.of(inputs, split, plan, label));
    return new Protection(inputs, label, List.of());
  }
}
