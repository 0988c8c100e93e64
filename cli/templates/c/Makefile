# `make` compiles every .c file here into game.rom. `vblank play .` makes it and plays it.
# On Debian and Ubuntu: apt install make gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf

CC = riscv64-unknown-elf-gcc
CFLAGS = -O2 -g -Wall -Wextra
# Bytes of work RAM for the stack: a multiple of 16. The rest is variables, then the heap.
STACK_SIZE = 32768

# The console needs these. The prefix map makes the ROM the same in any folder.
MACHINE = -march=rv32im -mabi=ilp32 -mstrict-align --specs=picolibc.specs \
	-ffunction-sections -fdata-sections -ffile-prefix-map="$$PWD"=.
LAYOUT = -nostartfiles -Wl,--defsym=vb_stack_size=$(STACK_SIZE) -T vblank.ld

# It is always made afresh, as no list of files would notice a new header or a deleted source.
game.rom:
	$(CC) $(MACHINE) $(CFLAGS) $(LAYOUT) $(sort $(wildcard *.c)) -o $@

.PHONY: game.rom clean
clean:
	rm -f game.rom
