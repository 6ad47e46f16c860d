package dev.kage.generator.plan.mpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Finds the cheapest MPU table for an address map.
 *
 * <p>Think of a region as painting some eighths of a block in one colour, and of smaller regions as
 * painting over larger ones. All that the larger regions mean to a block is then the colour that
 * they left in each of its quarters. So the best tables for a block, one for each number of
 * regions, follow from those of its halves: dynamic programming over the binary tree of addresses.
 */
public final class Solver {
  /** Keeps a region free, for the tasks' own use, unless it meets a wish worth more than this. */
  private static final double REGION_PRICE = 0.25;

  private static final int SMALLEST_WITH_EIGHTHS = 256;
  private static final int MOST_ON_ONE_BLOCK = 3;
  private static final int COLOUR_BITS = 6;

  private final Palette palette;
  private final int budget;
  private final Map<Block, Map<Integer, Table[]>> solved = new HashMap<>();

  /** Colours for the four quarters of a block, and the best tables inside it on top of those. */
  private record Choice(int[] colours, Table table) {}

  private Solver(Palette palette, int budget) {
    this.palette = palette;
    this.budget = budget;
  }

  /** The cheapest table of at most {@code budget} regions that does nothing forbidden. */
  public static Optional<Table> solve(AddressMap map, int budget) {
    Palette palette = new Palette(map);
    Block all = new Block(0, AddressMap.SIZE, map, palette);
    return Arrays.stream(new Solver(palette, budget).best(all, new int[4]))
        .filter(Objects::nonNull)
        .min(Comparator.comparingDouble(Table::cost));
  }

  /** The best table inside a block for each number of regions, or null where there is none. */
  private Table[] best(Block block, int[] inherited) {
    int key = 0;
    for (int i = 0; i < 4; i++) {
      key = key << COLOUR_BITS | block.quarter(i).firstEqual(inherited[i]);
    }
    Map<Integer, Table[]> known = solved.computeIfAbsent(block, unseen -> new HashMap<>());
    Table[] tables = known.get(key);
    if (tables == null) {
      tables = search(block, inherited);
      known.put(key, tables);
    }
    return tables;
  }

  private Table[] search(Block block, int[] inherited) {
    Table[] tables = new Table[budget + 1];
    double asItIs = 0;
    for (int i = 0; i < 4; i++) {
      asItIs += block.quarter(i).cost(inherited[i]);
    }
    if (Double.isFinite(asItIs)) {
      tables[0] = new Table(List.of(), asItIs);
    }
    if (block.size >= SMALLEST_WITH_EIGHTHS && asItIs > REGION_PRICE) {
      List<Integer> useful = usefulColours(block, inherited);
      if (useful.size() == 1 && suitsEverywhere(block, useful.get(0))) {
        Region whole = palette.region(useful.get(0), block, 0);
        tables[1] = new Table(List.of(whole), block.cost(useful.get(0)) + REGION_PRICE);
      } else if (!useful.isEmpty()) {
        tryPaints(block, inherited, List.of(), useful, tables);
      }
    }
    return withoutWaste(tables);
  }

  /** The colours that improve on some quarter, less those that another colour matches. */
  private List<Integer> usefulColours(Block block, int[] inherited) {
    List<Integer> useful = new ArrayList<>();
    for (int colour = Palette.UNMAPPED + 1; colour < palette.size(); colour++) {
      boolean improves = false;
      for (int i = 0; i < 4; i++) {
        improves |= !block.quarter(i).matches(inherited[i], colour);
      }
      if (improves) {
        addUnlessMatched(useful, colour, block);
      }
    }
    return useful;
  }

  private boolean suitsEverywhere(Block block, int colour) {
    boolean suits = Double.isFinite(block.cost(colour));
    for (int other = 0; other < palette.size(); other++) {
      suits &= block.matches(colour, other);
    }
    return suits;
  }

  private static void addUnlessMatched(List<Integer> colours, int colour, Block block) {
    for (int other : colours) {
      if (block.matches(other, colour)) {
        return;
      }
    }
    colours.removeIf(other -> block.matches(colour, other));
    colours.add(colour);
  }

  /** Tries a region on this block for each of {@code paints}, then each larger set of paints. */
  private void tryPaints(
      Block block, int[] inherited, List<Integer> paints, List<Integer> rest, Table[] tables) {
    Choice[] low = bestForHalf(block.half(0), inherited[0], inherited[1], paints);
    Choice[] high = bestForHalf(block.half(1), inherited[2], inherited[3], paints);
    for (int i = 0; i + paints.size() <= budget; i++) {
      for (int j = 0; low[i] != null && i + j + paints.size() <= budget; j++) {
        if (high[j] != null) {
          int count = i + j + paints.size();
          double cost = low[i].table.cost() + high[j].table.cost() + paints.size() * REGION_PRICE;
          if (improves(cost, tables[count])) {
            tables[count] = new Table(regions(block, paints, low[i], high[j]), cost);
          }
        }
      }
    }
    for (int i = 0; paints.size() < MOST_ON_ONE_BLOCK && i < rest.size(); i++) {
      List<Integer> more = new ArrayList<>(paints);
      more.add(rest.get(i));
      tryPaints(block, inherited, more, rest.subList(i + 1, rest.size()), tables);
    }
  }

  /** Each quarter of the half keeps the colour that it inherits, or takes one of the paints. */
  private Choice[] bestForHalf(Block half, int lowColour, int highColour, List<Integer> paints) {
    List<List<Integer>> options = new ArrayList<>();
    int combinations = 1;
    for (int i = 0; i < 4; i++) {
      List<Integer> colours = new ArrayList<>(List.of(i < 2 ? lowColour : highColour));
      for (int paint : paints) {
        addUnlessMatched(colours, paint, half.quarter(i));
      }
      options.add(colours);
      combinations *= colours.size();
    }
    Choice[] choices = new Choice[budget + 1];
    for (int combination = 0; combination < combinations; combination++) {
      int[] colours = new int[4];
      int digits = combination;
      for (int i = 0; i < 4; i++) {
        colours[i] = options.get(i).get(digits % options.get(i).size());
        digits /= options.get(i).size();
      }
      Table[] tables = best(half, colours);
      for (int count = 0; count <= budget; count++) {
        Table known = choices[count] == null ? null : choices[count].table;
        if (tables[count] != null && improves(tables[count].cost(), known)) {
          choices[count] = new Choice(colours, tables[count]);
        }
      }
    }
    return choices;
  }

  private List<Region> regions(Block block, List<Integer> paints, Choice low, Choice high) {
    List<Region> regions = new ArrayList<>();
    for (int paint : paints) {
      int disabled = 0;
      for (int i = 0; i < 8; i++) {
        disabled |= (i < 4 ? low : high).colours[i % 4] == paint ? 0 : 1 << i;
      }
      regions.add(palette.region(paint, block, disabled));
    }
    regions.addAll(low.table.regions());
    regions.addAll(high.table.regions());
    return regions;
  }

  /** Drops each table that is no better than one with fewer regions. */
  private static Table[] withoutWaste(Table[] tables) {
    Table best = null;
    for (int count = 0; count < tables.length; count++) {
      if (tables[count] != null && improves(tables[count].cost(), best)) {
        best = tables[count];
      } else {
        tables[count] = null;
      }
    }
    return tables;
  }

  private static boolean improves(double cost, Table known) {
    return known == null || cost < known.cost() - 1e-9;
  }
}
