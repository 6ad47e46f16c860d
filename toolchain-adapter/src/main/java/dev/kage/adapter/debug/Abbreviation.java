package dev.kage.adapter.debug;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The shape of an entry in .debug_info: its tag, and the name and form of each attribute. */
record Abbreviation(int tag, int[] names, int[] forms) {
  private static final int MAX_ATTRIBUTES = 256;

  /** Reads a unit's abbreviations, by code. */
  static Map<Integer, Abbreviation> readTable(Cursor in) {
    Map<Integer, Abbreviation> table = new HashMap<>();
    int[] names = new int[MAX_ATTRIBUTES];
    int[] forms = new int[MAX_ATTRIBUTES];
    for (int code = in.uleb(); code != 0; code = in.uleb()) {
      int tag = in.uleb();
      in.skip(1); // Whether it has children.
      int count = 0;
      while ((names[count] = in.uleb()) != 0 | (forms[count] = in.uleb()) != 0) {
        if (forms[count] == Form.IMPLICIT_CONST) {
          in.sleb();
        }
        if (++count == MAX_ATTRIBUTES) {
          throw in.malformed("an entry has " + MAX_ATTRIBUTES + " attributes or more");
        }
      }
      table.put(
          code, new Abbreviation(tag, Arrays.copyOf(names, count), Arrays.copyOf(forms, count)));
    }
    return table;
  }

  boolean has(int name, int form) {
    for (int i = 0; i < names.length; i++) {
      if (names[i] == name && forms[i] == form) {
        return true;
      }
    }
    return false;
  }
}
