package dev.kage.ide.ui.view;

import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;

/** A table that is filled once. Numbers are grouped, and stand to the right. */
public final class Grid {
  private static final int PADDING = 20;

  private final Table table;

  public Grid(Composite parent, String... headings) {
    table = new Table(parent, SWT.BORDER | SWT.FULL_SELECTION);
    table.setHeaderVisible(true);
    Stream.of(headings).forEach(heading -> new TableColumn(table, SWT.LEFT).setText(heading));
    // GTK stretches the last column, which would carry its numbers away from their row.
    new TableColumn(table, SWT.LEFT);
  }

  public TableItem row(Object... cells) {
    var row = new TableItem(table, SWT.NONE);
    for (int column = 0; column < cells.length; column++) {
      if (cells[column] instanceof Number number) {
        table.getColumn(column).setAlignment(SWT.RIGHT);
        row.setText(column, "%,d".formatted(number.longValue()));
      } else {
        row.setText(column, cells[column].toString());
      }
    }
    return row;
  }

  public Table packed() {
    for (TableColumn column : table.getColumns()) {
      column.pack();
      column.setWidth(column.getWidth() + PADDING);
    }
    return table;
  }
}
