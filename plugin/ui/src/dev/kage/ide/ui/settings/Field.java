package dev.kage.ide.ui.settings;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Control;

/** A control that holds one setting, as the settings file would spell it. */
record Field(Control control, Supplier<String> getter, Consumer<String> setter) {
  String get() {
    return getter.get().strip();
  }

  void set(String value) {
    setter.accept(value);
  }
}
