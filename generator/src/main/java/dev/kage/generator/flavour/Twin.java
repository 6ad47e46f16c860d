package dev.kage.generator.flavour;

import dev.kage.generator.flavour.Flavour.Protection;
import dev.kage.generator.project.Compiler;
import dev.kage.generator.project.Configuration;
import dev.kage.generator.project.EclipseProject;
import dev.kage.generator.project.Element;
import dev.kage.generator.project.Flags;
import dev.kage.generator.project.Language;
import dev.kage.generator.project.Options;
import dev.kage.generator.project.SourceTree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The protected copy of a stock configuration. It is derived anew at each sync, which is how it
 * follows the stock one. Its commands run in its build folder, one below the project's.
 */
record Twin(EclipseProject project, Configuration stock, Protection protection) {
  /** Ends every identifier of a twin. The number is "KAGE" in ASCII; CDT wants a number. */
  static final String MARK = ".1262569285";

  private static final String TOOLS = "../" + KageFolder.TOOLS;
  private static final String WRAPPER = "-wrapper " + TOOLS + "/kage-link";
  private static final String CLANG =
      TOOLS + "/kage-clang ${INPUTS} ${FLAGS} ${OUTPUT_FLAG} ${OUTPUT_PREFIX}${OUTPUT}";

  /** Through sh, so that it runs in a checkout that has lost the executable bit, and mends that. */
  private static final String SYNC = "sh " + TOOLS + "/kage sync --before-build ..";

  private static final String THEN = " && ";

  static boolean generated(Element cconfiguration) {
    return cconfiguration.get("id").endsWith(MARK);
  }

  /** Whether a configuration is a twin, or the user's copy of one. */
  static boolean protects(Configuration configuration) {
    return generated(configuration.element())
        || configuration.options().list("tool.c.linker.option.otherflags").contains(WRAPPER);
  }

  static Compiler compiler(Configuration configuration) {
    List<Element> tools = configuration.settings().all("tool");
    boolean clang = tools.stream().anyMatch(tool -> tool.get("commandLinePattern").equals(CLANG));
    return clang ? Compiler.CLANG : Compiler.GCC;
  }

  static String ownPreBuild(Configuration configuration) {
    return configuration.settings().get("prebuildStep").replace(SYNC + THEN, "").replace(SYNC, "");
  }

  Element element() throws IOException {
    Element settings = settings();
    Set<String> ids =
        settings.all().stream()
            .filter(element -> !element.get("id").equals(element.get("superClass")))
            .map(element -> element.get("id"))
            .collect(Collectors.toSet());
    return stock
        .element()
        .map(element -> element.tag().equals("configuration") ? settings : element)
        .map(element -> renamed(element, ids));
  }

  private Element settings() throws IOException {
    List<Element> children = new ArrayList<>();
    for (Element child : stock.settings().children()) {
      if (child.tag().equals("folderInfo") && child.get("resourcePath").isEmpty()) {
        Element root = root(child.map(this::protect));
        children.add(root);
        children.add(middlewareFolder(root, KageFolder.MIDDLEWARE, Middleware.FLAGS));
        List<String> flags = plus(Middleware.FLAGS, Middleware.TRUSTED_FLAGS);
        for (String folder : protection.middleware().trustedFolders()) {
          children.add(middlewareFolder(root, folder, flags));
        }
      } else if (!child.tag().equals("sourceEntries")) {
        children.add(child.map(this::protect));
      }
    }
    children.add(sourceEntries());
    String own = stock.settings().get("prebuildStep");
    return stock
        .settings()
        .with(children)
        .with("description", "Kage copies this from " + stock.name() + ": change settings there")
        .with("prebuildStep", own.isBlank() ? SYNC : SYNC + THEN + own);
  }

  /** Files and folders with settings of their own need these changes too. */
  private Element protect(Element element) {
    String kind = Options.kind(element);
    if (kind.endsWith(".option.includepaths") && !element.children().isEmpty()) {
      return element.with(ToolOptions.items(includes(Options.items(element))));
    }
    if (kind.matches("tool\\.(c|cpp)\\.compiler") && protection.compiler() == Compiler.CLANG) {
      return element.with("commandLinePattern", CLANG);
    }
    return element;
  }

