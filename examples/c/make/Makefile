# A C project with its own build. `make run` runs it on the board's emulator.
BOARD ?= pico
LIBC ?= picolibc
FREESTD ?= freestd
OUT := build/$(BOARD)-$(LIBC)

$(OUT)/main.elf: main.c $(OUT)/libfreestd.a
	arm-none-eabi-gcc @$(OUT)/cflags -Os -g -Wall main.c @$(OUT)/ldflags -o $@

$(OUT)/libfreestd.a:
	"$(FREESTD)" build --lib --board $(BOARD) --libc $(LIBC) --out $(OUT)

run: $(OUT)/main.elf
	"$(FREESTD)" run $< --board $(BOARD)

.PHONY: run
