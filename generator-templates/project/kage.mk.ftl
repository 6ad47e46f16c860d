${signature}: do not edit.

override BUILD_DIR := ${folder}
override LDSCRIPT := Kage/kage.ld
include Makefile

KAGE_SOURCES := \
<#list sources as source>
  ${source}<#sep> \</#sep>
</#list>
KAGE_OBJECTS := $(patsubst %,$(BUILD_DIR)/%.o,$(basename $(notdir $(KAGE_SOURCES))))
KAGE_REPLACED := $(patsubst %.c,$(BUILD_DIR)/%.o,${replaced?join(" ")})

# On Windows without sh, make's shell is cmd.exe, whose echo keeps quotes.
ifeq ($(shell echo ""),"")
KAGE_LINK := Kage\tools\kage-link-windows.cmd
KAGE_DRIVER := Kage\tools\kage-clang.cmd
else
KAGE_LINK := Kage/tools/kage-link
KAGE_DRIVER := Kage/tools/kage-clang
endif

# These come before the Makefile's own flags, so Kage's portmacro.h is the one found.
KAGE_INCLUDES :=<#list includes as include> -I${include}</#list>
KAGE_COMPILER :=<#if compiler == "clang"> $(KAGE_DRIVER) --launcher</#if>
KAGE_GCC := $(CC) $(KAGE_INCLUDES)
override CC := $(KAGE_COMPILER) $(KAGE_GCC)
override CXX := $(KAGE_COMPILER) $(CXX) $(KAGE_INCLUDES)
override AS := $(AS) $(KAGE_INCLUDES)
override LDFLAGS += -Wl,--gc-sections -wrapper $(KAGE_LINK)
override OBJECTS := $(filter-out $(KAGE_REPLACED),$(OBJECTS)) $(KAGE_OBJECTS)

$(BUILD_DIR)/$(TARGET).elf: $(KAGE_OBJECTS) Kage/kage.ld Kage/plan.json
$(OBJECTS): Kage/kage.mk Kage/kage_config.h

# The Makefile's link rule already waits for these, but they are not linked.
$(KAGE_REPLACED): | $(BUILD_DIR)
	@echo replaced by Kage > $@

<#list sources as source>
$(BUILD_DIR)/${source?keep_after_last("/")?keep_before_last(".")}.o: ${source} Makefile | $(BUILD_DIR)
	$(${source?ends_with(".c")?then("CC", "KAGE_GCC")}) -c $(CFLAGS) ${flags?join(" ")}<#if trusted?seq_contains(source)> ${level}</#if> -MMD -MP -MF $(@:.o=.d) $< -o $@
</#list>

-include $(KAGE_OBJECTS:.o=.d)
