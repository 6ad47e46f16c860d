package dev.kage.adapter.layout;

import java.util.List;

/** Where the contents of a code section went when it was rewritten. */
public interface OffsetMap {
  /**
   * A stretch of new code, {@code [start, end)}, whose frame is not what the original's unwind
   * rules say. If {@code popped}, SP is at the function's entry and every saved register but LR has
   * been restored. Otherwise SP is {@code pushed} bytes lower than those rules expect, and {@code
   * returnRegister}, unless it is -1, holds what they expect in LR.
   */
  record FrameNote(int start, int end, boolean popped, int pushed, int returnRegister) {}

  /** Where the code or data that replaces the original at this offset begins. */
  int start(int old);

  /** Where the replacement of everything before this offset ends; labels and padding follow. */
  int end(int old);

  /** Where the instruction that ended at this offset has changed SP and saved its registers. */
  int effect(int old);

  /** In order, and not overlapping. */
  List<FrameNote> frameNotes();
}
