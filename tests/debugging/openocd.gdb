# Finds a task and its registers as OpenOCD's FreeRTOS support does: by fixed offsets, from the
# kernel's lists. This shows the name and the backtrace of the first task in the list given.
define openocd-task
  set $item = *(unsigned *) ((unsigned) $arg0 + 12)
  set $task = *(unsigned *) ($item + 12)
  printf "%s\n", (char *) ($task + 52)
  set $row = *(unsigned **) $task
  set $frame = $row + ($row[8] & 0x10 ? 9 : 25)
  set $r7 = $row[3]
  set $lr = $frame[5]
  set $pc = $frame[6]
  set $sp = $frame + ($row[8] & 0x10 ? 8 : 26) + ($frame[7] >> 9 & 1)
  backtrace
end
