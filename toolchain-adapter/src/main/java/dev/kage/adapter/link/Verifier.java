package dev.kage.adapter.link;

import java.io.IOException;
import java.nio.file.Path;

/** Judges a linked image before it gets its name. */
@FunctionalInterface
public interface Verifier {
  /** Writes its findings to the SARIF file, whatever the verdict. They call the image by name. */
  boolean accepts(Path image, Path name, Path sarif) throws IOException;
}
