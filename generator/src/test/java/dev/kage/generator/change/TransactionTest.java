package dev.kage.generator.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransactionTest {
  @TempDir Path folder;

  @Test
  void aFailureUndoesTheChangesBeforeIt() throws IOException {
    Files.writeString(folder.resolve("changed"), "old");
    Files.writeString(folder.resolve("deleted"), "old");
    List<FileChange> changes =
        List.of(
            write("changed"),
            write("new/file"),
            new FileChange.Delete(folder.resolve("deleted")),
            write("changed/is no folder"));
    assertThrows(IOException.class, () -> new Transaction(folder).commit(changes));
    assertEquals(Set.of("changed", "deleted"), Set.of(folder.toFile().list()));
    assertEquals("old", Files.readString(folder.resolve("changed")));
  }

  @Test
  void whatAKillLeftIsCleared() throws IOException {
    Files.createDirectories(folder.resolve(".kage-staging/0.old"));
    new Transaction(folder).commit(List.of());
    assertEquals(0, folder.toFile().list().length);
  }

  @Test
  void aSymbolicLinkStaysOne() throws IOException {
    Files.createSymbolicLink(folder.resolve("link"), Files.writeString(folder.resolve("real"), ""));
    new Transaction(folder).commit(List.of(write("link")));
    assertTrue(Files.isSymbolicLink(folder.resolve("link")));
    assertEquals("new", Files.readString(folder.resolve("real")));
  }

  private FileChange write(String name) {
    return new FileChange.Write(folder.resolve(name), "new".getBytes(UTF_8), false);
  }
}
