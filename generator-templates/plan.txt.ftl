<#assign trust = request.trust>
Plan for ${device.name} (${device.cpu}, ${device.mpuRegions} MPU regions)

Memory                  bytes
<#list memory as line>
  ${line}
</#list>
  The offset from a stack to its shadow is ${shadowOffset}.

Stacks, for at most ${maxTasks} tasks
  ${budget.mainStack?left_pad(7)}  main and the handlers
<#list request.rtos.tasks as task>
  ${task.stackBytes?left_pad(7)}  ${task.name}
</#list>
  ${budget.spareStacks?left_pad(7)}  other tasks (stackBudget)<#if request.rtos.foundTasks?has_content>, such as <#list request.rtos.foundTasks as task>${task.name} (${task.stackBytes})<#sep>, </#list></#if>

MPU regions
<#list regions as region>
  ${region?index?left_pad(2)}  ${region}
</#list>
  ${codeRegion?left_pad(2)}  the code, sized by the link: read-only, and all that is executable
  ${(device.mpuRegions - 1)?left_pad(2)}  the guard below the running task's stack: no access
  Mediated: the processor's own registers, ${mediated?join(", ")}

Trusted
  Kage's core, register policies and scheduler: ${trust.trusted?size} sources in Kage/middleware
<#list trust.userTrusted + trust.trustedHandlers as name>
  ${name}
</#list>
  All other code is untrusted, and hardened.
<#if bootloaders?has_content>
  The firmware may leave for the vector tables at ${bootloaders?join(", ")}.
</#if>
<#if request.choices.acceptedRisks?has_content>
  Accepted risks: ${request.choices.acceptedRisks?join(", ")}
</#if>

RAM cost in bytes
  ${cost.stacks?left_pad(7)}  stacks and their guards
  ${cost.shadow?left_pad(7)}  shadow
  ${cost.protectedData?left_pad(7)}  protected data, rounded up for the MPU
  ${(-cost.released)?left_pad(7)}  no longer held for stacks by the linker script, static buffers<#if heapBytes gt 0> and the heap (now ${heapBytes})</#if>
  ${net?left_pad(7)}  in all
<#list warnings as warning>
<#if warning?is_first>

</#if>
warning: ${warning}
</#list>
