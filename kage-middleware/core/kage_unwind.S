/* The one way to leave several frames at once, for longjmp and C++ exceptions. The caller names a
 * destination; the shadow stack and the hardener's table of frames say whether a live frame has a
 * landing there. All of the walk is in registers, so interrupts may come at any point. */
#include "kage_assembly.h"

#define FRAME_START 0
#define FRAME_SIZE 4
#define FRAME_DEPTH 6
#define FRAME_LANDING 8
#define FRAME_BYTES 12

#define SAVED_SP (13 * 4)
#define SAVED_PC (15 * 4)

/* In: r0 = r0 to r15 as they are to be, of which ip and lr are not used. Never returns. */
        .section .kage.gate.__kage_unwind, "ax", %progbits
function __kage_unwind
        ldr     r8, [r0, #SAVED_SP]
        ldr     ip, [r0, #SAVED_PC]
        mov     r1, sp                          /* r1 = SP of the frame in hand */
        mov     r2, lr                          /* r2 = where that frame is waiting */
        ldr     r7, =__kage_frames
        mov     r9, #FRAME_BYTES

.Lframe:
        subs    r2, #2                          /* an odd address inside the call */
        movs    r3, #0
        ldr     r4, =__kage_frames_end
        subs    r4, r7
        udiv    r4, r4, r9
.Lsearch:                                       /* r3 = how many entries start before r2 */
        cmp     r3, r4
        beq     .Lfound
        adds    r5, r3, r4
        lsrs    r5, #1
        mla     r6, r5, r9, r7
        ldr     r6, [r6, #FRAME_START]
        cmp     r6, r2
        ite     lo
        addlo   r3, r5, #1
        movhs   r4, r5
        b       .Lsearch

.Lfound:
        mla     r6, r3, r9, r7
.Lentry:                                        /* a run of calls has an entry for each landing */
        cmp     r6, r7
        beq     .Lrefuse
        ldr     r4, [r6, #-FRAME_BYTES]!
        ldrh    r5, [r6, #FRAME_SIZE]
        subs    r3, r2, r4
        cmp     r3, r5
        bhs     .Lrefuse
        cmp     r1, r8
        bne     .Lcaller
        ldr     r5, [r6, #FRAME_LANDING]
        cmp     r5, #0
        beq     .Lentry
        add     r5, r4
        cmp     r5, ip
        bne     .Lentry
        mov     lr, r1
        ldm     r0, {r0-r11}
        mov     sp, lr
        bx      ip

.Lcaller:
        ldrh    r5, [r6, #FRAME_DEPTH]
        add     r1, r1, r5, lsl #2
        cbnz    r5, 1f
        to_shadow r1
        ldr     r1, [r1, #4]                    /* a dynamic frame's anchor */
1:      mov     r2, r1
        to_shadow r2
        ldr     r2, [r2]                        /* the return slot */
        b       .Lframe

.Lrefuse:
        movs    r0, #KAGE_BAD_JUMP
        mov     r2, ip
        movs    r3, #0
        b       kage_stop_caller
end __kage_unwind