  private List<String> includes(List<String> own) {
    return Stream.concat(
            protection.middleware().includes().stream().map(folder -> "../" + folder),
            own.stream().filter(folder -> !folder.replace('\\', '/').contains("/portable/GCC/")))
        .distinct()
        .toList();
  }

  private Element root(Element folderInfo) {
    ToolOptions root = new ToolOptions(folderInfo);
    Options options = stock.options();
    for (Language language : Language.values()) {
      String kind = Flags.tool(language) + ".option.includepaths";
      root = root.list(kind, "includePath", includes(options.list(kind)));
    }
    for (boolean cpp : List.of(false, true)) {
      String option = Flags.linker(cpp) + ".option.";
      List<String> flags =
          plus(options.list(option + "otherflags"), List.of("-Wl,--gc-sections", WRAPPER));
      root =
          root.text(option + "script", "${workspace_loc:/${ProjName}/" + KageFolder.SCRIPT + "}")
              .list(option + "otherflags", "stringList", flags);
    }
    return root.folderInfo().map(this::protect);
  }

  /** The middleware's assembly includes the same headers as its C. */
  private Element middlewareFolder(Element root, String folder, List<String> flags) {
    Options options = stock.options();
    String c = Flags.tool(Language.C) + ".option.";
    String assembler = Flags.tool(Language.ASSEMBLY) + ".option.";
    return ToolOptions.inheriting(root, folder)
        .list(c + "otherflags", "stringList", plus(options.list(c + "otherflags"), flags))
        .list(assembler + "includepaths", "includePath", includes(options.list(c + "includepaths")))
        .list(assembler + "definedsymbols", "definedSymbols", options.list(c + "definedsymbols"))
        .folderInfo()
        .map(this::protect);
  }

  private Element sourceEntries() throws IOException {
    List<String> left = new ArrayList<>(List.of(KageFolder.NAME));
    SourceTree.of(project, stock)
        .forEach(
            (resource, path) -> {
              if (protection.replaced().contains(path)) {
                left.add(resource);
              }
            });
    List<Element> entries = new ArrayList<>();
    for (Configuration.SourceFolder folder : stock.sourceFolders()) {
      Stream<String> added =
          left.stream()
              .filter(resource -> EclipseProject.contains(folder.resource(), resource))
              .map(
                  resource ->
                      resource.substring(folder.resource().length()).replaceFirst("^/", ""));
      entries.add(entry(folder.resource(), Stream.concat(folder.exclusions().stream(), added)));
    }
    entries.add(entry(KageFolder.MIDDLEWARE, Stream.empty()));
    return Element.of("sourceEntries", Map.of()).with(entries);
  }

  private static Element entry(String name, Stream<String> exclusions) {
    Element entry =
        Element.of(
            "entry",
            Map.of("flags", "VALUE_WORKSPACE_PATH|RESOLVED", "kind", "sourcePath", "name", name));
    String excluding = exclusions.distinct().sorted().collect(Collectors.joining("|"));
    return excluding.isEmpty() ? entry : entry.with("excluding", excluding);
  }

  /** Gives the copy its own name, build folder and identifiers. */
  private Element renamed(Element element, Set<String> ids) {
    String name = KageFolder.PREFIX + stock.name();
    if (element.get("id").equals(stock.settings().get("id")) && !element.get("name").isEmpty()) {
      element = element.with("name", name);
    }
    if (element.tag().equals("builder")) {
      element = element.with("buildPath", "${workspace_loc:/${ProjName}}/" + name);
    }
    for (String attribute : List.of("id", "superClass", "toolsToInvoke")) {
      if (!element.get(attribute).isEmpty()) {
        element =
            element.with(
                attribute,
                Stream.of(element.get(attribute).split(";"))
                    .map(id -> ids.contains(id) ? marked(id) : id)
                    .collect(Collectors.joining(";")));
      }
    }
    return element;
  }

  /** The root folder's identifier is its configuration's and a dot. */
  private static String marked(String id) {
    return id.endsWith(".") ? id.substring(0, id.length() - 1) + MARK + "." : id + MARK;
  }

  private static List<String> plus(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
