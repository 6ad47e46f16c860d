package dev.kage.ide.ui.view;

import dev.kage.workflow.report.Report;
import java.util.List;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;

/** Lays a report out, one topic a tab. */
record ReportTabs(Report report) {
  void fill(CTabFolder tabs) {
    tab(tabs, "Memory map", MemoryMap.create(tabs, report));
    tab(tabs, "Sections", sections(tabs));
    tab(tabs, "Stacks", stacks(tabs));
    tab(tabs, "Trusted base", trusted(tabs));
    var costs = new SashForm(tabs, SWT.HORIZONTAL);
    sizes(costs);
    ram(costs);
    tab(tabs, "Costs", costs);
    tab(tabs, "Gadgets", gadgets(tabs));
  }

  private static void tab(CTabFolder tabs, String title, Control content) {
    var tab = new CTabItem(tabs, SWT.NONE);
    tab.setText(title);
    tab.setControl(content);
  }

  private Control sections(Composite parent) {
    var grid = new Grid(parent, "Memory", "Start", "Bytes", "Section", "Holds");
    for (Report.Memory memory : report.memories()) {
      for (Report.Area area : memory.areas()) {
        String start = "%08X".formatted(area.start());
        grid.row(memory.name(), start, area.size(), area.name(), MemoryMap.words(area.kind()));
      }
    }
    return grid.packed();
  }

  private Control stacks(Composite parent) {
    var grid = new Grid(parent, "Task or handler", "Deepest", "Size", "The figure is", "Calls");
    for (Report.Stack stack : report.stacks()) {
      grid.row(
          stack.name(),
          stack.depth(),
          stack.size() == 0 ? "" : (Object) stack.size(),
          stack.leftOut().isEmpty()
              ? "a bound"
              : "an estimate, without " + String.join(", ", stack.leftOut()),
          String.join(" > ", stack.chain()));
    }
    return grid.packed();
  }

  private Control trusted(Composite parent) {
    List<Report.Trusted> sources = report.trusted();
    var grid = new Grid(parent, "Source", "Code", "Data");
    grid.row(
        "In all",
        sources.stream().mapToLong(Report.Trusted::code).sum(),
        sources.stream().mapToLong(Report.Trusted::data).sum());
    sources.forEach(source -> grid.row(source.source(), source.code(), source.data()));
    return grid.packed();
  }

  private void sizes(Composite parent) {
    var grid = new Grid(parent, "As last built", "Code", "Flash", "RAM");
    report
        .sizes()
        .forEach(size -> grid.row(size.configuration(), size.code(), size.flash(), size.ram()));
    Report.Size own = report.sizes().get(0);
    if (report.sizes().size() > 1) {
      Report.Size stock = report.sizes().get(1);
      grid.row(
          "Difference",
          own.code() - stock.code(),
          own.flash() - stock.flash(),
          own.ram() - stock.ram());
    } else {
      grid.row("Build the stock configuration to compare");
    }
    grid.packed();
  }

  private void ram(Composite parent) {
    Report.RamCost cost = report.ramCost();
    var grid = new Grid(parent, "RAM that the plan takes", "Bytes");
    grid.row("Stacks and their guards", cost.stacks());
    grid.row("Shadow stacks", cost.shadow());
    grid.row("Protected data", cost.protectedData());
    grid.row("No longer held for stacks", -cost.released());
    grid.row("In all", cost.net());
    grid.packed();
  }

  private Control gadgets(Composite parent) {
    Report.Gadgets gadgets = report.gadgets();
    var grid = new Grid(parent, "Gadgets", "Count");
    grid.row("In the image: all could be reached without Kage", gadgets.found());
    grid.row("Reachable under Kage's guarantees", gadgets.reachable());
    grid.row("Reachable, with a privileged store", gadgets.privilegedStore());
    grid.row("Reachable and stitchable", gadgets.stitchable());
    grid.row("Returns through the shadow stack", gadgets.shadowReturns());
    return grid.packed();
  }
}
