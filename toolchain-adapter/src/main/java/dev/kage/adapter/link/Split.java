package dev.kage.adapter.link;

import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Plan;
import dev.kage.adapter.program.Refusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Which objects were compiled from the plan's trusted sources, and from its kernel sources. */
final class Split {
  private final Map<Input, String> trusted;
  private final Map<Input, String> kernel;

  Split(List<Input> inputs, Plan plan) {
    trusted = match(inputs, plan.trusted());
    kernel = match(inputs, plan.kernel());
  }

  boolean isTrusted(Input input) {
    return trusted.containsKey(input);
  }

  boolean isKernel(Input input) {
    return kernel.containsKey(input);
  }

  /** The source of a trusted object. */
  String source(Input input) {
    return trusted.get(input);
  }

  void trust(Input input, String source) {
    trusted.put(input, source);
  }

  /**
   * Each build system names an object after its source, but only some keep the source's folders. A
   * library's member is never trusted.
   */
  private static Map<Input, String> match(List<Input> inputs, List<String> sources) {
    Map<String, List<Input>> byStem = new HashMap<>();
    for (Input input : inputs) {
      if (input.member() == null) {
        byStem.computeIfAbsent(input.stem(), stem -> new ArrayList<>()).add(input);
      }
    }
    Map<Input, String> matches = new IdentityHashMap<>();
    for (String source : sources) {
      List<Input> best = new ArrayList<>(byStem.getOrDefault(Input.stem(source), List.of()));
      int most = best.stream().mapToInt(o -> sharedFolders(o.file(), source)).max().orElse(0);
      best.removeIf(object -> sharedFolders(object.file(), source) < most);
      if (best.size() > 1) {
        throw new Refusal(
            "ambiguous-source",
            null,
            "Both " + best.get(0).file() + " and " + best.get(1).file() + " could be " + source,
            "Give the two sources different names");
      }
      best.forEach(object -> matches.put(object, source));
    }
    return matches;
  }

  private static int sharedFolders(String object, String source) {
    String[] a = object.split("[/\\\\]");
    String[] b = source.split("[/\\\\]");
    int shared = 0;
    while (shared + 2 <= Math.min(a.length, b.length)
        && a[a.length - 2 - shared].equalsIgnoreCase(b[b.length - 2 - shared])) {
      shared++;
    }
    return shared;
  }
}
