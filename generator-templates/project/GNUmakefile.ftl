${signature}: do not edit. GNU make reads this file in place of the Makefile, and builds the
# protected image in ${folder}/. For the stock image, run: make -f Makefile

ifeq ($(OS),Windows_NT)
KAGE := "Kage\tools\kage.cmd"
else
KAGE := sh Kage/tools/kage
endif

# Follow whatever changed since the last build, before any of it is read.
ifneq ($(shell $(KAGE) sync . 1>&2 && echo synced),synced)
$(error Kage could not bring this project up to date)
endif

include Kage/kage.mk
