/* Kage derived this script from ${source}. Change that file, not this one. */

ENTRY(kage_reset)

