"""What the planner needs and stm32-metapac lacks. Each pattern matches the start of a part's name,
after "STM32". docs/chips.md says where these facts come from."""

from __future__ import annotations

from typing import NamedTuple

K = 1024

# Parts with a Cortex-M3, M4 or M7 and an MPU, but for those in REFUSED.
SUPPORTED = r"(F10[13].[FG]|F[2347]|G4|H7|L[14]|WB[135]|WL[5E])"

REFUSED = {
    "cortex-m0": r"(C0|F0|G0|L0|U0|WB0|WL3).*|.*-CM0P",
    "armv8-m": r"(C5|H5|L5|N6|U3|U5|WBA).*",
    "no-mpu": r"F1(?!0[13].[FG]).*|F30[123].[468].*|F3(18|28|34).*",
    "application-processor": r"MP.*",
}

# The first match gives the processor and the number of its MPU regions.
CORES = [
    (r".*-CM4", "cortex-m4", 8),
    (r"H7", "cortex-m7", 16),
    (r"F7", "cortex-m7", 8),
    (r"F[12]|L1", "cortex-m3", 8),
    (r"", "cortex-m4", 8),
]

# Banks that projects tend to leave idle. One that continues the main RAM is seldom idle.
SPARE_BANKS = r"(F3|F4).*:CCMRAM|L4.*:SRAM2_ICODE|H7.*:DTCM"

# Banks that the Ethernet DMA has no path to. On the other H7 it can write the registers of the
# MDMA, which reaches the DTCM, and those of the flash controller (AN4891, table 4).
ISOLATED_BANKS = r"F4.*:CCMRAM|H7[23].*:DTCM"

# Name, start and size.
MORE_RAM = {
    r"F7": [("ITCM", 0, 16 * K)],
    r"H7[AB]": [("SRDSRAM", 0x38000000, 32 * K)],
    r"H7": [("BKPSRAM", 0x38800000, 4 * K)],
}

# Name, start, size and target.
MORE_ALIASES = {
    r"L4[PQ]": [("SRAM2_ICODE", 0x10000000, 64 * K, 0x20020000)],
    r"L4[RS]": [("SRAM2_ICODE", 0x10000000, 64 * K, 0x20030000)],
    r"H7[45]": [("D2_SRAM", 0x10000000, 288 * K, 0x30000000)],
}

# Where the flash appears a second time. The first match counts.
FLASH_ALIASES = [(r"H7", None), (r"F7", 0x00200000), (r"", 0)]

# These too have an option bit that chooses between one bank of flash and two.
MORE_BANK_MODES = r"L4[78]..[CE]|L4[9A]6.E"

# Of the parts with such a bit, these leave the factory with two banks.
TWO_BANKS_BY_OPTION = rf"G4[78]|L4[PQRS]|{MORE_BANK_MODES}"

# The option bits that choose between one bank and two. Each flash policy explains its own.
BANK_OPTIONS = [
    (r"F7[67]", 1 << 29),
    (r"G4[78]|L4[RS]..I|L4[PQ]..G", 1 << 22),
    (r"L4[RS]..G|L4[PQ]..E", 3 << 21),
    (MORE_BANK_MODES, 1 << 21 | 1),
    (r"", 0),
]

# The option bits, and their value, that make a reset start whichever bank holds an image.
DUAL_BOOT = [
    (r"F1", 1 << 5, 0),
    (r"F4([23][79]|[67]9)", 1 << 4, 1 << 4),
    (r"F7[67]", 3 << 28, 0),
    (r"G4[78]|L4[789APQRS]", 1 << 20, 1 << 20),
    (r"", 0, 0),
]

MORE_PERIPHERALS = {
    r"F2|F4[0236]|F41[57]|F4[47]|F7": {"BKPSRAM": 0x40024000},
    r"F7[23]": {"USBPHYC": 0x40017C00},
    r"L4": {"FIREWALL": 0x40011C00},
    r"H7": {"AXIM": 0x51000000},
    r"H7[45][57]": {"ART": 0x40024400},
    r"WB[35]5": {"QUADSPI": 0xA0001000},
}


