# The variables and the shape of rules that Kage relies on in a Makefile from CubeMX.
TARGET = app
BUILD_DIR = build
LDSCRIPT = STM32L475VGTX_FLASH.ld

C_SOURCES = @C_SOURCES@
ASM_SOURCES = @ASM_SOURCES@
C_INCLUDES = @INCLUDE_FLAGS@
C_DEFS = -DUSE_HAL_DRIVER -DSTM32L475xx

CC = arm-none-eabi-gcc
AS = $(CC) -x assembler-with-cpp
MCU = -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard -specs=nano.specs
CFLAGS = $(MCU) $(C_DEFS) $(C_INCLUDES) -Og -g -ffunction-sections -MMD -MF"$(@:%.o=%.d)"
LDFLAGS = $(MCU) -T$(LDSCRIPT) -specs=nosys.specs -Wl,--gc-sections

OBJECTS = $(addprefix $(BUILD_DIR)/,$(notdir $(C_SOURCES:.c=.o) $(ASM_SOURCES:.s=.o)))
vpath %.c $(dir $(C_SOURCES))
vpath %.s $(dir $(ASM_SOURCES))

all: $(BUILD_DIR)/$(TARGET).elf

$(BUILD_DIR)/$(TARGET).elf: $(OBJECTS) Makefile
	$(CC) $(OBJECTS) $(LDFLAGS) -o $@

$(BUILD_DIR)/%.o: %.c Makefile | $(BUILD_DIR)
	$(CC) -c $(CFLAGS) -Wa,-a,-ad,-alms=$(@:.o=.lst) $< -o $@

$(BUILD_DIR)/%.o: %.s Makefile | $(BUILD_DIR)
	$(AS) -c $(CFLAGS) $< -o $@

$(BUILD_DIR):
	mkdir $@

-include $(wildcard $(BUILD_DIR)/*.d)
