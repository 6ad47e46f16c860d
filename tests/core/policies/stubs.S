/* What the policies need of the rest of the core, and a store of each width for them to decode. */
        .syntax unified
        .thumb

        .section .kage.vectors, "a", %progbits
        .global __kage_vectors
__kage_vectors:
        .space  1024

        .text
/* The bench stops here, and finds a result or a violation's kind in r0. */
        .global kage_stop, kage_reset
        .thumb_func
kage_stop:
kage_reset:
        b       kage_stop

        .global store_1, store_2, store_4
store_1: strbt  r1, [r0]
store_2: strht  r1, [r0]
store_4: strt   r1, [r0]

        .bss
        .global kage_cpu
kage_cpu:
        .space  12
