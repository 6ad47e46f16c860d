package dev.kage.generator.flavour;

import dev.kage.generator.project.EclipseProject;
import dev.kage.generator.project.FreeRtos;
import dev.kage.generator.project.Language;
import dev.kage.generator.project.ProjectFiles;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** The middleware and its sources.properties. Paths come out relative to a project's folder. */
public final class Middleware {
  public static final List<String> FLAGS =
      List.of("-ffunction-sections", "-fdata-sections", "-fno-common", "-fno-lto");

  /**
   * The trusted code's size and stack use must not depend on the project's settings. Variables that
   * share a section share a base register. The kernel reaches a list's end through two types.
   */
  public static final List<String> TRUSTED_FLAGS =
      List.of("-Os", "-DKAGE_SMALLEST", "-fno-data-sections", "-fno-strict-aliasing");

  private static final String FOLDER = "kage-middleware";
  private static final String MANIFEST = "sources.properties";

  private final Payload payload;
  private final Properties manifest = new Properties();

  public Middleware(Payload payload) throws IOException {
    this.payload = payload;
    manifest.load(new ByteArrayInputStream(payload.files().get(MANIFEST)));
  }

  /** The copy beside this class. Under OSGi, a resource's URL doesn't lead to a folder. */
  public static Middleware bundled() throws IOException {
    Path classes = file(Middleware.class.getProtectionDomain().getCodeSource().getLocation());
    if (Files.isDirectory(classes)) {
      return new Middleware(Payload.read(classes.resolve(FOLDER)));
    }
    try (FileSystem jar = FileSystems.newFileSystem(classes)) {
      return new Middleware(Payload.read(jar.getPath("/", FOLDER)));
    }
  }

  private static Path file(URL url) {
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException unescaped) { // as Eclipse leaves its URLs
      return new File(url.getPath()).toPath();
    }
  }

  public Payload payload() {
    return payload;
  }

  public List<String> sources() {
    return payload.files().keySet().stream()
        .filter(name -> Language.of(name).isPresent())
        .map(name -> KageFolder.MIDDLEWARE + "/" + name)
        .toList();
  }

  public List<String> trusted() {
    return sourcesIn("trusted");
  }

  public List<String> trustedFolders() {
    return paths("trusted");
  }

  public List<String> kernel() {
    return sourcesIn("kernel");
  }

  /** The include folders that every source of a Kage configuration gets, ahead of its own. */
  public List<String> includes() {
    return Stream.concat(Stream.of(KageFolder.NAME), paths("include").stream()).toList();
  }

  /** The kernel's sources that a Kage configuration leaves out. */
  public List<Path> replaced(FreeRtos kernel) {
    List<String> names = list("replaces");
    return kernel.sources().stream().filter(s -> names.contains(ProjectFiles.name(s))).toList();
  }

  private List<String> sourcesIn(String key) {
    List<String> places = paths(key);
    return sources().stream()
        .filter(source -> places.stream().anyMatch(place -> EclipseProject.contains(place, source)))
        .toList();
  }

  private List<String> paths(String key) {
    return list(key).stream().map(path -> KageFolder.MIDDLEWARE + "/" + path).toList();
  }

  private List<String> list(String key) {
    return List.of(manifest.getProperty(key).strip().split("\\s*,\\s*"));
  }
}
