package dev.kage.adapter.layout;

import dev.kage.adapter.flow.Listing;
import dev.kage.adapter.flow.Node;
import dev.kage.adapter.layout.Item.Mark;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the passes want changed in one section. With no patches, it comes out as it went in. */
public final class Patches {
  final Listing listing;
  final Code[] before;
  final Code[] instead;
  final Code[] after;
  final Map<Node, Integer> labels = new HashMap<>();

  final List<Frame> frames = new ArrayList<>();

  private final Mark[] starts;

  public Patches(Listing listing) {
    this.listing = listing;
    int count = listing.nodes.size();
    before = new Code[count];
    instead = new Code[count];
    after = new Code[count];
    starts = new Mark[count];
    for (int i = 0; i < count; i++) {
      starts[i] = new Mark();
    }
  }

  public Code before(Node node) {
    return open(before, node);
  }

  /** Drops the node, and gives the code that takes its place. */
  public Code instead(Node node) {
    return open(instead, node);
  }

  public Code after(Node node) {
    return open(after, node);
  }

  /** Whether no pass has patched the node yet. */
  public boolean leaves(Node node) {
    return before[node.index] == null && instead[node.index] == null && after[node.index] == null;
  }

  /** The instructions that stand for a node, unless one depends on where it is or on the frame. */
  public Optional<List<Integer>> encodings(Node node) {
    List<Integer> encodings = new ArrayList<>();
    boolean movable = node.instruction != null && node.target == null && node.relocation == null;
    for (Code[] codes : List.of(before, instead, after)) {
      if (codes[node.index] != null) {
        for (Item item : codes[node.index].items) {
          if (!(item instanceof Item.Fixed fixed) || fixed.branches()) {
            return Optional.empty();
          }
          encodings.add(fixed.bits);
        }
      } else if (codes == instead && movable) {
        encodings.add(node.instruction.bits());
      }
    }
    return movable ? Optional.of(encodings) : Optional.empty();
  }

  /** Puts a word in front of a function. */
  public void label(Node entry, int word) {
    labels.put(entry, word);
  }

  /** Lets the core unwind through a frame; null is none. */
  public void describe(Frame frame) {
    if (frame != null) {
      frames.add(frame);
    }
  }

  Mark start(Node node) {
    return starts[node.index];
  }

  List<Mark> starts(List<Node> nodes) {
    List<Mark> marks = new ArrayList<>();
    for (Node node : nodes) {
      marks.add(start(node));
    }
    return marks;
  }

  private Code open(Code[] codes, Node node) {
    if (codes[node.index] == null) {
      codes[node.index] = new Code(this);
    }
    return codes[node.index];
  }
}
