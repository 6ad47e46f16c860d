package dev.kage.adapter.debug;

import dev.kage.adapter.debug.FrameProgram.Common;
import dev.kage.adapter.debug.FrameProgram.Row;
import dev.kage.adapter.layout.OffsetMap.FrameNote;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Remaps .debug_frame: moves each function's rows, and lays the hardener's notes over them. */
final class Frames {
  private static final int COMMON_ENTRY = -1;

  private Frames() {}

  static void remap(Cursor entry) {
    int commonAt = entry.at();
    if (!entry.hasMore() || entry.u32() == COMMON_ENTRY) {
      return;
    }
    Address function = entry.address();
    int lengthAt = entry.at();
    int oldLength = entry.u32();
    if (!function.moves()) {
      return;
    }
    Cursor commonEntry = entry.section.follow(commonAt);
    if (commonEntry == null) {
      throw entry.malformed("a function's unwind rules have no common part");
    }
    Common common = FrameProgram.readCommon(commonEntry);
    int length = function.length(oldLength);
    int instructionsAt = entry.at();
    NavigableMap<Integer, FrameRules> table =
        moved(FrameProgram.run(entry, common), function, oldLength);
    int start = function.now();
    for (FrameNote note : function.map.frameNotes()) {
      if (note.end() > start && note.start() < start + length) {
        overlay(table, Math.max(note.start(), start), note);
      }
    }
    var writer = new FrameWriter(common);
    for (Map.Entry<Integer, FrameRules> row : table.headMap(start + length).entrySet()) {
      writer.row(row.getKey() - start, row.getValue());
    }
    entry.section.putWord(lengthAt, length);
    entry.section.replace(instructionsAt, entry.end, writer.finish());
  }

  /** The rows by their new offsets in the section. */
  private static NavigableMap<Integer, FrameRules> moved(
      List<Row> rows, Address function, int oldLength) {
    NavigableMap<Integer, FrameRules> table = new TreeMap<>();
    int reached = function.now();
    for (Row row : rows) {
      if (row.offset() != 0) {
        if (row.offset() >= oldLength) {
          break;
        }
        reached = Math.max(reached, function.effect(function.old + row.offset()));
      }
      table.put(reached, row.rules());
    }
    return table;
  }

  private static void overlay(NavigableMap<Integer, FrameRules> table, int from, FrameNote note) {
    table.put(note.end(), table.floorEntry(note.end()).getValue());
    table.put(from, table.floorEntry(from).getValue());
    for (Map.Entry<Integer, FrameRules> row : table.subMap(from, note.end()).entrySet()) {
      FrameRules borrowed = row.getValue().pushed(note.pushed()).linkIn(note.returnRegister());
      row.setValue(note.popped() ? row.getValue().popped() : borrowed);
    }
  }
}
