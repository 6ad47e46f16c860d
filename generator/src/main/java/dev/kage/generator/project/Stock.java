package dev.kage.generator.project;

import java.nio.file.Path;
import java.util.List;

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
    List<Path> buildFiles) {}
