package dev.kage.workflow.build;

import dev.kage.generator.project.Compiler;
import java.util.Optional;

/**
 * Choices for one build, which leave the project's settings alone.
 *
 * @param level what follows {@code -O}
 * @param verbose whether each command is printed
 */
public record BuildOptions(
    Optional<Compiler> compiler, Optional<String> level, int jobs, boolean verbose) {

  boolean overrides() {
    return compiler.isPresent() || level.isPresent();
  }
}
