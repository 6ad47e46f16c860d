package dev.kage.adapter.layout;

import dev.kage.adapter.elf.Section;
import dev.kage.adapter.layout.Item.Mark;
import dev.kage.adapter.thumb.Conditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives a load that no longer reaches its pool a copy of the literal, a little before it. */
final class Islands {
  /** Well inside the 1,020 bytes of the shortest reach, since the code between may still grow. */
  private static final int NEAR = 600;

  private Islands() {}

  /** Returns whether anything changed, in which case the addresses are out of date. */
  static boolean add(List<Item> items, Section section) {
    Map<List<Integer>, Mark> copies = new HashMap<>();
    boolean changed = false;
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) instanceof Literal load
          && !load.reaches(load.target.address + load.displacement)) {
        List<Integer> literal = List.of(load.original, load.loaded());
        Item contents =
            load.loaded() == 0
                ? load.turnIntoLoad()
                : Assembler.data(section, load.original, load.loaded());
        Mark copy = copies.get(literal);
        if (copy == null || load.moved || load.address - copy.address > NEAR) {
          copy = new Mark();
          i += insert(items, i, load.moved ? 0 : NEAR, copy, contents);
          copies.put(literal, copy);
        }
        load.target = copy;
        load.displacement = 0;
        load.moved = true;
        changed = true;
      }
    }
    return changed;
  }

  /** Prefers a place that control doesn't pass. Returns how many items went in. */
  private static int insert(List<Item> items, int load, int within, Mark copy, Item contents) {
    List<Item> island = new ArrayList<>(List.of(new Item.Align(4, 0), copy, contents));
    island.add(new Item.Align(2, 0));
    int at = load;
    while (at > 0 && !endsFlow(items.get(at - 1)) && isWithin(items, at, load, within)) {
      at--;
    }
    if (at == 0 || !endsFlow(items.get(at - 1))) {
      at = load;
      while (!(items.get(at) instanceof Mark mark && mark.startsPatch)) {
        at--;
      }
      island.add(0, new Jumps.Jump(Conditions.ALWAYS, (Mark) items.get(at), false));
    }
    for (Item item : island) {
      item.address = items.get(at).address;
    }
    items.addAll(at, island);
    return island.size();
  }

  private static boolean endsFlow(Item item) {
    return item.isInstruction() && item.isBarrier();
  }

  private static boolean isWithin(List<Item> items, int at, int load, int distance) {
    return items.get(load).address - items.get(at - 1).address < distance;
  }
}
