package dev.kage.generator.project;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a source file is written in. */
public enum Language {
  C("c"),
  CPP("cpp", "cc", "cxx", "c++", "C"),
  ASSEMBLY("s", "S");

  private final List<String> extensions;

  Language(String... extensions) {
    this.extensions = List.of(extensions);
  }

  /** The language that a file's name implies, if it is a source file. */
  public static Optional<Language> of(String file) {
    String extension = file.substring(Math.max(0, file.lastIndexOf('.')));
    return Stream.of(values())
        .filter(language -> language.extensions.stream().anyMatch(e -> extension.equals("." + e)))
        .findFirst();
  }
}
