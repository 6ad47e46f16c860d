package dev.kage.generator.pack;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kage.generator.change.Edits;
import dev.kage.generator.flavour.KageFolder;
import dev.kage.generator.project.Project;
import dev.kage.generator.project.ProjectFiles;
import dev.kage.generator.render.Templates;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The script that CubeMX runs after generating code, so that a change or an untick takes effect at
 * once. There is room for one script. If the user has one, the sync before each build does the job.
 */
public record GenerationHook(Project project) {
  private static final String KEY = "ProjectManager.UAScriptAfterPath=";

  public void add(Edits edits) throws IOException {
    String text = Templates.render("pack/after-generation.cmd.ftl", Map.of());
    edits.write(script(), text.getBytes(UTF_8), true);
    // The .ioc file would need escapes for any other path, and is not worth the risk.
    if (path().matches("[\\w./-]+") && replace("", path(), edits)) {
      edits.note(
          "If CubeMX has the project open, reopen it: Kage has set its after-generation script.");
    }
  }

  public void remove(Edits edits) throws IOException {
    replace(path(), "", edits);
  }

  private boolean replace(String old, String value, Edits edits) throws IOException {
    Path ioc = project.ioc().path();
    Matcher line =
        Pattern.compile("(?m)^" + Pattern.quote(KEY + old) + "$")
            .matcher(new String(ProjectFiles.bytes(ioc), ISO_8859_1));
    boolean found = line.find();
    if (found) {
      edits.write(ioc, line.replaceFirst(KEY + value).getBytes(ISO_8859_1), false);
    }
    return found;
  }

  private Path script() {
    return KageFolder.of(project.folder()).path().resolve("after-generation.cmd");
  }

  private String path() {
    return ProjectFiles.relative(project.ioc().path().getParent(), script());
  }
}
