# Kage's commands for GDB: source this file once the image's symbols are loaded.
# It uses no Python, which ST's GDB lacks. Commands with an underscore are its own helpers.

define kage-violation
  set $kage_words = (unsigned int *) &kage_record
  if $kage_words[0] != 0x4547414b
    echo No violation is recorded.\n
  else
    echo kage: violation:\040
    kage_print_kind
    if *(char *) &$kage_words[6]
      printf " in task \"%s\"", (char *) &$kage_words[6]
    end
    printf ", address 0x%08x, detail 0x%08x\n", $kage_words[3], $kage_words[4]
    if $kage_words[2]
      kage_show_offender
    end
  end
end
document kage-violation
Show the last violation, also after the reset that followed it.
While the offender is still on the stack, select its frame.
end

define kage_name_kind
  if $kage_words[1] == $arg0
    echo $arg1
  end
end

define kage_print_kind
  kage_name_kind 1 protected_access
  kage_name_kind 2 bad_execute
  kage_name_kind 3 bad_call
  kage_name_kind 4 bad_jump
  kage_name_kind 5 stack_overflow
  kage_name_kind 6 bad_stack_move
  kage_name_kind 7 denied_register
  kage_name_kind 8 trap
  kage_name_kind 9 task_returned
  kage_name_kind 10 wrong_context
  kage_name_kind 11 bad_handle
  kage_name_kind 12 bad_pointer
  kage_name_kind 13 bad_argument
  kage_name_kind 14 assertion
  kage_name_kind 15 fault
  kage_name_kind 16 nmi
  kage_name_kind 17 bad_boot
  kage_name_kind 18 no_room
  kage_name_kind 19 no_region
  kage_name_kind 20 bad_exit
end

# A frame waits at the offending instruction, or just after the offending call.
define kage_note_offender
  if $kage_offender < 0 && (unsigned int) $pc - $kage_words[2] <= 4
    set $kage_offender = $kage_level
  end
  set $kage_level += 1
end

define kage_show_offender
  set $kage_offender = -1
  set $kage_level = 0
  frame apply all -q kage_note_offender
  if $kage_offender < 0
    eval "info line *%#x", $kage_words[2]
  else
    frame level $kage_offender
  end
end

# Sets $kage_block and $kage_context for the task with this number, and $kage_runs.
define kage_find_task
  set $kage_block = (TCB_t *) &kage_tasks[$arg0]
  set $kage_context = &kage_contexts[kage_tasks[$arg0].context]
  set $kage_runs = $kage_context == kage_cpu.context
end

define kage_print_state
  # The list that holds the task. Its member has two names across FreeRTOS versions.
  set $kage_list = ((List_t **) &$kage_block->xStateListItem.pvOwner)[1]
  if $kage_runs
    echo running\040
  else
    if $kage_list == &pxReadyTasksLists[$kage_block->uxPriority]
      echo ready\040\040\040
    else
      echo waiting\040
    end
  end
end

define kage-tasks
  echo No. Name             State   Priority   Used  Bytes  Stack from\n
  set $kage_n = 0
  while $kage_n < sizeof kage_tasks / sizeof *kage_tasks
    if kage_tasks[$kage_n].state == KAGE_SLOT_LIVE
      kage_find_task $kage_n
      set $kage_fill = (unsigned int *) $kage_context->limit
      while (unsigned int) $kage_fill < $kage_context->end && *$kage_fill == 0xa5a5a5a5
        set $kage_fill += 1
      end
      printf "%-3d %-16s ", $kage_n, $kage_block->pcTaskName
      kage_print_state
      printf "%8u %6u ", $kage_block->uxPriority, $kage_context->end - (unsigned int) $kage_fill
      printf "%6u  0x%08x\n", $kage_context->end - $kage_context->limit, $kage_context->limit
    end
    set $kage_n += 1
  end
end
document kage-tasks
List the tasks, with the most stack that each has used and the bytes that it has.
end

# Exchanges a register with the variable that keeps its other value.
define kage_swap
  set $kage_spare = (unsigned int) $$arg0
  set $$arg0 = $kage_other_$arg0
  set $kage_other_$arg0 = $kage_spare
end

