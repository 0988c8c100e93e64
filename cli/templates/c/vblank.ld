/* The console's memory map. It loads every segment itself, so start-up copies nothing. */

ENTRY(_start)

MEMORY {
    work_ram (rw) : ORIGIN = 0x00100000, LENGTH = 0x00080000
    rom (rx) : ORIGIN = 0x00204000, LENGTH = 0x01000000
}

PHDRS {
    code PT_LOAD FLAGS(5);
    constants PT_LOAD FLAGS(4);
    variables PT_LOAD FLAGS(6);
    thread PT_TLS;
}

PROVIDE(vb_stack_size = 32768);

SECTIONS {
    .text : { *(.text .text.*) } >rom :code

    .rodata : { *(.rodata .rodata.* .srodata .srodata.* .data.rel.ro .data.rel.ro.*) } >rom :constants
    .note.vblank : { KEEP(*(.note.vblank)) } >rom :constants
    .init_array : {
        __preinit_array_start = .;
        KEEP(*(.preinit_array))
        __preinit_array_end = .;
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
    } >rom :constants
    .fini_array : {
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
        KEEP(*(.fini_array))
        __fini_array_end = .;
    } >rom :constants

    /* The stack is below the variables, so that an overflow runs off the memory and faults. */
    .stack (NOLOAD) : { . += vb_stack_size; } >work_ram :NONE
    .data : {
        *(.data .data.*)
        __global_pointer$ = . + 0x800;
        *(.sdata .sdata.*)
    } >work_ram :variables
    .tdata : { *(.tdata .tdata.*) } >work_ram :variables :thread
    .tbss : { *(.tbss .tbss.* .tcommon) } >work_ram :variables :thread
    __tls_base = SIZEOF(.tdata) ? ADDR(.tdata) : ADDR(.tbss);
    /* The linker gives .tbss an address but no room, and there is one thread to make room for. */
    .bss ALIGN(ADDR(.tbss) + SIZEOF(.tbss), 16) : {
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
        __heap_start = .;
    } >work_ram :variables
    __heap_end = ORIGIN(work_ram) + LENGTH(work_ram);

    /DISCARD/ : { *(.eh_frame .eh_frame.*) }
}
