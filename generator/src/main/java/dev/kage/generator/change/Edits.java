package dev.kage.generator.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.kage.generator.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Collects what files should hold, and keeps as changes only what differs from the disk. */
public final class Edits {
  private final Path project;
  private final Map<Path, byte[]> contents = new HashMap<>();
  private final List<FileChange> changes = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private boolean buildFilesChange;

  public Edits(Path project) {
    this.project = project;
  }

  public void write(Path path, String text) throws IOException {
    write(path, text.getBytes(UTF_8), false);
  }

  public void write(Path path, byte[] content, boolean executable) throws IOException {
    contents.put(path, content);
    boolean exists = Files.exists(path);
    if (exists
        && Arrays.equals(Files.readAllBytes(path), content)
        && (!executable || Files.isExecutable(path))) {
      return;
    }
    if (exists && !Files.isWritable(path)) {
      throw new Refusal(path + " is read-only, and Kage must change it.", "Make it writable.");
    }
    changes.add(new FileChange.Write(path, content, executable));
  }

  public void delete(Path path) {
    if (Files.exists(path, NOFOLLOW_LINKS)) {
      changes.add(new FileChange.Delete(path));
    }
  }

  public void note(String sentence) {
    notes.add(sentence);
  }

  /** See {@link Changes#buildFilesChange}. */
  public void restartBuilds() {
    buildFilesChange = true;
  }

  /** What a file will hold, if it has been given a content here. */
  public Optional<byte[]> content(Path path) {
    return Optional.ofNullable(contents.get(path));
  }

  public List<Path> written() {
    return List.copyOf(contents.keySet());
  }

  public Changes changes() {
    return new Changes(project, List.copyOf(changes), List.copyOf(notes), buildFilesChange);
  }
}
