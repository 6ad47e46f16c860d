package dev.kage.adapter.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.kage.adapter.elf.Section;
import dev.kage.adapter.elf.Symbol;
import dev.kage.adapter.program.Input;
import dev.kage.adapter.program.Plan;
import java.util.List;

/** The link's claims about an image, which the scanner then checks. */
final class Manifest {
  private static final int VERSION = 1;

  private final JsonArray gates = new JsonArray();
  private final JsonArray kernelGates = new JsonArray();
  private final JsonArray trampolines = new JsonArray();
  private final JsonArray kernelFunctions = new JsonArray();
  private final JsonArray trusted = new JsonArray();

  private Manifest() {}

  static Section of(List<Input> inputs, Split split, Plan plan, int label) {
    var manifest = new Manifest();
    for (Input input : inputs) {
      if (split.isTrusted(input)) {
        manifest.trusted.add(sizes(input, split.source(input)));
      }
      if (split.isTrusted(input) || split.isKernel(input)) {
        for (Symbol symbol : input.object().symbols) {
          if (symbol.type == Symbol.FUNC && input.live().contains(symbol.section)) {
            manifest.add(symbol, split.isKernel(input));
          }
        }
      }
    }
    var json = new JsonObject();
    json.addProperty("version", VERSION);
    json.addProperty("label", Integer.toUnsignedLong(label));
    json.add("gates", manifest.gates);
    json.add("kernelGates", manifest.kernelGates);
    json.add("trampolines", manifest.trampolines);
    json.add("kernelFunctions", manifest.kernelFunctions);
    json.add("trusted", manifest.trusted);
    json.add("plan", plan.json());
    return new Section(".kage.manifest", Section.PROGBITS, 0, 1, json.toString().getBytes(UTF_8));
  }

  private void add(Symbol function, boolean inKernel) {
    String section = function.section.name;
    if (inKernel) {
      kernelFunctions.add(function.name);
    } else if (section.startsWith(TrustedSections.TRAMPOLINE)) {
      trampolines.add(function.name);
    } else if (section.startsWith(TrustedSections.GATE) && function.binding != Symbol.LOCAL) {
      (section.startsWith(TrustedSections.KERNEL_GATE) ? kernelGates : gates).add(function.name);
    }
  }

  private static JsonObject sizes(Input input, String source) {
    int code = 0;
    int data = 0;
    for (Section section : input.live()) {
      code += section.isCode() ? section.size() : 0;
      data += section.has(Section.WRITE) ? section.size() : 0;
    }
    var json = new JsonObject();
    json.addProperty("source", source);
    json.addProperty("code", code);
    json.addProperty("data", data);
    return json;
  }
}
