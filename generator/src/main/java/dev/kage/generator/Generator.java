package dev.kage.generator;

import dev.kage.generator.change.Changes;
import dev.kage.generator.project.Build;
import dev.kage.generator.project.Compiler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** All that can be asked of the generator. It reads projects and never writes to one. */
public final class Generator {
  public Generator(Path tools, Compiler defaultCompiler) {}

  public Changes enable(Path project, Optional<Compiler> compiler) throws IOException {
    throw new UnsupportedOperationException();
  }

  public Changes sync(Path project) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static Changes disable(Path project) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static List<String> configurations(Path project) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static Build build(Path project, String configuration) throws IOException {
    throw new UnsupportedOperationException();
  }

  public static Optional<String> stale(Path project) throws IOException {
    throw new UnsupportedOperationException();
  }
}
