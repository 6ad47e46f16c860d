package dev.kage.generator.plan.mpu;

/** A place where a region could stand: a power of two of bytes, aligned to its size. */
final class Block {
  final long base;
  final long size;

  private final AddressMap map;
  private final Palette palette;
  private final Block[] halves = new Block[2];

  /** For each colour, the cost of the whole block in it. */
  private final double[] costs;

  /** For each colour, a bit for each colour that is nowhere in the block better. */
  private final long[] matches;

  Block(long base, long size, AddressMap map, Palette palette) {
    this.base = base;
    this.size = size;
    this.map = map;
    this.palette = palette;
    costs = new double[palette.size()];
    matches = new long[palette.size()];
    if (map.nextChange(base) >= base + size) {
      assessUniform(map.at(base));
    } else {
      for (int colour = 0; colour < costs.length; colour++) {
        costs[colour] = half(0).costs[colour] + half(1).costs[colour];
        matches[colour] = half(0).matches[colour] & half(1).matches[colour];
      }
    }
  }

  private void assessUniform(Demand demand) {
    for (int colour = 0; colour < costs.length; colour++) {
      costs[colour] = palette.cost(colour, demand, base) * size;
    }
    for (int colour = 0; colour < costs.length; colour++) {
      for (int other = 0; other < costs.length; other++) {
        matches[colour] |= costs[colour] <= costs[other] ? 1L << other : 0;
      }
    }
  }

  Block half(int which) {
    if (halves[which] == null) {
      halves[which] = new Block(base + which * size / 2, size / 2, map, palette);
    }
    return halves[which];
  }

  Block quarter(int which) {
    return half(which / 2).half(which % 2);
  }

  double cost(int colour) {
    return costs[colour];
  }

  /** Whether {@code colour} is everywhere in the block at least as good as {@code other}. */
  boolean matches(int colour, int other) {
    return (matches[colour] >> other & 1) != 0;
  }

  /** The first colour that is everywhere in the block exactly as good as this one. */
  int firstEqual(int colour) {
    int other = 0;
    while (!matches(colour, other) || !matches(other, colour)) {
      other++;
    }
    return other;
  }
}
