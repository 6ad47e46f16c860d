package dev.kage.generator.plan.mpu;

import static dev.kage.generator.plan.mpu.Attributes.DEVICE;
import static dev.kage.generator.plan.mpu.Attributes.WRITE_BACK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.kage.generator.device.Range;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SolverTest {
  private static final long RAM = 0x20000000L;
  private static final Demand OPEN = Demand.open(Set.of(WRITE_BACK));

  @Test
  void eighthsSaveRegions() {
    AddressMap map = new AddressMap();
    map.put(new Range("", RAM, 0x20000), Demand.CLOSED);
    map.put(new Range("", RAM, 0x14000), OPEN);
    Table table = Solver.solve(map, 8).orElseThrow();
    assertEquals(2, table.regions().size());
    assertTrue(table.open().stream().anyMatch(range -> range.end() == RAM + 0x14000));
    assertEquals(Optional.empty(), Solver.solve(map, 1));
  }

  @Test
  void theDearerWishWinsTheLastRegion() {
    AddressMap map = new AddressMap();
    Range cheap = new Range("", 0x40000000L, 0x400);
    Range dear = new Range("", 0x50000400L, 0x400);
    map.put(new Range("", 0x40000000L, 0x20000000), Demand.CLOSED);
    map.put(cheap, Demand.preferablyOpen(1, Set.of(DEVICE)));
    map.put(dear, Demand.preferablyOpen(2, Set.of(DEVICE)));
    Table one = Solver.solve(map, 2).orElseThrow();
    assertTrue(isOpen(one, dear) && !isOpen(one, cheap));
    assertTrue(isOpen(Solver.solve(map, 3).orElseThrow(), cheap));
  }

  @Test
  void randomDemandsAreMetOrRefused() {
    Random random = new Random(1);
    List<Demand> kinds =
        List.of(OPEN, Demand.CLOSED, Demand.NO_ACCESS, Demand.privileged(Set.of(DEVICE)));
    int solved = 0;
    for (int round = 0; round < 200; round++) {
      AddressMap map = new AddressMap();
      for (int i = random.nextInt(4); i >= 0; i--) {
        long grid = 32L << random.nextInt(12);
        Range range = new Range("", RAM + grid * random.nextInt(16), grid * random.nextInt(1, 9));
        map.put(range, kinds.get(random.nextInt(kinds.size())));
      }
      Optional<Table> table = Solver.solve(map, 6);
      if (table.isPresent()) {
        solved++;
        assertTrue(table.get().regions().size() <= 6);
        assertMeets(table.get(), map);
      }
    }
    assertTrue(solved > 150, solved + " were solved");
  }

  /** Reads the table as the hardware does: the highest region that holds an address decides. */
  private static void assertMeets(Table table, AddressMap map) {
    for (long at = 0; at < AddressMap.SIZE; at = nextEdge(at, table, map)) {
      Region winner = null;
      for (Region region : table.regions()) {
        assertEquals(0, region.base() % region.size());
        long eighth = (at - region.base()) / (region.size() / 8);
        if (at >= region.base() && eighth < 8 && (region.disabled() >> eighth & 1) == 0) {
          winner = region;
        }
      }
      if (winner == null) {
        assertFalse(at < 0x40000000L || at >= 0x60000000L && at < 0xA0000000L, "executable");
      } else {
        assertTrue(Double.isFinite(map.at(at).cost(winner.access(), winner.attributes())));
      }
    }
  }

  private static long nextEdge(long at, Table table, AddressMap map) {
    return table.regions().stream()
        .flatMap(region -> region.ranges().stream())
        .mapToLong(range -> range.start() > at ? range.start() : range.end())
        .filter(edge -> edge > at)
        .reduce(map.nextChange(at), Math::min);
  }

  private static boolean isOpen(Table table, Range range) {
    return table.open().stream().anyMatch(open -> open.contains(range));
  }
}
