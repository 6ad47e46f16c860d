  KAGE_ARENA : ORIGIN = ${regions.arena.start}, LENGTH = ${regions.arena.size}
  KAGE_SHADOW : ORIGIN = ${regions.shadow.start}, LENGTH = ${regions.shadow.size}
  KAGE_DATA : ORIGIN = ${regions.data.start}, LENGTH = ${regions.data.size}
