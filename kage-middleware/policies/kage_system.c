/* The private peripheral bus. What is not named here is denied, above all the flash patch unit,
 * which can redirect instruction fetches to RAM. */
#include "kage_policy.h"

typedef struct {
  uint32_t start, end;
} range;

/* Registers where every value is harmless. */
static const range harmless[] = {
    {0xe000e010, 0xe000e5f0}, /* SysTick and the NVIC: no guarantee rests on a priority */
    {0xe000ed04, 0xe000ed08}, /* ICSR */
    {0xe000ed10, 0xe000ed14}, /* SCR */
    {0xe000ed1c, 0xe000ed20}, /* SHPR2 */
    {0xe000ed28, 0xe000ed40}, /* fault status */
    {0xe000ef00, 0xe000ef04}, /* STIR */
    {0xe000ef3c, 0xe000ef40}, /* FPDSCR */
    {0xe0000000, 0xe0002000}, /* ITM and DWT, whose watchpoints need a debugger or DEMCR.MON_EN */
    {0xe0040000, 0xe0041000}, /* TPIU */
    {0xe0042000, 0xe0043000}, /* ST's DBGMCU */
};

kage_verdict kage_policy_system(kage_store *store) {
  uint32_t address = store->address;
  for (const range *r = harmless; r < harmless + sizeof harmless / sizeof *harmless; r++)
    if (address >= r->start && address < r->end)
      return KAGE_ALLOW;
#if KAGE_CORTEX_M == 7
  kage_verdict verdict = kage_policy_cache(store);
  if (verdict != KAGE_UNMEDIATED)
    return verdict;
#endif
#if KAGE_USER_MPU
  if (address >= KAGE_MPU_CTRL && address < KAGE_MPU_RBAR + 32)
    return kage_policy_mpu(store);
#endif
  return kage_policy_scb(store);
}