class Guard(NamedTuple):
    """Registers whose writes go to a policy of the trusted core. The user lifts a guard by
    accepting its risk, if it names one."""

    parts: str
    peripheral: str
    offset: int
    size: int
    policy: str
    argument: int = 0
    risk: str = ""


ALL_BITS = 0xFFFFFFFF

GUARDS = [
    Guard(r"F[247]|H7[^RS]", r"DMA[12]", 0, K, "dma_stream"),
    Guard(r"F[13]|G4|L|W", r"DMA[12]", 0, K, "dma_channel"),
    Guard(r"H7", r"BDMA[12]?", 0, K, "dma_channel"),
    Guard(r"", r"MDMA", 0, 4 * K, "deny", risk="mdma"),
    Guard(r"", r"[GH]PDMA1", 0, 4 * K, "deny", risk="gpdma"),
    Guard(r"", r"DMA2D", 0, K, "dma2d"),
    Guard(r"", r"GFXMMU", 0, K, "deny", risk="gfxmmu"),
    Guard(r"", r"GPU2D", 0, 4 * K, "deny", risk="gpu2d"),
    Guard(r"", r"DCMIPP", 0, 4 * K, "deny", risk="dcmipp"),
    Guard(r"", r"ETH", 0x1000, K, "deny", risk="ethernet-dma"),
    # USB works without its own DMA: GAHBCFG.DMAEN stays clear.
    Guard(r"", r"USB_OTG_HS", 0x08, 4, "keep_bits", 1 << 5, "usb-dma"),
    Guard(r"H7", r"USB_OTG_FS", 0x08, 4, "keep_bits", 1 << 5, "usb-dma"),
    Guard(r"H7[^RS]|L4[PQRS]", r"SDMMC[12]", 0, K, "sdmmc"),
    Guard(r"H7[RS]", r"SDMMC[12]", 0x50, 4, "keep_bits", 1, "sdmmc-dma"),
    # The second processor follows pointers in a mailbox, so it stays off: PWR_CR4.C2BOOT.
    Guard(r"WB|WL5", r"PWR", 0x0C, 4, "keep_bits", 1 << 15, "radio-core"),
    Guard(r"WB|WL5", r"IPCC", 0, K, "deny", risk="radio-core"),
    # The access control register sets wait states and caches. On these it can also call the flash
    # empty, which makes the next reset start the bootloader in ROM.
    Guard(r"W", r"FLASH", 0, 4, "keep_bits", 1 << 16),
    Guard(r"[^W]", r"FLASH", 0, 4, "allow"),
    Guard(r"F[13]", r"FLASH", 0, K, "flash_f1"),
    Guard(r"F[247]", r"FLASH", 0, K, "flash_f4"),
    Guard(r"G4|L4|W", r"FLASH", 0, K, "flash_l4"),
    Guard(r"H7[^RS]", r"FLASH", 0, K, "flash_h7"),
    Guard(r"L1|H7[RS]", r"FLASH", 0, K, "deny"),
    # Address 0 is closed, whatever is remapped there. So this leaves the swap of the flash banks,
    # then the erasure and write protection of SRAM, then boot addresses.
    Guard(r"F[247]|G4|L|W", r"SYSCFG", 0, 4, "keep_bits", 0x100),
    Guard(r"F3(03|58|98)", r"SYSCFG", 0x04, 4, "keep_bits", ALL_BITS),
    Guard(r"G4|L4|W", r"SYSCFG", 0x18, 4, "keep_bits", 1),
    Guard(r"G4|L4|W", r"SYSCFG", 0x20, 12, "deny"),
    Guard(r"H7[^RS]", r"SYSCFG", 0x300, 0x100, "deny"),
    # AHB1ENR holds the clock of the CCM or DTCM, without which a shadow stack would go stale.
    Guard(r"F4([0-3][579]|[67]9)|F7", r"RCC", 0x30, 4, "keep_bits", 1 << 20),
]
