package dev.kage.generator.change;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * Changes files so that neither an error nor a kill damages one.
 *
 * <p>All new content is first written to a hidden folder, so a full disk stops the work before the
 * project is touched. From there each change is one rename. An error undoes the renames made so
 * far; a kill leaves each file either old or new, and the next transaction clears the folder.
 */
final class Transaction {
  private final Path staging;
  private final Deque<Step> undo = new ArrayDeque<>();

  private interface Step {
    void run() throws IOException;
  }

  Transaction(Path project) {
    staging = project.resolve(".kage-staging");
  }

  void commit(List<FileChange> changes) throws IOException {
    erase(staging);
    if (changes.isEmpty()) {
      return;
    }
    Files.createDirectory(staging);
    try {
      for (int i = 0; i < changes.size(); i++) {
        if (changes.get(i) instanceof FileChange.Write write) {
          stage(write, staging.resolve(i + ".new"), staging.resolve(i + ".old"));
        }
      }
      for (int i = 0; i < changes.size(); i++) {
        make(changes.get(i), staging.resolve(i + ".new"), staging.resolve(i + ".old"));
      }
    } catch (IOException failure) {
      while (!undo.isEmpty()) {
        undo.pop().run();
      }
      throw failure;
    } finally {
      erase(staging);
    }
  }

  private static void stage(FileChange.Write write, Path fresh, Path old) throws IOException {
    boolean replaces = Files.isRegularFile(write.path());
    if (replaces) {
      Files.copy(write.path(), old, COPY_ATTRIBUTES);
      Files.copy(write.path(), fresh, COPY_ATTRIBUTES); // for its permissions
    }
    Files.write(fresh, write.content());
    if (write.executable()) {
      fresh.toFile().setExecutable(true, false);
    }
    if (replaces) {
      // Otherwise a power cut soon after the rename can leave an empty file.
      try (FileChannel channel = FileChannel.open(fresh, StandardOpenOption.WRITE)) {
        channel.force(true);
      }
    }
  }

  private void make(FileChange change, Path fresh, Path old) throws IOException {
    Path path = change.path();
    if (change instanceof FileChange.Delete) {
      Files.move(path, old, ATOMIC_MOVE);
      undo.push(() -> Files.move(old, path, ATOMIC_MOVE));
    } else if (Files.exists(old)) {
      Path target = path.toRealPath(); // a symbolic link stays one
      Files.move(fresh, target, ATOMIC_MOVE);
      undo.push(() -> Files.move(old, target, ATOMIC_MOVE));
    } else {
      createFolder(path.getParent());
      Files.move(fresh, path, ATOMIC_MOVE);
      undo.push(() -> Files.delete(path));
    }
  }

  private void createFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      createFolder(folder.getParent());
      Files.createDirectory(folder);
      undo.push(() -> Files.delete(folder));
    }
  }

  private static void erase(Path tree) throws IOException {
    if (Files.exists(tree, NOFOLLOW_LINKS)) {
      try (Stream<Path> paths = Files.walk(tree)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
