package dev.kage.generator.project;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the project's own build is made of, whichever tool runs it. The paths need not exist.
 *
 * @param defines as {@code NAME} or {@code NAME=VALUE}
 * @param buildFiles the files from which all this was read
 */
public record Stock(
    Path linkerScript,
    List<Path> sources,
    List<Path> includes,
    List<String> defines,
    List<Path> buildFiles) {

  /** The headers of a name in the include folders, in the order of the search. */
  Stream<Path> headers(String name) {
    return includes.stream().map(include -> include.resolve(name)).filter(Files::isRegularFile);
  }
}
