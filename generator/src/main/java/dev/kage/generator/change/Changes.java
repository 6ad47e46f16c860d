package dev.kage.generator.change;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * What an operation would do to a project. Nothing is written until {@link #apply}.
 *
 * <p>A caller with its own way of writing files makes the changes in their order, which is such
 * that stopping after any of them harms nothing and the same operation then finishes the job.
 *
 * @param project the project's folder
 * @param files only what differs from the disk; empty if there is nothing to do
 * @param notes sentences for the user
 * @param buildFilesChange whether a build that has already read its configuration must start again
 */
public record Changes(
    Path project, List<FileChange> files, List<String> notes, boolean buildFilesChange) {

  /** Makes all of the changes, or none if one fails. */
  public void apply() throws IOException {
    new Transaction(project).commit(files);
  }
}
