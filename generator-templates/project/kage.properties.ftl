# Kage's settings for this project. The next build applies a change. Kage chooses a value for each
# setting that has none. One that CubeMX sets, in the pack's parameters, can't be set here.
format=${format}
<#list settings as setting>

# ${setting.description()}
<#if setting.choices()?has_content>
# One of: ${setting.choices()?join(", ")}
</#if>
#${setting.key()}=
</#list>

# A warning of the scanner that you have judged harmless, with your reason.
#suppress.RULE.WHERE=
