package dev.kage.ide.tests;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.swt.widgets.TreeItem;

/** Reads and works one window by what the user sees in it. */
record Window(Shell shell) {
  static Window main() {
    return new Window(Ide.window().getShell());
  }

  static Window titled(String title) throws Exception {
    Ide.await("a window called " + title, () -> find(title).isPresent());
    return new Window(find(title).orElseThrow());
  }

  static void closeDialogs() {
    Ide.act(() -> dialogs().forEach(dialog -> Ide.post(dialog::close)));
  }

  private static Stream<Shell> dialogs() {
    return Stream.of(Display.getDefault().getShells())
        .filter(shell -> shell.isVisible() && shell != main().shell);
  }

  private static Optional<Shell> find(String title) {
    return Ide.ask(() -> dialogs().filter(shell -> shell.getText().startsWith(title)).findAny());
  }

  <T extends Control> List<T> all(Class<T> type) {
    return Ide.ask(() -> below(shell).filter(type::isInstance).map(type::cast).toList());
  }

  /** The control that follows a label. */
  <T extends Control> T after(String label, Class<T> type) {
    Predicate<Control> labelled = control -> text(control).equals(label);
    return Ide.ask(
        () ->
            below(shell)
                .dropWhile(labelled.negate())
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst()
                .orElseThrow());
  }

  void type(String label, String text) {
    Text field = after(label, Text.class);
    Ide.act(() -> field.setText(text));
  }

  void click(String label) {
    Button button = after(label, Button.class);
    Ide.post(
        () -> {
          button.setSelection(!button.getSelection());
          button.notifyListeners(SWT.Selection, null);
        });
  }

  /** Clicks a button that closes the window, and waits for what that starts. */
  void finish(String label) throws Exception {
    click(label);
    Ide.await("the window to close", shell::isDisposed);
    Ide.settle();
  }

  /** A line for each control or row, with a bar between cells. */
  String text() {
    return Ide.ask(() -> below(shell).map(Window::text).collect(joining("\n")));
  }

  void awaitText(String part) throws Exception {
    Ide.await(part, () -> text().contains(part));
  }

  void screenshot(String name) {
    Ide.screenshot(name, () -> shell.getDisplay().map(shell, null, shell.getClientArea()));
  }

  private static Stream<Control> below(Control control) {
    Stream<Control> children =
        control instanceof Composite parent ? Stream.of(parent.getChildren()) : Stream.empty();
    return Stream.concat(Stream.of(control), children.flatMap(Window::below));
  }

  private static String text(Control control) {
    if (control instanceof Table table) {
      return Stream.of(table.getItems())
          .map(
              row ->
                  IntStream.range(0, Math.max(1, table.getColumnCount()))
                      .mapToObj(row::getText)
                      .collect(joining("|")))
          .collect(joining("\n"));
    }
    if (control instanceof Tree tree) {
      return rows(tree.getItems(), Math.max(1, tree.getColumnCount()));
    }
    if (control instanceof Text field) {
      return field.getText();
    }
    if (control instanceof Button button) {
      return button.getText().replace("&", "");
    }
    return control instanceof Label label ? label.getText().replace("&", "") : "";
  }

  private static String rows(TreeItem[] items, int columns) {
    return Stream.of(items)
        .map(
            row ->
                IntStream.range(0, columns).mapToObj(row::getText).collect(joining("|", "", "\n"))
                    + rows(row.getItems(), columns))
        .collect(joining());
  }
}
