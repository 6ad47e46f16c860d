package dev.kage.generator.plan.mpu;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Numbers the settings that a region may need. Colour 0 stands for no region at all. */
final class Palette {
  static final int UNMAPPED = 0;

  private record Colour(Access access, Attributes attributes) {}

  private final List<Colour> colours = new ArrayList<>();

  Palette(AddressMap map) {
    Set<Attributes> wanted = new TreeSet<>(Comparator.comparingInt(Attributes::bits).reversed());
    map.demands().forEach(demand -> wanted.addAll(demand.attributes()));
    colours.add(new Colour(Access.PRIVILEGED, Attributes.DEVICE));
    for (Access access : List.of(Access.PRIVILEGED, Access.OPEN)) {
      wanted.forEach(attributes -> colours.add(new Colour(access, attributes)));
    }
    colours.add(new Colour(Access.NONE, Attributes.STRONGLY_ORDERED));
  }

  int size() {
    return colours.size();
  }

  /** The default map is executable but for the peripherals, and all from 0xA0000000 up. */
  double cost(int colour, Demand demand, long address) {
    boolean executable = address >> 29 != 2 && address < 0xA0000000L;
    return colour == UNMAPPED && executable
        ? Double.POSITIVE_INFINITY
        : demand.cost(colours.get(colour).access, colours.get(colour).attributes);
  }

  Region region(int colour, Block block, int disabled) {
    return new Region(
        block.base,
        block.size,
        disabled,
        colours.get(colour).access,
        colours.get(colour).attributes);
  }
}
