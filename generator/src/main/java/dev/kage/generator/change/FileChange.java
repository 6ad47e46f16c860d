package dev.kage.generator.change;

import java.nio.file.Path;

/** One change to a project. Paths are absolute. */
public sealed interface FileChange {
  Path path();

  /** Creates or replaces a file, and creates its folders. */
  record Write(Path path, byte[] content, boolean executable) implements FileChange {}

  /** Removes a file, or a folder with all that it holds. */
  record Delete(Path path) implements FileChange {}
}
