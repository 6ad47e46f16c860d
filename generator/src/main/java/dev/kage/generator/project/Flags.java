package dev.kage.generator.project;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Turns a configuration's options into the flags that CubeIDE passes to GCC. */
public record Flags(Options options, BuildVariables variables, String cpu) {

  public static String tool(Language language) {
    return switch (language) {
      case C -> "tool.c.compiler";
      case CPP -> "tool.cpp.compiler";
      case ASSEMBLY -> "tool.assembler";
    };
  }

  public static String linker(boolean cpp) {
    return cpp ? "tool.cpp.linker" : "tool.c.linker";
  }

  public List<String> compile(Language language) {
    String option = tool(language) + ".option.";
    List<String> flags = new ArrayList<>(List.of("-mcpu=" + cpu));
    if (language != Language.ASSEMBLY) {
      flags.addAll(standard(option, language == Language.C ? "gnu11" : "gnupp14"));
    }
    flags.add(
        "-" + options.choice(option + "debuglevel").filter(g -> g.matches("g\\d?")).orElse("g3"));
    defines(language).forEach(define -> flags.add("-D" + define));
    options.list(option + "undefinedsymbols").forEach(name -> flags.add("-U" + name));
    paths(option + "includepaths").forEach(folder -> flags.add("-I" + folder));
    paths(option + "includefiles").forEach(file -> flags.addAll(List.of("-include", file)));
    if (language == Language.ASSEMBLY) {
      flags.addAll(List.of("-x", "assembler-with-cpp"));
    } else {
      flags.add("-O" + options.choice(option + "optimization.level").orElse("o0").substring(1));
    }
    flags.addAll(Switches.of(options, tool(language), switchedOn(language)));
    flags.addAll(words(option + "otherflags"));
    flags.addAll(target(language == Language.CPP));
    return List.copyOf(flags);
  }

  /** All that follows the objects in the link command. */
  public List<String> link(boolean cpp, String script) {
    String option = linker(cpp) + ".option.";
    List<String> flags = new ArrayList<>(paths(option + "additionalobjs"));
    paths(option + "libraries").forEach(library -> flags.add("-l" + library));
    flags.addAll(List.of("-mcpu=" + cpu, "-T" + script));
    if (options.choice(option + "systemcalls").orElse("minimal").startsWith("minimal")) {
      flags.add("--specs=nosys.specs");
    }
    flags.add(variables.expand("-Wl,-Map=${BuildArtifactFileBaseName}.map"));
    flags.addAll(Switches.of(options, linker(cpp), List.of("-Wl,--gc-sections", "-static")));
    paths(option + "directories").forEach(folder -> flags.add("-L" + folder));
    flags.addAll(words(option + "otherflags"));
    flags.addAll(target(cpp));
    for (String function : List.of("printf", "scanf")) {
      if (options.text("option.nano" + function + "float").orElse("").equals("true")) {
        flags.addAll(List.of("-u", "_" + function + "_float"));
      }
    }
    flags.addAll(List.of("-Wl,--start-group", "-lc", "-lm"));
    flags.addAll(cpp ? List.of("-lstdc++", "-lsupc++") : List.of());
    flags.add("-Wl,--end-group");
    return List.copyOf(flags);
  }

  /** The IDE keeps the quotes of {@code NAME="text"}; users also protect them from a shell. */
  public List<String> defines(Language language) {
    return options.list(tool(language) + ".option.definedsymbols").stream()
        .map(variables::expand)
        .map(d -> d.matches("[\"'].*|.*(\\\\\"|'\").*") ? String.join(" ", ShellWords.split(d)) : d)
        .toList();
  }

  public List<String> paths(String kind) {
    return options.list(kind).stream().map(variables::path).filter(p -> !p.isEmpty()).toList();
  }

  /** Split before expansion, so that a space in a project's name stays inside its word. */
  private List<String> words(String kind) {
    return options.list(kind).stream()
        .flatMap(item -> ShellWords.split(item).stream())
        .flatMap(
            word ->
                word.matches("\\$\\{\\w+}")
                    ? ShellWords.split(variables.expand(word)).stream()
                    : Stream.of(variables.expand(word)))
        .toList();
  }

  private List<String> standard(String option, String fallback) {
    String name = options.choice(option + "languagestandard").orElse(fallback);
    if (name.contains("default")) {
      return List.of();
    }
    return List.of("-std=" + name.replace("isoc", "c").replace("pp", "++").replace('_', ':'));
  }

  private static List<String> switchedOn(Language language) {
    return switch (language) {
      case ASSEMBLY -> List.of();
      case C -> List.of("-ffunction-sections", "-fdata-sections", "-Wall");
      case CPP ->
          List.of(
              "-ffunction-sections",
              "-fdata-sections",
              "-fno-exceptions",
              "-fno-rtti",
              "-fno-use-cxa-atexit",
              "-Wall");
    };
  }

  private List<String> target(boolean cpp) {
    List<String> flags = new ArrayList<>();
    String library = options.choice("option.runtimelibrary_c").orElse("nano_c");
    if (cpp) {
      library = options.choice("option.runtimelibrary_cpp").orElse(library);
    }
    if (library.startsWith("nano")) {
      flags.add("--specs=nano.specs");
    }
    options
        .choice("option.fpu")
        .filter(u -> !u.startsWith("no"))
        .ifPresent(u -> flags.add("-mfpu=" + u));
    flags.add("-mfloat-abi=" + options.choice("option.floatabi").orElse("soft"));
    flags.add("-mthumb");
    return flags;
  }
}