define kage_swap_registers
  set $kage_n = 4
  while $kage_n <= 11
    eval "kage_swap r%d", $kage_n
    set $kage_n += 1
  end
  kage_swap r0
  kage_swap r1
  kage_swap r2
  kage_swap r3
  kage_swap lr
  kage_swap sp
  kage_swap pc
end

define kage_backtrace_saved
  set $kage_n = 0
  while $kage_n <= 11
    set $kage_row = $kage_n < 4 ? &$kage_context->saved->frame.r0 : $kage_context->saved->r4_to_r11 - 4
    eval "set $kage_other_r%d = $kage_row[%d]", $kage_n, $kage_n
    set $kage_n += 1
  end
  set $kage_other_lr = $kage_context->saved->frame.lr
  set $kage_other_pc = $kage_context->saved->frame.pc
  # Past the exception frame, its FP part and its padding.
  set $kage_other_sp = $kage_context->saved->sp + ($kage_context->saved->exc_return & 0x10 ? 32 : 104)
  set $kage_other_sp += $kage_context->saved->frame.xpsr >> 7 & 4
  select-frame 0
  kage_swap_registers
  # Quitting the pager would leave the task's registers in the processor.
  with pagination off -- backtrace
  kage_swap_registers
end

define kage-backtrace
  if (unsigned int) $arg0 >= sizeof kage_tasks / sizeof *kage_tasks || !kage_tasks[$arg0].state
    echo No task has that number. Use kage-tasks.\n
  else
    kage_find_task $arg0
    if $kage_runs
      backtrace
    else
      kage_backtrace_saved
    end
  end
end
document kage-backtrace
Show the backtrace of a task: kage-backtrace NUMBER, as kage-tasks lists it.
end

# OpenOCD and its like look for a task's registers on its stack, at pxTopOfStack. Kage keeps them in
# protected memory, and copying them at each stop spares the context switch that work.
define kage_publish_task
  set $kage_saved = *$kage_context->saved
  set $kage_count = sizeof $kage_saved < 128 ? 8 : $kage_saved.exc_return & 0x10 ? 9 : 25
  set $kage_row = $kage_saved.sp - 4 * $kage_count
  set $kage_at = $kage_row
  if $kage_at - $kage_context->limit >= $kage_context->end - $kage_context->limit
    set $kage_at -= (unsigned int) &__kage_shadow_offset
  end
  if $kage_at >= $kage_context->limit && $kage_at < $kage_context->end
    set *(uint32_t *) $kage_row @ $kage_count = *$kage_context->saved->r4_to_r11 @ $kage_count
    set *(kage_frame *) $kage_saved.sp = $kage_saved.frame
    set $kage_block->pxTopOfStack = (StackType_t *) $kage_row
  end
end

define kage_publish
  set $kage_slot = 0
  while xSchedulerRunning == 1 && $kage_slot < sizeof kage_tasks / sizeof *kage_tasks
    if kage_tasks[$kage_slot].state != KAGE_SLOT_FREE
      kage_find_task $kage_slot
      if !$kage_runs
        kage_publish_task
      end
    end
    set $kage_slot += 1
  end
end

# The size is 0 in an image that has no debug information.
define hook-stop
  if sizeof *&kage_tasks && sizeof *&kage_cpu
    kage_publish
  end
end

define kage-shadow
  set $kage_offset = (unsigned int) &__kage_shadow_offset
  set $kage_at = (unsigned int) $sp
  if $kage_at < (unsigned int) &__kage_arena_start || $kage_at > (unsigned int) &__kage_arena_end
    set $kage_at -= $kage_offset
  end
  set $kage_end = (unsigned int) &__kage_main_stack_end
  if $kage_at > $kage_end
    set $kage_end = kage_cpu.context->end
  end
  while $kage_at < $kage_end
    set $kage_return = *(unsigned int *) ($kage_at + $kage_offset)
    if $kage_return & 1 && $kage_return > (unsigned int) &__kage_code_start
      if $kage_return < (unsigned int) &__kage_code_end
        printf "0x%08x  ", $kage_at
        eval "info line *%#x", $kage_return - 2
      end
    end
    set $kage_at += 4
  end
end
document kage-shadow
List the return addresses in the shadow of the selected frame's stack, innermost first.
No overflow can change them. Some may be left from calls that have returned.
end

if $_isvoid($kage_armed)
  set $kage_armed = 1
  break *kage_recorded
  commands
    kage-violation
  end
end
