<#setting number_format=",##0">
<#function hex number>
  <#local text = "">
  <#list 1..8 as place>
    <#local text = "0123456789ABCDEF"[number % 16] + text number = (number / 16)?floor>
  </#list>
  <#return text>
</#function>
<#function words kind><#return kind?lower_case?replace("_", " ")></#function>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Kage: ${report.image}</title>
<style>
  :root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif; }
  body { max-width: 58em; margin: 2em auto; padding: 0 1em; }
  h2 { margin-top: 1.8em; border-bottom: 1px solid #8886; }
  h3 { margin-bottom: .3em; font-size: 1em; }
  h3 span, .note { font-weight: normal; opacity: .7; }
  table { border-collapse: collapse; width: 100%; }
  th, td { padding: .15em .8em .15em 0; text-align: left; vertical-align: top; }
  tbody tr { border-top: 1px solid #8882; }
  .n { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; }
  .map { table-layout: fixed; }
  .bar { position: relative; height: 1.5em; margin-bottom: .4em; background: #8882; overflow: hidden; }
  .bar i { position: absolute; height: 100%; min-width: 1px; }
  td i { display: inline-block; width: .75em; height: .75em; margin-right: .4em; }
  .verdict { padding: .6em .9em; border-left: 4px solid #009e73; background: #8881; }
  .verdict.bad { border-color: #d55e00; }
  .TRUSTED_CODE { background: #0072b2; } .HARDENED_CODE { background: #e69f00; }
  .CONSTANTS { background: #999; } .PADDING { background: #ccc; }
  .PROTECTED_DATA { background: #0072b2; } .SHADOW_STACKS { background: #56b4e9; }
  .STACKS { background: #cc79a7; } .UNTRUSTED_DATA { background: #e69f00; }
</style>
</head>
<body>
<h1>${report.image} <span class="note">on ${report.device}</span></h1>
<#if report.errors() == 0>
<p class="verdict">The scanner has verified this image. Sizes are in bytes.</p>
<#else>
<p class="verdict bad">The scanner rejects this image. Errors: ${report.errors()}. Sizes are in bytes.</p>
</#if>

<h2>Errors and warnings</h2>
<#list report.findings>
<ul>
  <#items as finding>
  <li><b>${finding.severity}</b> <code>${finding.rule}</code><#if finding.file??> at <code>${finding.file}:${finding.line?c}</code></#if>:
    ${finding.message}. <#if finding.suppressed??>Suppressed: ${finding.suppressed}<#else>${finding.remedy}</#if></li>
  </#items>
</ul>
<#else>
<p>None.</p>
</#list>

<h2>Accepted risks</h2>
<#list report.acceptedRisks>
<ul><#items as risk><li>${risk}</li></#items></ul>
<#else>
<p>None.</p>
</#list>
<#list report.bootloaders as address>
<p>The firmware may leave for the unprotected bootloader at <code>${hex(address)}</code>.</p>
</#list>

<h2>Memory map</h2>
<#list report.memories as memory>
<h3>${memory.name} <span>at ${hex(memory.start)}, ${memory.used()} of ${memory.size} used</span></h3>
<div class="bar">
  <#list memory.areas as area>
  <i class="${area.kind}" title="${area.name}" style="left: ${(100 * (area.start - memory.start) / memory.size)?c}%; width: ${(100 * area.size / memory.size)?c}%"></i>
  </#list>
</div>
<table class="map">
  <#list memory.areas as area>
  <tr><td><i class="${area.kind}"></i>${words(area.kind)}</td><td><code>${area.name}</code></td>
    <td class="n"><code>${hex(area.start)}</code></td><td class="n">${area.size}</td></tr>
  </#list>
</table>
</#list>

<h2>MPU regions</h2>
<ol start="0"><#list report.mpu as region><li><code>${region}</code></li></#list></ol>
<p class="note">A higher region overrides a lower one. Two more lie above these: the code, which is
read-only and all that is executable, and the guard below the running task's stack.</p>

<h2>Stacks</h2>
<table>
  <thead><tr><th>Task or handler</th><th class="n">Deepest</th><th class="n">Size</th><th>The figure is</th></tr></thead>
  <#list report.stacks as stack>
  <tr><td><details><summary>${stack.name}</summary><code>${stack.chain?join(" → ")}</code></details></td>
    <td class="n">${stack.depth}</td><td class="n"><#if stack.size != 0>${stack.size}</#if></td>
    <td>${stack.leftOut?has_content?then("an estimate, without " + stack.leftOut?join(", "), "a bound")}</td></tr>
  </#list>
</table>

<h2>Trusted base</h2>
<#assign code = 0 data = 0>
<table>
  <thead><tr><th>Source</th><th class="n">Code</th><th class="n">Data</th></tr></thead>
  <#list report.trusted as trusted>
  <#assign code += trusted.code data += trusted.data>
  <tr><td><code>${trusted.source}</code></td><td class="n">${trusted.code}</td><td class="n">${trusted.data}</td></tr>
  </#list>
  <tr><th>In all</th><th class="n">${code}</th><th class="n">${data}</th></tr>
</table>

<h2>Costs</h2>
<table>
  <thead><tr><th>Configuration, as last built</th><th class="n">Code</th><th class="n">Flash</th><th class="n">RAM</th></tr></thead>
  <#list report.sizes as size>
  <tr><td>${size.configuration}</td><td class="n">${size.code}</td><td class="n">${size.flash}</td><td class="n">${size.ram}</td></tr>
  </#list>
</table>
<p class="note">Build the stock configuration with the same compiler and level to compare the two.</p>
<table>
  <thead><tr><th>RAM that the plan takes</th><th></th></tr></thead>
  <tr><td>Stacks and their guards</td><td class="n">${report.ramCost.stacks}</td></tr>
  <tr><td>Shadow stacks</td><td class="n">${report.ramCost.shadow}</td></tr>
  <tr><td>Protected data</td><td class="n">${report.ramCost.protectedData}</td></tr>
  <tr><td>No longer held for stacks by the heap and the linker script</td><td class="n">${-report.ramCost.released}</td></tr>
  <tr><th>In all</th><th class="n">${report.ramCost.net()}</th></tr>
</table>

<h2>Gadgets</h2>
<table>
  <tr><td>Found</td><td class="n">${report.gadgets.found}</td></tr>
  <tr><td>Reachable under Kage's guarantees</td><td class="n">${report.gadgets.reachable}</td></tr>
  <tr><td>Reachable, with a privileged store</td><td class="n">${report.gadgets.privilegedStore}</td></tr>
  <tr><td>Reachable and stitchable</td><td class="n">${report.gadgets.stitchable}</td></tr>
  <tr><td>Returns through the shadow stack</td><td class="n">${report.gadgets.shadowReturns}</td></tr>
</table>
</body>
</html>
