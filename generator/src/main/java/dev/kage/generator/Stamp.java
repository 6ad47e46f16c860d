package dev.kage.generator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.change.Edits;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.project.ProjectFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.zip.CRC32;

/**
 * Kage/stamp.txt: a checksum of each file that the last sync read or wrote. It spares a sync with
 * nothing to do the planning, and lets the link check a project without parsing it. It detects
 * changes, not tampering. Line ends don't count, so it holds in a checkout on another system.
 */
record Stamp(Path project, List<String> lines) {
  private static final String TICKED = "# ticked in CubeMX";
  private static final String ABSENT = "--------";

  static Stamp read(Path project) throws IOException {
    Path file = KageFolder.of(project).stamp();
    return new Stamp(
        project, Files.exists(file) ? ProjectFiles.text(file).lines().toList() : List.of());
  }

  /** Adds the stamp as the last change, so that it vouches only for a finished sync. */
  static void write(Survey survey, Collection<Path> files, Edits edits) throws IOException {
    Path project = survey.project().folder();
    StringBuilder text = new StringBuilder(survey.tick().isPresent() ? TICKED + "\n" : "");
    text.append(kernelLine(survey)).append('\n');
    for (String name :
        new TreeSet<>(files.stream().map(f -> ProjectFiles.relative(project, f)).toList())) {
      Path file = project.resolve(name).normalize();
      Optional<byte[]> planned = edits.content(file);
      text.append(planned.isPresent() ? checksum(planned.get()) : checksum(file));
      text.append(' ').append(name).append('\n');
    }
    edits.write(KageFolder.of(project).stamp(), text.toString());
  }

  /** Whether Kage followed a tick, in which case an untick turns it off. */
  boolean ticked() {
    return lines.contains(TICKED);
  }

  /** Whether a sync would come out as the last one did. */
  boolean matches(Survey survey) throws IOException {
    return lines.contains(kernelLine(survey)) && changed().isEmpty();
  }

  /** The first file that is not as the last sync left it. */
  Optional<String> changed() throws IOException {
    if (lines.isEmpty()) {
      return Optional.of(ProjectFiles.relative(project, KageFolder.of(project).stamp()));
    }
    for (String line : lines) {
      String name = line.substring(line.indexOf(' ') + 1);
      if (!line.startsWith("#")
          && !line.startsWith(checksum(ProjectFiles.resolve(project, name)))) {
        return Optional.of(name);
      }
    }
    return Optional.empty();
  }

  /** Covers what is learnt from the sources, which are too many to list. */
  private static String kernelLine(Survey survey) {
    List<String> sources =
        survey.kernel().sources().stream().map(survey.project()::relative).toList();
    return "# kernel " + checksum((survey.kernel().rtos() + " " + sources).getBytes(UTF_8));
  }

  private static String checksum(Path file) throws IOException {
    return Files.isRegularFile(file) ? checksum(ProjectFiles.bytes(file)) : ABSENT;
  }

  private static String checksum(byte[] content) {
    byte[] kept = new byte[content.length];
    int length = 0;
    for (byte b : content) {
      if (b != '\r') {
        kept[length++] = b;
      }
    }
    CRC32 crc = new CRC32();
    crc.update(kept, 0, length);
    return HexFormat.of().toHexDigits((int) crc.getValue());
  }
}
