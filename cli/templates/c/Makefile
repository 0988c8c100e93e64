# `make` compiles every .c file here into game.rom. `vblank play .` makes it and plays it.
# On Debian and Ubuntu: apt install make gcc-riscv64-unknown-elf picolibc-riscv64-unknown-elf

CC = riscv64-unknown-elf-gcc
CFLAGS = -O2 -g -Wall -Wextra
# Bytes of work RAM for the stack: a multiple of 16. The rest is variables, then the heap.
STACK_SIZE = 32768
# A longer string is a fault in strlen and its kin, which gives them a cycle bound. 0 is no limit.
LONGEST_STRING = 1000

# The console needs these. The prefix map makes the ROM the same in any folder. Jump threading
# would give loops a second way in, which the budget checker cannot follow.
MACHINE = -march=rv32im -mabi=ilp32 -mstrict-align -fno-thread-jumps --specs=picolibc.specs \
	-ffunction-sections -fdata-sections -ffile-prefix-map="$$PWD"=. \
	-DVB_LONGEST_STRING=$(LONGEST_STRING)
LAYOUT = -nostartfiles -Wl,--defsym=vb_stack_size=$(STACK_SIZE) -T vblank.ld

# A file with VB_BOUND or a loopbound pragma is compiled from what bounds.awk makes of it.
bounded = $(shell mkdir -p .bounds && $(CC) $(MACHINE) $(CFLAGS) -E $1 -o .bounds/$1.in 2>/dev/null \
	&& LC_ALL=C awk -f bounds.awk .bounds/$1.in > .bounds/$1.i && echo .bounds/$1.i || echo $1)

# It is always made afresh, as no list of files would notice a new header or a deleted source.
game.rom:
	$(CC) $(MACHINE) $(CFLAGS) $(LAYOUT) $(foreach file,$(sort $(wildcard *.c)),$(call bounded,$(file))) -o $@

.PHONY: game.rom clean
clean:
	rm -rf game.rom .bounds
